//! An edge of `any(..)` to where the machine is already, and one taken beneath hit-stop.

use statemachine::{AnyState, Status, machine};

#[machine(
    clock = update, hit = event(), anim = query() -> &str { "idle" },
    any(goto(Hitstun, Dead, Dizzy), reset(Thrown), push(HitStop), on(hit, goto(Hitstun))),
)]
enum Fighter {
    #[state(initial)]
    Idle,
    #[state(after(10, goto(Idle)), goto(Hitstun), anim = "reel")]
    Hitstun,
    #[state(timed, reset(Thrown))]
    Thrown,
    #[state(after(10, goto(Dizzy)))]
    Dizzy,
    Dead,
    #[state(transparent, through(anim), after(2, pop))]
    HitStop,
}

impl FighterHooks for Hitstun {}
impl FighterHooks for Thrown {}

#[test]
fn a_target_with_that_edge_to_itself_restarts() {
    let mut fighter = FighterMachine::start(Idle);
    for _ in 0..2 {
        assert_eq!(fighter.apply(AnyState::goto(Hitstun)), Status::Changed);
        fighter.update();
        assert_eq!(fighter.find::<Hitstun>().unwrap().elapsed, 1);
    }
    for _ in 0..2 {
        assert_eq!(fighter.apply(AnyState::reset(Thrown)), Status::Changed);
        fighter.update();
        assert_eq!(fighter.find::<Thrown>().unwrap().elapsed, 1);
    }
}

#[test]
fn a_trigger_in_any_restarts_it_too() {
    let mut fighter = FighterMachine::start(Idle);
    for _ in 0..2 {
        assert_eq!(fighter.hit(), Status::Changed);
        fighter.update();
        assert_eq!(fighter.find::<Hitstun>().unwrap().elapsed, 1);
    }
}

#[test]
fn a_target_without_it_or_with_it_only_in_a_trigger_refuses() {
    let (mut fighter, once) = (FighterMachine::start(Idle), [Status::Changed, Status::Refused]);
    assert_eq!([(); 2].map(|()| fighter.apply(AnyState::goto(Dizzy))), once);
    assert_eq!([(); 2].map(|()| fighter.apply(AnyState::goto(Dead))), once);
}

#[test]
fn a_goto_acts_beneath_hit_stop_which_holds_the_stun() {
    let mut fighter = FighterMachine::start(Idle);
    fighter.apply(AnyState::push(HitStop));
    assert_eq!([(); 2].map(|()| fighter.apply(AnyState::goto(Hitstun))), [Status::Changed; 2]);
    assert_eq!((fighter.id(), fighter.anim()), (Some(FighterId::HitStop), Some("reel")));
    let stun = [(); 3].map(|()| (fighter.update(), fighter.find::<Hitstun>().unwrap().elapsed).1);
    assert_eq!(stun, [0, 0, 1]);
}
