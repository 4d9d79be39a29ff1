//! Gives rust-analyzer code in which to find what the attributes hold.
//!
//! It follows a token into `#[discard]`, which expands to nothing, and never into the derive. So
//! `#[machine]` also passes the enum to `editor!`, which uses each name and expression once more,
//! with the same things in scope. Completion, hover and go-to-definition work on that copy.

mod uses;

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::Path;

use crate::errors::Errors;
use crate::handoff::Input;
use crate::model::{self, Machine};
use crate::parse::{Hook, Param};
use crate::recovery::is_unknown_type;
use crate::tokens::{relocate, respan, snake_case};
use uses::Uses;

/// The call of `editor!`, which rustc never expands.
///
/// rustc warns that it does not know `cfg(rust_analyzer)`, and only an `allow` stops that, which
/// the user may `forbid`. So both stand under `cfg(miri)`, which rust-analyzer sets too.
pub fn call(krate: &Path, handed_over: &TokenStream) -> TokenStream {
    quote! {
        #[cfg(miri)]
        #[allow(unexpected_cfgs)]
        const _: () = {
            #[cfg(rust_analyzer)]
            #krate::__private::editor! { #handed_over }
        };
    }
}

/// What `editor!` expands to. `input` is the enum before `cfg`.
pub fn expand(input: Input) -> TokenStream {
    let (options, variants) = (input.options.clone(), input.variants.clone());
    // The derive reports the mistakes.
    let machine = &model::build(input, &mut Errors::default());
    let uses = Uses { machine, variants: &variants };
    let (shared, hooks) = (uses.in_options(&options), hook_names(machine));
    let shared = method(machine, &machine.ty, &[], &shared);
    let states = variants.iter().filter_map(|variant| {
        let index = machine.states.iter().position(|state| state.name == variant.ident)?;
        let (state, cfgs) = (&machine.states[index], uses::cfgs(variant)?);
        let body = variant.attrs.iter().map(|attr| uses.in_attribute(&attr.meta));
        let method = method(machine, &state.ty, &machine.graph.ancestors(index), &body.collect());
        (!state.data.is_stand_in()).then(|| quote!(#(#cfgs)* #method))
    });
    let code = quote! {
        #[allow(warnings)]
        const _: () = {
            fn __any<T>() -> T { ::core::unreachable!() }
            #hooks
            #shared
            #(#states)*
        };
    };
    with_hygiene(code, machine.name.span())
}

/// A type with just a function for each hook that an `on` can name.
fn hook_names(machine: &Machine) -> TokenStream {
    let (ty, (params, args, bounds)) = (&machine.ty, machine.generics.split_for_impl());
    let hooks = machine.options.hooks.iter().filter(|hook| hook.is_update_or_event());
    let functions = hooks.map(|Hook { name, params, .. }| {
        let params = params.iter().map(declaration);
        quote!(fn #name(#(#params),*) {})
    });
    quote! {
        struct __Hooks #params (#ty) #bounds;
        impl #params __Hooks #args #bounds { #(#functions)* }
    }
}

/// A method of `ty` with this `body`, which sees the context and those of `parents` that lend.
fn method(
    machine: &Machine,
    ty: &TokenStream,
    parents: &[usize],
    body: &TokenStream,
) -> TokenStream {
    let (params, args, bounds) = machine.generics.split_for_impl();
    let parents = parents.iter().map(|&parent| &machine.states[parent]);
    let lent = parents.filter(|parent| parent.declared.lend.is_some()).map(|parent| {
        let (name, ty) = (Ident::new_raw(&lent_name(parent), parent.name.span()), &parent.ty);
        quote!(#name: &mut #ty)
    });
    let context = machine.options.context.iter().map(declaration);
    let signature = quote!(fn __ask(&mut self, #(#lent,)* #(#context),*));
    let ty = relocate(ty, Span::call_site());
    quote! {
        const _: () = {
            trait __Asked #params #bounds { #signature; }
            impl #params __Asked #args for #ty #bounds { #signature { #body } }
        };
    }
}

/// The name by which descendants see `parent`, unless that is a keyword that cannot be raw.
fn lent_name(parent: &model::State) -> String {
    let name = snake_case(&parent.name);
    if ["crate", "self", "super"].contains(&name.as_str()) { name + "_" } else { name }
}

/// `name: Type`.
fn declaration(Param { name, ty }: &Param) -> TokenStream {
    let ty = if is_unknown_type(ty) { quote!(()) } else { ty.to_token_stream() };
    quote!(#name: #ty)
}

/// Gives all of `code` one hygiene, so that each name sees its declaration, whether the user, this
/// macro or a `macro_rules` wrote either.
fn with_hygiene(code: TokenStream, of: Span) -> TokenStream {
    respan(code, &|token| match token {
        // `$crate` finds its crate by its span.
        TokenTree::Ident(name) if name != "$crate" => name.span().resolved_at(of),
        token => token.span(),
    })
}
