//! No `push` and no `children`.

use crate::script::infallible as mode;
use crate::scripted::prelude::*;

#[machine(
    context(script: &mut Script),
    update(),
    event(),
    render(script: &mut Script),
    notify = broadcast(script: &mut Script),
    who = query() -> Label,
    output = u32,
    on_change = observe,
    derive(Clone, Debug, PartialEq, Serialize, Deserialize),
    any(goto(Dead), reset(Idle), quit),
)]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Game {
    #[state(initial, goto(Walk, Jump))]
    Idle,
    #[state(initial, goto(Idle, Walk, Jump(Parcel)))]
    Walk {
        mark: Mark,
    },
    #[state(goto(Walk), reset(Jump))]
    Jump {
        mark: Mark,
    },
    Dead {
        mark: Mark,
    },
}

scripted! {
    initial: [Idle, Walk];
    any: [Goto(Dead), Reset(Idle), Quit];

    Idle: GameHooks(), [], [Goto(Walk), GotoInto(Jump), Goto(Dead), Quit];
    Walk { mark }: GameHooks(), [],
        [Goto(Idle), Goto(Walk), Goto(Jump), GotoWith(Jump), Goto(Dead), Reset(Idle)];
    Jump { mark }: GameHooks(), [], [GotoInto(Walk), Reset(Jump), Goto(Dead)];
    Dead { mark }: GameHooks(), [], [Reset(Idle), Quit];
}

#[test]
fn follows_the_model() {
    check::<GameMachine>(&[Case::BASIC]);
}
