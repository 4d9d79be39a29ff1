//! Which of the links between a box's children dagre is told of.

use std::collections::BTreeMap;

use super::geometry::Point;

/// dagre adds a node wherever a lane crosses a rank, and its time grows fast with their number.
/// Where 200 states in a row each lead to one menu, there are 20,000, which take it minutes.
const MAX_CROSSINGS: usize = 100;
/// Past that, a lane that crosses more ranks than this is left to the router alone.
const SHORT: usize = 1;

/// An arrow between two of the children, by their positions in the list of sizes.
pub struct Link {
    pub from: usize,
    pub to: usize,
    /// The size of the room that it needs on its way.
    pub stop: Option<Point>,
}

/// Links are named by their indices.
pub struct Lanes {
    /// The links between two children, in either direction, keyed by the earlier and the later.
    /// They get one lane, so that a push and its pop run side by side.
    pub between: BTreeMap<(usize, usize), Vec<usize>>,
    /// For each child, the links that have no lane, and whose stops lie beside it. Loops are among
    /// them, since dagre may put a loop's label far from its node.
    pub beside: Vec<Vec<usize>>,
}

impl Lanes {
    pub fn of(children: usize, links: &[Link]) -> Self {
        let turns = turns(children, links);
        let mut lanes = Self { between: BTreeMap::new(), beside: vec![Vec::new(); children] };
        for (index, &Link { from, to, .. }) in links.iter().enumerate() {
            if from == to {
                lanes.beside[from].push(index);
            } else {
                let ends = if turns[from] < turns[to] { (from, to) } else { (to, from) };
                lanes.between.entry(ends).or_default().push(index);
            }
        }
        lanes.give_up_the_long(&turns, links);
        lanes
    }

    /// How many lanes meet at `child`.
    pub fn degree(&self, child: usize) -> usize {
        self.between.keys().filter(|&&(from, to)| from == child || to == child).count()
    }

    fn give_up_the_long(&mut self, turns: &[usize], links: &[Link]) {
        let mut all: Vec<_> = self.between.keys().copied().collect();
        all.sort_by_key(|&(from, _)| turns[from]);
        let mut ranks = vec![0; turns.len()];
        for &(from, to) in &all {
            ranks[to] = ranks[to].max(ranks[from] + 1);
        }
        let crossings = |&(from, to): &(usize, usize)| ranks[to] - ranks[from] - 1;
        if all.iter().map(crossings).sum::<usize>() <= MAX_CROSSINGS {
            return;
        }
        let degrees: Vec<_> = (0..turns.len()).map(|child| self.degree(child)).collect();
        for (from, to) in all.into_iter().filter(|lane| crossings(lane) > SHORT) {
            let quieter = if degrees[from] < degrees[to] { from } else { to };
            let lane = self.between.remove(&(from, to)).into_iter().flatten();
            self.beside[quieter].extend(lane.filter(|&link| links[link].stop.is_some()));
        }
    }
}

/// When a breadth-first walk finds each child. dagre would break cycles depth first, which strings
/// a well-connected machine out into one long line.
fn turns(children: usize, links: &[Link]) -> Vec<usize> {
    let mut found = Vec::new();
    for root in 0..children {
        let mut next = found.len();
        found.extend((!found.contains(&root)).then_some(root));
        while let Some(&from) = found.get(next) {
            for link in links.iter().filter(|link| link.from == from) {
                found.extend((!found.contains(&link.to)).then_some(link.to));
            }
            next += 1;
        }
    }
    let mut turns = vec![0; children];
    found.into_iter().enumerate().for_each(|(turn, child)| turns[child] = turn);
    turns
}
