//! Triggers of every kind and history, under overlays that are the machine's only pushes.

use super::Mark;
use crate::script::fallible as mode;
use crate::scripted::prelude::*;

game! {
    #[machine(
        context(script: &mut Script),
        clock = update.dt,
        pose = query(offset: u32) -> u32 { offset },
        output = u32,
        error = Fault,
        any(
            goto(Hitstun),
            reset(Fighting),
            push(Toast),
            when(script.signal(0), push(Freeze)),
            when(script.signal(1), goto(Dead)),
            when(script.signal(2), goto(Hitstun { mark: script.draw().into() })),
            when(script.signal(3), push(Toast)),
            when(dt == 3 && script.signal(4), quit(dt)),
            on(event(0), goto(Hitstun = Hitstun::marked(script.try_draw()?))),
            on(event(1), goto(Dead)),
            on(event(2), stay),
            on(physics if script.signal(4), reset(Fighting)),
        ),
    )]
    enum Game {
        #[state(initial, children(Stand, Attack, Guard), lend, history(script.tab))]
        #[state(while_paused(update), goto(Stand, Attack), reset(Fighting))]
        #[state(when(script.signal(5), goto(Guard { mark: self.digit().into() })))]
        #[state(when(script.signal(6), goto(Stand)), pose = offset + self.digit())]
        #[derive(Default)]
        Fighting { mark: Mark, tab: Option<GameId> },
        #[state(when(dt == 2, goto(Attack)), when(script.signal(7), goto(Strike)))]
        #[state(on(event(6), stay), on(event(3 | 4) if key == 3, goto(Attack)))]
        Stand,
        #[state(children(WindUp, Strike), history(fighting.tab))]
        #[state(after(once(script.draw()), when(script.patience == 2, goto(Strike))), goto(Attack))]
        Attack,
        #[state(after(once(script.draw()), goto(Strike)))]
        WindUp,
        #[state(on(update if self.digit() == 0, stay))]
        #[state(on(update if dt == 1, goto_into(Guard)))]
        #[state(after(2, goto(Stand)), goto(Stand, Hitstun), pose = offset + self.digit())]
        #[derive(Default)]
        Strike { mark: Mark, elapsed: u32 },
        #[state(when(let Some(mark) = script.patience_if(8), goto(Strike { mark: mark.into() })))]
        #[state(timed, on(event(5), stay), goto(Fighting))]
        #[state(on(event(4), goto(Guard { mark: key.into() })))]
        #[derive(Default)]
        Guard { mark: Mark, elapsed: u32 },
        #[state(initial, goto(Hitstun), after(3, goto(Fighting)), while_paused(update))]
        Hitstun { mark: Mark, elapsed: u32 },
        #[state(after(2, goto(Fighting)), on(event(3), goto(Dead)))]
        Dead,
        #[state(through(pose), after(2, pop))]
        Freeze,
        #[state(children(Rise, Fade), transparent, through, after(3, pop))]
        #[derive(Default)]
        Toast { mark: Mark, elapsed: u32 },
        #[state(after(1, goto(Fade)))]
        Rise,
        #[state(pop, goto(Toast), pose = offset + 300)]
        Fade,
    }
}

