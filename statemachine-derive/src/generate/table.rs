//! The machine's `Graph`, which both diagrams and the stack read.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};
use syn::Type;

use super::Context;
use crate::graph::Verb;
use crate::model::Edge;
use crate::tokens::{spelling, unraw};

pub fn graph(cx: &Context) -> TokenStream {
    let name = unraw(&cx.name);
    let states = (0..cx.states.len()).map(|state| node(cx, state));
    let mut edges = Vec::new();
    for state in 0..cx.states.len() {
        edges.extend(edges_of(cx, state));
    }
    edges.extend(cx.any_edges.iter().map(|edge| targeted(None, edge)));
    edges.extend(cx.options.any_quit.map(|_| quit(cx, None)));
    let max_depth = option(cx.analysis.max_depth);
    quote!(__sm::table::graph(#name, &[#(#states),*], &[#(#edges),*], #max_depth))
}

fn node(cx: &Context, index: usize) -> TokenStream {
    let state = &cx.states[index];
    let name = unraw(&state.name);
    let initial = state.declared.initial.is_some();
    let bottom = cx.analysis.bottom.contains(index);
    let node = quote!(__sm::table::state(#name, #initial, #bottom));

    let (ancestors, covered_by) = (cx.graph.ancestors(index), &cx.analysis.covered_by[index]);
    if ancestors.is_empty() && state.children.is_empty() && covered_by.is_empty() {
        return node;
    }
    let children = &state.children;
    let covered_by = Literal::byte_string(covered_by.bytes());
    quote!(__sm::table::related(#node, &[#(#ancestors),*], &[#(#children),*], #covered_by))
}

fn edges_of(cx: &Context, index: usize) -> Vec<TokenStream> {
    let (state, from) = (&cx.states[index], Some(index));
    let mut edges: Vec<_> = state.edges.iter().map(|edge| targeted(from, edge)).collect();
    if state.declared.pop.is_some() {
        edges.push(edge(quote!(Pop), from, None, None));
    }
    for (_, ty) in &state.declared.pop_values {
        edges.push(edge(quote!(Pop), from, None, Some(ty)));
    }
    if state.declared.quit.is_some() {
        edges.push(quit(cx, from));
    }
    edges
}

fn targeted(from: Option<usize>, Edge { to, declared }: &Edge) -> TokenStream {
    let step = match (declared.verb, from, &declared.payload) {
        (Verb::Goto, Some(from), None) => return quote!(__sm::table::goto(#from, #to)),
        (Verb::Goto, ..) => quote!(Goto),
        (Verb::Push, ..) => quote!(Push),
        (Verb::Reset, ..) => quote!(Reset),
    };
    edge(step, from, Some(*to), declared.payload.as_ref())
}

fn quit(cx: &Context, from: Option<usize>) -> TokenStream {
    edge(quote!(Quit), from, None, cx.options.output.as_ref())
}

fn edge(
    step: TokenStream,
    from: Option<usize>,
    to: Option<usize>,
    payload: Option<&Type>,
) -> TokenStream {
    let (from, to, payload) = (option(from), option(to), option(payload.map(spelling)));
    quote!(__sm::table::edge(__sm::Step::#step, #from, #to, #payload))
}

fn option(value: Option<impl ToTokens>) -> TokenStream {
    value.map_or_else(|| quote!(__sm::None), |value| quote!(__sm::Some(#value)))
}
