//! The clock and the timers.

use super::reach::Reach;
use super::{Model, Taking};
use crate::case::Case;
use crate::script::Script;
use crate::spec::{Clock, Edge};
use crate::trace::Hook;

impl Model {
    pub(super) fn is_timed(&self, at: usize) -> bool {
        self.spec.state(self.stack[at].name).is_timed()
    }

    pub(super) fn advance_time(&mut self, hook: Hook, at: usize, dt: u32) {
        let Some(clock) = self.spec.clock.filter(|_| self.is_timed(at)) else { return };
        if hook != Hook::Update {
            return self.meet(Case::OtherUpdateLeavesTime);
        }
        let passed = match clock {
            Clock::Parameter => dt,
            Clock::Calls => 1,
        };
        let elapsed = self.stack[at].elapsed;
        self.meet_if(elapsed.checked_add(passed).is_none(), Case::TimeSaturates);
        self.stack[at].elapsed = elapsed.saturating_add(passed);
    }

    /// The edge of this state's `after`, if its time is up.
    pub(super) fn due_edge(&mut self, at: usize, script: &Script) -> Option<Edge> {
        let (duration, edge) = self.spec.state(self.stack[at].name).timer()?;
        let (elapsed, duration) = (self.stack[at].elapsed, self.number(duration, at, script));
        self.meet_if(elapsed < duration, Case::TimerWaits);
        self.meet_if(elapsed == duration, Case::TimeIsJustUp);
        self.meet_if(elapsed > duration, Case::TimeOvershoots);
        (elapsed >= duration).then_some(edge)
    }

    pub(super) fn check_timer(
        &mut self,
        hook: Hook,
        at: usize,
        reach: Reach,
        script: &Script,
    ) -> Option<Taking> {
        let name = self.stack[at].name;
        let edge = self.due_edge(at, script).filter(|_| hook == Hook::Update)?;
        match edge {
            Edge::Push(_) if reach == Reach::OnlyWhilePaused => {
                self.meet(Case::TimerPushWaits);
                return None;
            }
            Edge::Push(_) => {
                self.meet(Case::TimerRestartsOnPush);
                self.stack[at].elapsed = 0;
            }
            Edge::Goto(target) if target != name && self.spec.path(target).contains(&name) => {
                self.meet(Case::TimerRestartsOnGoto);
                self.stack[at].elapsed = 0;
            }
            _ => {}
        }
        self.meet_if(at < self.covered(), Case::PausedTimerFires);
        self.timers_fired.insert(name);
        Some(Taking::new(at, edge, 0, "after"))
    }
}
