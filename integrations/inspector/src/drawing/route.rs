//! Finds each arrow a way along the grid, around the states and clear of the other arrows.
//!
//! dagre's own lines run behind states, and know nothing of what is inside a box.

use rustc_hash::FxHashMap;

use super::chart::{Arrow, Chart, Shape, Trunk};
use super::geometry::{Point, Rect};
use super::grid::{Grid, LENGTH, OVER_AN_ARROW, Pose, Priced};
use super::place::Placement;

/// The price for each point between an arrow's end and the middle of a state's side.
const OFF_CENTRE: i32 = 6;
/// This takes off what it costs to turn onto an arrow.
const TO_JOIN: i32 = -2 * OVER_AN_ARROW;
/// The price for each point of a trunk, which is less than for a way of one's own.
const SHARED_LENGTH: i32 = LENGTH / 2;
/// The price for ending at a state, where there is a trunk to join.
const ALOOF: i32 = 100;
/// Up to this many arrows, there is time to route them twice.
const FEW: usize = 120;

/// For each arrow, its ends and the corners between them. A label may move to suit its arrow.
pub fn route(chart: &Chart, placement: &mut Placement) -> Vec<Vec<Point>> {
    let trunk = |arrow: usize| chart.arrows[arrow].trunk;
    let mut order: Vec<_> = (0..chart.arrows.len()).collect();
    order.sort_by_key(|&index| {
        let arrow = &chart.arrows[index];
        let length = placement.nodes[arrow.to].distance(placement.nodes[arrow.from].centre());
        // A trunk begins with its longest arrow, which the others then meet on their way.
        (
            arrow.edge.is_some(),
            arrow.trunk.is_some(),
            if arrow.trunk.is_some() { -length } else { length },
        )
    });
    let mut router = Router { chart, grid: Grid::new(chart, placement), placement };
    let mut paths = vec![Vec::new(); order.len()];
    let mut trees = FxHashMap::<Trunk, Tree>::default();
    for &arrow in &order {
        paths[arrow] = match trunk(arrow) {
            Some(trunk) => router.join(arrow, trunk, trees.entry(trunk).or_default()),
            None => router.connect(arrow, false, &Tree::default()),
        };
    }
    // The second time, the short arrows too can make way for the others.
    for &arrow in order.iter().filter(|&&arrow| order.len() <= FEW && trunk(arrow).is_none()) {
        router.grid.occupy(&paths[arrow], -1);
        let direct = router.connect_directly(arrow);
        paths[arrow] = direct.unwrap_or_else(|| router.connect(arrow, false, &Tree::default()));
    }
    paths.iter().map(|path| corners(path)).collect()
}

fn corners(path: &[Pose]) -> Vec<Point> {
    let turns = path.windows(2).filter(|pair| pair[0].heading != pair[1].heading);
    let poses = path.first().into_iter().chain(turns.map(|pair| &pair[0])).chain(path.last());
    poses.map(|pose| pose.at).collect()
}

/// For each pose of a trunk and its branches, the next on the way to their state, and how far that is.
type Tree = FxHashMap<Pose, (Option<Pose>, i32)>;

struct Router<'a> {
    chart: &'a Chart,
    placement: &'a mut Placement,
    grid: Grid,
}

