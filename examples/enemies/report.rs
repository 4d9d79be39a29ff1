//! What happened, as told by the enemies' `Stepped` messages alone.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use statemachine::Step;
use std::collections::{BTreeMap, HashMap};
use std::fmt::{self, Display};

use crate::enemy::{EnemyId, Stepped};

pub fn plugin(app: &mut App) {
    app.init_resource::<Report>().add_systems(PostUpdate, record);
}

#[derive(Resource, Default, Debug, PartialEq)]
pub struct Report {
    states: HashMap<Entity, EnemyId>,
    steps: BTreeMap<Step, usize>,
}

impl Report {
    pub fn enemies_in(&self, state: EnemyId) -> usize {
        self.states.values().filter(|&&id| id == state).count()
    }

    pub fn steps(&self, step: Step) -> usize {
        self.steps.get(&step).copied().unwrap_or(0)
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{:4} marching, {:4} attacking, {:4} stunned, {:4} dying, {:4} gone",
            self.enemies_in(EnemyId::March),
            self.enemies_in(EnemyId::Attack),
            self.enemies_in(EnemyId::Stunned),
            self.enemies_in(EnemyId::Dying),
            self.steps(Step::Quit),
        )
    }
}

fn record(mut steps: MessageReader<Stepped>, mut report: ResMut<Report>) {
    for &Stepped { entity, change } in steps.read() {
        *report.steps.entry(change.step).or_default() += 1;
        match change.to {
            Some(state) => report.states.insert(entity, state),
            None => report.states.remove(&entity),
        };
    }
}
