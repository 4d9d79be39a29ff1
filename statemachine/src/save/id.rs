//! A state's id: a unit variant in text, and its name alone in a binary format.

use core::fmt;
use core::marker::PhantomData;

use serde_core::de::{DeserializeOwned, Error, IntoDeserializer, Visitor};
use serde_core::{Deserializer, Serialize, Serializer};

use super::write::Shape;

/// Writes an id, given as a unit variant of its twin.
pub fn write_id<S: Serializer>(twin: &impl Serialize, serializer: S) -> Result<S::Ok, S::Error> {
    match Shape::of(twin, false) {
        Shape::UnitVariant(name) if !serializer.is_human_readable() => {
            serializer.serialize_str(name)
        }
        _ => twin.serialize(serializer),
    }
}

/// Reads an id, as a unit variant of its twin.
pub fn read_id<'de, Twin: DeserializeOwned, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Twin, D::Error> {
    if deserializer.is_human_readable() {
        Twin::deserialize(deserializer)
    } else {
        deserializer.deserialize_str(ByName(PhantomData))
    }
}

struct ByName<Twin>(PhantomData<Twin>);

impl<Twin: DeserializeOwned> Visitor<'_> for ByName<Twin> {
    type Value = Twin;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name of a state")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Twin, E> {
        Twin::deserialize(name.into_deserializer())
    }
}
