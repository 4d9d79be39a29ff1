//! How long decisions may go on.

use core::fmt::{self, Display};
use core::mem;

use super::{Below, Chain, Stack};
use crate::{Machine, StateId};

/// How many steps decisions may take in a row. Those that take so many would never settle.
const MOST_DECISIONS: usize = 64;

/// Where each decision has led, which only a debug build keeps, for its panic.
#[doc(hidden)]
pub struct Visits<Id>(Option<[Id; MOST_DECISIONS]>);

impl<Id> Visits<Id> {
    pub const NONE: Self = Self(None);
}

impl<M: Machine, B: Below<M>> Stack<M, B> {
    /// Whether the layer that `chain` has led to is asked to decide.
    ///
    /// # Panics
    ///
    /// In a debug build, in place of saying no.
    #[inline(always)]
    pub fn may_decide(&self, chain: &Chain, visits: &mut Visits<M::Id>) -> bool {
        if cfg!(debug_assertions) && chain.decisions > 1 {
            self.note_visit(*chain, visits);
        }
        (chain.decisions as usize) < MOST_DECISIONS
    }

    #[cold]
    fn note_visit(&self, chain: Chain, Visits(visits): &mut Visits<M::Id>) {
        let (leaf, count) = (self.reached(&chain).leaf, usize::from(chain.decisions));
        let visits = visits.get_or_insert([leaf; MOST_DECISIONS]);
        visits[count - 1] = leaf;
        if count == MOST_DECISIONS {
            let cycle = visits[..count - 1].iter().rposition(|&state| state == leaf).unwrap_or(1);
            panic!(
                "the decisions of `{}` have not settled after {MOST_DECISIONS} steps: {}; \
                 make their conditions exclude each other, or have one of these states wait for an update",
                M::Id::GRAPH.name(),
                Route(&visits[cycle..]),
            )
        }
    }
}

struct Route<'a, Id>(&'a [Id]);

impl<Id: Display> Display for Route<'_, Id> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut arrow = "";
        self.0.iter().try_for_each(|state| write!(f, "{}{state}", mem::replace(&mut arrow, " -> ")))
    }
}
