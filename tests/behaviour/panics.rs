//! A hook panics in the middle of a step, and the game catches that and tries to save.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use serde::Serialize;
use statemachine::{AnyState, Change, Next, machine};

use crate::log::{during, impl_for, log, ran};

thread_local! {
    /// How many more hooks may run before one panics.
    static FUSE: Cell<Option<usize>> = const { Cell::new(None) };
}

fn burn() {
    let left = FUSE.get();
    FUSE.set(left.and_then(|left| left.checked_sub(1)));
    if left == Some(0) {
        // A panic that prints nothing.
        resume_unwind(Box::new(()));
    }
}

fn changed<Id>(_: Change<Id>) {
    log("on_change");
    burn();
}

macro_rules! fused {
    () => {
        fused!(enter, exit, pause, resume);
    };
    ($($hook:ident),+) => {
        $(fn $hook(&mut self) {
            ran(self, stringify!($hook));
            burn();
        })+
    };
}

/// Takes the step once for each hook that it runs, with a panic in that hook.
#[track_caller]
fn assert_each_panic_tears<M: Serialize, T>(
    build: impl Fn() -> M,
    step: impl Fn(&mut M) -> T,
    stop: fn(&mut M),
    hooks: &str,
) {
    let mut whole = build();
    assert_eq!(during(|| step(&mut whole)), hooks);
    assert!(serde_json::to_string(&whole).is_ok());

    let hooks: Vec<&str> = hooks.split(", ").collect();
    for (count, culprit) in hooks.iter().enumerate() {
        let mut machine = build();
        FUSE.set(Some(count));
        let log = during(|| {
            assert!(catch_unwind(AssertUnwindSafe(|| step(&mut machine))).is_err(), "{culprit}");
            let error = serde_json::to_string(&machine).expect_err(culprit).to_string();
            assert!(error.contains("panic"), "{error}");
            stop(&mut machine);
        });
        assert_eq!(log, hooks[..=count].join(", "), "no hook may follow the panic");
        assert!(serde_json::to_string(&machine).is_err(), "{culprit}, then stop");
    }
}

mod flat {
    use super::*;

    #[machine(on_change = changed, any(goto(Walk), quit), derive(Serialize))]
    #[derive(Serialize)]
    pub enum Hero {
        #[state(initial, goto(Idle, Walk, Jump(u8)), reset(Walk))]
        Idle,
        Walk,
        Jump,
    }
    impl_for!(HeroHooks: Walk, Jump => { fused!(); });

    impl HeroHooks for Idle {
        fused!();

        fn update(&mut self) -> Next<Hero, Self> {
            burn();
            Next::goto(Walk)
        }
    }

    impl From<(Idle, u8)> for Jump {
        fn from(_: (Idle, u8)) -> Self {
            log("from");
            burn();
            Self
        }
    }

    fn idle() -> HeroMachine {
        HeroMachine::start(Idle)
    }

    #[test]
    fn every_step() {
        let check = |step: &dyn Fn(&mut HeroMachine), hooks| {
            assert_each_panic_tears(idle, step, HeroMachine::stop, hooks);
        };
        let take =
            |next: fn() -> Next<Hero, Idle>, hooks| check(&|hero| _ = hero.apply(next()), hooks);
        take(|| Next::goto(Walk), "Idle.exit, Walk.enter, on_change");
        take(|| Next::goto(Idle), "Idle.exit, Idle.enter, on_change");
        take(|| Next::goto_with::<Jump>(1), "Idle.exit, from, Jump.enter, on_change");
        take(|| Next::reset(Walk), "Idle.exit, Walk.enter, on_change");
        take(Next::quit, "Idle.exit, on_change");
        check(&|hero| _ = hero.apply(AnyState::goto(Walk)), "Idle.exit, Walk.enter, on_change");
        check(&HeroMachine::stop, "Idle.exit, on_change");
        check(&HeroMachine::reenter, "Idle.enter, on_change");
    }

