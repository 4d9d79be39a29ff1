//! What an arrow pays to pass each point of a drawing, and the search for a cheap path.
//!
//! Nothing is forbidden, only dear, so there always is a path.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;
use std::iter;

use rustc_hash::FxHashMap;

use super::chart::{Chart, Shape};
use super::geometry::{Point, Rect};
use super::place::{self, Placement};

pub const LENGTH: i32 = 10;
const BEND: i32 = 45;
const CROSSING: i32 = 50;
const IN_A_STRANGE_BOX: i32 = 60;
const INTO_A_BOX: i32 = 120;
const ALONG_A_SIDE: i32 = 150;
pub const OVER_AN_ARROW: i32 = 300;
const THROUGH_TEXT: i32 = 5_000;

/// How many poses the searches for all arrows may try, before they care less for tolls.
const PATIENCE: usize = 500_000;

/// A point on a path, and the direction of the move that reaches it or, for the first, leaves it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pose {
    pub at: Point,
    pub heading: Point,
}

/// A place to begin or end, and what it costs to do so.
pub type Priced = (Pose, i32);

impl Pose {
    pub fn turned(self) -> Self {
        Self { heading: Point::default() - self.heading, ..self }
    }

    fn axis(self) -> usize {
        usize::from(self.heading.x == 0)
    }
}

pub struct Grid {
    size: Point,
    /// What it costs to pass each point across, and down.
    tolls: Vec<[i32; 2]>,
    /// The innermost box that each point is in.
    boxes: Vec<Option<u16>>,
    /// For each box, whether it holds an end of the arrow that is being routed.
    is_open: Vec<bool>,
    /// Each search's share of `PATIENCE`.
    patience: usize,
}

impl Grid {
    pub fn new(chart: &Chart, placement: &Placement) -> Self {
        let size = placement.size;
        let area = ((size.x + 1) * (size.y + 1)) as usize;
        let (tolls, boxes) = (vec![[0; 2]; area], vec![None; area]);
        let (is_open, patience) =
            (vec![false; chart.nodes.len()], PATIENCE / chart.arrows.len().max(1));
        let mut grid = Self { size, tolls, boxes, is_open, patience };
        grid.outline(Rect { min: Point::default(), max: size }, ALONG_A_SIDE, 0);
        grid.add_nodes(chart, placement, None);
        for &stop in placement.stops.iter().flatten() {
            grid.reserve(stop, 1);
        }
        grid
    }

    fn add_nodes(&mut self, chart: &Chart, placement: &Placement, parent: Option<usize>) {
        for child in chart.children(parent) {
            let (node, rect) = (&chart.nodes[child], placement.nodes[child]);
            self.outline(rect.grown(1), ALONG_A_SIDE, 0);
            if node.shape != Shape::Parent {
                self.outline(rect, THROUGH_TEXT, 0);
                self.block(rect.grown(-1), 1);
                continue;
            }
            self.outline(rect, THROUGH_TEXT, INTO_A_BOX);
            self.outline(rect.grown(-1), ALONG_A_SIDE, 0);
            self.block(place::title(node.name, rect), 1);
            for at in rect.grown(-1).points() {
                if let Some(index) = self.index(at) {
                    self.boxes[index] = Some(child as u16);
                }
            }
            self.add_nodes(chart, placement, Some(child));
        }
    }

    /// Lets the next searches into the boxes that hold these nodes.
    pub fn open_boxes(&mut self, chart: &Chart, nodes: [usize; 2]) {
        self.is_open.fill(false);
        for parent in nodes.into_iter().flat_map(|node| chart.with_parents(node).skip(1)) {
            self.is_open[parent] = true;
        }
    }

    /// Keeps room for a label, or with a `count` of -1 gives it up.
    pub fn reserve(&mut self, stop: Rect, count: i32) {
        self.block(stop, count);
        // Even its own arrow, for which it is unblocked, must not run along it.
        self.outline(stop, count * ALONG_A_SIDE, 0);
    }

    pub fn is_clear(&self, rect: Rect) -> bool {
        rect.points().all(|at| self.index(at).is_some_and(|index| self.tolls[index] == [0, 0]))
    }

    /// Keeps arrows off some text, or with a `count` of -1 lets them back.
    pub fn block(&mut self, rect: Rect, count: i32) {
        let toll = count * THROUGH_TEXT;
        rect.points()
            .for_each(|at| self.charge(Pose { at, heading: Point::new(1, 0) }, toll, toll));
    }

