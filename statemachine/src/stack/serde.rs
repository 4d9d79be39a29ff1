//! The stored form of a machine: the sequence of its states, bottom first.

use core::fmt;
use core::marker::PhantomData;

use serde_core::de::{Error, SeqAccess, Visitor};
use serde_core::{Deserialize, Deserializer, Serialize, Serializer, ser};

use super::{Below, Stack};
use crate::save::{Reading, Rules};
use crate::{Machine, StateId};

impl<M: Machine + Serialize, B: Below<M>> Serialize for Stack<M, B> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.is_torn() {
            // It would pass for a stopped machine, and replace a good save.
            let name = M::Id::GRAPH.name();
            let problem = "cannot be saved, since a panic has interrupted one of its steps";
            return Err(ser::Error::custom(format_args!("the machine `{name}` {problem}")));
        }
        serializer.collect_seq(self.states())
    }
}

impl<M: Machine, B: Below<M>> Stack<M, B> {
    /// Reads each state as a `Twin`, which may be the enum itself.
    pub fn load<'de, Twin: Deserialize<'de>, D: Deserializer<'de>>(
        deserializer: D,
        rules: Option<Rules>,
        into_enum: fn(Twin) -> M,
    ) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(States { rules, into_enum, below: PhantomData })
    }
}

struct States<Twin, M, B> {
    rules: Option<Rules>,
    into_enum: fn(Twin) -> M,
    below: PhantomData<B>,
}

impl<'de, Twin: Deserialize<'de>, M: Machine, B: Below<M>> Visitor<'de> for States<Twin, M, B> {
    type Value = Stack<M, B>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a sequence of `{}` states", M::Id::GRAPH.name())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut states: A) -> Result<Self::Value, A::Error> {
        let (mut stack, mut reading) = (Stack::STOPPED, Reading::new(self.rules));
        while let Some(twin) = states.next_element_seed(&mut reading)? {
            stack.restore((self.into_enum)(twin)).map_err(Error::custom)?;
        }
        stack.finish().map_err(Error::custom)
    }
}
