//! From the names in attributes to the states they mean.

use std::collections::HashMap;

use proc_macro2::Ident;

use super::data::path_of;
use super::state::State;
use crate::errors::Errors;
use crate::suggest;
use crate::tokens::unraw;

#[derive(Clone, Copy)]
pub enum Found {
    State(usize),
    /// A typo, already reported, for this state.
    Guess(usize),
    ConfiguredOut,
    Unknown,
}

/// A wrong name is reported once, however many edges repeat it.
pub struct Lookup<'a> {
    found: HashMap<String, Found>,
    names: Vec<String>,
    states: &'a [State],
}

impl<'a> Lookup<'a> {
    pub fn new(states: &'a [State], written_names: &[Ident]) -> Self {
        let (mut found, mut names) = (HashMap::new(), Vec::new());
        for name in written_names {
            if found.insert(unraw(name), Found::ConfiguredOut).is_none() {
                names.push(unraw(name));
            }
        }
        for (index, state) in states.iter().enumerate() {
            found.insert(unraw(&state.name), Found::State(index));
        }
        Self { found, names, states }
    }

    pub fn find(&mut self, name: &Ident, errors: &mut Errors) -> Found {
        if let Some(&found) = self.found.get(&unraw(name)) {
            return found;
        }
        let found = self.report(name, errors);
        self.found.insert(unraw(name), found);
        found
    }

    fn report(&self, name: &Ident, errors: &mut Errors) -> Found {
        for (index, state) in self.states.iter().enumerate() {
            let own = state.data.own().and_then(path_of).and_then(|path| path.segments.last());
            if own.is_some_and(|own| own.ident == *name) {
                let problem = format!("`{name}` is the type of a state, and edges name variants");
                errors.at(name.span(), problem, format!("write `{}`", state.name));
                return Found::Guess(index);
            }
        }
        match suggest::unknown(name, "state", &self.names, errors).map(|guess| self.found[guess]) {
            Some(Found::State(index)) => Found::Guess(index),
            Some(found) => found,
            None => Found::Unknown,
        }
    }
}
