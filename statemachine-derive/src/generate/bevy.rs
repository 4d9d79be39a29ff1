//! The impls through which the crate `statemachine-bevy` reaches a machine.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

use super::signature::names;
use crate::plan::{Bevy, Data, Param, Plan};

/// The crate's hidden module. It is spelt out each time, so that a missing crate is one error.
fn private(bevy: &Bevy) -> TokenStream {
    let krate = &bevy.krate;
    quote_spanned!(krate.span()=> #krate::__private)
}

/// The manager's field. Inspectors and scenes show its name, so that is not a hidden one.
pub fn field(plan: &Plan) -> Option<TokenStream> {
    let (sb, machine, below) = (private(plan.bevy.as_ref()?), &plan.ty, plan.below_type());
    Some(quote!(states: #sb::Tracked<#machine, #below>))
}

pub fn manager_of(bevy: &Bevy, stack: TokenStream) -> TokenStream {
    let sb = private(bevy);
    quote!(Self { states: #sb::Tracked::new(#stack) })
}

/// Wraps `hooks`, so that the plugin hears of each.
pub fn driver(manager: TokenStream, hooks: TokenStream) -> TokenStream {
    quote!(&mut #manager.states.__link.around(&#manager.states.__journal, #hooks))
}

/// Begins a machine that the plugin has not begun yet, so that no `exit` runs without its `enter`.
///
/// The method's `params` pass through that call. Kept across it, they would be stored in each turn
/// of the user's loop, which in the benchmark would take 29 instructions for 28.
pub fn prepare(plan: &Plan, params: &[Param]) -> Option<TokenStream> {
    let sb = private(plan.bevy.as_ref().filter(|bevy| bevy.is_component)?);
    let (context, params) = (names(&plan.context), names(params));
    // An empty tuple would draw a lint.
    let params = quote!(((), #(#params),*));
    Some(quote! {
        let #params = if self.states.__link.is_prepared() {
            #params
        } else {
            let __this = &mut *self;
            #sb::rarely(move || {
                if __this.states.must_begin() {
                    Self::reenter(__this, #(#context),*);
                }
                __this.states.prepare();
                #params
            })
        };
    })
}

/// `#[require(..)]` and `init_resource` call `default`, and want a machine that runs.
pub fn default(plan: &Plan) -> Option<TokenStream> {
    let bevy = plan.bevy.as_ref().filter(|bevy| bevy.is_component)?;
    let (sb, manager, args) = (private(bevy), &plan.names.manager, &plan.args);
    let initial: Vec<_> = plan.states.iter().filter(|state| state.is_initial).collect();
    let first = initial.iter().find(|state| initial.len() == 1 || state.attrs.is_default);
    let first = first.map(|state| {
        let (ty, stack) = (&state.ty, plan.stack_in(quote!(__this)));
        quote! {
            if let __sm::Some(__first) = #sb::Probe::<#ty>::NEW.by_default() {
                let mut __this = Self::STOPPED;
                __sm::Stack::stand_at(&mut #stack, __first);
                return __this;
            }
        }
    });
    let body = quote! {
        /// A machine at its only initial state, or at the one that is the enum's `#[default]`.
        /// If that state has no `Default`, the machine is stopped, and inserting it is an error.
        fn default() -> Self {
            #first
            Self { states: #sb::Tracked::unchosen() }
        }
    };
    Some(plan.implement(quote!(__sm::Default), &quote!(#manager #args), body))
}

/// With the step in place, the user's closure in `for_each` grows too large to be inlined, and a
/// frame without steps takes four times as long.
pub fn step_inlining() -> TokenStream {
    quote!(#[cold] #[inline(never)])
}

pub fn impls(plan: &Plan) -> Option<TokenStream> {
    let bevy = plan.bevy.as_ref()?;
    let map_entities = map_entities(plan, bevy);
    let manager = bevy.is_component.then(|| manager(plan, bevy));
    let fields = bevy.is_reflected.then(|| fields(plan, bevy));
    Some(quote!(#map_entities #manager #fields))
}

fn map_entities(plan: &Plan, bevy: &Bevy) -> TokenStream {
    let (sb, manager, args) = (private(bevy), &plan.names.manager, &plan.args);
    let mut arms = TokenStream::new();
    for (index, fields) in bevy.entities.iter().enumerate() {
        // A method call, so that it sees through a `Box`, as Bevy's own derive does.
        let calls = fields.iter().map(|field| match plan.states[index].data {
            Data::Struct(_) => quote!(__state.#field.map_entities(__mapper);),
            Data::Own(_) => quote!(__state.map_entities(__mapper);),
        });
        let variant = plan.variant(index);
        if !fields.is_empty() {
            arms.extend(quote!(#variant(__state) => { #(#calls)* }));
        }
    }
    let body = quote! {
        fn map_entities<__E: #sb::EntityMapper>(&mut self, __mapper: &mut __E) {
            self.states.for_each_state(|__state| match __state { #arms _ => {} });
        }
    };
    plan.implement(quote!(#sb::MapEntities), &quote!(#manager #args), body)
}

fn manager(plan: &Plan, bevy: &Bevy) -> TokenStream {
    let Plan { params, args, bounds, item_vis, .. } = plan;
    let (sb, manager, machine) = (private(bevy), &plan.names.manager, &plan.ty);
    let (below, id) = (plan.below_type(), &plan.names.id);
    let states = plan.states.iter().map(|state| &state.ty);
    let (stopped, context) = (manager_of(bevy, quote!(__sm::Stack::STOPPED)), context(plan, &sb));
    let lacks_screens = bevy.is_screens.then(|| {
        quote! {
            fn lacks_screens(__world: &#sb::World) -> __sm::bool {
                #sb::lacks_states::<#id>(__world)
            }
        }
    });
    let if_shareable =
        plan.bounds_and(quote!(Self: ::core::marker::Send + ::core::marker::Sync + 'static));
    quote! {
        impl #params #manager #args #bounds {
            /// A machine without states, for an entity that gets a running one later.
            #item_vis const STOPPED: Self = #stopped;
        }

        impl #params #sb::Managed for #machine #bounds {
            type Manager = #manager #args;
        }

        impl #params #sb::BevyManager for #manager #args #if_shareable {
            type Below = #below;
            type Anyone = __sm::AnyState;

            fn holding(__states: #sb::Tracked<#machine, Self::Below>) -> Self {
                Self { states: __states }
            }

            #[inline]
            fn tracked(&mut self) -> &mut #sb::Tracked<#machine, Self::Below> {
                &mut self.states
            }

            fn visit_states(__visitor: &mut impl #sb::StateVisitor) {
                #(#sb::StateVisitor::visit::<#states>(__visitor);)*
            }

            fn visit_context<__S: __sm::Source<#machine>, __V: #sb::ContextVisitor<Self, __S>>(
                __visitor: __V,
            ) -> __V::Output {
                #context
            }

            #lacks_screens
        }
    }
}

/// The context's types stand in an expression, where the lifetimes that users elide are inferred.
fn context(plan: &Plan, sb: &TokenStream) -> TokenStream {
    let context = names(&plan.context);
    let types: Vec<_> = plan.context.iter().map(|param| &param.ty).collect();
    let pattern = context.iter().fold(quote!(()), |list, name| quote!((#list, #name)));
    let or_fail = (plan.error.as_ref())
        .map(|_| quote!(.map_err(|__error| #sb::Probe::of(&__error).hook_failed(__error))?));
    let caller = quote! {
        |__manager, __call, #pattern, __entity| {
            #(let #context = <#types as #sb::Context<_>>::supply(#context, __entity)?;)*
            match __call {
                #sb::Call::Reenter => Self::reenter(__manager, #(#context),*),
                #sb::Call::Stop => Self::stop(__manager, #(#context),*),
                #sb::Call::Apply(__next) => {
                    let _ = Self::apply(__manager, __next, #(#context),*) #or_fail;
                }
            }
            __sm::Ok(())
        }
    };
    quote!(#sb::Params::NONE #(.and::<#types, _, _>())*.show::<Self, __S, __V>(__visitor, #caller))
}

fn fields(plan: &Plan, bevy: &Bevy) -> TokenStream {
    let (sb, params, machine) = (private(bevy), &plan.params, &plan.ty);
    let types: Vec<_> = plan.states.iter().map(|state| &state.ty).collect();
    let bounds = (!plan.generics.params.is_empty()).then(|| {
        plan.bounds_and(
            quote!(Self: #sb::Reflectable + #sb::FromReflect, #(#types: #sb::Reflectable),*),
        )
    });
    quote! {
        impl #params #sb::StateFields for #machine #bounds {
            const FIELDS: &'static [fn(&'static __sm::str) -> #sb::NamedField] =
                &[#(#sb::NamedField::new::<#types>),*];
        }
    }
}
