//! Everything that a bounded machine can have, at once.

use super::Mark;
use crate::script::fallible as mode;
use crate::scripted::prelude::*;

game! {
    #[machine(
        context(script: &mut Script),
        clock = update.dt,
        decide(),
        pose = query(offset: u32) -> u32 { offset },
        output = u32,
        error = Fault,
        any(
            reset(Title),
            push(Console),
            quit,
            when(script.signal(0) && script.signal(1), push(NoPad)),
            when(script.signal(0) && script.signal(2), reset(Title)),
            on(event(0), push(Console = Console::marked(script.try_draw()?))),
        ),
    )]
    enum Game {
        #[state(initial, goto(Walk), push(Dialog))]
        Title,
        #[state(initial, children(Explore, Combat), lend, while_paused(update, event))]
        #[state(after(once(script.draw()), push(Stun)), history(script.tab))]
        #[state(when(script.signal(3), goto(Combat)), when(script.signal(4), goto(Walk)))]
        #[state(goto(World, Walk, Explore), pose = offset + 100)]
        #[derive(Default)]
        World { mark: Mark, elapsed: u32, duration: Option<u32>, tab: Option<GameId> },
        #[state(children(Idle, Walk), push(Shop))]
        #[state(after(world.digit(), when(script.signal(5), goto(Idle)), goto(Walk)))]
        #[state(when(script.signal(6), push(Shop { mark: world.digit().into() })))]
        Explore,
        #[state(goto(Walk, Combat(Parcel)), push(Dialog))]
        #[derive(Default)]
        Idle { mark: Mark },
        #[state(while_paused(update, physics), after(script.patience, goto(Attack)))]
        #[state(goto(Idle, Explore), reset(Title))]
        #[derive(Default)]
        Walk { mark: Mark, elapsed: u32 },
        #[state(children(Chase, Attack), lend, goto(Explore(Parcel)), history(world.tab))]
        #[state(on(update if dt == 3, push(Dialog { mark: dt.into() })))]
        #[state(on(event(1), push(Dialog { mark: key.into() })), on(event(2), stay))]
        #[derive(Default)]
        Combat { mark: Mark },
        #[state(goto(Attack, Idle), pose = offset + combat.digit())]
        #[state(when(dt == 1, goto(Attack)), when(script.patience == 1, goto(Idle)))]
        Chase,
        #[state(after(combat.digit(), goto(Chase)), reset(World))]
        Attack,
        #[state(transparent, through(pose))]
        #[state(after(
            3,
            when(script.patience == 0, pop(Score = Score::marked(script.try_draw()?))),
            pop,
        ))]
        Stun,
        #[state(timed, through(update, event), while_paused(event), pop, pop(Score), push(Dialog))]
        Shop { mark: Mark, elapsed: u32 },
        #[state(through(update, who), pop(Answer))]
        Dialog { mark: Mark },
        #[state(after(4, goto(Searching)), pop, push(Dialog))]
        NoPad,
        #[state(transparent, through, pop, goto(NoPad))]
        Searching,
        #[state(children(Prompt, History), lend, through(update, pose), while_paused(event), pop)]
        Console { mark: Mark },
        #[state(goto(History))]
        Prompt,
        #[state(after(console.digit(), pop), goto(Prompt), pose = offset + self.digit())]
        History { mark: Mark, elapsed: u32 },
    }
}

