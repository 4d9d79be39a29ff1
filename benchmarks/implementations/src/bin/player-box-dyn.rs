//! The player as a boxed trait object, replaced at each step.

use workloads::player::{self, Agent, Body, JUMP, LEFT, RIGHT, STOP};

trait State {
    fn update(&mut self, input: u32, body: &mut Body) -> Option<Box<dyn State>>;
    fn enter(&mut self, body: &mut Body);
    fn exit(&mut self, body: &mut Body);
}

struct Machine {
    state: Box<dyn State>,
}

impl Machine {
    fn start(mut state: Box<dyn State>, body: &mut Body) -> Self {
        state.enter(body);
        Self { state }
    }

    fn update(&mut self, input: u32, body: &mut Body) {
        if let Some(next) = self.state.update(input, body) {
            self.state.exit(body);
            self.state = next;
            self.state.enter(body);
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
    fn update(&mut self, input: u32, body: &mut Body) -> Option<Box<dyn State>> {
        match input {
            JUMP => Some(Box::new(Jump { speed: 4 })),
            LEFT | RIGHT => Some(Box::new(Walk { direction: 2 * input as i32 - 1 })),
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
    fn update(&mut self, input: u32, body: &mut Body) -> Option<Box<dyn State>> {
        match input {
            JUMP => Some(Box::new(Jump { speed: 4 })),
            STOP => Some(Box::new(Idle { ticks: 0 })),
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
    fn update(&mut self, _: u32, body: &mut Body) -> Option<Box<dyn State>> {
        if body.y + self.speed <= 0 {
            return Some(Box::new(Idle { ticks: 0 }));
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
    machine: Machine,
    body: Body,
}

impl Agent for Character {
    const MACHINE_BYTES: usize = size_of::<Machine>();

    fn spawn() -> Self {
        let mut body = Body::default();
        let machine = Machine::start(Box::new(Idle { ticks: 0 }), &mut body);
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
