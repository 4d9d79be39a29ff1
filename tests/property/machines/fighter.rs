//! Timers that count calls, decisions and triggers, with no `push`, no `children` and no `output`.

use super::Mark;
use crate::script::infallible as mode;
use crate::scripted::prelude::*;

game! {
    #[machine(
        context(script: &mut Script),
        clock = update,
        decide(),
        any(
            goto(Dead),
            when(script.signal(0), goto(Dead)),
            when(script.signal(1), quit),
            on(event(0), goto(Dead)),
        ),
    )]
    enum Game {
        #[state(initial, after(once(script.draw()), goto(Pick)), goto(Dead))]
        Idle,
        #[state(initial, goto(Slam, Guard, Pick))]
        Pick,
        #[state(after(self.digit(), goto(Idle)), goto(Idle, Guard(Parcel)))]
        #[derive(Default)]
        Slam { mark: Mark, elapsed: u32 },
        #[state(initial, timed, goto(Pick, Dizzy))]
        Guard { mark: Mark, elapsed: u32 },
        #[state(after(script.patience, reset(Slam)))]
        Dizzy,
        #[state(after(3, quit), reset(Pick))]
        Dead,
    }
}

scripted! {
    clock: Calls;
    decide: decide;
    output: ();
    initial: [Idle, Pick, Guard];
    any:
        [
            When(&[Signal(0)], Goto("Dead"), DEFAULT), When(&[Signal(1)], Quit, DEFAULT),
            On(Event, &[Is(Argument, 0)], Goto("Dead"), DEFAULT), Repeats(Goto("Dead"))
        ],
        [Goto(Dead), Quit];

    Idle { elapsed, duration }: GameHooks(), [After(Drawn, Goto("Pick")), Repeats(Goto("Dead"))],
        [Goto(Pick), Goto(Dead)];
    Pick: GameHooks(), [Decides], [Goto(Slam), Goto(Guard), Goto(Pick), Quit];
    Slam { mark, elapsed }: GameHooks(),
        [Decides, After(DigitOf("Slam"), Goto("Idle")), Repeats(Goto("Idle"))],
        [Goto(Idle), GotoWith(Guard), Goto(Dead)];
    Guard { mark, elapsed }: GameHooks(), [Decides, Timed], [Goto(Pick), GotoInto(Dizzy)];
    Dizzy { elapsed }: NoImpl(), [After(Patience, Reset("Slam"))], [Reset(Slam)];
    Dead { elapsed }: GameHooks(), [After(Fixed(3), Quit)], [Reset(Pick), Quit];
}

#[test]
fn follows_the_model() {
    check::<GameMachine>(&[
        Case::BASIC,
        Case::REPEATED_EDGE,
        Case::DECISIONS,
        Case::TIME,
        Case::TRIGGERS_IN_ANY,
        &[Case::OnceOnArrival, Case::OnceIsKept, Case::NoImpl],
    ]);
}
