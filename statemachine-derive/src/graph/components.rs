//! Strongly connected components, by Kosaraju's two passes.

/// The components of a directed graph, each sorted. Edges lead only within one, or on to a later
/// one.
pub fn in_topological_order(successors: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let mut predecessors = vec![Vec::new(); successors.len()];
    for (node, nexts) in successors.iter().enumerate() {
        for &next in nexts {
            predecessors[next].push(node);
        }
    }
    let mut seen = vec![false; successors.len()];
    let mut finished = Vec::new();
    for root in 0..successors.len() {
        finished.extend(postorder(successors, root, &mut seen));
    }

    seen.fill(false);
    let mut component_of = vec![0; successors.len()];
    for (index, &root) in finished.iter().rev().enumerate() {
        for node in postorder(&predecessors, root, &mut seen) {
            component_of[node] = index;
        }
    }
    let mut components = vec![Vec::new(); successors.len()];
    for (node, &index) in component_of.iter().enumerate() {
        components[index].push(node);
    }
    components.retain(|component| !component.is_empty());
    components
}

/// The nodes not yet `seen` that `root` leads to, each after those that it was first to lead to.
pub fn postorder(successors: &[Vec<usize>], root: usize, seen: &mut [bool]) -> Vec<usize> {
    let mut order = Vec::new();
    let mut path = Vec::new();
    if !std::mem::replace(&mut seen[root], true) {
        path.push((root, successors[root].iter()));
    }
    while let Some((node, nexts)) = path.last_mut() {
        if let Some(&next) = nexts.find(|&&next| !seen[next]) {
            seen[next] = true;
            path.push((next, successors[next].iter()));
        } else {
            order.push(*node);
            path.pop();
        }
    }
    order
}
