//! The player as one enum and a `match`.

use workloads::player::{self, Agent, Body, JUMP, LEFT, RIGHT, STOP};

enum Player {
    Idle { ticks: u32 },
    Walk { direction: i32 },
    Jump { speed: i32 },
}

impl Player {
    fn update(&mut self, input: u32, body: &mut Body) {
        match self {
            Self::Idle { ticks } => match input {
                JUMP => self.goto(Self::Jump { speed: 4 }, body),
                LEFT | RIGHT => self.goto(Self::Walk { direction: 2 * input as i32 - 1 }, body),
                _ => {
                    *ticks += 1;
                    body.hash.0 ^= *ticks;
                }
            },
            Self::Walk { direction } => match input {
                JUMP => self.goto(Self::Jump { speed: 4 }, body),
                STOP => self.goto(Self::Idle { ticks: 0 }, body),
                _ => body.x += *direction,
            },
            Self::Jump { speed } => {
                if body.y + *speed <= 0 {
                    self.goto(Self::Idle { ticks: 0 }, body);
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
            Self::Idle { .. } => body.hash.mix(1),
            Self::Walk { .. } => body.hash.mix(3),
            Self::Jump { .. } => body.hash.mix(5),
        }
    }

    fn exit(&self, body: &mut Body) {
        match self {
            Self::Idle { .. } => body.hash.mix(2),
            Self::Walk { .. } => body.hash.mix(4),
            Self::Jump { .. } => {
                body.hash.mix(6);
                body.y = 0;
            }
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
        let machine = Player::Idle { ticks: 0 };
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
    player::run::<Character>();
}
