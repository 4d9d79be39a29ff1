//! Hidden traits through which every hook is called.
//!
//! Each has one blanket impl, over the trait that the user implements. All the calls for a state
//! that lacks its impl therefore fail alike, and rustc shows one error, in our words. Without them:
//!
//! ```text
//! Playing, // and no `impl ScreenHooks for Playing`
//! error: the trait bound `Playing: ScreenHooks` is not satisfied
//! note: required by a bound in `enter`, and the same again for each hook
//! ```

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::fragments::forwarder;
use super::signature::{LIFECYCLE, names};
use crate::plan::{Plan, Role, Traits};

pub fn traits(plan: &Plan) -> TokenStream {
    let hooks = plan.names.traits.iter().map(|traits| hooks(plan, traits));
    let receive = plan.names.traits.iter().map(|traits| receive(plan, traits));
    quote!(#(#hooks #receive)*)
}

/// Its body goes in the blanket impl: in the trait it would need the user's trait as a supertrait,
/// and rustc would then report that one, once for each method.
struct Method {
    inline: TokenStream,
    signature: TokenStream,
    body: TokenStream,
}

fn declare_and_implement(
    declaration: TokenStream,
    implementation: TokenStream,
    hooked: Option<TokenStream>,
    methods: &[Method],
) -> TokenStream {
    let definition = hooked.as_ref().map(|_| {
        quote!(
            type Hooked = Self;
        )
    });
    let signatures = methods.iter().map(|method| &method.signature);
    let definitions = methods
        .iter()
        .map(|Method { inline, signature, body }| quote!(#inline #signature { #body }));
    quote! {
        #declaration { #hooked #(#signatures;)* }

        #[diagnostic::do_not_recommend]
        #implementation { #definition #(#definitions)* }
    }
}

fn hooks(plan: &Plan, traits: &Traits) -> TokenStream {
    let Plan { params, args, bounds, .. } = plan;
    let user_trait = &traits.hooks;
    let name = forwarder(&traits.hooks);
    let context = &plan.context;
    let state = &plan.names.state_param;
    let impl_params = plan.params_and(quote!(#state: #user_trait #args));

    let parents = plan.lent_params(traits, true);
    let arguments = [names(&parents), names(context)].concat();
    let arguments = quote!(#(#arguments),*);
    let (numbers, hooks) = (0..4u8, LIFECYCLE.map(|(hook, _)| format_ident!("{hook}")));
    // One method for the four, so that one match on the states serves them all.
    let mut methods = vec![Method {
        inline: quote!(#[inline(always)]),
        signature: quote!(fn __lifecycle<const __HOOK: __sm::u8>(&mut self, #(#parents,)* #(#context),*)),
        body: quote!(#(if const { __HOOK == #numbers } { <Self as #user_trait #args>::#hooks(self, #arguments) })else*),
    }];
    for hook in plan.hooks.iter().filter(|hook| hook.takes_edges()) {
        let (name, params, own) = (&hook.name, &hook.params, names(&hook.params));
        let lent = names(&parents);
        let call = quote!(<Self as #user_trait #args>::#name(self, #(#lent,)* #(#own),*));
        let (before, after) = (quote!(#(#parents,)*), quote!(#(#params),*));
        methods.push(replying(
            plan,
            quote!(#name),
            &hook.cause,
            before,
            after,
            call,
            !matches!(hook.role, Role::Event),
        ));
    }

    let missing = missing_hooks(plan, traits);
    declare_and_implement(
        quote! {
            #missing
            trait #name #params: __sm::Sized #bounds
        },
        quote!(impl #impl_params #name #args for #state #bounds),
        // A call through this type costs a debug build nothing, unlike one through a method.
        Some(quote!(type Hooked: #user_trait #args;)),
        &methods,
    )
}

/// Words the error for a state that lacks its impl.
pub fn missing_hooks(plan: &Plan, traits: &Traits) -> TokenStream {
    let user_trait = &traits.hooks;
    let message = format!("the state `{{Self}}` does not implement `{user_trait}`");
    let (label, note) = match traits.lenders.last() {
        Some(&lender) => (
            format!("`{}` lends it its data, so it needs `{user_trait}`", plan.states[lender].name),
            format!("write `impl {user_trait} for {{Self}}`, in place of any other hooks trait"),
        ),
        None => (
            format!("every state of `{}` needs its hooks", plan.name),
            format!("write `impl {user_trait} for {{Self}} {{{{}}}}`, with the hooks that it uses"),
        ),
    };
    quote!(#[diagnostic::on_unimplemented(message = #message, label = #label, note = #note)])
}

/// Makes `call`, puts the edge that it answers with in `__reply`, and says whether
/// the hook goes on to the next state.
///
/// The `Next` lives in this frame, so that the manager's does not hold one for each state. It is
/// taken apart here, since a generic function would cost a debug build another copy of the target.
fn replying(
    plan: &Plan,
    name: TokenStream,
    cause: &TokenStream,
    before: TokenStream,
    after: TokenStream,
    call: TokenStream,
    goes_on_after_stay: bool,
) -> Method {
    let (machine, question_mark) = (&plan.ty, plan.question_mark());
    let returns = plan.returns_fallibly(Some(quote!(__sm::bool)));
    let [stayed, passed, took] =
        [goes_on_after_stay, true, false].map(|on| plan.succeed(Some(quote!(#on))));
    let by = quote!(__sm::Origin { by: <Self as __sm::State<#machine>>::ID, cause: __sm::Cause(#cause) });
    Method {
        inline: quote!(#[inline]),
        signature: quote! {
            fn #name(
                &mut self,
                #before
                __reply: &mut __sm::Reply<#machine>,
                #after
            ) #returns
            where
                Self: __sm::State<#machine>
        },
        body: quote! {
            match #call #question_mark {
                __sm::Next::Staying { .. } => return #stayed,
                __sm::Next::Entering { 0: __verb, 1: __target, .. } => {
                    *__reply = __sm::Reply::Entering(#by, __verb, __target);
                }
                __sm::Next::Taking { 0: __action, .. } => *__reply = __sm::Reply::Taking(#by, __action),
                _ => return #passed,
            }
            #took
        },
    }
}

fn receive(plan: &Plan, traits: &Traits) -> TokenStream {
    let user_trait = &traits.receive;
    let name = forwarder(&traits.receive);
    let context = &plan.context;
    let state = &plan.names.state_param;
    let value = &plan.names.value_param;
    let bounds = &plan.bounds;
    let user_args = plan.args_and(quote!(#value));
    let params = plan.params_and(quote!(#value, __Popper));
    let args = plan.args_and(quote!(#value, __Popper));
    let impl_params = plan.params_and(quote!(#value, __Popper, #state: #user_trait #user_args));

    let parents = plan.lent_params(traits, true);
    let (parent_names, context_names) = (names(&parents), names(context));
    let arguments = quote!(#(#parent_names,)* __value, #(#context_names),*);
    let call = quote!(<Self as #user_trait #user_args>::receive(self, #arguments));
    let (before, after) = (quote!(#(#parents,)* __value: #value,), quote!(#(#context),*));
    let receive =
        replying(plan, quote!(receive), &quote!(__sm::Cause::RECEIVE.0), before, after, call, true);

    let message = format!("`{{Self}}` cannot receive the `{{{value}}}` that `{{__Popper}}` pops");
    let label = "this push leads to `{__Popper}`";
    let note = format!("write `impl {user_trait}<{{{value}}}> for {{Self}}`");
    declare_and_implement(
        quote! {
            #[diagnostic::on_unimplemented(message = #message, label = #label, note = #note)]
            trait #name #params #bounds
        },
        quote!(impl #impl_params #name #args for #state #bounds),
        None,
        &[receive],
    )
}
