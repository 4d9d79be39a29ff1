//! The fighter in `statemachine`, in three styles. A timer is an `after` in all of them.

use super::shape::{Kind, STAMINA, Shape, State, for_each};

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// The hooks take the edges.
    Hooks,
    /// Each edge is a `when`.
    Triggers,
    /// As with hooks, and the root lends its stamina.
    Lend,
}

pub fn machine(shape: &Shape, style: Style) -> String {
    let variants = for_each(&shape.states, |state| variant(shape, state, style));
    let hooks = for_each(&shape.states, |state| hooks(shape, state, style));
    let first = value(shape.first());
    format!(
        "use statemachine::{{Next, machine}};

        #[machine(context(shared: &mut Shared), update(input: u32, dt: f32), clock = update.dt)]
        enum Fighter {{ {variants} }}

        {hooks}

        type Machine = FighterMachine;

        fn start(input: u32, shared: &mut Shared) -> Machine {{
            FighterMachine::start({first}, shared)
        }}"
    )
}

/// The macro gives a timed state its field.
fn value(state: &State) -> String {
    if let Kind::Timed(..) = state.kind { format!("S{}", state.id) } else { state.value("") }
}

fn variant(shape: &Shape, state: &State, style: Style) -> String {
    let mut items = for_each(&state.edges, |&(input, to)| match style {
        Style::Triggers => format!("when(input == {input}, goto({})),", value(&shape.states[to])),
        // A state's two edges may have one target.
        Style::Hooks | Style::Lend if state.edges[0].1 == to && state.edges[0].0 != input => {
            String::new()
        }
        Style::Hooks | Style::Lend => format!("goto(S{to}),"),
    });
    if state.id == shape.first().id {
        items += "initial,";
    }
    let mut declaration = state.with_field(|name, ty| format!("{name}: {ty}"));
    match state.kind {
        Kind::Parent => {
            items += &format!("children({}),", for_each(&state.children, |it| format!("S{it},")))
        }
        Kind::Timed(duration, to) => {
            items += &format!("after({duration:?}, goto({})),", value(&shape.states[to]));
            declaration = value(state);
        }
        Kind::Counts | Kind::Walks | Kind::Bare => {}
    }
    if state.id == 0 && style == Style::Lend {
        items += "lend";
        declaration = "#[derive(Default)] S0 { stamina: u32 }".to_owned();
    }
    format!("#[state({items})] {declaration},")
}

fn hooks(shape: &Shape, state: &State, style: Style) -> String {
    let (name, parent, stamina) = match (style, state.id) {
        (Style::Lend, 0) => ("FighterHooks", "", "self.stamina"),
        (Style::Lend, _) => ("S0Hooks", "root: &mut S0,", "root.stamina"),
        (Style::Hooks | Style::Triggers, _) => ("FighterHooks", "", STAMINA),
    };
    let edges = state.edges.iter().filter(|_| style != Style::Triggers);
    let edges = for_each(edges, |&(input, to)| {
        format!("if input == {input} {{ return Next::goto({}); }}", value(&shape.states[to]))
    });
    let (id, work, enter, exit) =
        (state.id, state.work("self.", stamina), state.enter(stamina), state.exit());
    format!(
        "impl {name} for S{id} {{
            fn update(&mut self, {parent} input: u32, dt: f32, shared: &mut Shared) -> Next<Fighter, Self> {{
                {edges} {work}
                Next::stay()
            }}

            fn enter(&mut self, {parent} shared: &mut Shared) {{ {enter} }}

            fn exit(&mut self, {parent} shared: &mut Shared) {{ {exit} }}
        }}"
    )
}
