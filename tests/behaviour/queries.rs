//! What the manager tells about its stack.

use statemachine::machine;

use crate::log::impl_for;

#[machine]
#[derive(Debug, PartialEq)]
enum Screen {
    #[state(initial, push(Play))]
    Menu,
    #[state(push(Pause))]
    Play { lives: u8 },
    #[state(transparent, children(Options))]
    Pause,
    #[state(pop)]
    Options,
}

impl_for!(ScreenHooks: Menu, Play, Options => {});

fn states() -> [Screen; 4] {
    [Menu.into(), Play { lives: 3 }.into(), Pause.into(), Options.into()]
}

fn game() -> ScreenMachine {
    ScreenMachine::from_stack(states()).unwrap()
}

#[test]
fn id_and_current_give_the_top_state() {
    assert_eq!(game().id(), Some(ScreenId::Options));
    assert_eq!(game().current(), Some(&Screen::Options(Options)));
}

#[test]
fn depth_counts_parents_too() {
    assert_eq!(game().depth(), 4);
    assert_eq!(ScreenMachine::GRAPH.max_depth(), Some(4));
}

#[test]
fn is_active_looks_in_the_top_layer_and_find_anywhere() {
    let game = game();
    assert!(game.is_active::<Pause>() && game.is_active::<Options>());
    assert!(!game.is_active::<Play>());
    assert_eq!(game.find(), Some(&Play { lives: 3 }));
}

#[test]
fn find_mut_changes_a_paused_state() {
    let mut game = game();
    game.find_mut::<Play>().unwrap().lives -= 1;
    assert_eq!(game.find(), Some(&Play { lives: 2 }));
}

#[test]
fn stack_and_visible_run_from_bottom_to_top() {
    assert!(game().stack().eq(&states()));
    assert!(game().visible().eq(&states()[1..]));
}

#[test]
fn a_default_machine_is_stopped_and_empty() {
    let mut game = ScreenMachine::default();
    assert!(!game.is_running() && !game.is_active::<Menu>());
    assert_eq!((game.depth(), game.id(), game.current()), (0, None, None));
    assert_eq!(game.stack().count() + game.visible().count(), 0);
    assert_eq!(game.find_mut::<Menu>(), None);
}
