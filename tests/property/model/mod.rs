//! The documented rules, on a plain `Vec`.

mod decisions;
mod overlays;
mod reach;
mod steps;
mod time;

use std::collections::BTreeSet;
use std::ops::Range;

use statemachine::Status;

use crate::case::Case;
use crate::script::{Fault, Reply, Script};
use crate::spec::{Edge, Flag, Number, Spec};
use crate::subject::{Call, Returned, View};
use crate::trace::{Entry, Hook, Label, Name};

type Stepped = Result<Status<u32>, Fault>;

pub struct Model {
    spec: &'static Spec,
    pub stack: Vec<Label>,
    /// The overlays above a step, and what they have pushed, for as long as it runs.
    set_aside: Vec<Label>,
    /// The states that have taken an edge from `decide` in this call.
    decided: BTreeSet<Name>,
    pub trace: Vec<Entry>,
    pub cases_met: BTreeSet<Case>,
    pub edges_taken: BTreeSet<(Name, Edge)>,
    pub timers_fired: BTreeSet<Name>,
}

/// An edge that is about to be taken.
#[derive(Clone, Copy)]
struct Taking {
    /// Where the state stands that takes it.
    at: usize,
    edge: Edge,
    mark: u32,
    cause: Name,
    is_any_state: bool,
}

impl Taking {
    fn new(at: usize, edge: Edge, mark: u32, cause: Name) -> Self {
        Self { at, edge, mark, cause, is_any_state: false }
    }
}

impl Model {
    pub fn new(spec: &'static Spec) -> Self {
        Self {
            spec,
            stack: Vec::new(),
            set_aside: Vec::new(),
            decided: BTreeSet::new(),
            trace: Vec::new(),
            cases_met: BTreeSet::new(),
            edges_taken: BTreeSet::new(),
            timers_fired: BTreeSet::new(),
        }
    }

    pub fn call(&mut self, call: Call, script: &mut Script) -> Returned {
        self.meet_if(self.stack.is_empty(), Case::CallWhileStopped);
        self.decided.clear();
        let returned = match call {
            Call::Update(dt) => self.update(Hook::Update, dt, script).map(Some),
            Call::Physics => self.update(Hook::Physics, 0, script).map(Some),
            Call::Event => self.event(script).map(Some),
            Call::Decide => self.decide_by_hand(script).map(Some),
            Call::Render => self.visit(Hook::Render, self.lowest_visible(), script),
            Call::Broadcast => self.visit(Hook::Broadcast, 0, script),
            Call::Apply(source, edge, mark) => self.apply(source, edge, mark, script).map(Some),
            Call::ApplyAny(edge, mark) => self.apply_any(edge, mark, script).map(Some),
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

    /// The answer to the query `pose`, whose default is its parameter, and which the states'
    /// own hooks answer with their marks.
    pub fn pose(&mut self, offset: u32, script: &Script) -> Option<u32> {
        let top = self.stack.len().checked_sub(1)?;
        let answer_of = |at: usize| Some((at, self.spec.state(self.stack[at].name).pose()?));
        let nearest = self.layer(top).rev().find_map(answer_of);
        let (case, number) = match nearest {
            _ if self.has(top, Flag::OwnPose) => (Case::HookAnswers, self.stack[top].mark),
            Some((at, number)) if at == top => {
                (Case::VariantAnswers, self.number(number, at, script))
            }
            Some((at, number)) => (Case::ParentAnswers, self.number(number, at, script)),
            None => (Case::DefaultAnswers, 0),
        };
        self.meet(case);
        Some(offset + number)
    }

    pub fn meet(&mut self, case: Case) {
        self.cases_met.insert(case);
    }

    pub fn meet_if(&mut self, met: bool, case: Case) {
        if met {
            self.meet(case);
        }
    }

    fn apply(&mut self, source: Name, edge: Edge, mark: u32, script: &mut Script) -> Stepped {
        let Some(at) = self.topmost(source) else {
            self.meet_if(self.is_running(), Case::SourceMissing);
            return Ok(self.refuse(edge, mark));
        };
        self.meet_if(at < self.covered(), Case::EdgeByApplyWhilePaused);
        self.take(Taking::new(at, edge, mark, "apply"), script)
    }

    fn apply_any(&mut self, edge: Edge, mark: u32, script: &mut Script) -> Stepped {
        if !self.is_running() || !self.allows_any(edge) {
            return Ok(self.refuse(edge, mark));
        }
        let taking = Taking::new(self.stack.len() - 1, edge, mark, "apply");
        self.take(Taking { is_any_state: true, ..taking }, script)
    }

    fn refuse(&mut self, edge: Edge, mark: u32) -> Status<u32> {
        let unused = match edge {
            Edge::Goto(name) | Edge::Push(name) | Edge::Reset(name) => {
                Some(self.spec.label(name, mark))
            }
            Edge::GotoWith(_) => Some(parcel(mark)),
            Edge::PopWith(name) => Some(Label::new(name, mark)),
            Edge::GotoInto(_) | Edge::Pop | Edge::Quit => None,
        };
        self.trace.extend(unused.map(Entry::Dropped));
        if self.is_running() { Status::Refused } else { Status::Stopped }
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

    fn has(&self, at: usize, flag: Flag) -> bool {
        self.spec.has(self.stack[at].name, flag)
    }

    /// The layer that holds the state at `at`.
    fn layer(&self, at: usize) -> Range<usize> {
        let is_outermost = |&at: &usize| self.spec.state(self.stack[at].name).parent.is_none();
        let start = (0..=at).rfind(is_outermost);
        let end = (at + 1..self.stack.len()).find(is_outermost);
        start.expect("a layer has its parents")..end.unwrap_or(self.stack.len())
    }

    /// The value of an expression in the attribute of the state at `at`.
    fn number(&self, number: Number, at: usize, script: &Script) -> u32 {
        match number {
            Number::Fixed(number) => number,
            Number::Patience => script.patience,
            Number::DigitOf(name) => {
                let state = self.stack[..=at].iter().rfind(|state| state.name == name);
                state.expect("it names the state or a parent").digit()
            }
        }
    }

    fn run(&mut self, hook: Hook, at: usize) {
        let parents = self.stack[self.layer(at).start..at].iter().copied();
        let lent = parents.filter(|parent| self.spec.has(parent.name, Flag::Lend));
        self.trace.push(Entry::Ran(hook, self.stack[at], lent.collect()));
    }

    fn ask(&mut self, hook: Hook, at: usize, script: &mut Script) -> Result<Reply, Fault> {
        self.run(hook, at);
        let reply = script.reply(self.spec.state(self.stack[at].name).edges)?;
        if let Reply::SetTime(elapsed) = reply
            && self.is_timed(at)
        {
            self.meet(Case::HookSetsTime);
            self.stack[at].elapsed = elapsed;
        }
        Ok(reply)
    }
}

fn parcel(mark: u32) -> Label {
    Label::new("Parcel", mark)
}
