//! Screens on a bounded stack, with every kind of edge, and hooks that fail.

use super::Mark;
use crate::script::fallible as mode;
use crate::scripted::prelude::*;

game! {
    #[machine(context(script: &mut Script), output = u32, error = Fault, any(reset(Menu), quit))]
    enum Game {
        #[state(initial, goto(Play), push(Options))]
        Menu,
        #[state(initial, goto(Play, Over(Parcel)), push(Pause, Chat))]
        Play { mark: Mark },
        #[state(goto(Menu, Play), reset(Play))]
        Over { mark: Mark },
        #[state(transparent, through(event), pop, pop(Answer), push(Options, Confirm), goto(Chat))]
        Pause { mark: Mark },
        #[state(transparent, through(update, event), pop(Score, Answer), push(Confirm))]
        Chat { mark: Mark },
        #[state(through(update), pop, goto(Keys), push(Confirm))]
        Options { mark: Mark },
        #[state(goto(Options), pop(Score))]
        Keys,
        #[state(transparent = Confirm::is_even, through(update, event), pop(Answer), reset(Over))]
        Confirm { mark: Mark },
    }
}

impl Confirm {
    fn is_even(&self) -> bool {
        self.mark.get().is_multiple_of(2)
    }
}

scripted! {
    output: u32;
    initial: [Menu, Play];
    any: [], [Reset(Menu), Quit];

    Menu: GameHooks() + GameReceive<Score>, [], [Goto(Play), Push(Options), Quit];
    Play { mark }: GameHooks() + GameReceive<Answer> + GameReceive<Score>, [],
        [Goto(Play), GotoInto(Over), GotoWith(Over), Push(Pause), Push(Chat), Reset(Menu), Quit];
    Over { mark }: GameHooks(), [], [Goto(Menu), GotoInto(Play), Reset(Play)];
    Pause { mark }: GameHooks() + GameReceive<Answer> + GameReceive<Score>,
        [Transparent, Through(Event)],
        [Pop, PopWith(Answer), Push(Options), Push(Confirm), GotoInto(Chat), Quit];
    Chat { mark }: GameHooks() + GameReceive<Answer>,
        [Transparent, Through(Update), Through(Event)],
        [PopWith(Score), PopWith(Answer), Push(Confirm)];
    Options { mark }: GameHooks() + GameReceive<Answer>, [Through(Update)],
        [Pop, Goto(Keys), Push(Confirm), Reset(Menu)];
    Keys: GameHooks(), [], [Goto(Options), PopWith(Score)];
    Confirm { mark }: GameHooks(), [TransparentIfEven, Through(Update), Through(Event)],
        [PopWith(Answer), Reset(Over)];
}

#[test]
fn follows_the_model() {
    check::<GameMachine>(&[Case::BASIC, Case::STACK, Case::FAILURE]);
}
