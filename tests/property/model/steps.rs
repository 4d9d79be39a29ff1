//! What each step does to the model, hook by hook.

use std::ops::Range;

use statemachine::Step;

use super::{Model, Taking, parcel};
use crate::case::Case;
use crate::script::{Fault, Reply};
use crate::spec::Edge;
use crate::trace::{Changed, Entry, Hook, Label, Name};

pub(super) enum Outcome {
    /// The step is complete, and has entered or uncovered this layer.
    Arrived(Range<usize>),
    /// `receive` has answered with an edge.
    Answered(Taking),
    Quit(u32),
}

impl Model {
    pub fn start(&mut self, state: Label) {
        self.enter(state, 0, 0, None);
        self.changed(Changed::without_edge(Step::Start, None, self.top_name(), "start"));
    }

    pub(super) fn stop(&mut self) {
        if let Some(top) = self.top_name() {
            self.exit(0..self.stack.len());
            self.changed(Changed::without_edge(Step::Stop, Some(top), None, "stop"));
        }
    }

    pub(super) fn reenter(&mut self) {
        for at in 0..self.stack.len() {
            if at > 0 && self.layer(at).start == at {
                self.pause(self.layer(at - 1));
            }
            self.run_enter(at);
        }
        if self.is_running() {
            self.changed(Changed::without_edge(Step::Start, None, self.top_name(), "reenter"));
        }
    }

    /// Takes one step. In `receive` a state is `paused` although nothing covers it.
    pub(super) fn step(&mut self, taking: Taking, paused: bool) -> Result<Outcome, Fault> {
        let Taking { at, edge, mark, .. } = taking;
        self.meet_if(paused, Case::Paused(edge.step()));
        let (layer, depth) = (self.layer(at), self.stack.len());
        let (change, source) = (self.describe(taking), self.source(taking));
        let popped = self.stack[layer.end - 1].name;

        let arrived = match edge {
            Edge::Goto(target) | Edge::GotoWith(target) => {
                self.goto(taking, self.spec.label(target, mark), paused)
            }
            Edge::GotoInto(target) => {
                self.goto(taking, self.spec.label(target, self.stack[at].mark), paused)
            }
            Edge::Push(target) => {
                self.exit(layer.end..depth);
                if !paused {
                    self.pause(layer.clone());
                }
                let entered = self.enter(self.spec.label(target, mark), layer.end, 0, Some(source));
                if self.is_under_overlay() {
                    self.pause(entered.clone());
                }
                entered
            }
            Edge::Pop | Edge::PopWith(_) => {
                self.exit(layer.start..depth);
                self.layer(layer.start - 1)
            }
            Edge::Reset(target) => {
                self.exit(0..depth);
                self.enter(self.spec.label(target, mark), 0, 0, Some(source))
            }
            Edge::Quit => {
                self.exit(0..depth);
                self.changed(change);
                return Ok(Outcome::Quit(if self.spec.has_output { mark } else { 0 }));
            }
        };
        self.changed(Changed { to: Some(self.stack[arrived.end - 1].name), ..change });

        match edge {
            Edge::PopWith(name) => return self.deliver(Label::new(name, mark), popped),
            Edge::Pop => self.resume(arrived.clone()),
            _ => {}
        }
        Ok(Outcome::Arrived(arrived))
    }

    /// The state that an edge comes from, to a `history`. `any(..)` looks beneath the overlays.
    fn source(&self, taking: Taking) -> Name {
        let at = if taking.is_any_state { self.under_overlays() } else { taking.at };
        self.stack[at].name
    }

