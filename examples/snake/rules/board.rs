//! One game in progress.

use std::collections::{HashSet, VecDeque};
use std::ops::ControlFlow;

use fastrand::Rng;
use serde::{Deserialize, Serialize};

use super::{Cell, Difficulty, Direction, Edges, Growth, HEIGHT, Level};

const START_LENGTH: u16 = 3;

/// Not `Clone`: from level select to game over, the board only ever moves.
#[derive(Debug, Serialize, Deserialize)]
pub struct Board {
    pub level: Level,
    pub difficulty: Difficulty,
    /// Head first.
    snake: VecDeque<Cell>,
    apple: Cell,
    apples_eaten: u16,
    cells_to_grow: u16,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Ending {
    HitWall,
    BitItself,
    FilledBoard,
}

impl Board {
    pub fn new(level: Level, difficulty: Difficulty) -> Self {
        let in_middle_row = |x| Cell { x, y: HEIGHT / 2 };
        Self {
            level,
            difficulty,
            snake: (1..=START_LENGTH).rev().map(in_middle_row).collect(),
            // Straight ahead, so that a new player has a moment to find the keys.
            apple: in_middle_row(START_LENGTH + 10),
            apples_eaten: 0,
            cells_to_grow: 0,
        }
    }

    pub fn snake(&self) -> impl Iterator<Item = Cell> {
        self.snake.iter().copied()
    }

    pub fn head(&self) -> Cell {
        self.snake[0]
    }

    pub fn heading(&self) -> Direction {
        self.snake[1].direction_to(self.head()).expect("the snake is in one piece")
    }

    pub fn apple(&self) -> Cell {
        self.apple
    }

    pub fn score(&self) -> u32 {
        u32::from(self.apples_eaten) * self.difficulty.points_per_apple()
    }

    /// Moves the snake by one cell, and breaks if that ends the game.
    pub fn advance(
        &mut self,
        direction: Direction,
        edges: Edges,
        growth: Growth,
        rng: &mut Rng,
    ) -> ControlFlow<Ending> {
        let head = self.head().neighbour(direction);
        let wraps = !head.touches(self.head());
        if !self.level.is_open(head) || (wraps && edges == Edges::Solid) {
            return ControlFlow::Break(Ending::HitWall);
        }
        let tail_makes_way = self.cells_to_grow == 0 && self.snake.back() == Some(&head);
        if self.snake.contains(&head) && !tail_makes_way {
            return ControlFlow::Break(Ending::BitItself);
        }

        self.snake.push_front(head);
        let eats = head == self.apple;
        if eats {
            self.apples_eaten += 1;
            self.cells_to_grow += growth.cells_per_apple();
        }
        if self.cells_to_grow > 0 {
            self.cells_to_grow -= 1;
        } else {
            self.snake.pop_back();
        }
        if eats {
            self.place_apple(rng)?;
        }
        ControlFlow::Continue(())
    }

    fn place_apple(&mut self, rng: &mut Rng) -> ControlFlow<Ending> {
        let free: Vec<_> = Cell::all().filter(|&cell| self.is_free(cell)).collect();
        let Some(apple) = rng.choice(free) else {
            return ControlFlow::Break(Ending::FilledBoard);
        };
        self.apple = apple;
        ControlFlow::Continue(())
    }

    fn is_free(&self, cell: Cell) -> bool {
        self.level.is_open(cell) && !self.snake.contains(&cell)
    }

    /// Says why no game could have led to this board. The other methods rely on all of it, so a
    /// loaded board must pass before it is used.
    pub fn check(&self) -> Result<(), &'static str> {
        let Some(grown) = self.snake.len().checked_sub(START_LENGTH.into()) else {
            return Err("the snake is too short");
        };
        if !self.snake().all(|cell| self.level.is_open(cell)) {
            return Err("the snake is in a wall or off the board");
        }
        if self.snake().collect::<HashSet<_>>().len() < self.snake.len() {
            return Err("the snake crosses itself");
        }
        let mut joints = self.snake().zip(self.snake().skip(1));
        if joints.any(|(front, back)| back.direction_to(front).is_none()) {
            return Err("the snake is in pieces");
        }
        if !self.is_free(self.apple) {
            return Err("the apple is not on a free cell");
        }
        let eaten = usize::from(self.apples_eaten);
        let possible_growth = eaten..=eaten * usize::from(Growth::Fast.cells_per_apple());
        if eaten > grown || !possible_growth.contains(&(grown + usize::from(self.cells_to_grow))) {
            return Err("the score does not match the snake");
        }
        Ok(())
    }
}
