//! The manager: a struct around the library's stack, with the user's signatures.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use super::Context;
use super::driver::{self, glue};
use super::signature::reference;
use crate::model::{SerdeTrait, is_free_on_manager};
use crate::parse::{Hook, HookKind};
use crate::tokens::relocate;

pub fn item(cx: &Context) -> TokenStream {
    let Context { item_vis, bounds, .. } = cx;
    let name = &cx.names.manager;
    let generics = &cx.generics;
    let attrs = &cx.options.attrs;
    let lints = &cx.attrs.lints;
    let derives = cx.options.derives.iter().filter(|derive| SerdeTrait::of(derive).is_none());
    let (doc, stack) = (super::docs::manager(cx), relocate(stack_type(cx), name.span()));
    quote_spanned! {name.span()=>
        #[doc = #doc]
        #(#lints)*
        #[derive(#(#derives),*)]
        #(#[#attrs])*
        #item_vis struct #name #generics #bounds {
            stack: #stack,
        }
    }
}

pub fn stack_type(cx: &Context) -> TokenStream {
    let (krate, machine) = (&cx.krate, &cx.ty);
    let below = match cx.analysis.max_depth {
        _ if cx.options.unbounded.is_some() && cfg!(feature = "alloc") => quote!(Growing<#machine>),
        Some(depth @ 2..) => {
            let under_the_top = depth - 1;
            quote!(Inline<#machine, #under_the_top>)
        }
        _ => quote!(Flat),
    };
    quote!(#krate::__private::Stack<#machine, #krate::__private::#below>)
}

/// Without an `output`, a caller who ignores the status loses nothing.
fn must_use_status(cx: &Context) -> Option<TokenStream> {
    cx.options
        .output
        .as_ref()
        .map(|_| quote!(#[must_use = "the status holds the output when the machine quits"]))
}

pub fn impls(cx: &Context) -> TokenStream {
    let Context { params, args, bounds, .. } = cx;
    let name = &cx.names.manager;
    let hooks = cx.options.hooks.iter().filter(|hook| is_free_on_manager(hook));
    let hooks = hooks.map(|hook| hook_method(cx, hook));
    let start = start(cx);
    let steps = steps(cx);
    let questions = questions(cx);
    let rebuilding = rebuilding(cx);
    quote! {
        impl #params #name #args #bounds {
            #start
            #(#hooks)*
            #steps
            #questions
            #rebuilding
        }

        /// A stopped machine, for a field or a component that starts later.
        impl #params __sm::Default for #name #args #bounds {
            #[inline]
            fn default() -> Self {
                Self { stack: __sm::Stack::STOPPED }
            }
        }
    }
}

fn hook_method(cx: &Context, hook: &Hook) -> TokenStream {
    let (must_use, returns, body) = match (hook.kind, &hook.returns) {
        (HookKind::Update | HookKind::Event, _) => {
            (must_use_status(cx), cx.returns_status(), super::acting::body(cx, hook))
        }
        (HookKind::Render | HookKind::Broadcast, _) => {
            (None, cx.returns_fallibly(None), super::showing::body(cx, hook))
        }
        (HookKind::Query, ty) => {
            let ty = ty.as_ref().map_or(quote!(()), |ty| quote!(#ty));
            (
                Some(quote!(#[must_use])),
                quote!(-> __sm::Option<#ty>),
                super::showing::query(cx, hook),
            )
        }
    };
    let has_arms = !cx.leaves().is_empty();
    let body = if has_arms { body } else { quote!(__sm::off_the_graph()) };
    let (name, vis, doc) = (&hook.name, &cx.item_vis, super::docs::hook_method(hook));
    let receiver = reference(hook.mutates);
    let params = cx.params_of(hook);
    let reusable = cx.assert_reusable_for(hook);
    quote! {
        #[doc = #doc]
        #must_use
        #[inline]
        #vis fn #name(#receiver self, #(#params),*) #returns {
            #reusable
            #body
        }
    }
}

fn start(cx: &Context) -> TokenStream {
    let (vis, machine, id, state) = (&cx.item_vis, &cx.ty, &cx.names.id, &cx.names.state_param);
    let (context, driver) = (&cx.options.context, driver::argument(cx));
    let initial = cx.param_name("initial");
    quote! {
        /// The states and edges, with the stack's greatest depth and diagrams.
        #vis const GRAPH: __sm::Graph = <#id as __sm::StateId>::GRAPH;

        /// Makes a machine, and enters a state that is declared `initial`.
        #[must_use]
        #vis fn start<#state: __sm::Initial<#machine>>(#initial: #state, #(#context),*) -> Self {
            Self { stack: __sm::Stack::start(__sm::State::into_enum(#initial), #driver) }
        }
    }
}

fn steps(cx: &Context) -> TokenStream {
    let (vis, machine, state) = (&cx.item_vis, &cx.ty, &cx.names.state_param);
    let (context, driver) = (&cx.options.context, driver::argument(cx));
    let (must_use, returns) = (must_use_status(cx), cx.returns_status());
    let next = cx.param_name("next");
    let apply = cx.status_from(quote!(__sm::Stack::apply(&mut self.stack, #next, #driver)));
    quote! {
        /// Takes an edge from outside, for the topmost state of the type that `next` names, or
        /// for the top state if it comes from `AnyState`.
        ///
        /// Answers `Refused` if no such state is on the stack, or it lacks the edge.
        #must_use
        #vis fn apply<#state: __sm::Source<#machine>>(
            &mut self,
            #next: __sm::Next<#machine, #state>,
            #(#context),*
        ) #returns {
            #apply
        }

        /// Exits every state, from the top down. Merely dropping the machine runs no hook.
        #vis fn stop(&mut self, #(#context),*) {
            __sm::Stack::stop(&mut self.stack, #driver);
        }
    }
}

fn questions(cx: &Context) -> TokenStream {
    let (vis, machine, id, state) = (&cx.item_vis, &cx.ty, &cx.names.id, &cx.names.state_param);
    let glue = glue(cx);
    let states = quote! {
        impl __sm::DoubleEndedIterator<Item = &#machine> + __sm::ExactSizeIterator + __sm::Clone
    };
    quote! {
        /// Whether any state is on the stack.
        #[must_use]
        #[inline]
        #vis const fn is_running(&self) -> __sm::bool {
            self.stack.top.is_some()
        }

        /// How many states are on the stack, parents included.
        #[must_use]
        #[inline]
        #vis fn depth(&self) -> __sm::usize {
            __sm::Stack::depth(&self.stack)
        }

        /// Which state is on top.
        #[must_use]
        #[inline]
        #vis fn id(&self) -> __sm::Option<#id> {
            __sm::Stack::id(&self.stack)
        }

        /// The top state.
        #[must_use]
        #[inline]
        #vis const fn current(&self) -> __sm::Option<&#machine> {
            self.stack.top.as_ref()
        }

        /// Whether the top state, or one of its parents, is of this type.
        #[must_use]
        #vis fn is_active<#state: __sm::State<#machine>>(&self) -> __sm::bool {
            __sm::Stack::is_active::<#state>(&self.stack)
        }

        /// The topmost state of this type, paused or not.
        #[must_use]
        #vis fn find<#state: __sm::State<#machine>>(&self) -> __sm::Option<&#state> {
            __sm::Stack::find(&self.stack)
        }

        /// The topmost state of this type, paused or not, to change its data.
        #[must_use]
        #vis fn find_mut<#state: __sm::State<#machine>>(&mut self) -> __sm::Option<&mut #state> {
            __sm::Stack::find_mut(&mut self.stack)
        }

        /// Every state, from the bottom up.
        #vis fn stack(&self) -> #states {
            __sm::Stack::states(&self.stack)
        }

        /// The states that render hooks reach, from the bottom up.
        #vis fn visible(&self) -> #states {
            __sm::Stack::visible(&self.stack, #glue::is_transparent)
        }
    }
}

fn rebuilding(cx: &Context) -> TokenStream {
    let (vis, machine, id) = (&cx.item_vis, &cx.ty, &cx.names.id);
    let (context, driver) = (&cx.options.context, driver::argument(cx));
    let states = cx.param_name("states");
    quote! {
        /// Rebuilds a machine from its states, bottom first, and runs no hook. Without any
        /// states, it is stopped.
        ///
        /// # Errors
        ///
        /// Names the first state that the graph cannot have where it stands.
        #vis fn from_stack(
            #states: impl __sm::IntoIterator<Item = #machine>,
        ) -> __sm::Result<Self, __sm::InvalidStack<#id>> {
            __sm::Stack::rebuild(#states).map(|__stack| Self { stack: __stack })
        }

        /// Runs the hooks that a rebuilt machine has missed: each `enter` from the bottom up,
        /// `pause` on each layer before the next, then `on_change` with `Start`.
        ///
        /// Call it once, straight after rebuilding, if the hooks have side effects such as music.
        #vis fn reenter(&mut self, #(#context),*) {
            __sm::Stack::reenter(&mut self.stack, #driver);
        }
    }
}
