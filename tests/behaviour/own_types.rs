//! A one-field tuple variant uses a type of the user's as the state.

use std::time::Duration;

use statemachine::{Next, Status, machine};

mod shop {
    #[derive(Default)]
    pub struct Counter {
        pub visits: u32,
    }
}

struct Board([u8; 1024]);

#[machine]
enum Screen {
    #[state(initial, goto(Waiting))]
    Shop(shop::Counter),
    #[state(goto(Playing))]
    Waiting(Duration),
    Playing(Box<Board>),
}

#[machine]
enum Kiosk {
    #[state(initial, children(Open))]
    Powered,
    #[state(quit)]
    Open(shop::Counter),
}

impl ScreenHooks for shop::Counter {
    fn update(&mut self) -> Next<Screen, Self> {
        Next::goto(Duration::from_secs(self.visits.into()))
    }
}

impl ScreenHooks for Duration {
    fn update(&mut self) -> Next<Screen, Self> {
        Next::goto(Box::new(Board([7; 1024])))
    }
}

impl ScreenHooks for Box<Board> {}

impl KioskHooks for shop::Counter {
    fn update(&mut self) -> Next<Kiosk, Self> {
        Next::quit()
    }
}

#[test]
fn a_state_may_come_from_another_module_or_crate() {
    let mut game = ScreenMachine::start(shop::Counter { visits: 2 });
    assert_eq!(game.id(), Some(ScreenId::Shop));
    game.update();
    assert_eq!(game.id(), Some(ScreenId::Waiting));
    assert_eq!(game.find(), Some(&Duration::from_secs(2)));
}

#[test]
fn a_boxed_state_keeps_the_machine_small() {
    let mut game = ScreenMachine::from_stack([Duration::ZERO.into()]).unwrap();
    game.update();
    assert_eq!(game.find::<Box<Board>>().unwrap().0[0], 7);
    assert!(size_of::<ScreenMachine>() < size_of::<Board>());
}

#[test]
fn one_type_serves_two_machines_with_other_hooks_and_edges() {
    assert_eq!(ScreenMachine::start(shop::Counter::default()).update(), Status::Changed);
    assert_eq!(KioskMachine::start(Powered).update(), Status::Quit(()));
}

impl From<u64> for Screen {
    fn from(seconds: u64) -> Self {
        Duration::from_secs(seconds).into()
    }
}

impl<T> From<Vec<T>> for Screen {
    fn from(visitors: Vec<T>) -> Self {
        shop::Counter { visits: visitors.len() as u32 }.into()
    }
}

#[test]
fn the_enum_converts_from_its_states_and_from_what_the_user_adds() {
    assert_eq!(Screen::from(Box::new(Board([0; 1024]))).id(), ScreenId::Playing);
    assert_eq!(Screen::from(3).id(), ScreenId::Waiting);
    assert_eq!(Screen::from(vec!["a", "b"]).id(), ScreenId::Shop);
}
