//! From a variant to a state.

use std::collections::{HashMap, HashSet};

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};
use syn::{Fields, Generics, Type, Variant};

use super::attrs::{EnumAttrs, StateAttrs};
use super::edges::Edge;
use super::generics;
use crate::errors::Errors;
use crate::graph::Verb;
use crate::handoff::Input;
use crate::parse::{Declared, Hook};
use crate::tokens::{relocate, replace_self, spelling, unraw};

pub struct State {
    pub name: Ident,
    /// The type that the variant holds.
    pub ty: TokenStream,
    pub data: Data,
    pub attrs: StateAttrs,
    /// Its edges and children are in the two fields below, once they are resolved.
    pub declared: Declared,
    pub edges: Vec<Edge>,
    pub children: Vec<usize>,
}

pub enum Data {
    Struct(Struct),
    /// The one field of a tuple variant, which is the user's own type.
    Own(Box<syn::Field>),
}

pub struct Struct {
    pub name: Ident,
    pub generics: Generics,
    pub fields: Fields,
    /// The state's real type is unusable, so this one has a hidden name and no hooks.
    pub is_stand_in: bool,
}

pub fn build_all(
    input: &Input,
    machine_ty: &TokenStream,
    attrs: &EnumAttrs,
    errors: &mut Errors,
) -> Vec<State> {
    let mut states: Vec<State> = Vec::new();
    let mut names = HashSet::new();
    for variant in &input.variants {
        let name = &variant.ident;
        if names.insert(unraw(name)) {
            states.push(State::new(variant, input, machine_ty, attrs, errors));
        } else {
            errors.at(
                name.span(),
                format!("`{}` has two states named `{name}`", input.name),
                "rename or remove one",
            );
        }
    }
    let unusable = unusable_types(&states, input, errors);
    for &index in &unusable {
        states[index].stand_in(index, input);
    }
    if !unusable.is_empty() {
        spoil_all(&mut states);
    }
    states
}

pub fn spoil_all(states: &mut [State]) {
    for state in states {
        state.declared.spoiled = true;
    }
}

/// The states whose types cannot tell them from the enum, or from another state.
fn unusable_types(states: &[State], input: &Input, errors: &mut Errors) -> Vec<usize> {
    let is_own = |index: usize| matches!(states[index].data, Data::Own(_));
    // Of two states with one type, the one that holds it as its own is to blame.
    let (own, mut order): (Vec<usize>, Vec<usize>) =
        (0..states.len()).partition(|&index| is_own(index));
    order.extend(own);
    let mut holders: HashMap<String, usize> = HashMap::new();
    let mut unusable = Vec::new();
    for index in order {
        let State { name, ty, .. } = &states[index];
        let spelt = spelling(ty);
        let inner = spelt.trim_start_matches("Box<").trim_start_matches('<');
        let head = inner.split([':', '>', ' ']).next();
        let is_parameter = |param: &syn::TypeParam| head.is_some_and(|head| param.ident == head);
        if !is_own(index) && unraw(name) == unraw(&input.name) {
            let problem =
                format!("the state `{name}` becomes a struct, but the enum has that name");
            errors.at(name.span(), problem, "rename the state or the enum");
        } else if input.generics.type_params().any(is_parameter) {
            let problem = format!("`{spelt}` could be any type, so it cannot be a state by itself");
            errors.over(ty, problem, format!("give it a field: `{name} {{ inner: {spelt} }}`"));
        } else if let Some(&first) = holders.get(&spelt) {
            let first = &states[first].name;
            let problem = format!("`{spelt}` is already the type of the state `{first}`");
            let help = format!(
                "a state is known by its type, so give this one its own: `{name} {{ inner: {spelt} }}`"
            );
            errors.over(ty, problem, help);
        } else {
            holders.insert(spelt, index);
            continue;
        }
        unusable.push(index);
    }
    unusable
}

