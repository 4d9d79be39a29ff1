//! The fragments that every generator repeats.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::bevy;
use super::signature::names;
use crate::plan::{Hook, Plan, Rule, Traits};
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
        self.decide == Some(hook.number)
    }

    /// The states whose hooks the manager calls.
    pub fn called(&self) -> impl Iterator<Item = usize> {
        (0..self.states.len()).filter(|&state| self.states[state].is_called)
    }

    /// The called states that can lie under another layer.
    pub fn pausable(&self) -> impl Iterator<Item = usize> {
        self.called().filter(|&state| self.states[state].is_pausable)
    }

    /// The called states that may do without an impl of their hooks.
    pub fn optional(&self) -> impl Iterator<Item = usize> {
        self.called().filter(|&state| self.states[state].is_optional)
    }

    /// The edges that hooks and `apply` take: for each step of a source, the first.
    pub fn first_edges(&self) -> impl Iterator<Item = usize> {
        (0..self.edges.len()).filter(|&edge| self.steps.is_first[edge])
    }

    /// The triggers of `state`, or of `any(..)`.
    pub fn rules_of(&self, state: Option<usize>) -> &[Rule] {
        state.map_or(&self.any_rules, |state| &self.states[state].rules)
    }

    pub fn pushes_by(&self, rule: &Rule) -> bool {
        rule.edge.is_some_and(|edge| self.edges[edge].pushes())
    }

    pub fn keeps_spare_time(&self) -> bool {
        self.clock.as_ref().is_some_and(|clock| clock.has_spare)
    }

    /// Whether any duration is a `once(..)`.
    pub fn draws(&self) -> bool {
        let mut timers = self.states.iter().filter_map(|state| state.timer.as_ref());
        self.clock.is_some() && timers.any(|timer| timer.is_once)
    }

    /// Whether the turns of `hook` have `__spare`.
    pub fn spares_in(&self, hook: &Hook) -> bool {
        hook.is_clock && self.keeps_spare_time()
    }

    /// A closure that says whether a state is one of `states`.
    pub fn is_one_of(&self, states: &[usize]) -> TokenStream {
        let (machine, variants) = (&self.ty, states.iter().map(|&state| self.variant(state)));
        quote!(|__state: &#machine| match __state { #(#variants(_) => true,)* _ => false })
    }

    pub fn traits_of(&self, state: usize) -> &Traits {
        &self.names.traits[self.states[state].traits]
    }

    /// Whether any parent lends, since each that does has traits of its own.
    pub fn lends(&self) -> bool {
        self.names.traits.len() > 1
    }

    /// The parents that lend to `state`, outermost first.
    pub fn lenders(&self, state: usize) -> &[usize] {
        &self.traits_of(state).lenders
    }

    /// `<Menu as __ScreenHooks>`.
    pub fn forwarded(&self, state: usize) -> TokenStream {
        let (ty, forwarder) = (&self.states[state].ty, forwarder(&self.traits_of(state).hooks));
        match self.states[state].is_optional {
            true => {
                let mode = mode(state);
                quote!(<#ty as #forwarder<#mode>>)
            }
            false => {
                let args = &self.args;
                quote!(<#ty as #forwarder #args>)
            }
        }
    }

    pub fn manager_type(&self) -> TokenStream {
        let (manager, args) = (&self.names.manager, &self.args);
        quote!(#manager #args)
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
        quote!(#krate::__private::Stack<#machine, #below>)
    }

    pub fn below_type(&self) -> TokenStream {
        let (krate, machine) = (&self.krate, &self.ty);
        let below = match self.max_depth {
            _ if self.is_flat() => quote!(Flat),
            Some(depth) if self.unbounded.is_none() => {
                let slots = depth - 1;
                quote!(Inline<#machine, #slots>)
            }
            _ => quote!(Growing<#machine>),
        };
        quote!(#krate::__private::#below)
    }

    pub fn is_flat(&self) -> bool {
        self.unbounded.is_none() && self.max_depth.is_none_or(|depth| depth <= 1)
    }

    /// The type whose functions the manager's methods share. Unlike private methods of the manager,
    /// they stay out of the user's completions and docs.
    pub fn glue(&self) -> TokenStream {
        let args = &self.args;
        quote!(<__Glue #args>)
    }

    /// The attributes of the functions that take a step.
    pub fn step_inlining(&self) -> TokenStream {
        if self.bevy.is_some() { bevy::step_inlining() } else { quote!(#[inline]) }
    }

    /// The argument through which a function that has the context lets the stack call hooks.
    pub fn driver_in(&self, manager: TokenStream) -> TokenStream {
        let (glue, context) = (self.glue(), names(&self.context));
        let hooks = quote!(#glue::driver(#(#context),*));
        if self.bevy.is_some() { bevy::driver(manager, hooks) } else { quote!(&mut #hooks) }
    }
}

/// The hidden trait through which the methods of this one are called.
pub fn forwarder(of: &Ident) -> Ident {
    format_ident!("__{}", of)
}

/// Its method for `hook`, under a name that makes no call in the user's expressions ambiguous.
pub fn forwarded_name(hook: &Hook) -> Ident {
    format_ident!("__call_{}", hook.name, span = proc_macro2::Span::call_site())
}

/// The alias that says whether `state`, which may do without an impl of its hooks, has one.
pub fn mode(state: usize) -> Ident {
    format_ident!("__Mode{state}")
}
