//! A manager holds its states and next to nothing else.

use statemachine::__private::Trail;
use statemachine::machine;

use crate::log::impl_for;

/// The size of `T`, and of what the feature `observe` adds. A build of the whole workspace has it.
fn with_trail<T>() -> usize {
    size_of::<(T, Trail)>()
}

#[test]
fn the_trail_is_small() {
    assert!([0, 40].contains(&size_of::<Trail>()));
}

#[test]
fn a_flat_machine_is_the_size_of_its_enum() {
    #[machine(context(frame: u32), any(quit), output = [u64; 8])]
    enum Player {
        #[state(initial, goto(Jump))]
        Idle,
        #[state(reset(Idle))]
        Jump { _speed: f32, _height: f32 },
    }
    impl_for!(PlayerHooks: Idle, Jump => {});

    assert_eq!(size_of::<PlayerMachine>(), with_trail::<Player>());
}

#[test]
fn a_flat_machine_of_unit_states_is_one_byte() {
    #[machine]
    enum Door {
        #[state(initial, goto(Open))]
        Shut,
        Open,
    }
    impl DoorHooks for Shut {}

    assert_eq!((size_of::<DoorMachine>(), size_of::<DoorId>()), (with_trail::<u8>(), 1));
}

#[test]
fn a_stack_takes_a_slot_for_each_level_and_a_length() {
    #[machine]
    enum Screen {
        #[state(initial, push(Pause, Options))]
        Play { _board: [u64; 16] },
        #[state(pop, push(Options))]
        Pause,
        #[state(pop)]
        Options,
    }
    impl_for!(ScreenHooks: Play, Pause, Options => {});

    assert_eq!(ScreenMachine::GRAPH.max_depth(), Some(3));
    assert!(size_of::<ScreenMachine>() <= with_trail::<([Screen; 3], usize)>());
}
