//! How the time of `cargo check` grows with what the [ring](crate::ring) has none of.

use anyhow::Result;

use crate::cargo::Profile;
use crate::options::Options;
use crate::project::{Project, STATEMACHINE};
use crate::{table, timing};

const ROUNDS: usize = 3;

pub struct Workload {
    name: &'static str,
    counted: &'static str,
    counts: &'static [usize],
    source: fn(usize) -> String,
}

const WORKLOADS: &[Workload] = &[
    Workload {
        name: "growth-pop",
        counted: "Popped types",
        counts: &[140, 560, 1_400],
        source: popped_types,
    },
    Workload {
        name: "growth-any",
        counted: "Targets of `any`",
        counts: &[140, 560],
        source: any_targets,
    },
    Workload {
        name: "growth-depth",
        counted: "Leaves, 16 levels deep",
        counts: &[400, 1_024, 4_080],
        source: deep_leaves,
    },
    Workload {
        name: "growth-lend",
        counted: "Leaves, 16 to each lending parent",
        counts: &[400, 1_024, 3_840],
        source: lent_leaves,
    },
];

pub fn select(options: &Options) -> Vec<&'static Workload> {
    WORKLOADS.iter().filter(|workload| options.wants(workload.name, "statemachine")).collect()
}

pub fn verify(workloads: &[&Workload]) -> Result<()> {
    for workload in workloads {
        let count = workload.counts[0];
        workload.project(count)?.verify(Profile::Dev, (0..count as u32).sum())?;
        println!("ok: {}", workload.name);
    }
    Ok(())
}

pub fn measure(workloads: &[&Workload]) -> Result<()> {
    for workload in workloads {
        let Workload { name, counted, counts, .. } = workload;
        let projects = counts.iter().map(|&count| workload.project(count));
        let projects = projects.collect::<Result<Vec<_>>>()?;
        let seconds = timing::best_seconds(&projects, ROUNDS, |project| {
            project.recompile_time("check", Profile::Dev)
        })?;

        table::print_head(
            &format!("{name}, `cargo check` on the user's crate"),
            counted,
            &["CPU seconds", "Milliseconds for each"],
        );
        for (&count, seconds) in counts.iter().zip(seconds) {
            let each = 1_000.0 * seconds / count as f64;
            table::print_row(&count.to_string(), &[format!("{seconds:.2}"), format!("{each:.1}")]);
        }
    }
    Ok(())
}

impl Workload {
    fn project(&self, count: usize) -> Result<Project> {
        let source = format!(
            r#"#![allow(dead_code)]

use statemachine::{{Next, machine}};
{}
fn main() {{
    let mut sum = 0;
    let mut machine = GameMachine::start(Hub, &mut sum);
    for number in 0..{count} {{
        machine.update(number, &mut sum);
        machine.update(number, &mut sum);
    }}
    println!("{{sum}}");
}}

impl GameHooks for Hub {{
    fn update(&mut self, number: u32, _: &mut u32) -> Next<Game, Self> {{
        open(number)
    }}
}}
"#,
            (self.source)(count)
        );
        let dependency = format!("statemachine = {STATEMACHINE}");
        Project::new(format!("{}-{count}", self.name), source, &dependency)
    }
}

/// A hub pushes each of `count` dialogs, which pops its number in a type of its own.
fn popped_types(count: usize) -> String {
    let names = for_each(count, |n| format!("S{n}, "));
    let variants = for_each(count, |n| format!("    #[state(pop(Answer{n}))]\n    S{n},\n"));
    let hooks = for_each(count, |n| {
        format!(
            "
struct Answer{n}(u32);

impl GameHooks for S{n} {{
    fn update(&mut self, _: u32, _: &mut u32) -> Next<Game, Self> {{
        Next::pop_with(Answer{n}({n}))
    }}
}}

impl GameReceive<Answer{n}> for Hub {{
    fn receive(&mut self, answer: Answer{n}, sum: &mut u32) -> Next<Game, Self> {{
        *sum += answer.0;
        Next::stay()
    }}
}}
"
        )
    });
    let open = open(count, "push");
    format!(
        "
#[machine(context(sum: &mut u32), update(number: u32))]
enum Game {{
    #[state(initial, push({names}))]
    Hub,
{variants}}}
{open}{hooks}"
    )
}

/// A hub goes to each of `count` rooms and back, along the edges of `any`.
fn any_targets(count: usize) -> String {
    let names = for_each(count, |n| format!("S{n}, "));
    let variants = for_each(count, |n| format!("    S{n},\n"));
    let hooks = for_each(count, |n| room_hooks(n, "GameHooks", ""));
    let open = open(count, "goto");
    format!(
        "
#[machine(context(sum: &mut u32), update(number: u32), any(goto(Hub, {names})))]
enum Game {{
    #[state(initial)]
    Hub,
{variants}}}
{open}{hooks}"
    )
}

/// A hub goes to each of `count` rooms and back. All lie within the same 15 parents.
fn deep_leaves(count: usize) -> String {
    let names = for_each(count, |n| format!("S{n}, "));
    let parents = for_each(15, |level| {
        let children = if level == 14 { names.clone() } else { format!("P{}", level + 1) };
        format!("    #[state(children({children}))]\n    P{level},\n")
    });
    nested_rooms(count, &parents, |_| "GameHooks".to_owned(), |_| String::new())
}

/// The same, where each 16 rooms have one parent, which lends to them.
fn lent_leaves(count: usize) -> String {
    let parents = for_each(count / 16, |parent| {
        let children = for_each(16, |n| format!("S{}, ", 16 * parent + n));
        format!(
            "    #[state(children({children}), lend)]\n    #[derive(Default)]\n    P{parent} {{ visits: u32 }},\n"
        )
    });
    nested_rooms(
        count,
        &parents,
        |n| format!("P{}Hooks", n / 16),
        |n| format!("_: &mut P{}, ", n / 16),
    )
}

/// Each room has the trait `hooks`, whose methods have the parameter `lent`.
fn nested_rooms(
    count: usize,
    parents: &str,
    hooks: fn(usize) -> String,
    lent: fn(usize) -> String,
) -> String {
    let names = for_each(count, |n| format!("S{n}, "));
    let variants = for_each(count, |n| format!("    #[state(goto(Hub))]\n    S{n},\n"));
    let hooks = for_each(count, |n| room_hooks(n, &hooks(n), &lent(n)));
    let open = open(count, "goto");
    format!(
        "
#[machine(context(sum: &mut u32), update(number: u32))]
enum Game {{
    #[state(initial, goto({names}))]
    Hub,
{parents}{variants}}}
{open}{hooks}"
    )
}

/// Room `n` adds its number, and goes back to the hub.
fn room_hooks(n: usize, hooks: &str, lent: &str) -> String {
    format!(
        "
impl {hooks} for S{n} {{
    fn update(&mut self, {lent}_: u32, sum: &mut u32) -> Next<Game, Self> {{
        *sum += {n};
        Next::goto(Hub)
    }}
}}
"
    )
}

/// The function by which the hub takes its `step` to the state of a given number.
fn open(count: usize, step: &str) -> String {
    let arms = for_each(count, |n| format!("        {n} => Next::{step}(S{n}),\n"));
    format!(
        "
fn open(number: u32) -> Next<Game, Hub> {{
    match number {{
{arms}        _ => Next::stay(),
    }}
}}
"
    )
}

fn for_each(count: usize, text: impl Fn(usize) -> String) -> String {
    (0..count).map(text).collect()
}
