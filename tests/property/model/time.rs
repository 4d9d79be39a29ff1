//! The clock and the timers.

use std::ops::Range;

use super::reach::Reach;
use super::{Asked, Model, Taking};
use crate::case::Case;
use crate::spec::{Clock, Edge, List, Number};
use crate::trace::{Hook, Label};

impl Model {
    pub(super) fn advance_time(&mut self, hook: Hook, at: usize) {
        if !self.state(at).is_timed() {
            return;
        }
        if hook != Hook::Update {
            return self.meet(Case::OtherUpdateLeavesTime);
        }
        let (elapsed, passed) = (self.stack[at].elapsed, self.time_passed());
        self.meet_if(elapsed.checked_add(passed).is_none(), Case::TimeSaturates);
        self.stack[at].elapsed = elapsed.saturating_add(passed);
    }

    fn time_passed(&self) -> u32 {
        if self.spec.clock == Some(Clock::Calls) { 1 } else { self.argument }
    }

    /// The duration of a state's `after`, unless that has yet to be drawn.
    pub(super) fn known_duration(&self, at: usize) -> Option<u32> {
        match self.state(at).duration()? {
            Number::Drawn => self.stack[at].duration,
            number => Some(self.read(number, at)),
        }
    }

    /// The duration of a state's `after`. If it is drawn now, that is `case`.
    fn duration(&mut self, at: usize, case: Case) -> Option<u32> {
        if self.state(at).duration()? == Number::Drawn {
            let kept = self.stack[at].duration;
            self.meet(if kept.is_some() { Case::OnceIsKept } else { case });
            self.stack[at].duration = kept.or_else(|| Some(self.script.draw()));
        }
        self.known_duration(at)
    }

    pub(super) fn check_timer(&mut self, at: usize, reach: Reach) -> Asked {
        let Some(duration) = self.duration(at, Case::OnceWhenNeeded) else { return Ok(None) };
        let elapsed = self.stack[at].elapsed;
        self.meet_if(elapsed == duration, Case::TimeIsJustUp);
        self.meet_if(elapsed > duration, Case::TimeOvershoots);
        if elapsed < duration {
            self.meet(Case::TimerWaits);
            return Ok(None);
        }
        let Some(trigger) = self.first_holding(self.state(at), List::After, at) else {
            self.meet(Case::TimerStaysDue);
            return Ok(None);
        };
        let waiting = match reach {
            Reach::Open => Case::TimerPushWaitsThoughOpen,
            Reach::OnlyWhilePaused => Case::TimerPushWaits,
        };
        if self.would_replace_cover(trigger, at, waiting) {
            return Ok(None);
        }
        let Some(taking) = self.fire(trigger, at)? else { return Ok(None) };
        self.meet_if(at < self.covered(), Case::PausedTimerFires);
        self.restart_if_outlasting(taking);
        Ok(Some(Taking { spare: self.spare(elapsed, duration), ..taking }))
    }

    fn restart_if_outlasting(&mut self, Taking { at, edge, trigger, .. }: Taking) {
        let state = self.stack[at];
        match edge {
            Edge::Push(_) => self.meet(Case::TimerRestartsOnPush),
            Edge::Goto(target) if self.spec.is_descendant(target, state.name) => {
                self.meet(Case::TimerRestartsOnGoto);
                let is_when = trigger.is_some_and(|trigger| !trigger.condition.is_empty());
                let is_active = self.is_active_descendant(target, at);
                self.meet_if(is_when && is_active, Case::WhenInAfterRestartsChild);
            }
            _ => return,
        }
        self.meet_if(state.duration.is_some(), Case::OnceRestarts);
        self.stack[at] = Label { elapsed: 0, duration: None, ..state };
    }

    /// What a timer that fires leaves of this update's time.
    fn spare(&mut self, elapsed: u32, duration: u32) -> Option<u32> {
        let spare = Some(elapsed - duration).filter(|&spare| spare > 0)?;
        let was_due_before = spare >= self.time_passed();
        self.meet_if(was_due_before, Case::NoSpareTimeIfDueBefore);
        (self.spec.clock == Some(Clock::Parameter) && !was_due_before).then_some(spare)
    }

    pub(super) fn draw_durations(&mut self, layer: Range<usize>) {
        for at in layer {
            self.duration(at, Case::OnceOnArrival);
        }
    }

    /// Offers spare time to the timers of `layer`, which decisions may have led to.
    pub(super) fn offer(&mut self, spare: u32, layer: Range<usize>, follows_decisions: bool) {
        for at in layer.clone() {
            if !self.state(at).is_timed() {
                continue;
            }
            if self.stack[at].elapsed > 0 {
                self.meet(Case::SpareTimeSkipsRunningTimer);
            } else if self.duration(at, Case::OnceWhenNeeded).is_some_and(|it| spare >= it) {
                self.meet(Case::SpareTimeWouldUseUpTimer);
            } else {
                self.meet(Case::SpareTimeKept);
                self.meet_if(at + 1 < layer.end, Case::SpareTimeForParent);
                self.meet_if(at < self.covered(), Case::SpareTimeWhilePaused);
                self.meet_if(follows_decisions, Case::SpareTimeAfterDecisions);
                self.stack[at].elapsed = spare;
            }
        }
    }
}
