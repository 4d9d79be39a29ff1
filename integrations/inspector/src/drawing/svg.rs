//! Writes a chart that has been laid out. The page finds its parts by their `data-` attributes.

use std::fmt::{self, Display, Formatter, Write};

use super::chart::{Chart, Shape};
use super::geometry::{CELL, Point, Rect};
use super::label;
use super::place::{self, Placement};

// In pixels.
const CORNER_RADIUS: i32 = 10;
const LINE_HEIGHT: i32 = 14;
const HEAD_LENGTH: i32 = 8;
const HEAD_HALF_WIDTH: i32 = 3;

pub struct Svg<'a> {
    pub chart: &'a Chart,
    pub placement: &'a Placement,
    pub routes: &'a [Vec<Point>],
    pub style: &'a str,
    pub is_missed: &'a dyn Fn(usize) -> bool,
}

impl Display for Svg<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Point { x: width, y: height } = pixels(self.placement.size);
        let title = Text(self.chart.title);
        write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" class="drawing" role="img" "#)?;
        write!(f, r#"aria-label="{title}" width="{width}" height="{height}" "#)?;
        writeln!(f, r#"viewBox="0 0 {width} {height}"><style>{}</style>"#, self.style)?;
        self.write_nodes(f, None)?;
        // Arrows may share a trunk, where the one drawn last shows.
        let mut arrows: Vec<_> = (0..self.chart.arrows.len()).collect();
        arrows
            .sort_by_key(|&it| self.chart.arrows[it].edge.map(|(edge, _)| (self.is_missed)(edge)));
        arrows.into_iter().try_for_each(|arrow| self.write_arrow(f, arrow))?;
        writeln!(f, "</svg>")
    }
}

impl Svg<'_> {
    /// A parent comes before its children, so that it lies behind them.
    fn write_nodes(&self, f: &mut Formatter<'_>, parent: Option<usize>) -> fmt::Result {
        for index in self.chart.children(parent) {
            let (node, rect) = (&self.chart.nodes[index], self.placement.nodes[index]);
            let (card, name) = (Rounded(rect, 7), Centred(rect, node.name));
            let Point { x, y } = pixels(rect.centre());
            match node.shape {
                Shape::State => {
                    writeln!(f, r#"<g class="state" data-state="{index}">{card}{name}</g>"#)?;
                }
                Shape::Parent => {
                    let title = place::title(node.name, rect).moved(Point::new(0, 1));
                    let (card, name) = (Rounded(rect, 12), Centred(title, node.name));
                    writeln!(f, r#"<g class="parent" data-state="{index}">{card}{name}</g>"#)?;
                    self.write_nodes(f, Some(index))?;
                }
                Shape::AnyState => writeln!(f, r#"<g class="any">{card}{name}</g>"#)?,
                Shape::Start => writeln!(f, r#"<circle class="dot" cx="{x}" cy="{y}" r="5"/>"#)?,
                Shape::Quit => {
                    writeln!(f, r#"<circle class="ring" cx="{x}" cy="{y}" r="7.5"/>"#)?;
                    writeln!(f, r#"<circle class="dot" cx="{x}" cy="{y}" r="4"/>"#)?;
                }
            }
        }
        Ok(())
    }

    fn write_arrow(&self, f: &mut Formatter<'_>, index: usize) -> fmt::Result {
        let arrow = &self.chart.arrows[index];
        match arrow.edge {
            Some((edge, step)) => {
                let missed = if (self.is_missed)(edge) { " missed" } else { "" };
                write!(f, r#"<g class="arrow {step}{missed}" data-edge="{edge}" "#)?;
                write!(f, r#"data-from="{}" data-to="{}">"#, arrow.from, arrow.to)?;
            }
            None => f.write_str(r#"<g class="arrow entry">"#)?,
        }
        if let Some(tooltip) = &arrow.tooltip {
            write!(f, "<title>{}</title>", Text(tooltip))?;
        }
        write_line(f, &self.routes[index].iter().copied().map(pixels).collect::<Vec<_>>())?;
        if let (Some(rect), Some(label)) = (self.placement.stops[index], &arrow.label) {
            write!(f, "{}", Rounded(rect, 8))?;
            let (Point { x, y }, lines) = (pixels(rect.centre()), label::lines(label));
            let top = y - (lines.len() as i32 - 1) * LINE_HEIGHT / 2;
            for (line, y) in lines.iter().zip((top..).step_by(LINE_HEIGHT as usize)) {
                write!(f, r#"<text x="{x}" y="{y}">{}</text>"#, Text(line))?;
            }
        }
        writeln!(f, "</g>")
    }
}

/// A line with rounded corners, and an arrowhead at its end.
fn write_line(f: &mut Formatter<'_>, points: &[Point]) -> fmt::Result {
    let (&[start, ..], &[.., before, tip]) = (points, points) else { return Ok(()) };
    write!(f, r#"<path class="line" d="M{}"#, At(start))?;
    for window in points.windows(3) {
        let &[previous, corner, next] = window else { continue };
        let radius =
            CORNER_RADIUS.min(length(previous - corner) / 2).min(length(next - corner) / 2);
        let near = |end| At(corner + scaled(end - corner, radius));
        write!(f, "L{}Q{} {}", near(previous), At(corner), near(next))?;
    }
    let base = tip + scaled(before - tip, HEAD_LENGTH);
    let Point { x, y } = scaled(before - tip, HEAD_HALF_WIDTH);
    let (left, right) = (At(base + Point::new(y, x)), At(base - Point::new(y, x)));
    write!(f, r#"L{}"/><path class="head" d="M{}L{left}L{right}Z"/>"#, At(base), At(tip))
}

fn pixels(point: Point) -> Point {
    Point::new(point.x * CELL, point.y * CELL)
}

/// Of a line along the grid.
fn length(line: Point) -> i32 {
    line.x.abs() + line.y.abs()
}

fn scaled(line: Point, length: i32) -> Point {
    Point::new(line.x.signum() * length, line.y.signum() * length)
}

struct At(Point);

impl Display for At {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.0.x, self.0.y)
    }
}

struct Rounded(Rect, i32);

impl Display for Rounded {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (Point { x, y }, size, radius) = (pixels(self.0.min), pixels(self.0.size()), self.1);
        write!(f, r#"<rect x="{x}" y="{y}" width="{}" height="{}" rx="{radius}"/>"#, size.x, size.y)
    }
}

struct Centred<'a>(Rect, &'a str);

impl Display for Centred<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Point { x, y } = pixels(self.0.centre());
        write!(f, r#"<text x="{x}" y="{y}">{}</text>"#, Text(self.1))
    }
}

/// The user's text, which must stay text.
struct Text<'a>(&'a str);

impl Display for Text<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| match c {
            '<' | '>' | '&' | '"' => write!(f, "&#{};", u32::from(c)),
            c if c.is_control() => f.write_char(' '),
            c => f.write_char(c),
        })
    }
}
