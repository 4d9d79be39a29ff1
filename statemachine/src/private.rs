//! What generated code calls. None of it is public API.

pub use core::any::Any;
pub use core::clone::Clone;
pub use core::cmp::{Eq, Ord, PartialEq, PartialOrd};
pub use core::convert::{From, Infallible};
pub use core::default::Default;
pub use core::fmt;
pub use core::hash::Hash;
pub use core::iter::{DoubleEndedIterator, ExactSizeIterator, IntoIterator, Iterator};
pub use core::marker::{Copy, PhantomData, Sized};
pub use core::mem::{ManuallyDrop, replace};
pub use core::option::Option::{self, None, Some};
pub use core::primitive::{bool, str, u8, u16, u32, usize};
pub use core::result::Result::{self, Err, Ok};
pub use core::str::FromStr;
#[cfg(feature = "serde")]
pub use serde_core::{Deserialize, Deserializer, Serialize, Serializer};

pub use statemachine_derive::{AcceptSerde, discard, editor};

// The macro's crate cannot have a feature of its own for this: cargo builds it once for the host,
// with the features that build-dependencies ask for too.
#[cfg(not(feature = "serde"))]
pub use statemachine_derive::Machine;
#[cfg(feature = "serde")]
pub use statemachine_derive::MachineWithSerde as Machine;

pub use crate::__expression as expression;
pub use crate::__pattern as pattern;
pub use crate::__unless_alloc as unless_alloc;
pub use crate::action::Verb;
pub use crate::built::{FirstChild, MissingParent, RememberedChild, TriggerTarget};
pub use crate::convert::{BuiltFrom, Carries, ExitsFor, Mistaken};
pub use crate::driver::{Closures, Driver, Moment};
pub use crate::edges::{Nowhere, Target};
pub use crate::graph::table;
pub use crate::held::{Concrete, Held, Sink};
pub use crate::id::{graph_of, parse_id};
#[cfg(feature = "observe")]
pub use crate::observe::Trail;
pub use crate::reading::{Condition, PlainDuration, shared};
pub use crate::reply::{Cause, Reply};
pub use crate::slot::{Slot, Slots};
pub use crate::stack::{
    Below, Chain, Flat, Growing, Inline, Round, Seat, Stack, Visits, lowest_reached, split,
    split_mut,
};
pub use crate::stray::{AlsoHooked, Hooked, Probe, Tidy};
pub use crate::time::{Clock, Fresh};
#[cfg(not(feature = "observe"))]
pub use crate::trail::Trail;
pub use crate::written::{Absent, Mode, Suspect, Unwritten, Written};
pub use crate::*;

#[cfg(feature = "serde")]
pub mod save {
    pub use crate::save::*;
}

/// What `start` reports, for an integration that comes upon a machine only after that.
pub fn started<Id>(top: Id) -> Change<Id> {
    Change::without_edge(Step::Start, None, Some(top), "start")
}

/// The `elapsed` of a state that was saved before it had a timer.
pub fn no_time<T: Time>() -> T {
    T::ZERO
}

/// Stands where the graph's proofs say that control cannot arrive.
#[cold]
pub fn off_the_graph() -> ! {
    panic!(
        "the machine's stack is not one that its graph allows: \
         was a `Can..` trait implemented by hand?"
    )
}

/// The same, for an arm that must not make the code after its match look unreachable.
#[cold]
pub fn no_such_state<T>() -> T {
    off_the_graph()
}

/// Keeps the optimizer from merging the matches on either side. It is no instruction itself.
#[inline(always)]
pub fn barrier() {
    core::hint::black_box(());
}

/// The place of a `history`.
#[diagnostic::on_unimplemented(
    message = "`history` keeps its child in an `Option<{Id}>`, and this is a `{Self}`",
    label = "the manager writes the id of each child here",
    note = "declare it as `Option<{Id}>`, and begin with `None`, which means the first child"
)]
pub trait Place<Id> {
    /// Writes any child that is `entered`, and gives what the place then holds.
    fn remember(&mut self, entered: Option<Id>) -> Option<Id>;
}

#[diagnostic::do_not_recommend]
impl<Id: Copy> Place<Id> for Option<Id> {
    #[inline(always)]
    fn remember(&mut self, entered: Option<Id>) -> Option<Id> {
        *self = entered.or(*self);
        *self
    }
}

#[diagnostic::do_not_recommend]
impl<Id, P: Place<Id>> Place<Id> for &mut P {
    #[inline(always)]
    fn remember(&mut self, entered: Option<Id>) -> Option<Id> {
        P::remember(self, entered)
    }
}

/// A tree of these holds any one of a machine's payloads. rustc would take quadratic time over a
/// single enum with a variant for each.
#[derive(Clone, PartialEq, Eq)]
pub enum Either<A, B> {
    /// One of the first half of the types.
    Left(A),
    /// One of the rest.
    Right(B),
}

/// `==`, out of sight of the lints about comparing the user's type, such as a function pointer.
pub fn equal<T: PartialEq>(a: &T, b: &T) -> bool {
    a == b
}

/// `S`, spelt so that a derive also sees `Fields`.
pub type WithFields<S, Fields> = <fn(Fields) -> S as Returns>::Type;

/// `State<M>`, for a `where` clause that cannot name `M` without bounds that only `M`'s fields imply.
/// rustc asks for those later, if `M` stands beside a `for<..>` lifetime.
pub trait StateOf<Beside, Id> {
    /// The state's id.
    const ID: Id;
}

impl<M: crate::Machine, S: State<M>> StateOf<(&(), M), M::Id> for S {
    const ID: M::Id = <S as State<M>>::ID;
}

/// Picks a type out of another.
pub trait Returns {
    /// The result of the function type.
    type Type;
}

impl<S, Fields> Returns for fn(Fields) -> S {
    type Type = S;
}

/// Holds for the parameters that can be passed to one hook after another.
///
/// `Kind` keeps the two impls apart, and is inferred.
#[diagnostic::on_unimplemented(
    message = "one call passes this parameter to several hooks, but `{Self}` is not `Copy`",
    label = "the first hook would use it up",
    note = "take it by reference: `&{Self}` or `&mut {Self}`"
)]
pub trait Reusable<Kind> {
    fn assert(&self) {}
}

#[diagnostic::do_not_recommend]
impl<T: Copy> Reusable<()> for T {}

#[diagnostic::do_not_recommend]
impl<T: ?Sized> Reusable<Infallible> for &mut T {}

/// Has rustc parse the user's expression by itself, so that a slip in it spoils no generated code.
#[doc(hidden)]
#[macro_export]
macro_rules! __expression {
    ($expression:expr) => {
        $expression
    };
}

/// The same, for a pattern.
#[doc(hidden)]
#[macro_export]
macro_rules! __pattern {
    ($pattern:pat) => {
        $pattern
    };
}

/// Drops the error that it is given, since the library has the feature `alloc`. The macro cannot
/// tell: as a build-dependency's, it may have been built with other features.
#[cfg(feature = "alloc")]
#[doc(hidden)]
#[macro_export]
macro_rules! __unless_alloc {
    ($($error:tt)*) => {};
}

#[cfg(not(feature = "alloc"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __unless_alloc {
    ($($error:tt)*) => { $($error)* };
}
