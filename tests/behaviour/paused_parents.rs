//! Where hierarchy meets the stack.

use statemachine::{Next, machine};

use crate::log::{changed, during, impl_for, log_lifecycle, ran};

#[machine(render(), on_change = changed)]
enum Screen {
    #[state(initial, children(Explore, Combat), push(Chat))]
    World,
    #[state(goto(Combat), push(Buy))]
    Explore,
    Combat,
    #[state(pop(bool))]
    Chat,
    #[state(children(Buy), transparent, pop)]
    Shop,
    #[state(through(update), pop(bool))]
    Buy,
}

impl_for!(ScreenHooks: World, Explore, Combat, Chat, Shop, Buy => {
    log_lifecycle!();

    fn update(&mut self) -> Next<Screen, Self> {
        ran(self, "update");
        Next::stay()
    }

    fn render(&self) {
        ran(self, "render");
    }
});

impl ScreenReceive<bool> for World {
    fn receive(&mut self, _: bool) -> Next<Screen, Self> {
        ran(self, "receive");
        Next::stay()
    }
}

impl ScreenReceive<bool> for Explore {
    fn receive(&mut self, stole: bool) -> Next<Screen, Self> {
        ran(self, "receive");
        if stole { Next::goto(Combat) } else { Next::stay() }
    }
}

fn chatting() -> ScreenMachine {
    ScreenMachine::from_stack([World.into(), Explore.into(), Chat.into()]).unwrap()
}

fn shopping() -> ScreenMachine {
    ScreenMachine::from_stack([World.into(), Explore.into(), Shop.into(), Buy.into()]).unwrap()
}

#[test]
fn push_pauses_a_whole_layer_and_enters_missing_parents() {
    let mut game = ScreenMachine::start(World);
    assert_eq!(
        during(|| game.apply(Next::<Screen, Explore>::push(Buy))),
        "Explore.pause, World.pause, Shop.enter, Buy.enter, push(Explore>Buy)"
    );
}

#[test]
fn pop_leaves_a_whole_layer_and_resumes_from_the_outside_in() {
    assert_eq!(
        during(|| shopping().apply(Next::<Screen, Shop>::pop())),
        "Buy.exit, Shop.exit, pop(Buy>Explore), World.resume, Explore.resume"
    );
}

#[test]
fn any_state_of_a_layer_can_let_a_hook_through() {
    assert_eq!(
        during(|| shopping().render()),
        "World.render, Explore.render, Shop.render, Buy.render"
    );
    assert_eq!(
        during(|| shopping().update()),
        "World.update, Explore.update, Shop.update, Buy.update"
    );
}

#[test]
fn a_value_goes_to_the_state_that_declares_the_push() {
    assert_eq!(
        during(|| chatting().apply(Next::<Screen, Chat>::pop_with(false))),
        "Chat.exit, pop(Chat>Explore), World.receive, World.resume, Explore.resume"
    );
    assert_eq!(
        during(|| shopping().apply(Next::<Screen, Buy>::pop_with(false))),
        "Buy.exit, Shop.exit, pop(Buy>Explore), Explore.receive, World.resume, Explore.resume"
    );
}

#[test]
fn a_layer_stays_while_the_parent_that_pushed_it_stands() {
    let mut game = chatting();
    assert_eq!(
        during(|| game.apply(Next::<Screen, Explore>::goto(Combat))),
        "Explore.exit, Combat.enter, Combat.pause, goto(Explore>Combat)"
    );
    let stack: Vec<_> = game.stack().map(Screen::id).collect();
    assert_eq!(stack, [ScreenId::World, ScreenId::Combat, ScreenId::Chat]);
}

#[test]
fn a_layer_leaves_with_the_child_that_pushed_it_and_the_parent_resumes() {
    assert_eq!(
        during(|| shopping().apply(Next::<Screen, Explore>::goto(Combat))),
        "Buy.exit, Shop.exit, Explore.exit, World.resume, Combat.enter, goto(Explore>Combat)"
    );
}

#[test]
fn a_goto_from_receive_resumes_the_parent_between_exit_and_entry() {
    assert_eq!(
        during(|| shopping().apply(Next::<Screen, Buy>::pop_with(true))),
        "Buy.exit, Shop.exit, pop(Buy>Explore), Explore.receive, Explore.exit, World.resume, \
         Combat.enter, goto(Explore>Combat)"
    );
}
