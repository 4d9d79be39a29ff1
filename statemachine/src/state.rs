use crate::StateId;
use crate::held::{Held, Sink};

/// An enum annotated with [`#[machine]`](crate::machine).
///
/// The macro implements this. Name it to write code that serves any machine:
///
/// ```
/// use statemachine::{Machine, StateId};
///
/// fn state_count<M: Machine>() -> usize {
///     M::Id::ALL.len()
/// }
/// # #[statemachine::machine] enum Door { #[state(initial, goto(Open))] Shut, Open }
/// # impl DoorHooks for Shut {}
/// assert_eq!(state_count::<Door>(), 2);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a machine",
    label = "expected an enum annotated with `#[machine]`",
    note = "the machine comes first and the state second, as in `Next<Screen, Self>`"
)]
pub trait Machine: Sized {
    /// The fieldless enum that names this machine's states.
    type Id: StateId;

    /// Any value that is popped, or passed to `goto_with`. It and `Output` are opaque wrappers,
    /// since an associated type cannot name a type that is more private than the enum.
    #[doc(hidden)]
    type Payload;

    #[doc(hidden)]
    type Output;

    /// Whether any state has children.
    #[doc(hidden)]
    const NESTED: bool;

    /// Whether it has a `push`.
    #[doc(hidden)]
    const PUSHES: bool;

    /// Whether any parent lends its data.
    #[doc(hidden)]
    const LENDS: bool;

    /// Whether the machine has an `on_change`, or the option `bevy`.
    #[doc(hidden)]
    const OBSERVED: bool;

    /// Whether anyone can hear of its steps.
    #[doc(hidden)]
    const REPORTED: bool = Self::OBSERVED || cfg!(any(feature = "observe", feature = "tracing"));

    /// Whether any parent has a `history`.
    #[doc(hidden)]
    const REMEMBERS: bool;

    /// The names of its hooks.
    #[doc(hidden)]
    const HOOKS: &'static [&'static str];

    /// Which state this is.
    fn id(&self) -> Self::Id;

    #[doc(hidden)]
    fn unwrap_into(self, sink: impl Sink<Self>);

    /// Makes a missing parent, or the child that a parent begins in.
    #[doc(hidden)]
    fn build(id: Self::Id, sink: impl Sink<Self>);
}

/// A state of the machine `M`. The macro implements this for the type of each variant.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a state of `{M}`",
    label = "no variant of `{M}` holds this type"
)]
pub trait State<M: Machine>: Held<M> {
    /// This state's id.
    const ID: M::Id = M::Id::ALL[Self::INDEX];

    /// A number takes rustc less time to check than a path.
    #[doc(hidden)]
    const INDEX: usize;

    #[doc(hidden)]
    fn into_enum(self) -> M;
}

/// What a manager's `apply` can act for: a [`State`], or [`AnyState`](crate::AnyState).
#[diagnostic::on_unimplemented(message = "`{Self}` is not a state of `{M}`")]
pub trait Source<M: Machine> {
    /// `None` stands for the top state, whichever it is.
    #[doc(hidden)]
    const STATE: Option<M::Id>;
}

#[diagnostic::do_not_recommend]
impl<M: Machine, S: State<M>> Source<M> for S {
    const STATE: Option<M::Id> = Some(S::ID);
}
