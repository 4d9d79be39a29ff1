use crate::{Graph, Machine};

/// The manager that [`#[machine]`](crate::machine) generates, for a tool that serves all machines.
///
/// ```
/// use statemachine::{Machine, Manager};
///
/// fn breadcrumbs(manager: &impl Manager) -> String {
///     let names: Vec<String> = manager.stack().map(|state| state.id().to_string()).collect();
///     names.join(" > ")
/// }
/// # #[statemachine::machine] enum Hero { #[state(initial, children(Idle))] Alive, Idle }
/// # impl HeroHooks for Alive {}
/// # impl HeroHooks for Idle {}
/// assert_eq!(breadcrumbs(&HeroMachine::start(Alive)), "Alive > Idle");
/// ```
pub trait Manager {
    /// The enum of its states.
    type Machine: Machine;

    /// Its states and edges.
    const GRAPH: Graph = <<Self::Machine as Machine>::Id as crate::StateId>::GRAPH;

    /// Every state, from the bottom up.
    fn stack(&self) -> impl DoubleEndedIterator<Item = &Self::Machine> + ExactSizeIterator + Clone;

    /// The top state.
    fn current(&self) -> Option<&Self::Machine>;

    #[doc(hidden)]
    fn __trail(&self) -> &crate::Trail;
}
