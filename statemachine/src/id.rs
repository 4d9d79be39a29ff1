use core::error::Error;
use core::fmt::{self, Debug, Display};
use core::hash::Hash;

use crate::Graph;
use crate::graph::table::Table;

/// The fieldless enum that names a machine's states, such as `ScreenId`.
///
/// The macro implements this, for code that serves any machine.
pub trait StateId: Copy + Ord + Hash + Debug + Display + Table<()> + 'static {
    /// Every state, in the order of declaration.
    const ALL: &'static [Self];

    /// The machine's states and edges.
    const GRAPH: Graph = <Self as Table<()>>::TABLE;

    /// This state's position in [`ALL`](Self::ALL) and in [`Graph::states`].
    fn index(self) -> usize;
}

/// The error of parsing a state's id from text that names no state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct UnknownState {
    machine: &'static str,
}

impl Display for UnknownState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "not the name of a state of `{}`", self.machine)
    }
}

impl Error for UnknownState {}

/// Being generic, this keeps `cargo check` from working out the graph.
#[doc(hidden)]
pub const fn graph_of<Id: StateId>() -> Graph {
    Id::GRAPH
}

#[doc(hidden)]
pub fn parse_id<Id: StateId>(name: &str) -> Result<Id, UnknownState> {
    let machine = Id::GRAPH.name();
    let mut states = Id::GRAPH.states().iter();
    let index = states.position(|state| state.name() == name);
    index.map(|index| Id::ALL[index]).ok_or(UnknownState { machine })
}
