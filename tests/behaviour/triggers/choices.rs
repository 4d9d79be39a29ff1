//! A parent whose triggers choose among its children.

use statemachine::{Status, machine};

use crate::log::{during, impl_for, ran};

#[derive(Clone, Copy, Default)]
struct Senses {
    is_hurt: bool,
    enemy: Option<u8>,
}

#[machine(context(senses: Senses), clock = update, scare = event())]
enum Wolf {
    #[state(initial, children(Roam, Flee, Hunt), lend)]
    #[state(when(senses.is_hurt, goto(Flee)))]
    #[state(when(let Some(prey) = senses.enemy, goto(Hunt { prey, number: self.count_hunt() })))]
    #[state(when(true, goto(Roam)), on(scare, goto(Flee)))]
    #[state(after(5, when(senses.is_hurt, goto(Flee))))]
    Alive {
        hunts: u8,
        elapsed: u32,
    },
    Roam,
    Flee,
    #[state(children(Stalk, Pounce))]
    Hunt {
        prey: u8,
        number: u8,
    },
    #[state(after(2, when(alive.hunts > 1, goto(Pounce))))]
    Stalk,
    Pounce,
}

impl Alive {
    fn count_hunt(&mut self) -> u8 {
        self.hunts += 1;
        self.hunts
    }
}

impl_for!(AliveHooks: Roam, Flee, Hunt => {
    fn enter(&mut self, _: &mut Alive, _: Senses) {
        ran(self, "enter");
    }
});

const CALM: Senses = Senses { is_hurt: false, enemy: None };
const HUNGRY: Senses = Senses { is_hurt: false, enemy: Some(7) };
const CORNERED: Senses = Senses { is_hurt: true, ..HUNGRY };

fn wolf() -> WolfMachine {
    WolfMachine::starting_at(Alive { hunts: 0, elapsed: 0 })
}

#[test]
fn the_first_when_that_holds_keeps_its_child_without_flicker() {
    let mut wolf = wolf();
    let frames = [CALM, CORNERED, CORNERED, HUNGRY, HUNGRY, HUNGRY, CALM, CALM];
    let log = during(|| frames.map(|senses| wolf.update(senses)));
    assert_eq!(log, "Flee.enter, Hunt.enter, Roam.enter");
}

#[test]
fn a_held_child_keeps_its_fields_and_no_value_is_evaluated() {
    let mut wolf = wolf();
    wolf.update(HUNGRY);
    assert_eq!(wolf.update(Senses { enemy: Some(9), ..CALM }), Status::Stayed);
    assert_eq!(wolf.find::<Hunt>().map(|hunt| (hunt.prey, hunt.number)), Some((7, 1)));
    assert_eq!(wolf.find::<Alive>().unwrap().hunts, 1);
}

#[test]
fn a_held_child_runs_and_moves_among_its_own_children() {
    let mut wolf = wolf();
    let leaves = [HUNGRY, CALM, HUNGRY, HUNGRY, HUNGRY, HUNGRY]
        .map(|senses| (wolf.update(senses), wolf.id().unwrap()).1);
    use WolfId::{Pounce, Roam, Stalk};
    assert_eq!(leaves, [Stalk, Roam, Stalk, Stalk, Pounce, Pounce]);
}

#[test]
fn an_on_and_a_when_in_an_after_restart_an_active_child() {
    let mut wolf = wolf();
    wolf.update(CORNERED);
    assert_eq!(during(|| wolf.scare(CORNERED)), "Flee.enter");
    let statuses = [(); 5].map(|()| wolf.update(CORNERED) == Status::Changed);
    assert_eq!(statuses, [false, false, false, true, false]);
}
