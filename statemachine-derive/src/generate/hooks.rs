//! The traits that states implement.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use super::Context;
use super::signature::{LIFECYCLE, lifecycle_name};
use crate::model::Traits;
use crate::parse::{Hook, HookKind};

pub fn items(cx: &Context) -> TokenStream {
    let allow = cx.allow_long_signatures();
    let pairs = cx.names.traits.iter().map(|traits| {
        let (hooks, receive) = (hooks_trait(cx, traits), receive_trait(cx, traits));
        quote!(#allow #hooks #allow #receive)
    });
    quote!(#(#pairs)*)
}

/// Who implements `traits`.
fn implementors(cx: &Context, traits: &Traits) -> String {
    match traits.lender {
        Some(lender) => {
            format!("a state within `{}`, which lends it its data", cx.states[lender].name)
        }
        None => format!("a state of [`{}`]", cx.name),
    }
}

fn hooks_trait(cx: &Context, traits: &Traits) -> TokenStream {
    let Context { item_vis, bounds, .. } = cx;
    let name = &traits.hooks;
    let generics = &cx.generics;
    let lints = &cx.attrs.lints;
    let doc =
        format!("The hooks of {}. [`{}`] calls them.", implementors(cx, traits), cx.names.manager);
    let lifecycle = LIFECYCLE.map(|(name, doc)| {
        let signature = cx.lifecycle_signature(traits, &lifecycle_name(name));
        quote!(#[doc = #doc] #[inline] #signature {})
    });
    let declared = cx.options.hooks.iter().map(|hook| method(cx, traits, hook));
    quote_spanned! {name.span()=>
        #[doc = #doc]
        #(#lints)*
        #item_vis trait #name #generics: ::core::marker::Sized #bounds {
            #(#lifecycle)*
            #(#declared)*
        }
    }
}

fn method(cx: &Context, traits: &Traits, hook: &Hook) -> TokenStream {
    let (krate, signature) = (&cx.krate, cx.hook_signature(traits, hook));
    let (doc, default) = match hook.kind {
        HookKind::Update => (
            "Advances this state, and says what it does next. By default it stays.",
            Some(quote!(#krate::Next::stay())),
        ),
        HookKind::Event => (
            "Handles an event, or passes it on. By default it passes.",
            Some(quote!(#krate::Next::pass())),
        ),
        HookKind::Render => ("Draws this state, over any that show beneath it.", None),
        HookKind::Broadcast => ("Runs for every state on the stack, paused or not.", None),
        HookKind::Query => {
            let doc = "Answers for the machine while this state is on top.";
            return quote!(#[doc = #doc] #signature;);
        }
    };
    let default = cx.succeed(default);
    quote!(#[doc = #doc] #[inline] #signature { #default })
}

fn receive_trait(cx: &Context, traits: &Traits) -> TokenStream {
    let Context { item_vis, bounds, .. } = cx;
    let name = &traits.receive;
    let value = &cx.names.value_param;
    let context = &cx.options.context;
    let lints = &cx.attrs.lints;
    let doc = format!("Takes a popped `{value}`, for {}.", implementors(cx, traits));
    let params = cx.params_and(quote!(#value));
    let parents = cx.lent_params(traits, true);
    let returns = cx.returns_next();
    let method = quote! {
        /// Runs when a state that this one pushed pops with `value`, before this one resumes.
        fn receive(&mut self, #(#parents,)* value: #value, #(#context),*) #returns;
    };
    quote_spanned! {name.span()=>
        #[doc = #doc]
        #(#lints)*
        #item_vis trait #name #params: ::core::marker::Sized #bounds { #method }
    }
}
