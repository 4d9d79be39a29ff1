/// What a call to a manager did.
///
/// ```
/// use statemachine::{Next, Status, machine};
///
/// #[machine(output = u32)]
/// enum Round {
///     #[state(initial, quit)]
///     Counting { score: u32 },
/// }
///
/// impl RoundHooks for Counting {
///     fn update(&mut self) -> Next<Round, Self> {
///         self.score += 10;
///         if self.score < 20 { Next::stay() } else { Next::quit_with(self.score) }
///     }
/// }
///
/// let mut round = RoundMachine::start(Counting { score: 0 });
/// assert_eq!(round.update(), Status::Stayed);
/// assert_eq!(round.update(), Status::Quit(20));
/// assert_eq!(round.update(), Status::Stopped);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status<Output = ()> {
    /// No state took an edge.
    Stayed,
    /// A state took an edge, and the step is complete.
    Changed,
    /// Every state that the event reached passed it on.
    Unhandled,
    /// `apply` found no state to act for, or that state lacks the edge. Nothing changed.
    Refused,
    /// The machine quit in this call, with this output.
    Quit(Output),
    /// The machine was not running, so no hook ran.
    Stopped,
}

impl<Output> Status<Output> {
    /// Whether the machine still runs: true for all but [`Quit`](Self::Quit) and
    /// [`Stopped`](Self::Stopped).
    #[must_use]
    pub const fn is_running(&self) -> bool {
        !matches!(self, Self::Quit(_) | Self::Stopped)
    }
}
