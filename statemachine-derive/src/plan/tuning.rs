//! Every choice that depends on a machine's size or on the profile. Tests run each side of each.

use proc_macro2::TokenStream;
use quote::quote;

use super::Plan;
use crate::model::is_float;

/// Whether the manager takes each step right where the hook returns. Otherwise hooks leave their
/// answers in one `Reply`, for one step to take.
///
/// That is faster in a debug build, and lets the optimizer see both ends of a step. But it is
/// several times the code for each state, and those that have decided are bits of a `u32`.
pub fn steps_in_place(states: usize) -> bool {
    states <= 32
}

/// Whether a render or broadcast calls the states beneath one by one, where the graph allows only
/// one stack there. Otherwise a loop asks each slot what it holds. Such code can grow with the
/// square of the states.
pub fn spells_out_footings(states: usize) -> bool {
    steps_in_place(states)
}

/// When each hook that steps in place gets a frame of its own, and a step is sparing with its own.
/// A debug build gives every temporary its own room, so one frame would hold several enums for each
/// state.
pub fn is_bulky() -> TokenStream {
    quote!(::core::cfg!(debug_assertions) && __sm::size_of::<__sm::Next<Self, ()>>() > 512)
}

/// When a step finds out which state it moves, and moves only that. A debug build would move the
/// whole enum either way.
pub fn moves_by_variant() -> TokenStream {
    quote!(!::core::cfg!(debug_assertions) && __sm::size_of::<Self>() > 32)
}

/// Whether timers use `+=` and `>=`, which is all that `Time` does for a float. A debug build pays
/// for each call, even one that it inlines.
pub fn counts_with_operators(plan: &Plan) -> bool {
    plan.clock.as_ref().is_some_and(|clock| is_float(&clock.ty))
}

/// After how many levels the tree of payloads goes on in a struct of its own. rustc walks a type
/// at each use, as far as its structs, so one tree would take it quadratic time.
pub const PAYLOAD_LEVELS: u32 = 3;

/// Into how many arms at most the match on the top state is split. Four cases make a jump table,
/// which on random input is slower than a few branches. A parent is a case, and so is being stopped
/// in a machine that is not flat.
pub fn arms_per_match(leaves: usize, is_nested: bool, pushes: bool) -> usize {
    if is_nested && leaves <= 6 || pushes && leaves == 3 { 2 } else { leaves.max(1) }
}