scripted! {
    clock: Parameter;
    decide: decide;
    pose: pose;
    output: u32;
    initial: [Fighting, Hitstun];
    any:
        [
            When(&[Signal(0)], Push("Freeze"), DEFAULT),
            When(&[Signal(1)], Goto("Dead"), DEFAULT),
            When(&[Signal(2)], Goto("Hitstun"), Drawn),
            When(&[Signal(3)], Push("Toast"), DEFAULT),
            When(&[Is(Argument, 3), Signal(4)], Quit, Argument),
            On(Event, &[Is(Argument, 0)], Goto("Hitstun"), Tried),
            On(Event, &[Is(Argument, 1)], Goto("Dead"), DEFAULT),
            Stays(Event, &[Is(Argument, 2)]),
            On(Physics, &[Signal(4)], Reset("Fighting"), DEFAULT),
            Repeats(Goto("Hitstun")), Repeats(Reset("Fighting")), Repeats(Push("Toast"))
        ],
        [Goto(Hitstun), Goto(Dead), Reset(Fighting), Push(Toast), Push(Freeze), Quit];

    Fighting { mark, tab }: GameHooks(),
        [
            Lend, Decides, Remembers(Context), WhilePaused(Update), Pose(DigitOf("Fighting")),
            When(&[Signal(5)], Goto("Guard"), DigitOf("Fighting")),
            When(&[Signal(6)], Goto("Stand"), DEFAULT), Repeats(Goto("Stand"))
        ],
        [Goto(Stand), Goto(Attack), Goto(Guard), Reset(Fighting), Goto(Dead)];
    Stand in Fighting: NoImpl(),
        [
            When(&[Is(Argument, 2)], Goto("Attack"), DEFAULT),
            When(&[Signal(7)], Goto("Strike"), DEFAULT),
            Stays(Event, &[Is(Argument, 6)]),
            On(Event, &[Is(Argument, 3)], Goto("Attack"), DEFAULT)
        ],
        [Goto(Attack), Goto(Strike)];
    Attack { elapsed, duration } in Fighting: FightingHooks(fighting: Fighting),
        [
            Remembers(FieldOf("Fighting")), Waits(Drawn),
            Due(&[Is(Patience, 2)], Goto("Strike"), DEFAULT)
        ],
        [Goto(Strike), Goto(Attack)];
    WindUp { elapsed, duration } in Attack: NoImpl(), [After(Drawn, Goto("Strike"))],
        [Goto(Strike)];
    Strike { mark, elapsed } in Attack: FightingHooks(fighting: Fighting),
        [
            Stays(Update, &[Is(DigitOf("Strike"), 0)]),
            On(Update, &[Is(Argument, 1)], GotoInto("Guard"), DEFAULT),
            After(Fixed(2), Goto("Stand")), Repeats(Goto("Stand")), Repeats(Goto("Hitstun")),
            Pose(DigitOf("Strike"))
        ],
        [GotoInto(Guard), Goto(Stand), Goto(Hitstun)];
    Guard { mark, elapsed } in Fighting: FightingHooks(fighting: Fighting),
        [
            When(&[Signal(8)], Goto("Strike"), Patience), Timed, Stays(Event, &[Is(Argument, 5)]),
            On(Event, &[Is(Argument, 4)], Goto("Guard"), Argument)
        ],
        [Goto(Strike), Goto(Fighting), Goto(Guard)];
    Hitstun { mark, elapsed }: GameHooks(),
        [After(Fixed(3), Goto("Fighting")), WhilePaused(Update)],
        [Goto(Hitstun), Goto(Fighting)];
    Dead { elapsed }: NoImpl(),
        [After(Fixed(2), Goto("Fighting")), On(Event, &[Is(Argument, 3)], Goto("Dead"), DEFAULT)],
        [Goto(Fighting), Goto(Dead)];
    Freeze { elapsed }: NoImpl(), [Through(Pose), After(Fixed(2), Pop)], [Pop];
    Toast { mark, elapsed }: GameHooks(),
        [Transparent, ThroughAll, After(Fixed(3), Pop)],
        [Pop];
    Rise { elapsed } in Toast: GameHooks(), [OwnPose, After(Fixed(1), Goto("Fade"))], [Goto(Fade)];
    Fade in Toast: GameHooks(), [Decides, Pose(Fixed(300))], [Pop, Goto(Toast), Reset(Fighting)];
}

#[test]
fn follows_the_model() {
    check::<GameMachine>(&[
        Case::BASIC,
        Case::DECISIONS,
        Case::TIME,
        Case::SPARE_TIME,
        Case::ONCE,
        Case::THROUGH,
        Case::TRIGGERS,
        Case::TRIGGERS_IN_TIME,
        Case::CHOSEN_CHILDREN,
        Case::TRIGGERS_IN_ANY,
        Case::OVERLAYS_BY_ANY,
        Case::HISTORY,
        &[Case::SecondHit(Step::Goto), Case::SecondHit(Step::Reset), Case::TriggerIsNoSecondHit],
        &[Case::AnswerReadsSelf, Case::ParentsAnswerReadsSelf],
        &[Case::OverlayGetsTurn, Case::TwoLayersStep, Case::ValueFails],
        &[Case::OwnEdgeGoesBeforeAny],
    ]);
}
