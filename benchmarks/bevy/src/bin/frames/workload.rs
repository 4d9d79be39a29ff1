//! Guards who walk, and now and then rest. A rest covers the walk.
//!
//! No two systems loop over the same type of query, since they would share an iterator, and the
//! optimizer would then inline it in neither.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;

pub const GUARDS: u32 = 10_000;

#[derive(Clone, Copy)]
pub enum Pace {
    /// All walk, and none takes a step. No missed branch hides what a library adds.
    Calm,
    /// Each guard takes a step on every tenth frame.
    Busy,
}

/// What else the game does with its guards.
#[derive(Resource, Clone, Copy, PartialEq)]
pub enum Extra {
    Nothing,
    /// An observer counts each rest that begins.
    Observer,
    /// A system counts the guards who rest, by a query filter.
    Filter,
}

/// How many frames a walk or a rest lasts.
#[derive(Resource, Clone, Copy)]
pub struct Period(pub u32);

#[derive(Component, Default)]
pub struct Body {
    pub distance: u32,
    pub stamina: u32,
}

#[derive(Resource, Default)]
pub struct Count(pub u64);

/// The marker of those implementations that have none of their own.
#[derive(Component)]
#[component(storage = "SparseSet")]
pub struct IsResting;

/// Loops with `for`, or under the cargo feature `for-each` with Bevy's `for_each`.
macro_rules! each {
    ($item:pat in $query:ident => $body:block) => {
        #[cfg(feature = "for-each")]
        { $query }.iter_mut().for_each(|$item| $body);
        #[cfg(not(feature = "for-each"))]
        for $item in $query $body
    };
}

pub(crate) use each;

pub fn count_with<Marker: Component>(resting: Query<(), With<Marker>>, mut count: ResMut<Count>) {
    count.0 += resting.count() as u64;
}

/// Spawns the guards. `guard` gets the length of one's first walk.
pub fn app<Guard: Bundle>(mut app: App, pace: Pace, guard: fn(u32) -> Guard) -> App {
    let period = match pace {
        Pace::Calm => u32::MAX,
        Pace::Busy => 10,
    };
    app.insert_resource(Period(period)).init_resource::<Count>();
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..GUARDS {
        let first_walk = match pace {
            Pace::Calm => period,
            Pace::Busy => rng.u32(1..=2 * period),
        };
        app.world_mut().spawn((guard(first_walk), Body::default()));
    }
    app
}

/// Every implementation must agree on this.
pub fn checksum(app: &mut App) -> [u64; 3] {
    let mut sums = [0, 0, app.world().resource::<Count>().0];
    for body in app.world_mut().query::<&Body>().iter(app.world()) {
        sums[0] += u64::from(body.distance);
        sums[1] += u64::from(body.stamina);
    }
    sums
}
