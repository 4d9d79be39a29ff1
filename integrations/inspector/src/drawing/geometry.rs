//! Points and rectangles on the grid that all of a drawing keeps to.

use std::ops::{Add, Sub};

/// The grid's pitch, in pixels.
pub const CELL: i32 = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

/// Both corners are part of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub min: Point,
    pub max: Point,
}

impl Rect {
    pub fn at(point: Point) -> Self {
        Self { min: point, max: point }
    }

    /// `size` is even, so that the centre is on the grid.
    pub fn around(centre: Point, size: Point) -> Self {
        let half = Point::new(size.x / 2, size.y / 2);
        Self { min: centre - half, max: centre + half }
    }

    pub fn size(self) -> Point {
        self.max - self.min
    }

    pub fn centre(self) -> Point {
        Point::new((self.min.x + self.max.x) / 2, (self.min.y + self.max.y) / 2)
    }

    pub fn moved(self, by: Point) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    pub fn grown(self, by: i32) -> Self {
        Self { min: self.min - Point::new(by, by), max: self.max + Point::new(by, by) }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            min: Point::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            max: Point::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
        }
    }

    /// Along the grid's lines. It is 0 from inside.
    pub fn distance(self, to: Point) -> i32 {
        let gap = |min: i32, max: i32, at: i32| (min - at).max(at - max).max(0);
        gap(self.min.x, self.max.x, to.x) + gap(self.min.y, self.max.y, to.y)
    }

    pub fn encloses(self, other: Self) -> bool {
        self != other && self.union(other) == self
    }

    pub fn points(self) -> impl Iterator<Item = Point> {
        let Self { min, max } = self;
        (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| Point::new(x, y)))
    }

    /// Each side as a line, with the direction that leads out through it.
    pub fn sides(self) -> [(Self, Point); 4] {
        let Self { min, max } = self;
        [
            (Self { min: Point::new(min.x, max.y), max }, Point::new(0, 1)),
            (Self { min: Point::new(max.x, min.y), max }, Point::new(1, 0)),
            (Self { min, max: Point::new(max.x, min.y) }, Point::new(0, -1)),
            (Self { min, max: Point::new(min.x, max.y) }, Point::new(-1, 0)),
        ]
    }
}
