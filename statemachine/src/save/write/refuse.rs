//! The bulk of a `Serializer` that takes only a few of serde's shapes.

/// Writes methods that fail. `refuse!()` gives those for the shapes that none of ours takes.
macro_rules! refuse {
    () => {
        type SerializeSeq = serde_core::ser::Impossible<Self::Ok, Self::Error>;
        type SerializeTuple = Self::SerializeSeq;
        type SerializeTupleStruct = Self::SerializeSeq;
        type SerializeTupleVariant = Self::SerializeSeq;
        type SerializeMap = Self::SerializeSeq;
        type SerializeStructVariant = Self::SerializeSeq;

        refuse! {
            serialize_bool(bool) -> Ok;
            serialize_i8(i8) -> Ok;
            serialize_i16(i16) -> Ok;
            serialize_i32(i32) -> Ok;
            serialize_i64(i64) -> Ok;
            serialize_u8(u8) -> Ok;
            serialize_u16(u16) -> Ok;
            serialize_u32(u32) -> Ok;
            serialize_u64(u64) -> Ok;
            serialize_char(char) -> Ok;
            serialize_str(&str) -> Ok;
            serialize_bytes(&[u8]) -> Ok;
            serialize_none() -> Ok;
            serialize_some<T: Serialize>(&T) -> Ok;
            serialize_newtype_struct<T: Serialize>(Name, &T) -> Ok;
            collect_str<T: core::fmt::Display>(&T) -> Ok;
            serialize_seq(Option<usize>) -> SerializeSeq;
            serialize_tuple(usize) -> SerializeTuple;
            serialize_tuple_struct(Name, usize) -> SerializeTupleStruct;
            serialize_tuple_variant(Name, u32, Name, usize) -> SerializeTupleVariant;
            serialize_struct_variant(Name, u32, Name, usize) -> SerializeStructVariant;
        }
    };
    ($($method:ident $(<$T:ident: $Bound:path>)? ($($param:ty),*) -> $Ok:ident;)+) => {
        $(fn $method $(<$T: $Bound + ?Sized>)? (
            self,
            $(_: $param),*
        ) -> Result<Self::$Ok, Self::Error> {
            Err(serde_core::ser::Error::custom("a state changed its shape while it was saved"))
        })+
    };
}

pub(super) use refuse;
