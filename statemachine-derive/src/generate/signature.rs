//! The signatures of hooks, which the hooks traits, their forwarders and the manager all repeat.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};

use crate::plan::{Hook, Param, Plan, Role, Traits};
use crate::tokens::relocate;

/// Each hook that every machine has, with its docs.
pub const LIFECYCLE: [(&str, &str); 4] = [
    ("enter", "Runs when the machine enters this state."),
    ("exit", "Runs when the machine leaves this state, just before it is dropped or converted."),
    ("pause", "Runs when another state is pushed above this one."),
    ("resume", "Runs when this state is uncovered again, unless it leaves by that same step."),
];

/// `&mut` or `&`.
pub fn reference(mutable: bool) -> TokenStream {
    if mutable { quote!(&mut) } else { quote!(&) }
}

pub fn names(params: &[Param]) -> Vec<Ident> {
    params.iter().map(|param| param.name.clone()).collect()
}

/// Gives a parameter that cannot be passed twice one clear error. Without this:
///
/// ```text
/// #[machine(context(name: String))]
/// error: use of moved value: `name`
/// error: use of moved value: `name`, and so on for each call
/// ```
pub fn assert_reusable(params: &[Param]) -> TokenStream {
    let mut assertions = TokenStream::new();
    for Param { name, .. } in params.iter().filter(|param| param.must_copy) {
        let assertion = quote!(if false { __sm::Reusable::assert(&#name); });
        assertions.extend(relocate(assertion, name.span()));
    }
    assertions
}

impl ToTokens for Param {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let Self { name, ty, .. } = self;
        tokens.extend(quote!(#name: #ty));
    }
}

impl Hook {
    pub fn takes_edges(&self) -> bool {
        match self.role {
            Role::Update | Role::Event => true,
            Role::Render | Role::Broadcast | Role::Query(_) => false,
        }
    }
}

impl Plan {
    /// `name` for a documented parameter, unless a state has it: the pattern would mean that state.
    pub fn param_name(&self, name: &str) -> Ident {
        let is_taken = self.states.iter().any(|state| state.name == name);
        format_ident!("{name}{}", if is_taken { "_" } else { "" })
    }

    /// Quiets clippy about signatures that the user cannot shorten, since their length is our
    /// doing. Only a machine that has one gets this `allow`, so that all others can `forbid` the
    /// lint.
    pub fn allow_long_signatures(&self) -> Option<TokenStream> {
        const CLIPPY_LIMIT: usize = 7;
        let declared = self.hooks.iter().map(|hook| hook.params.len()).max();
        let lent = self.names.traits.iter().map(|traits| traits.lenders.len()).max();
        // A turn adds `self`, the reply, the seat and the spare time.
        let longest = 4 + declared.unwrap_or(0) + lent.unwrap_or(0);
        (longest > CLIPPY_LIMIT).then(|| quote!(#[allow(clippy::too_many_arguments)]))
    }

    /// The lending parents that come after `self` in the methods of `traits`.
    pub fn lent_params(&self, traits: &Traits, mutable: bool) -> Vec<Param> {
        let lenders = &traits.lenders;
        let param = |(position, &lender): (usize, &usize)| {
            let (reference, ty) = (reference(mutable), &self.states[lender].ty);
            Param {
                name: if lenders.len() == 1 {
                    format_ident!("parent")
                } else {
                    format_ident!("parent_{position}")
                },
                ty: quote!(#reference #ty),
                must_copy: false,
                is_exclusive: mutable,
            }
        };
        lenders.iter().enumerate().map(param).collect()
    }

    /// `-> ..` for a hook that answers with `Next<Screen, Self>`.
    pub fn returns_next(&self) -> TokenStream {
        let (krate, ty) = (&self.krate, &self.ty);
        self.returns_fallibly(Some(quote!(#krate::Next<#ty, Self>)))
    }

    /// `-> ..` for a declared hook.
    pub fn returns_of(&self, hook: &Hook) -> TokenStream {
        match &hook.role {
            Role::Update | Role::Event => self.returns_next(),
            Role::Render | Role::Broadcast => self.returns_fallibly(None),
            Role::Query(ty) => quote!(-> #ty),
        }
    }

    /// `-> ty`, in a `Result` if the machine has an `error`.
    pub fn returns_fallibly(&self, ty: Option<TokenStream>) -> TokenStream {
        if ty.is_none() && self.error.is_none() {
            return TokenStream::new();
        }
        let ty = self.fallible(ty.unwrap_or(quote!(())));
        quote!(-> #ty)
    }

    pub fn fallible(&self, ty: TokenStream) -> TokenStream {
        match &self.error {
            Some(error) => quote!(::core::result::Result<#ty, #error>),
            None => ty,
        }
    }

    /// `value` as a function of [`returns_fallibly`](Self::returns_fallibly) gives it.
    pub fn succeed(&self, value: Option<TokenStream>) -> TokenStream {
        match (&self.error, value) {
            (Some(_), Some(value)) => quote!(::core::result::Result::Ok(#value)),
            (Some(_), None) => quote!(::core::result::Result::Ok(())),
            (None, value) => value.unwrap_or_default(),
        }
    }

    /// The same, for a `value` that may end in a `?`, which clippy would call needless there.
    pub fn succeed_with(&self, value: TokenStream) -> TokenStream {
        match self.error {
            Some(_) => quote!(let __value = #value; ::core::result::Result::Ok(__value)),
            None => value,
        }
    }

    /// The `?` after a call to such a function.
    pub fn question_mark(&self) -> Option<TokenStream> {
        self.error.as_ref().map(|_| quote!(?))
    }

    /// `-> ..` for a method that takes a step.
    pub fn returns_status(&self) -> TokenStream {
        self.returns_fallibly(Some(self.status()))
    }

    pub fn status(&self) -> TokenStream {
        let output = self.output.iter();
        quote!(__sm::Status #(<#output>)*)
    }

    /// The value in one of the library's results, which it gives for every machine.
    pub fn unwrap_result(&self, result: TokenStream) -> TokenStream {
        match self.error {
            Some(_) => quote!(#result?),
            None => quote!((match #result { __sm::Ok(__value) => __value })),
        }
    }
}
