//! Overlays and `while_paused`, with no parents, no clock and no `decide`.

use super::Mark;
use crate::script::infallible as mode;
use crate::scripted::prelude::*;

game! {
    #[machine(
        context(script: &mut Script),
        output = u32,
        any(reset(Menu), push(NoPad, Console), quit),
    )]
    enum Game {
        #[state(initial, goto(Play), push(Confirm))]
        Menu,
        #[state(initial, while_paused(update, event), goto(Menu, Play), push(Pause))]
        Play { mark: Mark },
        #[state(transparent, while_paused(physics), pop, pop(Score), push(Confirm), goto(Pause))]
        Pause { mark: Mark },
        #[state(through(update, event), pop(Answer))]
        Confirm { mark: Mark },
        #[state(transparent, goto(Searching), push(Confirm))]
        NoPad,
        #[state(while_paused(event), goto(NoPad), pop, reset(Play))]
        Searching { mark: Mark },
        #[state(through(update, event), pop)]
        Console { mark: Mark },
    }
}

scripted! {
    output: u32;
    initial: [Menu, Play];
    any: [], [Reset(Menu), Push(NoPad), Push(Console), Quit];

    Menu: GameHooks() + GameReceive<Answer>, [], [Goto(Play), Push(Confirm)];
    Play { mark }: GameHooks() + GameReceive<Score>, [WhilePaused(Update), WhilePaused(Event)],
        [GotoInto(Menu), Goto(Play), Push(Pause), Reset(Menu), Quit];
    Pause { mark }: GameHooks() + GameReceive<Answer>, [Transparent, WhilePaused(Physics)],
        [Pop, PopWith(Score), Push(Confirm), Goto(Pause)];
    Confirm { mark }: GameHooks(), [Through(Update), Through(Event)], [PopWith(Answer)];
    NoPad: GameHooks() + GameReceive<Answer>, [Transparent], [Goto(Searching), Push(Confirm)];
    Searching { mark }: GameHooks(), [WhilePaused(Event)], [GotoInto(NoPad), Pop, Reset(Play)];
    Console { mark }: GameHooks(), [Through(Update), Through(Event)], [Pop, Reset(Menu)];
}

#[test]
fn follows_the_model() {
    check::<GameMachine>(&[Case::BASIC, Case::STACK, Case::WHILE_PAUSED, Case::OVERLAYS]);
}
