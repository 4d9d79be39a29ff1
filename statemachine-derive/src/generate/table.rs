//! The machine's `Graph`, which both diagrams and the stack read. The library's `table` module
//! describes the encoding.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use crate::expression::expression_text;
use crate::plan::{Plan, State, Verb, Way};
use crate::tokens::{spelling, unraw};

pub fn impls(plan: &Plan) -> TokenStream {
    let (id, name, max_depth) = (&plan.names.id, unraw(&plan.name), option(plan.max_depth));
    let (states, edges, listed) = (states(plan), edges(plan), listed());
    quote! {
        impl<__Unused> __sm::table::Table<__Unused> for #id {
            const EDGES: &'static [__sm::graph::Edge] = &#edges;
            const TABLE: __sm::Graph = __sm::table::graph(#name, &#states, #listed, #max_depth);
        }
    }
}

fn listed() -> TokenStream {
    quote!(<Self as __sm::table::Table<__Unused>>::EDGES)
}

fn option(value: Option<usize>) -> TokenStream {
    value.map_or(quote!(__sm::None), |value| quote!(__sm::Some(#value)))
}

fn states(plan: &Plan) -> TokenStream {
    let (mut names, mut ranks, mut relations) = (Vec::new(), Vec::new(), Vec::new());
    for (index, state) in plan.states.iter().enumerate() {
        let State { ancestors, children, covered_by, overlay, .. } = state;
        names.push(unraw(&state.name));
        ranks.push(match (state.is_initial, state.can_be_bottom) {
            (true, _) => b'i',
            (false, true) => b'b',
            (false, false) => b'-',
        });
        if !(ancestors.is_empty()
            && children.is_empty()
            && covered_by.is_empty()
            && overlay.is_none())
        {
            let (covered_by, overlay) =
                (Literal::byte_string(covered_by.bytes()), option(*overlay));
            relations.push(
                quote!((#index, &[#(#ancestors),*], &[#(#children),*], #covered_by, #overlay)),
            );
        }
    }
    let (ranks, listed) = (Literal::byte_string(&ranks), listed());
    quote!(__sm::table::states([#(#names),*], #ranks, &[#(#relations),*], #listed))
}

fn edges(plan: &Plan) -> TokenStream {
    let (mut bytes, mut payloads, mut durations) = (Vec::new(), Vec::new(), Vec::new());
    for (index, edge) in plan.edges.iter().enumerate() {
        let (step, to) = match edge.way {
            Way::Enter(Verb::Goto, to) => (0, Some(to)),
            Way::Enter(Verb::Push, to) => (1, Some(to)),
            Way::Enter(Verb::Reset, to) => (2, Some(to)),
            Way::Pop => (3, None),
            Way::Quit => (4, None),
        };
        bytes.push(step);
        for end in [edge.from, to] {
            bytes.extend(end.map_or(u16::MAX, |state| state as u16).to_le_bytes());
        }
        payloads.extend(edge.payload.as_ref().map(spelling).map(|ty| quote!((#index, #ty))));
        durations
            .extend(edge.duration.as_ref().map(expression_text).map(|it| quote!((#index, #it))));
    }
    let (count, bytes) = (plan.edges.len(), Literal::byte_string(&bytes));
    quote!(__sm::table::edges::<#count>(#bytes, &[#(#payloads),*], &[#(#durations),*]))
}
