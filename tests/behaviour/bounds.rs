//! Bounds that a plain enum's derives would work out from its fields.

use std::iter::Peekable;

use serde::{Deserialize, Serialize};
use statemachine::{Next, Status, machine};

trait Rules {
    type Board;
}

#[derive(Debug, Clone, PartialEq)]
struct Chess;

impl Rules for Chess {
    type Board = u64;
}

#[test]
fn a_field_may_have_an_associated_type() {
    #[machine]
    #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
    enum Match<R: Rules> {
        #[state(initial)]
        Playing { board: R::Board },
    }
    impl<R: Rules> MatchHooks<R> for Playing<R> {}

    let state = Match::<Chess>::Playing(Playing { board: 7 });
    let saved = serde_json::to_string(&state.clone()).unwrap();
    assert_eq!(saved, r#"{"Playing":{"board":7}}"#);
    assert_eq!(serde_json::from_str::<Match<Chess>>(&saved).unwrap(), state);
}

#[test]
fn a_struct_keeps_the_part_of_a_bound_that_it_can_name() {
    #[machine]
    enum Cutscene<T, I: Iterator<Item = T>>
    where
        Self: Sized,
    {
        #[state(initial, goto(Showing))]
        Queued {
            shots: Peekable<I>,
        },
        Showing {
            shot: T,
        },
    }
    impl<T, I: Iterator<Item = T>> CutsceneHooks<T, I> for Queued<I> {
        fn update(&mut self) -> Next<Cutscene<T, I>, Self> {
            self.shots.next().map_or(Next::stay(), |shot| Next::goto(Showing { shot }))
        }
    }
    impl<T, I: Iterator<Item = T>> CutsceneHooks<T, I> for Showing<T> {}

    let mut cutscene = CutsceneMachine::start(Queued { shots: "ab".chars().peekable() });
    cutscene.update();
    assert_eq!(cutscene.find::<Showing<char>>().map(|showing| showing.shot), Some('a'));
}

#[test]
fn serde_may_skip_or_borrow_a_field() {
    #[derive(Default)]
    struct Texture;

    #[machine(derive(Serialize, Deserialize))]
    #[derive(Serialize, Deserialize)]
    enum Sign<'a, T> {
        #[state(initial)]
        Shown {
            text: &'a str,
            #[serde(skip)]
            cache: T,
        },
        #[state(initial)]
        #[serde(skip)]
        Editing {
            #[serde(default)]
            cursor: T,
        },
    }
    impl<'a, T> SignHooks<'a, T> for Shown<'a, T> {}
    impl<T> SignHooks<'_, T> for Editing<T> {}

    let saved = r#"[{"Shown":{"text":"hello"}}]"#;
    let sign: SignMachine<Texture> = serde_json::from_str(saved).unwrap();
    assert!(matches!(sign.find(), Some(Shown { text: "hello", cache: Texture })));
    assert_eq!(serde_json::to_string(&sign).unwrap(), saved);
    assert!(!matches!(sign.find(), Some(Editing { cursor: Texture })));
}

#[test]
fn the_output_may_be_a_trait_object() {
    #[machine(output = Box<dyn std::error::Error>)]
    enum Job {
        #[state(initial, quit)]
        Running,
    }
    impl JobHooks for Running {
        fn update(&mut self) -> Next<Job, Self> {
            Next::quit_with("no disk".into())
        }
    }

    let Status::Quit(error) = JobMachine::start(Running).update() else {
        panic!("the job goes on");
    };
    assert_eq!(error.to_string(), "no disk");
}
