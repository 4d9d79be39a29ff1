//! Strongly connected components, by Kosaraju's two passes.

/// The components of a directed graph, each sorted, and for each node the index of its own. Edges
/// lead only within a component, or on to a later one.
pub fn in_topological_order(successors: &[Vec<usize>]) -> (Vec<Vec<usize>>, Vec<usize>) {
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
    let (mut components, mut component_of) = (Vec::new(), vec![0; successors.len()]);
    for &root in finished.iter().rev() {
        if !seen[root] {
            for node in postorder(&predecessors, root, &mut seen) {
                component_of[node] = components.len();
            }
            components.push(Vec::new());
        }
    }
    for (node, &index) in component_of.iter().enumerate() {
        components[index].push(node);
    }
    (components, component_of)
}

/// The nodes not yet `seen` that `root` leads to, in the order that a depth-first search
/// finishes them.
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
