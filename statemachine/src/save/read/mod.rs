//! Reading a state, in any version.
//!
//! This file finds out which state is stored, and takes off any mark. `found.rs` then shows the
//! variant to the twin's derived impl.
//!
//! A debug build keeps several copies of a result in each frame that it passes through. So the
//! seeds and visitors here put a state in a slot, and return next to nothing.

mod by_name;
mod fields;
mod float;
mod found;
mod key;
mod no_fields;
mod twin;

use core::fmt;
use core::marker::PhantomData;

use serde_core::de::{
    Deserialize, DeserializeSeed, Deserializer, EnumAccess, Error, SeqAccess, VariantAccess,
    Visitor,
};

pub use fields::read_fields;
use found::Stored;
use key::{Head, Heads, Label, Names};

use super::Rules;
use super::layout::Layout;
use super::mark::Mark;
use super::name::Name;

/// Reads the states of one save, one at a time.
pub struct Reading<Twin> {
    /// `None` for an enum whose own impl says how it is tagged.
    rules: Option<Rules>,
    /// The first state's mark, or its lack of one, which the others must share. Once a state of
    /// version 2 has lost a field, a positional format takes that field's bytes for the next state.
    /// They might well be the position of one, but hardly a mark and a name.
    mark: Option<Option<Mark>>,
    state: Option<Twin>,
}

impl<Twin> Reading<Twin> {
    pub const fn new(rules: Option<Rules>) -> Self {
        Self { rules, mark: None, state: None }
    }
}

impl<'a, 'de, Twin: Deserialize<'de>> DeserializeSeed<'de> for &'a mut Reading<Twin> {
    /// The slot, which now holds the state.
    type Value = &'a mut Option<Twin>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        let Reading { rules, mark, state } = self;
        if let Some(rules) = *rules {
            let (enum_name, names) = twin::describe::<Twin, _>(|name, names, _| (name, names));
            let is_text = deserializer.is_human_readable();
            let request = Request { enum_name, names: Names(names), rules, is_text, slot: state };
            deserializer.deserialize_enum(enum_name, names, Element { request, mark })?;
        } else {
            fill(state, PhantomData, deserializer)?;
        }
        Ok(state)
    }
}

/// Reads a state by itself.
pub fn read_state<'de, Twin: Deserialize<'de>, M, D: Deserializer<'de>>(
    deserializer: D,
    rules: Option<Rules>,
    into_enum: fn(Twin) -> M,
) -> Result<M, D::Error> {
    Reading::new(rules).deserialize(deserializer).and_then(|slot| take(slot).map(into_enum))
}

fn fill<'de, T: DeserializeSeed<'de>, D: Deserializer<'de>>(
    slot: &mut Option<T::Value>,
    seed: T,
    deserializer: D,
) -> Result<(), D::Error> {
    seed.deserialize(deserializer).map(|value| *slot = Some(value))
}

pub fn take<T, E: Error>(slot: &mut Option<T>) -> Result<T, E> {
    slot.take().ok_or_else(|| E::custom("a state is missing"))
}

/// The enum that is to be read, and where to put it.
struct Request<'a, Twin> {
    enum_name: Name,
    names: Names,
    rules: Rules,
    is_text: bool,
    slot: &'a mut Option<Twin>,
}

fn expect_state<'de, Twin: Deserialize<'de>>(f: &mut fmt::Formatter<'_>) -> fmt::Result {
    twin::describe::<Twin, _>(|_, _, expected| expected.fmt(f))
}

/// Visits a stored state.
struct Element<'a, Twin> {
    request: Request<'a, Twin>,
    mark: &'a mut Option<Option<Mark>>,
}

impl<'de, Twin: Deserialize<'de>> Visitor<'de> for Element<'_, Twin> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        expect_state::<Twin>(f)
    }

    fn visit_enum<A: EnumAccess<'de>>(self, element: A) -> Result<(), A::Error> {
        let request = self.request;
        let (head, variant) = element.variant_seed(Heads(request.names, request.rules))?;
        let mark = if let Head::Mark(mark) = head { Some(mark) } else { None };
        if *self.mark.get_or_insert(mark) != mark {
            return Err(Error::custom(
                "the states are not all stored in one version: \
                 the save is damaged, or a state's fields have changed",
            ));
        }
        match head {
            Head::State(key) => found::read(request, Stored { key, layout: None }, variant),
            Head::Mark(mark) => variant.tuple_variant(mark.parts(), Marked { request, mark }),
        }
    }
}

/// Visits what a mark holds.
struct Marked<'a, Twin> {
    request: Request<'a, Twin>,
    mark: Mark,
}

impl<'de, Twin: Deserialize<'de>> Visitor<'de> for Marked<'_, Twin> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a state's name and the state")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut parts: A) -> Result<(), A::Error> {
        let Self { request, mark } = self;
        let (layout, label) = match mark {
            Mark::V2 => (None, Label::Known(part(&mut parts, request.names)?)),
            Mark::V3 => (
                Some(part(&mut parts, PhantomData)?),
                Label::Hash(part(&mut parts, PhantomData)?, request.names),
            ),
        };
        part(&mut parts, Labelled { request, label, layout })
    }
}

/// The next element, which must be there.
fn part<'de, A: SeqAccess<'de>, T: DeserializeSeed<'de>>(
    parts: &mut A,
    seed: T,
) -> Result<T::Value, A::Error> {
    parts
        .next_element_seed(seed)
        .transpose()
        .unwrap_or_else(|| Err(Error::custom("a state is cut short")))
}

/// Visits the state in a mark.
struct Labelled<'a, Twin> {
    request: Request<'a, Twin>,
    label: Label,
    layout: Option<Layout>,
}

impl<'de, Twin: Deserialize<'de>> DeserializeSeed<'de> for Labelled<'_, Twin> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_enum(self.request.enum_name, self.request.names.0, self)
    }
}

impl<'de, Twin: Deserialize<'de>> Visitor<'de> for Labelled<'_, Twin> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        expect_state::<Twin>(f)
    }

    fn visit_enum<A: EnumAccess<'de>>(self, state: A) -> Result<(), A::Error> {
        let (key, variant) = state.variant_seed(self.label)?;
        found::read(self.request, Stored { key, layout: self.layout }, variant)
    }
}
