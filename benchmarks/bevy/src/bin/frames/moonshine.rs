//! `moonshine-behavior`.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use moonshine_behavior::prelude::*;

use crate::workload::{self, Body, Count, Extra, IsResting, Pace, Period, each};

#[derive(Component, Debug, Reflect)]
enum Guard {
    Walking { left: u32 },
    Resting { left: u32, marks: bool },
}

impl Behavior for Guard {
    fn on_start(&self, _: Option<&Self>, mut commands: InstanceCommands<Self>) {
        if matches!(self, Self::Resting { marks: true, .. }) {
            commands.insert(IsResting);
        }
    }

    fn on_stop(&self, _: &Self, mut commands: InstanceCommands<Self>) {
        if matches!(self, Self::Resting { marks: true, .. }) {
            commands.remove::<IsResting>();
        }
    }
}

pub fn app(pace: Pace, extra: Extra) -> App {
    let mut app = App::new();
    app.add_plugins(BehaviorPlugin::<Guard>::default())
        .insert_resource(extra)
        .add_systems(Update, (update, transition::<Guard>).chain());
    match extra {
        Extra::Nothing => {}
        Extra::Observer => _ = app.add_observer(count_rest),
        Extra::Filter => _ = app.add_systems(PostUpdate, workload::count_with::<IsResting>),
    }
    workload::app(app, pace, |left| Guard::Walking { left })
}

/// Only a rest stands above the first state.
fn count_rest(start: OnStart<Guard>, mut count: ResMut<Count>) {
    count.0 += u64::from(start.index != BehaviorIndex::initial());
}

fn update(guards: Query<(BehaviorMut<Guard>, &mut Body)>, period: Res<Period>, extra: Res<Extra>) {
    let Period(period) = *period;
    each!((mut guard, mut body) in guards => {
        let body = &mut *body;
        match guard.current_mut() {
            Guard::Walking { left } => {
                body.distance += 1;
                *left -= 1;
                if *left == 0 {
                    *left = period;
                    guard.start(Guard::Resting { left: period, marks: *extra == Extra::Filter });
                }
            }
            Guard::Resting { left, .. } => {
                body.stamina += 1;
                *left -= 1;
                if *left == 0 {
                    guard.stop();
                }
            }
        }
    });
}
