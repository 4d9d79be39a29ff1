//! Writes the machines of the crowd workload, each in the style of the player's.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let out_dir = env::var("OUT_DIR").expect("Cargo sets it");
    for count in [6, 14, 200] {
        let states: Vec<State> = (0..count).map(|id| State { id, count }).collect();
        for (name, machine) in
            [("hand-match", hand_match(&states)), ("statemachine", statemachine(&states))]
        {
            let path = Path::new(&out_dir).join(format!("crowd-{count}-{name}.rs"));
            fs::write(path, program(&machine, count))?;
        }
    }
    Ok(())
}

#[derive(Clone, Copy)]
struct State {
    id: usize,
    count: usize,
}

/// A state's only field.
struct Field {
    name: &'static str,
    ty: &'static str,
    first_value: &'static str,
}

impl State {
    fn field(self) -> Option<Field> {
        let (name, ty, first_value) = match self.id % 4 {
            0 => ("ticks", "u32", "0"),
            1 => ("direction", "i32", "input as i32 - 8"),
            2 => ("speed", "i32", "4"),
            _ => return None,
        };
        Some(Field { name, ty, first_value })
    }

    /// The state's name, and what `text` makes of its field in braces.
    fn with_field(self, text: impl Fn(Field) -> String) -> String {
        let braces = self.field().map(|field| format!(" {{ {} }}", text(field)));
        format!("S{}{}", self.id, braces.unwrap_or_default())
    }

    fn declaration(self) -> String {
        self.with_field(|Field { name, ty, .. }| format!("{name}: {ty}"))
    }

    fn value(self) -> String {
        self.with_field(|Field { name, first_value, .. }| format!("{name}: {first_value}"))
    }

    fn pattern(self) -> String {
        self.with_field(|field| field.name.to_owned())
    }

    /// The next state, and one that is further on.
    fn targets(self) -> [Self; 2] {
        let Self { id, count } = self;
        [1, 2 + (7 * id) % (count - 2)].map(|by| Self { id: (id + by) % count, count })
    }

    /// The body of an update. `place` goes before a field's name, and `stay` ends the work.
    fn update(self, place: &str, goto: impl Fn(String) -> String, stay: &str) -> String {
        let (id, factor) = (self.id, self.id + 2);
        let work = match id % 4 {
            0 => format!("{place}ticks += 1; body.hash.0 ^= {place}ticks * {factor};"),
            1 => format!("body.x += {place}direction * {factor};"),
            2 => format!("body.y += {place}speed; {place}speed -= {id};"),
            _ => format!("body.hash.mix(input + {id});"),
        };
        let [near, far] = self.targets().map(|target| goto(target.value()));
        let (first, second, third) = (id % 16, (id + 5) % 16, (id + 11) % 16);
        format!(
            "match input {{
                {first} | {second} => {near},
                {third} => {far},
                _ => {{ {work} {stay} }}
            }}"
        )
    }

    fn enter(self) -> String {
        format!("body.hash.mix({});", 2 * self.id + 1)
    }

    fn exit(self) -> String {
        let land = if self.id % 4 == 2 { "body.y /= 2;" } else { "" };
        format!("body.hash.mix({}); {land}", 2 * self.id + 2)
    }
}

fn hand_match(states: &[State]) -> String {
    let variants = for_each(states, |state| format!("{},", state.declaration()));
    let update = for_each(states, |state| {
        let update = state.update("*", |target| format!("self.goto(Self::{target}, body)"), "");
        format!("Self::{} => {update},", state.pattern())
    });
    let arms = |hook: fn(State) -> String| {
        for_each(states, |state| {
            format!("Self::{} => {{ {} }}", state.with_field(|_| "..".to_owned()), hook(state))
        })
    };
    let (enter, exit) = (arms(State::enter), arms(State::exit));
    format!(
        "enum Crowd {{ {variants} }}

        type CrowdMachine = Crowd;

        impl Crowd {{
            fn update(&mut self, input: u32, body: &mut Body) {{
                match self {{ {update} }}
            }}

            fn goto(&mut self, next: Self, body: &mut Body) {{
                self.exit(body);
                *self = next;
                self.enter(body);
            }}

            fn enter(&self, body: &mut Body) {{
                match self {{ {enter} }}
            }}

            fn exit(&self, body: &mut Body) {{
                match self {{ {exit} }}
            }}
        }}

        fn start(body: &mut Body) -> Crowd {{
            let machine = Crowd::S0 {{ ticks: 0 }};
            machine.enter(body);
            machine
        }}"
    )
}

fn statemachine(states: &[State]) -> String {
    let variants = for_each(states, |state| {
        let initial = if state.id == 0 { "initial, " } else { "" };
        let [near, far] = state.targets().map(|target| target.id);
        format!("#[state({initial}goto(S{near}, S{far}))] {},", state.declaration())
    });
    let hooks = for_each(states, |state| {
        let update =
            state.update("self.", |target| format!("Next::goto({target})"), "Next::stay()");
        let (id, enter, exit) = (state.id, state.enter(), state.exit());
        format!(
            "impl CrowdHooks for S{id} {{
                fn update(&mut self, input: u32, body: &mut Body) -> Next<Crowd, Self> {{
                    {update}
                }}

                fn enter(&mut self, body: &mut Body) {{ {enter} }}

                fn exit(&mut self, body: &mut Body) {{ {exit} }}
            }}"
        )
    });
    format!(
        "use statemachine::{{Next, machine}};

        #[machine(context(body: &mut Body), update(input: u32))]
        enum Crowd {{ {variants} }}

        {hooks}

        fn start(body: &mut Body) -> CrowdMachine {{
            CrowdMachine::start(S0 {{ ticks: 0 }}, body)
        }}"
    )
}

fn program(machine: &str, count: usize) -> String {
    format!(
        "use workloads::crowd::{{self, Agent, Body}};

        {machine}

        struct Character {{
            machine: CrowdMachine,
            body: Body,
        }}

        impl Agent for Character {{
            const MACHINE_BYTES: usize = size_of::<CrowdMachine>();

            fn spawn() -> Self {{
                let mut body = Body::default();
                Self {{ machine: start(&mut body), body }}
            }}

            #[inline]
            fn update(&mut self, input: u32) {{
                self.machine.update(input, &mut self.body);
            }}

            fn body(&self) -> &Body {{
                &self.body
            }}
        }}

        fn main() {{
            crowd::run::<Character>({count});
        }}"
    )
}

fn for_each(states: &[State], text: impl Fn(State) -> String) -> String {
    states.iter().map(|&state| text(state) + "\n").collect()
}
