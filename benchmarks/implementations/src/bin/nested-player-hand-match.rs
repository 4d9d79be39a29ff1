//! The nested player as an enum within an enum.

use workloads::nested_player::{self, Agent, Body, JUMP, LEFT, RIGHT, STOP};

enum Player {
    Grounded(Stance),
    Jump { speed: i32 },
}

impl Player {
    fn update(&mut self, input: u32, body: &mut Body) {
        match self {
            Self::Grounded(_) if input == JUMP => self.goto(Self::Jump { speed: 4 }, body),
            Self::Grounded(stance) => stance.update(input, body),
            Self::Jump { speed } => {
                if body.y + *speed <= 0 {
                    self.goto(Self::Grounded(Stance::Idle { ticks: 0 }), body);
                } else {
                    body.y += *speed;
                    *speed -= 1;
                }
            }
        }
    }

    fn goto(&mut self, next: Self, body: &mut Body) {
        self.exit(body);
        *self = next;
        self.enter(body);
    }

    fn enter(&self, body: &mut Body) {
        match self {
            Self::Grounded(stance) => {
                body.hash.mix(7);
                stance.enter(body);
            }
            Self::Jump { .. } => body.hash.mix(5),
        }
    }

    fn exit(&self, body: &mut Body) {
        match self {
            Self::Grounded(stance) => {
                stance.exit(body);
                body.hash.mix(8);
            }
            Self::Jump { .. } => {
                body.hash.mix(6);
                body.y = 0;
            }
        }
    }
}

enum Stance {
    Idle { ticks: u32 },
    Walk { direction: i32 },
}

impl Stance {
    fn update(&mut self, input: u32, body: &mut Body) {
        match self {
            Self::Idle { ticks } => match input {
                LEFT | RIGHT => self.goto(Self::Walk { direction: 2 * input as i32 - 1 }, body),
                _ => {
                    *ticks += 1;
                    body.hash.0 ^= *ticks;
                }
            },
            Self::Walk { direction } => match input {
                STOP => self.goto(Self::Idle { ticks: 0 }, body),
                _ => body.x += *direction,
            },
        }
    }

    fn goto(&mut self, next: Self, body: &mut Body) {
        self.exit(body);
        *self = next;
        self.enter(body);
    }

    fn enter(&self, body: &mut Body) {
        match self {
            Self::Idle { .. } => body.hash.mix(1),
            Self::Walk { .. } => body.hash.mix(3),
        }
    }

    fn exit(&self, body: &mut Body) {
        match self {
            Self::Idle { .. } => body.hash.mix(2),
            Self::Walk { .. } => body.hash.mix(4),
        }
    }
}

struct Character {
    machine: Player,
    body: Body,
}

impl Agent for Character {
    const MACHINE_BYTES: usize = size_of::<Player>();

    fn spawn() -> Self {
        let mut body = Body::default();
        let machine = Player::Grounded(Stance::Idle { ticks: 0 });
        machine.enter(&mut body);
        Self { machine, body }
    }

    #[inline]
    fn update(&mut self, input: u32) {
        self.machine.update(input, &mut self.body);
    }

    fn body(&self) -> &Body {
        &self.body
    }
}

fn main() {
    nested_player::run::<Character>();
}
