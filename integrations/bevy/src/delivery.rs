//! Empties the outbox of one type of machine.

use std::sync::Arc;

use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::prelude::*;
use statemachine::__private::{Moment, started};

use crate::audience::{Audience, Shared};
use crate::manager::{BevyManager, Id};
use crate::outbox::News;
use crate::{arrival, difference};

/// Hears all that happens to the states, as a machine of screens needs.
pub trait Follower<M: BevyManager>: Send + Sync {
    fn before_batch(&self, world: &mut World);
    fn hear(&self, world: &mut World, moment: Moment, state: Id<M>);
    fn scoped(&self, world: &mut World, entity: Entity);
}

#[derive(Resource)]
pub struct Followed<M: BevyManager>(pub &'static dyn Follower<M>);

/// Says whether there was anything to deliver.
pub fn deliver<M: BevyManager>(world: &mut World) -> bool {
    let Shared(audience) = world.resource::<Shared<M>>();
    audience.count(world);
    if audience.outbox.is_empty() {
        return false;
    }

    let audience = &*Arc::clone(audience);
    let letters = audience.outbox.collect();
    let follower = world.get_resource::<Followed<M>>().map(|followed| followed.0);
    if let Some(follower) = follower {
        follower.before_batch(world);
    }
    let came = letters.iter().filter(|(_, news)| matches!(news, News::Came(_)));
    let newcomers = &came.map(|&(entity, _)| entity).collect();
    for (entity, news) in letters {
        Delivery { world, entity, audience, follower, newcomers }.make(news);
    }
    true
}

struct Delivery<'a, M: BevyManager> {
    world: &'a mut World,
    entity: Entity,
    audience: &'a Audience<M>,
    follower: Option<&'a dyn Follower<M>>,
    /// The entities to which a machine comes in this batch.
    newcomers: &'a EntityHashSet,
}

impl<M: BevyManager> Delivery<'_, M> {
    fn make(&mut self, news: News<Id<M>>) {
        match news {
            News::State(moment, state) => self.moment(moment, state),
            News::Step(change) => self.audience.tell_step(self.world, self.entity, change),
            News::Came(states) => {
                self.difference(&[], &states);
                if let Some(&top) = states.last() {
                    self.audience.tell_step(self.world, self.entity, started(top));
                }
            }
            News::Gone(old) => self.replace(&old),
            News::Waiting => self.begin(),
            News::Moved => self.audience.update_filters(self.world, self.entity),
            News::Scoped => {
                if let Some(follower) = self.follower {
                    follower.scoped(self.world, self.entity);
                }
            }
        }
    }

    fn moment(&mut self, moment: Moment, state: Id<M>) {
        self.audience.tell_moment(self.world, self.entity, moment, state);
        if let Some(follower) = self.follower {
            follower.hear(self.world, moment, state);
        }
    }

    fn difference(&mut self, old: &[Id<M>], new: &[Id<M>]) {
        for (moment, state) in difference::between(old, new) {
            self.moment(moment, state);
        }
    }

    fn replace(&mut self, old: &[Id<M>]) {
        // Unless another machine has come between, a rollback is told as what it changed.
        let is_direct = !self.newcomers.contains(&self.entity);
        let new = is_direct.then(|| arrival::rolled_back(self.world, self.entity, self.audience));
        self.difference(old, &new.flatten().unwrap_or_default());
        self.begin();
    }

    fn begin(&mut self) {
        if let Err(error) = arrival::begin(self.world, self.entity, self.audience) {
            // A command that fails reaches the app's error handler.
            self.world.commands().queue(move |_: &mut World| -> Result { Err(error) });
            self.world.flush();
        }
    }
}
