//! The messages of the feed. They are small and flat, since the game's thread copies them.
//! A state is its index in the graph.

use std::any::TypeId;

use statemachine::observe::Report;
use statemachine::{Change, Graph, Machine, Manager, StateId};

pub enum Event {
    Stepped(Stepped),
    Seen(Sighting),
    Timer { place: Place, state: u16, progress: f32 },
}

/// Where a manager lies. A machine in another's state may share its address, but not its type.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Place {
    pub address: usize,
    pub id_type: TypeId,
}

impl Place {
    #[inline(always)]
    pub fn of<M: Manager>(address: usize) -> Self {
        Self { address, id_type: TypeId::of::<<M::Machine as Machine>::Id>() }
    }
}

/// A step, by whichever machine lay at `place`.
#[derive(Clone, Copy)]
pub struct Stepped {
    pub place: Place,
    pub graph: &'static Graph,
    pub taken: Change<u16>,
    /// As the step left it.
    pub stack: Stack,
    /// The frame of the last `watch!` of any machine.
    pub frame: u32,
    /// The frame of the last `watch!` at this place.
    pub last_visit: Option<u32>,
}

impl Stepped {
    /// The frame of the `watch!` that follows.
    pub fn next_visit(&self) -> u32 {
        self.frame.wrapping_add((self.last_visit == Some(self.frame)).into())
    }
}

/// A `watch!` that had something new to tell.
pub struct Sighting {
    pub place: Place,
    pub frame: u32,
    /// The frame of the `watch!` before it at this place.
    pub last_visit: u32,
    pub stack: Stack,
    /// `None` if it is the same machine as was last seen at this place.
    pub name: Option<Box<Name>>,
    /// The `Debug` text of each of the stack's states, if a page has asked.
    pub fields: Option<Box<[String]>>,
}

pub struct Name {
    /// A hash of the name and id that the game gave.
    pub key: u64,
    pub text: String,
    pub graph: &'static Graph,
    pub has_fields: bool,
    /// Whether the last frame saw another name at this place, or none.
    pub has_arrived: bool,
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
    pub const NO_STATE: u16 = u16::MAX;
    pub const EMPTY: Self = Self { states: [Self::NO_STATE; Self::KEPT], depth: 0 };

    #[inline(always)]
    pub fn after(step: &Report<'_>) -> Self {
        let mut stack = Self::EMPTY;
        stack.depth = step.copy_stack(&mut stack.states) as u32;
        stack
    }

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

    #[inline(always)]
    pub fn top(&self) -> u16 {
        self.states[Self::KEPT - 1]
    }
}
