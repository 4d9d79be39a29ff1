//! What each step does to the model, hook by hook.

use std::ops::Range;

use statemachine::{Status, Step};

use super::{Model, Stepped, parcel};
use crate::case::Case;
use crate::script::{Reply, Script};
use crate::spec::Edge;
use crate::trace::{Entry, Hook, Label, Name};

impl Model {
    pub fn start(&mut self, state: Label) {
        self.enter(state, 0, 0);
        self.changed(Step::Start, None, self.top_name());
    }

    pub(super) fn stop(&mut self) {
        if let Some(top) = self.top_name() {
            self.exit(0..self.stack.len());
            self.changed(Step::Stop, Some(top), None);
        }
    }

    pub(super) fn reenter(&mut self) {
        for at in 0..self.stack.len() {
            if at > 0 && self.layer(at).start == at {
                self.pause(self.layer(at - 1));
            }
            self.run(Hook::Enter, at);
        }
        if self.is_running() {
            self.changed(Step::Start, None, self.top_name());
        }
    }

    /// The state at `at` takes an edge. In `receive` it is `paused` although nothing covers it.
    pub(super) fn take(
        &mut self,
        at: usize,
        edge: Edge,
        mark: u32,
        paused: bool,
        script: &mut Script,
    ) -> Stepped {
        self.edges_taken.insert((self.stack[at].name, edge));
        let (layer, depth) = (self.layer(at), self.stack.len());
        let from = Some(self.stack[layer.end - 1].name);
        match edge {
            Edge::Goto(target) | Edge::GotoWith(target) => {
                self.goto(at, edge, self.spec.label(target, mark), mark, paused);
            }
            Edge::GotoInto(target) => {
                let target = self.spec.label(target, self.stack[at].mark);
                self.goto(at, edge, target, mark, paused);
            }
            Edge::Push(target) => {
                self.meet_if(paused, Case::PausedPush);
                self.exit(layer.end..depth);
                if !paused {
                    self.pause(layer.clone());
                }
                self.enter(self.spec.label(target, mark), layer.end, 0);
                self.changed(Step::Push, from, self.top_name());
            }
            Edge::Pop | Edge::PopWith(_) => {
                self.meet_if(paused, Case::PausedPop);
                let popped = self.stack[layer.end - 1].name;
                self.exit(layer.start..depth);
                self.changed(Step::Pop, from, self.top_name());
                if let Edge::PopWith(name) = edge {
                    return self.deliver(Label { name, mark }, popped, script);
                }
                self.resume(self.layer(layer.start - 1));
            }
            Edge::Reset(target) => {
                self.meet_if(paused, Case::PausedReset);
                self.exit(0..depth);
                self.enter(self.spec.label(target, mark), 0, 0);
                self.changed(Step::Reset, from, self.top_name());
            }
            Edge::Quit => {
                self.meet_if(paused, Case::PausedQuit);
                self.exit(0..depth);
                self.changed(Step::Quit, from, None);
                return Ok(Status::Quit(mark));
            }
        }
        Ok(Status::Changed)
    }

    fn goto(&mut self, at: usize, edge: Edge, target: Label, mark: u32, paused: bool) {
        let (layer, depth) = (self.layer(at), self.stack.len());
        let from = self.stack[layer.end - 1].name;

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
        let parents_resume = paused && !layers_stay && kept > 0;
        let converts = !matches!(edge, Edge::Goto(_));
        let source_parents = &self.stack[layer.start..at];
        let to_ancestor = source_parents.iter().any(|state| state.name == target.name);

        self.meet_if(paused, Case::PausedGoto);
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
        let entered = self.enter(target, layer.start, kept);
        let to = self.stack[entered.end - 1].name;
        if layers_stay {
            self.pause(entered);
        }
        self.changed(Step::Goto, Some(from), Some(to));
    }

    /// Hands a value to the state of the top layer whose push led to the layer `popped`.
    fn deliver(&mut self, value: Label, popped: Name, script: &mut Script) -> Stepped {
        let layer = self.layer(self.stack.len() - 1);
        let pusher = layer.clone().find(|&at| self.leads_to(at, popped));
        let at = pusher.expect("some state pushed the layer");
        self.meet_if(at + 1 < layer.end, Case::ParentReceives);

        let reply = self.ask(Hook::Receive(value), at, script);
        self.trace.push(Entry::Dropped(value));
        if let Ok(Reply::Take(edge, mark)) = reply {
            self.cases_met.insert(Case::EdgeByReceive);
            return self.take(at, edge, mark, true, script);
        }
        self.meet_if(reply.is_ok(), Case::ReceiveStays);
        self.meet_if(reply.is_err(), Case::ReceiveFails);
        self.resume(layer);
        reply.map(|_| Status::Changed)
    }

    fn leads_to(&self, at: usize, layer: Name) -> bool {
        self.spec.pushed_layers[self.stack[at].name].contains(layer)
    }

    /// Enters `target` in the layer that starts at `start`, of which `kept` states already stand.
    fn enter(&mut self, target: Label, start: usize, kept: usize) -> Range<usize> {
        let layer = self.spec.layer_of(target.name);
        self.meet_if(layer[kept] != target.name, Case::MissingParentEntered);
        for (offset, &name) in layer.iter().enumerate().skip(kept) {
            let mark = if name == target.name { target.mark } else { 0 };
            self.stack.insert(start + offset, Label { name, mark });
            self.run(Hook::Enter, start + offset);
        }
        start + kept..start + layer.len()
    }

    fn exit(&mut self, states: Range<usize>) {
        for at in states.rev() {
            self.run(Hook::Exit, at);
            self.trace.push(Entry::Dropped(self.stack.remove(at)));
        }
    }

    fn convert(&mut self, at: usize, payload: Option<Label>) {
        self.run(Hook::Exit, at);
        let old = self.stack.remove(at);
        self.trace.extend([Entry::Converted(old), Entry::Dropped(old)]);
        self.trace.extend(payload.map(Entry::Dropped));
    }

    fn pause(&mut self, states: Range<usize>) {
        states.rev().for_each(|at| self.run(Hook::Pause, at));
    }

    fn resume(&mut self, states: Range<usize>) {
        states.for_each(|at| self.run(Hook::Resume, at));
    }
}
