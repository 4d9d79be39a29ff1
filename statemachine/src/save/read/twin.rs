//! Asks a twin's derived impl which enum it reads, and reads nothing.

use serde_core::de::{Deserialize, Deserializer, Expected, Visitor};

use crate::save::name::Name;
use crate::save::write::Stop;

/// Gives `answer` the enum's name, its variants' names and aliases, and its `expecting`.
pub fn describe<'de, Twin: Deserialize<'de>, T>(
    answer: impl FnOnce(Name, &'static [Name], &dyn Expected) -> T,
) -> T {
    let mut result = None;
    drop(Twin::deserialize(Probe { answer, result: &mut result }));
    result.expect("serde's derive asks for an enum")
}

struct Probe<'a, F, T> {
    answer: F,
    result: &'a mut Option<T>,
}

impl<'de, F, T> Deserializer<'de> for Probe<'_, F, T>
where
    F: FnOnce(Name, &'static [Name], &dyn Expected) -> T,
{
    type Error = Stop;

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: Name,
        variants: &'static [Name],
        visitor: V,
    ) -> Result<V::Value, Stop> {
        *self.result = Some((self.answer)(name, variants, &visitor));
        Err(Stop)
    }

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Stop> {
        Err(Stop)
    }

    serde_core::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map struct identifier ignored_any
    }
}
