//! Shows the siege in the browser, with the cargo feature `inspector`.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use statemachine_inspector::watch;

use crate::enemy::EnemyMachine;
use crate::screens::ScreenMachine;
use crate::siege::Fighting;

pub fn plugin(app: &mut App) {
    statemachine_inspector::start();
    app.add_systems(Update, watch_machines.after(Fighting));
}

fn watch_machines(screens: Res<ScreenMachine>, enemies: Query<(Entity, &EnemyMachine)>) {
    watch!("screens", screens);
    for (entity, machine) in enemies {
        watch!("enemy", entity, machine);
    }
}
