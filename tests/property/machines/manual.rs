//! Timers, decisions and overlays among push cycles, where one state stands in several layers.

use super::Mark;
use crate::script::infallible as mode;
use crate::scripted::prelude::*;

game! {
    #[machine(
        context(script: &mut Script),
        clock = update.dt,
        decide(),
        output = u32,
        unbounded,
        any(reset(Home), push(Notice, Toast), quit),
    )]
    enum Game {
        #[state(initial, push(Page))]
        Home,
        #[state(while_paused(update), through(physics), after(self.digit(), push(Page)))]
        #[state(when(script.signal(0), push(Page)), pop, pop(Answer), goto(Files))]
        #[derive(Default)]
        Page { mark: Mark, elapsed: u32 },
        #[state(children(Files), through(update), while_paused(event), pop(Score))]
        Folder,
        #[state(after(2, pop), on(physics, push(Page)))]
        #[derive(Default)]
        Files { mark: Mark, elapsed: u32 },
        #[state(through(event), push(Page), pop)]
        Notice { mark: Mark },
        #[state(through, while_paused(update), after(5, pop))]
        Toast,
    }
}

scripted! {
    clock: Parameter;
    decide: decide;
    output: u32;
    initial: [Home];
    any: [], [Reset(Home), Push(Notice), Push(Toast), Quit];

    Home: GameHooks() + GameReceive<Answer> + GameReceive<Score>, [Decides], [Push(Page), Quit];
    Page { mark, elapsed }: GameHooks() + GameReceive<Answer> + GameReceive<Score>,
        [
            Decides, WhilePaused(Update), Through(Physics),
            After(DigitOf("Page"), Push("Page")), When(&[Signal(0)], Push("Page"), DEFAULT)
        ],
        [Push(Page), Pop, PopWith(Answer), Goto(Files), Reset(Home)];
    Folder: GameHooks(), [Through(Update), WhilePaused(Event)], [PopWith(Score)];
    Files { mark, elapsed } in Folder: GameHooks() + GameReceive<Answer> + GameReceive<Score>,
        [Decides, After(Fixed(2), Pop), On(Physics, &[], Push("Page"), DEFAULT)],
        [Pop, Push(Page)];
    Notice { mark }: GameHooks() + GameReceive<Answer> + GameReceive<Score>,
        [Decides, Through(Event)],
        [Push(Page), Pop];
    Toast { elapsed }: GameHooks(), [ThroughAll, WhilePaused(Update), After(Fixed(5), Pop)], [Pop];
}

#[test]
fn follows_the_model() {
    check::<GameMachine>(&[
        Case::BASIC,
        Case::STACK,
        Case::DECISIONS,
        Case::DECISIONS_ON_STACK,
        Case::TIME,
        Case::TIME_ON_STACK,
        Case::WHILE_PAUSED,
        Case::OVERLAYS,
        Case::SPARE_TIME,
        Case::TRIGGERS_ON_STACK,
        &[Case::PausedLayerDecides, Case::NotAskedWhilePaused],
    ]);
}