    #[test]
    fn a_panic_before_the_step_leaves_the_machine_whole_and_one_in_it_does_not() {
        for (count, save) in [(0, Some(r#"[{"Idle":{}}]"#)), (1, None), (2, None), (3, None)] {
            let mut hero = idle();
            FUSE.set(Some(count));
            assert!(catch_unwind(AssertUnwindSafe(|| hero.update())).is_err());
            assert_eq!(serde_json::to_string(&hero).ok().as_deref(), save);
        }
    }
}

mod stacked {
    use super::*;

    #[machine(on_change = changed, derive(Serialize))]
    #[derive(Serialize)]
    enum Game {
        #[state(initial, push(Shop, Map), goto(Credits))]
        Town,
        #[state(goto(Haggle), push(Map), pop, pop(u8), reset(Credits), quit)]
        Shop,
        #[state(pop)]
        Haggle,
        Map,
        Credits,
    }
    impl_for!(GameHooks: Town, Shop, Haggle, Map, Credits => { fused!(); });

    impl From<Shop> for Haggle {
        fn from(_: Shop) -> Self {
            log("from");
            burn();
            Self
        }
    }

    impl GameReceive<u8> for Town {
        fn receive(&mut self, coins: u8) -> Next<Game, Self> {
            ran(self, "receive");
            burn();
            if coins == 0 { Next::stay() } else { Next::goto(Credits) }
        }
    }

    #[test]
    fn every_step() {
        let shopping = || GameMachine::from_stack([Town.into(), Shop.into()]).unwrap();
        let check = |step: &dyn Fn(&mut GameMachine), hooks| {
            assert_each_panic_tears(shopping, step, GameMachine::stop, hooks);
        };
        let top =
            |next: fn() -> Next<Game, Shop>, hooks| check(&|game| _ = game.apply(next()), hooks);
        top(|| Next::goto(Haggle), "Shop.exit, Haggle.enter, on_change");
        top(Next::goto_into::<Haggle>, "Shop.exit, from, Haggle.enter, on_change");
        top(|| Next::push(Map), "Shop.pause, Map.enter, on_change");
        top(Next::pop, "Shop.exit, on_change, Town.resume");
        top(|| Next::pop_with(0), "Shop.exit, on_change, Town.receive, Town.resume");
        top(
            || Next::pop_with(1),
            "Shop.exit, on_change, Town.receive, Town.exit, Credits.enter, on_change",
        );
        top(|| Next::reset(Credits), "Shop.exit, Town.exit, Credits.enter, on_change");
        top(Next::quit, "Shop.exit, Town.exit, on_change");

        let paused =
            |next: fn() -> Next<Game, Town>, hooks| check(&|game| _ = game.apply(next()), hooks);
        paused(|| Next::goto(Credits), "Shop.exit, Town.exit, Credits.enter, on_change");
        paused(|| Next::push(Map), "Shop.exit, Map.enter, on_change");
        check(&GameMachine::stop, "Shop.exit, Town.exit, on_change");
        check(&GameMachine::reenter, "Town.enter, Town.pause, Shop.enter, on_change");
    }
}

mod nested {
    use super::*;

    #[machine(on_change = changed, derive(Serialize))]
    #[derive(Serialize)]
    enum Hero {
        #[state(initial, children(Idle, Walk), push(Stun), goto(Air))]
        Ground,
        #[state(goto(Walk, Air), reset(Air), quit)]
        Idle,
        Walk,
        #[state(children(Fall))]
        Air,
        Fall {
            speed: u8,
        },
        #[state(children(Dizzy), pop)]
        Stun,
        Dizzy,
    }
    impl_for!(HeroHooks: Ground, Idle, Walk, Air, Fall, Stun, Dizzy => { fused!(); });

    impl Default for Fall {
        fn default() -> Self {
            log("default");
            burn();
            Self { speed: 0 }
        }
    }

    const ENTERS_AIR: &str = "Idle.exit, Ground.exit, Air.enter, default, Fall.enter, on_change";

    #[test]
    fn every_step_of_the_top_layer() {
        let check = |step: &dyn Fn(&mut HeroMachine), hooks| {
            assert_each_panic_tears(|| HeroMachine::start(Ground), step, HeroMachine::stop, hooks);
        };
        let child =
            |next: fn() -> Next<Hero, Idle>, hooks| check(&|hero| _ = hero.apply(next()), hooks);
        child(|| Next::goto(Walk), "Idle.exit, Walk.enter, on_change");
        child(|| Next::goto(Air), ENTERS_AIR);
        child(|| Next::reset(Air), ENTERS_AIR);
        child(Next::quit, "Idle.exit, Ground.exit, on_change");

        let parent =
            |next: fn() -> Next<Hero, Ground>, hooks| check(&|hero| _ = hero.apply(next()), hooks);
        parent(|| Next::goto(Air), ENTERS_AIR);
        parent(|| Next::push(Stun), "Idle.pause, Ground.pause, Stun.enter, Dizzy.enter, on_change");
        check(&HeroMachine::stop, "Idle.exit, Ground.exit, on_change");
    }

    #[test]
    fn every_step_with_a_layer_beneath() {
        let stunned = || {
            HeroMachine::from_stack([Ground.into(), Idle.into(), Stun.into(), Dizzy.into()])
                .unwrap()
        };
        let check = |step: &dyn Fn(&mut HeroMachine), hooks| {
            assert_each_panic_tears(stunned, step, HeroMachine::stop, hooks);
        };
        check(
            &|hero| _ = hero.apply(Next::<Hero, Stun>::pop()),
            "Dizzy.exit, Stun.exit, on_change, Ground.resume, Idle.resume",
        );
        check(
            &|hero| _ = hero.apply(Next::<Hero, Idle>::goto(Walk)),
            "Idle.exit, Walk.enter, Walk.pause, on_change",
        );
        check(
            &HeroMachine::reenter,
            "Ground.enter, Idle.enter, Idle.pause, Ground.pause, Stun.enter, Dizzy.enter, on_change",
        );
    }
}

#[test]
fn a_torn_machine_in_a_field_keeps_its_owner_from_being_saved() {
    #[machine(derive(Serialize))]
    #[derive(Serialize)]
    enum Game {
        #[state(initial)]
        Playing { hero: flat::HeroMachine },
    }

    impl GameHooks for Playing {
        fn update(&mut self) -> Next<Game, Self> {
            self.hero.update();
            Next::stay()
        }
    }

    let mut game = GameMachine::start(Playing { hero: flat::HeroMachine::start(flat::Idle) });
    FUSE.set(Some(1));
    assert!(catch_unwind(AssertUnwindSafe(|| game.update())).is_err());
    assert!(serde_json::to_string(&game).is_err());
}
