//! The documented rules, on a plain `Vec`.

mod decisions;
mod history;
mod overlays;
mod queries;
mod reach;
mod report;
mod steps;
mod time;
mod triggers;
mod turns;

use std::collections::BTreeSet;
use std::ops::Range;

use statemachine::Status;

use self::reach::Reach;
use crate::case::Case;
use crate::script::{Fault, Reply, Script};
use crate::spec::{Edge, Flag, Spec, StateSpec, Trigger};
use crate::subject::{Abort, Call, Returned, View};
use crate::trace::{Entry, Hook, Label, Name};

type Stepped = Result<Status<u32>, Abort>;

/// The edge that a state has answered with, if any.
type Asked = Result<Option<Taking>, Fault>;

pub struct Model {
    spec: &'static Spec,
    pub stack: Vec<Label>,
    /// The overlays above a step, and what they have pushed, for as long as it runs.
    set_aside: Vec<Label>,
    /// For each state of those two, the turn that the update in progress has yet to give it.
    owed: Vec<Option<Reach>>,
    pub script: Script,
    /// The `dt` or `key` of the call in progress.
    argument: u32,
    pub trace: Vec<Entry>,
    pub cases_met: BTreeSet<Case>,
    pub edges_taken: BTreeSet<(Name, Edge)>,
    /// Each by its state and its rank.
    pub triggers_fired: BTreeSet<(Name, usize)>,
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
    trigger: Option<Trigger>,
    /// What an `after` has left of the update's time.
    spare: Option<u32>,
}

impl Taking {
    fn new(at: usize, edge: Edge, mark: u32, cause: Name) -> Self {
        Self { at, edge, mark, cause, is_any_state: false, trigger: None, spare: None }
    }

    fn is_decision(self) -> bool {
        matches!(self.cause, "decide" | "when")
    }
}

impl Model {
    pub fn new(spec: &'static Spec) -> Self {
        Self {
            spec,
            stack: Vec::new(),
            set_aside: Vec::new(),
            owed: Vec::new(),
            script: Script::default(),
            argument: 0,
            trace: Vec::new(),
            cases_met: BTreeSet::new(),
            edges_taken: BTreeSet::new(),
            triggers_fired: BTreeSet::new(),
        }
    }

    pub fn call(&mut self, call: Call) -> Returned {
        self.meet_if(self.stack.is_empty(), Case::CallWhileStopped);
        if let Call::Update(argument) | Call::Event(argument) = call {
            self.argument = argument;
        }
        let returned = match call {
            Call::Update(_) => self.update(Hook::Update).map(Some),
            Call::Physics => self.update(Hook::Physics).map(Some),
            Call::Event(_) => self.event().map(Some),
            Call::Decide => self.decide_by_hand().map(Some),
            Call::Render => self.visit(Hook::Render, self.lowest_visible()),
            Call::Broadcast => self.visit(Hook::Broadcast, 0),
            Call::Apply(source, edge, mark) => self.apply(source, edge, mark).map(Some),
            Call::ApplyAny(edge, mark) => self.apply_any(edge, mark).map(Some),
            Call::Stop => {
                self.stop();
                Ok(None)
            }
            Call::Reenter => {
                self.reenter();
                Ok(None)
            }
        };
        self.meet_if(returned == Err(Abort::Failed), Case::HookFails);
        returned
    }

    /// Drops the machine, in favour of one with this stack.
    pub fn replace(&mut self, stack: Vec<Label>) {
        self.owed = vec![None; stack.len()];
        let old = std::mem::replace(&mut self.stack, stack);
        self.trace.extend(old.into_iter().rev().map(Entry::Dropped));
    }

    pub fn view(&mut self) -> View {
        let query = self.who();
        let top_layer = self.covered();
        let states = self.spec.states.iter();
        let found = states.map(|state| self.topmost(state.name));
        View {
            is_running: self.is_running(),
            depth: self.stack.len(),
            id: self.top_name(),
            current: self.stack.last().copied(),
            query,
            stack: self.stack.clone(),
            visible: self.stack[self.lowest_visible()..].to_vec(),
            active: found.clone().map(|at| at >= Some(top_layer)).collect(),
            found: found.map(|at| Some(self.stack[at?])).collect(),
        }
    }

    pub fn meet(&mut self, case: Case) {
        self.cases_met.insert(case);
    }

    pub fn meet_if(&mut self, met: bool, case: Case) {
        if met {
            self.meet(case);
        }
    }

    fn apply(&mut self, source: Name, edge: Edge, mark: u32) -> Stepped {
        let Some(at) = self.topmost(source) else {
            self.meet_if(self.is_running(), Case::SourceMissing);
            return Ok(self.refuse(edge, mark));
        };
        self.meet_if(at < self.covered(), Case::EdgeByApplyWhilePaused);
        self.take(Taking::new(at, edge, mark, "apply"))
    }

    fn apply_any(&mut self, edge: Edge, mark: u32) -> Stepped {
        match self.taking_by_any(edge, mark) {
            Some(taking) => self.take(taking),
            None => Ok(self.refuse(edge, mark)),
        }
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

    fn state(&self, at: usize) -> &'static StateSpec {
        self.spec.state(self.stack[at].name)
    }

    fn has(&self, at: usize, flag: Flag) -> bool {
        self.state(at).flags.contains(&flag)
    }

    /// The layer that holds the state at `at`.
    fn layer(&self, at: usize) -> Range<usize> {
        let is_outermost = |&at: &usize| self.state(at).parent.is_none();
        let start = (0..=at).rfind(is_outermost);
        let end = (at + 1..self.stack.len()).find(is_outermost);
        start.expect("a layer has its parents")..end.unwrap_or(self.stack.len())
    }

    /// Where the state at `at`, or its parent, has this name.
    fn in_scope(&self, name: Name, at: usize) -> usize {
        let found = self.stack[..=at].iter().rposition(|state| state.name == name);
        found.expect("it names the state or a parent")
    }

    fn is_active_descendant(&self, name: Name, at: usize) -> bool {
        self.stack[at + 1..self.layer(at).end].iter().any(|state| state.name == name)
    }

    fn insert(&mut self, at: usize, state: Label) {
        self.owed.insert(at, None);
        self.stack.insert(at, state);
    }

    fn remove(&mut self, at: usize) -> Label {
        self.owed.remove(at);
        self.stack.remove(at)
    }

    fn run(&mut self, hook: Hook, at: usize) {
        if !self.state(at).has_impl {
            return self.meet(Case::NoImpl);
        }
        let parents = self.stack[self.layer(at).start..at].iter().copied();
        let lent = parents.filter(|parent| self.spec.has(parent.name, Flag::Lend));
        self.trace.push(Entry::Ran(hook, self.stack[at], lent.collect()));
    }

    fn ask(&mut self, hook: Hook, at: usize) -> Result<Reply, Fault> {
        self.run(hook, at);
        let state = self.state(at);
        let reply = if state.has_impl { self.script.reply(state.edges)? } else { Reply::Pass };
        if let Reply::SetTime(elapsed) = reply
            && state.is_timed()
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
