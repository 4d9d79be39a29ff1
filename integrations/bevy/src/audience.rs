//! Who wants to hear of one type of machine, and telling them.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use bevy_ecs::event::EntityTrigger;
use bevy_ecs::prelude::*;
use statemachine::__private::Moment;
use statemachine::{Change, StateId};

use crate::events::{Covered, Entered, Exited, Stepped, Uncovered};
use crate::filters::{self, Filter};
use crate::hooks::Hooks;
use crate::manager::{BevyManager, Id};
use crate::outbox::{Outbox, Topic};

/// Shared, since observers need the whole world while it tells them.
#[derive(Resource)]
pub struct Shared<M: BevyManager>(pub Arc<Audience<M>>);

pub struct Audience<M: BevyManager> {
    pub outbox: Arc<Outbox<Id<M>>>,
    pub hooks: Hooks<M>,
    states: Vec<StateAudience>,
    steps: Observers,
    /// How many types the world knew at the last count. Each observed event is one.
    types_known: AtomicUsize,
}

/// Collects what takes a state's type to make.
#[doc(hidden)]
#[derive(Default)]
pub struct StateTypes(Vec<StateAudience>);

struct StateAudience {
    /// In the order of [`Moment::ALL`].
    events: [StateEvent; 4],
    filters: Vec<fn(&mut World, Entity)>,
    forgotten_filter: fn(&World) -> Option<&'static str>,
}

struct StateEvent {
    observers: Observers,
    trigger: fn(&mut World, Entity),
}

struct Observers {
    exist: fn(&World) -> bool,
    were_found: AtomicBool,
}

impl StateTypes {
    /// Adds the next state.
    pub fn add<S: 'static>(&mut self) {
        self.0.push(StateAudience {
            events: [
                StateEvent::of::<Entered<S>>(),
                StateEvent::of::<Exited<S>>(),
                StateEvent::of::<Covered<S>>(),
                StateEvent::of::<Uncovered<S>>(),
            ],
            filters: Vec::new(),
            forgotten_filter: filters::forgotten::<S>,
        });
    }
}

impl StateEvent {
    fn of<E: for<'a> Event<Trigger<'a> = EntityTrigger> + From<Entity>>() -> Self {
        Self {
            observers: Observers::of::<E>(),
            trigger: |world, entity| world.trigger(E::from(entity)),
        }
    }
}

impl Observers {
    fn of<E: Event>() -> Self {
        Self { exist: |world| world.event_key::<E>().is_some(), were_found: AtomicBool::new(false) }
    }

    fn find(&self, world: &World) -> bool {
        self.were_found.store((self.exist)(world), Relaxed);
        self.were_found()
    }

    fn were_found(&self) -> bool {
        self.were_found.load(Relaxed)
    }
}

impl<M: BevyManager> Audience<M> {
    pub fn new(filters: &[Filter<M>]) -> Self {
        let mut types = StateTypes::default();
        M::state_types(&mut types);
        let (mut states, outbox) = (types.0, Outbox::new());
        for filter in filters {
            states[filter.state.index()].filters.push(filter.update);
            outbox.want_all(filter.state);
        }
        Self {
            outbox: Arc::new(outbox),
            hooks: M::hooks(),
            states,
            steps: Observers::of::<Stepped<M>>(),
            types_known: AtomicUsize::new(0),
        }
    }

    pub fn of(world: &World) -> Arc<Self> {
        Arc::clone(&world.resource::<Shared<M>>().0)
    }

    /// Looks for observers and readers that have come since the last time.
    pub fn count(&self, world: &World) {
        let known = world.components().len();
        if self.types_known.load(Relaxed) == known {
            return;
        }
        self.types_known.store(known, Relaxed);
        if self.steps.find(world) || world.contains_resource::<Messages<Stepped<M>>>() {
            self.outbox.want(Topic::Steps);
        }
        for (&id, state) in Id::<M>::ALL.iter().zip(&self.states) {
            for (moment, event) in Moment::ALL.into_iter().zip(&state.events) {
                if event.observers.find(world) {
                    self.outbox.want(Topic::State(moment, id));
                }
            }
            if let Some(filter) = (state.forgotten_filter)(world) {
                panic!(
                    "a query uses `{filter}<{id}>`, which nothing inserts: \
                     add `.filter::<{filter}<{id}>>()` to the `MachinePlugin` of `{}`",
                    M::GRAPH.name(),
                );
            }
        }
    }

    pub fn update_filters(&self, world: &mut World, entity: Entity) {
        for update in self.states.iter().flat_map(|state| &state.filters) {
            update(world, entity);
        }
    }

    pub fn tell_moment(&self, world: &mut World, entity: Entity, moment: Moment, state: Id<M>) {
        let state = &self.states[state.index()];
        for update in &state.filters {
            update(world, entity);
        }
        let event = &state.events[moment as usize];
        if event.observers.were_found() {
            (event.trigger)(world, entity);
            world.flush();
        }
    }

    pub fn tell_step(&self, world: &mut World, entity: Entity, change: Change<Id<M>>) {
        let stepped = Stepped::<M> { entity, change };
        if let Some(mut messages) = world.get_resource_mut::<Messages<Stepped<M>>>() {
            messages.write(stepped);
        }
        if self.steps.were_found() {
            world.trigger(stepped);
            world.flush();
        }
    }
}