    /// Returns the layer as it stands afterwards.
    fn goto(&mut self, taking: Taking, target: Label, paused: bool) -> Range<usize> {
        let Taking { at, edge, mark, .. } = taking;
        let (layer, depth, source) = (self.layer(at), self.stack.len(), self.source(taking));
        self.owed[layer.clone()].fill(None);

        // The target's proper ancestors stand, as far as they are the source or its ancestors.
        let mut ancestors = self.spec.path(target.name);
        ancestors.pop();
        let shared = self.stack[layer.start..=at].iter().zip(ancestors);
        let kept = shared.take_while(|(state, name)| state.name == *name).count();
        let standing = layer.start..layer.start + kept;

        let is_covered = layer.end < depth;
        let layers_stay = is_covered && {
            let above = self.stack[self.layer(layer.end).end - 1].name;
            standing.clone().any(|at| self.leads_to(at, above))
        };
        let parents_resume = paused && !layers_stay && kept > 0 && !self.is_under_overlay();
        let converts = !matches!(edge, Edge::Goto(_));
        let source_parents = &self.stack[layer.start..at];
        let to_ancestor = source_parents.iter().any(|state| state.name == target.name);

        self.meet_if(to_ancestor, Case::GotoAncestor);
        self.meet_if(standing.contains(&at), Case::GotoDescendant);
        self.meet_if(converts && at + 1 < layer.end, Case::ConvertParent);
        self.meet_if(layers_stay, Case::LayersAboveStay);
        self.meet_if(parents_resume && is_covered, Case::ParentsResumeAfterLayersExit);
        self.meet_if(parents_resume && !is_covered, Case::ParentsResumeAfterReceive);

        if !layers_stay {
            self.exit(layer.end..depth);
        }
        if converts {
            self.exit(at + 1..layer.end);
            self.convert(at, matches!(edge, Edge::GotoWith(_)).then(|| parcel(mark)));
            self.exit(standing.end..at);
        } else {
            self.exit(standing.end..layer.end);
        }
        if parents_resume {
            self.resume(standing.clone());
        }
        let entered = self.enter(target, layer.start, kept, Some(source));
        if layers_stay || self.is_under_overlay() {
            self.pause(entered.clone());
        }
        layer.start..entered.end
    }

    /// Hands a value to the state of the top layer whose push led to the layer `popped`.
    fn deliver(&mut self, value: Label, popped: Name) -> Result<Outcome, Fault> {
        let layer = self.layer(self.stack.len() - 1);
        let pusher = layer.clone().find(|&at| self.leads_to(at, popped));
        let at = pusher.expect("some state pushed the layer");
        self.meet_if(at + 1 < layer.end, Case::ParentReceives);

        let reply = self.ask(Hook::Receive(value), at);
        self.trace.push(Entry::Dropped(value));
        if let Ok(Reply::Take(edge, mark)) = reply {
            self.meet(Case::EdgeByReceive);
            return Ok(Outcome::Answered(Taking::new(at, edge, mark, "receive")));
        }
        self.meet_if(reply.is_ok(), Case::ReceiveStays);
        self.meet_if(reply.is_err(), Case::ReceiveFails);
        self.resume(layer.clone());
        reply.map(|_| Outcome::Arrived(layer))
    }

    fn leads_to(&self, at: usize, layer: Name) -> bool {
        self.spec.pushed_layers[self.stack[at].name].contains(layer)
    }

    fn exit(&mut self, states: Range<usize>) {
        for at in states.rev() {
            self.run(Hook::Exit, at);
            let state = self.remove(at);
            self.trace.push(Entry::Dropped(state));
        }
    }

    fn convert(&mut self, at: usize, payload: Option<Label>) {
        self.run(Hook::Exit, at);
        let old = self.remove(at);
        self.trace.extend([Entry::Converted(old), Entry::Dropped(old)]);
        self.trace.extend(payload.map(Entry::Dropped));
    }

    fn pause(&mut self, states: Range<usize>) {
        states.rev().for_each(|at| self.run(Hook::Pause, at));
    }

    fn resume(&mut self, states: Range<usize>) {
        if !self.is_under_overlay() {
            states.for_each(|at| self.run(Hook::Resume, at));
        }
    }

    fn changed(&mut self, change: Changed) {
        self.trace.push(Entry::Changed(change));
    }
}
