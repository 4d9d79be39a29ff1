//! What follows from a mistake that could not be repaired, so that it stays one error.
//!
//! The model notes its [`Doubts`]. They silence the proofs that depend on them, and lowering leaves
//! out whatever they touch. `generate/fallback.rs` then lets the user's code take any step there.

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::Type;

use crate::graph::{Flaw, StateSet};

#[derive(Default)]
pub struct Doubts {
    /// The states that may have been meant to have any edge or flag.
    pub states: StateSet,
    /// Some option may have been meant as a hook, or as an edge of `any`.
    pub options: bool,
    /// Some state's type is unusable.
    pub types: bool,
    /// It is not known which state is whose child, nor therefore which trait each implements.
    pub hierarchy: bool,
    /// It is not known which hooks there are, or how many parameters they have.
    pub signatures: bool,
}

impl Doubts {
    pub fn about(&self, state: usize) -> bool {
        self.options || self.types || self.states.contains(state)
    }

    /// Doubts the edges of the state `from`, or with `None` those of `any(..)`.
    pub fn add(&mut self, from: Option<usize>) {
        match from {
            Some(state) => self.states.extend([state]),
            None => self.options = true,
        }
    }

    pub fn about_some_state(&self) -> bool {
        self.options || self.types || !self.states.is_empty()
    }

    /// Whether `flaw` would remain, whatever the user meant.
    pub fn leave(&self, flaw: &Flaw) -> bool {
        match flaw {
            Flaw::NoInitial => !self.about_some_state(),
            Flaw::Unreachable { .. } | Flaw::SharedOverlay { .. } => {
                !self.hierarchy && !self.about_some_state()
            }
            Flaw::Growth { .. }
            | Flaw::OverlayPopsValue { .. }
            | Flaw::Underflow { .. }
            | Flaw::PushWithinParent { .. }
            | Flaw::TwoReceivers { .. } => !self.hierarchy,
        }
    }
}

const UNKNOWN_TYPE: &str = "__NotUnderstood";

/// Stands in for a type that was not understood.
///
/// It does not exist. rustc keeps quiet about that beside a `compile_error!`, and lets it match any
/// other type, so the user's hooks still fit their trait.
pub fn unknown_type(span: Span) -> Type {
    let name = syn::Ident::new(UNKNOWN_TYPE, span);
    Type::Verbatim(quote!(#name))
}

pub fn is_unknown_type(ty: &Type) -> bool {
    matches!(ty, Type::Verbatim(tokens) if tokens.to_string() == UNKNOWN_TYPE)
}

/// Stands in for a query's default, so that the states need not answer it.
pub fn any_value() -> TokenStream {
    quote!({ ::core::unreachable!() })
}
