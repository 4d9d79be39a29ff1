//! The documented rules, on a plain `Vec`. This file decides whom a call reaches.

mod steps;

use std::collections::BTreeSet;
use std::ops::Range;

use statemachine::{Status, Step};

use crate::case::Case;
use crate::script::{Fault, Reply, Script};
use crate::spec::{Edge, Flag, Spec};
use crate::subject::{Call, Returned, View};
use crate::trace::{Entry, Hook, Label, Name};

type Stepped = Result<Status<u32>, Fault>;

pub struct Model {
    spec: &'static Spec,
    pub stack: Vec<Label>,
    pub trace: Vec<Entry>,
    pub cases_met: BTreeSet<Case>,
    pub edges_taken: BTreeSet<(Name, Edge)>,
}

impl Model {
    pub fn new(spec: &'static Spec) -> Self {
        Self {
            spec,
            stack: Vec::new(),
            trace: Vec::new(),
            cases_met: BTreeSet::new(),
            edges_taken: BTreeSet::new(),
        }
    }

    pub fn call(&mut self, call: Call, script: &mut Script) -> Returned {
        self.meet_if(self.stack.is_empty(), Case::CallWhileStopped);
        let returned = match call {
            Call::Update => self.update(script).map(Some),
            Call::Event => self.event(script).map(Some),
            Call::Render => self.visit(Hook::Render, self.lowest_visible(), script),
            Call::Broadcast => self.visit(Hook::Broadcast, 0, script),
            Call::Apply(source, edge, mark) => {
                let actor = self.topmost(source);
                self.meet_if(actor.is_none() && self.is_running(), Case::SourceMissing);
                self.apply(actor, edge, mark, script).map(Some)
            }
            Call::ApplyAny(edge, mark) => {
                let top = self.stack.len().checked_sub(1);
                let actor = top.filter(|&top| self.spec.shares(self.stack[top].name, edge));
                self.meet_if(actor != top, Case::AnyEdgeMissing);
                self.apply(actor, edge, mark, script).map(Some)
            }
            Call::Stop => {
                self.stop();
                Ok(None)
            }
            Call::Reenter => {
                self.reenter();
                Ok(None)
            }
        };
        self.meet_if(returned.is_err(), Case::HookFails);
        returned
    }

    /// Drops the machine, in favour of one with this stack.
    pub fn replace(&mut self, stack: Vec<Label>) {
        let old = std::mem::replace(&mut self.stack, stack);
        self.trace.extend(old.into_iter().rev().map(Entry::Dropped));
    }

    pub fn view(&self) -> View {
        let top = self.stack.last().copied();
        let top_layer = self.covered();
        let states = self.spec.states.iter();
        let found = states.map(|state| self.topmost(state.name));
        View {
            is_running: self.is_running(),
            depth: self.stack.len(),
            id: self.top_name(),
            current: top,
            query: top,
            stack: self.stack.clone(),
            visible: self.stack[self.lowest_visible()..].to_vec(),
            active: found.clone().map(|at| at >= Some(top_layer)).collect(),
            found: found.map(|at| Some(self.stack[at?])).collect(),
        }
    }

    /// The states under the top layer.
    pub fn covered(&self) -> usize {
        self.lowest_reached(|_| false)
    }

    fn update(&mut self, script: &mut Script) -> Stepped {
        if !self.is_running() {
            return Ok(Status::Stopped);
        }
        let lowest = self.lowest_reached(|state| self.spec.has(state.name, Flag::ThroughUpdate));
        for at in lowest..self.stack.len() {
            if let Reply::Take(edge, mark) = self.ask(Hook::Update, at, script)? {
                self.meet_if(at < self.covered(), Case::EdgeByThrough);
                return self.take(at, edge, mark, at < self.covered(), script);
            }
        }
        Ok(Status::Stayed)
    }

    fn event(&mut self, script: &mut Script) -> Stepped {
        if !self.is_running() {
            return Ok(Status::Stopped);
        }
        let lowest = self.lowest_reached(|state| self.spec.has(state.name, Flag::ThroughEvent));
        for at in (lowest..self.stack.len()).rev() {
            match self.ask(Hook::Event, at, script)? {
                Reply::Pass => {}
                Reply::Stay => return Ok(Status::Stayed),
                Reply::Take(edge, mark) => {
                    self.meet_if(at < self.covered(), Case::EdgeByThrough);
                    return self.take(at, edge, mark, at < self.covered(), script);
                }
            }
        }
        self.cases_met.insert(Case::EventUnhandled);
        Ok(Status::Unhandled)
    }

    fn visit(&mut self, hook: Hook, lowest: usize, script: &mut Script) -> Returned {
        for at in lowest..self.stack.len() {
            self.run(hook, at);
            script.outcome()?;
        }
        Ok(None)
    }

    fn apply(
        &mut self,
        actor: Option<usize>,
        edge: Edge,
        mark: u32,
        script: &mut Script,
    ) -> Stepped {
        if let Some(at) = actor {
            self.meet_if(at < self.covered(), Case::EdgeByApplyWhilePaused);
            return self.take(at, edge, mark, at < self.covered(), script);
        }
        let unused = match edge {
            Edge::Goto(name) | Edge::Push(name) | Edge::Reset(name) => {
                Some(self.spec.label(name, mark))
            }
            Edge::GotoWith(_) => Some(parcel(mark)),
            Edge::PopWith(name) => Some(Label { name, mark }),
            Edge::GotoInto(_) | Edge::Pop | Edge::Quit => None,
        };
        self.trace.extend(unused.map(Entry::Dropped));
        Ok(if self.is_running() { Status::Refused } else { Status::Stopped })
    }

    fn is_running(&self) -> bool {
        !self.stack.is_empty()
    }

    fn top_name(&self) -> Option<Name> {
        self.stack.last().map(|state| state.name)
    }

    fn topmost(&self, name: Name) -> Option<usize> {
        self.stack.iter().rposition(|state| state.name == name)
    }

    /// The layer that holds the state at `at`.
    fn layer(&self, at: usize) -> Range<usize> {
        let is_outermost = |&at: &usize| self.spec.state(self.stack[at].name).parent.is_none();
        let start = (0..=at).rfind(is_outermost);
        let end = (at + 1..self.stack.len()).find(is_outermost);
        start.expect("a layer has its parents")..end.unwrap_or(self.stack.len())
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

    fn lowest_visible(&self) -> usize {
        self.lowest_reached(|state| {
            let has = |flag| self.spec.has(state.name, flag);
            has(Flag::Transparent) || has(Flag::TransparentIfEven) && state.mark.is_multiple_of(2)
        })
    }

    fn run(&mut self, hook: Hook, at: usize) {
        let parents = self.stack[self.layer(at).start..at].iter().copied();
        let lent = parents.filter(|parent| self.spec.has(parent.name, Flag::Lend));
        self.trace.push(Entry::Ran(hook, self.stack[at], lent.collect()));
    }

    fn ask(&mut self, hook: Hook, at: usize, script: &mut Script) -> Result<Reply, Fault> {
        self.run(hook, at);
        script.reply(self.spec.state(self.stack[at].name).edges)
    }

    fn changed(&mut self, step: Step, from: Option<Name>, to: Option<Name>) {
        self.trace.push(Entry::Changed(step, from, to));
    }

    fn meet_if(&mut self, met: bool, case: Case) {
        if met {
            self.cases_met.insert(case);
        }
    }
}

fn parcel(mark: u32) -> Label {
    Label { name: "Parcel", mark }
}
