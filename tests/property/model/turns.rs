//! What an update or an event does for each state that it reaches.

use statemachine::{Status, Step};

use super::reach::Reach;
use super::triggers::Moment;
use super::{Asked, Model, Stepped, Taking};
use crate::case::Case;
use crate::script::Reply;
use crate::spec::{Flag, List};
use crate::trace::Hook;

impl Model {
    pub(super) fn update(&mut self, hook: Hook) -> Stepped {
        if !self.is_running() {
            return Ok(Status::Stopped);
        }
        for at in 0..self.stack.len() {
            self.owed[at] = self.reach(hook, at);
            let stands_still = self.owed[at].is_none() && self.state(at).is_timed();
            self.meet_if(stands_still && hook == Hook::Update, Case::TimeStandsStill);
        }

        let mut status = Status::Stayed;
        let mut answer = self.ask_any_before(hook)?;
        loop {
            if let Some(taking) = answer {
                let layer = self.layer(taking.at);
                self.owed[..layer.end].fill(None);
                status = self.take(taking)?;
            }
            let mut owed = self.owed.iter_mut().enumerate();
            let Some((at, reach)) = owed.find_map(|(at, turn)| Some((at, turn.take()?))) else {
                return Ok(status);
            };
            if status == Status::Changed {
                let is_overlay = self.spec.is_overlay(self.stack[at].name);
                self.meet(if is_overlay { Case::OverlayGetsTurn } else { Case::WindowGetsTurn });
            }
            answer = self.update_turn(hook, at, reach)?;
            self.meet_if(answer.is_some() && status == Status::Changed, Case::TwoLayersStep);
        }
    }

    fn ask_any_before(&mut self, hook: Hook) -> Asked {
        let mut answer = self.ask_any_whens(Moment::Before(hook), |_| true)?;
        if let (None, Some(on)) = (answer, self.first_holding(&self.spec.any, List::On(hook), 0)) {
            answer = self.fire_any(on)?;
        }
        if let Some(taking) = answer {
            self.meet(Case::AnyBeforeUpdate(taking.edge.step()));
            let is_beneath = taking.edge.step() == Step::Goto && taking.at < self.covered();
            self.meet_if(is_beneath, Case::AnyTriggerUnderOverlay);
        }
        Ok(answer)
    }

    /// Time, `decide`, the `when`s, the method, the `on`s and the `after`.
    fn update_turn(&mut self, hook: Hook, at: usize, reach: Reach) -> Asked {
        self.meet_if(reach == Reach::OnlyWhilePaused, Case::UpdateWhilePaused);
        self.advance_time(hook, at);

        if reach == Reach::OnlyWhilePaused {
            self.meet_if(self.has(at, Flag::Decides), Case::NotAskedWhilePaused);
        } else if let Some(taking) = self.decide(at, Moment::Before(hook))? {
            self.meet(Case::DecidesBeforeUpdate);
            return Ok(Some(taking));
        }

        let mut answer = match self.ask(hook, at)? {
            Reply::Take(edge, mark) => Some(Taking::new(at, edge, mark, hook.name())),
            _ => self.ask_update_ons(hook, at)?,
        };
        if hook == Hook::Update && answer.is_some() {
            let is_due = self.known_duration(at).is_some_and(|it| self.stack[at].elapsed >= it);
            self.meet_if(is_due, Case::HookGoesBeforeTimer);
        } else if hook == Hook::Update {
            let an_on_holds = self.first_holding(self.state(at), List::On(hook), at).is_some();
            answer = self.check_timer(at, reach)?;
            self.meet_if(an_on_holds && answer.is_some(), Case::TimerFollowsOn);
        }
        if answer.is_some() {
            self.meet_edge_by(reach, at);
        }
        Ok(answer)
    }

    pub(super) fn event(&mut self) -> Stepped {
        if !self.is_running() {
            return Ok(Status::Stopped);
        }
        let hook = Hook::Event;
        for at in (0..self.stack.len()).rev() {
            let Some(reach) = self.reach(hook, at) else { continue };
            self.meet_if(reach == Reach::OnlyWhilePaused, Case::EventWhilePaused);
            let reply = self.ask(hook, at)?;
            let answer = match (reply, self.first_holding(self.state(at), List::On(hook), at)) {
                (Reply::Take(edge, mark), on) => {
                    self.meet_if(on.is_some(), Case::HookGoesBeforeOn);
                    Some(Taking::new(at, edge, mark, hook.name()))
                }
                (Reply::Pass, None) => continue,
                (Reply::Pass, Some(on)) => {
                    self.meet_if(on.edge.is_none(), Case::OnConsumesEvent);
                    self.fire(on, at)?
                }
                (Reply::Stay | Reply::SetTime(_), Some(on)) => {
                    self.meet(Case::OnFollowsStay);
                    self.fire(on, at)?
                }
                (Reply::Stay | Reply::SetTime(_), None) => None,
            };
            let Some(taking) = answer else {
                let waits = (0..at).any(|below| self.has(below, Flag::WhilePaused(hook)));
                self.meet_if(waits && at >= self.covered(), Case::EventConsumedAbove);
                return Ok(Status::Stayed);
            };
            self.meet_edge_by(reach, at);
            return self.take(taking);
        }

        let Some(on) = self.first_holding(&self.spec.any, List::On(hook), 0) else {
            self.meet(Case::EventUnhandled);
            return Ok(Status::Unhandled);
        };
        self.meet(Case::AnyGetsEvent);
        self.fire_any(on)?.map_or(Ok(Status::Stayed), |taking| self.take(taking))
    }

    fn meet_edge_by(&mut self, reach: Reach, at: usize) {
        match reach {
            Reach::Open => self.meet_if(at < self.covered(), Case::EdgeByThrough),
            Reach::OnlyWhilePaused => self.meet(Case::EdgeWhilePaused),
        }
    }
}
