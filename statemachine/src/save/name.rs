//! The name of a state or a field, in a format that may keep only its hash.

use core::{fmt, str};

use serde_core::de::{DeserializeSeed, Deserializer, Error, IntoDeserializer, Unexpected, Visitor};

pub type Name = &'static str;

/// 32-bit FNV-1a. Saves depend on it, so it can never change.
pub fn hash(name: &str) -> u32 {
    name.bytes().fold(0x811C_9DC5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

/// A name that a format gives as bytes.
pub fn from_bytes<E: Error>(name: &[u8]) -> Result<&str, E> {
    str::from_utf8(name).map_err(|_| E::invalid_value(Unexpected::Bytes(name), &"a name"))
}

/// Reads a variant's key, and gives `seed` the name that it stands for. That is the key itself, if
/// the format stores names, and else the one of `names` that has `hash`, if any.
pub struct Hashed<'a, K> {
    pub hash: u32,
    pub names: &'static [Name],
    pub seed: K,
    /// Gets the key, if the format stores positions.
    pub position: &'a mut Option<u64>,
}

impl<'de, K: DeserializeSeed<'de>> DeserializeSeed<'de> for Hashed<'_, K> {
    type Value = Option<K::Value>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_identifier(self)
    }
}

impl<'de, K: DeserializeSeed<'de>> Visitor<'de> for Hashed<'_, K> {
    type Value = Option<K::Value>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name of a state or a field")
    }

    fn visit_u64<E: Error>(self, position: u64) -> Result<Self::Value, E> {
        *self.position = Some(position);
        find(self.names, self.hash)?.map_or(Ok(None), |name| self.visit_str(name))
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Self::Value, E> {
        self.seed.deserialize(name.into_deserializer()).map(Some)
    }

    fn visit_bytes<E: Error>(self, name: &[u8]) -> Result<Self::Value, E> {
        self.visit_str(from_bytes(name)?)
    }
}

fn find<E: Error>(names: &[Name], stored: u32) -> Result<Option<Name>, E> {
    let mut found = names.iter().copied().filter(|name| hash(name) == stored);
    let Some(first) = found.next() else { return Ok(None) };
    match found.find(|&name| name != first) {
        Some(second) => Err(E::custom(format_args!(
            "the names `{first}` and `{second}` have the same hash, so this format cannot tell \
             them apart: rename one"
        ))),
        None => Ok(Some(first)),
    }
}
