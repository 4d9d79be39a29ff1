//! From a variant to a state.

use std::collections::{HashMap, HashSet};

use proc_macro2::{Ident, Span, TokenStream};
use quote::format_ident;
use syn::{Fields, FieldsUnnamed, Type, Variant};

use super::attrs::{EnumAttrs, StateAttrs};
use super::clock::Clock;
use super::data::{Data, Struct, is_parameter, is_primitive};
use crate::errors::Errors;
use crate::handoff::Input;
use crate::parse::Declared;
use crate::recovery::Doubts;
use crate::tokens::{replace_self, same_name, spelling, unraw};

pub struct State {
    pub name: Ident,
    /// The type that the variant holds.
    pub ty: TokenStream,
    pub data: Data,
    pub attrs: StateAttrs,
    pub declared: Declared,
    /// It is timed, and has a clock and the fields that its timer needs.
    pub keeps_time: bool,
}

pub fn build_all(
    input: &Input,
    declared: Vec<Declared>,
    machine_ty: &TokenStream,
    attrs: &EnumAttrs,
    clock: Option<&Clock>,
    doubts: &mut Doubts,
    errors: &mut Errors,
) -> Vec<State> {
    let mut states: Vec<State> = Vec::new();
    let mut names = HashSet::new();
    for (variant, declared) in input.variants.iter().zip(declared) {
        let name = &variant.ident;
        if names.insert(unraw(name)) {
            states.push(State::new(variant, declared, input, machine_ty, attrs, clock, errors));
        } else {
            errors.at(
                name.span(),
                format!("`{}` has two states named `{name}`", input.name),
                "rename or remove one",
            );
        }
    }
    doubts.states.extend((0..states.len()).filter(|&state| states[state].declared.spoiled));
    for index in unusable_types(&states, input, errors) {
        states[index].stand_in(index, input);
        doubts.types = true;
    }
    states
}

/// The states whose types cannot tell them from the enum, or from another state.
fn unusable_types(states: &[State], input: &Input, errors: &mut Errors) -> Vec<usize> {
    let is_own = |index: usize| states[index].data.own().is_some();
    // Of two states with one type, the one that holds it as its own is to blame.
    let (own, mut order): (Vec<usize>, Vec<usize>) =
        (0..states.len()).partition(|&index| is_own(index));
    order.extend(own);
    let mut holders: HashMap<String, usize> = HashMap::new();
    let mut unusable = Vec::new();
    for index in order {
        let State { name, ty, data, .. } = &states[index];
        let spelt = spelling(ty);
        if !is_own(index) && same_name(name, &input.name) {
            let problem =
                format!("the state `{name}` becomes a struct, but the enum has that name");
            errors.at(name.span(), problem, "rename the state or the enum");
        } else if data.own().is_some_and(|own| is_parameter(own, &input.generics)) {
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

/// Whether `tuple` is one type of the user's. Any other becomes a tuple struct, as its author
/// expects, and is reported unless it is empty.
fn holds_own_type(name: &Ident, tuple: &FieldsUnnamed, errors: &mut Errors) -> bool {
    match &tuple.unnamed.iter().collect::<Vec<_>>()[..] {
        [] => {}
        [field] if is_primitive(&field.ty) => {
            let ty = spelling(&field.ty);
            let problem = format!("`{name}({ty})` would make `{ty}` itself the state");
            let help = format!(
                "name the field, as in `{name} {{ value: {ty} }}`; one unnamed field is for a type of your own"
            );
            errors.over(&field.ty, problem, help);
        }
        [_] => return true,
        [..] => {
            let help = format!(
                "name them, as in `{name} {{ x: f32, y: f32 }}`, or hold one type of your own"
            );
            errors.at(name.span(), format!("the state `{name}` has several unnamed fields"), help);
        }
    }
    false
}

impl State {
    fn new(
        variant: &Variant,
        mut declared: Declared,
        input: &Input,
        machine_ty: &TokenStream,
        attrs: &EnumAttrs,
        clock: Option<&Clock>,
        errors: &mut Errors,
    ) -> Self {
        let name = variant.ident.clone();
        if let Some((_, value)) = &variant.discriminant {
            let help = "remove it; a state's id converts to its position with `as usize`";
            errors.over(value, format!("the state `{name}` cannot have a discriminant"), help);
        }
        let spell_out_self = |ty: &mut Type| {
            let tokens = replace_self(&*ty, machine_ty);
            *ty = syn::parse2(tokens.clone()).unwrap_or(Type::Verbatim(tokens));
        };
        let mut fields = variant.fields.clone();
        for field in &mut fields {
            spell_out_self(&mut field.ty);
        }
        let timer = clock.zip(declared.timed);
        let is_once = declared.after.as_ref().is_some_and(|duration| duration.is_once);
        let data = match (timer, &fields) {
            (Some((clock, timed)), _) if fields.is_empty() => Data::Struct(Struct {
                name: name.clone(),
                generics: syn::Generics::default(),
                fields: clock.fields(timed, is_once),
                is_stand_in: false,
                is_bare_timer: true,
            }),
            (_, Fields::Unnamed(tuple)) if holds_own_type(&name, tuple, errors) => {
                Data::Own(Box::new(tuple.unnamed[0].clone()))
            }
            _ => Data::generated(name.clone(), fields, &input.generics, false),
        };
        let keeps_time =
            timer.is_some_and(|(clock, timed)| clock.fits(&data, timed, is_once, errors));
        let attrs = StateAttrs::sort(variant, &data, attrs, errors);
        declared.carried_types().for_each(spell_out_self);
        Self { declared, name, ty: data.ty(), data, attrs, keeps_time }
    }

    fn stand_in(&mut self, index: usize, input: &Input) {
        let fields = match &self.data {
            Data::Struct(generated) => generated.fields.clone(),
            Data::Own(field) => Fields::Unnamed(FieldsUnnamed {
                paren_token: syn::token::Paren::default(),
                unnamed: [(**field).clone()].into_iter().collect(),
            }),
        };
        let name = format_ident!("__{}State{index}", input.name, span = Span::call_site());
        self.keeps_time = false;
        self.data = Data::generated(name, fields, &input.generics, true);
        self.ty = self.data.ty();
    }
}
