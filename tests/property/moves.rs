//! The random things that a program does with a machine.

use fastrand::Rng;

use crate::spec::{Edge, Spec};
use crate::subject::Call;
use crate::trace::{Label, Name, Tab};

#[derive(Clone, Debug)]
pub enum Move {
    Call(Call),
    Start(Label),
    StartingAt { state: Label, reenter: bool },
    Rebuild { stack: Vec<Label>, reenter: bool },
    Clone,
    SaveAndLoad,
    Drop,
}

impl Move {
    /// In a run that `climbs`, most moves push if they can.
    pub fn random(spec: &Spec, stack: &[Label], climbs: bool, rng: &mut Rng) -> Self {
        if stack.is_empty() && rng.bool() {
            let state = random_state(spec, pick(spec.initial, rng), rng);
            return match rng.u8(..4) {
                0 => Self::StartingAt { state, reenter: rng.bool() },
                _ => Self::Start(state),
            };
        }
        if rng.u8(..8) < if climbs { 6 } else { 1 }
            && let pushes = pushes(spec, stack, mark(rng))
            && let Some(call) = rng.choice(pushes)
        {
            return Self::Call(call);
        }
        match rng.u8(..100) {
            0..3 if spec.decides() => Self::Call(Call::Decide),
            0..28 => Self::Call(Call::Update(time(rng))),
            28..32 => Self::Call(Call::Physics),
            32..50 => Self::Call(Call::Event(rng.u32(..8))),
            50..75 if !stack.is_empty() => Self::apply(spec, pick(stack, rng).name, rng),
            50..79 => Self::apply(spec, any_name(spec, rng), rng),
            79..82 => Self::Call(Call::ApplyAny(pick(spec.any.edges, rng), mark(rng))),
            82..84 => Self::Call(Call::Render),
            84..86 => Self::Call(Call::Broadcast),
            86..94 => Self::Rebuild { stack: random_stack(spec, rng), reenter: rng.bool() },
            94..96 => Self::Clone,
            96..98 => Self::SaveAndLoad,
            98 => Self::Call(Call::Stop),
            _ => Self::Drop,
        }
    }

    fn apply(spec: &Spec, source: Name, rng: &mut Rng) -> Self {
        let edge = pick(spec.state(source).edges, rng);
        Self::Call(Call::Apply(source, edge, mark(rng)))
    }
}

/// The pushes that close nothing. Without more of them, runs would seldom reach the greatest depth.
fn pushes(spec: &Spec, stack: &[Label], mark: u32) -> Vec<Call> {
    let is_push = |edge: &&Edge| matches!(edge, Edge::Push(_));
    let has_room = |&at: &usize| {
        let cover = stack[at + 1..].iter().find(|state| spec.state(state.name).parent.is_none());
        cover.is_none_or(|cover| spec.is_overlay(cover.name))
    };
    let of_states = (0..stack.len()).filter(has_room).map(|at| stack[at]).flat_map(|state| {
        let edges = spec.state(state.name).edges.iter().filter(is_push);
        edges.map(move |&edge| Call::Apply(state.name, edge, mark))
    });
    let overlays = spec.any.edges.iter().filter(is_push).map(|&edge| Call::ApplyAny(edge, mark));
    of_states.chain(overlays).collect()
}

/// A stack that the graph allows, or one that differs from such a stack in one place.
fn random_stack(spec: &Spec, rng: &mut Rng) -> Vec<Label> {
    let mut stack = Vec::new();
    while let Some(innermost) = rng.choice(spec.layers_above(&stack)).filter(|_| rng.u8(..6) > 0) {
        stack.extend(spec.path(innermost).into_iter().map(|name| random_state(spec, name, rng)));
    }
    let at = rng.usize(..=stack.len());
    let stray = random_state(spec, any_name(spec, rng), rng);
    match rng.u8(..5) {
        0 => stack.insert(at, stray),
        1 if at < stack.len() => stack[at] = stray,
        2 if at < stack.len() => _ = stack.remove(at),
        _ => {}
    }
    stack
}

fn random_state(spec: &Spec, name: Name, rng: &mut Rng) -> Label {
    let has = |field| spec.state(name).fields.contains(&field);
    Label {
        elapsed: if has("elapsed") { time(rng) } else { 0 },
        duration: (has("duration") && rng.bool()).then(|| time(rng)),
        tab: Tab(random_tab(spec, rng).filter(|_| has("tab"))),
        ..spec.label(name, mark(rng))
    }
}

/// For the place of a `history`: often a child of some parent that has one, but not always.
pub fn random_tab(spec: &Spec, rng: &mut Rng) -> Option<Name> {
    let parents = spec.states.iter().filter(|state| state.history().is_some());
    let children: Vec<_> = parents.flat_map(|parent| spec.children(parent.name)).collect();
    match rng.u8(..8) {
        0 => None,
        1 => Some(any_name(spec, rng)),
        _ => rng.choice(children),
    }
}

fn time(rng: &mut Rng) -> u32 {
    if rng.u8(..20) == 0 { u32::MAX } else { rng.u32(..4) }
}

fn any_name(spec: &Spec, rng: &mut Rng) -> Name {
    spec.states[rng.usize(..spec.states.len())].name
}

fn pick<T: Copy>(items: &[T], rng: &mut Rng) -> T {
    items[rng.usize(..items.len())]
}

fn mark(rng: &mut Rng) -> u32 {
    rng.u32(1..1000)
}
