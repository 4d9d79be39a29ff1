//! Reading which variant a save names.

use core::{fmt, str};

use serde_core::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, Unexpected, Visitor};

use super::{FAR_MARK, MARK_NAME, OTHER, Rules};

#[derive(Clone, Copy, PartialEq)]
pub enum Key {
    Mark,
    Name(&'static str),
    /// Only in format 1.
    Position(u64),
}

#[derive(Clone, Copy)]
pub struct Keys {
    /// The states' names and aliases.
    pub names: &'static [&'static str],
    pub rules: Rules,
}

impl<'de> DeserializeSeed<'de> for Keys {
    type Value = Key;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Key, D::Error> {
        deserializer.deserialize_identifier(self)
    }
}

impl Visitor<'_> for Keys {
    type Value = Key;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name of a state")
    }

    fn visit_u64<E: Error>(self, position: u64) -> Result<Key, E> {
        // The machine may have had more states when it was saved.
        let is_mark = [self.rules.mark(), FAR_MARK].map(u64::from).contains(&position);
        Ok(if is_mark { Key::Mark } else { Key::Position(position) })
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Key, E> {
        let find = |name| self.names.iter().find(|&&known| known == name);
        match find(name) {
            Some(known) => Ok(Key::Name(known)),
            None if name == MARK_NAME => Ok(Key::Mark),
            None if find(OTHER).is_some() => Ok(Key::Name(OTHER)),
            None => Err(E::unknown_variant(name, self.names)),
        }
    }

    fn visit_bytes<E: Error>(self, name: &[u8]) -> Result<Key, E> {
        match str::from_utf8(name) {
            Ok(name) => self.visit_str(name),
            Err(_) => Err(E::invalid_value(Unexpected::Bytes(name), &self)),
        }
    }
}

/// The name beside a marked state, which is a string where a key might be a number.
pub struct StoredName(pub Keys);

impl<'de> DeserializeSeed<'de> for StoredName {
    type Value = Key;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Key, D::Error> {
        deserializer.deserialize_str(self.0)
    }
}

/// The key inside a marked state, which its name overrules.
pub struct StaleKey;

impl<'de> DeserializeSeed<'de> for StaleKey {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_identifier(IgnoredAny).map(drop)
    }
}
