//! Timers, default parents, history and a query with a default, in one layer and with no `decide`.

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
        any(goto(Dead), quit),
    )]
    enum Game {
        #[state(children(Calm, Enraged), lend, after(7, goto(Enraged)), pose = offset + 100)]
        #[state(on(event(0), goto(Enraged { mark: script.try_draw()?.into() })))]
        #[derive(Default)]
        Alive { mark: Mark, elapsed: u32 },
        #[state(children(Tell, Slam), after(alive.digit(), goto(Calm)), goto(Spin(Parcel)))]
        Calm,
        #[state(initial, after(script.patience, goto(Slam)), goto(Spin))]
        Tell,
        #[state(after(self.digit(), goto(Tell)), goto(Alive), pose = offset + 200)]
        #[derive(Default)]
        Slam { mark: Mark, elapsed: u32 },
        #[state(children(Roar, Spin), lend, goto(Slam), pose = offset + alive.digit())]
        #[state(history(script.tab))]
        #[derive(Default)]
        Enraged { mark: Mark },
        #[state(timed, goto(Spin), pose = offset + enraged.digit())]
        Roar,
        #[state(initial, after(enraged.digit(), goto(Roar)), goto(Enraged))]
        #[derive(Default)]
        Spin { mark: Mark, elapsed: u32 },
        #[state(after(1, reset(Slam)), goto(Tell))]
        Dead,
    }
}

scripted! {
    clock: Parameter;
    pose: pose;
    output: u32;
    initial: [Tell, Spin];
    any: [], [Goto(Dead), Quit];

    Alive { mark, elapsed }: GameHooks(),
        [
            Lend, After(Fixed(7), Goto("Enraged")), Pose(Fixed(100)),
            On(Event, &[Is(Argument, 0)], Goto("Enraged"), Tried)
        ],
        [Goto(Enraged), Goto(Dead)];
    Calm { elapsed } in Alive: AliveHooks(alive: Alive), [After(DigitOf("Alive"), Goto("Calm"))],
        [Goto(Calm), GotoWith(Spin)];
    Tell { elapsed } in Calm: AliveHooks(alive: Alive), [After(Patience, Goto("Slam"))],
        [Goto(Slam), Goto(Spin)];
    Slam { mark, elapsed } in Calm: AliveHooks(alive: Alive),
        [After(DigitOf("Slam"), Goto("Tell")), Pose(Fixed(200)), OwnPose],
        [Goto(Tell), Goto(Alive)];
    Enraged { mark } in Alive: AliveHooks(alive: Alive),
        [Lend, Pose(DigitOf("Alive")), Remembers(Context)],
        [Goto(Slam), Quit];
    Roar { elapsed } in Enraged: EnragedHooks(alive: Alive, enraged: Enraged),
        [Timed, Pose(DigitOf("Enraged"))],
        [GotoInto(Spin)];
    Spin { mark, elapsed } in Enraged: EnragedHooks(alive: Alive, enraged: Enraged),
        [After(DigitOf("Enraged"), Goto("Roar"))],
        [Goto(Roar), Goto(Enraged), Goto(Dead)];
    Dead { elapsed }: GameHooks(), [After(Fixed(1), Reset("Slam"))], [Reset(Slam), Goto(Tell)];
}

#[test]
fn follows_the_model() {
    check::<GameMachine>(&[
        Case::BASIC,
        Case::HIERARCHY,
        Case::DEFAULTS,
        Case::TIME,
        Case::SPARE_TIME,
        &[Case::HookFails, Case::ValueFails, Case::TimerRestartsOnGoto, Case::SpareTimeForParent],
        &[Case::HistoryInContext, Case::HistoryIgnoredFromWithin],
    ]);
}
