//! Which edges a play-through takes.

use std::any::TypeId;
use std::cell::RefCell;
use std::fmt::{self, Display};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Once};

use statemachine::graph::Edge;
use statemachine::observe::{self, Listener, Report};
use statemachine::{Change, Graph, Machine, Manager};

use crate::drawing::{self, DrawError};
use crate::spelling;

/// The edges of one type of machine that a test has taken, and those that it has not.
///
/// ```
/// use statemachine::{Next, machine};
/// use statemachine_inspector::Coverage;
///
/// #[machine]
/// enum Door {
///     #[state(initial, goto(Open))]
///     Shut,
///     #[state(goto(Shut))]
///     Open,
/// }
/// # impl DoorHooks for Shut {}
/// # impl DoorHooks for Open {}
///
/// let coverage = Coverage::of::<DoorMachine>();
/// coverage.record(|| {
///     DoorMachine::start(Shut).apply(Next::<Door, Shut>::goto(Open));
/// });
/// assert_eq!(coverage.to_string(), "Door took 1 of 2 edges. Never taken:\n  Open: goto(Shut)");
/// ```
///
/// An edge with a trigger counts only when that trigger has fired.
///
/// It needs no [`start`](crate::start), and opens no port.
#[derive(Debug)]
pub struct Coverage(Arc<Tally>);

#[derive(Debug)]
struct Tally {
    graph: Graph,
    id_type: TypeId,
    taken: Box<[AtomicBool]>,
}

thread_local! {
    /// The tallies whose `record` this thread is inside.
    static RECORDING: RefCell<Vec<Arc<Tally>>> = const { RefCell::new(Vec::new()) };
}

impl Coverage {
    /// A coverage of the manager `M`, with no edge taken yet.
    #[must_use]
    pub fn of<M: Manager>() -> Self {
        static LISTEN: Once = Once::new();
        LISTEN.call_once(|| observe::listen(&Tallier));

        let id_type = TypeId::of::<<M::Machine as Machine>::Id>();
        let taken = M::GRAPH.edges().iter().map(|_| AtomicBool::new(false)).collect();
        Self(Arc::new(Tally { graph: M::GRAPH, id_type, taken }))
    }

    /// Runs `play`, and adds the edges that any machine of this type takes in it.
    ///
    /// Only steps on the calling thread count, so tests that run in parallel do not mix. If `play`
    /// starts threads, call `record` in each of them too.
    pub fn record<T>(&self, play: impl FnOnce() -> T) -> T {
        /// Ends the recording even if `play` panics.
        struct End;

        impl Drop for End {
            fn drop(&mut self) {
                RECORDING.with_borrow_mut(Vec::pop);
            }
        }

        RECORDING.with_borrow_mut(|tallies| tallies.push(self.0.clone()));
        let _end = End;
        play()
    }

    /// The edges that were never taken, in the order of declaration.
    pub fn missed(&self) -> impl Iterator<Item = &'static Edge> {
        let edges = self.0.graph.edges().iter().zip(&self.0.taken);
        edges.filter(|(_, taken)| !taken.load(Relaxed)).map(|(edge, _)| edge)
    }

    /// Checks that every edge was taken.
    ///
    /// # Panics
    ///
    /// With the list of those that were not.
    #[track_caller]
    pub fn assert_complete(&self) {
        assert!(self.missed().next().is_none(), "{self}");
    }

    /// The machine's diagram as an SVG image, with the edges that were never taken in red.
    ///
    /// # Errors
    ///
    /// If the machine is too large to draw.
    pub fn svg(&self) -> Result<String, DrawError> {
        drawing::coverage(&self.0.graph, |edge| !self.0.taken[edge].load(Relaxed))
    }
}

/// Writes how many edges were taken, and a line for each of the rest.
impl Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let graph = &self.0.graph;
        let (all, missed) = (graph.edges().len(), self.missed().collect::<Vec<_>>());
        let edges = if all == 1 { "edge" } else { "edges" };
        write!(f, "{} took {} of {all} {edges}.", graph.name(), all - missed.len())?;
        if !missed.is_empty() {
            f.write_str(" Never taken:")?;
        }
        missed.into_iter().try_for_each(|edge| {
            let declaration = spelling::declaration(graph, edge);
            match edge.from() {
                Some(from) => write!(f, "\n  {}: {declaration}", graph.states()[from].name()),
                None => write!(f, "\n  {declaration}"),
            }
        })
    }
}

struct Tallier;

impl Listener for Tallier {
    fn step(&self, report: &Report<'_>) {
        let Change { edge: Some(edge), triggered, .. } = report.change() else { return };
        // A hook may take a trigger's step, which does not show that the trigger can fire.
        if report.graph().edges()[edge].trigger().is_some() && !triggered {
            return;
        }
        // This fails only for a step in another thread-local's `Drop`, which no `record` is around.
        _ = RECORDING.try_with(|tallies| {
            for tally in tallies.borrow().iter().filter(|it| it.id_type == report.id_type()) {
                tally.taken[edge].store(true, Relaxed);
            }
        });
    }
}
