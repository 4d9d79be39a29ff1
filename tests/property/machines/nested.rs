//! Four levels of parents in a single layer, with history, and gotos between all levels.

use super::Mark;
use crate::script::infallible as mode;
use crate::scripted::prelude::*;

game! {
    #[machine(
        context(script: &mut Script),
        output = u32,
        any(goto(Dead, Ghost), reset(Alive), quit),
    )]
    enum Game {
        #[state(initial, children(Grounded, Airborne), lend, goto(Alive, Run, Fall))]
        #[state(history(self.tab))]
        Alive { mark: Mark, tab: Option<GameId> },
        #[state(children(Idle, Moving), history(script.tab))]
        #[state(goto(Airborne, Jump, Grounded, Moving))]
        Grounded,
        #[state(goto(Walk, Run, Idle, Alive))]
        #[derive(Default)]
        Idle { mark: Mark },
        #[state(children(Walk, Run), goto(Idle(Parcel), Fall))]
        Moving,
        #[state(goto(Run, Grounded, Moving))]
        Walk,
        #[state(goto(Walk, Jump(Parcel), Dead))]
        Run { mark: Mark },
        #[state(children(Jump, Fall), lend, goto(Grounded, Run))]
        Airborne,
        #[state(goto(Fall))]
        #[derive(Default)]
        Jump { mark: Mark },
        #[state(goto(Idle, Airborne))]
        Fall { mark: Mark },
        #[state(children(Corpse, Ghost), goto(Alive, Dead))]
        Dead,
        #[state(goto(Alive))]
        Corpse,
        #[state(initial, goto(Corpse), reset(Corpse))]
        Ghost { mark: Mark },
    }
}

scripted! {
    output: u32;
    initial: [Alive, Ghost];
    any: [], [Goto(Dead), Goto(Ghost), Reset(Alive), Quit];

    Alive { mark, tab }: GameHooks(), [Lend, Remembers(FieldOf("Alive"))],
        [Goto(Alive), Goto(Run), Goto(Fall), GotoInto(Ghost)];
    Grounded in Alive: AliveHooks(alive: Alive), [Remembers(Context)],
        [Goto(Airborne), Goto(Jump), Goto(Grounded), Goto(Moving)];
    Idle { mark } in Grounded: AliveHooks(alive: Alive), [],
        [Goto(Walk), Goto(Run), Goto(Idle), GotoInto(Alive), Quit];
    Moving in Grounded: AliveHooks(alive: Alive), [], [GotoWith(Idle), Goto(Fall)];
    Walk in Moving: AliveHooks(alive: Alive), [], [Goto(Run), Goto(Grounded), Goto(Moving)];
    Run { mark } in Moving: AliveHooks(alive: Alive), [Repeats(Goto("Dead"))],
        [Goto(Walk), GotoWith(Jump), Goto(Dead)];
    Airborne in Alive: AliveHooks(alive: Alive), [Lend], [Goto(Grounded), Goto(Run)];
    Jump { mark } in Airborne: AirborneHooks(alive: Alive, airborne: Airborne), [],
        [GotoInto(Fall), Goto(Ghost)];
    Fall { mark } in Airborne: AirborneHooks(alive: Alive, airborne: Airborne), [],
        [Goto(Idle), Goto(Airborne)];
    Dead: GameHooks(), [], [Goto(Alive), Goto(Dead), Goto(Ghost), Reset(Alive)];
    Corpse in Dead: GameHooks(), [], [Goto(Alive), Goto(Ghost)];
    Ghost { mark } in Dead: GameHooks(), [], [Goto(Corpse), Reset(Corpse), Quit];
}

#[test]
fn follows_the_model() {
    check::<GameMachine>(&[
        Case::BASIC,
        Case::HIERARCHY,
        Case::REPEATED_EDGE,
        &[Case::HistoryInSelf, Case::HistoryInContext, Case::HistoryIgnoredFromWithin],
        &[Case::SecondHit(Step::Goto)],
    ]);
}
