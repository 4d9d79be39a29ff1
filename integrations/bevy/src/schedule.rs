//! When the steps that were taken are reported.

use std::mem;

use bevy_app::prelude::*;
use bevy_app::{FixedMain, FixedMainScheduleOrder, MainScheduleOrder};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};

/// Observers that answer each step with another get this many turns, and then wait for the next
/// report. So two states that send a machine back and forth never hang the game.
const MAX_ROUNDS: usize = 16;

/// Runs [`report_steps`] between two of Bevy's schedules.
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ReportSteps;

/// Brings filters, observers, messages and screens up to date with the steps of all machines.
///
/// The plugins run it after `PostStartup`, before `FixedFirst`, after `FixedUpdate`, and before
/// both `Update` and `PostUpdate`. Add it between two systems of your own if the second must see
/// the first one's steps: `(think, report_steps, animate).chain()`.
///
/// A `SubApp` without those schedules runs it in its `update_schedule`.
pub fn report_steps(world: &mut World) {
    let Some(mut reporting) = world.get_resource_mut::<Reporting>() else { return };
    reporting.has_started_up = true;
    // A call from an `OnEnter` schedule finds none, and leaves the steps to the call around it.
    let report = Report { deliveries: mem::take(&mut reporting.deliveries), world };
    for round in 0..MAX_ROUNDS {
        let delivered = report.deliveries.iter().filter(|it| it(report.world, round == 0));
        if delivered.count() == 0 {
            break;
        }
    }
}

/// A round for one type of machine. It is told whether it is the first, and says if it had news.
type Delivery = fn(&mut World, bool) -> bool;

#[derive(Resource)]
pub struct Reporting {
    pub deliveries: Vec<Delivery>,
    /// Until then, a context may lack what the startup systems are yet to insert.
    pub has_started_up: bool,
}

/// Gives the deliveries back, even after a panic.
struct Report<'w> {
    world: &'w mut World,
    deliveries: Vec<Delivery>,
}

impl Drop for Report<'_> {
    fn drop(&mut self) {
        if let Some(mut reporting) = self.world.get_resource_mut::<Reporting>() {
            reporting.deliveries.append(&mut self.deliveries);
        }
    }
}

pub struct ReportingPlugin;

impl Plugin for ReportingPlugin {
    fn build(&self, app: &mut App) {
        let has_started_up = is_bare(app);
        app.insert_resource(Reporting { deliveries: Vec::new(), has_started_up });
        if is_bare(app) {
            return report_in_update_schedule(app);
        }

        let mut schedule = Schedule::new(ReportSteps);
        schedule.set_executor(SingleThreadedExecutor::new()).add_systems(report_steps);
        // A system in a schedule that runs anyway costs a fraction of one more schedule.
        let before_update = report_steps.after(RunFixedMainLoopSystems::AfterFixedMainLoop);
        app.add_schedule(schedule)
            .add_systems(RunFixedMainLoop, before_update)
            .add_systems(FixedMain, report_steps.before(FixedMain::run_fixed_main));

        let world = app.world_mut();
        let mut order = world.resource_mut::<MainScheduleOrder>();
        order.insert_startup_after(PostStartup, ReportSteps);
        order.insert_before(PostUpdate, ReportSteps);
        world.resource_mut::<FixedMainScheduleOrder>().insert_after(FixedUpdate, ReportSteps);
    }

    /// A `SubApp` may get its `update_schedule` after its plugins.
    fn finish(&self, app: &mut App) {
        if is_bare(app) {
            report_in_update_schedule(app);
        }
    }
}

/// Marks a `SubApp` whose `update_schedule` has its report.
#[derive(Resource)]
struct Scheduled;

fn report_in_update_schedule(app: &mut App) {
    if let Some(update) = app.main().update_schedule
        && !app.world().contains_resource::<Scheduled>()
    {
        // A closure, so that the user can still order systems against a `report_steps` of theirs.
        app.add_systems(update, |world: &mut World| report_steps(world)).insert_resource(Scheduled);
    }
}

/// Whether `app` lacks Bevy's main schedules, as a new `SubApp` does.
pub fn is_bare(app: &App) -> bool {
    !app.world().contains_resource::<MainScheduleOrder>()
}
