//! The enum's generics, and the part of them that one state's struct needs.

use std::collections::HashSet;

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::punctuated::Punctuated;
use syn::{
    Fields, GenericArgument, GenericParam, Generics, LifetimeParam, PathArguments, Token,
    TypeParam, TypeParamBound, WherePredicate,
};

use crate::errors::Errors;
use crate::expression::shape::{joined_signs, trees};
use crate::handoff::Input;
use crate::tokens::{generated_at, mentioned_names, replace_self, unraw};

/// The parameters that `fields` mention, less any bound that mentions another.
pub fn mentioned_by(fields: &Fields, generics: &Generics) -> Generics {
    let types = fields.iter().map(|field| &field.ty);
    let types = quote!(#(#types)*);
    let mut mentioned = mentioned_names(&types);
    // `G::Save` depends on the `E` of `G: Game<E>`.
    for param in generics.type_params().filter(|param| projects(&types, param)) {
        let mut bounds = param.bounds.clone();
        remove_bindings(&mut bounds, &|_| true);
        mentioned.extend(mentioned_names(bounds));
    }
    let names = generics.params.iter().map(name);
    let dropped = Dropped(names.filter(|name| !mentioned.contains(name)).collect());
    if dropped.0.is_empty() {
        return generics.clone();
    }

    let mut kept = generics.clone();
    retain(&mut kept.params, |param| !dropped.0.contains(&name(param)));
    for param in &mut kept.params {
        match param {
            GenericParam::Type(param) => dropped.narrow(&mut param.bounds),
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
                WherePredicate::Type(on) => dropped.narrow(&mut on.bounds),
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

/// Whether `types` name an associated type of `param`, as in `G::Save`.
pub fn projects(types: &TokenStream, param: &TypeParam) -> bool {
    let tokens = trees(types);
    let is_path_at =
        |index| tokens.get(index..).is_some_and(|it| joined_signs(it).starts_with("::"));
    tokens.iter().enumerate().any(|(index, token)| match token {
        TokenTree::Group(group) => projects(&group.stream(), param),
        TokenTree::Ident(name) => {
            *name == param.ident && is_path_at(index + 1) && !is_path_at(index.wrapping_sub(2))
        }
        TokenTree::Punct(_) | TokenTree::Literal(_) => false,
    })
}

/// In a `where` clause `Self` is the enum, and must stay so on the items that repeat the clause.
pub fn spell_out_self(generics: &mut Generics, machine_ty: &TokenStream) {
    if let Some(clause) = &mut generics.where_clause {
        if let Ok(spelt_out) = syn::parse2(replace_self(&*clause, machine_ty)) {
            *clause = spelt_out;
        }
    }
}

/// Reports each parameter that no state mentions, and gives a type that mentions it.
pub fn unused(input: &Input, errors: &mut Errors) -> Vec<TokenStream> {
    let Input { generics, variants, .. } = input;
    if generics.params.is_empty() {
        return Vec::new();
    }
    let fields = variants.iter().map(|variant| &variant.fields);
    // A bound can be a use, as in `I: Iterator<Item = T>`.
    let bounds = generics.type_params().map(|param| &param.bounds);
    let clause = &generics.where_clause;
    let used = mentioned_names(quote!(#(#fields)* #(#bounds)* #clause));

    let mut unused = Vec::new();
    for param in generics.params.iter().filter(|param| !used.contains(&name(param))) {
        let (written, ty, instead) = match param {
            GenericParam::Type(TypeParam { ident, .. }) => {
                (quote!(#ident), quote!(*const #ident), "write `impl Trait`")
            }
            GenericParam::Lifetime(LifetimeParam { lifetime, .. }) => {
                (quote!(#lifetime), quote!(&#lifetime ()), "leave the lifetime out")
            }
            GenericParam::Const(_) => continue,
        };
        let help = format!("remove it from the enum; where a hook's parameter needs it, {instead}");
        errors.over(written, format!("no state has a field that uses `{}`", name(param)), help);
        unused.push(ty);
    }
    unused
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
    for LifetimeParam { lifetime, .. } in generics.lifetimes_mut() {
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

/// The names of the enum's parameters that a struct does not take.
struct Dropped(HashSet<String>);

impl Dropped {
    fn spares(&self, tokens: impl ToTokens) -> bool {
        mentioned_names(tokens).is_disjoint(&self.0)
    }

    /// Without `T`, `Iterator<Item = T>` becomes `Iterator`, and `Into<T>` goes.
    fn narrow(&self, bounds: &mut Bounds) {
        remove_bindings(bounds, &|binding| !self.spares(binding));
        retain(bounds, |bound| self.spares(bound));
    }
}

type Bounds = Punctuated<TypeParamBound, Token![+]>;

fn remove_bindings(bounds: &mut Bounds, unwanted: &dyn Fn(&GenericArgument) -> bool) {
    for bound in bounds {
        let TypeParamBound::Trait(bound) = bound else { continue };
        for segment in &mut bound.path.segments {
            if let PathArguments::AngleBracketed(list) = &mut segment.arguments {
                retain(&mut list.args, |arg| {
                    !(matches!(arg, GenericArgument::AssocType(_)) && unwanted(arg))
                });
            }
        }
    }
}

fn retain<T, P: Default>(items: &mut Punctuated<T, P>, keep: impl Fn(&T) -> bool) {
    *items = std::mem::take(items).into_iter().filter(keep).collect();
}
