//! The random things that a program does with a machine.

use fastrand::Rng;

use crate::spec::Spec;
use crate::subject::Call;
use crate::trace::{Label, Name};

#[derive(Clone, Debug)]
pub enum Move {
    Call(Call),
    Start(Label),
    Rebuild { stack: Vec<Label>, reenter: bool },
    Clone,
    SaveAndLoad,
    Drop,
}

impl Move {
    pub fn random(spec: &Spec, stack: &[Label], rng: &mut Rng) -> Self {
        if stack.is_empty() && rng.bool() {
            let name = pick(spec.initial, rng);
            return Self::Start(spec.label(name, mark(rng)));
        }
        match rng.u8(..100) {
            0..25 => Self::Call(Call::Update),
            25..50 => Self::Call(Call::Event),
            50..75 if !stack.is_empty() => Self::apply(spec, pick(stack, rng).name, rng),
            50..79 => Self::apply(spec, any_name(spec, rng), rng),
            79..82 => Self::Call(Call::ApplyAny(pick(spec.any, rng), mark(rng))),
            82..86 => Self::Call(Call::Render),
            86..89 => Self::Call(Call::Broadcast),
            89..94 => Self::Rebuild { stack: random_stack(spec, rng), reenter: rng.bool() },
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

/// A stack that the graph allows, or one that differs from such a stack in one place.
fn random_stack(spec: &Spec, rng: &mut Rng) -> Vec<Label> {
    let mut names = Vec::new();
    let mut layers = spec.bottom_layers.clone();
    while let Some(&innermost) = rng.choice(&layers).filter(|_| rng.u8(..6) > 0) {
        names.extend(spec.path(innermost));
        layers = spec.layers_above(innermost);
    }
    let at = rng.usize(..=names.len());
    match rng.u8(..5) {
        0 => names.insert(at, any_name(spec, rng)),
        1 if at < names.len() => names[at] = any_name(spec, rng),
        2 if at < names.len() => _ = names.remove(at),
        _ => {}
    }
    names.into_iter().map(|name| spec.label(name, mark(rng))).collect()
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
