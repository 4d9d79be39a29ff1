//! Whatever is done to a crowd of machines, filters and events tell what is on each stack.

use std::collections::HashMap;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use fastrand::Rng;
use statemachine::{AnyState, Next, State};
use statemachine_bevy::{Covered, Entered, Exited, InState, OnStack, Uncovered};

use crate::guard::{
    self, Alive, Chase, Dead, GiveUp, Guard, GuardId, GuardMachine, Patrol, Startled, Stunned,
    apply,
};

/// Whether each state that the events have entered is covered.
#[derive(Resource, Default)]
struct Told(HashMap<(Entity, GuardId), bool>);

/// Machines that were moved out of the world, and may be moved back.
#[derive(Resource, Default)]
struct Kept(Vec<GuardMachine>);

fn follow<S: State<Guard> + 'static>(app: &mut App) {
    app.add_observer(|it: On<Entered<S>>, mut told: ResMut<Told>| {
        assert_eq!(told.0.insert((it.entity, S::ID), false), None);
    });
    app.add_observer(|it: On<Exited<S>>, mut told: ResMut<Told>| {
        assert_ne!(told.0.remove(&(it.entity, S::ID)), None);
    });
    app.add_observer(|it: On<Covered<S>>, mut told: ResMut<Told>| {
        assert_eq!(told.0.insert((it.entity, S::ID), true), Some(false));
    });
    app.add_observer(|it: On<Uncovered<S>>, mut told: ResMut<Told>| {
        assert_eq!(told.0.insert((it.entity, S::ID), false), Some(true));
    });
}

fn check<S: State<Guard> + 'static>(app: &App, guard: Entity) {
    let entity = app.world().get_entity(guard).ok();
    let machine = entity.and_then(|entity| entity.get::<GuardMachine>());
    let is_there = machine.is_some_and(|machine| machine.find::<S>().is_some());
    let is_active = machine.is_some_and(GuardMachine::is_active::<S>);

    let told = app.world().resource::<Told>().0.get(&(guard, S::ID));
    assert_eq!(told.copied(), is_there.then_some(!is_active), "{} of {machine:?}", S::ID);
    assert_eq!(entity.is_some_and(|it| it.contains::<InState<S>>()), is_active);
    assert_eq!(entity.is_some_and(|it| it.contains::<OnStack<S>>()), is_there);
}

fn meddle(app: &mut App, rng: &mut Rng, living: &mut [Entity], all: &mut Vec<Entity>) {
    let other = living[rng.usize(..living.len())];
    let slot = &mut living[rng.usize(..living.len())];
    let guard = *slot;
    match rng.u8(..20) {
        0 | 1 => apply(app, guard, Next::<Guard, Patrol>::goto(Chase)),
        2 => apply(app, guard, Next::<Guard, Chase>::goto(Patrol)),
        3 => apply(app, guard, Next::<Guard, Alive>::goto(Alive)),
        4 => apply(app, guard, Next::<Guard, Alive>::push(Stunned)),
        5 => apply(app, guard, Next::<Guard, Stunned>::pop()),
        6 => apply(app, guard, Next::<Guard, Chase>::push(Startled)),
        7 => apply(app, guard, Next::<Guard, Startled>::pop_with(GiveUp)),
        8 => apply(app, guard, AnyState::reset(Dead)),
        9 => apply(app, guard, Next::<Guard, Dead>::quit()),
        10 => *guard::machine(app, guard) = guard::machine(app, other).clone(),
        11 => *guard::machine(app, guard) = guard::stunned(),
        12 => _ = app.world_mut().entity_mut(guard).insert(GuardMachine::starting_at(Alive)),
        13 => {
            *slot = app.world_mut().entity_mut(other).clone_and_spawn();
            app.world_mut().despawn(guard);
        }
        14 => {
            let machine: GuardMachine = app.world_mut().entity_mut(guard).take().unwrap();
            *slot = app.world_mut().spawn(machine).id();
        }
        15 | 16 => {
            let world = app.world_mut();
            let mut machines = world.query::<&mut GuardMachine>();
            if let Ok([mut a, mut b]) = machines.get_many_mut(world, [guard, other]) {
                std::mem::swap(&mut *a, &mut *b);
            }
        }
        17 => {
            let mut kept = app.world_mut().resource_mut::<Kept>().0.pop().unwrap_or_default();
            std::mem::swap(&mut *guard::machine(app, guard), &mut kept);
            app.world_mut().resource_mut::<Kept>().0.insert(0, kept);
        }
        18 => {
            _ = app.world_mut().entity_mut(guard).remove::<GuardMachine>().insert(guard::stunned())
        }
        _ => {
            let machine: GuardMachine = app.world_mut().entity_mut(guard).take().unwrap();
            app.world_mut().entity_mut(guard).insert(machine);
        }
    }
    if *slot != guard {
        all.push(*slot);
    }
}

macro_rules! test_with {
    ($($state:ty),*) => {
        #[test]
        fn filters_and_events_match_the_machines() {
            for seed in 0..40 {
                let plugin = guard::plugin()$(.filter::<InState<$state>>().filter::<OnStack<$state>>())*;
                let mut app = guard::app(if seed % 2 == 0 { plugin } else { plugin.stop_on_despawn() });
                app.init_resource::<Told>().init_resource::<Kept>();
                $(follow::<$state>(&mut app);)*

                let mut rng = Rng::with_seed(seed);
                let mut living = [(); 3].map(|()| guard::spawn(&mut app));
                let mut all = living.to_vec();
                for _ in 0..40 {
                    for _ in 0..rng.u8(1..8) {
                        meddle(&mut app, &mut rng, &mut living, &mut all);
                    }
                    app.update();
                    for &guard in &all {
                        $(check::<$state>(&app, guard);)*
                    }
                }
            }
        }
    };
}

test_with!(Alive, Patrol, Chase, Stunned, Startled, Dead);
