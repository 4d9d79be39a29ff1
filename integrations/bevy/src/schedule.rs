//! When the steps that were taken are reported.

use std::mem;

use bevy_app::prelude::*;
use bevy_app::{FixedMainScheduleOrder, MainScheduleOrder};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};

/// Observers that answer each step with another get this many turns, and then wait for the next
/// report. So two states that send a machine back and forth never hang the game.
const MAX_ROUNDS: usize = 16;

/// Runs [`report_steps`] between two of Bevy's schedules.
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct ReportSteps;

/// Brings filters, observers, messages and screens up to date with the steps of all machines.
///
/// The plugins run it after `PostStartup`, between `PreUpdate` and the fixed updates, after each
/// `FixedUpdate`, and between `Update` and `PostUpdate`. Add it between two systems of your own if
/// the second must see the first one's steps: `(think, report_steps, animate).chain()`.
pub fn report_steps(world: &mut World) {
    let mut reporting = world.resource_mut::<Reporting>();
    reporting.has_started_up = true;
    // A call from an `OnEnter` schedule finds none, and leaves the steps to the call around it.
    let deliveries = mem::take(&mut reporting.deliveries);
    for _ in 0..MAX_ROUNDS {
        let delivered = deliveries.iter().filter(|deliver| deliver(world)).count();
        if delivered == 0 {
            break;
        }
    }
    world.resource_mut::<Reporting>().deliveries = deliveries;
}

#[derive(Resource, Default)]
pub struct Reporting {
    /// One for each type of machine.
    pub deliveries: Vec<fn(&mut World) -> bool>,
    has_started_up: bool,
}

impl Reporting {
    /// Until then, a context may lack what the startup systems are yet to insert.
    pub fn has_started_up(&self) -> bool {
        self.has_started_up
    }
}

pub struct ReportingPlugin;

impl Plugin for ReportingPlugin {
    fn build(&self, app: &mut App) {
        let mut schedule = Schedule::new(ReportSteps);
        schedule.set_executor(SingleThreadedExecutor::new()).add_systems(report_steps);
        app.add_schedule(schedule).init_resource::<Reporting>();
        // A system in a schedule that runs anyway costs a fraction of one more schedule.
        let before_fixed = report_steps.before(RunFixedMainLoopSystems::BeforeFixedMainLoop);
        app.add_systems(RunFixedMainLoop, before_fixed);

        let world = app.world_mut();
        let mut order = world.resource_mut::<MainScheduleOrder>();
        order.insert_startup_after(PostStartup, ReportSteps);
        order.insert_before(PostUpdate, ReportSteps);
        world.resource_mut::<FixedMainScheduleOrder>().insert_after(FixedUpdate, ReportSteps);
    }
}

/// Reports ahead of Bevy's `StateTransition` too, so that sub-states follow a screen at once.
pub struct EarlyReportingPlugin;

impl Plugin for EarlyReportingPlugin {
    fn build(&self, app: &mut App) {
        app.world_mut().resource_mut::<MainScheduleOrder>().insert_after(PreUpdate, ReportSteps);
    }
}
