//! The fighter in statig, with superstates. An event goes from the leaf outward there, so a state
//! that takes an edge first does the work that its parents would have done.

use super::shape::{GROUP_INPUT, Kind, STAMINA, Shape, State, for_each};

pub fn machine(shape: &Shape) -> String {
    let handlers = for_each(&shape.states, |state| handler(shape, state));
    let first = value(shape.first(), "0.0").replace("input", "0");
    format!(
        r#"use statig::blocking::InitializedStateMachine;
        use statig::prelude::*;

        struct Fighter;

        #[state_machine(initial = "{first}")]
        impl Fighter {{ {handlers} }}

        struct Machine(InitializedStateMachine<Fighter>);

        impl Machine {{
            #[inline]
            fn update(&mut self, input: u32, dt: f32, shared: &mut Shared) {{
                self.0.handle_with_context(&(input, dt), shared);
            }}
        }}

        fn start(_: u32, shared: &mut Shared) -> Machine {{
            Machine(Fighter.uninitialized_state_machine().init_with_context(shared))
        }}"#
    )
}

fn value(leaf: &State, spare: &str) -> String {
    format!("State::s{}({})", leaf.id, leaf.field().map_or("", |_| leaf.first_value(spare)))
}

fn handler(shape: &Shape, state: &State) -> String {
    let goto = |to: usize, spare| {
        format!(
            "{} return Transition({});",
            shape.work_above(state),
            value(&shape.states[to], spare)
        )
    };
    let mut body = for_each(&state.edges, |&(input, to)| {
        format!("if input == {input} {{ {} }}", goto(to, "0.0"))
    });
    if shape.parents_of(state).any(|parent| !parent.edges.is_empty()) {
        body += &format!("if input == {GROUP_INPUT} {{ return Super; }}");
    }
    body += &state.work("*", STAMINA);
    if let Kind::Timed(duration, to) = state.kind {
        let goto = goto(to, "spare");
        body += &format!(
            "*elapsed += dt; let spare = *elapsed - {duration:?}; if spare >= 0.0 {{ {goto} }}"
        );
    }
    let attribute = if state.kind == Kind::Parent { "superstate" } else { "state" };
    let (parent, rest) = match state.ancestors.last() {
        Some(parent) => (format!(r#"superstate = "s{parent}","#), "Super"),
        None => (String::new(), "Handled"),
    };
    let field = state.field().map(|(name, ty)| format!("{name}: &mut {ty},")).unwrap_or_default();
    let (id, enter, exit) = (state.id, state.enter(STAMINA), state.exit());
    format!(
        r#"#[{attribute}({parent} entry_action = "enter_{id}", exit_action = "exit_{id}")]
        fn s{id}({field} context: &mut Shared, event: &(u32, f32)) -> Outcome<State> {{
            let (shared, (input, dt)) = (context, *event);
            {body}
            {rest}
        }}

        #[action]
        fn enter_{id}(context: &mut Shared) {{ let shared = context; {enter} }}

        #[action]
        fn exit_{id}(context: &mut Shared) {{ let shared = context; {exit} }}"#
    )
}