impl Router<'_> {
    /// Routes an arrow as far as `tree`, or else its state, and makes it a branch.
    fn join(&mut self, arrow: usize, trunk: Trunk, tree: &mut Tree) -> Vec<Pose> {
        let mut path = self.connect(arrow, trunk.leads_out, tree);
        // A branch must not join where it would run under another's label.
        let stop = self.placement.stops[arrow];
        let past_the_stop =
            path.iter().rposition(|it| stop.is_some_and(|stop| stop.distance(it.at) < 2));
        while let Some(&(Some(next), _)) = path.last().and_then(|last| tree.get(last)) {
            path.push(next);
        }
        for index in past_the_stop.unwrap_or(1)..path.len() {
            tree.entry(path[index])
                .or_insert((path.get(index + 1).copied(), (path.len() - index) as i32));
        }
        if trunk.leads_out { reversed(&path) } else { path }
    }

    /// Routes an arrow with no detour to its label, if there is room for the label on that way.
    fn connect_directly(&mut self, arrow: usize) -> Option<Vec<Pose>> {
        let Arrow { from, to, .. } = self.chart.arrows[arrow];
        let old = self.placement.stops[arrow].take_if(|_| from != to)?;
        self.grid.reserve(old, -1);
        let path = self.connect(arrow, false, &Tree::default());
        self.grid.occupy(&path, -1);

        let corners = corners(&path);
        let mut along: Vec<_> = (0..path.len()).collect();
        along.sort_by_key(|index| index.abs_diff(path.len() / 2));
        let mut rooms = along.into_iter().map(|index| Rect::around(path[index].at, old.size()));
        let new = rooms.find(|&room| {
            corners.iter().all(|&corner| room.distance(corner) > 1) && self.grid.is_clear(room)
        });

        self.placement.stops[arrow] = new.or(Some(old));
        self.grid.reserve(new.unwrap_or(old), 1);
        new.map(|_| {
            self.grid.occupy(&path, 1);
            path
        })
    }

    /// Finds and occupies a path for an arrow, from its head if `is_backward`.
    fn connect(&mut self, arrow: usize, is_backward: bool, tree: &Tree) -> Vec<Pose> {
        let Arrow { from, to, .. } = self.chart.arrows[arrow];
        let (from, to) = if is_backward { (to, from) } else { (from, to) };
        let (starts, target) = (self.ports(from, to), self.placement.nodes[to]);
        let aloof = if tree.is_empty() { 0 } else { ALOOF };
        let ports =
            self.ports(to, from).into_iter().map(|(it, price)| (it.turned(), price + aloof));
        let joins = tree.iter().map(|(&pose, &(_, left))| (pose, TO_JOIN + left * SHARED_LENGTH));
        let goals: Vec<_> = ports.chain(joins).collect();
        let pull = if tree.is_empty() { LENGTH } else { SHARED_LENGTH };
        self.grid.open_boxes(self.chart, [from, to]);

        let Some(stop) = self.placement.stops[arrow] else {
            let path = self.grid.search(&starts, &goals, target, pull);
            self.grid.occupy(&path, 1);
            return path;
        };
        self.grid.block(stop, -1);
        let at = stop.centre();
        let through = stop.sides().map(|(_, heading)| (Pose { at, heading }, 0));
        let mut path = self.grid.search(&starts, &through, Rect::at(at), LENGTH);
        // The rest must not double back over this part.
        self.grid.occupy(&path, 1);
        let rest =
            self.grid.search(path.last().map(|&it| (it, 0)).as_slice(), &goals, target, pull);
        self.grid.occupy(&path, -1);
        path.extend(rest.into_iter().skip(1));
        self.grid.occupy(&path, 1);
        self.grid.block(stop, 1);
        path
    }

    /// Where an arrow can leave `node` for `other`.
    fn ports(&self, node: usize, other: usize) -> Vec<Priced> {
        let rect = self.placement.nodes[node];
        let is_inward = rect.encloses(self.placement.nodes[other]);
        let is_box = self.chart.nodes[node].shape == Shape::Parent;
        let (rounding, off_centre) = if is_box { (3, 1) } else { (1, OFF_CENTRE) };
        let mut ports = Vec::new();
        for (side, heading) in rect.sides() {
            let middle = Rect::at(side.centre());
            let reach = middle.distance(side.min) - rounding;
            ports.extend(side.points().filter(|&at| middle.distance(at) <= reach).map(|at| {
                let outward = Pose { at, heading };
                (
                    if is_inward { outward.turned() } else { outward },
                    middle.distance(at) * off_centre,
                )
            }));
        }
        ports
    }
}

/// The same points from the other end. A pose's heading is that of the move that reaches it.
fn reversed(path: &[Pose]) -> Vec<Pose> {
    let moves = path.windows(2).rev().map(|pair| Pose { at: pair[0].at, ..pair[1].turned() });
    path.last().map(|last| last.turned()).into_iter().chain(moves).collect()
}
