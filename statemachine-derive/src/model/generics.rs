//! The part of the enum's generics that one state's struct needs.

use std::collections::HashSet;

use quote::ToTokens;
use syn::punctuated::Punctuated;
use syn::{Fields, GenericParam, Generics, WherePredicate};

use crate::tokens::{generated_at, mentioned_names, unraw};

/// The parameters that `fields` mention, less any bound that mentions another.
pub fn mentioned_by(fields: &Fields, generics: &Generics) -> Generics {
    let mentioned: HashSet<String> =
        fields.iter().flat_map(|field| mentioned_names(&field.ty)).collect();
    let names = generics.params.iter().map(name);
    let dropped = Dropped(names.filter(|name| !mentioned.contains(name)).collect());
    if dropped.0.is_empty() {
        return generics.clone();
    }

    let mut kept = generics.clone();
    retain(&mut kept.params, |param| !dropped.0.contains(&name(param)));
    for param in &mut kept.params {
        match param {
            GenericParam::Type(param) => retain(&mut param.bounds, |bound| dropped.spares(bound)),
            GenericParam::Lifetime(param) => {
                retain(&mut param.bounds, |bound| dropped.spares(bound))
            }
            GenericParam::Const(_) => {}
        }
    }
    if !dropped.spares(&kept.params) {
        remove_defaults(&mut kept);
    }
    if let Some(clause) = &mut kept.where_clause {
        for predicate in &mut clause.predicates {
            match predicate {
                WherePredicate::Type(on) => retain(&mut on.bounds, |bound| dropped.spares(bound)),
                WherePredicate::Lifetime(on) => {
                    retain(&mut on.bounds, |bound| dropped.spares(bound))
                }
                _ => {}
            }
        }
        retain(&mut clause.predicates, |predicate| dropped.spares(predicate));
    }
    kept
}

/// For an item whose parameters do not end with these, since defaults must come last.
pub fn remove_defaults(generics: &mut Generics) {
    for param in &mut generics.params {
        match param {
            GenericParam::Type(param) => param.default = None,
            GenericParam::Const(param) => param.default = None,
            GenericParam::Lifetime(_) => {}
        }
    }
}

/// Makes the lifetime parameters the macro's own. Many generated impls use one just once, or not at
/// all, and lints would blame the user's token for that.
pub fn adopt_lifetimes(mut generics: Generics) -> Generics {
    for syn::LifetimeParam { lifetime, .. } in generics.lifetimes_mut() {
        lifetime.set_span(generated_at(lifetime.span()));
    }
    generics
}

/// The name as [`mentioned_names`] spells it.
pub fn name(param: &GenericParam) -> String {
    match param {
        GenericParam::Lifetime(param) => param.lifetime.to_string(),
        GenericParam::Type(param) => unraw(&param.ident),
        GenericParam::Const(param) => unraw(&param.ident),
    }
}

struct Dropped(HashSet<String>);

impl Dropped {
    fn spares(&self, tokens: impl ToTokens) -> bool {
        mentioned_names(tokens).is_disjoint(&self.0)
    }
}

fn retain<T, P: Default>(items: &mut Punctuated<T, P>, keep: impl Fn(&T) -> bool) {
    *items = std::mem::take(items).into_iter().filter(keep).collect();
}
