//! Whom each hook reaches, and what an update does for each of them.

use statemachine::Status;

use super::{Model, Stepped, Taking};
use crate::case::Case;
use crate::script::{Reply, Script};
use crate::spec::Flag;
use crate::subject::Returned;
use crate::trace::{Hook, Label};

/// How a hook comes to a state.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reach {
    /// The state is in the top layer, or in one that `through` opens.
    Open,
    OnlyWhilePaused,
}

impl Model {
    pub(super) fn update(&mut self, hook: Hook, dt: u32, script: &mut Script) -> Stepped {
        if !self.is_running() {
            return Ok(Status::Stopped);
        }
        let reaches: Vec<_> = (0..self.stack.len()).map(|at| self.reach(hook, at)).collect();
        for (at, reach) in reaches.into_iter().enumerate() {
            let Some(reach) = reach else {
                self.meet_if(self.is_timed(at) && hook == Hook::Update, Case::TimeStandsStill);
                continue;
            };
            self.meet_if(reach == Reach::OnlyWhilePaused, Case::UpdateWhilePaused);
            self.advance_time(hook, at, dt);

            if reach == Reach::OnlyWhilePaused {
                self.meet_if(self.has(at, Flag::Decides), Case::NotAskedWhilePaused);
            } else if let Some(taking) = self.decide(at..at + 1, script)? {
                self.meet(Case::DecidesBeforeUpdate);
                return self.take(taking, script);
            }

            if let Reply::Take(edge, mark) = self.ask(hook, at, script)? {
                let is_due = hook == Hook::Update && self.due_edge(at, script).is_some();
                self.meet_if(is_due, Case::HookGoesBeforeTimer);
                return self.take_reached(Taking::new(at, edge, mark, hook.name()), reach, script);
            }

            if let Some(taking) = self.check_timer(hook, at, reach, script) {
                return self.take_reached(taking, reach, script);
            }
        }
        Ok(Status::Stayed)
    }

    pub(super) fn event(&mut self, script: &mut Script) -> Stepped {
        if !self.is_running() {
            return Ok(Status::Stopped);
        }
        let hook = Hook::Event;
        for at in (0..self.stack.len()).rev() {
            let Some(reach) = self.reach(hook, at) else { continue };
            self.meet_if(reach == Reach::OnlyWhilePaused, Case::EventWhilePaused);
            match self.ask(hook, at, script)? {
                Reply::Pass => {}
                Reply::Stay | Reply::SetTime(_) => {
                    let waits = (0..at).any(|below| self.has(below, Flag::WhilePaused(hook)));
                    self.meet_if(waits && at >= self.covered(), Case::EventConsumedAbove);
                    return Ok(Status::Stayed);
                }
                Reply::Take(edge, mark) => {
                    let taking = Taking::new(at, edge, mark, hook.name());
                    return self.take_reached(taking, reach, script);
                }
            }
        }
        self.meet(Case::EventUnhandled);
        Ok(Status::Unhandled)
    }

    pub(super) fn visit(&mut self, hook: Hook, lowest: usize, script: &mut Script) -> Returned {
        for at in lowest..self.stack.len() {
            self.run(hook, at);
            script.outcome()?;
        }
        Ok(None)
    }

    /// The states under the top layer.
    pub fn covered(&self) -> usize {
        self.lowest_reached(|_| false)
    }

    pub(super) fn lowest_visible(&self) -> usize {
        self.lowest_reached(|state| {
            let has = |flag| self.spec.has(state.name, flag);
            has(Flag::Transparent) || has(Flag::TransparentIfEven) && state.mark.is_multiple_of(2)
        })
    }

    fn reach(&mut self, hook: Hook, at: usize) -> Option<Reach> {
        let lowest = self.lowest_reached(|state| self.spec.has(state.name, Flag::Through(hook)));
        let listens = |at| self.has(at, Flag::WhilePaused(hook));
        let (it_listens, parent_listens) = (listens(at), (self.layer(at).start..at).any(listens));
        if at >= lowest {
            self.meet_if(it_listens && at < self.covered(), Case::ReachedBothWays);
            return Some(Reach::Open);
        }
        self.meet_if(parent_listens && !it_listens, Case::ChildStaysPaused);
        it_listens.then_some(Reach::OnlyWhilePaused)
    }

    fn take_reached(&mut self, taking: Taking, reach: Reach, script: &mut Script) -> Stepped {
        match reach {
            Reach::Open => self.meet_if(taking.at < self.covered(), Case::EdgeByThrough),
            Reach::OnlyWhilePaused => self.meet(Case::EdgeWhilePaused),
        }
        self.take(taking, script)
    }

    /// Where the highest layer starts in which no state `lets_through`, or else 0.
    fn lowest_reached(&self, lets_through: impl Fn(&Label) -> bool) -> usize {
        let mut lowest = self.stack.len();
        while lowest > 0 {
            let layer = self.layer(lowest - 1);
            lowest = layer.start;
            if !self.stack[layer].iter().any(&lets_through) {
                break;
            }
        }
        lowest
    }
}
