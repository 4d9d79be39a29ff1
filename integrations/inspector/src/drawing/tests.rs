//! Layouts of random charts, which no enum has to be written for.

use fastrand::Rng;
use statemachine::Step;

use super::chart::{Arrow, Chart, Node, Shape};
use super::geometry::Rect;
use super::lanes::{Lanes, Link};
use super::{label, place, route};

fn random_chart(random: &mut Rng) -> Chart {
    let mut chart = Chart { title: "Random", nodes: Vec::new(), arrows: Vec::new() };
    let states = random.usize(1..12);
    for index in 0..states {
        let parent = (index > 0 && random.u8(..3) == 0).then(|| random.usize(..index));
        let name = ["A", "Falling", "ChargingTheHeavyAttack", "待機"][random.usize(..4)];
        chart.nodes.push(Node { shape: Shape::State, name, parent });
    }
    let arrow = |from, to, edge, label| Arrow { from, to, edge, label, tooltip: None, trunk: None };
    for index in 0..states {
        let parent = chart.nodes[index].parent;
        if chart.find(Shape::Start, parent).is_none() {
            chart.arrows.push(arrow(chart.nodes.len(), index, None, None));
            chart.nodes.push(Node { shape: Shape::Start, name: "", parent });
        }
        if let Some(parent) = parent {
            chart.nodes[parent].shape = Shape::Parent;
        }
    }
    let hub = random.usize(..states);
    for edge in 0..random.usize(..2 * states) {
        let to = if random.bool() { hub } else { random.usize(..states) };
        let (from, to) = if hub.is_multiple_of(2) {
            (random.usize(..states), to)
        } else {
            (to, random.usize(..states))
        };
        let labels = ["after 0.25", "when board.sees_player && board.ammo > 0"];
        let label = labels.get(random.usize(..6)).map(|&label| label.to_owned());
        chart.arrows.push(arrow(from, to, Some((edge, Step::Goto)), label));
    }
    chart.gather_trunks();
    chart
}

/// A row of states, each of which leads to the next and to the first. Some arrows have labels.
fn levels_and_a_menu(states: usize) -> Chart {
    let nodes = (0..states).map(|_| Node { shape: Shape::State, name: "Level", parent: None });
    let ends = (1..states).flat_map(|state| [(state - 1, state), (state, 0)]);
    let arrows = ends.enumerate().map(|(edge, (from, to))| Arrow {
        from,
        to,
        edge: Some((edge, Step::Goto)),
        label: edge.is_multiple_of(3).then(|| "on key(Key::Escape)".to_owned()),
        tooltip: None,
        trunk: None,
    });
    let mut chart = Chart { title: "Levels", nodes: nodes.collect(), arrows: arrows.collect() };
    chart.gather_trunks();
    chart
}

fn meet(a: Rect, b: Rect) -> bool {
    a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y
}

#[test]
fn states_keep_apart_and_arrows_join_their_ends_without_crossing_one() {
    let random = (0..30).map(|seed| random_chart(&mut Rng::with_seed(seed)));
    for (seed, chart) in random.chain([levels_and_a_menu(200)]).enumerate() {
        let mut placement = place::place(&chart).unwrap();
        let routes = route::route(&chart, &mut placement);
        let rects = &placement.nodes;
        for (a, node) in chart.nodes.iter().enumerate() {
            assert!(node.parent.is_none_or(|it| rects[it].encloses(rects[a])), "seed {seed}");
            assert!(
                chart.children(node.parent).all(|b| a == b || !meet(rects[a], rects[b])),
                "seed {seed}"
            );
        }

        let is_on_border =
            |node: usize, at| rects[node].sides().iter().any(|(side, _)| side.distance(at) == 0);
        for (index, corners) in routes.iter().enumerate() {
            let Arrow { from, to, .. } = chart.arrows[index];
            assert!(is_on_border(from, corners[0]), "seed {seed}");
            assert!(is_on_border(to, corners[corners.len() - 1]), "seed {seed}");
            let lines = || corners.windows(2).map(|it| Rect::at(it[0]).union(Rect::at(it[1])));
            assert!(lines().all(|line| line.size().x == 0 || line.size().y == 0), "seed {seed}");
            let stop = placement.stops[index];
            assert_eq!(stop.is_some(), chart.arrows[index].label.is_some() || from == to);
            assert!(stop.is_none_or(|stop| lines().any(|line| meet(line, stop))), "seed {seed}");
            for (node, rect) in chart.nodes.iter().zip(rects) {
                let is_crossed = lines().any(|line| meet(line, rect.grown(-1)));
                assert!(node.shape == Shape::Parent || !is_crossed, "seed {seed}");
            }
        }
    }
}

#[test]
fn dagre_gets_no_more_lanes_than_states_where_all_lead_to_one_menu() {
    let arrows = levels_and_a_menu(200).arrows;
    let links: Vec<_> =
        arrows.iter().map(|it| Link { from: it.from, to: it.to, stop: None }).collect();
    assert_eq!(Lanes::of(200, &links).between.len(), 200);
}

#[test]
fn a_long_label_is_wrapped_and_then_cut() {
    assert_eq!(label::lines("when a\n    && b"), ["when a && b"]);
    assert_eq!(
        label::lines("when board.distance_to_the_player() < 3.0"),
        ["when board.", "distance_to_the_player()", "< 3.0"]
    );
    let line = "待".repeat(13);
    assert_eq!(label::lines(&"待".repeat(99)), [line.clone(), line.clone(), line + "…"]);
}
