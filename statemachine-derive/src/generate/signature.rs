//! The signatures of hooks, which the hooks traits, their forwarders and the manager all repeat.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};
use syn::Type;

use super::Context;
use crate::model::Traits;
use crate::parse::{Hook, HookKind, Param};
use crate::tokens::relocate;

/// Each hook that every machine has, with its docs.
pub const LIFECYCLE: [(&str, &str); 4] = [
    ("enter", "Runs when the machine enters this state."),
    ("exit", "Runs when the machine leaves this state, just before it is dropped or converted."),
    ("pause", "Runs when another state is pushed above this one."),
    ("resume", "Runs when this state is uncovered again, unless it leaves by that same step."),
];

pub fn lifecycle_name(name: &str) -> Ident {
    Ident::new(name, Span::call_site())
}

/// `&mut` or `&`.
pub fn reference(mutable: bool) -> TokenStream {
    if mutable { quote!(&mut) } else { quote!(&) }
}

pub fn names(params: &[Param]) -> Vec<Ident> {
    params.iter().map(|param| param.name.clone()).collect()
}

/// Gives a parameter that cannot be passed twice one clear error, in place of one for each move.
pub fn assert_reusable(params: &[Param]) -> TokenStream {
    let mut assertions = TokenStream::new();
    for Param { name, ty } in params {
        if !matches!(ty, Type::Reference(_)) {
            assertions.extend(relocate(
                quote!(if false { __sm::Reusable::assert(&#name); }),
                name.span(),
            ));
        }
    }
    assertions
}

impl Context<'_> {
    /// `name` for a documented parameter, unless a state has it: the pattern would mean that state.
    pub(super) fn param_name(&self, name: &str) -> Ident {
        let is_taken = self.states.iter().any(|state| state.name == name);
        format_ident!("{name}{}", if is_taken { "_" } else { "" })
    }

    /// Quiets clippy about signatures that the user cannot shorten, since their length is our
    /// doing. Only a machine that has one gets this `allow`, so that all others can `forbid` the
    /// lint.
    pub(super) fn allow_long_signatures(&self) -> Option<TokenStream> {
        const CLIPPY_LIMIT: usize = 7;
        let declared = self.options.hooks.iter().map(|hook| self.params_of(hook).len()).max();
        let lent =
            self.names.traits.iter().map(|traits| self.lent_params(traits, true).len()).max();
        // A forwarder of `receive` adds `self`, the value and the slot for the answer.
        let longest = 3 + declared.unwrap_or(0) + lent.unwrap_or(0);
        (longest > CLIPPY_LIMIT).then(|| quote!(#[allow(clippy::too_many_arguments)]))
    }

    /// What the caller passes to `hook`: its own parameters, then the context if it gets that.
    pub(super) fn params_of(&self, hook: &Hook) -> Vec<Param> {
        [&hook.params, self.context_of(hook)].concat()
    }

    fn context_of(&self, hook: &Hook) -> &[Param] {
        if hook.kind.takes_edges() { &self.options.context } else { &[] }
    }

    /// [`assert_reusable`], for those parameters of `hook` that one call can pass on twice.
    pub(super) fn assert_reusable_for(&self, hook: &Hook) -> TokenStream {
        let reaches_several =
            hook.kind != HookKind::Query && (self.is_nested() || self.reaches_beneath(hook));
        if reaches_several {
            assert_reusable(&self.params_of(hook))
        } else {
            assert_reusable(self.context_of(hook))
        }
    }

    /// The lending parents that come after `self` in the methods of `traits`.
    pub(super) fn lent_params(&self, traits: &Traits, mutable: bool) -> Vec<Param> {
        let lenders = self.lenders_of(traits);
        let param = |(position, &lender): (usize, &usize)| {
            let (reference, ty) = (reference(mutable), &self.states[lender].ty);
            Param {
                name: if lenders.len() == 1 {
                    format_ident!("parent")
                } else {
                    format_ident!("parent_{position}")
                },
                ty: Type::Verbatim(quote!(#reference #ty)),
            }
        };
        lenders.iter().enumerate().map(param).collect()
    }

    /// `-> ..` for a hook that answers with `Next<Screen, Self>`.
    pub(super) fn returns_next(&self) -> TokenStream {
        let (krate, ty) = (&self.krate, &self.ty);
        self.returns_fallibly(Some(quote!(#krate::Next<#ty, Self>)))
    }

    /// `fn enter(..)` and the like, as the user's trait and its forwarder both declare it.
    pub(super) fn lifecycle_signature(&self, traits: &Traits, name: &Ident) -> TokenStream {
        let (parents, context) = (self.lent_params(traits, true), &self.options.context);
        quote!(fn #name(&mut self, #(#parents,)* #(#context),*))
    }

    /// The same for a declared hook.
    pub(super) fn hook_signature(&self, traits: &Traits, hook: &Hook) -> TokenStream {
        let (name, receiver) = (&hook.name, reference(hook.mutates));
        let (parents, params) = (self.lent_params(traits, hook.mutates), self.params_of(hook));
        let returns = match (hook.kind, &hook.returns) {
            (HookKind::Update | HookKind::Event, _) => self.returns_next(),
            (HookKind::Query, Some(ty)) => quote!(-> #ty),
            (HookKind::Query, None) => TokenStream::new(),
            (HookKind::Render | HookKind::Broadcast, _) => self.returns_fallibly(None),
        };
        quote!(fn #name(#receiver self, #(#parents,)* #(#params),*) #returns)
    }

    /// `-> ty`, in a `Result` if the machine has an `error`.
    pub(super) fn returns_fallibly(&self, ty: Option<TokenStream>) -> TokenStream {
        if ty.is_none() && self.options.error.is_none() {
            return TokenStream::new();
        }
        let ty = self.fallible(ty.unwrap_or(quote!(())));
        quote!(-> #ty)
    }

    pub(super) fn fallible(&self, ty: TokenStream) -> TokenStream {
        match &self.options.error {
            Some(error) => quote!(::core::result::Result<#ty, #error>),
            None => ty,
        }
    }

    /// `value` as a function of [`returns_fallibly`](Self::returns_fallibly) gives it.
    pub(super) fn succeed(&self, value: Option<TokenStream>) -> TokenStream {
        match (&self.options.error, value) {
            (Some(_), Some(value)) => quote!(::core::result::Result::Ok(#value)),
            (Some(_), None) => quote!(::core::result::Result::Ok(())),
            (None, value) => value.unwrap_or_default(),
        }
    }

    /// The `?` after a call to such a function.
    pub(super) fn question_mark(&self) -> Option<TokenStream> {
        self.options.error.as_ref().map(|_| quote!(?))
    }

    /// `-> ..` for a method that takes a step.
    pub(super) fn returns_status(&self) -> TokenStream {
        self.returns_fallibly(Some(self.status()))
    }

    pub(super) fn status(&self) -> TokenStream {
        let output = self.options.output.iter();
        quote!(__sm::Status #(<#output>)*)
    }

    /// The library's `Result<Status, E>` as such a method gives it.
    pub(super) fn status_from(&self, result: TokenStream) -> TokenStream {
        match self.options.error {
            Some(_) => result,
            None => quote!(match #result { __sm::Ok(__status) => __status }),
        }
    }
}
