//! Where everything is.

/// `#` is a block, `o` a coin, `P` the player's start and `F` the flag.
pub const MAP: &str = "\
.........................
.........................
.........................
...............o.........
.......................F.
.........###..###...#####
...o.....................
..#####..................
..........o..............
.........###.............
.........................
..............##.........
.P...o........##.......o.
########..########...####
########..########...####";

/// One square of the level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tile {
    /// The left side.
    pub x: f32,
    /// The top.
    pub y: f32,
}

#[derive(Debug)]
pub struct Level {
    pub width: f32,
    pub height: f32,
    pub start: Tile,
    pub flag: Tile,
    pub blocks: Vec<Tile>,
    pub coins: Vec<Tile>,
}

impl Level {
    /// Reads a map in the format of [`MAP`].
    ///
    /// # Panics
    ///
    /// If the map has no start or no flag.
    pub fn new(map: &str) -> Self {
        Self {
            width: map.lines().map(str::len).max().unwrap_or(0) as f32,
            height: map.lines().count() as f32,
            start: tiles(map, 'P').next().expect("the map needs a `P`"),
            flag: tiles(map, 'F').next().expect("the map needs an `F`"),
            blocks: tiles(map, '#').collect(),
            coins: tiles(map, 'o').collect(),
        }
    }
}

fn tiles(map: &str, symbol: char) -> impl Iterator<Item = Tile> {
    map.lines().enumerate().flat_map(move |(row, line)| {
        line.match_indices(symbol).map(move |(column, _)| Tile { x: column as f32, y: row as f32 })
    })
}
