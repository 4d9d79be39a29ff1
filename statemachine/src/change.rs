use core::fmt::{self, Display};

/// A kind of step. Each variant lists the hooks that it runs, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Step {
    /// The new state's `enter`, then `on_change`.
    Start,
    /// The old state's `exit` and drop, the new state's `enter`, then `on_change`.
    Goto,
    /// The old state's `pause`, the new state's `enter`, then `on_change`.
    Push,
    /// The old state's `exit` and drop, `on_change`, then the uncovered state's `receive`, if
    /// there is a value, and its `resume`.
    Pop,
    /// Every `exit` from top to bottom, the new state's `enter`, then `on_change`.
    Reset,
    /// Every `exit` from top to bottom, then `on_change`.
    Quit,
    /// The same as [`Quit`](Self::Quit), but asked for by the manager's `stop`.
    Stop,
}

/// Writes the step as it is spelt in code: `goto`, `push` and so on.
impl Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Start => "start",
            Self::Goto => "goto",
            Self::Push => "push",
            Self::Pop => "pop",
            Self::Reset => "reset",
            Self::Quit => "quit",
            Self::Stop => "stop",
        })
    }
}

/// A step that was taken, as `on_change` sees it.
///
/// ```
/// use statemachine::{Change, Next, machine};
///
/// #[machine(context(log: &mut Vec<String>), on_change = record)]
/// enum Door {
///     #[state(initial, goto(Open))]
///     Shut,
///     Open,
/// }
/// # impl DoorHooks for Shut {}
///
/// fn record(change: Change<DoorId>, log: &mut Vec<String>) {
///     log.push(change.to_string());
/// }
///
/// let mut log = Vec::new();
/// let mut door = DoorMachine::start(Shut, &mut log);
/// door.apply(Next::<Door, Shut>::goto(Open), &mut log);
/// assert_eq!(log, ["start -> Shut (start)", "goto Shut -> Open (Shut.apply)"]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Change<Id> {
    /// The kind of step.
    pub step: Step,
    /// The innermost state of the layer that acted. `None` when the machine starts.
    pub from: Option<Id>,
    /// The innermost state of the layer that was entered or uncovered. `None` when the machine
    /// quits or stops.
    pub to: Option<Id>,
    /// The state that took the edge, which may be a parent. `None` when the machine starts or
    /// stops, for [`AnyState`](crate::AnyState), and for a trigger in `any(..)`.
    pub by: Option<Id>,
    /// The edge's index in [`Graph::edges`](crate::Graph::edges). `None` when the machine starts or
    /// stops.
    ///
    /// A trigger names its own edge. A hook's step names the state's plain edge, or else that of its
    /// first trigger for this step, or else the same in `any(..)`.
    pub edge: Option<usize>,
    /// The name of the hook that answered or whose `on` fired, or else `"when"`, `"after"`,
    /// `"apply"`, `"start"`, `"reenter"` or `"stop"`.
    pub cause: &'static str,
    /// Whether the edge's [trigger](crate::graph::Edge::trigger) took it, and not a hook's code or
    /// `apply`.
    pub triggered: bool,
}

impl<Id> Change<Id> {
    /// A `start`, `reenter` or `stop`.
    pub(crate) fn without_edge(
        step: Step,
        from: Option<Id>,
        to: Option<Id>,
        cause: &'static str,
    ) -> Self {
        Self { step, from, to, by: None, edge: None, cause, triggered: false }
    }
}

/// Writes a line for a log, such as `goto Idle -> Jump (Grounded.update)`.
impl<Id: Display> Display for Change<Id> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.step)?;
        self.from.iter().try_for_each(|from| write!(f, " {from}"))?;
        self.to.iter().try_for_each(|to| write!(f, " -> {to}"))?;
        match &self.by {
            Some(by) => write!(f, " ({by}.{})", self.cause),
            None => write!(f, " ({})", self.cause),
        }
    }
}
