use crate::{Machine, Step};

/// An edge to take, with all that it carries. The constructors of `Next` check it.
#[doc(hidden)]
pub enum Action<M: Machine> {
    Goto(M),
    Convert(Conversion<M>),
    Push(M),
    Pop(Option<M::Payload>),
    Reset(M),
    Quit(M::Output),
}

/// A `goto` whose target is built from the source, once that has exited.
pub struct Conversion<M: Machine> {
    pub(crate) target: M::Id,
    pub(crate) payload: Option<M::Payload>,
    pub(crate) convert: fn(M, Option<M::Payload>) -> M,
}

impl<M: Machine> Action<M> {
    pub(crate) fn step(&self) -> Step {
        match self {
            Self::Goto(_) | Self::Convert(_) => Step::Goto,
            Self::Push(_) => Step::Push,
            Self::Pop(_) => Step::Pop,
            Self::Reset(_) => Step::Reset,
            Self::Quit(_) => Step::Quit,
        }
    }
}

impl<M: Machine<Payload: Clone, Output: Clone> + Clone> Clone for Action<M> {
    fn clone(&self) -> Self {
        match self {
            Self::Goto(target) => Self::Goto(target.clone()),
            Self::Convert(conversion) => {
                Self::Convert(Conversion { payload: conversion.payload.clone(), ..*conversion })
            }
            Self::Push(target) => Self::Push(target.clone()),
            Self::Pop(value) => Self::Pop(value.clone()),
            Self::Reset(target) => Self::Reset(target.clone()),
            Self::Quit(output) => Self::Quit(output.clone()),
        }
    }
}

impl<M: Machine<Payload: PartialEq, Output: PartialEq> + PartialEq> PartialEq for Action<M> {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Goto(a), Self::Goto(b))
            | (Self::Push(a), Self::Push(b))
            | (Self::Reset(a), Self::Reset(b)) => a == b,
            // For one source, the target and the payload decide which function converts.
            (Self::Convert(a), Self::Convert(b)) => a.target == b.target && a.payload == b.payload,
            (Self::Pop(a), Self::Pop(b)) => a == b,
            (Self::Quit(a), Self::Quit(b)) => a == b,
            _ => false,
        }
    }
}
