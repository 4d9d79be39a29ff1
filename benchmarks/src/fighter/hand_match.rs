//! The fighter as one flat enum of its leaves. Each arm does the work of its parents, and each step
//! calls just the hooks of the parents that it crosses.

use super::shape::{Kind, STAMINA, Shape, State, for_each};

pub fn machine(shape: &Shape) -> String {
    let variants =
        for_each(shape.leaves(), |leaf| leaf.with_field(|name, ty| format!("{name}: {ty}")) + ",");
    let update = for_each(shape.leaves(), |leaf| {
        format!(
            "Self::{} => {{ {} }}",
            leaf.with_field(|name, _| name.to_owned()),
            update(shape, leaf)
        )
    });
    let arms = |hook: &dyn Fn(&State) -> String| {
        for_each(shape.leaves(), |leaf| {
            format!("Self::S{} {{ .. }} => {{ {} }}", leaf.id, hook(leaf))
        })
    };
    let (enter, exit) = (arms(&|leaf| leaf.enter(STAMINA)), arms(&State::exit));
    let (first, parents) = (shape.first().value("0.0"), shape.crossing(None, shape.first()));
    format!(
        "enum Fighter {{ {variants} }}

        impl Fighter {{
            fn update(&mut self, input: u32, dt: f32, shared: &mut Shared) {{
                match self {{ {update} }}
            }}

            fn goto(&mut self, next: Self, shared: &mut Shared) {{
                self.exit(shared);
                *self = next;
                self.enter(shared);
            }}

            fn enter(&self, shared: &mut Shared) {{
                match self {{ {enter} }}
            }}

            fn exit(&self, shared: &mut Shared) {{
                match self {{ {exit} }}
            }}
        }}

        type Machine = Fighter;

        fn start(input: u32, shared: &mut Shared) -> Machine {{
            let machine = Fighter::{first};
            {parents}
            machine.enter(shared);
            machine
        }}"
    )
}

fn update(shape: &Shape, leaf: &State) -> String {
    let goto = |target: usize, spare| {
        let target = &shape.states[target];
        let (parents, value) = (shape.crossing(Some(leaf), target), target.value(spare));
        format!("{parents} let next = Self::{value}; return self.goto(next, shared);")
    };
    let turn = |state: &State| {
        let edges = for_each(&state.edges, |&(input, to)| {
            format!("if input == {input} {{ {} }}", goto(to, "0.0"))
        });
        edges + &state.work("*", STAMINA)
    };
    let timer = match leaf.kind {
        Kind::Timed(duration, to) => {
            let goto = goto(to, "spare");
            format!(
                "*elapsed += dt; let spare = *elapsed - {duration:?}; if spare >= 0.0 {{ {goto} }}"
            )
        }
        _ => String::new(),
    };
    for_each(shape.parents_of(leaf).chain([leaf]), turn) + &timer
}
