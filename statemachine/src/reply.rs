//! The edge that a hook or a trigger has chosen, on its way to the step.

use core::mem;

use crate::action::Action;
use crate::held::Sink;
use crate::route::Route;
use crate::slot::Slot;
use crate::{Machine, Next, Source, State, StateId, Step};

/// Like a `Next`, but with its source as a value and not as a type. So one of these, in the frame
/// of the manager's method, serves all the states.
#[doc(hidden)]
#[repr(u8)]
pub enum Reply<M: Machine> {
    None,
    Entering(Origin<M::Id>, Route, Slot<M>),
    /// With the index of its edge.
    Taking(Origin<M::Id>, u32, Action<M>),
}

/// Who takes an edge, and why.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Origin<Id> {
    /// `None` for `AnyState`, and for a trigger in `any(..)`.
    pub(crate) by: Option<Id>,
    pub(crate) cause: Cause,
    pub(crate) triggered: bool,
}

/// One of the constants, or else the index of a hook in `Machine::HOOKS`.
#[derive(Clone, Copy, PartialEq, Eq)]
#[doc(hidden)]
pub struct Cause(pub u16);

impl Cause {
    pub const AFTER: Self = Self(u16::MAX);
    pub const WHEN: Self = Self(u16::MAX - 1);
    pub const DECIDE: Self = Self(u16::MAX - 2);
    pub const RECEIVE: Self = Self(u16::MAX - 3);
    pub(crate) const APPLY: Self = Self(u16::MAX - 4);

    #[inline]
    pub(crate) fn name<M: Machine>(self) -> &'static str {
        match self {
            Self::AFTER => "after",
            Self::WHEN => "when",
            Self::DECIDE => "decide",
            Self::RECEIVE => "receive",
            Self::APPLY => "apply",
            Self(hook) => M::HOOKS[usize::from(hook)],
        }
    }

    #[inline(always)]
    pub(crate) fn is_decision(self) -> bool {
        matches!(self, Self::WHEN | Self::DECIDE)
    }
}

// As with `Slot`, whatever has a temporary as large as the enum gets a frame of its own.
impl<M: Machine> Reply<M> {
    /// Takes the answer of a hook of `S`, and says whether the hook goes on to the next
    /// state. That is so after a `pass`, and after a `stay` unless that `CONSUMES` it.
    #[inline(always)]
    pub fn answer<const CONSUMES: bool, S: Source<M>>(
        &mut self,
        cause: Cause,
        next: Next<M, S>,
    ) -> bool {
        // Without optimization, this test is cheaper than the match.
        if let Next::Staying = next {
            return !CONSUMES;
        }
        let origin = Origin { by: S::STATE, cause, triggered: false };
        match next {
            Next::Staying | Next::Passing => return true,
            Next::Entering(route, target) => match Slot::<M>::IS_LARGE {
                true => target.unwrap_into(self.make_room(origin, route)),
                false => *self = Self::Entering(origin, route, Slot::Full(target)),
            },
            Next::Taking(edge, action, _) => self.act(origin, edge, action),
        }
        false
    }

    /// Takes the `goto`, `push` or `reset` of a trigger.
    #[inline]
    pub fn enter<const EDGE: u32>(&mut self, cause: Cause, target: impl State<M>) {
        let route = const { Route::of_trigger::<M>(EDGE) };
        Sink::take(self.make_room(Self::triggered::<EDGE>(cause), route), target);
    }

    /// Takes any other edge of a trigger.
    #[inline]
    pub fn fire<const EDGE: u32, S>(&mut self, cause: Cause, next: impl FnOnce() -> Next<M, S>) {
        if let Next::Taking(_, action, _) = next() {
            self.act(Self::triggered::<EDGE>(cause), EDGE, action);
        }
    }

    #[inline(always)]
    fn triggered<const EDGE: u32>(cause: Cause) -> Origin<M::Id> {
        let by = const {
            match M::Id::GRAPH.edges()[EDGE as usize].from() {
                Some(state) => Some(M::Id::ALL[state]),
                None => None,
            }
        };
        Origin { by, cause, triggered: true }
    }

    #[inline]
    fn make_room(&mut self, origin: Origin<M::Id>, route: Route) -> &mut Slot<M> {
        *self = Self::Entering(origin, route, Slot::Vacant);
        let Self::Entering(.., target) = self else { unreachable!() };
        target
    }

    #[inline]
    fn act(&mut self, origin: Origin<M::Id>, edge: u32, action: Action<M>) {
        *self = Self::Taking(origin, edge, action);
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        *self = Self::None;
    }

    #[inline(always)]
    pub fn is_none(&self) -> bool {
        matches!(self, Self::None)
    }

    /// Who takes the edge, its kind and its index.
    pub(crate) fn step(&self) -> Option<(Origin<M::Id>, Step, u32)> {
        match self {
            Self::None => None,
            Self::Entering(origin, route, _) => Some((*origin, route.verb.step(), route.edge)),
            Self::Taking(origin, edge, action) => Some((*origin, action.step(), *edge)),
        }
    }

    /// Moves the edge into `other`, which has none.
    #[inline]
    pub(crate) fn move_to(&mut self, other: &mut Self) {
        match self {
            Self::None => {}
            Self::Entering(origin, route, target) => {
                target.move_to(other.make_room(*origin, *route))
            }
            Self::Taking(origin, edge, action) => {
                other.act(*origin, *edge, mem::replace(action, Action::Pop))
            }
        }
        self.clear();
    }

    /// Takes out the action, and leaves no edge.
    #[inline]
    pub(crate) fn take_action(&mut self) -> Option<Action<M>> {
        let action = match self {
            Self::Taking(.., action) => Some(mem::replace(action, Action::Pop)),
            Self::None | Self::Entering(..) => None,
        };
        self.clear();
        action
    }
}
