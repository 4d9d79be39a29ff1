//! Who wants to hear of one type of machine, and telling them.

use std::marker::PhantomData;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use bevy_ecs::event::EntityTrigger;
use bevy_ecs::prelude::*;
use statemachine::__private::Moment;
use statemachine::{Change, StateId};

use crate::events::{Covered, Entered, Exited, Stepped, Uncovered};
use crate::filters::{self, Filter};
use crate::journal::Entry;
use crate::manager::{BevyManager, Id, StateVisitor};

/// Shared, since observers need the whole world while it tells them.
#[derive(Resource)]
pub struct Shared<M: BevyManager>(pub Arc<Audience<M>>);

pub struct Audience<M: BevyManager> {
    states: Vec<StateAudience>,
    steps: Listeners,
    machine: PhantomData<M>,
    /// How many types the world knew at the last count. Each observed event is one.
    types_known: AtomicUsize,
}

struct StateAudience {
    /// In the order of [`Moment::ALL`].
    events: [StateEvent; 4],
    filters: Vec<fn(&mut World, Entity)>,
    forgotten_filter: fn(&World) -> Option<&'static str>,
}

struct StateEvent {
    observers: Listeners,
    trigger: fn(&mut World, Entity),
}

struct Listeners {
    exist: fn(&World) -> bool,
    were_found: AtomicBool,
}

impl StateVisitor for Vec<StateAudience> {
    fn visit<S: 'static>(&mut self) {
        self.push(StateAudience {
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
            observers: Listeners::new(|world| world.event_key::<E>().is_some()),
            trigger: |world, entity| world.trigger(E::from(entity)),
        }
    }
}

impl Listeners {
    fn new(exist: fn(&World) -> bool) -> Self {
        Self { exist, were_found: AtomicBool::new(false) }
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
        let mut states = Vec::<StateAudience>::new();
        M::visit_states(&mut states);
        for filter in filters {
            states[filter.state.index()].filters.push(filter.update);
        }
        let steps = Listeners::new(|world| {
            world.event_key::<Stepped<M>>().is_some()
                || world.contains_resource::<Messages<Stepped<M>>>()
        });
        Self { states, steps, types_known: AtomicUsize::new(0), machine: PhantomData }
    }

    pub fn of(world: &World) -> Arc<Self> {
        Arc::clone(&world.resource::<Shared<M>>().0)
    }

    /// Whether anything in a world without the plugin waits to hear of `M`.
    pub fn is_awaited(world: &World) -> bool {
        let audience = Self::new(&[]);
        audience.count(world) || audience.check_filters(world).is_err()
    }

    /// Whether a listener may have come since the last call.
    pub fn may_have_grown(&self, world: &World) -> bool {
        let known = world.components().len();
        self.types_known.swap(known, Relaxed) != known
    }

    /// Looks for observers and readers, and says whether anything listens.
    pub fn count(&self, world: &World) -> bool {
        let observers = self.states.iter().flat_map(|state| &state.events).map(|it| &it.observers);
        let found = observers.chain([&self.steps]).filter(|listeners| listeners.find(world));
        found.count() > 0 || self.states.iter().any(|state| !state.filters.is_empty())
    }

    pub fn check_filters(&self, world: &World) -> Result {
        for (id, state) in Id::<M>::ALL.iter().zip(&self.states) {
            if let Some(filter) = (state.forgotten_filter)(world) {
                return Err(format!(
                    "a query uses `{filter}<{id}>`, which nothing inserts: \
                     add `.filter::<{filter}<{id}>>()` to the `MachinePlugin` of `{}`",
                    M::GRAPH.name(),
                )
                .into());
            }
        }
        Ok(())
    }

    pub fn wants(&self, entry: &Entry<Id<M>>) -> bool {
        match *entry {
            Entry::State(moment, state) => {
                let state = &self.states[state.index()];
                !state.filters.is_empty() || state.events[moment as usize].observers.were_found()
            }
            Entry::Step(_) => self.wants_changes(),
        }
    }

    pub fn wants_changes(&self) -> bool {
        self.steps.were_found()
    }

    pub fn update_filters(&self, world: &mut World, entity: Entity) {
        for update in self.states.iter().flat_map(|state| &state.filters) {
            update(world, entity);
        }
    }

    pub fn tell(&self, world: &mut World, entity: Entity, entry: Entry<Id<M>>) {
        match entry {
            Entry::State(moment, state) => self.tell_moment(world, entity, moment, state),
            Entry::Step(Some(change)) => self.tell_step(world, entity, *change),
            Entry::Step(None) => {}
        }
        world.flush();
    }

    fn tell_moment(&self, world: &mut World, entity: Entity, moment: Moment, state: Id<M>) {
        let state = &self.states[state.index()];
        for update in &state.filters {
            update(world, entity);
        }
        let event = &state.events[moment as usize];
        if event.observers.were_found() {
            (event.trigger)(world, entity);
        }
    }

    fn tell_step(&self, world: &mut World, entity: Entity, change: Change<Id<M>>) {
        let stepped = Stepped::<M> { entity, change };
        if let Some(mut messages) = world.get_resource_mut::<Messages<Stepped<M>>>() {
            messages.write(stepped);
        }
        if world.event_key::<Stepped<M>>().is_some() {
            world.trigger(stepped);
        }
    }
}
