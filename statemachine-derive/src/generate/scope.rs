//! What the user's own expressions can see: conditions, values, durations and answers.
//!
//! A name in one may come from a `macro_rules`, and so see only what has the same hygiene. Each is
//! therefore bound by the very token that first mentions it.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};

use crate::expression::{mention, replace_local, unify};
use crate::plan::{Param, Plan, Traits};
use crate::tokens::{map_tokens, snake_case, unraw};

/// What `self` is called where it must stand for a shared reference, or for a parent. No `let` can
/// bind `self` itself.
const SELF_ALIAS: &str = "self_";

/// The `self` that `expression` can see.
pub fn receiver(expression: &TokenStream) -> Ident {
    mention(expression, "self").unwrap_or_else(|| Ident::new("self", Span::call_site()))
}

/// The lending parents of a method that holds an expression, under names that hide nothing from it.
pub fn parents(plan: &Plan, traits: &Traits, mutable: bool) -> Vec<Param> {
    let mut parents = plan.lent_params(traits, mutable);
    for Param { name, .. } in &mut parents {
        *name = format_ident!("__{name}");
    }
    parents
}

/// The names that some code of the user's mentions, in one generated function.
pub struct Scope<'a> {
    plan: &'a Plan,
    /// Each such name, with the parameter that it stands for.
    names: Vec<(Ident, Param)>,
    /// The names that a trigger's value may change, each as that value sees it.
    writable: Vec<Ident>,
    /// The receiver of that function.
    this: Ident,
}

impl<'a> Scope<'a> {
    /// For `code` in a method of `traits`, or in a function without parents. It sees `params`, and
    /// each lending parent by its name in snake case.
    pub fn new(
        plan: &'a Plan,
        parents: Option<(&Traits, bool)>,
        params: &[Param],
        this: &Ident,
        code: &TokenStream,
    ) -> Self {
        let mut known: Vec<_> =
            params.iter().map(|param| (unraw(&param.name), param.clone())).collect();
        if let Some((traits, mutable)) = parents {
            let names = traits.lenders.iter().map(|&lender| snake_case(&plan.states[lender].name));
            known.extend(names.zip(self::parents(plan, traits, mutable)));
        }
        let mut names: Vec<(Ident, Param)> = Vec::new();
        for (name, param) in known {
            if let Some(name) =
                mention(code, &name).filter(|it| names.iter().all(|(other, _)| other != it))
            {
                names.push((name, param));
            }
        }
        Self { plan, names, writable: Vec::new(), this: this.clone() }
    }

    /// Lets a trigger's `value` change what it mentions, unless one of `patterns` binds that name.
    ///
    /// The value gets each such name under a hygiene of its own, so that the condition's shared
    /// borrow is made from the value's exclusive one. The other way round, this would not compile:
    ///
    /// ```text
    /// when(let Some(prey) = &b.prey, goto(Hunt { at: prey.at, speed: b.speed }))
    /// ```
    pub fn with_value(mut self, value: &TokenStream, patterns: &TokenStream) -> Self {
        // What a format string captures keeps the string's hygiene, so such a name stays shared.
        let strings = map_tokens(value.clone(), &|token| match token {
            TokenTree::Ident(_) => TokenStream::new(),
            token => token.into(),
        });
        for (name, _) in self.names.iter().filter(|(_, param)| param.is_exclusive) {
            let is_in = |code| mention(code, &unraw(name)).is_some();
            if is_in(value) && !is_in(patterns) && !is_in(&strings) {
                let mut name = name.clone();
                name.set_span(name.span().resolved_at(Span::mixed_site()));
                self.writable.push(name);
            }
        }
        self
    }

