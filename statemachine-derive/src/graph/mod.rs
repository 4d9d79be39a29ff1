//! The proofs about a machine's graph. This module knows nothing of tokens, and never recurses.
//!
//! A state is an index. A *leaf* is a state without children; every layer on the stack is one leaf
//! with its ancestors, so the searches run over leaves, each with the edges of its whole layer.

mod components;
mod depth;
mod hierarchy;
mod overlays;
mod reach;
mod search;
mod set;
#[cfg(test)]
mod tests;
mod verb;

pub use set::StateSet;
pub use verb::Verb;

#[derive(Clone, Debug, Default)]
pub struct Graph {
    /// No state is its own ancestor.
    pub nodes: Vec<Node>,
    /// The targets of `any(push(..))`.
    pub overlays: Vec<usize>,
}

#[derive(Clone, Debug, Default)]
pub struct Node {
    pub parent: Option<usize>,
    /// The first child is entered along with its parent.
    pub children: Vec<usize>,
    /// It has a `history`, and so can begin in any child.
    pub remembers: bool,
    pub initial: bool,
    pub pops: bool,
    pub pops_value: bool,
    pub edges: Vec<(Verb, usize)>,
}

/// An edge from one state to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrow {
    pub source: usize,
    pub verb: Verb,
    pub target: usize,
}

/// A way into a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    Start(usize),
    Overlay(usize),
    Edge(Arrow),
}

#[derive(Debug, PartialEq, Eq)]
pub enum Flaw {
    NoInitial,
    /// Nothing leads to `state`. `behind` would be reached if something did.
    Unreachable {
        state: usize,
        behind: Vec<usize>,
    },
    /// `route` starts with an empty stack, and brings `popper` to its bottom layer.
    Underflow {
        popper: usize,
        route: Vec<Entry>,
    },
    /// A cycle, which starts with a push.
    Growth {
        cycle: Vec<Arrow>,
    },
    /// `route` opens an overlay, and takes it to a state that can stand in another layer too.
    SharedOverlay {
        route: Vec<Entry>,
    },
    OverlayPopsValue {
        popper: usize,
        overlay: usize,
    },
    PushWithinParent {
        push: Arrow,
        parent: usize,
    },
    /// What `popper` pops could answer the push of `inner`, or that of its ancestor `outer`.
    TwoReceivers {
        popper: usize,
        inner: Arrow,
        outer: Arrow,
    },
}

pub struct Analysis {
    pub flaws: Vec<Flaw>,
    /// The states that can stand in the bottom layer.
    pub bottom: StateSet,
    /// For each state, those that can stand in a layer that its pushes lead to.
    pub covered_by: Vec<StateSet>,
    /// Each push, with each state that can answer it with a value.
    pub answers: Vec<(Arrow, usize)>,
    /// Each state that the machine builds by itself, with the first entry that needs it.
    pub built: Vec<(usize, Entry)>,
    /// For each state, the overlay that it belongs to.
    pub overlay_of: Vec<Option<usize>>,
    /// `None` if the stack can grow without end.
    pub max_depth: Option<usize>,
}

impl Analysis {
    /// The states that can stand above another layer.
    pub fn covering(&self) -> StateSet {
        let states = 0..self.overlay_of.len();
        let mut covering = StateSet::of(states.filter(|&state| self.overlay_of[state].is_some()));
        self.covered_by.iter().for_each(|states| covering.add_all(states));
        covering
    }
}

impl Graph {
    pub fn analyze(&self) -> Analysis {
        let moves = self.moves();
        let mut flaws = Vec::new();
        let reached = reach::check_reachable(self, &moves, &mut flaws);
        let bottom = reach::check_bottom(self, &moves, &reached, &mut flaws);
        let max_depth = depth::check(self, &moves, &mut flaws);
        let (covered_by, answers) = reach::covers(self, &moves);
        let built = hierarchy::built(self);
        let mut elsewhere = bottom.clone();
        covered_by.iter().for_each(|states| elsewhere.add_all(states));
        let overlay_of = overlays::check(self, &moves, elsewhere, &mut flaws);
        hierarchy::check_pushes(self, &answers, &mut flaws);
        Analysis { flaws, bottom, covered_by, answers, built, overlay_of, max_depth }
    }

