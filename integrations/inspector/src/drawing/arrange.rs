//! Lays out one box's children, with dagre.

use std::collections::BTreeMap;

use dagre::graph::{Graph, GraphOptions};
use dagre::layout::types::LabelPos;
use dagre::{EdgeLabel, LayoutOptions, NodeLabel, RankDir};

use super::geometry::{CELL, Point, Rect};

/// The shape of the page's panel, as width over height.
const ASPECT: f64 = 1.6;
/// From a node to the stop of an arrow that leads back to it.
const LOOP: i32 = 3;

/// An arrow between two of the children, by their positions in the list of sizes.
pub struct Link {
    pub from: usize,
    pub to: usize,
    /// The size of the room that it needs on its way.
    pub stop: Option<Point>,
}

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
    let bundles = bundles(sizes.len(), links);
    let ways = [RankDir::TB, RankDir::LR].map(|way| run_dagre(sizes, links, &bundles, way));
    ways.into_iter().flatten().min_by_key(extent)
}

/// The links between each two children, in either direction, keyed by the earlier and the later.
/// They get one lane, so that a push and its pop run side by side.
type Bundles = BTreeMap<(usize, usize), Vec<usize>>;

/// A child is earlier if a breadth-first walk finds it sooner. dagre would break cycles depth first,
/// which strings a well-connected machine out into one long line.
fn bundles(children: usize, links: &[Link]) -> Bundles {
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
    let mut bundles = Bundles::new();
    for (index, link) in links.iter().enumerate() {
        let mut ends = [link.from, link.to];
        ends.sort_by_key(|end| found.iter().position(|it| it == end));
        bundles.entry(ends.into()).or_default().push(index);
    }
    bundles
}

fn run_dagre(
    sizes: &[Point],
    links: &[Link],
    bundles: &Bundles,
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
    // dagre may put a loop's label far from its node. So the node is given room for them instead.
    let loops = |child| bundles.get(&(child, child)).map(|it| abreast(it, links, RankDir::LR));
    let lanes = || bundles.iter().filter(|((from, to), _)| from != to);
    for (child, &size) in sizes.iter().enumerate() {
        let room =
            loops(child).map_or(Point::default(), |(row, _)| Point::new(row.x + LOOP, row.y));
        let (width, height) = pixels(Point::new(size.x + 2 * room.x, size.y.max(room.y)));
        graph.set_node(id(child), Some(NodeLabel { width, height, ..Default::default() }));
    }
    for (&(from, to), bundle) in lanes() {
        let (width, height) = pixels(abreast(bundle, links, rankdir).0);
        let label = EdgeLabel { width, height, labelpos: LabelPos::Center, ..Default::default() };
        graph.set_edge(id(from), id(to), Some(label), None);
    }
    // The more arrows there are, the more of them run between two ranks.
    let degree = |child| lanes().filter(|((from, to), _)| [*from, *to].contains(&child)).count();
    let tracks = ((0..sizes.len()).map(degree).max()? / 2).clamp(2, 8) + bundles.len() / 48;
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
    let has_stops = |bundle: &[usize]| bundle.iter().any(|&link| links[link].stop.is_some());
    for (&(from, to), bundle) in bundles.iter().filter(|(_, bundle)| has_stops(bundle)) {
        let (centre, (size, rooms)) = if from == to {
            let (row, node) = (loops(from)?, nodes[from]);
            (Point::new(node.max.x + LOOP + row.0.x / 2, node.centre().y), row)
        } else {
            let placed = graph.edge(&id(from), &id(to), None)?;
            (snap(placed.x?, placed.y?), abreast(bundle, links, rankdir))
        };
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
        width += size.x;
        (link, Rect::around(turn(centre), turn(size)))
    });
    let rooms = rooms.collect();
    (turn(Point::new(width, height)), rooms)
}
