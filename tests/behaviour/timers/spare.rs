//! What an `after` leaves of an update's time.

use std::cell::Cell;
use std::time::Duration;

use statemachine::{AnyState, Next, Time, machine};

use super::gun::{GunMachine, shots};

#[test]
fn a_gun_fires_at_one_rate_on_every_computer() {
    for hz in [30, 60, 75, 120, 144, 165, 240] {
        for rate in [600, 700, 1200] {
            let (frames, minute) = (60 * hz, Duration::from_secs(60));
            let fired = [
                shots(frames, 1.0 / hz as f32, 60.0 / rate as f32),
                shots(frames, 1.0 / f64::from(hz), 60.0 / f64::from(rate)),
                shots(frames, minute / frames, minute / rate),
                // A unit in which both are whole.
                shots(frames, rate, frames),
            ];
            // The last shot falls on the minute's very end, so rounding may put it off.
            let is_right = |&shots: &usize| shots == rate as usize || shots + 1 == rate as usize;
            assert!(fired.iter().all(is_right), "{fired:?} of {rate} at {hz} Hz");
        }
    }
    assert_eq!([30, 60, 144].map(|hz| shots(60 * hz, 1.0 / hz as f32, 0.05)), [1200; 3]);
}

#[test]
fn a_gun_keeps_its_rate_when_no_two_frames_are_alike() {
    let (mut rng, mut gun) = (fastrand::Rng::with_seed(1), GunMachine::new());
    let times: Vec<f32> = (0..5000).map(|_| 0.002 + 0.04 * rng.f32()).collect();
    let shots = times.iter().filter(|&&dt| gun.fires(dt, 0.05)).count();
    assert_eq!(shots, (times.iter().copied().map(f64::from).sum::<f64>() / 0.05) as usize);
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
struct Beats<const SPARES: bool>(u8);

impl Time for Beats<false> {
    const ZERO: Self = Self(0);

    fn advance(&mut self, by: Self) {
        self.0 += by.0;
    }
}

impl Time for Beats<true> {
    const ZERO: Self = Self(0);

    fn advance(&mut self, by: Self) {
        self.0 += by.0;
    }

    fn past(self, duration: Self) -> Option<Self> {
        Some(Self(self.0 - duration.0))
    }
}

#[test]
fn a_time_of_the_users_has_spare_time_only_if_it_asks() {
    assert_eq!(shots(100, Beats::<false>(3), Beats(4)), 50);
    assert_eq!(shots(100, Beats::<true>(3), Beats(4)), 75);
}

#[derive(Default)]
struct Arena {
    is_blocked: bool,
    is_far: bool,
    time_at_enter: Option<f32>,
}

#[machine(context(arena: &mut Arena), update(dt: f32), clock = update.dt, any(push(Toast)))]
enum Ogre {
    #[state(initial, after(1.0, when(!arena.is_blocked, goto(Choose))))]
    Rest,
    #[state(when(arena.is_far, goto(Blink)), when(true, goto(Attack)))]
    Choose,
    #[state(after(0.0, goto(Attack)))]
    Blink,
    #[state(children(WindUp, Smash), timed)]
    Attack,
    #[state(after(0.5, goto(Smash)))]
    WindUp,
    #[state(after(1.0, push(Stuck)), goto(Rest))]
    Smash,
    #[state(after(1.0, pop))]
    Stuck,
    #[state(through, after(9.0, pop))]
    Toast,
}

impl OgreHooks for WindUp {
    fn enter(&mut self, arena: &mut Arena) {
        arena.time_at_enter = Some(self.elapsed);
    }
}

impl OgreHooks for Smash {}

/// Each timer on the stack, bottom first.
fn times(ogre: &OgreMachine) -> Vec<(OgreId, f32)> {
    let time = |state: &Ogre| match state {
        Ogre::Rest(Rest { elapsed })
        | Ogre::Blink(Blink { elapsed })
        | Ogre::Attack(Attack { elapsed })
        | Ogre::WindUp(WindUp { elapsed })
        | Ogre::Smash(Smash { elapsed })
        | Ogre::Stuck(Stuck { elapsed })
        | Ogre::Toast(Toast { elapsed }) => (state.id(), *elapsed),
        Ogre::Choose(_) => unreachable!("it decides at once"),
    };
    ogre.stack().map(time).collect()
}

fn after(updates: &[f32], arena: &mut Arena) -> OgreMachine {
    let mut ogre = OgreMachine::start(Rest, arena);
    for &dt in updates {
        ogre.update(dt, arena);
    }
    ogre
}

#[test]
fn each_new_timer_gets_it_once_the_decisions_are_over() {
    let arena = &mut Arena::default();
    assert_eq!(times(&after(&[1.25], arena)), [(OgreId::Attack, 0.25), (OgreId::WindUp, 0.25)]);
    assert_eq!(arena.time_at_enter, Some(0.0));
}

#[test]
fn a_timer_that_is_running_gets_none() {
    let ogre = after(&[1.0, 0.75], &mut Arena::default());
    assert_eq!(times(&ogre), [(OgreId::Attack, 0.75), (OgreId::Smash, 0.25)]);
}

#[test]
fn a_hitch_leaves_a_wind_up_whole() {
    for spare in [0.5, 8.0] {
        let ogre = after(&[1.0 + spare], &mut Arena::default());
        assert_eq!(times(&ogre), [(OgreId::Attack, spare), (OgreId::WindUp, 0.0)]);
    }
}

#[test]
fn a_push_gives_it_to_the_cover_and_a_pop_to_the_restarted_timer() {
    let arena = &mut Arena::default();
    let mut ogre = after(&[1.0, 0.5, 1.25], arena);
    assert_eq!(times(&ogre)[1..], [(OgreId::Smash, 0.0), (OgreId::Stuck, 0.25)]);
    ogre.update(1.5, arena);
    assert_eq!(times(&ogre), [(OgreId::Attack, 1.75), (OgreId::Smash, 0.75)]);
}

#[test]
fn it_goes_to_the_layer_that_stepped_and_not_to_an_overlay() {
    let arena = &mut Arena::default();
    let mut ogre = after(&[1.0], arena);
    ogre.apply(AnyState::push(Toast), arena);
    ogre.update(0.75, arena);
    assert_eq!(times(&ogre)[1..], [(OgreId::Smash, 0.25), (OgreId::Toast, 0.75)]);
}

#[test]
fn an_after_that_was_due_before_leaves_none() {
    let arena = &mut Arena { is_blocked: true, ..Arena::default() };
    let mut ogre = after(&[1.0], arena);
    arena.is_blocked = false;
    ogre.update(0.25, arena);
    assert_eq!(times(&ogre), [(OgreId::Attack, 0.0), (OgreId::WindUp, 0.0)]);
}

#[test]
fn an_after_of_no_time_takes_none_and_leaves_none() {
    let arena = &mut Arena { is_far: true, ..Arena::default() };
    assert_eq!(times(&after(&[1.25], arena)), [(OgreId::Blink, 0.0)]);
    assert_eq!(times(&after(&[1.25, 0.25], arena))[1], (OgreId::WindUp, 0.0));
}

#[test]
fn without_any_a_duration_is_not_read_on_arrival() {
    #[machine(context(reads: &Cell<u32>), update(dt: f32), clock = update.dt)]
    enum Archer {
        #[state(initial, after(1.0, goto(Aim)))]
        Nock,
        #[state(after(counted(reads), quit))]
        Aim,
    }

    fn counted(reads: &Cell<u32>) -> f32 {
        reads.set(reads.get() + 1);
        1.0
    }

    for (dt, is_read) in [(1.0, false), (1.5, true)] {
        let (mut archer, reads) = (ArcherMachine::starting_at(Nock), Cell::new(0));
        archer.update(dt, &reads);
        assert_eq!((archer.id(), reads.get() > 0), (Some(ArcherId::Aim), is_read));
    }
}

#[test]
fn no_other_step_has_any() {
    let arena = &mut Arena::default();
    let mut ogre = after(&[1.0, 0.75], arena);
    ogre.apply(Next::<Ogre, Smash>::goto(Rest), arena);
    assert_eq!(times(&ogre), [(OgreId::Rest, 0.0)]);
}

#[test]
fn a_clock_that_counts_calls_has_none() {
    #[machine(context(length: u32), clock = update)]
    enum Fuse {
        #[state(initial, after(length, goto(Burning)))]
        Burning,
    }

    let mut fuse = FuseMachine::start(Burning { elapsed: 5 }, 9);
    fuse.update(3);
    assert_eq!(fuse.find::<Burning>().unwrap().elapsed, 0);
}
