//! Reading which variant a save names.

use core::fmt;

use serde_core::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, Visitor};

use crate::save::Rules;
use crate::save::mark::Mark;
use crate::save::name::{self, Name};

/// The name that the macro gives to the twin's `#[serde(other)]` variant.
pub const OTHER: Name = "@other";

const EXPECTING: &str = "the name of a state";

/// How a state is known to the derived impl.
#[derive(Clone, Copy, PartialEq)]
pub enum Key {
    Name(Name),
    /// Only in version 1.
    Position(u64),
}

/// The states' names and aliases. As a seed, it reads one from a string.
#[derive(Clone, Copy)]
pub struct Names(pub &'static [Name]);

impl Names {
    fn find(self, name: &str) -> Option<Key> {
        self.0.iter().copied().find(|&known| known == name).map(Key::Name)
    }

    /// The variant that stands in for a state that is gone.
    pub fn other(self) -> Option<Key> {
        self.find(OTHER)
    }
}

impl<'de> DeserializeSeed<'de> for Names {
    type Value = Key;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Key, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl Visitor<'_> for Names {
    type Value = Key;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(EXPECTING)
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Key, E> {
        self.find(name).or_else(|| self.other()).ok_or_else(|| E::unknown_variant(name, self.0))
    }

    fn visit_bytes<E: Error>(self, name: &[u8]) -> Result<Key, E> {
        self.visit_str(name::from_bytes(name)?)
    }
}

/// The variant with which a stored state begins.
pub enum Head {
    State(Key),
    Mark(Mark),
}

/// Reads a [`Head`].
pub struct Heads(pub Names, pub Rules);

impl<'de> DeserializeSeed<'de> for Heads {
    type Value = Head;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Head, D::Error> {
        deserializer.deserialize_identifier(self)
    }
}

impl Visitor<'_> for Heads {
    type Value = Head;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(EXPECTING)
    }

    fn visit_u64<E: Error>(self, position: u64) -> Result<Head, E> {
        Ok(Mark::at(position, self.1).map_or(Head::State(Key::Position(position)), Head::Mark))
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Head, E> {
        match Mark::named(name) {
            Some(mark) => Ok(Head::Mark(mark)),
            None => self.0.visit_str(name).map(Head::State),
        }
    }

    fn visit_bytes<E: Error>(self, name: &[u8]) -> Result<Head, E> {
        self.visit_str(name::from_bytes(name)?)
    }
}

/// What a mark says of the state that it holds. As a seed, it reads that state's own variant.
pub enum Label {
    Known(Key),
    Hash(u32, Names),
}

impl<'de> DeserializeSeed<'de> for Label {
    type Value = Key;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Key, D::Error> {
        match self {
            Self::Known(key) => deserializer.deserialize_identifier(IgnoredAny).map(|_| key),
            Self::Hash(hash, names) => {
                let found = name::Hashed { hash, names: names.0, seed: names, position: &mut None };
                found.deserialize(deserializer)?.or_else(|| names.other()).ok_or_else(|| {
                    Error::custom(format_args!(
                        "the save holds a state that is gone or renamed: \
                         no name or alias has the hash {hash:#010x}"
                    ))
                })
            }
        }
    }
}
