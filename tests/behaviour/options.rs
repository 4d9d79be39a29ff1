//! `prefix`, `derive`, `attr` and `crate`.

use statemachine::{Next, Status, machine};

use crate::log::impl_for;

#[test]
fn prefix_frees_the_usual_names() {
    struct PlayerId(u8);

    #[machine(prefix = Pose)]
    enum Player {
        #[state(initial, push(Wave))]
        Idle { friend: Option<PlayerId> },
        #[state(pop(PlayerId))]
        Wave,
    }
    impl_for!(PoseHooks: Idle, Wave => {});
    impl PoseReceive<PlayerId> for Idle {
        fn receive(&mut self, friend: PlayerId) -> Next<Player, Self> {
            self.friend = Some(friend);
            Next::stay()
        }
    }

    let mut pose = PoseMachine::start(Idle { friend: None });
    pose.apply(Next::<Player, Idle>::push(Wave));
    pose.apply(Next::<Player, Wave>::pop_with(PlayerId(2)));
    assert_eq!(pose.id(), Some(PoseId::Idle));
    assert!(matches!(pose.find(), Some(Idle { friend: Some(PlayerId(2)) })));
}

#[test]
fn derive_gives_the_manager_traits_that_see_only_its_stack() {
    #[machine(derive(Clone, Debug, PartialEq))]
    #[derive(Clone, Debug, PartialEq)]
    enum Screen {
        #[state(initial, push(Pause))]
        Play { lives: u8 },
        #[state(pop)]
        Pause,
    }
    impl_for!(ScreenHooks: Play, Pause => {});

    let mut game = ScreenMachine::start(Play { lives: 3 });
    let snapshot = game.clone();
    game.apply(Next::<Screen, Play>::push(Pause));
    assert_ne!(game, snapshot);
    let text = format!("{game:?}");
    assert!(text.contains("lives: 3") && text.contains("Pause"), "{text}");

    game.apply(Next::<Screen, Pause>::pop());
    assert_eq!(game, snapshot);
}

#[test]
fn attr_goes_on_the_manager() {
    #[machine(attr(repr(align(64)), doc = "One to a cache line."))]
    enum Worker {
        #[state(initial)]
        Idle,
    }

    assert_eq!((align_of::<WorkerMachine>(), align_of::<Worker>()), (64, 1));
}

#[test]
fn crate_names_a_re_export() {
    mod engine {
        pub use statemachine as states;
    }

    #[engine::states::machine(crate = engine::states)]
    enum Worker {
        #[state(initial)]
        Idle,
    }

    assert_eq!(WorkerMachine::start(Idle).update(), Status::Stayed);
}
