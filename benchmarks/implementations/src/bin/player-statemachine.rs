//! The player in `statemachine`.

use statemachine::{Next, machine};
use workloads::player::{self, Agent, Body, JUMP, LEFT, RIGHT, STOP};

#[machine(context(body: &mut Body), update(input: u32))]
enum Player {
    #[state(initial, goto(Walk, Jump))]
    Idle { ticks: u32 },
    #[state(goto(Idle, Jump))]
    Walk { direction: i32 },
    #[state(goto(Idle))]
    Jump { speed: i32 },
}

impl PlayerHooks for Idle {
    fn update(&mut self, input: u32, body: &mut Body) -> Next<Player, Self> {
        match input {
            JUMP => Next::goto(Jump { speed: 4 }),
            LEFT | RIGHT => Next::goto(Walk { direction: 2 * input as i32 - 1 }),
            _ => {
                self.ticks += 1;
                body.hash.0 ^= self.ticks;
                Next::stay()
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

impl PlayerHooks for Walk {
    fn update(&mut self, input: u32, body: &mut Body) -> Next<Player, Self> {
        match input {
            JUMP => Next::goto(Jump { speed: 4 }),
            STOP => Next::goto(Idle { ticks: 0 }),
            _ => {
                body.x += self.direction;
                Next::stay()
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

impl PlayerHooks for Jump {
    fn update(&mut self, _: u32, body: &mut Body) -> Next<Player, Self> {
        if body.y + self.speed <= 0 {
            return Next::goto(Idle { ticks: 0 });
        }
        body.y += self.speed;
        self.speed -= 1;
        Next::stay()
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
    machine: PlayerMachine,
    body: Body,
}

impl Agent for Character {
    const MACHINE_BYTES: usize = size_of::<PlayerMachine>();

    fn spawn() -> Self {
        let mut body = Body::default();
        let machine = PlayerMachine::start(Idle { ticks: 0 }, &mut body);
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
