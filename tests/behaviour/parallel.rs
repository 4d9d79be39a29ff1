//! Parallel regions: a state keeps other machines in its fields.

use serde::{Deserialize, Serialize};
use statemachine::{Next, Status, machine};

use crate::log::{during, impl_for, log_lifecycle};

#[machine(event(key: char), derive(Serialize, Deserialize))]
#[derive(Serialize, Deserialize)]
enum Hero {
    #[state(initial, goto(Won))]
    Fighting {
        legs: LegsMachine,
        arms: ArmsMachine,
    },
    Won,
}

#[machine(event(key: char), derive(Serialize, Deserialize))]
#[derive(Serialize, Deserialize)]
enum Legs {
    #[state(initial, goto(Run))]
    Stand,
    Run,
}

#[machine(event(key: char), derive(Serialize, Deserialize))]
#[derive(Serialize, Deserialize)]
enum Arms {
    #[state(initial, quit)]
    Aim,
}

impl Default for Fighting {
    fn default() -> Self {
        Self { legs: LegsMachine::starting_at(Stand), arms: ArmsMachine::starting_at(Aim) }
    }
}

impl HeroHooks for Fighting {
    fn enter(&mut self) {
        self.legs.reenter();
        self.arms.reenter();
    }

    fn event(&mut self, key: char) -> Next<Hero, Self> {
        self.legs.event(key);
        match self.arms.event(key) {
            Status::Quit(()) => Next::goto(Won),
            _ => Next::stay(),
        }
    }

    fn exit(&mut self) {
        self.arms.stop();
        self.legs.stop();
    }
}

impl LegsHooks for Stand {
    log_lifecycle!();

    fn event(&mut self, key: char) -> Next<Legs, Self> {
        if key == 'r' { Next::goto(Run) } else { Next::pass() }
    }
}

impl ArmsHooks for Aim {
    log_lifecycle!();

    fn event(&mut self, key: char) -> Next<Arms, Self> {
        if key == 'f' { Next::quit() } else { Next::pass() }
    }
}

impl_for!(HeroHooks: Won => { log_lifecycle!(); });
impl_for!(LegsHooks: Run => { log_lifecycle!(); });

fn hero() -> HeroMachine {
    HeroMachine::start(Fighting::default())
}

#[test]
fn the_regions_start_with_their_owner() {
    assert_eq!(during(hero), "Stand.enter, Aim.enter");
}

#[test]
fn one_region_steps_while_the_other_stays() {
    let mut hero = hero();
    assert_eq!(during(|| hero.event('r')), "Stand.exit, Run.enter");
    assert!(hero.find::<Fighting>().unwrap().arms.is_active::<Aim>());
}

#[test]
fn a_region_that_quits_ends_its_owner_and_exits_once() {
    let mut hero = hero();
    assert_eq!(during(|| hero.event('f')), "Aim.exit, Stand.exit, Won.enter");
}

#[test]
fn a_loaded_owner_reenters_its_regions_where_they_were() {
    let mut hero = hero();
    hero.event('r');
    let save = serde_json::to_string(&hero).unwrap();

    let mut loaded: HeroMachine = serde_json::from_str(&save).unwrap();
    assert_eq!(during(|| loaded.reenter()), "Run.enter, Aim.enter");
    assert_eq!(serde_json::to_string(&loaded).unwrap(), save);
}
