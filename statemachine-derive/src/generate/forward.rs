//! Hidden traits through which every hook is called.
//!
//! Each has one blanket impl, over the trait that the user implements. All the calls for a state
//! that lacks its impl therefore fail alike, and rustc shows one error, in our words.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::Context;
use super::signature::{LIFECYCLE, lifecycle_name, names, reference};
use crate::model::Traits;
use crate::parse::Hook;
use crate::tokens::relocate;

pub fn traits(cx: &Context) -> TokenStream {
    let pair = |traits| [hooks(cx, traits), receive(cx, traits)];
    cx.names.traits.iter().flat_map(pair).collect()
}

fn forwarder(of: &Ident) -> Ident {
    format_ident!("__{}", of)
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
    methods: impl IntoIterator<Item = Method>,
) -> TokenStream {
    let split = |Method {
                     inline,
                     signature,
                     body,
                 }| (quote!(#signature;), quote!(#inline #signature { #body }));
    let (signatures, definitions): (TokenStream, TokenStream) =
        methods.into_iter().map(split).unzip();
    quote! {
        #declaration { #signatures }

        #[diagnostic::do_not_recommend]
        #implementation { #definitions }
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
    let machine = &cx.ty;
    let impl_params = cx.params_and(quote!(#state: #user_trait #args + __sm::State<#machine>));

    let parents = cx.lent_params(traits, true);
    let arguments = names(parents.iter().chain(context));
    let lifecycle = LIFECYCLE
        .map(|(hook, _)| lifecycle_name(hook))
        .map(|hook| Method {
            inline: quote!(#[inline(always)]),
            signature: quote!(fn #hook(&mut self, #(#parents,)* #(#context),*)),
            body: quote!(<Self as #user_trait #args>::#hook(self, #(#arguments),*);),
        });
    let declared = cx
        .options
        .hooks
        .iter()
        .flat_map(|hook| methods(cx, traits, hook));

    let message = format!("the state `{{Self}}` does not implement `{user_trait}`");
    let (label, note) = match traits.lender {
        Some(lender) => (
            format!(
                "`{}` lends it its data, so it needs `{user_trait}`",
                cx.states[lender].name
            ),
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
        lifecycle.into_iter().chain(declared),
    )
}

fn methods(cx: &Context, traits: &Traits, hook: &Hook) -> impl Iterator<Item = Method> {
    let (name, user_trait, args) = (&hook.name, &traits.hooks, &cx.args);
    let (receiver, parents, own) = (
        reference(hook.mutates),
        cx.lent_params(traits, hook.mutates),
        cx.params_of(hook),
    );
    let arguments = names(parents.iter().chain(own.iter().copied()));
    let returns = cx.returns(hook, cx.returns_next());
    let direct = Method {
        inline: quote!(#[inline(always)]),
        signature: quote!(fn #name(#receiver self, #(#parents,)* #(#own),*) #returns),
        body: quote!(<Self as #user_trait #args>::#name(self, #(#arguments),*)),
    };
    let by_index = hook
        .kind
        .takes_edges()
        .then(|| super::acting::by_index(cx, traits, hook));
    [direct].into_iter().chain(by_index)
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
    let (returns, question_mark, done) = (
        cx.returns_fallibly(None),
        cx.question_mark(),
        cx.succeed(None),
    );
    let answer = quote!(__answer: &mut __sm::Option<__sm::Action<#machine>>);
    let call = quote!(<Self as #user_trait #user_args>::receive(self, #(#parent_names,)* __value, #(#context_names),*));
    let receive = Method {
        inline: quote!(#[inline]),
        signature: quote!(fn receive(&mut self, #(#parents,)* __value: #value, #answer, #(#context),*) #returns),
        body: quote!(*__answer = __sm::Next::into_action(#call #question_mark); #done),
    };

    let message = format!("`{{Self}}` cannot receive the `{{{value}}}` that `{{__Popper}}` pops");
    let note = format!("write `impl {user_trait}<{{{value}}}> for {{Self}}`");
    declare_and_implement(
        quote! {
            #[diagnostic::on_unimplemented(message = #message, label = "this push leads to `{__Popper}`", note = #note)]
            trait #name #params #bounds
        },
        quote!(impl #impl_params #name #args for #state #bounds),
        [receive],
    )
}