    /// Statements that bind each name for reading only, but for a [`value`](Self::value).
    pub fn bind_shared(&self) -> TokenStream {
        let mut bindings = Vec::new();
        for (name, Param { name: param, is_exclusive, .. }) in &self.names {
            let writable = self.writable.iter().find(|writable| *writable == name);
            bindings.extend(writable.map(|writable| (writable, quote!(&mut *#param))));
            let source = writable.unwrap_or(param);
            bindings.push((name, if *is_exclusive { quote!(&*#source) } else { quote!(#source) }));
        }
        bind(bindings.into_iter())
    }

    /// Statements that bind each name as its parameter is declared.
    pub fn bind_as_declared(&self) -> TokenStream {
        bind(self.names.iter().map(|(name, Param { name: param, is_exclusive, .. })| {
            (name, if *is_exclusive { quote!(&mut *#param) } else { quote!(#param) })
        }))
    }

    /// Statements that, after [`bind_shared`](Self::bind_shared), make the `wanted` names exclusive
    /// again.
    pub fn bind_exclusive(&self, wanted: &dyn Fn(&str) -> bool) -> TokenStream {
        let names = self.names.iter().filter(|(name, it)| it.is_exclusive && wanted(&unraw(name)));
        bind(names.map(|(name, param)| {
            let owner = self.writable.iter().find(|it| *it == name).unwrap_or(&param.name);
            (name, quote!(&mut *#owner))
        }))
    }

    /// `tokens`, such as a pattern, with the hygiene of the bindings.
    pub fn adapt(&self, tokens: &TokenStream) -> TokenStream {
        let names: Vec<Ident> =
            self.names.iter().map(|(name, _)| name).chain([&self.this]).cloned().collect();
        unify(tokens, &names)
    }

    /// `expression`, parsed by itself, so that a slip in it spoils no generated code.
    pub fn expression(&self, expression: &TokenStream) -> TokenStream {
        self.isolate(self.adapt(expression))
    }

    /// The same, for the value that [`with_value`](Self::with_value) was given.
    pub fn value(&self, value: &TokenStream) -> TokenStream {
        self.isolate(unify(&self.adapt(value), &self.writable))
    }

    /// The same, with `self` as [`bind_self`](Self::bind_self) has bound it. Where `self` is a
    /// receiver, rustc's errors would show that alias, so `as_receiver` says what to write.
    pub fn expression_with_alias(
        &self,
        expression: &TokenStream,
        as_receiver: &dyn Fn(&Ident) -> TokenStream,
    ) -> TokenStream {
        self.isolate(replace_local(&self.adapt(expression), "self", &mut |this, is_receiver| {
            if is_receiver { as_receiver(this) } else { alias(this) }
        }))
    }

    /// `pattern`, parsed by itself too.
    pub fn pattern(&self, pattern: &TokenStream) -> TokenStream {
        let (krate, pattern) = (&self.plan.krate, self.adapt(pattern));
        if pattern.to_string() == ".." {
            pattern
        } else {
            quote!(#krate::__private::pattern!(#pattern))
        }
    }

    fn isolate(&self, expression: TokenStream) -> TokenStream {
        let krate = &self.plan.krate;
        quote!(#krate::__private::expression!(#expression))
    }

    /// The statement that makes `self` a shared reference to `*reference`.
    pub fn bind_self(&self, reference: &Ident) -> TokenStream {
        let alias = Ident::new(SELF_ALIAS, self.this.span());
        bind([(&alias, quote!(&*#reference))].into_iter())
    }

    /// A block with the value of `expression`, which may change what the function can.
    pub fn block(&self, expression: &TokenStream) -> TokenStream {
        let (bind, expression) = (self.bind_as_declared(), self.expression(expression));
        quote!({ #bind #expression })
    }
}

/// What stands for `this`, once [`Scope::bind_self`] has bound it.
pub fn alias(this: &Ident) -> TokenStream {
    Ident::new(SELF_ALIAS, this.span()).into_token_stream()
}

/// Each borrow counts as a use, for a mention that turns out to be something else.
fn bind<'a>(bindings: impl Iterator<Item = (&'a Ident, TokenStream)>) -> TokenStream {
    bindings.map(|(name, value)| quote!(let #name = #value; let _ = &#name;)).collect()
}
