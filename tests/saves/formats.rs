//! serde's formats, behind one interface.

use std::error::Error;

use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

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
    #[cfg(feature = "slow")]
    Postcard,
    #[cfg(feature = "slow")]
    Bitcode,
    #[cfg(feature = "slow")]
    MessagePack,
    #[cfg(feature = "slow")]
    Cbor,
}

use Format::*;

pub const TEXT: &[Format] = &[Json, Ron, RonNamed, RonUnwrapped, Toml];

pub const BINARY: &[Format] = &[
    Bincode,
    #[cfg(feature = "slow")]
    Postcard,
    #[cfg(feature = "slow")]
    Bitcode,
    #[cfg(feature = "slow")]
    MessagePack,
    #[cfg(feature = "slow")]
    Cbor,
];

pub fn all() -> impl Iterator<Item = Format> {
    TEXT.iter().chain(BINARY).copied()
}

/// A TOML document is a table.
#[derive(Serialize, Deserialize)]
struct Document<T> {
    save: T,
}

impl Format {
    pub fn write<T: Serialize>(self, value: &T) -> Result<Vec<u8>, Box<dyn Error>> {
        let pretty = PrettyConfig::new().new_line("\n");
        let ron = |config| ron::ser::to_string_pretty(value, config);
        Ok(match self {
            Json => serde_json::to_vec(value)?,
            Ron => ron::to_string(value)?.into(),
            RonNamed => ron(pretty.struct_names(true))?.into(),
            RonUnwrapped => ron(pretty.extensions(Extensions::UNWRAP_VARIANT_NEWTYPES))?.into(),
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
        })
    }

    pub fn read<T: DeserializeOwned>(self, bytes: &[u8]) -> Result<T, Box<dyn Error>> {
        Ok(match self {
            Json => serde_json::from_slice(bytes)?,
            Ron | RonNamed | RonUnwrapped => ron::de::from_bytes(bytes)?,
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
        })
    }
}