    /// Adds an arrow, or with a `count` of -1 takes it away.
    pub fn occupy(&mut self, path: &[Pose], count: i32) {
        for (index, &pose) in path.iter().enumerate() {
            let is_corner = path.get(index + 1).is_some_and(|next| next.heading != pose.heading);
            let across = if is_corner { OVER_AN_ARROW } else { CROSSING };
            self.charge(pose, count * OVER_AN_ARROW, count * across);
        }
    }

    fn outline(&mut self, rect: Rect, along: i32, across: i32) {
        for (side, heading) in rect.sides() {
            side.points().for_each(|at| self.charge(Pose { at, heading }, across, along));
        }
    }

    fn charge(&mut self, pose: Pose, along: i32, across: i32) {
        if let Some(index) = self.index(pose.at) {
            self.tolls[index][pose.axis()] += along;
            self.tolls[index][1 - pose.axis()] += across;
        }
    }

    fn index(&self, Point { x, y }: Point) -> Option<usize> {
        let is_inside = x >= 0 && y >= 0 && x <= self.size.x && y <= self.size.y;
        if is_inside { Some((y * (self.size.x + 1) + x) as usize) } else { None }
    }

    fn toll(&self, pose: Pose) -> Option<i32> {
        let index = self.index(pose.at)?;
        let is_strange = matches!(self.boxes[index], Some(it) if !self.is_open[usize::from(it)]);
        Some(self.tolls[index][pose.axis()] + if is_strange { IN_A_STRANGE_BOX } else { 0 })
    }

    /// A cheap path from any of `starts` to any of `goals`. `pull` is the least that is left to pay
    /// for each point between a pose and `target`.
    pub fn search(
        &self,
        starts: &[Priced],
        goals: &[Priced],
        target: Rect,
        pull: i32,
    ) -> Vec<Pose> {
        let goals = goals.iter().copied().collect();
        let mut attempts =
            [(pull, self.patience), (3 * LENGTH, 2 * self.patience), (8 * LENGTH, usize::MAX)]
                .into_iter();
        let attempt = |(pull, limit)| self.a_star(starts, &goals, target, pull, limit);
        attempts.find_map(attempt).unwrap_or_default()
    }

    /// The greater the `pull`, the sooner it finds a path, and the dearer. It gives up after `limit` poses.
    fn a_star(
        &self,
        starts: &[Priced],
        goals: &FxHashMap<Pose, i32>,
        target: Rect,
        pull: i32,
        limit: usize,
    ) -> Option<Vec<Pose>> {
        // The heap holds indices into `tried`, since a debug build is slow to compare more.
        let (mut tried, mut open) = (Vec::new(), BinaryHeap::new());
        let offer = |open: &mut BinaryHeap<_>, tried: &mut Vec<_>, pose: Pose, cost, previous| {
            let left = if goals.contains_key(&pose) { 0 } else { target.distance(pose.at) };
            let estimate: i32 = cost + pull * left;
            open.push(Reverse(i64::from(estimate) << 32 | tried.len() as i64));
            tried.push((pose, cost, previous));
        };
        for &(pose, price) in starts {
            offer(&mut open, &mut tried, pose, price + self.toll(pose)?, None);
        }

        let mut came_from = FxHashMap::default();
        while came_from.len() < limit {
            let (pose, cost, previous) = tried[open.pop()?.0 as u32 as usize];
            let Entry::Vacant(entry) = came_from.entry(pose) else { continue };
            entry.insert(previous);
            if previous.is_some() && goals.contains_key(&pose) {
                let mut path: Vec<_> = iter::successors(Some(pose), |it| came_from[it]).collect();
                path.reverse();
                return Some(path);
            }
            let Point { x, y } = pose.heading;
            let headings = [pose.heading, Point::new(y, x), Point::new(-y, -x)];
            for &heading in &headings[..if previous.is_some() { 3 } else { 1 }] {
                let next = Pose { at: pose.at + heading, heading };
                let Some(toll) = self.toll(next) else { continue };
                let mut cost = cost + LENGTH + toll + goals.get(&next).unwrap_or(&0);
                if heading != pose.heading {
                    // A corner lies on both axes.
                    cost += BEND + self.toll(Pose { heading, ..pose })?;
                }
                offer(&mut open, &mut tried, next, cost, Some(pose));
            }
        }
        None
    }
}
