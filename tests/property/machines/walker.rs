//! One parent and three other states, which is a shape with a dispatch of its own.

use super::Mark;
use crate::script::infallible as mode;
use crate::scripted::prelude::*;

game! {
    #[machine(context(script: &mut Script), any(goto(Jump), quit))]
    enum Game {
        #[state(initial, children(Idle, Walk), goto(Grounded, Walk))]
        Grounded,
        #[state(goto(Walk))]
        Idle,
        #[state(goto(Idle, Grounded))]
        Walk { mark: Mark },
        #[state(initial, goto(Walk(Parcel)), reset(Idle))]
        Jump { mark: Mark },
    }
}

scripted! {
    output: ();
    initial: [Grounded, Jump];
    any: [], [Goto(Jump), Quit];

    Grounded: GameHooks(), [], [Goto(Grounded), Goto(Walk), GotoInto(Jump)];
    Idle in Grounded: GameHooks(), [], [Goto(Walk), Quit];
    Walk { mark } in Grounded: GameHooks(), [], [Goto(Idle), Goto(Grounded), Goto(Jump)];
    Jump { mark }: GameHooks(), [], [Goto(Walk), GotoWith(Walk), Reset(Idle)];
}

#[test]
fn follows_the_model() {
    check::<GameMachine>(&[Case::BASIC, Case::HIERARCHY]);
}
