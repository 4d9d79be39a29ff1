//! Building a stack from stored states, and refusing one that the graph cannot reach.

use core::error::Error;
use core::fmt::{self, Display};

use super::{Below, Stack, node};
use crate::{Machine, StateId};

/// The error of a manager's `from_stack`: no run of the machine has this stack.
///
/// ```
/// # use statemachine::machine;
/// #[machine]
/// enum Screen {
///     #[state(initial, push(Paused))]
///     Playing,
///     #[state(pop)]
///     Paused,
/// }
/// # impl ScreenHooks for Playing {}
/// # impl ScreenHooks for Paused {}
///
/// let error = ScreenMachine::from_stack([Paused.into()]).err().unwrap();
/// assert_eq!((error.index, error.state), (0, ScreenId::Paused));
/// assert_eq!(error.to_string(), "`Paused` cannot stand at the bottom of the stack");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct InvalidStack<Id> {
    /// The first state that cannot stand where it does.
    pub state: Id,
    /// Its position, counted from 0 at the bottom.
    pub index: usize,
    place: Place<Id>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Place<Id> {
    Bottom,
    Above(Id),
    Top,
}

impl<Id: Display> Display for InvalidStack<Id> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` cannot stand ", self.state)?;
        match &self.place {
            Place::Bottom => f.write_str("at the bottom of the stack"),
            Place::Above(under) => {
                write!(f, "above `{under}`, at index {} of the stack", self.index)
            }
            Place::Top => f.write_str("at the top of the stack, without one of its children"),
        }
    }
}

impl<Id: StateId> Error for InvalidStack<Id> {}

impl<M: Machine, B: Below<M>> Stack<M, B> {
    pub fn rebuild(states: impl IntoIterator<Item = M>) -> Result<Self, InvalidStack<M::Id>> {
        let mut stack = Self::STOPPED;
        for state in states {
            stack.restore(state)?;
        }
        stack.finish()
    }

    /// Puts `state` on top, if the graph can have it there.
    pub(super) fn restore(&mut self, state: M) -> Result<(), InvalidStack<M::Id>> {
        if !self.admits(state.id()) {
            return Err(InvalidStack {
                state: state.id(),
                index: self.depth(),
                place: self.id().map_or(Place::Bottom, Place::Above),
            });
        }
        self.put(state);
        Ok(())
    }

    /// Checks that the top layer is whole.
    pub(super) fn finish(self) -> Result<Self, InvalidStack<M::Id>> {
        match self.open_parent() {
            Some(state) => Err(InvalidStack { state, index: self.depth() - 1, place: Place::Top }),
            None => Ok(self),
        }
    }

    /// The top state, if it still waits for a child.
    fn open_parent(&self) -> Option<M::Id> {
        self.id().filter(|&top| node(top).first_child().is_some())
    }

    fn admits(&self, state: M::Id) -> bool {
        if node(state).parent() != self.open_parent().map(StateId::index) {
            return false;
        }
        match self.depth() - node(state).ancestors().len() {
            0 => node(state).can_be_bottom(),
            under if node(state).overlay().is_some() => !self.holds_overlay_of(state, under),
            under => self.pusher(self.layer(under - 1).start..under, state).is_some(),
        }
    }
}
