//! Hidden traits through which every hook is called.
//!
//! Each has one blanket impl, over the trait that the user implements. They exist for two reasons.
//! All the calls for a state that lacks its impl fail alike, so rustc shows one error, in our words.
//! And they move a hook's `Next` into the manager's one slot, so that the manager's frame does not
//! need room for a `Next` per state.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::Context;
use super::signature::{LIFECYCLE, lifecycle_name, names, reference};
use crate::model::Traits;
use crate::parse::{Hook, HookKind};
use crate::tokens::relocate;

pub fn traits(cx: &Context) -> TokenStream {
    let pair = |traits| [hooks(cx, traits), receive(cx, traits)];
    cx.names.traits.iter().flat_map(pair).collect()
}

fn forwarder(of: &Ident) -> Ident {
    format_ident!("__{of}")
}

impl Context<'_> {
    /// The path of `hook` for `state`.
    pub(super) fn hook_path(&self, state: usize, hook: &Ident) -> TokenStream {
        let (ty, forwarder, args) = (
            &self.states[state].ty,
            forwarder(&self.traits_of(state).hooks),
            &self.args,
        );
        quote!(<#ty as #forwarder #args>::#hook)
    }

    /// The path of the `receive` that takes `value` from `popper`, after `push`.
    pub(super) fn receive_path(
        &self,
        push: crate::graph::Edge,
        popper: usize,
        value: &syn::Type,
    ) -> TokenStream {
        let ty = relocate(&self.states[push.source].ty, self.declaration(push).keyword);
        let (forwarder, popper) = (
            forwarder(&self.traits_of(push.source).receive),
            &self.states[popper].ty,
        );
        let args = self.args_and(quote!(#value, #popper));
        quote!(<#ty as #forwarder #args>::receive)
    }
}

fn hooks(cx: &Context, traits: &Traits) -> TokenStream {
    let Context {
        params,
        args,
        bounds,
        ..
    } = cx;
    let (user_trait, name, context) =
        (&traits.hooks, forwarder(&traits.hooks), &cx.options.context);
    let state = &cx.names.state_param;
    let impl_params = cx.params_and(quote!(#state: #user_trait #args));

    let parents = cx.lent_params(traits, true);
    let arguments = names(parents.iter().chain(context));
    let lifecycle = LIFECYCLE.map(|(hook, _)| {
        let hook = lifecycle_name(hook);
        quote! {
            #[inline(always)]
            fn #hook(&mut self, #(#parents,)* #(#context),*) {
                <Self as #user_trait #args>::#hook(self, #(#arguments),*);
            }
        }
    });
    let declared = cx.options.hooks.iter().map(|hook| method(cx, traits, hook));

    let message = format!("the state `{{Self}}` does not implement `{user_trait}`");
    let reason = match traits.lender {
        Some(lender) => format!(
            "`{}` lends it its data, so it needs `{user_trait}`",
            cx.states[lender].name
        ),
        None => format!("every state of `{}` needs its hooks", cx.name),
    };
    let note = match traits.lender {
        Some(_) => {
            format!("write `impl {user_trait} for {{Self}}`, in place of any other hooks trait")
        }
        None => {
            format!("write `impl {user_trait} for {{Self}} {{{{}}}}`, with the hooks that it uses")
        }
    };
    quote! {
        #[diagnostic::on_unimplemented(message = #message, label = #reason, note = #note)]
        trait #name #params: #user_trait #args #bounds {
            #(#lifecycle)*
            #(#declared)*
        }

        #[diagnostic::do_not_recommend]
        impl #impl_params #name #args for #state #bounds {}
    }
}

fn method(cx: &Context, traits: &Traits, hook: &Hook) -> TokenStream {
    let (name, user_trait, args, machine) = (&hook.name, &traits.hooks, &cx.args, &cx.ty);
    let (receiver, parents, own) = (
        reference(hook.mutates),
        cx.lent_params(traits, hook.mutates),
        cx.params_of(hook),
    );
    let arguments = names(parents.iter().chain(own.iter().copied()));
    let params = quote!(#receiver self, #(#parents,)* #(#own,)*);
    let call = quote!(<Self as #user_trait #args>::#name(self, #(#arguments),*));
    let returns = cx.returns(hook, cx.returns_fallibly(Some(quote!(__sm::bool))));
    let ends_the_call = match hook.kind {
        HookKind::Update => quote!(__sm::took_edge),
        HookKind::Event => quote!(__sm::handled),
        _ => return quote!(#[inline(always)] fn #name(#params) #returns { #call }),
    };

    let (apart, forwarder, question_mark) = (
        format_ident!("__{name}_apart"),
        forwarder(user_trait),
        cx.question_mark(),
    );
    let body = cx.succeed(Some(quote!(#ends_the_call(#call #question_mark, __taken))));
    quote! {
        #[inline(always)]
        fn #name(#params __taken: &mut __sm::Taken<#machine>) #returns {
            if const { __sm::is_bulky::<#machine>() } {
                return <Self as #forwarder #args>::#apart(self, #(#arguments,)* __taken);
            }
            #body
        }

        #[inline]
        fn #apart(#params __taken: &mut __sm::Taken<#machine>) #returns {
            #body
        }
    }
}

fn receive(cx: &Context, traits: &Traits) -> TokenStream {
    let (user_trait, name, context) = (
        &traits.receive,
        forwarder(&traits.receive),
        &cx.options.context,
    );
    let (state, value, machine, bounds) = (
        &cx.names.state_param,
        &cx.names.value_param,
        &cx.ty,
        &cx.bounds,
    );
    let user_args = cx.args_and(quote!(#value));
    let (params, args) = (
        cx.params_and(quote!(#value, __Popper)),
        cx.args_and(quote!(#value, __Popper)),
    );
    let impl_params = cx.params_and(quote!(#value, __Popper, #state: #user_trait #user_args));

    let parents = cx.lent_params(traits, true);
    let (parent_names, context_names) = (names(&parents), names(context));
    let (returns, question_mark) = (
        cx.returns_fallibly(Some(quote!(__sm::Taken<#machine>))),
        cx.question_mark(),
    );
    let call = quote!(<Self as #user_trait #user_args>::receive(self, #(#parent_names,)* __value, #(#context_names),*));
    let body = cx.succeed(Some(quote!(__sm::into_taken(#call #question_mark))));

    let message = format!("`{{Self}}` cannot receive the `{{{value}}}` that `{{__Popper}}` pops");
    let note = format!("write `impl {user_trait}<{{{value}}}> for {{Self}}`");
    quote! {
        #[diagnostic::on_unimplemented(message = #message, label = "this push leads to `{__Popper}`", note = #note)]
        trait #name #params: #user_trait #user_args #bounds {
            #[inline]
            fn receive(&mut self, #(#parents,)* __value: #value, #(#context),*) #returns {
                #body
            }
        }

        #[diagnostic::do_not_recommend]
        impl #impl_params #name #args for #state #bounds {}
    }
}
