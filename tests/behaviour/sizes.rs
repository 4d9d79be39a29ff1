//! A manager holds its states and next to nothing else.

use statemachine::machine;

use crate::log::impl_for;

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

    assert_eq!(size_of::<PlayerMachine>(), size_of::<Player>());
}

#[test]
fn a_flat_machine_of_unit_states_is_one_byte() {
    #[machine]
    enum Door {
        #[state(initial, goto(Open))]
        Shut,
        Open,
    }
    impl_for!(DoorHooks: Shut, Open => {});

    assert_eq!((size_of::<DoorMachine>(), size_of::<DoorId>()), (1, 1));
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
    assert!(size_of::<ScreenMachine>() <= 3 * size_of::<Screen>() + size_of::<usize>());
}
