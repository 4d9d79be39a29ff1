//! An enum as a component.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;

use crate::workload::{self, Body, Count, Extra, IsResting, Pace, Period, each};

#[derive(Component)]
enum Guard {
    Walking { left: u32 },
    Resting { left: u32 },
}

impl Guard {
    /// Says whether that was a step.
    #[inline]
    fn update(&mut self, body: &mut Body, period: u32) -> bool {
        match self {
            Self::Walking { left } => {
                body.distance += 1;
                *left -= 1;
                if *left > 0 {
                    return false;
                }
                *self = Self::Resting { left: period };
            }
            Self::Resting { left } => {
                body.stamina += 1;
                *left -= 1;
                if *left > 0 {
                    return false;
                }
                *self = Self::Walking { left: period };
            }
        }
        true
    }
}

#[derive(EntityEvent)]
struct Rested(Entity);

pub fn app(pace: Pace, extra: Extra) -> App {
    let mut app = App::new();
    app.insert_resource(extra);
    match extra {
        Extra::Nothing => app.add_systems(Update, update),
        Extra::Observer => app
            .add_systems(Update, update_and_tell)
            .add_observer(|_: On<Rested>, mut count: ResMut<Count>| count.0 += 1),
        Extra::Filter => app
            .add_systems(Update, update_and_tell)
            .add_systems(PostUpdate, workload::count_with::<IsResting>),
    };
    workload::app(app, pace, |left| Guard::Walking { left })
}

fn update(guards: Query<(&mut Guard, &mut Body)>, period: Res<Period>) {
    let Period(period) = *period;
    each!((mut guard, mut body) in guards => {
        guard.update(&mut body, period);
    });
}

fn update_and_tell(
    guards: Query<(Entity, &mut Guard, &mut Body)>,
    period: Res<Period>,
    extra: Res<Extra>,
    mut commands: Commands,
) {
    let Period(period) = *period;
    each!((entity, mut guard, mut body) in guards => {
        if guard.update(&mut body, period) {
            tell(&mut commands, entity, &guard, *extra);
        }
    });
}

#[cold]
fn tell(commands: &mut Commands, entity: Entity, guard: &Guard, extra: Extra) {
    match (extra, guard) {
        (Extra::Observer, Guard::Resting { .. }) => commands.trigger(Rested(entity)),
        (Extra::Filter, Guard::Resting { .. }) => _ = commands.entity(entity).insert(IsResting),
        (Extra::Filter, Guard::Walking { .. }) => _ = commands.entity(entity).remove::<IsResting>(),
        (Extra::Observer | Extra::Nothing, _) => {}
    }
}
