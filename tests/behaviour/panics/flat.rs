//! A machine of one state at a time.

use super::*;

#[machine(on_change = changed, any(goto(Walk), quit), derive(Serialize))]
#[derive(Serialize)]
enum Hero {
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
    let take = |next: fn() -> Next<Hero, Idle>, hooks| check(&|hero| _ = hero.apply(next()), hooks);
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
        panic_after(count, || hero.update());
        assert_eq!(serde_json::to_string(&hero).ok().as_deref(), save);
    }
}

#[test]
fn a_torn_machine_in_a_field_keeps_its_owner_from_being_saved() {
    #[machine(derive(Serialize))]
    #[derive(Serialize)]
    enum Game {
        #[state(initial)]
        Playing { hero: HeroMachine },
    }

    impl GameHooks for Playing {
        fn update(&mut self) -> Next<Game, Self> {
            self.hero.update();
            Next::stay()
        }
    }

    let mut game = GameMachine::start(Playing { hero: HeroMachine::start(Idle) });
    panic_after(1, || game.update());
    assert!(serde_json::to_string(&game).is_err());
}
