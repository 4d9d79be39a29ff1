//! The machine's `Graph`, which both diagrams and the stack read. The library's `table` module
//! describes the encoding.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use crate::parse::Trigger;
use crate::plan::{Edge, Plan, State, Verb, Way};
use crate::tokens::{spelling, unraw};

pub fn impls(plan: &Plan) -> TokenStream {
    let (id, name, max_depth) = (&plan.names.id, unraw(&plan.name), option(plan.max_depth));
    let (states, edges, sorted) = (states(plan), edges(plan), sorted(plan));
    quote! {
        impl<__Unused> __sm::table::Table<__Unused> for #id {
            const TABLE: __sm::Graph = __sm::table::graph(#name, &#states, &#edges, #sorted, #max_depth);
        }
    }
}

fn option(value: Option<usize>) -> TokenStream {
    value.map_or(quote!(__sm::None), |value| quote!(__sm::Some(#value)))
}

fn states(plan: &Plan) -> TokenStream {
    let (mut names, mut flags, mut relations) = (Vec::new(), Vec::new(), Vec::new());
    for (index, state) in plan.states.iter().enumerate() {
        let State { ancestors, children, covered_by, overlay, .. } = state;
        names.push(unraw(&state.name));
        flags.push(
            u8::from(state.is_initial)
                | u8::from(state.can_be_bottom) << 1
                | u8::from(state.has_fields) << 2
                | u8::from(state.history.is_some()) << 3,
        );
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
    let flags = Literal::byte_string(&flags);
    quote!(__sm::table::states([#(#names),*], #flags, &[#(#relations),*]))
}

/// The number of its kind of step, its source and its target.
fn key(edge: &Edge) -> (u8, [u16; 2]) {
    let (step, to) = match edge.way {
        Way::Enter(Verb::Goto, to) => (0, Some(to)),
        Way::Enter(Verb::Push, to) => (1, Some(to)),
        Way::Pop => (2, None),
        Way::Enter(Verb::Reset, to) => (3, Some(to)),
        Way::Quit => (4, None),
    };
    (step, [edge.from, to].map(|end| end.map_or(u16::MAX, |state| state as u16)))
}

fn edges(plan: &Plan) -> TokenStream {
    let (mut bytes, mut payloads, mut triggers) = (Vec::new(), Vec::new(), Vec::new());
    for (index, edge) in plan.edges.iter().enumerate() {
        let (step, ends) = key(edge);
        bytes.push(step);
        bytes.extend(ends.into_iter().flat_map(u16::to_le_bytes));
        payloads.extend(edge.payload.as_ref().map(spelling).map(|ty| quote!((#index, #ty))));
        triggers.extend(edge.trigger.as_ref().map(|trigger| {
            let (kind, duration): (usize, _) = match trigger {
                Trigger::When(_) => (0, String::new()),
                Trigger::On { .. } => (1, String::new()),
                Trigger::After { duration, .. } => (2, duration.text()),
            };
            let text = trigger.text();
            quote!((#index, #kind, #text, #duration))
        }));
    }
    let (count, bytes) = (plan.edges.len(), Literal::byte_string(&bytes));
    quote!(__sm::table::edges::<#count>(#bytes, &[#(#payloads),*], &[#(#triggers),*]))
}

/// The edges that a constructor of `Next` looks up. That of a popped value has its own constant.
fn sorted(plan: &Plan) -> Literal {
    let is_looked_up =
        |&edge: &usize| plan.edges[edge].way != Way::Pop || plan.edges[edge].payload.is_none();
    let mut edges: Vec<usize> = plan.first_edges().filter(is_looked_up).collect();
    edges.sort_by_key(|&edge| key(&plan.edges[edge]));
    Literal::byte_string(
        &edges.into_iter().flat_map(|edge| (edge as u32).to_le_bytes()).collect::<Vec<_>>(),
    )
}
