//! Hidden traits through which every hook is called.
//!
//! Each has one blanket impl, over the trait that the user implements. All the calls for a state
//! that lacks its impl therefore fail alike, and rustc shows one error, in our words.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::Context;
use super::signature::{LIFECYCLE, lifecycle_name, names};
use crate::model::Traits;
use crate::parse::Hook;
use crate::tokens::relocate;

pub fn traits(cx: &Context) -> TokenStream {
    let hooks = cx.names.traits.iter().map(|traits| hooks(cx, traits));
    let receive = cx.names.traits.iter().map(|traits| receive(cx, traits));
    quote!(#(#hooks #receive)*)
}

fn forwarder(of: &Ident) -> Ident {
    format_ident!("__{}", of)
}

impl Context<'_> {
    /// The path of `hook` for `state`.
    pub(super) fn hook_path(&self, state: usize, hook: &Ident) -> TokenStream {
        let ty = &self.states[state].ty;
        let forwarder = forwarder(&self.traits_of(state).hooks);
        let args = &self.args;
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
        let forwarder = forwarder(&self.traits_of(push.source).receive);
        let popper = &self.states[popper].ty;
        let args = self.args_and(quote!(#value, #popper));
        quote!(<#ty as #forwarder #args>::receive)
    }
}

/// A method of a forwarder. Its body goes in the blanket impl: in the trait it would need the
/// user's trait as a supertrait, and rustc would then report that one, once for each method.
pub struct Method {
    pub inline: TokenStream,
    pub signature: TokenStream,
    pub body: TokenStream,
}

fn declare_and_implement(
    declaration: TokenStream,
    implementation: TokenStream,
    methods: &[Method],
) -> TokenStream {
    let signatures = methods.iter().map(|method| &method.signature);
    let definitions = methods
        .iter()
        .map(|Method { inline, signature, body }| quote!(#inline #signature { #body }));
    quote! {
        #declaration { #(#signatures;)* }

        #[diagnostic::do_not_recommend]
        #implementation { #(#definitions)* }
    }
}

fn hooks(cx: &Context, traits: &Traits) -> TokenStream {
    let Context { params, args, bounds, .. } = cx;
    let user_trait = &traits.hooks;
    let name = forwarder(&traits.hooks);
    let context = &cx.options.context;
    let state = &cx.names.state_param;
    let impl_params = cx.params_and(quote!(#state: #user_trait #args));

    let parents = cx.lent_params(traits, true);
    let arguments = [names(&parents), names(context)].concat();
    let lifecycle = LIFECYCLE.map(|(hook, _)| lifecycle_name(hook)).map(|hook| Method {
        inline: quote!(#[inline(always)]),
        signature: cx.lifecycle_signature(traits, &hook),
        body: quote!(<Self as #user_trait #args>::#hook(self, #(#arguments),*);),
    });
    let mut methods = Vec::from(lifecycle);
    for hook in &cx.options.hooks {
        methods.push(direct(cx, traits, hook));
        if hook.kind.takes_edges() {
            methods.push(super::acting::by_index(cx, traits, hook));
        }
    }

    let message = format!("the state `{{Self}}` does not implement `{user_trait}`");
    let (label, note) = match traits.lender {
        Some(lender) => (
            format!("`{}` lends it its data, so it needs `{user_trait}`", cx.states[lender].name),
            format!("write `impl {user_trait} for {{Self}}`, in place of any other hooks trait"),
        ),
        None => (
            format!("every state of `{}` needs its hooks", cx.name),
            format!("write `impl {user_trait} for {{Self}} {{{{}}}}`, with the hooks that it uses"),
        ),
    };
    declare_and_implement(
        quote! {
            #[diagnostic::on_unimplemented(message = #message, label = #label, note = #note)]
            trait #name #params: __sm::Sized #bounds
        },
        quote!(impl #impl_params #name #args for #state #bounds),
        &methods,
    )
}

fn direct(cx: &Context, traits: &Traits, hook: &Hook) -> Method {
    let (name, user_trait, args) = (&hook.name, &traits.hooks, &cx.args);
    let parents = cx.lent_params(traits, hook.mutates);
    let arguments = [names(&parents), names(&cx.params_of(hook))].concat();
    Method {
        inline: quote!(#[inline(always)]),
        signature: cx.hook_signature(traits, hook),
        body: quote!(<Self as #user_trait #args>::#name(self, #(#arguments),*)),
    }
}

fn receive(cx: &Context, traits: &Traits) -> TokenStream {
    let user_trait = &traits.receive;
    let name = forwarder(&traits.receive);
    let context = &cx.options.context;
    let state = &cx.names.state_param;
    let value = &cx.names.value_param;
    let machine = &cx.ty;
    let bounds = &cx.bounds;
    let user_args = cx.args_and(quote!(#value));
    let params = cx.params_and(quote!(#value, __Popper));
    let args = cx.args_and(quote!(#value, __Popper));
    let impl_params = cx.params_and(quote!(#value, __Popper, #state: #user_trait #user_args));

    let parents = cx.lent_params(traits, true);
    let (parent_names, context_names) = (names(&parents), names(context));
    let returns = cx.returns_fallibly(None);
    let question_mark = cx.question_mark();
    let done = cx.succeed(None);
    let answer = quote!(__answer: &mut __sm::Option<__sm::Action<#machine>>);
    let arguments = quote!(#(#parent_names,)* __value, #(#context_names),*);
    let call = quote!(<Self as #user_trait #user_args>::receive(self, #arguments));
    let receive = Method {
        inline: quote!(#[inline]),
        signature: quote! {
            fn receive(&mut self, #(#parents,)* __value: #value, #answer, #(#context),*) #returns
        },
        body: quote!(*__answer = __sm::Next::into_action(#call #question_mark); #done),
    };

    let message = format!("`{{Self}}` cannot receive the `{{{value}}}` that `{{__Popper}}` pops");
    let label = "this push leads to `{__Popper}`";
    let note = format!("write `impl {user_trait}<{{{value}}}> for {{Self}}`");
    declare_and_implement(
        quote! {
            #[diagnostic::on_unimplemented(message = #message, label = #label, note = #note)]
            trait #name #params #bounds
        },
        quote!(impl #impl_params #name #args for #state #bounds),
        &[receive],
    )
}
