//! Breadth-first search over leaves, which remembers a shortest route to each.

use super::{Arrow, Entry, Graph, Moves, StateSet};

pub struct Search {
    /// Nearest first.
    pub leaves: Vec<usize>,
    /// For each leaf found, how it was entered, and from which leaf unless the search began there.
    arrivals: Vec<Option<(Entry, Option<usize>)>>,
}

impl Search {
    /// Starts from each of `entries`, and takes the edges of a leaf that `follow` accepts.
    pub fn run(
        graph: &Graph,
        moves: &Moves,
        entries: &[Entry],
        follow: &dyn Fn(usize, Arrow) -> bool,
    ) -> Self {
        let mut search = Self { leaves: Vec::new(), arrivals: vec![None; moves.len()] };
        for &entry in entries {
            graph.leaves(entry.target()).for_each(|leaf| search.arrive(leaf, entry, None));
        }
        let mut visited = 0;
        while let Some(&leaf) = search.leaves.get(visited) {
            for &(edge, next) in &moves[leaf] {
                if follow(leaf, edge) {
                    search.arrive(next, Entry::Edge(edge), Some(leaf));
                }
            }
            visited += 1;
        }
        search
    }

    fn arrive(&mut self, leaf: usize, entry: Entry, from: Option<usize>) {
        if self.arrivals[leaf].is_none() {
            self.arrivals[leaf] = Some((entry, from));
            self.leaves.push(leaf);
        }
    }

    /// The leaves found, and their ancestors.
    pub fn states(&self, graph: &Graph) -> StateSet {
        StateSet::of(self.leaves.iter().flat_map(|&leaf| graph.lineage(leaf)))
    }

    pub fn route_to(&self, leaf: usize) -> Vec<Entry> {
        let arrivals =
            std::iter::successors(self.arrivals[leaf], |&(_, from)| self.arrivals[from?]);
        let mut route: Vec<Entry> = arrivals.map(|(entry, _)| entry).collect();
        route.reverse();
        route
    }
}
