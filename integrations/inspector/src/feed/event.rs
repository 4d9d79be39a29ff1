//! The messages of the feed. They are small and flat, since the game's thread copies them.
//! A state is its index in the graph.

use std::any::TypeId;

use statemachine::observe::{Report, TimerCheck};
use statemachine::{Change, Graph, Machine, Manager, StateId};

pub enum Event {
    Stepped(Stepped),
    Seen(Sighting),
}

/// A type of machine.
#[derive(Clone, Copy)]
pub struct Type {
    pub id: TypeId,
    pub graph: &'static Graph,
}

/// A step. It belongs to each machine whose `watch!` leads back through it.
#[derive(Clone, Copy)]
pub struct Stepped {
    pub number: u64,
    /// The step that the same value took before this one, or 0.
    pub previous: u64,
    pub of: Type,
    pub change: Change<u16>,
    /// As the step left it.
    pub stack: Stack,
    /// The frame of the last `watch!` of any machine.
    pub frame: u32,
}

/// A `watch!` that had something new to tell.
pub struct Sighting {
    /// A hash of the machine's type, name and id.
    pub key: u64,
    /// The latest step of the value that was watched, or 0.
    pub step: u64,
    pub frame: u32,
    pub stack: Stack,
    /// `None` if the recorder has it already.
    pub name: Option<Box<Name>>,
    pub sample: Option<Box<Sample>>,
}

pub struct Name {
    pub text: String,
    pub id: Option<String>,
    pub of: Type,
    pub has_fields: bool,
}

/// What changes with no step, and is therefore read only on request.
pub struct Sample {
    /// The `Debug` text of each of the stack's states, if they have any.
    pub fields: Vec<String>,
    pub timers: Vec<TimerCheck>,
}

/// The topmost states of a stack.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Stack {
    /// The top state comes last, whatever the depth.
    states: [u16; Self::KEPT],
    depth: u32,
}

impl Stack {
    const KEPT: usize = 16;
    pub const EMPTY: Self = Self { states: [0; Self::KEPT], depth: 0 };

    #[inline(always)]
    pub fn after(step: &Report<'_>) -> Self {
        let mut stack = Self::EMPTY;
        stack.depth = step.copy_stack(&mut stack.states) as u32;
        stack
    }

    #[inline]
    pub fn of(manager: &impl Manager) -> Self {
        let mut stack = Self { depth: manager.stack().len() as u32, ..Self::EMPTY };
        for (slot, state) in stack.states.iter_mut().rev().zip(manager.stack().rev()) {
            *slot = state.id().index() as u16;
        }
        stack
    }

    /// How many states lie under those that are kept.
    pub fn hidden(&self) -> usize {
        (self.depth as usize).saturating_sub(Self::KEPT)
    }

    /// Bottom first.
    pub fn states(&self) -> &[u16] {
        &self.states[Self::KEPT.saturating_sub(self.depth as usize)..]
    }
}
