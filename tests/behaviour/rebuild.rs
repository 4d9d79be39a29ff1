//! `from_stack` and `reenter`.

use std::error::Error;
use std::iter;

use statemachine::{Next, machine};

use crate::log::{changed, during, impl_for, log_lifecycle};

#[machine(on_change = changed)]
enum Screen {
    #[state(initial, goto(World))]
    Menu,
    #[state(children(Explore, Combat))]
    World,
    #[state(goto(Combat), push(Map))]
    Explore,
    Combat,
    #[state(goto(Journal), pop)]
    Map,
    #[state(reset(Credits))]
    Journal,
    Credits,
}

impl_for!(ScreenHooks: Menu, World, Explore, Combat, Map, Journal, Credits => { log_lifecycle!(); });

fn on_the_map() -> ScreenMachine {
    ScreenMachine::from_stack([World.into(), Explore.into(), Map.into()]).unwrap()
}

fn refusal(stack: impl IntoIterator<Item = Screen>) -> Option<(usize, ScreenId)> {
    let error = ScreenMachine::from_stack(stack).err()?;
    Some((error.index, error.state))
}

#[test]
fn rebuilding_runs_no_hook() {
    assert_eq!(during(on_the_map), "");
}

#[test]
fn rebuilt_states_count_as_entered_and_paused() {
    assert_eq!(
        during(|| on_the_map().apply(Next::<Screen, Map>::pop())),
        "Map.exit, pop(Map>Explore), World.resume, Explore.resume"
    );
}

#[test]
fn reenter_enters_and_pauses_layer_by_layer() {
    assert_eq!(
        during(|| on_the_map().reenter()),
        "World.enter, Explore.enter, Explore.pause, World.pause, Map.enter, start(>Map)"
    );
}

#[test]
fn an_empty_stack_is_a_stopped_machine() {
    let mut game = ScreenMachine::from_stack([]).unwrap();
    assert!(!game.is_running());
    assert_eq!(during(|| game.reenter()), "");
}

#[test]
fn states_that_gotos_and_resets_lead_to_are_accepted() {
    assert_eq!(refusal([World.into(), Explore.into(), Journal.into()]), None);
    assert_eq!(refusal([Credits.into()]), None);
}

#[test]
fn a_state_that_is_only_pushed_cannot_be_the_bottom() {
    assert_eq!(refusal([Map.into()]), Some((0, ScreenId::Map)));
}

#[test]
fn a_layer_needs_a_push_from_the_layer_below() {
    let stack = [World.into(), Combat.into(), Map.into()];
    assert_eq!(refusal(stack), Some((2, ScreenId::Map)));
}

#[test]
fn parents_and_children_need_each_other() {
    assert_eq!(refusal([Explore.into()]), Some((0, ScreenId::Explore)));
    assert_eq!(refusal([World.into()]), Some((0, ScreenId::World)));
    assert_eq!(refusal([World.into(), Map.into()]), Some((1, ScreenId::Map)));
}

#[test]
fn reading_stops_at_the_first_misplaced_state() {
    let mut states = iter::repeat_with(|| Menu.into()).take(5);
    assert_eq!(refusal(&mut states), Some((1, ScreenId::Menu)));
    assert_eq!(states.count(), 3);
}

#[test]
fn the_error_names_the_state() {
    let error: Box<dyn Error> = ScreenMachine::from_stack([Map.into()]).err().unwrap().into();
    assert!(error.to_string().contains("`Map`"), "{error}");
}
