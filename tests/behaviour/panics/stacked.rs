//! A machine with `push`.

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
    let top = |next: fn() -> Next<Game, Shop>, hooks| check(&|game| _ = game.apply(next()), hooks);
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
