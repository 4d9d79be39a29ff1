//! Opening an overlay, and stepping beneath one, for which it is lifted off the stack.

use std::rc::Rc;

use super::Phase::{Asked, Step};
use super::*;

#[machine(
    clock = update,
    unplug = event(),
    on_change = changed,
    any(
        push(Toast),
        on(unplug if risk("condition", true), push(Toast = risk("value", Toast::default()))),
    ),
    derive(Serialize),
)]
#[derive(Serialize)]
enum Game {
    #[state(initial, after(1, goto(Race)), push(Shop))]
    Lobby,
    #[state(when(risk("condition", true), goto(Podium)))]
    Race,
    Podium,
    #[state(pop(u8))]
    Shop,
    #[state(through, after(1, pop))]
    #[derive(Default)]
    Toast {
        #[serde(skip)]
        text: Rc<str>,
        elapsed: u32,
    },
}
impl_for!(GameHooks: Lobby, Race, Podium, Shop, Toast => { fused!(); });

impl GameReceive<u8> for Lobby {
    fn receive(&mut self, _: u8) -> Next<Game, Self> {
        risk("Lobby.receive", Next::stay())
    }
}

fn under(toast: Toast, states: impl IntoIterator<Item = Game>) -> GameMachine {
    GameMachine::from_stack(states.into_iter().chain([toast.into()])).unwrap()
}

fn lobby_under_toast() -> GameMachine {
    under(Toast::default(), [Lobby.into()])
}

#[test]
fn opening_one() {
    let (lobby, stop) = (|| GameMachine::start(Lobby), GameMachine::stop);
    let opens = Step("Lobby.pause, Toast.enter, on_change");
    assert_each_panic(lobby, |game| game.apply(AnyState::push(Toast::default())), stop, &[opens]);
    assert_each_panic(
        lobby,
        GameMachine::unplug,
        stop,
        &[Asked("condition, value", "Lobby"), opens],
    );
}

#[test]
fn a_push_and_a_pop_beneath_one() {
    assert_each_panic_tears(
        lobby_under_toast,
        |game| game.apply(Next::<Game, Lobby>::push(Shop)),
        GameMachine::stop,
        "Shop.enter, Shop.pause, on_change",
    );
    assert_each_panic_tears(
        || under(Toast::default(), [Lobby.into(), Shop.into()]),
        |game| game.apply(Next::<Game, Shop>::pop_with(1)),
        GameMachine::stop,
        "Shop.exit, on_change, Lobby.receive",
    );
}

#[test]
fn an_update_that_steps_beneath_one_and_goes_on_to_it() {
    let phases = [
        Step("Lobby.exit, Race.enter, Race.pause, on_change"),
        Asked("condition", "Race Toast"),
        Step("Race.exit, Podium.enter, Podium.pause, on_change"),
        Step("Toast.exit, on_change, Podium.resume"),
    ];
    assert_each_panic(lobby_under_toast, GameMachine::update, GameMachine::stop, &phases);
}

#[test]
fn a_panic_beneath_one_drops_it_too() {
    let mut game = under(Toast { text: "Saved".into(), elapsed: 0 }, [Lobby.into()]);
    let text = Rc::clone(&game.find::<Toast>().unwrap().text);
    assert_eq!(during(|| panic_after(1, || game.update())), "Lobby.exit, Race.enter");
    assert_eq!(Rc::strong_count(&text), 1);
}
