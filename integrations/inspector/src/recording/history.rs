//! What one machine has done.

use std::collections::VecDeque;
use std::iter;
use std::ops::Range;

use statemachine::{Change, Graph, Step};

use super::Millis;
use crate::feed::Stack;

pub struct History {
    graph: &'static Graph,
    /// The latest entries. The last is never dropped.
    entries: VecDeque<Entry>,
    /// The stack that the last entry left.
    stack: Stack,
    /// For each edge, the number of the entry that first took it, or 0.
    first_taken: Vec<u32>,
    /// The `Debug` text of each state on the stack, if a page has asked since the last entry.
    pub fields: Option<Box<[String]>>,
    /// The progress of the states' timers, as last heard.
    pub timers: Vec<(u16, f32)>,
}

pub struct Entry {
    /// Counts from 1.
    pub number: u32,
    pub frame: u32,
    pub at: Millis,
    /// `None` if the machine was found so: at first sight, or after a load or a rollback.
    pub taken: Option<Change<u16>>,
    /// The topmost states, bottom first, and when each was entered.
    pub stack: Box<[(u16, Millis)]>,
    /// How many more lie under them.
    pub hidden: usize,
}

impl History {
    pub fn new(graph: &'static Graph) -> Self {
        Self {
            graph,
            entries: VecDeque::new(),
            stack: Stack::EMPTY,
            first_taken: vec![0; graph.edges().len()],
            fields: None,
            timers: Vec::new(),
        }
    }

    pub fn stack(&self) -> Stack {
        self.stack
    }

    pub fn entries(&self) -> &VecDeque<Entry> {
        &self.entries
    }

    pub fn first_taken(&self) -> &[u32] {
        &self.first_taken
    }

    /// Makes the history end in `stack`, if its steps do not.
    pub fn confirm(&mut self, stack: Stack, frame: u32, at: Millis) {
        if self.entries.is_empty() || stack != self.stack {
            self.add(None, stack, frame, at);
        }
    }

    pub fn add(&mut self, taken: Option<Change<u16>>, stack: Stack, frame: u32, at: Millis) {
        let last = self.entries.back();
        let number = last.map_or(1, |last| last.number.saturating_add(1));
        let entered = taken.map_or(0..0, |taken| self.entered(taken, stack.states()));
        let states = stack.states().iter().enumerate().map(|(index, &state)| {
            let stayed = last.filter(|_| !entered.contains(&index));
            (state, stayed.and_then(|last| last.since(state, stack.hidden() + index)).unwrap_or(at))
        });
        let (states, hidden) = (states.collect(), stack.hidden());
        self.entries.push_back(Entry { number, frame, at, taken, stack: states, hidden });
        self.stack = stack;

        if let Some(edge) = taken.and_then(|taken| taken.edge)
            && self.first_taken[edge] == 0
        {
            self.first_taken[edge] = number;
        }
        self.fields = None;
        let fired = taken.filter(|taken| taken.cause == "after").and_then(|taken| taken.by);
        self.timers.retain(|(state, _)| {
            let is_new = stack.states()[entered.clone()].contains(state);
            stack.states().contains(state) && !is_new && Some(*state) != fired
        });
    }

    pub fn set_timer(&mut self, state: u16, progress: f32) {
        self.timers.retain(|&(other, _)| other != state);
        self.timers.push((state, progress));
    }

    /// Forgets all but the latest `count` entries.
    pub fn keep(&mut self, count: usize) {
        self.entries.drain(..self.entries.len().saturating_sub(count));
        // With room for one more, so that the next step does not double it again.
        self.entries.shrink_to(count + 1);
    }

    /// Where on `stack` the states lie that `taken` entered. Comparing stacks would not show a
    /// state that was left and entered anew.
    fn entered(&self, taken: Change<u16>, stack: &[u16]) -> Range<usize> {
        let Some(to) = stack.iter().rposition(|&state| Some(state) == taken.to) else {
            return 0..0;
        };
        let layer = self.with_parents(stack[to].into()).count();
        let count = match taken.step {
            Step::Start => return 0..stack.len(),
            Step::Pop => 0,
            Step::Goto => layer - self.parents_kept(taken),
            _ => layer,
        };
        (to + 1).saturating_sub(count)..to + 1
    }

    /// A goto keeps those of its target's parents that are its source, or parents of that too.
    fn parents_kept(&self, goto: Change<u16>) -> usize {
        let target = goto.edge.and_then(|edge| self.graph.edges()[edge].to());
        let (Some(source), Some(target)) = (goto.by.or(goto.from), target) else { return 0 };
        let is_shared = |parent: &usize| self.with_parents(source.into()).any(|it| it == *parent);
        self.with_parents(target).skip(1).filter(is_shared).count()
    }

    fn with_parents(&self, state: usize) -> impl Iterator<Item = usize> {
        iter::successors(Some(state), |&state| self.graph.states()[state].parent())
    }
}

impl Entry {
    /// When `state` was entered. A step beneath it may have moved it away from `height`.
    fn since(&self, state: u16, height: usize) -> Option<Millis> {
        let in_place = height.checked_sub(self.hidden).and_then(|index| self.stack.get(index));
        let mut candidates = in_place.into_iter().chain(self.stack.iter().rev());
        candidates.find(|&&(other, _)| other == state).map(|&(_, since)| since)
    }
}
