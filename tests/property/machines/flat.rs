//! No `push` and no `children`.

use super::Mark;
use crate::script::infallible as mode;
use crate::scripted::prelude::*;

game! {
    #[machine(context(script: &mut Script), output = u32, any(goto(Dead), reset(Idle), quit))]
    enum Game {
        #[state(initial, goto(Walk, Jump), reset(Idle))]
        Idle,
        #[state(initial, goto(Idle, Walk, Jump(Parcel)))]
        Walk { mark: Mark },
        #[state(goto(Walk), reset(Jump))]
        Jump { mark: Mark },
        Dead { mark: Mark },
    }
}

scripted! {
    output: u32;
    initial: [Idle, Walk];
    any: [], [Goto(Dead), Reset(Idle), Quit];

    Idle: GameHooks(), [], [Goto(Walk), GotoInto(Jump), Goto(Dead), Reset(Idle), Quit];
    Walk { mark }: GameHooks(), [],
        [Goto(Idle), Goto(Walk), Goto(Jump), GotoWith(Jump), Goto(Dead), Reset(Idle)];
    Jump { mark }: GameHooks(), [], [GotoInto(Walk), Reset(Jump), Goto(Dead)];
    Dead { mark }: GameHooks(), [], [Reset(Idle), Quit];
}

#[test]
fn follows_the_model() {
    check::<GameMachine>(&[Case::BASIC, &[Case::SecondHit(Step::Reset)]]);
}
