//! Gives each node and label its place.
//!
//! Each parent's children are laid out by themselves, and the parent is then one large node among
//! its siblings. dagre's own nesting sprawls, and cannot end an arrow at a box.

use std::iter;

use unicode_width::UnicodeWidthStr;

use super::arrange::arrange;
use super::chart::{Arrow, Chart, Shape};
use super::geometry::{CELL, Point, Rect};
use super::label;
use super::lanes::Link;

/// The text is monospaced, so its width is known without the font. These go with `drawing.css`.
const NAME_PIXELS: f64 = 8.5;
const LABEL_PIXELS: f64 = 6.7;
/// Room for arrows around what a box holds, or the whole drawing.
const PADDING: i32 = 3;
const TITLE_HEIGHT: i32 = 3;

pub struct Placement {
    pub size: Point,
    pub nodes: Vec<Rect>,
    /// For each arrow, the room that it passes through: for its label, or to turn back to its
    /// source.
    pub stops: Vec<Option<Rect>>,
}

/// Where a parent's name stands in its box.
pub fn title(name: &str, parent: Rect) -> Rect {
    let size = Point::new(cells(name, NAME_PIXELS) + 2, TITLE_HEIGHT);
    Rect { min: parent.min, max: parent.min + size }
}

pub fn place(chart: &Chart) -> Option<Placement> {
    let mut placer = Placer {
        chart,
        nodes: vec![Rect::default(); chart.nodes.len()],
        stops: vec![None; chart.arrows.len()],
        spans: chart.arrows.iter().map(|arrow| Span::of(chart, arrow)).collect::<Option<_>>()?,
    };
    let size = placer.fill(None)?;
    placer.shift(None, Point::default());
    Some(Placement { size, nodes: placer.nodes, stops: placer.stops })
}

/// An arrow, as the innermost box that holds both its ends sees it: between two of its children.
struct Span {
    level: Option<usize>,
    from: usize,
    to: usize,
}

impl Span {
    fn of(chart: &Chart, arrow: &Arrow) -> Option<Self> {
        let path = |node| {
            let mut path: Vec<_> = chart.with_parents(node).collect();
            path.reverse();
            path
        };
        let (from, to) = (path(arrow.from), path(arrow.to));
        let shared = iter::zip(&from, &to).take_while(|(a, b)| a == b).count();
        let shared = shared - usize::from(arrow.from == arrow.to);
        let level = shared.checked_sub(1).map(|index| from[index]);
        // The box itself is not among its children, so its dot stands in for it.
        let end = |path: &[usize]| path.get(shared).copied().or(chart.find(Shape::Start, level));
        Some(Self { level, from: end(&from)?, to: end(&to)? })
    }
}

struct Placer<'a> {
    chart: &'a Chart,
    /// Like `stops`, these are relative to their boxes until `shift`.
    nodes: Vec<Rect>,
    stops: Vec<Option<Rect>>,
    spans: Vec<Span>,
}

impl Placer<'_> {
    /// Lays out what is in the box `level`, or the whole drawing, and gives its size.
    fn fill(&mut self, level: Option<usize>) -> Option<Point> {
        let chart = self.chart;
        let mut children: Vec<_> = chart.children(level).collect();
        children.sort_by_key(|&child| chart.nodes[child].shape != Shape::Start);
        let sizes: Vec<_> =
            children.iter().map(|&child| self.size(child)).collect::<Option<_>>()?;

        let arrows: Vec<_> =
            (0..self.spans.len()).filter(|&it| self.spans[it].level == level).collect();
        let link = |&arrow: &usize| {
            let Span { from, to, .. } = self.spans[arrow];
            let position = |node| children.iter().position(|&child| child == node);
            let stop = stop_size(&chart.arrows[arrow]);
            Some(Link { from: position(from)?, to: position(to)?, stop })
        };
        let arranged = arrange(&sizes, &arrows.iter().map(link).collect::<Option<Vec<_>>>()?)?;

        let title = level.map(|parent| title(chart.nodes[parent].name, Rect::default()).max);
        let title = title.unwrap_or_default();
        let corner = Point::new(PADDING, PADDING.max(title.y + 1));
        let offset = corner - arranged.bounds.min;
        for (child, rect) in iter::zip(children, arranged.nodes) {
            self.nodes[child] = rect.moved(offset);
        }
        for (arrow, stop) in iter::zip(arrows, arranged.stops) {
            self.stops[arrow] = stop.map(|stop| stop.moved(offset));
        }
        let size = corner + arranged.bounds.size() + Point::new(PADDING, PADDING);
        Some(Point::new(even(size.x.max(title.x + 1)), even(size.y)))
    }

    fn size(&mut self, node: usize) -> Option<Point> {
        let width = even(cells(self.chart.nodes[node].name, NAME_PIXELS) + 2).max(8);
        match self.chart.nodes[node].shape {
            Shape::State | Shape::AnyState => Some(Point::new(width, 4)),
            Shape::Parent => self.fill(Some(node)),
            Shape::Start | Shape::Quit => Some(Point::new(2, 2)),
        }
    }

    /// Moves what is in the box `level` to where that box is.
    fn shift(&mut self, level: Option<usize>, by: Point) {
        for (stop, span) in iter::zip(&mut self.stops, &self.spans) {
            *stop = stop.map(|stop| if span.level == level { stop.moved(by) } else { stop });
        }
        for child in self.chart.children(level) {
            self.nodes[child] = self.nodes[child].moved(by);
            if self.chart.nodes[child].shape == Shape::Parent {
                self.shift(Some(child), self.nodes[child].min);
            }
        }
    }
}

fn stop_size(arrow: &Arrow) -> Option<Point> {
    match &arrow.label {
        Some(label) => {
            let lines = label::lines(label);
            let width = lines.iter().map(|line| cells(line, LABEL_PIXELS)).max()?;
            Some(Point::new(even(width + 1), 2 * lines.len() as i32))
        }
        None => (arrow.from == arrow.to).then_some(Point::new(0, 2)),
    }
}

fn cells(text: &str, pixels_each: f64) -> i32 {
    (text.width() as f64 * pixels_each / f64::from(CELL)).ceil() as i32
}

fn even(cells: i32) -> i32 {
    cells + cells % 2
}
