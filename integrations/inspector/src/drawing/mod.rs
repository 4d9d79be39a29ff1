//! A machine's graph as an SVG image, for the page and for coverage.

mod arrange;
mod chart;
mod geometry;
mod grid;
mod label;
mod lanes;
mod place;
mod route;
mod svg;
#[cfg(test)]
mod tests;

use std::error::Error;
use std::fmt::{self, Display};
use std::sync::OnceLock;
use std::thread;

use statemachine::Graph;

use self::chart::Chart;
use self::svg::Svg;

/// Past these, a layout takes minutes and nobody could read it.
const MAX_STATES: usize = 500;
const MAX_ARROWS: usize = 1_500;

/// Why a machine has no diagram.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DrawError {
    /// It has more than 500 states, or 1,500 arrows.
    TooLarge,
    /// The layout could not be made.
    NoLayout,
}

impl Display for DrawError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLarge => {
                write!(
                    f,
                    "too large to draw: the limit is {MAX_STATES} states and {MAX_ARROWS} arrows"
                )
            }
            Self::NoLayout => f.write_str("the graph could not be laid out"),
        }
    }
}

impl Error for DrawError {}

/// The page's drawing of a graph, made when it is first asked for. The page styles it.
pub struct LazyDrawing {
    graph: &'static Graph,
    svg: OnceLock<Result<String, DrawError>>,
}

impl LazyDrawing {
    pub fn new(graph: &'static Graph) -> Self {
        Self { graph, svg: OnceLock::new() }
    }

    pub fn get(&self) -> &Result<String, DrawError> {
        self.svg.get_or_init(|| draw(&Chart::of(self.graph)?, "", &|_| false))
    }
}

/// An image that stands alone, with some edges marked.
pub fn coverage(graph: &Graph, is_missed: impl Fn(usize) -> bool) -> Result<String, DrawError> {
    draw(&Chart::of(graph)?, include_str!("drawing.css"), &is_missed)
}

fn draw(
    chart: &Chart,
    style: &str,
    is_missed: &dyn Fn(usize) -> bool,
) -> Result<String, DrawError> {
    // dagre recurses along the graph's paths, and a stack overflow would end the game.
    let placement = thread::scope(|scope| {
        let thread = thread::Builder::new().name("inspector".to_owned()).stack_size(64 << 20);
        thread.spawn_scoped(scope, || place::place(chart)).ok()?.join().ok()?
    });
    let mut placement = placement.ok_or(DrawError::NoLayout)?;
    let routes = route::route(chart, &mut placement);
    Ok(Svg { chart, placement: &placement, routes: &routes, style, is_missed }.to_string())
}
