//! Whatever a game does with its machines, each log tells what that machine's `on_change` heard.

use std::collections::HashMap;
use std::thread;

use fastrand::Rng;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use statemachine::{Change, Next, machine};
use statemachine_inspector::watch;

use crate::page::{Page, Shown};

#[machine(
    context(heard: &mut Vec<String>), update(roll: u8), on_change = hear,
    derive(Clone, Serialize, Deserialize),
)]
#[derive(Clone, Serialize, Deserialize)]
enum Orc {
    #[state(initial, children(Walk, Fight), push(Stunned))]
    Awake,
    #[state(goto(Fight))]
    Walk,
    #[state(goto(Walk, Fight))]
    Fight,
    #[state(pop)]
    Stunned,
}

impl OrcHooks for Awake {
    fn update(&mut self, roll: u8, _: &mut Vec<String>) -> Next<Orc, Self> {
        if roll == 0 { Next::push(Stunned) } else { Next::stay() }
    }
}

impl OrcHooks for Walk {
    fn update(&mut self, roll: u8, _: &mut Vec<String>) -> Next<Orc, Self> {
        if roll == 1 { Next::goto(Fight) } else { Next::stay() }
    }
}

impl OrcHooks for Fight {
    fn update(&mut self, roll: u8, _: &mut Vec<String>) -> Next<Orc, Self> {
        match roll {
            1 => Next::goto(Walk),
            2 => Next::goto(Fight),
            _ => Next::stay(),
        }
    }
}

impl OrcHooks for Stunned {
    fn update(&mut self, roll: u8, _: &mut Vec<String>) -> Next<Orc, Self> {
        if roll < 3 { Next::pop() } else { Next::stay() }
    }
}

fn hear(change: Change<OrcId>, heard: &mut Vec<String>) {
    let name = |state: Option<OrcId>| state.map(|it| it.to_string()).unwrap_or_default();
    heard.push(format!("{} {} {}", change.step, name(change.from), name(change.to)));
}

/// A machine, and the steps that it has lived through since it was started or loaded.
#[derive(Clone)]
struct Unit {
    id: u32,
    orc: OrcMachine,
    heard: Vec<String>,
}

impl Unit {
    fn update(&mut self, random: &mut Rng) {
        self.orc.update(random.u8(..6), &mut self.heard);
    }
}

/// Plays one world, and gives each unit as it was last watched.
fn play(world: &str, random: &mut Rng) -> HashMap<u32, Unit> {
    let (mut units, mut checkpoints) = (Vec::<Unit>::new(), vec![Vec::new()]);
    let mut watched = HashMap::new();
    for id in 0..60 {
        match (random.u8(..10), random.choice(&mut units)) {
            (0..=2, _) | (_, None) => {
                let mut heard = Vec::new();
                units.push(Unit { id, orc: OrcMachine::start(Awake, &mut heard), heard });
            }
            (3, Some(unit)) => {
                let clone = Unit { id, ..unit.clone() };
                units.push(clone);
            }
            (4, Some(unit)) => {
                let mut discarded = unit.clone();
                (0..5).for_each(|_| discarded.update(random));
            }
            (5, Some(unit)) => {
                let save = serde_json::to_string(&unit.orc).unwrap();
                (unit.orc, unit.heard) = (serde_json::from_str(&save).unwrap(), Vec::new());
            }
            (6 | 7, _) => checkpoints.push(units.clone()),
            _ => units = random.choice(&checkpoints).unwrap().clone(),
        }
        random.shuffle(&mut units);
        // Some steps are taken on another thread than the one that watches.
        thread::scope(|scope| {
            scope.spawn(|| units.iter_mut().step_by(2).for_each(|unit| unit.update(random)));
        });
        let mut index = 0;
        while let Some(unit) = units.get_mut(index) {
            unit.update(random);
            watch!(world, unit.id, unit.orc);
            watched.insert(unit.id, unit.clone());
            // Combat comes after the watch.
            unit.update(random);
            if random.u8(..30) == 0 { _ = units.swap_remove(index) } else { index += 1 }
        }
    }
    watched
}

/// The steps that a log says its machine has lived through, and the stack that it ends in.
fn lived_through(shown: &Shown) -> (Vec<String>, Vec<String>) {
    let confirmed = &shown.entries()[..shown.log["confirmed"].as_u64().unwrap() as usize];
    let name = |state: &Value| if state.is_null() { "" } else { shown.name(state) };
    let (mut steps, mut by_id) = (Vec::new(), HashMap::new());
    for entry in confirmed {
        match entry["event"].as_str().unwrap() {
            "step" => {
                let step = entry["step"].as_str().unwrap();
                steps.push(format!("{step} {} {}", name(&entry["from"]), name(&entry["to"])));
                by_id.insert(&entry["id"], steps.clone());
            }
            "back" => steps = by_id[&entry["toId"]].clone(),
            "seen" | "replaced" => steps.clear(),
            other => panic!("{other} in {}", shown.log),
        }
    }
    let stack = confirmed.last().unwrap()["stack"].as_array().unwrap();
    (steps, stack.iter().map(|it| shown.name(&it[0]).to_owned()).collect())
}

#[test]
fn each_log_leads_through_the_steps_that_its_machine_has_lived() {
    let page = Page::open();
    let worlds: Vec<_> = thread::scope(|scope| {
        let threads = [0, 1, 2, 3].map(|seed| {
            scope.spawn(move || {
                let name = format!("world {seed}");
                (play(&name, &mut Rng::with_seed(seed)), name)
            })
        });
        threads.map(|thread| thread.join().unwrap()).into()
    });
    let (logs, mut events) = (page.logs(), Vec::new());
    for (units, world) in worlds {
        for Unit { id, orc, heard } in units.into_values() {
            let shown = &logs[&format!("{world} {id}")];
            let stack = orc.stack().map(|state| state.id().to_string()).collect();
            assert_eq!(lived_through(shown), (heard, stack), "{world} {id}");
            events.extend(shown.entries().iter().map(|entry| &entry["event"]));
        }
    }
    for event in ["step", "back", "replaced"] {
        assert!(events.iter().filter(|it| **it == event).count() > 10, "too few of `{event}`");
    }
}
