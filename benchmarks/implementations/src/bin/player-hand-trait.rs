//! The player as a struct per state, and an enum that forwards to their trait.

use workloads::player::{self, Agent, Body, JUMP, LEFT, RIGHT, STOP};

trait State {
    fn update(&mut self, input: u32, body: &mut Body) -> Option<Player>;
    fn enter(&mut self, body: &mut Body);
    fn exit(&mut self, body: &mut Body);
}

enum Player {
    Idle(Idle),
    Walk(Walk),
    Jump(Jump),
}

impl Player {
    fn update(&mut self, input: u32, body: &mut Body) {
        let next = match self {
            Self::Idle(state) => state.update(input, body),
            Self::Walk(state) => state.update(input, body),
            Self::Jump(state) => state.update(input, body),
        };
        if let Some(next) = next {
            self.exit(body);
            *self = next;
            self.enter(body);
        }
    }

    fn enter(&mut self, body: &mut Body) {
        match self {
            Self::Idle(state) => state.enter(body),
            Self::Walk(state) => state.enter(body),
            Self::Jump(state) => state.enter(body),
        }
    }

    fn exit(&mut self, body: &mut Body) {
        match self {
            Self::Idle(state) => state.exit(body),
            Self::Walk(state) => state.exit(body),
            Self::Jump(state) => state.exit(body),
        }
    }
}

struct Idle {
    ticks: u32,
}

struct Walk {
    direction: i32,
}

struct Jump {
    speed: i32,
}

impl State for Idle {
    fn update(&mut self, input: u32, body: &mut Body) -> Option<Player> {
        match input {
            JUMP => Some(Player::Jump(Jump { speed: 4 })),
            LEFT | RIGHT => Some(Player::Walk(Walk { direction: 2 * input as i32 - 1 })),
            _ => {
                self.ticks += 1;
                body.hash.0 ^= self.ticks;
                None
            }
        }
    }

    fn enter(&mut self, body: &mut Body) {
        body.hash.mix(1);
    }

    fn exit(&mut self, body: &mut Body) {
        body.hash.mix(2);
    }
}

impl State for Walk {
    fn update(&mut self, input: u32, body: &mut Body) -> Option<Player> {
        match input {
            JUMP => Some(Player::Jump(Jump { speed: 4 })),
            STOP => Some(Player::Idle(Idle { ticks: 0 })),
            _ => {
                body.x += self.direction;
                None
            }
        }
    }

    fn enter(&mut self, body: &mut Body) {
        body.hash.mix(3);
    }

    fn exit(&mut self, body: &mut Body) {
        body.hash.mix(4);
    }
}

impl State for Jump {
    fn update(&mut self, _: u32, body: &mut Body) -> Option<Player> {
        if body.y + self.speed <= 0 {
            return Some(Player::Idle(Idle { ticks: 0 }));
        }
        body.y += self.speed;
        self.speed -= 1;
        None
    }

    fn enter(&mut self, body: &mut Body) {
        body.hash.mix(5);
    }

    fn exit(&mut self, body: &mut Body) {
        body.hash.mix(6);
        body.y = 0;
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
        let mut machine = Player::Idle(Idle { ticks: 0 });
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