impl State {
    fn new(
        variant: &Variant,
        input: &Input,
        machine_ty: &TokenStream,
        attrs: &EnumAttrs,
        errors: &mut Errors,
    ) -> Self {
        let name = variant.ident.clone();
        if let Some((_, value)) = &variant.discriminant {
            let help = "remove it; a state's id converts to its position with `as usize`";
            errors.over(value, format!("the state `{name}` cannot have a discriminant"), help);
        }
        let spell_out_self = |ty: &mut Type| *ty = Type::Verbatim(replace_self(&*ty, machine_ty));
        let mut fields = variant.fields.clone();
        for field in &mut fields {
            spell_out_self(&mut field.ty);
        }
        let data = match &fields {
            Fields::Unnamed(tuple) if tuple.unnamed.len() == 1 => {
                Data::Own(Box::new(tuple.unnamed[0].clone()))
            }
            _ => {
                if matches!(&fields, Fields::Unnamed(_)) && !fields.is_empty() {
                    let problem = format!("the state `{name}` has several unnamed fields");
                    let help = format!(
                        "name them, as in `{name} {{ x: f32, y: f32 }}`, or hold one type of your own"
                    );
                    errors.at(name.span(), problem, help);
                }
                Data::Struct(Struct::new(name.clone(), fields, input, false))
            }
        };
        let attrs = StateAttrs::sort(variant, &data, attrs, errors);
        let mut declared = Declared::parse(&attrs.declarations, errors);
        declared.pop_values.iter_mut().for_each(|(_, ty)| spell_out_self(ty));
        declared.edges.iter_mut().filter_map(|edge| edge.payload.as_mut()).for_each(spell_out_self);
        Self { declared, name, ty: data.ty(), data, attrs, edges: Vec::new(), children: Vec::new() }
    }

    fn stand_in(&mut self, index: usize, input: &Input) {
        let fields = match &self.data {
            Data::Struct(generated) => generated.fields.clone(),
            Data::Own(field) => Fields::Unnamed(syn::FieldsUnnamed {
                paren_token: syn::token::Paren::default(),
                unnamed: [(**field).clone()].into_iter().collect(),
            }),
        };
        let name = format_ident!("__{}State{index}", input.name, span = Span::call_site());
        self.data = Data::Struct(Struct::new(name, fields, input, true));
        self.ty = self.data.ty();
    }

    pub fn is_unit(&self) -> bool {
        matches!(&self.data, Data::Struct(generated) if generated.fields.is_empty())
    }

    pub fn is_stand_in(&self) -> bool {
        matches!(&self.data, Data::Struct(generated) if generated.is_stand_in)
    }

    /// Whether the edge is written on this state, rather than in `any(..)` or nowhere.
    pub fn declares(&self, verb: Verb, target: usize) -> bool {
        self.edges.iter().any(|edge| edge.is(verb, target))
    }

    pub fn pushes(&self) -> bool {
        self.edges.iter().any(|edge| edge.declared.verb == Verb::Push)
    }

    pub fn lets_through(&self, hook: &Hook) -> bool {
        self.declared.through.iter().any(|name| unraw(name) == unraw(&hook.name))
    }

    pub fn pop_span(&self) -> Span {
        let with_value = self.declared.pop_values.first().map(|&(keyword, _)| keyword);
        self.declared.pop.or(with_value).unwrap_or(self.name.span())
    }
}

impl Data {
    fn ty(&self) -> TokenStream {
        match self {
            Self::Struct(Struct { name, generics, .. }) => {
                // At the name, so that an error about the type underlines only that.
                let arguments = relocate(generics.split_for_impl().1, name.span());
                quote!(#name #arguments)
            }
            Self::Own(field) => {
                let ty = &field.ty;
                quote!(#ty)
            }
        }
    }
}

impl Struct {
    fn new(name: Ident, fields: Fields, input: &Input, is_stand_in: bool) -> Self {
        Self {
            name,
            generics: generics::mentioned_by(&fields, &input.generics),
            fields,
            is_stand_in,
        }
    }
}
