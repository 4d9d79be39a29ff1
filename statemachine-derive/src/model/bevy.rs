//! What the option `bevy` changes in the user's items, and the mistake of leaving it out.

use quote::quote;
use syn::{Attribute, Field, Member, Path, parse_quote};

use super::attrs::EnumAttrs;
use super::data::Data;
use super::state::State;
use crate::errors::Errors;
use crate::parse::Options;
use crate::tokens::last_segment;

const HELP: &str = "add `bevy` to `#[machine(..)]`, and depend on the crate `statemachine-bevy`";

/// The derives for which `#[entities]` on a field means something.
const MAPPERS: &[&str] = &["Component", "MapEntities"];

pub struct Bevy {
    /// The path of the `statemachine-bevy` crate.
    pub krate: Path,
    /// Whether the manager can be put in a world. If not, it is a field of some state.
    pub is_component: bool,
    /// Whether it is a resource whose id is one of Bevy's `States`.
    pub is_screens: bool,
    pub is_reflected: bool,
    /// For each state, its fields that are marked `#[entities]`. A type of the user's is one field.
    pub entities: Vec<Vec<Member>>,
}

pub fn build(
    options: &mut Options,
    on_enum: &mut EnumAttrs,
    states: &mut [State],
    errors: &mut Errors,
) -> Option<Bevy> {
    let is_component = find(&options.derives, &["Component", "Resource"]).is_some();
    let Some(krate) = options.bevy.clone() else {
        refuse_reflection(options, errors);
        if is_component {
            refuse_unmapped_entities(options, on_enum, states, errors);
        }
        return None;
    };

    // The manager gets `MapEntities` in any case. A `map_entities` of the user's follows this one,
    // and so wins.
    options.derives.retain(|derive| last_segment(derive) != "MapEntities");
    if is_component {
        options.attrs.insert(0, parse_quote!(component(map_entities)));
        options.attrs.push(parse_quote!(require(#krate::__private::Seat<Self>)));
    }
    let is_screens = find(&options.derives, &["Resource"]).is_some()
        && find(&options.id.derives, &["States"]).is_some();
    let reflect = find(&options.derives, &["Reflect"]);
    if let Some(reflect) = reflect {
        reflect_states(reflect, on_enum, states);
    }
    let entities = states.iter_mut().map(|state| take_entities(state, on_enum));
    let entities = entities.map(|marked| marked.into_iter().map(|(field, _)| field).collect());
    Some(Bevy {
        krate,
        is_component,
        is_screens,
        is_reflected: reflect.is_some(),
        entities: entities.collect(),
    })
}

fn find<'a>(derives: &'a [Path], names: &[&str]) -> Option<&'a Path> {
    derives.iter().find(|derive| names.contains(&last_segment(derive).as_str()))
}

/// Whether `attr(..)` holds `name(.., word ..)`.
fn has_attr(options: &Options, name: &str, word: &str) -> bool {
    let lists = options.attrs.iter().filter_map(|attr| attr.require_list().ok());
    let mut tokens = lists.filter(|list| list.path.is_ident(name)).flat_map(|it| it.tokens.clone());
    tokens.any(|token| token.to_string() == word)
}

/// Bevy's derive would give dozens of errors about the stack's hidden types. Other crates have a
/// `Reflect` too, so this takes more than the name to go by.
fn refuse_reflection(options: &mut Options, errors: &mut Errors) {
    let Some(reflect) = find(&options.derives, &["Reflect"]) else { return };
    let root = reflect.segments[0].ident.to_string();
    let is_bevys = ["bevy", "bevy_reflect"].contains(&root.as_str())
        || ["Component", "Resource"].iter().any(|word| has_attr(options, "reflect", word));
    if is_bevys && !has_attr(options, "reflect", "opaque") {
        errors.over(reflect, "a manager cannot derive `Reflect` without the option `bevy`", HELP);
        options.derives.retain(|derive| last_segment(derive) != "Reflect");
        options.attrs.retain(|attr| !attr.path().is_ident("reflect"));
    }
}

fn refuse_unmapped_entities(
    options: &Options,
    on_enum: &EnumAttrs,
    states: &mut [State],
    errors: &mut Errors,
) {
    if has_attr(options, "component", "map_entities") {
        return;
    }
    let marks: Vec<_> = states.iter_mut().flat_map(|state| take_entities(state, on_enum)).collect();
    if let Some((_, mark)) = marks.first() {
        errors.over(mark, "without the option `bevy`, a scene would not remap this entity", HELP);
    }
}

fn reflect_states(reflect: &Path, on_enum: &mut EnumAttrs, states: &mut [State]) {
    if find(&on_enum.derives, &["Reflect"]).is_none() {
        on_enum.derives.push(reflect.clone());
    }
    for state in states.iter_mut().filter(|state| matches!(state.data, Data::Struct(_))) {
        if state.attrs.derived.insert(last_segment(reflect)) {
            // Beside the other derives, above any `#[reflect(..)]`.
            state.attrs.on_struct.insert(1, quote!(#[derive(#reflect)]));
        }
    }
}

/// The marked fields, with their marks. A mark stays only where some derive knows of it.
fn take_entities(state: &mut State, on_enum: &EnumAttrs) -> Vec<(Member, Attribute)> {
    let (fields, is_known): (Vec<&mut Field>, _) = match &mut state.data {
        Data::Struct(generated) => (
            generated.fields.iter_mut().collect(),
            MAPPERS.iter().any(|&name| state.attrs.derived.contains(name)),
        ),
        Data::Own(field) => (vec![field], find(&on_enum.derives, MAPPERS).is_some()),
    };
    let is_mark = |attr: &Attribute| attr.path().is_ident("entities");
    let mut marked = Vec::new();
    for (index, field) in fields.into_iter().enumerate() {
        let member = field.ident.clone().map_or_else(|| index.into(), Member::Named);
        marked.extend(field.attrs.iter().find(|attr| is_mark(attr)).map(|it| (member, it.clone())));
        field.attrs.retain(|attr| is_known || !is_mark(attr));
    }
    marked
}
