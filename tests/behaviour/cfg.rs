//! `cfg` and `cfg_attr`. Here `test` is on, and `not(test)` is off.

use statemachine::{Next, Status, Step, machine};

#[machine(any(reset(Editor)))]
enum Screen {
    #[state(initial, goto(Editor), push(Console))]
    #[cfg_attr(test, state(goto(Play)))]
    #[cfg_attr(not(test), state(quit))]
    Menu,
    #[cfg(not(test))]
    #[state(goto(Menu))]
    Editor { tool: NoSuchType },
    #[cfg(not(test))]
    #[state(pop(NoSuchType))]
    Console,
    #[cfg(test)]
    #[cfg_attr(test, derive(Debug, PartialEq))]
    #[cfg_attr(not(test), derive(NoSuchDerive))]
    Play {
        #[cfg(test)]
        lives: u8,
        #[cfg(not(test))]
        cheats: NoSuchType,
    },
}

impl ScreenHooks for Menu {}

#[test]
fn a_state_that_is_off_is_gone_with_the_edges_to_it() {
    assert_eq!(ScreenId::ALL, [ScreenId::Menu, ScreenId::Play]);
    assert_eq!(ScreenMachine::GRAPH.max_depth(), Some(1));
    let steps = ScreenMachine::GRAPH.edges().iter().map(|edge| edge.step());
    assert_eq!(steps.collect::<Vec<_>>(), [Step::Goto]);
}

#[test]
fn edges_fields_and_derives_that_are_on_work() {
    let mut game = ScreenMachine::start(Menu);
    let status = game.apply(Next::<Screen, Menu>::goto(Play { lives: 3 }));
    assert_eq!(status, Status::Changed);
    assert_eq!(game.find(), Some(&Play { lives: 3 }));
}

#[test]
fn one_name_may_have_a_variant_for_each_configuration() {
    #[machine]
    enum Store {
        #[cfg(not(test))]
        #[state(initial)]
        Open { socket: NoSuchType },
        #[cfg(test)]
        #[state(initial)]
        Open { stock: u8 },
    }

    let store = StoreMachine::start(Open { stock: 1 });
    assert_eq!(store.find::<Open>().unwrap().stock, 1);
}

#[test]
fn the_first_child_is_the_first_that_is_on() {
    #[machine]
    enum Intro {
        #[state(initial, children(Logo, Title))]
        Booting,
        #[cfg(not(test))]
        Logo,
        Title,
    }

    assert_eq!(IntroMachine::start(Booting).id(), Some(IntroId::Title));
}
