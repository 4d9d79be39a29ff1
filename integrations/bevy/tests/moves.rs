//! Machines that are replaced, cloned, rolled back, or moved between entities.

use std::mem;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use statemachine::Next;
use statemachine_bevy::{Entered, InState};

use crate::guard::{self, Alive, BEGINS, Chase, Guard, GuardMachine, Patrol, Stunned};
use crate::log::{self, Log, NOTHING};

#[test]
fn a_new_machine_takes_the_place_of_the_old() {
    let replacements: [fn(EntityWorldMut); 2] = [
        |mut guard| _ = guard.insert(GuardMachine::starting_at(Alive)),
        |mut guard| *guard.get_mut().unwrap() = GuardMachine::starting_at(Alive),
    ];
    for replace in replacements {
        let mut app = guard::observed_app();
        let guard = guard::spawn(&mut app);
        replace(app.world_mut().entity_mut(guard));
        let (hooks, events): (Vec<_>, Vec<_>) =
            log::frame(&mut app).into_iter().partition(|line| line.starts_with("enter"));
        assert_eq!(hooks, BEGINS);
        assert_eq!(
            events,
            ["Exited Patrol", "Exited Alive", "Entered Alive", "Entered Patrol", "Stepped start"]
        );
    }
}

#[test]
fn a_cloned_entity_has_a_machine_of_its_own() {
    let mut app = guard::app(guard::plugin());
    let original = guard::spawn(&mut app);
    let clone = app.world_mut().entity_mut(original).clone_and_spawn();
    assert_eq!(log::frame(&mut app), NOTHING);

    let note = |_: On<Entered<Chase>>, mut log: ResMut<Log>| log.note("clone");
    app.world_mut().entity_mut(clone).observe(note);
    guard::apply(&mut app, clone, Next::<Guard, Patrol>::goto(Chase));
    assert_eq!(log::frame(&mut app), ["clone"]);
}

#[test]
fn a_rollback_runs_no_hook_and_reports_only_what_differs() {
    let mut app = guard::observed_app();
    let guard = guard::spawn(&mut app);
    let patrolling = guard::machine(&mut app, guard).clone();
    *guard::machine(&mut app, guard) = patrolling.clone();
    assert_eq!(log::frame(&mut app), NOTHING);

    guard::apply(&mut app, guard, Next::<Guard, Patrol>::goto(Chase));
    guard::apply(&mut app, guard, Next::<Guard, Alive>::push(Stunned));
    assert!(log::frame(&mut app).contains(&"Entered Stunned".into()));
    let stunned = mem::replace(&mut *guard::machine(&mut app, guard), patrolling).clone();
    assert_eq!(
        log::frame(&mut app),
        ["Exited Stunned", "Exited Chase", "Uncovered Alive", "Entered Patrol"]
    );

    *guard::machine(&mut app, guard) = stunned;
    assert_eq!(
        log::frame(&mut app),
        ["Exited Patrol", "Entered Chase", "Covered Chase", "Covered Alive", "Entered Stunned"]
    );
}

#[test]
fn a_machine_that_is_taken_out_and_put_back_goes_on() {
    let mut app = guard::observed_app();
    let guard = guard::spawn(&mut app);
    let mut machine: GuardMachine = app.world_mut().entity_mut(guard).take().unwrap();
    machine.apply(Next::<Guard, Patrol>::goto(Chase), &mut Log::default());
    app.world_mut().entity_mut(guard).insert(machine);
    assert_eq!(log::frame(&mut app), ["Exited Patrol", "Entered Chase", "Stepped goto"]);
}

fn chase(app: &mut App, guard: Entity) {
    guard::apply(app, guard, Next::<Guard, Patrol>::goto(Chase));
}

#[test]
fn a_step_is_reported_for_the_entity_that_holds_the_machine_now() {
    type Move = fn(&mut GuardMachine, &mut GuardMachine) -> Option<GuardMachine>;
    let moves: [Move; 5] = [
        |first, second| {
            mem::swap(first, second);
            None
        },
        |first, _| Some(mem::replace(first, GuardMachine::starting_at(Alive))),
        |first, _| Some(mem::take(first)),
        |first, second| Some(mem::replace(first, second.clone())),
        |first, second| Some(mem::replace(first, mem::replace(second, GuardMachine::STOPPED))),
    ];
    for (index, (make_move, waits)) in
        moves.iter().flat_map(|it| [(it, false), (it, true)]).enumerate()
    {
        let mut app = guard::app(guard::plugin().filter::<InState<Chase>>());
        app.add_observer(|chase: On<Entered<Chase>>, mut log: ResMut<Log>| {
            log.note(format!("chase {}", chase.entity));
        });
        // The machine that steps comes from an entity that is looked at earlier.
        let [second, first] = [(); 2].map(|()| guard::spawn(&mut app));
        let world = app.world_mut();
        let [mut a, mut b] =
            world.query::<&mut GuardMachine>().get_many_mut(world, [first, second]).unwrap();
        let mut kept = make_move(&mut a, &mut b);
        if waits {
            app.update();
        }

        chase(&mut app, first);
        let mut heard = log::frame(&mut app);
        if let Some(kept) = &mut kept {
            kept.apply(Next::<Guard, Patrol>::goto(Chase), &mut Log::default());
        }
        drop(kept);
        heard.extend(log::frame(&mut app));
        heard.retain(|line| line.starts_with("chase"));
        assert_eq!(heard, [format!("chase {first}")], "case {index}");
        let is_marked = |guard: Entity| app.world().entity(guard).contains::<InState<Chase>>();
        assert_eq!([first, second].map(is_marked), [true, false], "case {index}");
    }
}

#[test]
fn markers_follow_a_swap_that_no_step_follows() {
    let mut app = guard::app(guard::plugin().filter::<InState<Chase>>());
    let pair = [(); 2].map(|()| guard::spawn(&mut app));
    chase(&mut app, pair[0]);
    app.update();
    let world = app.world_mut();
    let [mut a, mut b] = world.query::<&mut GuardMachine>().get_many_mut(world, pair).unwrap();
    mem::swap(&mut *a, &mut *b);
    app.update();
    assert_eq!(pair.map(|it| app.world().entity(it).contains::<InState<Chase>>()), [false, true]);
}

#[test]
fn the_last_steps_of_a_machine_that_is_replaced_and_kept_are_reported() {
    let mut app = guard::observed_app();
    let guard = guard::spawn(&mut app);
    chase(&mut app, guard);
    let _kept = mem::replace(&mut *guard::machine(&mut app, guard), GuardMachine::STOPPED);
    assert_eq!(
        log::frame(&mut app),
        ["Exited Patrol", "Entered Chase", "Stepped goto", "Exited Chase", "Exited Alive"]
    );
}

#[test]
fn an_assigned_machine_begins_though_nothing_listens() {
    let mut app = guard::app(guard::plugin());
    let guard = guard::spawn(&mut app);
    *guard::machine(&mut app, guard) = GuardMachine::starting_at(Alive);
    assert_eq!(log::frame(&mut app), BEGINS);
}
