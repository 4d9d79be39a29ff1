//! Writes the code. Each module writes one kind of item.
//!
//! The documented items stand beside the enum. Everything else goes in an anonymous `const`, where
//! `__sm` is the library's hidden module. Paths are absolute, since a state may be named `Ok` or
//! `None`, and calls are by path where a trait of the user's could take a method call for its own.
//! Lints are kept off by the tokens' spans, since the user may `forbid` what we would `allow`.

mod acting;
mod calls;
mod docs;
mod driver;
mod edges;
mod forward;
mod hooks;
mod id;
mod manager;
mod payload;
mod permissive;
mod serde;
mod showing;
mod signature;
mod states;
mod table;

use std::ops::Deref;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use crate::graph::{Analysis, StateSet};
use crate::model::Machine;
use crate::tokens::adopt;

pub fn all(machine: &Machine, analysis: &Analysis) -> TokenStream {
    let cx = &Context::new(machine, analysis);
    let (krate, allow) = (&cx.krate, cx.allow_long_signatures());
    let lints = &cx.attrs.lints;
    let items = [states::items(cx), id::item(cx), hooks::items(cx), manager::item(cx)];
    let impls = [
        states::impls(cx),
        id::impls(cx),
        edges::impls(cx),
        permissive::impls(cx),
        payload::impls(cx),
        forward::traits(cx),
        driver::impls(cx),
        manager::impls(cx),
        serde::impls(cx),
    ];
    quote! {
        #(#items)*

        #allow
        #(#lints)*
        const _: () = {
            use #krate::__private as __sm;

            #(#impls)*
        };
    }
}

/// The machine, what is known of its graph, and the fragments that every generator repeats.
struct Context<'a> {
    machine: &'a Machine,
    analysis: &'a Analysis,
    slots: payload::Slots<'a>,
    krate: TokenStream,
    item_vis: TokenStream,
    /// The enum's generics: as an impl declares them, as a type takes them, and its `where` clause.
    params: TokenStream,
    args: TokenStream,
    bounds: TokenStream,
}

impl<'a> Context<'a> {
    fn new(machine: &'a Machine, analysis: &'a Analysis) -> Self {
        let (params, args, bounds) = machine.generics.split_for_impl();
        Self {
            machine,
            analysis,
            slots: payload::Slots::of(machine),
            krate: machine.options.krate().into_token_stream(),
            item_vis: adopt(&machine.vis),
            params: params.into_token_stream(),
            args: args.into_token_stream(),
            bounds: bounds.into_token_stream(),
        }
    }

    /// `impl #tr for #ty { #body }`, with the enum's generics.
    fn implement(&self, tr: TokenStream, ty: &TokenStream, body: TokenStream) -> TokenStream {
        let Self { params, bounds, .. } = self;
        quote!(impl #params #tr for #ty #bounds { #body })
    }

    /// The enum's generic parameters, without defaults, and then `more`.
    fn params_and(&self, more: TokenStream) -> TokenStream {
        let mut generics = self.generics.clone();
        crate::model::remove_defaults(&mut generics);
        let params = generics.params.iter();
        quote!(<#(#params,)* #more>)
    }

    /// The enum's generic arguments, and then `more`.
    fn args_and(&self, more: TokenStream) -> TokenStream {
        let args = self.generics.params.iter().map(|param| match param {
            syn::GenericParam::Lifetime(param) => param.lifetime.to_token_stream(),
            syn::GenericParam::Type(param) => param.ident.to_token_stream(),
            syn::GenericParam::Const(param) => param.ident.to_token_stream(),
        });
        quote!(<#(#args,)* #more>)
    }

    /// The enum's `where` clause, and then `more`.
    fn bounds_and(&self, more: TokenStream) -> TokenStream {
        let predicates = self.generics.where_clause.as_ref().map(|clause| &clause.predicates);
        let comma = predicates.filter(|list| !list.empty_or_trailing()).map(|_| quote!(,));
        quote!(where #predicates #comma #more)
    }

    /// Whether the machine can afford a second match over its states where that runs faster.
    fn is_small(&self) -> bool {
        self.states.len() <= 128
    }

    /// `Screen::Menu`, to build or match.
    fn variant(&self, state: usize) -> TokenStream {
        let (name, variant) = (&self.name, &self.states[state].name);
        quote!(#name::#variant)
    }

    /// `ScreenId::Menu`.
    fn id_of(&self, state: usize) -> TokenStream {
        let (id, variant) = (&self.names.id, &self.states[state].name);
        quote!(#id::#variant)
    }

    /// Whether its hooks are called. After some errors it is not known what those are.
    fn is_hooked(&self, state: usize) -> bool {
        !self.hierarchy_spoiled && !self.states[state].is_stand_in()
    }

    fn hooked_states(&self) -> Vec<usize> {
        (0..self.states.len()).filter(|&state| self.is_hooked(state)).collect()
    }

    /// Those of them that can be on top.
    fn leaves(&self) -> Vec<usize> {
        let mut states = self.hooked_states();
        states.retain(|&state| self.states[state].children.is_empty());
        states
    }

    /// Those of them that can stand under another layer.
    fn pausable_states(&self) -> Vec<usize> {
        let mut pausable = StateSet::default();
        for leaf in self.leaves() {
            if self.graph.lineage(leaf).any(|state| self.states[state].pushes()) {
                pausable.extend(self.graph.lineage(leaf));
            }
        }
        pausable.members()
    }

    /// A match on the top state, with `layer` for each that can be there.
    fn match_top(
        &self,
        mutable: bool,
        stopped: &TokenStream,
        layer: &dyn Fn(usize) -> TokenStream,
    ) -> TokenStream {
        let mut arms = TokenStream::new();
        for leaf in self.leaves() {
            let (variant, calls) = (self.variant(leaf), layer(leaf));
            arms.extend(quote!(__sm::Some(#variant(__state)) => { #calls }));
        }
        let reference = signature::reference(mutable);
        quote!(match #reference self.stack.top { #arms _ => #stopped })
    }
}

impl Deref for Context<'_> {
    type Target = Machine;

    fn deref(&self) -> &Machine {
        self.machine
    }
}
