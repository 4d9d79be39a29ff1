//! A float that has been read at the width it was saved with, for a field of either width.

use core::marker::PhantomData;

use serde_core::de::{Deserializer, Error, Visitor};

pub enum Width {
    F32(f32),
    F64(f64),
}

/// serde's own deserializers of one value would pass for text.
pub struct Float<E>(pub Width, pub PhantomData<E>);

impl<'de, E: Error> Deserializer<'de> for Float<E> {
    type Error = E;

    fn is_human_readable(&self) -> bool {
        false
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, E> {
        match self.0 {
            Width::F32(value) => visitor.visit_f32(value),
            Width::F64(value) => visitor.visit_f64(value),
        }
    }

    serde_core::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf option
        unit unit_struct newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}
