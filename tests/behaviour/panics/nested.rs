//! A machine with parents.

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
        HeroMachine::from_stack([Ground.into(), Idle.into(), Stun.into(), Dizzy.into()]).unwrap()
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
