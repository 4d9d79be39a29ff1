//! serde's formats, behind one interface.

use std::error::Error;

#[cfg(feature = "slow")]
use ron::{extensions::Extensions, ser::PrettyConfig};
use serde::Serialize;
use serde::de::DeserializeOwned;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Json,
    Ron,
    /// With the names of structs, which RON then checks.
    RonNamed,
    /// With `Cave(hp: 7)` for `Cave((hp: 7))`.
    RonUnwrapped,
    Toml,
    Bincode,
    Postcard,
    Bitcode,
    MessagePack,
    Cbor,
}

use Format::*;

const SLOW: bool = cfg!(feature = "slow");

pub const TEXT: &[Format] = if SLOW { &[Json, Ron, RonNamed, RonUnwrapped, Toml] } else { &[Json] };

pub const BINARY: &[Format] =
    if SLOW { &[Bincode, Postcard, Bitcode, MessagePack, Cbor] } else { &[Bincode] };

pub fn all() -> impl Iterator<Item = Format> {
    TEXT.iter().chain(BINARY).copied()
}

/// Those of `wanted` that are built.
pub fn among(wanted: &[Format]) -> impl Iterator<Item = Format> {
    all().filter(|format| wanted.contains(format))
}

/// A TOML document is a table.
#[cfg(feature = "slow")]
#[derive(Serialize, serde::Deserialize)]
struct Document<T> {
    save: T,
}

impl Format {
    /// Whether it stores no names, and so cannot skip a value either.
    pub fn is_positional(self) -> bool {
        matches!(self, Bincode | Postcard | Bitcode)
    }

    /// Whether an error keeps its message.
    pub fn explains(self) -> bool {
        !matches!(self, Postcard | Bitcode)
    }

    pub fn write<T: Serialize>(self, value: &T) -> Result<Vec<u8>, Box<dyn Error>> {
        #[cfg(feature = "slow")]
        let ron = |config: PrettyConfig| ron::ser::to_string_pretty(value, config.new_line("\n"));
        Ok(match self {
            Json => serde_json::to_vec(value)?,
            #[cfg(feature = "slow")]
            Ron => ron::to_string(value)?.into(),
            #[cfg(feature = "slow")]
            RonNamed => ron(PrettyConfig::new().struct_names(true))?.into(),
            #[cfg(feature = "slow")]
            RonUnwrapped => {
                ron(PrettyConfig::new().extensions(Extensions::UNWRAP_VARIANT_NEWTYPES))?.into()
            }
            #[cfg(feature = "slow")]
            Toml => toml::to_string(&Document { save: value })?.into(),
            Bincode => bincode::serialize(value)?,
            #[cfg(feature = "slow")]
            Postcard => postcard::to_allocvec(value)?,
            #[cfg(feature = "slow")]
            Bitcode => bitcode::serialize(value)?,
            #[cfg(feature = "slow")]
            MessagePack => rmp_serde::to_vec(value)?,
            #[cfg(feature = "slow")]
            Cbor => {
                let mut bytes = Vec::new();
                ciborium::into_writer(value, &mut bytes)?;
                bytes
            }
            #[cfg(not(feature = "slow"))]
            _ => unreachable!("{self:?} needs the feature `slow`"),
        })
    }

    pub fn read<T: DeserializeOwned>(self, bytes: &[u8]) -> Result<T, Box<dyn Error>> {
        Ok(match self {
            Json => serde_json::from_slice(bytes)?,
            #[cfg(feature = "slow")]
            Ron | RonNamed | RonUnwrapped => ron::de::from_bytes(bytes)?,
            #[cfg(feature = "slow")]
            Toml => toml::from_slice::<Document<T>>(bytes)?.save,
            Bincode => bincode::deserialize(bytes)?,
            #[cfg(feature = "slow")]
            Postcard => postcard::from_bytes(bytes)?,
            #[cfg(feature = "slow")]
            Bitcode => bitcode::deserialize(bytes)?,
            #[cfg(feature = "slow")]
            MessagePack => rmp_serde::from_slice(bytes)?,
            #[cfg(feature = "slow")]
            Cbor => ciborium::from_reader(bytes)?,
            #[cfg(not(feature = "slow"))]
            _ => unreachable!("{self:?} needs the feature `slow`"),
        })
    }
}
