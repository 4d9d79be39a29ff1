//! Timers that count calls, and decisions, with no `push`, no `children` and no `output`.

use super::Mark;
use crate::script::infallible as mode;
use crate::scripted::prelude::*;

game! {
    #[machine(context(script: &mut Script), clock = update, decide(), any(goto(Dead), quit))]
    enum Game {
        #[state(initial, after(2, goto(Pick)), goto(Dead))]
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
    any: [Goto(Dead), Quit];

    Idle { elapsed }: GameHooks(), [After(Fixed(2), Goto("Pick")), Repeats(Goto("Dead"))],
        [Goto(Pick), Goto(Dead)];
    Pick: GameHooks(), [Decides], [Goto(Slam), Goto(Guard), Goto(Pick), Quit];
    Slam { mark, elapsed }: GameHooks(), [Decides, After(DigitOf("Slam"), Goto("Idle"))],
        [Goto(Idle), GotoWith(Guard), Goto(Dead)];
    Guard { mark, elapsed }: GameHooks(), [Decides, Timed], [Goto(Pick), GotoInto(Dizzy)];
    Dizzy { elapsed }: GameHooks(), [After(Patience, Reset("Slam"))], [Reset(Slam)];
    Dead { elapsed }: GameHooks(), [After(Fixed(3), Quit), Repeats(Quit)], [Reset(Pick), Quit];
}

#[test]
fn follows_the_model() {
    check::<GameMachine>(&[Case::BASIC, Case::REPEATED_EDGE, Case::DECISIONS, Case::TIME]);
}
