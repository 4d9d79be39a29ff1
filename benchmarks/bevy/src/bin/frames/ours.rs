//! `statemachine-bevy`.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use statemachine::{Next, machine};
use statemachine_bevy::{Entered, InState, MachinePlugin};

use crate::workload::{self, Body, Count, Extra, Pace, Period, each};

#[machine(bevy, update(body: &mut Body, period: u32), derive(Component))]
enum Guard {
    #[state(initial, push(Resting))]
    Walking { left: u32 },
    #[state(pop)]
    Resting { left: u32 },
}

impl GuardHooks for Walking {
    fn update(&mut self, body: &mut Body, period: u32) -> Next<Guard, Self> {
        body.distance += 1;
        self.left -= 1;
        if self.left > 0 {
            return Next::stay();
        }
        self.left = period;
        Next::push(Resting { left: period })
    }
}

impl GuardHooks for Resting {
    fn update(&mut self, body: &mut Body, _: u32) -> Next<Guard, Self> {
        body.stamina += 1;
        self.left -= 1;
        if self.left > 0 { Next::stay() } else { Next::pop() }
    }
}

pub fn app(pace: Pace, extra: Extra) -> App {
    let (mut app, plugin) = (App::new(), MachinePlugin::<GuardMachine>::default());
    match extra {
        Extra::Nothing => app.add_plugins(plugin),
        Extra::Observer => app
            .add_plugins(plugin)
            .add_observer(|_: On<Entered<Resting>>, mut count: ResMut<Count>| count.0 += 1),
        Extra::Filter => app
            .add_plugins(plugin.filter::<InState<Resting>>())
            .add_systems(PostUpdate, workload::count_with::<InState<Resting>>),
    };
    app.add_systems(Update, update);
    workload::app(app, pace, |left| GuardMachine::starting_at(Walking { left }))
}

fn update(guards: Query<(&mut GuardMachine, &mut Body)>, period: Res<Period>) {
    let Period(period) = *period;
    each!((mut guard, mut body) in guards => {
        guard.update(&mut body, period);
    });
}
