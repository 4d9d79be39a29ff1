//! What each step does to the model, hook by hook.

use std::ops::Range;

use statemachine::Step;

use super::{Model, Taking, parcel};
use crate::case::Case;
use crate::script::{Fault, Reply, Script};
use crate::spec::{Edge, Flag};
use crate::trace::{Changed, Declared, Entry, Hook, Label, Name};

pub(super) enum Outcome {
    /// The step is complete, and has entered or uncovered this layer.
    Arrived(Range<usize>),
    /// `receive` has answered with an edge.
    Answered(Taking),
    Quit(u32),
}

impl Model {
    pub fn start(&mut self, state: Label) {
        self.enter(state, 0, 0);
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
            self.run(Hook::Enter, at);
        }
        if self.is_running() {
            self.changed(Changed::without_edge(Step::Start, None, self.top_name(), "reenter"));
        }
    }

    /// Takes one step. In `receive` a state is `paused` although nothing covers it.
    pub(super) fn step(
        &mut self,
        taking: Taking,
        paused: bool,
        script: &mut Script,
    ) -> Result<Outcome, Fault> {
        let Taking { at, edge, mark, .. } = taking;
        self.edges_taken.insert((self.stack[at].name, edge));
        self.meet_if(paused, Case::Paused(edge.step()));
        let (layer, depth) = (self.layer(at), self.stack.len());
        let change = self.describe(taking);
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
                let entered = self.enter(self.spec.label(target, mark), layer.end, 0);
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
                self.enter(self.spec.label(target, mark), 0, 0)
            }
            Edge::Quit => {
                self.exit(0..depth);
                self.changed(change);
                return Ok(Outcome::Quit(if self.spec.has_output { mark } else { 0 }));
            }
        };
        self.changed(Changed { to: Some(self.stack[arrived.end - 1].name), ..change });

        match edge {
            Edge::PopWith(name) => return self.deliver(Label::new(name, mark), popped, script),
            Edge::Pop => self.resume(arrived.clone()),
            _ => {}
        }
        Ok(Outcome::Arrived(arrived))
    }

    /// What `on_change` will hear, but for where the step leads.
    fn describe(&mut self, taking: Taking) -> Changed {
        let Taking { at, edge, cause, is_any_state, .. } = taking;
        let (name, layer) = (self.stack[at].name, self.layer(at));
        let by = (!is_any_state).then_some(name);
        let is_repeated = self.has(at, Flag::Repeats(edge));
        let is_shared = !is_repeated && self.spec.is_in_any(name, edge);

        self.meet_if(at + 1 < layer.end, Case::ParentTakesEdge);
        self.meet_if(by.is_some() && is_shared, Case::StateTakesEdgeOfAny);
        self.meet_if(by.is_some() && is_repeated, Case::OwnEdgeGoesBeforeAny);
        self.meet_if(by.is_none() && is_repeated, Case::AnyStateSkipsOwnEdge);

        let declared = Declared {
            step: edge.step(),
            from: by.filter(|_| !is_shared),
            to: edge.target(),
            popped: if let Edge::PopWith(value) = edge { Some(value) } else { None },
        };
        let from = Some(self.stack[layer.end - 1].name);
        Changed { step: edge.step(), from, to: None, by, edge: Some(declared), cause }
    }

    /// Returns the layer as it stands afterwards.
    fn goto(&mut self, taking: Taking, target: Label, paused: bool) -> Range<usize> {
        let Taking { at, edge, mark, .. } = taking;
        let (layer, depth) = (self.layer(at), self.stack.len());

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
        let entered = self.enter(target, layer.start, kept);
        if layers_stay || self.is_under_overlay() {
            self.pause(entered.clone());
        }
        layer.start..entered.end
    }

    /// Hands a value to the state of the top layer whose push led to the layer `popped`.
    fn deliver(
        &mut self,
        value: Label,
        popped: Name,
        script: &mut Script,
    ) -> Result<Outcome, Fault> {
        let layer = self.layer(self.stack.len() - 1);
        let pusher = layer.clone().find(|&at| self.leads_to(at, popped));
        let at = pusher.expect("some state pushed the layer");
        self.meet_if(at + 1 < layer.end, Case::ParentReceives);

        let reply = self.ask(Hook::Receive(value), at, script);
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

    /// Enters `target` in the layer that starts at `start`, of which `kept` states already stand.
    fn enter(&mut self, target: Label, start: usize, kept: usize) -> Range<usize> {
        let layer = self.spec.built_around(target);
        if layer[kept].name != target.name {
            let has_data = self.spec.state(layer[kept].name).has_data;
            self.meet(if has_data { Case::DefaultParentEntered } else { Case::UnitParentEntered });
        }
        for (offset, &state) in layer.iter().enumerate().skip(kept) {
            self.stack.insert(start + offset, state);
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
        if !self.is_under_overlay() {
            states.for_each(|at| self.run(Hook::Resume, at));
        }
    }

    fn changed(&mut self, change: Changed) {
        self.trace.push(Entry::Changed(change));
    }
}
