//! Entering a layer, and the child that each of its parents begins in.

use std::ops::Range;

use super::Model;
use crate::case::Case;
use crate::spec::Place;
use crate::trace::{Hook, Label, Name};

impl Model {
    /// Enters `target` in the layer that starts at `start`, of which `kept` states already stand.
    /// The edge comes from `source`.
    pub(super) fn enter(
        &mut self,
        target: Label,
        start: usize,
        kept: usize,
        source: Option<Name>,
    ) -> Range<usize> {
        let path = self.spec.path(target.name);
        if path[kept] != target.name {
            let has_data = self.spec.state(path[kept]).has_data();
            self.meet(if has_data { Case::DefaultParentEntered } else { Case::UnitParentEntered });
        }
        let (mut end, mut next) = (start + kept, Some(path[kept]));
        while let Some(name) = next {
            self.insert(end, if name == target.name { target } else { Label::new(name, 0) });
            self.run_enter(end);
            end += 1;
            next = path.get(end - start).copied().or_else(|| self.beginning(end - 1, source));
        }
        start + kept..end
    }

    /// Writes the state to its parent's `history`, and then runs its `enter`.
    pub(super) fn run_enter(&mut self, at: usize) {
        let state = self.state(at);
        if let Some(place) = state.parent.and_then(|parent| self.spec.state(parent).history()) {
            *self.place(place, at) = Some(state.name);
        }
        self.run(Hook::Enter, at);
        if state.has_impl {
            self.script.enter();
        }
    }

    /// The child that the state at `at` begins in, if it has any.
    fn beginning(&mut self, at: usize, source: Option<Name>) -> Option<Name> {
        let parent = self.state(at);
        let first = self.spec.children(parent.name).next()?;
        let Some(place) = parent.history() else { return Some(first) };
        let remembered = self.place(place, at).filter(|&name| name != first);
        let Some(remembered) = remembered else { return Some(first) };

        if self.spec.state(remembered).parent != Some(parent.name) {
            self.meet(Case::HistoryHoldsStranger);
            return Some(first);
        }
        if source.is_some_and(|source| self.spec.is_within(source, parent.name)) {
            self.meet(Case::HistoryIgnoredFromWithin);
            return Some(first);
        }
        self.meet_if(source.is_none(), Case::HistoryReadAtStart);
        self.meet(match place {
            Place::Context => Case::HistoryInContext,
            Place::FieldOf(owner) if owner == parent.name => Case::HistoryInSelf,
            Place::FieldOf(_) => Case::HistoryInParent,
        });
        Some(remembered)
    }

    fn place(&mut self, place: Place, at: usize) -> &mut Option<Name> {
        match place {
            Place::Context => &mut self.script.tab,
            Place::FieldOf(owner) => {
                let owner = self.in_scope(owner, at);
                &mut self.stack[owner].tab.0
            }
        }
    }
}
