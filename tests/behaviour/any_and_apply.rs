//! Edges that every state has, and edges taken from outside.

use statemachine::{AnyState, Next, Status, machine};

use crate::log::{during, impl_for, log_lifecycle};

#[machine(any(goto(Dead), reset(Patrol), quit))]
enum Enemy {
    #[state(initial, goto(Chase))]
    Patrol,
    Chase,
    #[state(children(Dying))]
    Dead,
    Dying,
}

impl_for!(EnemyHooks: Patrol, Dead, Dying => { log_lifecycle!(); });

impl EnemyHooks for Chase {
    fn update(&mut self) -> Next<Enemy, Self> {
        Next::goto(Dead)
    }
}

#[test]
fn a_hook_takes_an_any_edge_like_its_own() {
    let mut enemy = EnemyMachine::from_stack([Chase.into()]).unwrap();
    assert_eq!(enemy.update(), Status::Changed);
    assert!(enemy.is_active::<Dead>());
}

#[test]
fn any_state_acts_for_the_top_state() {
    let mut enemy = EnemyMachine::start(Patrol);
    assert_eq!(
        during(|| enemy.apply(AnyState::goto(Dead))),
        "Patrol.exit, Dead.enter, Dying.enter"
    );
    assert_eq!(
        during(|| enemy.apply(AnyState::reset(Patrol))),
        "Dying.exit, Dead.exit, Patrol.enter"
    );
    assert_eq!(enemy.apply(AnyState::quit()), Status::Quit(()));
}

#[test]
fn the_target_and_its_descendants_lack_the_edge() {
    let mut enemy = EnemyMachine::start(Patrol);
    assert_eq!(enemy.apply(AnyState::reset(Patrol)), Status::Refused);
    enemy.apply(AnyState::goto(Dead));
    assert_eq!(during(|| assert_eq!(enemy.apply(AnyState::goto(Dead)), Status::Refused)), "");
}

#[test]
fn apply_is_refused_when_its_state_is_not_there() {
    let mut enemy = EnemyMachine::start(Patrol);
    assert_eq!(enemy.apply(Next::<Enemy, Chase>::goto(Dead)), Status::Refused);
    assert_eq!(enemy.apply(Next::<Enemy, Chase>::stay()), Status::Refused);
    assert_eq!(enemy.id(), Some(EnemyId::Patrol));
}

#[test]
fn applying_stay_changes_nothing() {
    let mut enemy = EnemyMachine::start(Patrol);
    let stay = Next::<Enemy, Patrol>::stay();
    assert_eq!(during(|| assert_eq!(enemy.apply(stay), Status::Stayed)), "");
}

#[test]
fn apply_does_not_restart_a_stopped_machine() {
    let mut enemy = EnemyMachine::default();
    assert_eq!(enemy.apply(AnyState::reset(Patrol)), Status::Stopped);
    assert_eq!(enemy.apply(Next::<Enemy, Patrol>::goto(Chase)), Status::Stopped);
}
