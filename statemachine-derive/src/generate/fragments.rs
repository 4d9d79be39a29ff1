//! The fragments that every generator repeats.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};

use super::bevy;
use super::signature::names;
use crate::plan::{Hook, Plan};
use crate::tokens::Fragment;

impl Plan {
    /// `impl #tr for #ty { #body }`, with the enum's generics.
    pub fn implement(&self, tr: TokenStream, ty: &dyn ToTokens, body: TokenStream) -> TokenStream {
        let Self { params, bounds, .. } = self;
        quote!(impl #params #tr for #ty #bounds { #body })
    }

    /// An empty impl, which rustc will not list under an error about another edge.
    pub fn marker(&self, tr: TokenStream, ty: &dyn ToTokens) -> TokenStream {
        let Self { params, bounds, .. } = self;
        quote!(#[diagnostic::do_not_recommend] impl #params #tr for #ty #bounds {})
    }

    /// The enum's generic parameters, without defaults, and then `more`.
    pub fn params_and(&self, more: TokenStream) -> TokenStream {
        let mut generics = self.generics.clone();
        crate::model::remove_defaults(&mut generics);
        let params = generics.params.iter();
        quote!(<#(#params,)* #more>)
    }

    /// The enum's generic arguments, and then `more`.
    pub fn args_and(&self, more: TokenStream) -> TokenStream {
        let args = self.generics.params.iter().map(|param| match param {
            syn::GenericParam::Lifetime(param) => param.lifetime.to_token_stream(),
            syn::GenericParam::Type(param) => param.ident.to_token_stream(),
            syn::GenericParam::Const(param) => param.ident.to_token_stream(),
        });
        quote!(<#(#args,)* #more>)
    }

    /// The enum's `where` clause, and then `more`.
    pub fn bounds_and(&self, more: TokenStream) -> TokenStream {
        let predicates = self.generics.where_clause.as_ref().map(|clause| &clause.predicates);
        let comma = predicates.filter(|list| !list.empty_or_trailing()).map(|_| quote!(,));
        quote!(where #predicates #comma #more)
    }

    /// `Screen::Menu`, to build or match.
    pub fn variant(&self, state: usize) -> Fragment {
        Fragment::path(&self.name, &self.states[state].name)
    }

    /// `ScreenId::Menu`.
    pub fn id_of(&self, state: usize) -> Fragment {
        Fragment::path(&self.names.id, &self.states[state].name)
    }

    /// The braces of a match on every state, in which `rest` follows each variant's name.
    pub fn match_each(&self, rest: TokenStream) -> TokenStream {
        let (variants, rest) =
            ((0..self.states.len()).map(|it| self.variant(it)), Fragment::of(rest));
        quote!({ #(#variants #rest,)* _ => ::core::unreachable!() })
    }

    pub fn is_decide(&self, hook: &Hook) -> bool {
        self.decide.is_some_and(|decide| self.hooks[decide].name == hook.name)
    }

    /// The states whose hooks the manager calls.
    pub fn called(&self) -> impl Iterator<Item = usize> {
        (0..self.states.len()).filter(|&state| self.states[state].is_called)
    }

    /// Whether any parent lends, since each that does has traits of its own.
    pub fn lends(&self) -> bool {
        self.names.traits.len() > 1
    }

    /// The parents that lend to `state`, outermost first.
    pub fn lenders(&self, state: usize) -> &[usize] {
        &self.names.traits[self.states[state].traits].lenders
    }

    /// `<Menu as __ScreenHooks>`.
    pub fn forwarded(&self, state: usize) -> TokenStream {
        let (state, args) = (&self.states[state], &self.args);
        let (ty, forwarder) = (&state.ty, forwarder(&self.names.traits[state.traits].hooks));
        quote!(<#ty as #forwarder #args>)
    }

    /// The state's type, named through its forwarder. It spans what that type does, so that rustc
    /// takes an error about it for the one about the forwarder, and shows it once.
    pub fn hooked(&self, state: usize) -> TokenStream {
        let (ty, args) = (&self.states[state].ty, &self.args);
        let forwarder = forwarder(&self.names.traits[self.states[state].traits].hooks);
        let spans = || ty.to_token_stream().into_iter().map(|token| token.span());
        let [first, last] =
            [spans().next(), spans().last()].map(|it| it.unwrap_or(self.name.span()));
        let (open, hooked) = (quote_spanned!(first=> <), quote_spanned!(last=> Hooked));
        quote!(#open #ty as #forwarder #args>::#hooked)
    }

    /// This variant of `Status`, as the manager's method returns it.
    pub fn answer(&self, status: TokenStream) -> TokenStream {
        self.succeed(Some(quote!(__sm::Status::#status)))
    }

    /// In a method of the manager, its stack.
    pub fn stack(&self) -> TokenStream {
        self.stack_in(quote!(self))
    }

    pub fn stack_in(&self, manager: TokenStream) -> TokenStream {
        let field = self.bevy.as_ref().map(|_| quote!(.states));
        quote!(#manager #field.__stack)
    }

    /// The manager that holds `stack`.
    pub fn manager_of(&self, stack: TokenStream) -> TokenStream {
        match &self.bevy {
            Some(bevy) => bevy::manager_of(bevy, stack),
            None => quote!(Self { __stack: #stack }),
        }
    }

    pub fn stack_type(&self) -> TokenStream {
        let (krate, machine, below) = (&self.krate, &self.ty, self.below_type());
        let torn = if self.is_flat() { quote!(()) } else { quote!(#krate::__private::Infallible) };
        quote!(#krate::__private::RawStack<#machine, #below, #torn>)
    }

    pub fn below_type(&self) -> TokenStream {
        let (krate, machine) = (&self.krate, &self.ty);
        let below = match self.max_depth {
            _ if self.is_flat() => quote!(Flat),
            Some(depth) if !self.is_on_heap => {
                let slots = depth - 1;
                quote!(Inline<#machine, #slots>)
            }
            _ => quote!(Growing<#machine>),
        };
        quote!(#krate::__private::#below)
    }

    fn is_flat(&self) -> bool {
        !self.is_on_heap && self.max_depth.is_none_or(|depth| depth <= 1)
    }

    /// The type whose functions the manager's methods share. Unlike private methods of the manager,
    /// they stay out of the user's completions and docs.
    pub fn glue(&self) -> TokenStream {
        let args = &self.args;
        quote!(<__Glue #args>)
    }

    /// The argument through which a method that has the context lets the stack call hooks.
    pub fn driver(&self) -> TokenStream {
        self.driver_in(quote!(self))
    }

    /// Calls the stack's `step` on a hot path, with one to three arguments before the driver.
    pub fn step(&self, step: TokenStream, arguments: &[TokenStream]) -> TokenStream {
        let call = |stack, arguments: &[TokenStream], driver| -> TokenStream {
            quote!(__sm::Stack::#step(&mut #stack, #(#arguments,)* &mut #driver))
        };
        match &self.bevy {
            Some(bevy) => bevy::step(bevy, arguments, self.hooks_driver(), &call),
            None => call(self.stack(), arguments, self.hooks_driver()),
        }
    }

    pub fn driver_in(&self, manager: TokenStream) -> TokenStream {
        let driver = self.hooks_driver();
        match self.bevy {
            Some(_) => quote!(&mut #manager.states.__link.around(#driver)),
            None => quote!(&mut #driver),
        }
    }

    /// The driver that calls the user's hooks, and tells nobody else.
    fn hooks_driver(&self) -> TokenStream {
        let (glue, context) = (self.glue(), names(&self.context));
        quote!(#glue::driver(#(#context),*))
    }
}

/// The hidden trait through which the methods of this one are called.
pub fn forwarder(of: &Ident) -> Ident {
    format_ident!("__{}", of)
}