scripted! {
    clock: Parameter;
    decide: decide;
    pose: pose;
    output: u32;
    initial: [Title, World];
    any:
        [
            When(&[Signal(0), Signal(1)], Push("NoPad"), DEFAULT),
            When(&[Signal(0), Signal(2)], Reset("Title"), DEFAULT),
            On(Event, &[Is(Argument, 0)], Push("Console"), Tried),
            Repeats(Reset("Title")), Repeats(Push("Console"))
        ],
        [Reset(Title), Push(NoPad), Push(Console), Quit];

    Title: GameHooks() + GameReceive<Answer>, [Decides], [Goto(Walk), Push(Dialog)];
    World { mark, elapsed, duration, tab }: GameHooks() + GameReceive<Score>,
        [
            Lend, Decides, WhilePaused(Update), WhilePaused(Event),
            After(Drawn, Push("Stun")), Remembers(Context), Pose(Fixed(100)),
            When(&[Signal(3)], Goto("Combat"), DEFAULT),
            When(&[Signal(4)], Goto("Walk"), DEFAULT), Repeats(Goto("Walk"))
        ],
        [Push(Stun), Goto(World), Goto(Walk), Goto(Explore), Goto(Combat), Quit];
    Explore { elapsed } in World: WorldHooks(world: World) + WorldReceive<Score>,
        [
            Due(&[Signal(5)], Goto("Idle"), DEFAULT), After(DigitOf("World"), Goto("Walk")),
            When(&[Signal(6)], Push("Shop"), DigitOf("World")), Repeats(Push("Shop"))
        ],
        [Goto(Idle), Goto(Walk), Push(Shop)];
    Idle { mark } in Explore: WorldHooks(world: World) + WorldReceive<Answer>, [Decides, OwnPose],
        [Goto(Walk), GotoWith(Combat), Push(Dialog)];
    Walk { mark, elapsed } in Explore: WorldHooks(world: World),
        [
            WhilePaused(Update), WhilePaused(Physics),
            After(Patience, Goto("Attack")), Repeats(Reset("Title"))
        ],
        [Goto(Attack), GotoInto(Idle), Goto(Explore), Reset(Title)];
    Combat { mark } in World: WorldHooks(world: World) + WorldReceive<Answer>,
        [
            Lend, Decides, Remembers(FieldOf("World")),
            On(Update, &[Is(Argument, 3)], Push("Dialog"), Argument),
            On(Event, &[Is(Argument, 1)], Push("Dialog"), Argument),
            Stays(Event, &[Is(Argument, 2)])
        ],
        [GotoWith(Explore), Push(Dialog)];
    Chase in Combat: CombatHooks(world: World, combat: Combat),
        [
            Decides, Pose(DigitOf("Combat")),
            When(&[Is(Argument, 1)], Goto("Attack"), DEFAULT), Repeats(Goto("Attack")),
            When(&[Is(Patience, 1)], Goto("Idle"), DEFAULT), Repeats(Goto("Idle"))
        ],
        [Goto(Attack), Goto(Idle)];
    Attack { elapsed } in Combat: CombatHooks(world: World, combat: Combat),
        [After(DigitOf("Combat"), Goto("Chase"))],
        [Goto(Chase), Reset(World)];
    Stun { elapsed }: NoImpl(),
        [
            Transparent, Through(Pose),
            Due(&[Is(Patience, 0)], PopWith("Score"), Tried), After(Fixed(3), Pop)
        ],
        [Pop, PopWith(Score)];
    Shop { mark, elapsed }: GameHooks() + GameReceive<Answer>,
        [Timed, Decides, Through(Update), Through(Event), WhilePaused(Event)],
        [Pop, PopWith(Score), Push(Dialog)];
    Dialog { mark }: GameHooks(), [Through(Update), Through(Who), Decides], [PopWith(Answer)];
    NoPad { elapsed }: GameHooks() + GameReceive<Answer>, [After(Fixed(4), Goto("Searching"))],
        [Goto(Searching), Pop, Push(Dialog)];
    Searching: GameHooks(), [Transparent, ThroughAll, Decides],
        [Pop, Goto(NoPad), Reset(Title)];
    Console { mark }: GameHooks(),
        [Lend, Through(Update), Through(Pose), WhilePaused(Event)], [Pop];
    Prompt in Console: ConsoleHooks(console: Console), [Decides], [Goto(History)];
    History { mark, elapsed } in Console: ConsoleHooks(console: Console),
        [After(DigitOf("Console"), Pop), Pose(DigitOf("History"))],
        [Pop, Goto(Prompt)];
}

#[test]
fn follows_the_model() {
    check::<GameMachine>(&[
        Case::BASIC,
        Case::REPEATED_EDGE,
        Case::STACK,
        Case::FAILURE,
        Case::HIERARCHY,
        Case::PAUSED_PARENTS,
        Case::DEFAULTS,
        Case::DECISIONS,
        Case::DECISIONS_ON_STACK,
        Case::TIME,
        Case::TIME_ON_STACK,
        Case::WHILE_PAUSED,
        Case::OVERLAYS,
        Case::SPARE_TIME,
        Case::ONCE,
        Case::THROUGH,
        Case::TRIGGERS,
        Case::CHOSEN_CHILDREN,
        Case::TRIGGERS_ON_STACK,
        Case::HISTORY,
        Case::MIXED,
        &[Case::SpareTimeAfterDecisions, Case::SpareTimeForParent, Case::AnswerReadsSelf],
        &[Case::AnyBeforeUpdate(Step::Reset), Case::AnyPushWaitsForDecisions],
    ]);
}
