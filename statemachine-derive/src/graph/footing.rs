//! The layers that can stand on only one stack, as a pause does on its game.

use super::{Analysis, Graph};

impl Analysis {
    /// The leaves under `leaf`, from the top down, if they are the same whenever it runs. An
    /// overlay is taken to stand on anything.
    pub fn only_footing(&self, graph: &Graph, mut leaf: usize) -> Option<Vec<usize>> {
        let mut footing = Vec::new();
        while self.overlay_of[leaf].is_none() {
            let lies_under = |&under: &usize| {
                graph.nodes[under].children.is_empty()
                    && graph.lineage(under).any(|pusher| self.covered_by[pusher].contains(leaf))
            };
            let mut candidates = graph.states().filter(lies_under);
            leaf = match (self.bottom.contains(leaf), candidates.next(), candidates.next()) {
                (true, None, _) => return Some(footing),
                (false, Some(under), None) if !footing.contains(&under) => under,
                _ => break,
            };
            footing.push(leaf);
        }
        None
    }
}
