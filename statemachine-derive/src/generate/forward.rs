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
//!
//! A second blanket impl has the defaults, for a state that may do without an impl and does.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::fragments::{forwarded_name, forwarder};
use super::signature::{LIFECYCLE, names, reference};
use super::{queries, scope};
use crate::plan::{Hook, Param, Plan, Role, Traits};

pub fn traits(plan: &Plan) -> TokenStream {
    let mut has_optional = vec![false; plan.names.traits.len()];
    for state in plan.optional() {
        has_optional[plan.states[state].traits] = true;
    }
    let pairs = plan.names.traits.iter().zip(has_optional);
    pairs
        .flat_map(|(traits, has_optional)| {
            [hooks(plan, traits, has_optional), receive(plan, traits)]
        })
        .collect()
}

/// Its bodies go in the blanket impls: in the trait they would need the user's trait as a
/// supertrait, and rustc would then report that one, once for each method.
struct Method {
    signature: TokenStream,
    /// The whole method, for a state that has an impl and for one that has none.
    written: TokenStream,
    absent: TokenStream,
}

impl Method {
    fn new(signature: TokenStream, written: TokenStream, absent: TokenStream) -> Self {
        let [written, absent] =
            [written, absent].map(|body| quote!(#[inline(always)] #signature { #body }));
        Self { signature, written, absent }
    }
}

fn hooks(plan: &Plan, traits: &Traits, has_optional: bool) -> TokenStream {
    let Plan { args, bounds, context, .. } = plan;
    let (user_trait, name, state) =
        (&traits.hooks, forwarder(&traits.hooks), &plan.names.state_param);
    let parents = plan.lent_params(traits, true);
    let arguments = [names(&parents), names(context)].concat();
    let arguments = quote!(#(#arguments),*);
    let (numbers, hooks) = (0..4u8, LIFECYCLE.map(|(hook, _)| format_ident!("{hook}")));
    // One method for the four, so that one match on the states serves them all.
    let mut methods = vec![Method::new(
        quote!(fn __lifecycle<const __HOOK: __sm::u8>(&mut self, #(#parents,)* #(#context),*)),
        quote!(#(if const { __HOOK == #numbers } { <Self as #user_trait #args>::#hooks(self, #arguments) })else*),
        quote!(),
    )];
    methods.extend(plan.hooks.iter().map(|hook| declared(plan, traits, hook)));

    let (missing, params) =
        (missing_hooks(plan, traits), plan.params_and(quote!(__Mode = __sm::Written)));
    let (signatures, written) =
        (methods.iter().map(|it| &it.signature), methods.iter().map(|it| &it.written));
    let impl_params = plan.params_and(quote!(#state: #user_trait #args));
    let absent = has_optional.then(|| {
        let methods = methods.iter().map(|it| &it.absent);
        quote!(#[diagnostic::do_not_recommend] impl<#state> #name<__sm::Absent> for #state { #(#methods)* })
    });
    quote! {
        #missing
        trait #name #params: __sm::Sized #bounds { #(#signatures;)* }

        #[diagnostic::do_not_recommend]
        impl #impl_params #name #args for #state #bounds { #(#written)* }

        #absent
    }
}

/// The method for a hook that the user has declared.
fn declared(plan: &Plan, traits: &Traits, hook: &Hook) -> Method {
    let (user_trait, args, name, own) =
        (&traits.hooks, &plan.args, forwarded_name(hook), &hook.name);
    let (parents, params) = (scope::parents(plan, traits, hook.mutates), &hook.params);
    let this = scope::receiver(&hook.default.clone().unwrap_or_default());
    let arguments = [names(&parents), names(params)].concat();
    let call = quote!(<Self as #user_trait #args>::#own(#this, #(#arguments),*));
    let receiver = reference(hook.mutates);
    let signature = |rest| quote!(fn #name(#receiver #this, #(#parents,)* #(#params),*) #rest);
    match hook.role {
        Role::Update => replying(plan, &name, &hook.cause, &parents, params, call, true),
        Role::Event => replying(plan, &name, &hook.cause, &parents, params, call, false),
        Role::Render | Role::Broadcast => {
            Method::new(signature(plan.returns_of(hook)), call, plan.succeed(None))
        }
        Role::Query(_) => {
            // Where there is no default, only a state that is never asked may lack its impl.
            let default = queries::default_body(plan, traits, hook)
                .unwrap_or_else(|| quote!(__sm::off_the_graph()));
            Method::new(signature(queries::result_and_bounds(plan, traits, hook)), call, default)
        }
    }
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
            plan.why_impls_are_needed.clone(),
            format!("write `impl {user_trait} for {{Self}} {{{{}}}}`, with the hooks that it uses"),
        ),
    };
    quote!(#[diagnostic::on_unimplemented(message = #message, label = #label, note = #note)])
}

/// Makes `call`, puts the edge that it answers with in `__reply`, and says whether the hook goes on
/// to the next state.
///
/// The `Next` lives in this frame, so that without optimization the manager's does not hold one for
/// each state.
fn replying(
    plan: &Plan,
    name: &Ident,
    cause: &TokenStream,
    parents: &[Param],
    params: &[Param],
    call: TokenStream,
    goes_on_after_stay: bool,
) -> Method {
    let (machine, question_mark) = (&plan.ty, plan.question_mark());
    let returns = plan.returns_fallibly(Some(quote!(__sm::bool)));
    let (consumes, passed) = (!goes_on_after_stay, plan.succeed(Some(quote!(true))));
    let answer = plan.succeed(Some(
        quote!(__sm::Reply::answer::<#consumes, Self>(__reply, #cause, #call #question_mark)),
    ));
    let signature = quote! {
        fn #name(&mut self, #(#parents,)* __reply: &mut __sm::Reply<#machine>, #(#params),*) #returns
        where
            Self: __sm::State<#machine>
    };
    let written = quote!(#[inline] #signature { #answer });
    Method { written, ..Method::new(signature, quote!(), passed) }
}

fn receive(plan: &Plan, traits: &Traits) -> TokenStream {
    let (user_trait, name) = (&traits.receive, forwarder(&traits.receive));
    let (state, value, bounds) = (&plan.names.state_param, &plan.names.value_param, &plan.bounds);
    let user_args = plan.args_and(quote!(#value));
    let params = plan.params_and(quote!(#value, __Popper));
    let args = plan.args_and(quote!(#value, __Popper));
    let impl_params = plan.params_and(quote!(#value, __Popper, #state: #user_trait #user_args));

    let mut before = plan.lent_params(traits, true);
    before.push(Param {
        name: format_ident!("__value"),
        ty: quote!(#value),
        must_copy: false,
        is_exclusive: false,
    });
    let arguments = [names(&before), names(&plan.context)].concat();
    let call = quote!(<Self as #user_trait #user_args>::receive(self, #(#arguments),*));
    let Method { signature, written, .. } = replying(
        plan,
        &format_ident!("__receive"),
        &quote!(__sm::Cause::RECEIVE),
        &before,
        &plan.context,
        call,
        true,
    );

    let message = format!("`{{Self}}` cannot receive the `{{{value}}}` that `{{__Popper}}` pops");
    let label = "this push leads to `{__Popper}`";
    let note = format!("write `impl {user_trait}<{{{value}}}> for {{Self}}`");
    quote! {
        #[diagnostic::on_unimplemented(message = #message, label = #label, note = #note)]
        trait #name #params #bounds { #signature; }

        #[diagnostic::do_not_recommend]
        impl #impl_params #name #args for #state #bounds { #written }
    }
}
