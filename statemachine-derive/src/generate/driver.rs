//! The glue through which the library's stack calls the hooks that are part of a step.

use std::collections::HashSet;

use proc_macro2::TokenStream;
use quote::quote;

use super::Context;
use super::calls::{call_arm, with_lenders};
use super::payload::payload_type;
use super::signature::{LIFECYCLE, assert_reusable, lifecycle_name, names};
use crate::parse::Transparent;
use crate::tokens::relocate;

/// The type whose functions the manager's methods share. Unlike private methods of the manager,
/// they stay out of the user's completions and docs.
pub fn glue(cx: &Context) -> TokenStream {
    let args = &cx.args;
    quote!(<__Glue #args>)
}

/// The argument through which a method that has the context lets the stack call hooks.
pub fn argument(cx: &Context) -> TokenStream {
    let (glue, context) = (glue(cx), names(&cx.options.context));
    quote!(&mut #glue::driver(#(#context),*))
}

pub fn impls(cx: &Context) -> TokenStream {
    let Context { params, args, bounds, .. } = cx;
    let machine = &cx.ty;
    let (driver, is_transparent) = (driver(cx), is_transparent(cx));
    let beneath = cx.options.hooks.iter().filter_map(|hook| super::showing::beneath(cx, hook));
    let questions = transparency_questions(cx);
    quote! {
        #questions

        struct __Glue #params (__sm::PhantomData<#machine>) #bounds;

        impl #params __Glue #args #bounds {
            #driver
            #is_transparent
            #(#beneath)*
        }
    }
}

fn driver(cx: &Context) -> TokenStream {
    let (machine, context) = (&cx.ty, &cx.options.context);
    let error = cx.options.error.as_ref().map_or(quote!(__sm::Infallible), |error| quote!(#error));
    let names = names(context);
    let (bundle, arguments) = (quote!((#(#names,)*)), quote!(#(*#names,)*));
    // Spelt out, since a misspelt type in the context would keep rustc from inferring them.
    let place = quote!(__state: &mut #machine, __parents: &mut __sm::Slots<#machine>);
    let reusable = assert_reusable(context);

    let lifecycle = LIFECYCLE.map(|(hook, _)| {
        let states = match hook {
            "enter" | "exit" => cx.hooked_states(),
            _ => cx.pausable_states(),
        };
        let hook = lifecycle_name(hook);
        let arms = states.into_iter().map(|state| call_arm(cx, state, &hook, &arguments));
        quote!(|#place, #bundle| match __state { #(#arms)* _ => {} })
    });
    let payload = payload_type(cx);
    let receive = receive_arms(cx, &arguments);
    let on_change = cx.options.on_change.as_ref().map(|path| {
        let arguments = relocate(quote!((__change, #arguments)), syn::spanned::Spanned::span(path));
        quote!(#path #arguments;)
    });
    quote! {
        #[inline(always)]
        fn driver(#(#context),*) -> impl __sm::Driver<#machine, #error> {
            #reusable
            __sm::driver::<#machine, #error, _>(
                #bundle,
                #(#lifecycle,)*
                |#place, __payload: #payload, __answer, #bundle| match (__state, __payload) {
                    #receive
                    _ => __sm::off_the_graph(),
                },
                |__change, #bundle| { #on_change },
            )
        }
    }
}

fn receive_arms(cx: &Context, context: &TokenStream) -> TokenStream {
    let mut seen = HashSet::new();
    let mut arms = TokenStream::new();
    for &(push, popper) in &cx.analysis.answers {
        for (_, ty) in &cx.states[popper].declared.pop_values {
            let (variant, payload) = (cx.variant(push.source), cx.slots.holding(ty));
            let pattern = quote!((#variant(__state), #payload));
            if !cx.is_hooked(push.source) || !seen.insert(pattern.to_string()) {
                continue;
            }
            let path = cx.receive_path(push, popper, ty);
            let call = with_lenders(
                cx,
                push.source,
                |lent| quote!(#path(__state, #lent __value, __answer, #context)),
            );
            arms.extend(match cx.options.error {
                Some(_) => quote!(#pattern => #call,),
                None => quote!(#pattern => __sm::Ok(#call),),
            });
        }
    }
    arms
}

fn is_transparent(cx: &Context) -> TokenStream {
    let (machine, args) = (&cx.ty, &cx.args);
    let arms = cx.states.iter().enumerate().filter_map(|(index, state)| {
        let (variant, ty) = (cx.variant(index), &state.ty);
        Some(match state.declared.transparent.as_ref()? {
            Transparent::Always => quote!(#variant(_) => true,),
            Transparent::When(_) => {
                quote!(#variant(__state) => <#ty as __Asked #args>::ask(__state),)
            }
        })
    });
    quote! {
        #[inline(always)]
        fn is_transparent(__state: &#machine) -> __sm::bool {
            match __state {
                #(#arms)*
                _ => false,
            }
        }
    }
}

/// Calls each `transparent = path` from an impl for its state, so that `Self` means that state.
fn transparency_questions(cx: &Context) -> TokenStream {
    let Context { params, args, bounds, .. } = cx;
    let impls = cx.states.iter().filter_map(|state| {
        let Some(Transparent::When(path)) = &state.declared.transparent else {
            return None;
        };
        let body = quote! {
            #[inline]
            fn ask(&self) -> __sm::bool {
                let __ask: fn(&Self) -> __sm::bool = #path;
                __ask(self)
            }
        };
        Some(cx.implement(quote!(__Asked #args), &state.ty, body))
    });
    quote! {
        trait __Asked #params #bounds {
            fn ask(&self) -> __sm::bool;
        }

        #(#impls)*
    }
}
