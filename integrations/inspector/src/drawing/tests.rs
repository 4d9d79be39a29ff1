//! Layouts of random charts, which no enum has to be written for.

use fastrand::Rng;
use statemachine::Step;

use super::chart::{Arrow, Chart, Node, Shape};
use super::geometry::Rect;
use super::{place, route};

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
        let label = (random.u8(..4) == 0).then(|| "after 0.25".to_owned());
        chart.arrows.push(arrow(from, to, Some((edge, Step::Goto)), label));
    }
    chart.gather_trunks();
    chart
}

fn meet(a: Rect, b: Rect) -> bool {
    a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y
}

#[test]
fn states_keep_apart_and_arrows_join_their_ends_without_crossing_one() {
    for seed in 0..30 {
        let chart = random_chart(&mut Rng::with_seed(seed));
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
            assert!(stop.is_none_or(|stop| lines().any(|line| meet(line, stop))), "seed {seed}");
            for (node, rect) in chart.nodes.iter().zip(rects) {
                let is_crossed = lines().any(|line| meet(line, rect.grown(-1)));
                assert!(node.shape == Shape::Parent || !is_crossed, "seed {seed}");
            }
        }
    }
}
