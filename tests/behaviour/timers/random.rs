//! `after(once(..), ..)`, and what it is for.

use fastrand::Rng;
use statemachine::{Status, machine};

struct Dice {
    rng: Rng,
    rolls: Vec<f32>,
}

impl Dice {
    fn new() -> Self {
        Self { rng: Rng::with_seed(1), rolls: Vec::new() }
    }

    fn between(&mut self, low: f32, high: f32) -> f32 {
        let roll = low + (high - low) * self.rng.f32();
        self.rolls.push(roll);
        roll
    }
}

#[machine(context(dice: &mut Dice), update(dt: f32), clock = update.dt)]
enum Toad {
    #[state(initial, after(once(dice.between(2.0, 8.0)), goto(Sit)))]
    Sit,
    #[state(initial, after(once(dice.between(1.0, self.patience)), push(Croak)))]
    Court { patience: f32, elapsed: f32, duration: Option<f32> },
    #[state(after(1.0, pop))]
    Croak,
    #[state(initial, after(fastrand::f32() + 1.0, quit))]
    Careless,
}

#[test]
fn a_random_wait_has_its_mean_at_every_frame_rate() {
    for hz in [30, 240] {
        let dice = &mut Dice::new();
        let mut toad = ToadMachine::start(Sit, dice);
        let changes = |_: &u32| toad.update(1.0 / hz as f32, dice) == Status::Changed;
        let frames = (1..).filter(changes).nth(199).unwrap();
        let (waited, rolled) = (frames as f32 / hz as f32, dice.rolls[..200].iter().sum::<f32>());
        assert!((waited - rolled).abs() < 0.1, "{waited} s of {rolled} at {hz} Hz");
        assert!((waited / 200.0 - 5.0).abs() < 0.3);
    }
}

#[test]
fn after_a_start_it_is_drawn_at_the_first_check_and_kept_in_a_field() {
    let dice = &mut Dice::new();
    let mut toad = ToadMachine::start(Sit, dice);
    assert_eq!(toad.find::<Sit>().unwrap().duration, None);
    toad.update(0.5, dice);
    toad.update(0.5, dice);
    assert_eq!(dice.rolls, [toad.find::<Sit>().unwrap().duration.unwrap()]);
}

#[test]
fn it_is_drawn_on_arrival_whether_or_not_time_is_to_spare() {
    for (dt, elapsed) in [(1.0, 0.0), (1.5, 0.5), (20.0, 0.0)] {
        let dice = &mut Dice::new();
        let mut toad = ToadMachine::start(Sit { elapsed: 0.0, duration: Some(1.0) }, dice);
        toad.update(dt, dice);
        let sit = toad.find::<Sit>().unwrap();
        assert_eq!((dice.rolls.len(), sit.elapsed), (1, elapsed));
        assert_eq!(sit.duration, dice.rolls.first().copied());
    }
}

#[test]
fn an_event_draws_too_but_not_for_a_state_that_a_decision_leaves() {
    #[machine(context(dice: &mut Dice), clock = update, cast = event(bait: u32))]
    enum Angler {
        #[state(initial, on(cast, goto(Wait { bait })))]
        Idle,
        #[state(when(self.bait == 0, goto(Idle)))]
        #[state(after(once(dice.rng.u32(0..self.bait)), goto(Idle)))]
        Wait { bait: u32, elapsed: u32, duration: Option<u32> },
    }

    let (mut angler, dice) = (AnglerMachine::starting_at(Idle), &mut Dice::new());
    angler.cast(0, dice);
    assert!(angler.is_active::<Idle>());
    angler.cast(1, dice);
    assert_eq!(angler.find::<Wait>().unwrap().duration, Some(0));
    assert_eq!(angler.update(dice), Status::Changed);
}

#[test]
fn a_timer_that_outlasts_its_edge_draws_again() {
    let dice = &mut Dice::new();
    let mut toad = ToadMachine::start(Court { patience: 2.0, elapsed: 0.0, duration: None }, dice);
    toad.update(5.0, dice);
    assert_eq!((toad.id(), toad.find::<Court>().unwrap().duration), (Some(ToadId::Croak), None));
    toad.update(1.0, dice);
    toad.update(0.5, dice);
    assert_eq!(dice.rolls[1..], [toad.find::<Court>().unwrap().duration.unwrap()]);
}

#[test]
fn a_restarted_timer_draws_for_the_spare_time_of_a_pop() {
    let dice = &mut Dice::new();
    let mut toad = ToadMachine::start(Court { patience: 2.0, elapsed: 0.0, duration: None }, dice);
    toad.update(5.0, dice);
    toad.update(1.5, dice);
    let court = toad.find::<Court>().unwrap();
    assert_eq!((court.elapsed, court.duration), (0.5, Some(dice.rolls[1])));
}

#[test]
#[cfg_attr(debug_assertions, should_panic = "`Careless` gave two values in a row")]
fn only_a_debug_build_refuses_a_plain_duration_that_is_random() {
    fastrand::seed(1);
    let status = ToadMachine::starting_at(Careless).update(0.5, &mut Dice::new());
    assert_eq!(status, Status::Stayed);
}

#[test]
fn a_plain_duration_is_read_at_each_check() {
    let mut gun = super::gun::GunMachine::new();
    assert_eq!([9, 9, 3].map(|period| gun.fires(1_u8, period)), [false, false, true]);
}
