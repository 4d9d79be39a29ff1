//! What a state can know of the stack during its turn, though it is itself borrowed from there.

use super::{Below, Stack, is_within, lenders, level, node};
use crate::__private::off_the_graph;
use crate::action::Verb;
use crate::reply::Reply;
use crate::slot::{Slot, Slots};
use crate::{Machine, Trail};

/// The place of the state whose turn it is.
#[doc(hidden)]
pub struct Seat<'a, M: Machine> {
    pub trail: &'a mut Trail,
    /// False if the hook reaches the state only `while_paused`, so that it does not decide.
    pub is_open: bool,
    above: Above<'a, M>,
}

enum Above<'a, M: Machine> {
    /// The state is in the top layer, which has this leaf.
    Leaf(M::Id),
    /// All the higher states, its own descendants first.
    States(&'a Slots<M>, &'a Slot<M>),
}

impl<'a, M: Machine> Seat<'a, M> {
    #[inline(always)]
    pub fn on_top(leaf: M::Id, trail: &'a mut Trail) -> Self {
        Self { trail, is_open: true, above: Above::Leaf(leaf) }
    }

    /// Whether this `descendant` of the state is in its layer.
    #[inline]
    pub fn is_active(&self, descendant: M::Id) -> bool {
        let leaf = match self.above {
            Above::Leaf(leaf) => Some(leaf),
            Above::States(..) => self.higher().find(|&state| node(state).first_child().is_none()),
        };
        leaf.is_some_and(|leaf| is_within(leaf, descendant))
    }

    /// Whether the state lies under anything but overlays, which its `push` would replace.
    #[inline]
    pub fn is_covered(&self) -> bool {
        matches!(self.above, Above::States(..))
            && self
                .higher()
                .map(node)
                .find(|it| it.parent().is_none())
                .is_some_and(|it| it.overlay().is_none())
    }

    /// Drops the answer of a `decide` for what is already so, and says whether it was one.
    #[inline]
    pub fn forgoes(&self, reply: &mut Reply<M>) -> bool {
        let Reply::Entering(origin, route, target) = reply else { return false };
        let target = target.id();
        let is_already_so = match (route.verb, origin.by) {
            (Verb::Push, _) => self.higher().any(|state| state == target),
            // A target with fields may bring new data.
            (Verb::Goto, Some(by)) if by != target && is_within(target, by) => {
                !node(target).has_fields() && self.is_active(target)
            }
            (Verb::Goto | Verb::Reset, _) => false,
        };
        if is_already_so {
            reply.clear();
        }
        is_already_so
    }

    #[inline]
    fn higher(&self) -> impl Iterator<Item = M::Id> {
        let (below, top) = match self.above {
            Above::Leaf(_) => (&[][..], None),
            Above::States(below, top) => (below, Some(top)),
        };
        below.iter().chain(top).map(Slot::id)
    }
}

impl<M: Machine, B: Below<M>> Stack<M, B> {
    /// The state at `index`, its parents if the machine has any that lend, and its seat.
    #[inline]
    pub fn seat(&mut self, index: usize, is_open: bool) -> (&mut M, &mut Slots<M>, Seat<'_, M>) {
        let Self { top, below, trail } = self;
        let count = below.count();
        if index == count {
            let Slot::Full(top) = top else { off_the_graph() };
            let (parents, seat) = (lenders(top, below), Seat::on_top(top.id(), trail));
            return (top, parents, seat);
        }
        let (under, [Slot::Full(state), higher @ ..]) =
            below.slots_mut()[..count].split_at_mut(index)
        else {
            off_the_graph()
        };
        let parents = if M::LENDS { level::<M>(state.id()) } else { 0 };
        (
            state,
            &mut under[index - parents..],
            Seat { trail, is_open, above: Above::States(higher, top) },
        )
    }
}
