//! Which exit ends an entity that has `DespawnOnExit` or its kin.
//!
//! Bevy's systems go by the state alone, which does not settle that. When a level restarts or is
//! loaded, the new level's entities are there before the old one's exit is reported. And a state
//! can be on the stack twice.

use std::any::TypeId;
use std::collections::HashMap;
use std::marker::PhantomData;

use bevy_app::App;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_state::prelude::*;
use statemachine::Machine;

use crate::commands::resource_entity;
use crate::ledger::{self, SharedLedger};
use crate::manager::{Id, ScreensManager};
use crate::supply;

/// Times are the numbers of letters.
pub struct Exit<S> {
    pub state: S,
    pub at: u64,
    /// When the state was entered, if another copy of it lies beneath.
    pub over_copy_since: Option<u64>,
    /// Whether it makes way for a machine that was loaded or cloned.
    pub is_load: bool,
}

/// A component that acts when a state exits.
trait Scope<S>: Component {
    fn state(&self) -> S;
    fn end(entity: EntityWorldMut);
}

macro_rules! scopes {
    ($($Scope:ident: |$entity:pat_param| $end:expr;)*) => {
        $(impl<S: States + Copy> Scope<S> for $Scope<S> {
            fn state(&self) -> S {
                self.0
            }

            fn end($entity: EntityWorldMut) {
                $end;
            }
        })*
    };
}

scopes! {
    DespawnOnExit: |entity| entity.despawn();
    DisableOnExit: |mut entity| entity.insert_recursive::<Children>(Disabled);
    EnableOnExit: |mut entity| entity.remove_recursive::<Children, Disabled>();
}

/// When each entity got each of those components.
#[derive(Resource)]
struct Dates<M: ScreensManager> {
    dates: HashMap<(Entity, TypeId), Date>,
    /// Those that came while the machine was out of the world, and so could not be asked.
    undated: Vec<(Entity, TypeId)>,
    reports: u64,
    machine: PhantomData<M>,
}

#[derive(Clone, Copy)]
struct Date {
    /// How many letters came before.
    letters: u64,
    reports: u64,
}

pub fn add<M: ScreensManager>(app: &mut App) {
    let (dates, undated) = (HashMap::new(), Vec::new());
    app.insert_resource(Dates::<M> { dates, undated, reports: 0, machine: PhantomData })
        .add_observer(|_: On<Insert<M>>, mut commands: Commands| commands.queue(catch_up::<M>));
    observe::<M, DespawnOnExit<Id<M>>>(app);
    observe::<M, DisableOnExit<Id<M>>>(app);
    observe::<M, EnableOnExit<Id<M>>>(app);
}

fn observe<M: ScreensManager, C: Component>(app: &mut App) {
    app.add_observer(|insert: On<Insert<C>>, mut all: ResMut<Dates<M>>, mut commands: Commands| {
        let (key, reports) = ((insert.entity, TypeId::of::<C>()), all.reports);
        all.dates.insert(key, Date { letters: u64::MAX, reports });
        all.undated.push(key);
        commands.queue(catch_up::<M>);
    });
    app.add_observer(|discard: On<Discard<C>>, mut all: ResMut<Dates<M>>| {
        all.dates.remove(&(discard.entity, TypeId::of::<C>()));
    });
}

fn catch_up<M: ScreensManager>(world: &mut World) {
    if let Some(machine) = resource_entity::<M>(world) {
        ledger::collect::<M>(world, machine);
        date_new::<M>(world);
    }
}

/// Dates the new entities after all the steps that have been collected.
pub fn date_new<M: ScreensManager>(world: &mut World) {
    let now = world.resource::<SharedLedger<M>>().lock().letters.now();
    let Dates { dates, undated, .. } = world.resource_mut::<Dates<M>>().into_inner();
    for key in undated.drain(..) {
        dates.entry(key).and_modify(|date| date.letters = now);
    }
}

pub fn end_report<M: ScreensManager>(world: &mut World) {
    world.resource_mut::<Dates<M>>().reports += 1;
}

pub fn close<M: ScreensManager>(world: &mut World, exit: &Exit<Id<M>>) {
    close_kind::<M, DespawnOnExit<Id<M>>>(world, exit);
    close_kind::<M, DisableOnExit<Id<M>>>(world, exit);
    close_kind::<M, EnableOnExit<Id<M>>>(world, exit);
}

fn close_kind<M: ScreensManager, C: Scope<Id<M>>>(world: &mut World, exit: &Exit<Id<M>>) {
    let mut scoped = QueryBuilder::<(Entity, &C)>::new(world);
    supply::allow_disabled(&mut scoped);
    let mut scoped = scoped.build();

    let is_exiting = |state: &M::Machine| state.id() == exit.state;
    let remains = world.get_resource::<M>().is_some_and(|screens| screens.stack().any(is_exiting));
    let all = world.resource::<Dates<M>>();
    let ends = |&entity: &Entity| {
        let Some(date) = all.dates.get(&(entity, TypeId::of::<C>())) else {
            return exit.over_copy_since.is_none();
        };
        // A load may bring its entities before its machine.
        if date.letters > exit.at || (exit.is_load && date.reports == all.reports) {
            !remains
        } else {
            exit.over_copy_since.is_none_or(|since| date.letters > since)
        }
    };
    let of_state = scoped.iter(world).filter(|(_, scope)| scope.state() == exit.state);
    let ended: Vec<Entity> = of_state.map(|(entity, _)| entity).filter(ends).collect();
    for entity in ended {
        // It may have gone with its parent.
        if let Ok(entity) = world.get_entity_mut(entity) {
            C::end(entity);
        }
    }
}
