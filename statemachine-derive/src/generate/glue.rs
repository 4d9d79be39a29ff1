//! The glue through which the library's stack calls the hooks that are part of a step.

use proc_macro2::TokenStream;
use quote::quote;

use super::declared;
use super::dispatch::{self, arm, bindings};
use super::fragments::forwarder;
use super::payload;
use super::signature::{assert_reusable, names};
use crate::plan::{Opacity, Plan};
use crate::tokens::relocate;

pub fn impls(plan: &Plan) -> TokenStream {
    let Plan { params, args, bounds, .. } = plan;
    let machine = &plan.ty;
    let (driver, is_transparent) = (driver(plan), is_transparent(plan));
    let functions = dispatch::functions(plan);
    let questions = transparency_questions(plan);
    quote! {
        #questions

        struct __Glue #params (__sm::PhantomData<#machine>) #bounds;

        impl #params __Glue #args #bounds {
            #driver
            #is_transparent
            #functions
        }
    }
}

fn driver(plan: &Plan) -> TokenStream {
    let (machine, context) = (&plan.ty, &plan.context);
    let error = plan.error.as_ref().map_or(quote!(__sm::Infallible), |error| quote!(#error));
    let names = names(context);
    let (bundle, arguments) = (quote!((#(#names,)*)), quote!(#(*#names,)*));
    // Spelt out, since a misspelt type in the context would keep rustc from inferring them.
    let place = quote!(__state: &mut #machine, __parents: &mut __sm::Slots<#machine>);
    let reusable = assert_reusable(context);

    let arms = plan.called().map(|state| {
        let (path, lent) = (plan.forwarded(state), bindings(plan.lenders(state)));
        arm(plan, state, quote!(#path::__lifecycle::<__HOOK>(__state, #lent #(#names),*)))
    });
    let fields: Vec<_> = (0..context.len()).map(syn::Index::from).collect();
    // Nothing pauses or resumes without a push.
    let [enter, exit, pause, resume] = [0u8, 1, 2, 3].map(|hook| match hook < 2 || plan.pushes {
        true => quote!(Self::lifecycle::<#hook>(__state, __parents, #(__context.#fields),*)),
        false => quote!({}),
    });
    let (payload, receive) = (payload::payload_type(plan), receive_arms(plan, &arguments));
    let histories =
        plan.called().filter(|&state| plan.states[state].history.is_some()).map(|state| {
            let (path, lent) = (declared::path(plan, state), bindings(plan.lenders(state)));
            arm(plan, state, quote!(#path::__history(__state, #lent __entered, #arguments)))
        });
    let on_change = plan.on_change.as_ref().map(|path| {
        let arguments = relocate(quote!((__change, #arguments)), syn::spanned::Spanned::span(path));
        quote!(#path #arguments;)
    });
    quote! {
        #[inline]
        fn lifecycle<const __HOOK: __sm::u8>(#place, #(#context),*) {
            match __state { #(#arms)* _ => {} }
        }

        #[inline(always)]
        fn driver(#(#context),*) -> impl __sm::Driver<#machine, #error> {
            #reusable
            __sm::Closures {
                types: __sm::PhantomData::<(#machine, #error)>,
                context: #bundle,
                // Only in a block can this closure have an attribute.
                lifecycle: { #[inline(always)] |__moment, #place, __context| match __moment {
                        __sm::Moment::Enter => #enter,
                        __sm::Moment::Exit => #exit,
                        __sm::Moment::Pause => #pause,
                        __sm::Moment::Resume => #resume,
                } },
                receive: |#place, __payload: #payload, __reply, #bundle| match __state {
                    #receive
                    _ => __sm::off_the_graph(),
                },
                history: |#place, __entered, #bundle| match __state { #(#histories)* _ => __sm::None },
                changed: |__change, #bundle| { #on_change },
            }
        }
    }
}

/// The library takes a `Result` from every machine.
fn as_result(plan: &Plan, call: TokenStream) -> TokenStream {
    if plan.error.is_some() { call } else { quote!(__sm::Ok(#call)) }
}

fn receive_arms(plan: &Plan, context: &TokenStream) -> TokenStream {
    let mut arms = TokenStream::new();
    for (pusher, deliveries) in &plan.steps.deliveries {
        let (state, lent) = (&plan.states[*pusher], bindings(plan.lenders(*pusher)));
        let forwarder = forwarder(&plan.names.traits[state.traits].receive);
        let mut values = TokenStream::new();
        for &(push, pop) in deliveries {
            let (ty, value) =
                (relocate(&state.ty, plan.edges[push].keyword), &plan.edges[pop].payload);
            let popper = plan.edges[pop].from.map(|popper| &plan.states[popper].ty);
            let (args, pattern) =
                (plan.args_and(quote!(#value, #popper)), payload::holding(plan, pop));
            let call = quote! {
                <#ty as #forwarder #args>::__receive(__state, #lent __value, __reply, #context)
            };
            let call = as_result(plan, call);
            values.extend(quote!(#pattern => #call,));
        }
        arms.extend(arm(
            plan,
            *pusher,
            quote!(match __payload { #values _ => __sm::off_the_graph() }),
        ));
    }
    arms
}

fn is_transparent(plan: &Plan) -> TokenStream {
    let (machine, args) = (&plan.ty, &plan.args);
    let arms = plan.states.iter().enumerate().filter_map(|(index, state)| {
        let (variant, ty) = (plan.variant(index), &state.ty);
        Some(match state.opacity {
            Opacity::Opaque => return None,
            Opacity::Transparent => quote!(#variant(_) => true,),
            Opacity::Asked(_) => {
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
fn transparency_questions(plan: &Plan) -> TokenStream {
    let Plan { params, args, bounds, .. } = plan;
    let impls = plan.states.iter().filter_map(|state| {
        let Opacity::Asked(path) = &state.opacity else {
            return None;
        };
        let body = quote! {
            #[inline]
            fn ask(&self) -> __sm::bool {
                let __ask: fn(&Self) -> __sm::bool = #path;
                __ask(self)
            }
        };
        Some(plan.implement(quote!(__Asked #args), &state.ty, body))
    });
    quote! {
        trait __Asked #params #bounds {
            fn ask(&self) -> __sm::bool;
        }

        #(#impls)*
    }
}
