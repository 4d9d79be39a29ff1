//! Writes the programs of the workload [`workloads::fighter`].

mod hand_match;
mod shape;
mod smlang;
mod statemachine;
mod statig;

use anyhow::Result;

use self::shape::Shape;
use self::statemachine::Style;
use crate::project::{Project, SMLANG, STATEMACHINE, STATIG, WORKLOADS};

/// The baseline comes first.
pub const IMPLEMENTATIONS: &[&str] = &[
    "hand-match",
    "statig",
    "smlang",
    "statemachine",
    "statemachine-triggers",
    "statemachine-lend",
];

/// One shape of fighter.
#[derive(Clone, Copy)]
pub struct Fighter {
    /// With the parents.
    pub states: usize,
    pub is_timed: bool,
    pub checksum: u64,
}

impl Fighter {
    /// The program that is called `name`.
    pub fn project(self, name: String, implementation: &str) -> Result<Project> {
        let shape = Shape::new(self.states, self.is_timed);
        let ours = |style| {
            (
                character(&statemachine::machine(&shape, style)),
                format!("statemachine = {STATEMACHINE}"),
            )
        };
        let (character, dependency) = match implementation {
            "hand-match" => (character(&hand_match::machine(&shape)), String::new()),
            "statig" => (character(&statig::machine(&shape)), format!("statig = {STATIG}")),
            "smlang" => (smlang::machine(&shape), format!("smlang = {SMLANG}")),
            "statemachine-triggers" => ours(Style::Triggers),
            "statemachine-lend" => ours(Style::Lend),
            _ => ours(Style::Hooks),
        };
        let source = format!(
            "#![allow(unused)]

            use workloads::fighter::{{self, Agent, Body, Shared}};

            {character}

            fn main() {{
                fighter::run::<Character>({});
            }}",
            self.checksum
        );
        Project::new(name, source, &format!("workloads = {WORKLOADS}\n{dependency}"))
    }
}

/// The agent around a `Machine` that is given its context in each call.
fn character(machine: &str) -> String {
    format!(
        "{machine}

        struct Character {{
            machine: Machine,
            shared: Shared,
        }}

        impl Agent for Character {{
            const MACHINE_BYTES: usize = size_of::<Machine>();

            fn spawn() -> Self {{
                let mut shared = Shared::default();
                Self {{ machine: start(0, &mut shared), shared }}
            }}

            #[inline]
            fn update(&mut self, input: u32) {{
                self.machine.update(input, fighter::seconds(input), &mut self.shared);
            }}

            fn body(&self) -> &Body {{
                &self.shared.body
            }}
        }}"
    )
}
