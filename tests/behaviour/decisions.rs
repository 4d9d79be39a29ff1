//! `decide`, and how `Change` tells what took an edge.

use statemachine::{Change, Manager, Next, Status, machine};

use crate::log::impl_for;

type Log = Vec<String>;

#[machine(context(log: &mut Log), decide(), event(), on_change = note)]
enum Boss {
    #[state(initial, children(Pick, Ping, Pong, Slam), goto(Ping))]
    Alive,
    #[state(goto(Slam))]
    Pick,
    #[state(goto(Pick))]
    Slam,
    #[state(goto(Pong))]
    Ping,
    #[state(goto(Ping))]
    Pong,
}

fn note(change: Change<BossId>, log: &mut Log) {
    let edge = change.edge.map(|edge| BossMachine::GRAPH.edges()[edge]);
    assert_eq!(edge.and_then(|edge| edge.from()), change.by.map(|by| by as usize));
    log.push(change.to_string());
}

impl BossHooks for Alive {
    fn event(&mut self, _: &mut Log) -> Next<Boss, Self> {
        Next::goto(Ping)
    }
}

impl_for!(BossHooks: Slam => {
    fn update(&mut self, _: &mut Log) -> Next<Boss, Self> {
        Next::goto(Pick)
    }
});

macro_rules! decides {
    ($($State:ident => $Target:ident),*) => {$(
        impl BossHooks for $State {
            fn decide(&mut self, _: &mut Log) -> Next<Boss, Self> {
                Next::goto($Target)
            }
        }
    )*};
}

decides!(Pick => Slam, Ping => Pong, Pong => Ping);

#[test]
fn start_asks_nobody_but_an_update_and_the_method_do() {
    for ask in [BossMachine::update, BossMachine::decide] {
        let mut log = Log::new();
        let mut boss = BossMachine::start(Alive, &mut log);
        assert_eq!(ask(&mut boss, &mut log), Status::Changed);
        assert_eq!(log, ["start -> Pick (start)", "goto Pick -> Slam (Pick.decide)"]);
        assert_eq!(boss.decide(&mut log), Status::Stayed);
    }
}

#[test]
fn a_choice_costs_no_frame() {
    let (mut boss, mut log) = (BossMachine::starting_at(Alive), Log::new());
    boss.decide(&mut Log::new());
    boss.update(&mut log);
    assert_eq!(log, ["goto Slam -> Pick (Slam.update)", "goto Pick -> Slam (Pick.decide)"]);
}

#[test]
#[cfg(debug_assertions)]
#[should_panic(expected = "`Boss` have not settled after 64 steps: Ping -> Pong -> Ping;")]
fn states_that_send_it_back_and_forth_are_named_in_a_panic() {
    BossMachine::starting_at(Alive).event(&mut Log::new());
}

#[test]
#[cfg(not(debug_assertions))]
fn states_that_send_it_back_and_forth_take_64_steps_a_call() {
    let (mut boss, mut log) = (BossMachine::starting_at(Alive), Log::new());
    boss.event(&mut log);
    let rounds = ["goto Ping -> Pong (Ping.decide)", "goto Pong -> Ping (Pong.decide)"].repeat(32);
    assert_eq!(log[0], "goto Pick -> Ping (Alive.event)");
    assert_eq!(log[1..], rounds);

    log.clear();
    boss.update(&mut log);
    assert_eq!(log, rounds);
}

#[test]
fn starting_at_runs_no_hook_until_reenter() {
    let (mut boss, mut log) = (BossMachine::starting_at(Alive), Log::new());
    assert!(Manager::stack(&boss).map(Boss::id).eq([BossId::Alive, BossId::Pick]));
    boss.reenter(&mut log);
    boss.stop(&mut log);
    assert_eq!(log, ["start -> Pick (reenter)", "stop Pick (stop)"]);
}

#[test]
fn hooks_of_the_users_own_keep_the_new_names() {
    #[machine(decide = event(vote: bool), starting_at = query() -> u8 { 7 }, clock = update())]
    enum Council {
        #[state(initial)]
        Sitting,
    }

    let mut council = CouncilMachine::start(Sitting);
    assert_eq!((council.decide(true), council.clock()), (Status::Unhandled, Status::Stayed));
    assert_eq!(council.starting_at(), Some(7));
}
