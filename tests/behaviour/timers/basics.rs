//! `clock`, `timed`, `after` and `while_paused`.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use statemachine::{Next, Status, machine};

struct Arena {
    speed: f32,
}

const WIND_UP: [f32; 2] = [1.0, 3.0];

#[machine(
    context(arena: &Arena),
    update(dt: f32),
    physics = update(),
    clock = update.dt,
    derive(Clone, Debug, PartialEq, Serialize, Deserialize),
)]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Boss {
    #[state(initial, children(Tell, Slam, Rest), lend, while_paused(update))]
    #[state(after(10.0, push(Roar)))]
    FullyAlive { phase: usize, elapsed: f32 },
    #[state(after(WIND_UP[fully_alive.phase] / arena.speed, goto(Slam)))]
    Tell,
    #[state(after(1.0, goto(Rest)), goto(Rest))]
    Slam,
    #[state(timed)]
    Rest,
    #[state(after(self.length, pop))]
    #[derive(Default)]
    Roar { length: f32, elapsed: f32 },
}

impl FullyAliveHooks for Slam {}

const ARENA: &Arena = &Arena { speed: 2.0 };

fn boss(phase: usize) -> BossMachine {
    BossMachine::start(FullyAlive { phase, elapsed: 0.0 }, ARENA)
}

#[test]
fn a_duration_reads_the_context_and_the_lending_parents() {
    let mut boss = boss(1);
    assert_eq!(boss.update(1.25, ARENA), Status::Stayed);
    assert_eq!(boss.update(0.25, ARENA), Status::Changed);
    assert_eq!(boss.id(), Some(BossId::Slam));
}

#[test]
fn only_the_clocks_hook_passes_time() {
    let mut boss = boss(0);
    boss.physics(ARENA);
    assert_eq!(boss.find(), Some(&Tell));
    boss.update(9.0, ARENA);
    assert_eq!(boss.find(), Some(&Slam { elapsed: 0.0 }));
    assert_eq!(Slam::default(), Slam);
}

#[test]
fn a_parent_runs_while_paused_but_its_child_and_its_push_wait() {
    let mut boss = boss(1);
    boss.update(1.0, ARENA);
    boss.apply(Next::<Boss, FullyAlive>::push(Roar { length: 20.0, elapsed: 0.0 }), ARENA);
    assert_eq!(boss.update(15.0, ARENA), Status::Stayed);
    assert_eq!(boss.find::<FullyAlive>().unwrap().elapsed, 16.0);
    assert_eq!(boss.find::<Tell>().unwrap().elapsed, 1.0);

    assert_eq!((boss.update(5.0, ARENA), boss.id()), (Status::Changed, Some(BossId::Tell)));
    assert_eq!((boss.update(0.0, ARENA), boss.id()), (Status::Changed, Some(BossId::Roar)));
    assert_eq!(boss.find::<FullyAlive>().unwrap().elapsed, 0.0);
}

#[test]
fn a_save_keeps_the_time_and_one_from_before_the_timer_loads() {
    let mut boss = boss(1);
    boss.update(1.0, ARENA);
    let save = serde_json::to_string(&boss).unwrap();
    assert_eq!(serde_json::from_str::<BossMachine>(&save).unwrap(), boss);

    for tell in ["null", "{}"] {
        let old = format!(r#"[{{"FullyAlive":{{"phase":1,"elapsed":0}}}},{{"Tell":{tell}}}]"#);
        assert_eq!(serde_json::from_str::<BossMachine>(&old).unwrap(), self::boss(1));
    }
}

#[test]
fn the_graph_has_each_timers_edge_beside_any_plain_one() {
    let durations: Vec<_> = BossMachine::GRAPH.edges().iter().map(|it| it.duration()).collect();
    let tell = "WIND_UP[fully_alive.phase] / arena.speed";
    assert_eq!(durations, [Some("10.0"), Some(tell), None, Some("1.0"), Some("self.length")]);
    assert!(BossMachine::GRAPH.mermaid().to_string().contains("s_Slam --> s_Rest: after 1#46;0"));
    assert!(BossMachine::GRAPH.dot().to_string().contains(" push after 10.0 "));
}

#[test]
fn a_clock_without_a_parameter_counts_calls() {
    #[machine(context(updates: &mut u32), clock = update)]
    enum Fuse {
        #[state(initial, after(3, quit))]
        Burning,
    }

    impl FuseHooks for Burning {
        fn update(&mut self, updates: &mut u32) -> Next<Fuse, Self> {
            *updates += 1;
            Next::stay()
        }
    }

    let mut updates = 0;
    let mut fuse = FuseMachine::start(Burning, &mut updates);
    let statuses = [(); 3].map(|()| fuse.update(&mut updates));
    assert_eq!((statuses, updates), ([Status::Stayed, Status::Stayed, Status::Quit(())], 3));
}

#[test]
fn durations_and_integers_saturate() {
    struct Torch {
        elapsed: Duration,
    }

    #[machine(update(dt: Duration), clock = update.dt)]
    enum Light {
        #[state(initial, timed)]
        Lit(Torch),
    }

    #[machine(update(ticks: u8), clock = update.ticks)]
    enum Watch<T> {
        #[state(initial, timed)]
        Ticking,
        #[state(initial)]
        Holding { _item: T },
    }

    impl LightHooks for Torch {}
    impl<T> WatchHooks<T> for Ticking {}
    impl<T> WatchHooks<T> for Holding<T> {}

    let mut light = LightMachine::start(Torch { elapsed: Duration::from_secs(1) });
    light.update(Duration::MAX);
    assert_eq!(light.find::<Torch>().unwrap().elapsed, Duration::MAX);

    let mut watch = WatchMachine::<()>::start(Ticking);
    watch.update(200);
    watch.update(200);
    assert_eq!(watch.find::<Ticking>().unwrap().elapsed, 255);
}

#[test]
fn an_enum_with_a_raw_name_loads_a_save_from_before_the_timer() {
    #[machine(clock = update, derive(Deserialize))]
    #[derive(Deserialize)]
    enum r#Fuse {
        #[state(initial, after(2, quit))]
        Burning,
    }

    let fuse: FuseMachine = serde_json::from_str(r#"[{"Burning":{}}]"#).unwrap();
    assert_eq!(fuse.find::<Burning>().unwrap().elapsed, 0);
}
