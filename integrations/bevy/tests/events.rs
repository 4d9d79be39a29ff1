use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use statemachine::{AnyState, Next, Step, machine};
use statemachine_bevy::{Entered, Exited, MachinePlugin, Stepped, report_steps};

use crate::guard::{
    self, Alive, Chase, Dead, GiveUp, Guard, GuardId, GuardMachine, Patrol, Startled, Stunned,
};
use crate::log::{self, Log, NOTHING, note};

fn chase(guards: Query<&mut GuardMachine>) {
    for mut guard in guards {
        guard.apply(Next::<Guard, Patrol>::goto(Chase), &mut Log::default());
    }
}

fn tick(world: &mut World) {
    world.run_schedule(bevy_app::FixedMain);
}

fn note_chase(_: On<Entered<Chase>>, mut log: ResMut<Log>) {
    log.note("chase");
}

#[test]
fn events_come_in_the_order_of_the_hooks() {
    let mut app = guard::app(guard::plugin());
    guard::observe(&mut app);
    let guard = guard::spawn(&mut app);
    assert_eq!(log::frame(&mut app), NOTHING);

    guard::apply(&mut app, guard, Next::<Guard, Alive>::push(Stunned));
    assert_eq!(
        log::frame(&mut app),
        ["Covered Patrol", "Covered Alive", "Entered Stunned", "Stepped push"]
    );
    guard::apply(&mut app, guard, Next::<Guard, Stunned>::pop());
    assert_eq!(
        log::frame(&mut app),
        ["Exited Stunned", "Stepped pop", "Uncovered Alive", "Uncovered Patrol"]
    );
    guard::apply(&mut app, guard, AnyState::reset(Dead));
    assert_eq!(
        log::frame(&mut app),
        ["Exited Patrol", "Exited Alive", "Entered Dead", "Stepped reset"]
    );
}

#[test]
fn both_steps_of_one_call_are_messages() {
    let mut app = guard::app(guard::plugin());
    app.add_message::<Stepped<GuardMachine>>();
    let guard = guard::spawn(&mut app);
    guard::apply(&mut app, guard, Next::<Guard, Patrol>::goto(Chase));
    guard::apply(&mut app, guard, Next::<Guard, Chase>::push(Startled));
    guard::apply(&mut app, guard, Next::<Guard, Startled>::pop_with(GiveUp));
    app.update();

    let mut messages = app.world_mut().resource_mut::<Messages<Stepped<GuardMachine>>>();
    let steps: Vec<_> =
        messages.drain().map(|it| (it.entity, it.change.step, it.change.to)).collect();
    assert_eq!(
        steps,
        [
            (guard, Step::Start, Some(GuardId::Patrol)),
            (guard, Step::Goto, Some(GuardId::Chase)),
            (guard, Step::Push, Some(GuardId::Startled)),
            (guard, Step::Pop, Some(GuardId::Chase)),
            (guard, Step::Goto, Some(GuardId::Patrol)),
        ]
    );
}

#[test]
fn a_step_is_its_own_entitys_when_others_are_despawned_and_moved() {
    #[derive(Component)]
    struct Hat;

    let mut app = guard::app(guard::plugin());
    app.add_observer(|chase: On<Entered<Chase>>, mut log: ResMut<Log>| {
        log.note(chase.entity.to_string());
    });
    let [first, second, third] = [(); 3].map(|()| guard::spawn(&mut app));
    guard::apply(&mut app, first, Next::<Guard, Patrol>::goto(Chase));
    guard::apply(&mut app, second, Next::<Guard, Patrol>::goto(Chase));
    app.world_mut().despawn(first);
    app.world_mut().entity_mut(second).insert(Hat);
    guard::apply(&mut app, third, Next::<Guard, Patrol>::goto(Chase));
    assert_eq!(log::frame(&mut app), [first, second, third].map(|it| it.to_string()));
}

#[test]
fn the_first_observer_hears_the_very_next_system() {
    let mut app = guard::app(guard::plugin());
    guard::spawn(&mut app);
    let observe = |mut commands: Commands| _ = commands.add_observer(note_chase);
    app.add_systems(Update, (observe, chase).chain());
    assert_eq!(log::frame(&mut app), ["chase"]);
}

#[test]
fn an_observer_that_is_added_after_the_spawn_hears_it_begin() {
    let mut app = guard::app(guard::plugin());
    let mut guard = app.world_mut().spawn(guard::stunned());
    guard.observe(note_chase);
    assert_eq!(log::frame(&mut app).last().unwrap(), "chase");
}

#[test]
fn steps_are_reported_before_the_next_schedule() {
    use bevy_ecs::schedule::ScheduleLabel;

    for (stepping, next) in [
        (PreUpdate.intern(), Update.intern()),
        (FixedUpdate.intern(), FixedPostUpdate.intern()),
        (FixedPostUpdate.intern(), Update.intern()),
        (FixedLast.intern(), Update.intern()),
        (RunFixedMainLoop.intern(), Update.intern()),
        (Update.intern(), PostUpdate.intern()),
    ] {
        let mut app = guard::app(guard::plugin());
        guard::spawn(&mut app);
        let chase = chase.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop);
        app.add_observer(note_chase).add_systems(stepping, chase).add_systems(next, note("next"));
        app.add_systems(RunFixedMainLoop, tick.in_set(RunFixedMainLoopSystems::FixedMainLoop));
        assert_eq!(log::frame(&mut app), ["chase", "next"], "{stepping:?}");
    }
}

