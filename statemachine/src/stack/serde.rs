//! The stored form of a machine: the sequence of its states, bottom first.

use core::fmt;
use core::marker::PhantomData;

use serde_core::de::{Error, SeqAccess, Visitor};
use serde_core::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Below, Stack};
use crate::{Machine, StateId};

impl<M: Machine + Serialize, B: Below<M>> Serialize for Stack<M, B> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.states())
    }
}

impl<'de, M: Machine + Deserialize<'de>, B: Below<M>> Deserialize<'de> for Stack<M, B> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(StackVisitor(PhantomData))
    }
}

struct StackVisitor<M, B>(PhantomData<Stack<M, B>>);

impl<'de, M: Machine + Deserialize<'de>, B: Below<M>> Visitor<'de> for StackVisitor<M, B> {
    type Value = Stack<M, B>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a sequence of `{}` states", M::Id::GRAPH.name())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut states: A) -> Result<Self::Value, A::Error> {
        let mut stack = Stack::STOPPED;
        while let Some(state) = states.next_element()? {
            stack.restore(state).map_err(Error::custom)?;
        }
        stack.finish().map_err(Error::custom)
    }
}
