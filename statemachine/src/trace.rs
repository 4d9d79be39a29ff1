//! An event of the `tracing` crate for each step.

use tracing::level_filters::{LevelFilter, STATIC_MAX_LEVEL};

use crate::{Change, StateId};

/// Leaving the level to the macro in `emit` would cost each step a call, with no subscriber too.
#[inline(always)]
pub fn step<Id: StateId>(change: Change<Id>) {
    if STATIC_MAX_LEVEL >= LevelFilter::DEBUG && LevelFilter::current() >= LevelFilter::DEBUG {
        emit(change);
    }
}

#[cold]
fn emit<Id: StateId>(Change { step, from, to, by, edge, cause, triggered }: Change<Id>) {
    let name = |state: Option<Id>| state.map(|it| Id::GRAPH.states()[it.index()].name());
    let trigger = edge.filter(|_| triggered).and_then(|edge| Id::GRAPH.edges()[edge].trigger());
    tracing::debug!(
        target: "statemachine",
        machine = Id::GRAPH.name(),
        %step,
        from = name(from),
        to = name(to),
        by = name(by),
        edge,
        cause,
        trigger = trigger.map(tracing::field::display),
    );
}
