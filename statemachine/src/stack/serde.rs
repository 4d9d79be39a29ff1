//! The stored form of a machine: the sequence of its states, bottom first.

use core::{fmt, mem};

use serde_core::de::{Error, SeqAccess, Visitor};
use serde_core::{Deserialize, Deserializer, Serialize, Serializer, ser};

use super::{Below, Stack};
use crate::save::{Reading, Rules, take};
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
    pub fn load<'de, Twin: Deserialize<'de>, Manager, D: Deserializer<'de>>(
        deserializer: D,
        rules: Option<Rules>,
        into_enum: fn(Twin) -> M,
        into_manager: fn(Self) -> Manager,
    ) -> Result<Manager, D::Error> {
        // The stack is filled where it lies, since a debug build would keep copies of it in each
        // frame that returned it.
        let mut stack = Self::STOPPED;
        deserializer.deserialize_seq(States { stack: &mut stack, rules, into_enum })?;
        stack.hand_over(into_manager)
    }

    fn hand_over<Manager, E: Error>(
        &mut self,
        into_manager: fn(Self) -> Manager,
    ) -> Result<Manager, E> {
        mem::replace(self, Self::STOPPED).finish().map(into_manager).map_err(E::custom)
    }
}

struct States<'a, Twin, M, B: Below<M>> {
    stack: &'a mut Stack<M, B>,
    rules: Option<Rules>,
    into_enum: fn(Twin) -> M,
}

impl<Twin, M: Machine, B: Below<M>> States<'_, Twin, M, B> {
    /// Is a function of its own, so that its copies of a state are gone while the next is read.
    fn restore<E: Error>(&mut self, slot: &mut Option<Twin>) -> Result<(), E> {
        self.stack.restore((self.into_enum)(take(slot)?)).map_err(E::custom)
    }
}

impl<'de, Twin: Deserialize<'de>, M: Machine, B: Below<M>> Visitor<'de> for States<'_, Twin, M, B> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a sequence of `{}` states", M::Id::GRAPH.name())
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut states: A) -> Result<(), A::Error> {
        let mut reading = Reading::new(self.rules);
        while let Some(slot) = states.next_element_seed(&mut reading)? {
            self.restore(slot)?;
        }
        Ok(())
    }
}