#[test]
fn a_fixed_tick_hears_of_the_one_before_in_the_same_frame() {
    let mut app = guard::app(guard::plugin());
    guard::spawn(&mut app);
    app.add_observer(note_chase).add_systems(FixedLast, chase);
    app.add_systems(FixedFirst, note("tick"));
    tick(app.world_mut());
    tick(app.world_mut());
    assert_eq!(log::take(&mut app), ["tick", "chase", "tick"]);
}

#[test]
fn a_report_can_stand_between_two_systems() {
    let mut app = guard::app(guard::plugin());
    guard::spawn(&mut app);
    app.add_observer(note_chase).add_systems(Update, (chase, report_steps, note("next")).chain());
    assert_eq!(log::frame(&mut app), ["chase", "next"]);
}

#[test]
fn an_observer_that_always_steps_does_not_hang_the_game() {
    let mut app = guard::app(guard::plugin());
    guard::spawn(&mut app);
    app.add_observer(note_chase).add_systems(Update, chase).add_observer(
        |_: On<Entered<Chase>>, mut guard: Single<&mut GuardMachine>| {
            guard.apply(Next::<Guard, Chase>::goto(Chase), &mut Log::default());
        },
    );
    assert_eq!(log::frame(&mut app).len(), 16);
    assert_eq!(log::frame(&mut app).len(), 2 * 16);
}

#[test]
fn steps_on_other_threads_are_heard_in_the_order_of_their_entities() {
    let mut app = guard::app(guard::plugin());
    app.add_observer(|chase: On<Entered<Chase>>, mut log: ResMut<Log>| {
        log.note(chase.entity.to_string());
    });
    let all = [(); 100].map(|()| app.world_mut().spawn(GuardMachine::starting_at(Alive)).id());
    for &guard in all.iter().step_by(3) {
        app.world_mut().entity_mut(guard).insert(Name::new("in another table"));
    }
    log::frame(&mut app);

    let mut guards = app.world_mut().query::<&mut GuardMachine>();
    std::thread::scope(|threads| {
        for mut guard in guards.iter_mut(app.world_mut()).collect::<Vec<_>>().into_iter().rev() {
            threads.spawn(move || {
                guard.apply(Next::<Guard, Patrol>::goto(Chase), &mut Log::default())
            });
        }
    });
    assert_eq!(log::frame(&mut app), all.map(|guard| guard.to_string()));
}

#[test]
fn a_state_that_one_call_passes_through_is_reported() {
    #[machine(bevy, clock = update, decide(), derive(Component))]
    enum Boss {
        #[state(initial, after(1, goto(Pick)))]
        Idle,
        #[state(goto(Slam))]
        Pick,
        Slam,
    }

    impl BossHooks for Idle {}
    impl BossHooks for Slam {}

    impl BossHooks for Pick {
        fn decide(&mut self) -> Next<Boss, Self> {
            Next::goto(Slam)
        }
    }

    let mut app = App::new();
    app.add_plugins(MachinePlugin::<BossMachine>::default()).init_resource::<Log>();
    app.add_systems(Update, |mut boss: Single<&mut BossMachine>| _ = boss.update());
    app.add_observer(|_: On<Entered<Pick>>, mut log: ResMut<Log>| log.note("entered"));
    app.add_observer(|_: On<Exited<Pick>>, mut log: ResMut<Log>| log.note("exited"));
    app.add_observer(|it: On<Stepped<BossMachine>>, mut log: ResMut<Log>| {
        log.note(it.change.to_string());
    });
    app.world_mut().spawn(BossMachine::starting_at(Idle));
    assert_eq!(
        log::frame(&mut app),
        [
            "start -> Idle (start)",
            "entered",
            "goto Idle -> Pick (Idle.after)",
            "exited",
            "goto Pick -> Slam (Pick.decide)"
        ]
    );
}

#[test]
fn more_steps_than_a_journal_holds_are_told_as_what_differs() {
    let mut app = guard::app(guard::plugin());
    guard::observe_states(&mut app);
    let guard = guard::spawn(&mut app);
    *guard::machine(&mut app, guard) = GuardMachine::starting_at(Alive);
    guard::apply(&mut app, guard, Next::<Guard, Patrol>::goto(Chase));
    for _ in 0..100 {
        guard::apply(&mut app, guard, Next::<Guard, Chase>::goto(Chase));
    }
    assert_eq!(log::frame(&mut app)[4..], ["Exited Patrol", "Entered Chase"]);

    guard::apply(&mut app, guard, Next::<Guard, Chase>::goto(Chase));
    assert_eq!(log::frame(&mut app), ["Exited Chase", "Entered Chase"]);
}
