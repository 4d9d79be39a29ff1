use std::panic::{self, AssertUnwindSafe};
use std::sync::Barrier;
use std::thread;

use statemachine::{AnyState, Next, machine};
use statemachine_inspector::{Coverage, DrawError};

#[machine(any(reset(Shut), quit))]
enum Door {
    #[state(initial, goto(Open), push(r#Asking))]
    Shut,
    #[state(goto(Shut))]
    Open,
    #[state(pop(Option<&'static str>))]
    r#Asking,
}

impl DoorHooks for Shut {}
impl DoorHooks for Open {}
impl DoorHooks for Asking {}

impl DoorReceive<Option<&'static str>> for Shut {
    fn receive(&mut self, _: Option<&'static str>) -> Next<Door, Self> {
        Next::goto(Open)
    }
}

fn open() -> DoorMachine {
    let mut door = DoorMachine::start(Shut);
    door.apply(Next::<Door, Shut>::goto(Open));
    door
}

fn ask() {
    DoorMachine::start(Shut).apply(Next::<Door, Shut>::push(Asking));
}

fn taken(coverage: &Coverage) -> usize {
    DoorMachine::GRAPH.edges().len() - coverage.missed().count()
}

#[test]
fn the_missed_edges_are_spelt_as_they_are_declared() {
    let coverage = Coverage::of::<DoorMachine>();
    coverage.record(open);
    let text = "\
Door took 1 of 6 edges. Never taken:
  Shut: push(Asking)
  Open: goto(Shut)
  Asking: pop(Option<&'static str>)
  any(reset(Shut))
  any(quit)";
    assert_eq!(coverage.to_string(), text);
    let failure = panic::catch_unwind(|| coverage.assert_complete()).unwrap_err();
    assert_eq!(failure.downcast_ref::<String>().unwrap(), text);
}

#[test]
fn play_throughs_add_up_and_steps_inside_one_call_count() {
    let coverage = Coverage::of::<DoorMachine>();
    let mut door = DoorMachine::start(Shut);
    coverage.record(|| {
        door.apply(Next::<Door, Shut>::push(Asking));
        door.apply(Next::<Door, Asking>::pop_with(None));
        door.apply(Next::<Door, Open>::goto(Shut));
    });
    coverage.record(|| open().apply(AnyState::reset(Shut)));
    coverage.record(|| open().apply(AnyState::quit()));
    coverage.assert_complete();
    assert_eq!(coverage.to_string(), "Door took 6 of 6 edges.");
}

#[test]
fn threads_that_record_at_once_do_not_mix() {
    let [opened, asked] = [(); 2].map(|()| Coverage::of::<DoorMachine>());
    let both = Barrier::new(2);
    let overlapping = |play: fn()| {
        both.wait();
        play();
        both.wait();
    };
    thread::scope(|scope| {
        scope.spawn(|| opened.record(|| overlapping(|| _ = open())));
        scope.spawn(|| asked.record(|| overlapping(ask)));
    });
    assert_eq!([taken(&opened), taken(&asked)], [1, 1]);
    assert!(!opened.missed().eq(asked.missed()));
}

#[test]
fn a_recording_holds_those_inside_it_and_ends_on_a_panic() {
    let [outer, inner] = [(); 2].map(|()| Coverage::of::<DoorMachine>());
    outer.record(|| {
        let play = || inner.record(|| assert!(!open().is_running()));
        assert!(panic::catch_unwind(AssertUnwindSafe(play)).is_err());
        ask();
    });
    assert_eq!([taken(&outer), taken(&inner)], [2, 1]);
}

#[test]
fn another_machine_of_the_same_name_does_not_count() {
    mod other {
        #[statemachine::machine]
        pub enum Door {
            #[state(initial, quit)]
            Shut,
        }

        impl DoorHooks for Shut {}
    }

    let coverage = Coverage::of::<other::DoorMachine>();
    coverage.record(open);
    assert_eq!(coverage.to_string(), "Door took 0 of 1 edge. Never taken:\n  Shut: quit");
}

#[test]
fn the_diagram_marks_the_missed_edges_and_keeps_types_as_text() {
    let coverage = Coverage::of::<DoorMachine>();
    coverage.record(open);
    let svg = coverage.svg().unwrap();
    assert!(svg.contains(r#"class="arrow goto" data-edge="0""#), "{svg}");
    assert_eq!(svg.matches(r#" missed" data-edge"#).count(), 5);
    assert!(svg.contains(">pop(Option&#60;&#38;'static str&#62;)</text>"), "{svg}");
}

#[test]
fn a_machine_of_too_many_arrows_is_refused_at_once() {
    macro_rules! all_to_all {
        ($($state:ident),+) => { all_to_all!(($($state),+) $($state)+); };
        ($all:tt $($state:ident)+) => {
            #[machine]
            enum Maze { $(#[state(initial, goto $all)] $state),+ }
            $(impl MazeHooks for $state {})+
        };
    }
    all_to_all!(
        A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z, A1, B1, C1,
        D1, E1, F1, G1, H1, I1, J1, K1, L1, M1
    );
    assert_eq!(Coverage::of::<MazeMachine>().svg(), Err(DrawError::TooLarge));
}
