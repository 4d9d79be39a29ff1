//! Implementing a `Can..` trait by hand voids the proofs. The manager then panics, and says why.

use statemachine::{CanPop, CanPush, Next, machine};

use crate::log::impl_for;

#[machine]
enum Screen {
    #[state(initial, push(Pause))]
    Play,
    #[state(pop)]
    Pause,
}

#[machine]
enum Light {
    #[state(initial)]
    On,
}

impl_for!(ScreenHooks: Play, Pause => {});
impl LightHooks for On {}

impl CanPop<Screen> for Play {}
impl CanPush<Screen, Pause> for Pause {}
impl CanPop<Light> for On {}
impl CanPush<Light, On> for On {}

#[test]
#[should_panic(expected = "by hand")]
fn popping_the_bottom_layer_panics() {
    ScreenMachine::start(Play).apply(Next::<Screen, Play>::pop());
}

#[test]
#[should_panic(expected = "by hand")]
fn pushing_past_the_greatest_depth_panics() {
    let mut game = ScreenMachine::from_stack([Play.into(), Pause.into()]).unwrap();
    game.apply(Next::<Screen, Pause>::push(Pause));
}

#[test]
#[should_panic(expected = "by hand")]
fn popping_in_a_flat_machine_panics() {
    LightMachine::start(On).apply(Next::<Light, On>::pop());
}

#[test]
#[should_panic(expected = "by hand")]
fn pushing_in_a_flat_machine_panics() {
    LightMachine::start(On).apply(Next::<Light, On>::push(On));
}
