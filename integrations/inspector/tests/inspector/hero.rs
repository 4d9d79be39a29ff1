//! The machine that most tests share.

use serde::{Deserialize, Serialize};
use statemachine::{Next, machine};

#[machine(event(key: char), derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize))]
#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub enum Hero {
    #[state(initial, children(Idle, Run), goto(Alive), push(Talk))]
    Alive,
    #[state(goto(Run))]
    Idle,
    #[state(goto(Idle, Run))]
    Run,
    #[state(pop(bool))]
    Talk { line: String },
}

impl HeroHooks for Alive {
    fn event(&mut self, key: char) -> Next<Hero, Self> {
        match key {
            'a' => Next::goto(Alive),
            _ => Next::push(Talk { line: "Hello".into() }),
        }
    }
}

impl HeroHooks for Idle {
    fn event(&mut self, key: char) -> Next<Hero, Self> {
        if key == 'r' { Next::goto(Run) } else { Next::pass() }
    }
}

impl HeroHooks for Run {
    fn event(&mut self, key: char) -> Next<Hero, Self> {
        match key {
            'r' => Next::goto(Run),
            'i' => Next::goto(Idle),
            _ => Next::pass(),
        }
    }
}

impl HeroHooks for Talk {
    fn event(&mut self, key: char) -> Next<Hero, Self> {
        Next::pop_with(key == 'y')
    }
}

impl HeroReceive<bool> for Alive {
    fn receive(&mut self, restart: bool) -> Next<Hero, Self> {
        if restart { Next::goto(Alive) } else { Next::stay() }
    }
}

pub fn hero() -> HeroMachine {
    HeroMachine::start(Alive)
}

/// What a save and a load make of `hero`.
pub fn reloaded(hero: &HeroMachine) -> HeroMachine {
    serde_json::from_str(&serde_json::to_string(hero).unwrap()).unwrap()
}
