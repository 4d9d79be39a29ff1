//! The manager: a struct around the library's stack, with the user's signatures.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use super::signature::{assert_reusable, reference};
use super::{bevy, dispatch, docs};
use crate::errors::error;
use crate::model::SerdeTrait;
use crate::plan::{Hook, Plan, Role};
use crate::tokens::{last_segment, relocate, unraw};

pub fn item(plan: &Plan) -> TokenStream {
    let Plan { item_vis, bounds, .. } = plan;
    let name = &plan.names.manager;
    let generics = &plan.generics;
    let attrs = &plan.manager_attrs;
    let lints = &plan.attrs.lints;
    let derives = plan
        .manager_derives
        .iter()
        .filter(|derive| SerdeTrait::of(derive).is_none() && !is_debug(derive));
    let (doc, stack) = (docs::manager(plan), relocate(plan.stack_type(), name.span()));
    let needs_alloc = plan.unbounded.map(|span| {
        let help = "in `Cargo.toml`, add `features = [\"alloc\"]` to the `statemachine` dependency";
        let (krate, error) =
            (&plan.krate, error(span, "`unbounded` needs the cargo feature `alloc`", help));
        let error = error.into_compile_error();
        quote!(#krate::__private::unless_alloc! { #error })
    });
    let field = bevy::field(plan).unwrap_or(quote_spanned!(name.span()=> __stack: #stack));
    quote_spanned! {name.span()=>
        #[doc = #doc]
        #(#lints)*
        #[derive(#(#derives),*)]
        #(#[#attrs])*
        #item_vis struct #name #generics #bounds {
            #field,
        }
        #needs_alloc
    }
}

fn is_debug(derive: &syn::Path) -> bool {
    last_segment(derive) == "Debug"
}

/// The derive would show the field's hidden name.
fn debug(plan: &Plan) -> Option<TokenStream> {
    let derive = plan.manager_derives.iter().find(|derive| is_debug(derive))?;
    let Plan { params, args, ty: machine, .. } = plan;
    let (name, stack, text) = (&plan.names.manager, plan.stack(), plan.names.manager.to_string());
    let bound = relocate(quote!(#machine: __sm::fmt::Debug), derive.segments[0].ident.span());
    let bounds = plan.bounds_and(bound);
    Some(quote! {
        impl #params __sm::fmt::Debug for #name #args #bounds {
            fn fmt(&self, __f: &mut __sm::fmt::Formatter<'_>) -> __sm::fmt::Result {
                __f.debug_struct(#text).field("stack", &#stack).finish()
            }
        }
    })
}

/// Without an `output`, a caller who ignores the status loses nothing.
fn must_use_status(plan: &Plan) -> Option<TokenStream> {
    plan.output
        .as_ref()
        .map(|_| quote!(#[must_use = "the status holds the output when the machine quits"]))
}

pub fn impls(plan: &Plan) -> TokenStream {
    let Plan { params, args, bounds, .. } = plan;
    let name = &plan.names.manager;
    let hooks = plan.hooks.iter().filter(|hook| hook.is_on_manager);
    let hooks = hooks.map(|hook| hook_method(plan, hook));
    let (machine, states, stack) = (&plan.ty, states_type(plan), plan.stack());
    let start = start(plan);
    let steps = steps(plan);
    let questions = questions(plan);
    let rebuilding = rebuilding(plan);
    let (debug, default) = (debug(plan), bevy::default(plan).unwrap_or_else(|| default(plan)));
    quote! {
        impl #params #name #args #bounds {
            #start
            #(#hooks)*
            #steps
            #questions
            #rebuilding
        }

        #debug

        impl #params __sm::Manager for #name #args #bounds {
            type Machine = #machine;

            #[inline]
            fn stack(&self) -> #states { Self::stack(self) }

            #[inline]
            fn current(&self) -> __sm::Option<&#machine> { Self::current(self) }

            #[inline]
            fn __trail(&self) -> &__sm::Trail { &#stack.trail }
        }

        #default
    }
}

fn default(plan: &Plan) -> TokenStream {
    let Plan { params, args, bounds, .. } = plan;
    let (name, stopped) = (&plan.names.manager, plan.manager_of(quote!(__sm::Stack::STOPPED)));
    quote! {
        /// A stopped machine, for a field or a component that starts later.
        impl #params __sm::Default for #name #args #bounds {
            #[inline]
            fn default() -> Self {
                #stopped
            }
        }
    }
}

fn hook_method(plan: &Plan, hook: &Hook) -> TokenStream {
    let (must_use, returns) = match &hook.role {
        Role::Update | Role::Event => (must_use_status(plan), plan.returns_status()),
        Role::Render | Role::Broadcast => (None, plan.returns_fallibly(None)),
        Role::Query(ty) => (Some(quote!(#[must_use])), quote!(-> __sm::Option<#ty>)),
    };
    let body = dispatch::method(plan, hook);
    let (name, vis, doc) =
        (&hook.name, &plan.item_vis, docs::hook_method(hook, plan.is_decide(hook)));
    let receiver = reference(hook.mutates);
    let params = &hook.params;
    let reusable = assert_reusable(params);
    let prepare =
        bevy::prepare(plan, params).filter(|_| matches!(hook.role, Role::Update | Role::Event));
    quote! {
        #[doc = #doc]
        #must_use
        #[inline]
        #vis fn #name(#receiver self, #(#params),*) #returns {
            #reusable
            #prepare
            #body
        }
    }
}

fn start(plan: &Plan) -> TokenStream {
    let (vis, machine, id, state) =
        (&plan.item_vis, &plan.ty, &plan.names.id, &plan.names.state_param);
    let (context, stack, driver) =
        (&plan.context, plan.stack_in(quote!(__this)), plan.driver_in(quote!(__this)));
    let (initial, stopped) =
        (plan.param_name("initial"), plan.manager_of(quote!(__sm::Stack::STOPPED)));
    let is_free = plan.hooks.iter().all(|hook| unraw(&hook.name) != "starting_at");
    let starting_at = is_free.then(|| {
        quote! {
            /// Makes a machine that stands at a state that is declared `initial`, with no hook run.
            /// `reenter` begins it.
            #[must_use]
            #vis fn starting_at<#state: __sm::Initial<#machine>>(#initial: #state) -> Self {
                let mut __this = #stopped;
                __sm::Stack::stand_at(&mut #stack, #initial);
                __this
            }
        }
    });
    quote! {
        #starting_at

        /// The states and edges, with the stack's greatest depth and diagrams.
        #vis const GRAPH: __sm::Graph = __sm::graph_of::<#id>();

        /// Makes a machine, and enters a state that is declared `initial`.
        #[must_use]
        #vis fn start<#state: __sm::Initial<#machine>>(#initial: #state, #(#context),*) -> Self {
            let mut __this = #stopped;
            __sm::Stack::start(&mut #stack, #initial, #driver);
            __this
        }
    }
}

fn steps(plan: &Plan) -> TokenStream {
    let (vis, machine, state) = (&plan.item_vis, &plan.ty, &plan.names.state_param);
    let (context, driver) = (&plan.context, plan.driver_in(quote!(self)));
    let (must_use, returns) = (must_use_status(plan), plan.returns_status());
    let (stack, prepare) = (plan.stack(), bevy::prepare(plan, &plan.context));
    let next = plan.param_name("next");
    let apply = dispatch::apply(plan, &next);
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
            #prepare
            #apply
        }

        /// Exits every state, from the top down. Merely dropping the machine runs no hook.
        #vis fn stop(&mut self, #(#context),*) {
            #prepare
            __sm::Stack::stop(&mut #stack, #driver);
        }
    }
}

fn states_type(plan: &Plan) -> TokenStream {
    let machine = &plan.ty;
    quote!(impl __sm::DoubleEndedIterator<Item = &#machine> + __sm::ExactSizeIterator + __sm::Clone)
}

fn questions(plan: &Plan) -> TokenStream {
    let (vis, machine, id, state) =
        (&plan.item_vis, &plan.ty, &plan.names.id, &plan.names.state_param);
    let (glue, stack) = (plan.glue(), plan.stack());
    let states = states_type(plan);
    quote! {
        /// Whether any state is on the stack.
        #[must_use]
        #[inline]
        #vis const fn is_running(&self) -> __sm::bool {
            #stack.top.state().is_some()
        }

        /// How many states are on the stack, parents included.
        #[must_use]
        #[inline]
        #vis fn depth(&self) -> __sm::usize {
            __sm::Stack::depth(&#stack)
        }

        /// Which state is on top.
        #[must_use]
        #[inline]
        #vis fn id(&self) -> __sm::Option<#id> {
            __sm::Stack::id(&#stack)
        }

        /// The top state.
        #[must_use]
        #[inline]
        #vis const fn current(&self) -> __sm::Option<&#machine> {
            #stack.top.state()
        }

        /// Whether the top state, or one of its parents, is of this type.
        #[must_use]
        #vis fn is_active<#state: __sm::State<#machine>>(&self) -> __sm::bool {
            __sm::Stack::is_active::<#state>(&#stack)
        }

        /// The topmost state of this type, paused or not.
        #[must_use]
        #vis fn find<#state: __sm::State<#machine>>(&self) -> __sm::Option<&#state> {
            __sm::Stack::find(&#stack)
        }

        /// The topmost state of this type, paused or not, to change its data.
        #[must_use]
        #vis fn find_mut<#state: __sm::State<#machine>>(&mut self) -> __sm::Option<&mut #state> {
            __sm::Stack::find_mut(&mut #stack)
        }

        /// Every state, from the bottom up.
        #vis fn stack(&self) -> #states {
            __sm::Stack::states(&#stack)
        }

        /// The states that render hooks reach, from the bottom up.
        #vis fn visible(&self) -> #states {
            __sm::Stack::visible(&#stack, #glue::is_transparent)
        }
    }
}

fn rebuilding(plan: &Plan) -> TokenStream {
    let (vis, machine, id) = (&plan.item_vis, &plan.ty, &plan.names.id);
    let (context, driver) = (&plan.context, plan.driver_in(quote!(self)));
    let (states, stack) = (plan.param_name("states"), plan.stack());
    let rebuilt = plan.manager_of(quote!(__rebuilt));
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
            __sm::Stack::rebuild(#states).map(|__rebuilt| #rebuilt)
        }

        /// Runs the hooks that a rebuilt machine has missed: each `enter` from the bottom up,
        /// `pause` on each layer before the next, then `on_change` with `Start`.
        ///
        /// Call it once, straight after rebuilding, if the hooks have side effects such as music.
        #vis fn reenter(&mut self, #(#context),*) {
            __sm::Stack::reenter(&mut #stack, #driver);
        }
    }
}
