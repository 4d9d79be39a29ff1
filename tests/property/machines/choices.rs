//! Screens that decide and have triggers, with no clock and no overlay.

use super::Mark;
use crate::script::fallible as mode;
use crate::scripted::prelude::*;

game! {
    #[machine(context(script: &mut Script), decide(), error = Fault, any(reset(Menu), quit))]
    enum Game {
        #[state(initial, goto(Play), push(Confirm))]
        Menu,
        #[state(goto(Menu, Play))]
        #[state(when(script.signal(0), push(Pause { mark: self.digit().into() })))]
        #[state(on(update(2), push(Pause = Pause::marked(script.try_draw()?))))]
        Play { mark: Mark },
        #[state(through(update), pop, pop(Score), push(Confirm), goto(Pause))]
        Pause { mark: Mark },
        #[state(through(event), pop(Answer), reset(Play))]
        #[state(on(event(0), pop(Answer = Answer::marked(7))))]
        Confirm,
    }
}

scripted! {
    decide: decide;
    output: ();
    initial: [Menu];
    any: [], [Reset(Menu), Quit];

    Menu: GameHooks() + GameReceive<Answer>, [Decides], [Goto(Play), Push(Confirm)];
    Play { mark }: GameHooks() + GameReceive<Score>,
        [
            Decides, When(&[Signal(0)], Push("Pause"), DigitOf("Play")),
            On(Update, &[Is(Argument, 2)], Push("Pause"), Tried)
        ],
        [Goto(Menu), Goto(Play), Push(Pause), Quit];
    Pause { mark }: GameHooks() + GameReceive<Answer>, [Through(Update), Decides],
        [Pop, PopWith(Score), Push(Confirm), Goto(Pause), Reset(Menu)];
    Confirm: GameHooks(),
        [
            Through(Event),
            On(Event, &[Is(Argument, 0)], PopWith("Answer"), Fixed(7)), Repeats(PopWith("Answer"))
        ],
        [PopWith(Answer), Reset(Play)];
}

#[test]
fn follows_the_model() {
    check::<GameMachine>(&[
        Case::BASIC,
        Case::STACK,
        Case::FAILURE,
        Case::DECISIONS,
        Case::DECISIONS_ON_STACK,
        Case::TRIGGERS_ON_STACK,
        &[Case::DecideFailsAfterStep, Case::ValueFails],
    ]);
}
