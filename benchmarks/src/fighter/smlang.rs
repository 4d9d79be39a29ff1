//! The fighter in smlang, which has no parents: each leaf lists the edges of its whole layer with
//! their guards, and each action does what the parents would.

use super::shape::{Kind, STAMINA, Shape, State, for_each};

/// One of a leaf's transitions.
struct Transition {
    guard: Option<String>,
    work: String,
    target: usize,
    value: String,
}

pub fn machine(shape: &Shape) -> String {
    let (mut table, mut methods) = (String::new(), String::new());
    for leaf in shape.leaves() {
        let (id, data) =
            (leaf.id, leaf.field().map(|(name, ty)| format!("{name}: &{ty},")).unwrap_or_default());
        let copy =
            leaf.field().map(|(name, _)| format!("let mut {name} = *{name};")).unwrap_or_default();
        for (number, Transition { guard, work, target, value }) in
            transitions(shape, leaf).into_iter().enumerate()
        {
            let star = if id == shape.first().id && number == 0 { "*" } else { "" };
            let (target, name) = (&shape.states[target], format!("{id}_{number}"));
            let bracket = guard.as_ref().map(|_| format!("[guard_{name}]")).unwrap_or_default();
            table += &format!(
                "{star}{} + Update(Frame) {bracket} / act_{name} = {},\n",
                state(leaf),
                state(target)
            );
            methods += &for_each(guard, |guard| {
                format!(
                    "fn guard_{name}(&self, {data} &(input, dt): &Frame) -> Result<bool, ()> {{ Ok({guard}) }}"
                )
            });
            let ty = target.field().map_or("()", |(_, ty)| ty);
            methods += &format!(
                "fn act_{name}(&mut self, {data} (input, dt): Frame) -> Result<{ty}, ()> {{
                    let shared = self; {copy} {work} Ok({value})
                }}\n"
            );
        }
        let (enter, exit) = (leaf.enter(STAMINA), leaf.exit());
        methods += &format!(
            "fn on_entry_s{id}(&mut self) {{ let shared = self; {enter} }}
            fn on_exit_s{id}(&mut self) {{ let shared = self; {exit} }}\n"
        );
    }
    let (first, parents) = (shape.first(), shape.crossing(None, shape.first()));
    let (enter, data) =
        (first.enter(STAMINA), first.field().map_or("", |_| first.first_value("0.0")));
    format!(
        "type Frame = (u32, f32);

        smlang::statemachine! {{ transitions: {{ {table} }} }}

        impl StateMachineContext for Shared {{ {methods} }}

        struct Character(StateMachine<Shared>);

        impl Agent for Character {{
            const MACHINE_BYTES: usize = size_of::<States>();

            fn spawn() -> Self {{
                let (input, mut shared) = (0_u32, Shared::default());
                {parents} {enter}
                Self(StateMachine::new(shared, {data}))
            }}

            #[inline]
            fn update(&mut self, input: u32) {{
                let _ = self.0.process_event(Events::Update((input, fighter::seconds(input))));
            }}

            fn body(&self) -> &Body {{
                &self.0.context().body
            }}
        }}"
    )
}

fn state(leaf: &State) -> String {
    format!("S{}{}", leaf.id, leaf.field().map(|(_, ty)| format!("({ty})")).unwrap_or_default())
}

fn transitions(shape: &Shape, leaf: &State) -> Vec<Transition> {
    let step = |guard: String, work: String, target: usize, spare: &str| {
        let to = &shape.states[target];
        let value = to.field().map_or("()", |_| to.first_value(spare)).to_owned();
        Transition {
            guard: Some(guard),
            work: work + &shape.crossing(Some(leaf), to),
            target,
            value,
        }
    };
    let mut transitions = Vec::new();
    for state in shape.parents_of(leaf).chain([leaf]) {
        let edges = state.edges.iter();
        transitions.extend(edges.map(|&(input, to)| {
            step(format!("input == {input}"), shape.work_above(state), to, "0.0")
        }));
    }
    let (mut work, value) =
        (shape.work_above(leaf), leaf.field().map_or("()", |(name, _)| name).to_owned());
    if let Kind::Timed(duration, to) = leaf.kind {
        let spare = format!("elapsed + dt - {duration:?}");
        transitions.push(step(
            format!("elapsed + dt >= {duration:?}"),
            work.clone() + &leaf.work("", STAMINA),
            to,
            &spare,
        ));
        work += "elapsed += dt;";
    }
    work += &leaf.work("", STAMINA);
    transitions.push(Transition { guard: None, work, target: leaf.id, value });
    transitions
}