    /// `state` and its ancestors, innermost first.
    pub fn lineage(&self, state: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(state), |&state| self.nodes[state].parent)
    }

    /// Outermost first.
    pub fn ancestors(&self, state: usize) -> Vec<usize> {
        let mut ancestors: Vec<usize> = self.lineage(state).skip(1).collect();
        ancestors.reverse();
        ancestors
    }

    /// The states that can stand under another layer.
    pub fn pausable(&self) -> StateSet {
        let pushes = |state: usize| {
            !self.overlays.is_empty()
                || self.nodes[state].edges.iter().any(|edge| edge.0.adds_layer())
        };
        let pushers: Vec<bool> = self.states().map(pushes).collect();
        let paused = self.states().filter(|&state| self.lineage(state).any(|at| pushers[at]));
        StateSet::of(paused.flat_map(|state| self.lineage(state)))
    }

    fn root(&self, state: usize) -> usize {
        self.lineage(state).last().unwrap_or(state)
    }

    /// The states of the overlays, by the gotos that the graph has so far.
    pub fn in_overlays(&self) -> StateSet {
        if self.overlays.is_empty() {
            return StateSet::default();
        }
        let entries: Vec<Entry> = self.overlay_entries().collect();
        search::Search::run(self, &self.moves(), &entries, &|_, edge| edge.verb.replaces_layer())
            .states(self)
    }

    /// Adds the edges of `any(..)`, in linear time. Every layer has the edges of its root, so two
    /// sources stand for all: the target's own root, and one other, if possible where a run starts.
    pub fn share(&mut self, edges: &[(Verb, usize)]) {
        let started: Vec<usize> = self.initial().map(|state| self.root(state)).collect();
        let roots: Vec<usize> =
            self.states().filter(|&it| self.nodes[it].parent.is_none()).collect();
        let in_overlays = self.in_overlays();
        for &(verb, target) in edges {
            let home = self.root(target);
            // A `goto` acts beneath the overlays.
            let has_it = |&root: &usize| {
                root != home && !(verb.replaces_layer() && in_overlays.contains(root))
            };
            let mut outside = started.iter().chain(&roots).copied().filter(has_it);
            // If every run starts within the target, no other root is known to be reached.
            let is_unknown = home == target && started.iter().all(|&root| root == home);
            let mut sources: Vec<usize> = outside.by_ref().take(1).collect();
            sources.extend(outside.take_while(|_| is_unknown));
            sources.extend((home != target).then_some(home));
            for source in sources {
                self.nodes[source].edges.push((verb, target));
            }
        }
    }

    /// Whether `state` is `outer` or one of its descendants.
    pub fn is_within(&self, state: usize, outer: usize) -> bool {
        self.lineage(state).any(|state| state == outer)
    }

    pub fn is_descendant(&self, state: usize, outer: usize) -> bool {
        state != outer && self.is_within(state, outer)
    }

    /// For a push, the outermost parent that both its ends are within. Such a push is refused.
    pub fn parent_around_push(&self, edge: Arrow) -> Option<usize> {
        let root = self.root(edge.source);
        let is_shared = !self.nodes[root].children.is_empty() && self.is_within(edge.target, root);
        (edge.verb.adds_layer() && is_shared).then_some(root)
    }

    /// The children that `state` can begin in.
    fn beginnings(&self, state: usize) -> &[usize] {
        let Node { children, remembers, .. } = &self.nodes[state];
        if *remembers { children } else { &children[..children.len().min(1)] }
    }

    /// `state`, the children that it can begin in, theirs, and so on.
    fn descent(&self, state: usize) -> Vec<usize> {
        let (mut states, mut visited) = (vec![state], 0);
        while let Some(&state) = states.get(visited) {
            states.extend(self.beginnings(state));
            visited += 1;
        }
        states
    }

    /// The leaves that entering `state` can end at.
    fn leaves(&self, state: usize) -> impl Iterator<Item = usize> {
        self.descent(state).into_iter().filter(|&state| self.nodes[state].children.is_empty())
    }

    pub fn states(&self) -> std::ops::Range<usize> {
        0..self.nodes.len()
    }

    fn edges_of(&self, source: usize) -> impl Iterator<Item = Arrow> {
        let edges = self.nodes[source].edges.iter();
        edges.map(move |&(verb, target)| Arrow { source, verb, target })
    }

    /// Whether any state has a parent.
    pub fn is_nested(&self) -> bool {
        self.nodes.iter().any(|node| node.parent.is_some())
    }

    fn edges(&self) -> impl Iterator<Item = Arrow> {
        self.states().flat_map(|source| self.edges_of(source))
    }

    fn initial(&self) -> impl Iterator<Item = usize> {
        self.states().filter(|&state| self.nodes[state].initial)
    }

    fn overlay_entries(&self) -> impl Iterator<Item = Entry> {
        self.overlays.iter().map(|&overlay| Entry::Overlay(overlay))
    }

    /// The initial states, and then the edges that `wanted` accepts.
    fn entries(&self, wanted: &dyn Fn(Arrow) -> bool) -> Vec<Entry> {
        let edges = self.edges().filter(|&edge| wanted(edge)).map(Entry::Edge);
        self.initial().map(Entry::Start).chain(edges).collect()
    }

    fn moves(&self) -> Moves {
        let mut moves = vec![Vec::new(); self.nodes.len()];
        for leaf in self.states().filter(|&state| self.nodes[state].children.is_empty()) {
            for source in self.lineage(leaf) {
                for edge in self.edges_of(source) {
                    moves[leaf].extend(self.leaves(edge.target).map(|next| (edge, next)));
                }
            }
        }
        moves
    }
}

/// For each leaf, the edges that its layer can take, once for each leaf that one can end at.
type Moves = Vec<Vec<(Arrow, usize)>>;

impl Entry {
    pub fn target(self) -> usize {
        match self {
            Self::Start(target) | Self::Overlay(target) | Self::Edge(Arrow { target, .. }) => {
                target
            }
        }
    }
}
