//! Lays out one box's children, with dagre.

use dagre::graph::{Graph, GraphOptions};
use dagre::layout::types::LabelPos;
use dagre::{EdgeLabel, LayoutOptions, NodeLabel, RankDir};

use super::geometry::{CELL, Point, Rect};
use super::lanes::{Lanes, Link};

/// The shape of the page's panel, as width over height.
const ASPECT: f64 = 1.6;
/// From a node to the stops beside it.
const GAP: i32 = 3;
/// Between two stops in a row, or their labels would read as one.
const SPACE: i32 = 2;

pub struct Arrangement {
    pub nodes: Vec<Rect>,
    pub stops: Vec<Option<Rect>>,
    pub bounds: Rect,
}

/// Of the layouts downward and rightward, the one that is larger when it is fitted to the page.
/// The first child comes first in it.
pub fn arrange(sizes: &[Point], links: &[Link]) -> Option<Arrangement> {
    let extent = |it: &Arrangement| {
        let size = it.bounds.size();
        (f64::from(size.x) / ASPECT).max(size.y.into()) as i32
    };
    let lanes = Lanes::of(sizes.len(), links);
    let ways = [RankDir::TB, RankDir::LR].map(|way| run_dagre(sizes, links, &lanes, way));
    ways.into_iter().flatten().min_by_key(extent)
}

fn run_dagre(
    sizes: &[Point],
    links: &[Link],
    lanes: &Lanes,
    rankdir: RankDir,
) -> Option<Arrangement> {
    let id = |child: usize| format!("n{child}");
    let pixels = |size: Point| (f64::from(size.x * CELL), f64::from(size.y * CELL));
    let snap = |x: f64, y: f64| {
        let cells = |pixels: f64| (pixels / f64::from(CELL)).round() as i32;
        Point::new(cells(x), cells(y))
    };

    let options = GraphOptions { directed: true, multigraph: true, compound: true };
    let mut graph = Graph::with_options(options);
    let beside = |child: usize| abreast(&lanes.beside[child], links, RankDir::LR);
    for (child, &size) in sizes.iter().enumerate() {
        let (row, stops) = beside(child);
        let room = if stops.is_empty() { row } else { row + Point::new(GAP, 0) };
        let (width, height) = pixels(Point::new(size.x + 2 * room.x, size.y.max(room.y)));
        graph.set_node(id(child), Some(NodeLabel { width, height, ..Default::default() }));
    }
    for (&(from, to), bundle) in &lanes.between {
        let (width, height) = pixels(abreast(bundle, links, rankdir).0);
        let label = EdgeLabel { width, height, labelpos: LabelPos::Center, ..Default::default() };
        graph.set_edge(id(from), id(to), Some(label), None);
    }
    // The more arrows there are, the more of them run between two ranks.
    let degree = (0..sizes.len()).map(|child| lanes.degree(child)).max()?;
    let tracks = (degree / 2).clamp(2, 8) + lanes.between.len() / 48;
    let (nodesep, edgesep, ranksep) = (40.0, 16.0, f64::from(CELL) * (3 + tracks) as f64);
    let options = LayoutOptions { rankdir, nodesep, edgesep, ranksep, ..Default::default() };
    dagre::layout(&mut graph, Some(options));

    let node = |(child, &size): (usize, &Point)| {
        let placed = graph.node(&id(child))?;
        Some(Rect::around(snap(placed.x?, placed.y?), size))
    };
    let nodes: Vec<_> = sizes.iter().enumerate().map(node).collect::<Option<_>>()?;
    let mut bounds = nodes.iter().copied().reduce(Rect::union)?;
    let mut stops = vec![None; links.len()];
    let mut rows = Vec::new();
    for (child, node) in nodes.iter().enumerate() {
        let row = beside(child);
        rows.push((Point::new(node.max.x + GAP + row.0.x / 2, node.centre().y), row));
    }
    for (&(from, to), bundle) in &lanes.between {
        if bundle.iter().any(|&link| links[link].stop.is_some()) {
            let placed = graph.edge(&id(from), &id(to), None)?;
            rows.push((snap(placed.x?, placed.y?), abreast(bundle, links, rankdir)));
        }
    }
    for (centre, (size, rooms)) in rows {
        for (link, room) in rooms {
            let stop = room.moved(Rect::around(centre, size).min);
            (stops[link], bounds) = (Some(stop), bounds.union(stop));
        }
    }
    Some(Arrangement { nodes, stops, bounds })
}

/// Sets the stops of a bundle in a row across its lane. Gives the row's size, and each link's room.
fn abreast(bundle: &[usize], links: &[Link], rankdir: RankDir) -> (Point, Vec<(usize, Rect)>) {
    // As if the lane ran downward.
    let turn = |it: Point| if rankdir == RankDir::LR { Point::new(it.y, it.x) } else { it };
    let stops = || bundle.iter().filter_map(|&link| Some((link, turn(links[link].stop?))));
    let height = stops().map(|(_, size)| size.y).max().unwrap_or(0);
    let mut width = 0;
    let rooms = stops().map(|(link, size)| {
        let centre = Point::new(width + size.x / 2, height / 2);
        width += size.x + SPACE;
        (link, Rect::around(turn(centre), turn(size)))
    });
    let rooms = rooms.collect();
    (turn(Point::new((width - SPACE).max(0), height)), rooms)
}
