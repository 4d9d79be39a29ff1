//! What states and payloads hold, and how they show in the trace.

use std::cell::Cell;

use serde::{Deserialize, Serialize};

use crate::trace::{Label, Name};

thread_local! {
    static LIVE_MARKS: Cell<isize> = const { Cell::new(0) };
}

pub fn live_marks() -> isize {
    LIVE_MARKS.get()
}

/// The data of a state or payload. Marks count themselves, so that a leak shows.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "u32", into = "u32")]
pub struct Mark<const PADDING: usize> {
    number: u32,
    padding: [u8; PADDING],
}

impl<const PADDING: usize> Mark<PADDING> {
    pub fn get(&self) -> u32 {
        self.number
    }
}

impl<const PADDING: usize> From<u32> for Mark<PADDING> {
    fn from(number: u32) -> Self {
        LIVE_MARKS.set(live_marks() + 1);
        Self { number, padding: [0; PADDING] }
    }
}

impl<const PADDING: usize> From<Mark<PADDING>> for u32 {
    fn from(mark: Mark<PADDING>) -> Self {
        mark.number
    }
}

impl<const PADDING: usize> Default for Mark<PADDING> {
    fn default() -> Self {
        Self::from(0)
    }
}

impl<const PADDING: usize> Clone for Mark<PADDING> {
    fn clone(&self) -> Self {
        Self::from(self.number)
    }
}

impl<const PADDING: usize> Drop for Mark<PADDING> {
    fn drop(&mut self) {
        LIVE_MARKS.set(live_marks() - 1);
    }
}

/// A state or payload that shows in the trace.
pub trait Labelled: Sized {
    const NAME: Name;

    fn build(label: Label) -> Self;
    fn label(&self) -> Label;
    fn relabel(&mut self, label: Label);

    fn marked(mark: u32) -> Self {
        Self::build(Label::new(Self::NAME, mark))
    }

    fn digit(&self) -> u32 {
        self.label().digit()
    }
}

/// Implements [`Labelled`], and a `Drop` that shows in the trace. The fields are those of `Label`.
macro_rules! labelled {
    ($Type:ident $({ $($field:ident),+ })?) => {
        impl $crate::data::Labelled for $Type {
            const NAME: $crate::trace::Name = stringify!($Type);

            fn build(_label: $crate::trace::Label) -> Self {
                Self { $($($field: _label.$field.into()),+)? }
            }

            fn label(&self) -> $crate::trace::Label {
                $crate::trace::Label {
                    $($($field: self.$field.clone().into(),)+)?
                    ..$crate::trace::Label::new(Self::NAME, 0)
                }
            }

            fn relabel(&mut self, _label: $crate::trace::Label) {
                $($(self.$field = _label.$field.into();)+)?
            }
        }

        impl Drop for $Type {
            fn drop(&mut self) {
                use $crate::data::Labelled;
                use $crate::trace::{Entry, record};
                record(Entry::Dropped(self.label()));
            }
        }
    };
}
pub(crate) use labelled;

/// A value to pop.
pub struct Answer {
    mark: Mark<0>,
}

/// Another value to pop.
pub struct Score {
    mark: Mark<0>,
}

/// The payload of every `goto_with`.
pub struct Parcel {
    mark: Mark<0>,
}

labelled!(Answer { mark });
labelled!(Score { mark });
labelled!(Parcel { mark });
