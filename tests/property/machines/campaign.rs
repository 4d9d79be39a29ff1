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
        any(reset(Title), push(NoPad, Console), quit),
    )]
    enum Game {
        #[state(initial, goto(Walk), push(Dialog))]
        Title,
        #[state(initial, children(Explore, Combat), lend, while_paused(update, event))]
        #[state(after(6, push(Stun)), goto(World, Walk), pose = offset + 100)]
        #[derive(Default)]
        World { mark: Mark, elapsed: u32 },
        #[state(children(Idle, Walk), after(world.digit(), goto(Walk)), push(Shop))]
        Explore,
        #[state(goto(Walk, Combat(Parcel)), push(Dialog))]
        #[derive(Default)]
        Idle { mark: Mark },
        #[state(while_paused(update, physics), after(script.patience, goto(Attack)))]
        #[state(goto(Idle, Explore), reset(Title))]
        #[derive(Default)]
        Walk { mark: Mark, elapsed: u32 },
        #[state(children(Chase, Attack), lend, goto(Explore(Parcel)), push(Dialog))]
        #[derive(Default)]
        Combat { mark: Mark },
        #[state(goto(Attack, Idle), pose = offset + combat.digit())]
        Chase,
        #[state(after(combat.digit(), goto(Chase)), reset(World))]
        Attack,
        #[state(transparent, after(3, pop), pop(Score))]
        Stun,
        #[state(timed, through(update, event), while_paused(event), pop, pop(Score), push(Dialog))]
        Shop { mark: Mark, elapsed: u32 },
        #[state(through(update), pop(Answer))]
        Dialog { mark: Mark },
        #[state(after(4, goto(Searching)), pop, push(Dialog))]
        NoPad,
        #[state(transparent, through(update, event), pop, goto(NoPad))]
        Searching,
        #[state(children(Prompt, History), lend, through(update), while_paused(event), pop)]
        Console { mark: Mark },
        #[state(goto(History))]
        Prompt,
        #[state(after(console.digit(), pop), goto(Prompt))]
        History { mark: Mark, elapsed: u32 },
    }
}

scripted! {
    clock: Parameter;
    decide: decide;
    pose: pose;
    output: u32;
    initial: [Title, World];
    any: [Reset(Title), Push(NoPad), Push(Console), Quit];

    Title: GameHooks() + GameReceive<Answer>, [Decides], [Goto(Walk), Push(Dialog)];
    World { mark, elapsed }: GameHooks() + GameReceive<Score>,
        [
            Lend, Decides, WhilePaused(Update), WhilePaused(Event),
            After(Fixed(6), Push("Stun")), Pose(Fixed(100))
        ],
        [Push(Stun), Goto(World), Goto(Walk), Quit];
    Explore { elapsed } in World: WorldHooks(world: World) + WorldReceive<Score>,
        [After(DigitOf("World"), Goto("Walk"))],
        [Goto(Walk), Push(Shop)];
    Idle { mark } in Explore: WorldHooks(world: World) + WorldReceive<Answer>, [Decides, OwnPose],
        [Goto(Walk), GotoWith(Combat), Push(Dialog)];
    Walk { mark, elapsed } in Explore: WorldHooks(world: World),
        [
            WhilePaused(Update), WhilePaused(Physics),
            After(Patience, Goto("Attack")), Repeats(Reset("Title"))
        ],
        [Goto(Attack), GotoInto(Idle), Goto(Explore), Reset(Title)];
    Combat { mark } in World: WorldHooks(world: World) + WorldReceive<Answer>, [Lend, Decides],
        [GotoWith(Explore), Push(Dialog)];
    Chase in Combat: CombatHooks(world: World, combat: Combat), [Decides, Pose(DigitOf("Combat"))],
        [Goto(Attack), Goto(Idle)];
    Attack { elapsed } in Combat: CombatHooks(world: World, combat: Combat),
        [After(DigitOf("Combat"), Goto("Chase"))],
        [Goto(Chase), Reset(World)];
    Stun { elapsed }: GameHooks(), [Transparent, After(Fixed(3), Pop)], [Pop, PopWith(Score)];
    Shop { mark, elapsed }: GameHooks() + GameReceive<Answer>,
        [Timed, Decides, Through(Update), Through(Event), WhilePaused(Event)],
        [Pop, PopWith(Score), Push(Dialog)];
    Dialog { mark }: GameHooks(), [Through(Update), Decides], [PopWith(Answer)];
    NoPad { elapsed }: GameHooks() + GameReceive<Answer>, [After(Fixed(4), Goto("Searching"))],
        [Goto(Searching), Pop, Push(Dialog)];
    Searching: GameHooks(), [Transparent, Through(Update), Through(Event), Decides],
        [Pop, Goto(NoPad), Reset(Title)];
    Console { mark }: GameHooks(), [Lend, Through(Update), WhilePaused(Event)], [Pop];
    Prompt in Console: ConsoleHooks(console: Console), [Decides], [Goto(History)];
    History { mark, elapsed } in Console: ConsoleHooks(console: Console),
        [After(DigitOf("Console"), Pop)],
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
        Case::MIXED,
    ]);
}
