//! What the attributes say in place of code: queries' answers, and parents built by `Default`.

use statemachine::{Next, machine};

#[machine(anim = query() -> &str { "idle" }, label = query(mark: char) -> String { mark.into() })]
enum Hero {
    #[state(initial, goto(Swing, Guard, Feint))]
    Idle,
    #[state(children(Swing, Guard, Feint), lend, anim = "fight")]
    #[state(label = format!("{mark}{}", fighting.combo))]
    #[derive(Default)]
    Fighting {
        combo: u8,
    },
    #[state(anim = if fighting.combo > 0 { "finisher" } else { "swing" })]
    Swing,
    Guard,
    #[state(anim = "never")]
    Feint,
}

impl HeroHooks for Idle {}

impl FightingHooks for Feint {
    fn anim(&self, _: &Fighting) -> &str {
        "feint"
    }
}

fn after(next: Next<Hero, Idle>) -> HeroMachine {
    let mut hero = HeroMachine::start(Idle);
    hero.apply(next);
    hero
}

#[test]
fn an_impl_goes_before_the_variant_the_parent_and_the_default() {
    let steps = [Next::goto(Feint), Next::goto(Swing), Next::goto(Guard), Next::stay()];
    let anims = steps.map(|next| after(next).anim().unwrap().to_owned());
    assert_eq!(anims, ["feint", "swing", "fight", "idle"]);
}

#[test]
fn answers_read_the_parameters_and_the_lending_parents() {
    assert_eq!(after(Next::stay()).label('#').unwrap(), "#");
    let mut hero = after(Next::goto(Swing));
    hero.find_mut::<Fighting>().unwrap().combo = 2;
    assert_eq!((hero.label('x').unwrap().as_str(), hero.anim()), ("x2", Some("finisher")));
}

#[test]
fn a_missing_parent_is_built_with_default() {
    assert_eq!(after(Next::goto(Guard)).find::<Fighting>().map(|it| it.combo), Some(0));
}

#[test]
fn an_answer_reads_its_own_state_even_if_that_is_a_lending_parent() {
    #[machine(damage = query(bonus: u32) -> u32 { 0 }, name = query() -> &str { "" })]
    enum Move {
        #[state(initial, children(Swing, Thrust), lend, damage = self.power + bonus)]
        Attack { power: u32 },
        #[state(on(update, goto(Thrust { reach: 2, cry: "Ha!".into() })))]
        Swing,
        #[state(damage = attack.power * self.reach, name = &self.cry)]
        Thrust { reach: u32, cry: String },
    }

    let mut fighter = MoveMachine::start(Attack { power: 9 });
    assert_eq!(fighter.damage(1), Some(10));
    fighter.update();
    assert_eq!((fighter.damage(1), fighter.name()), (Some(18), Some("Ha!")));
}
