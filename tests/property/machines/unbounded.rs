//! Push cycles, so that one state stands in several layers.

use super::Mark;
use crate::script::infallible as mode;
use crate::scripted::prelude::*;

game! {
    #[machine(context(script: &mut Script), output = u32, unbounded, any(reset(Home), quit))]
    enum Game {
        #[state(initial, push(Page, Folder))]
        Home,
        #[state(transparent, through(event), push(Page, Files), pop, pop(Answer))]
        #[state(goto(Folder(Parcel)))]
        Page { mark: Mark },
        #[state(children(Files, Search), through(update), push(Note), pop(Score))]
        Folder,
        #[state(push(Page), goto(Search))]
        #[derive(Default)]
        Files { mark: Mark },
        #[state(transparent, push(Page), goto(Files, Page))]
        Search { mark: Mark },
        #[state(through(update, event), pop(Answer))]
        Note { mark: Mark },
    }
}

scripted! {
    output: u32;
    initial: [Home];
    any: [], [Reset(Home), Quit];

    Home: GameHooks() + GameReceive<Answer> + GameReceive<Score>, [],
        [Push(Page), Push(Folder), Quit];
    Page { mark }: GameHooks() + GameReceive<Answer> + GameReceive<Score>,
        [Transparent, Through(Event)],
        [Push(Page), Push(Files), Pop, PopWith(Answer), GotoWith(Folder), Reset(Home)];
    Folder: GameHooks() + GameReceive<Answer>, [Through(Update)], [Push(Note), PopWith(Score)];
    Files { mark } in Folder: GameHooks() + GameReceive<Answer> + GameReceive<Score>, [],
        [Push(Page), Goto(Search)];
    Search { mark } in Folder: GameHooks() + GameReceive<Answer> + GameReceive<Score>,
        [Transparent],
        [Push(Page), Goto(Files), GotoInto(Page)];
    Note { mark }: GameHooks(), [Through(Update), Through(Event)], [PopWith(Answer)];
}

#[test]
fn follows_the_model() {
    check::<GameMachine>(&[Case::BASIC, Case::STACK, Case::PAUSED_PARENTS]);
}
