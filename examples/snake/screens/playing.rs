//! The snake on the move.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::time::Duration;

use ratatui::{buffer::Buffer, layout::Rect};
use serde::{Deserialize, Serialize};
use statemachine::Next;

use super::{Abandon, GameOver, Menu};
use crate::rules::{Board, Difficulty, Direction, Level};
use crate::world::{Settings, World};
use crate::{Screen, ScreenHooks, ScreenReceive, key::Key, ui};

/// Enough for a U-turn, and few enough that the snake never lags far behind the keys.
const MAX_QUEUED_TURNS: usize = 2;

/// The pause menu may have hidden the snake, so the player gets this long to find it again.
const HOLD_ON_RESUME: Duration = Duration::from_secs(1);

#[derive(Debug, Serialize, Deserialize)]
pub struct Playing {
    pub board: Board,
    /// Each move takes one, so two quick keys cannot add up to a reversal.
    #[serde(skip)]
    turns: VecDeque<Direction>,
    #[serde(skip)]
    since_move: Duration,
    #[serde(skip)]
    hold: Duration,
}

impl Playing {
    pub fn new(level: Level, difficulty: Difficulty) -> Self {
        Self {
            board: Board::new(level, difficulty),
            turns: VecDeque::new(),
            since_move: Duration::ZERO,
            hold: Duration::ZERO,
        }
    }

    fn queue_turn(&mut self, direction: Direction) {
        let previous = self.turns.back().copied().unwrap_or(self.board.heading());
        let is_turn = direction.is_vertical() != previous.is_vertical();
        if is_turn && self.turns.len() < MAX_QUEUED_TURNS {
            self.turns.push_back(direction);
        }
    }
}

impl ScreenHooks for Playing {
    fn key(&mut self, key: Key, _: &mut World) -> Next<Screen, Self> {
        let Key::Arrow(direction) = key else { return Next::pass() };
        self.queue_turn(direction);
        Next::stay()
    }

    fn update(&mut self, dt: Duration, world: &mut World) -> Next<Screen, Self> {
        if !self.hold.is_zero() {
            self.hold = self.hold.saturating_sub(dt);
            return Next::stay();
        }
        let time_per_move = self.board.difficulty.time_per_move();
        self.since_move += dt;
        let Some(late_by) = self.since_move.checked_sub(time_per_move) else {
            return Next::stay();
        };
        // Making up for a long stall would rush the snake into a wall.
        self.since_move = late_by.min(time_per_move / 2);

        let direction = self.turns.pop_front().unwrap_or(self.board.heading());
        let Settings { edges, growth, .. } = world.settings;
        match self.board.advance(direction, edges, growth, &mut world.rng) {
            ControlFlow::Continue(()) => Next::stay(),
            ControlFlow::Break(ending) => Next::goto_with::<GameOver>(ending),
        }
    }

    fn resume(&mut self, _: &mut World) {
        self.turns.clear();
        self.hold = HOLD_ON_RESUME;
    }

    fn render(&self, area: Rect, buf: &mut Buffer, world: &World) {
        ui::board(&self.board, world.settings, area, buf);
    }

    fn help(&self) -> &'static str {
        if self.hold.is_zero() { "Arrows or WASD steer   P pause" } else { "Get ready…" }
    }
}

impl ScreenReceive<Abandon> for Playing {
    fn receive(&mut self, _: Abandon, _: &mut World) -> Next<Screen, Self> {
        Next::goto(Menu::default())
    }
}
