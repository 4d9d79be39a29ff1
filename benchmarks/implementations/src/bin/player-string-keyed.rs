//! The player as states registered by name, which live as long as their manager.

use std::collections::HashMap;

use workloads::player::{self, Agent, Body, JUMP, LEFT, RIGHT, STOP};

trait State {
    fn update(&mut self, input: u32, body: &mut Body) -> Option<Goto>;
    fn enter(&mut self, argument: i32, body: &mut Body);
    fn exit(&mut self, body: &mut Body);
}

struct Goto {
    name: &'static str,
    argument: i32,
}

struct Manager {
    states: HashMap<String, Box<dyn State>>,
    current: &'static str,
}

impl Manager {
    fn start(body: &mut Body) -> Self {
        let mut states = HashMap::<String, Box<dyn State>>::new();
        states.insert("idle".into(), Box::new(Idle { ticks: 0 }));
        states.insert("walk".into(), Box::new(Walk { direction: 0 }));
        states.insert("jump".into(), Box::new(Jump { speed: 0 }));
        let mut manager = Self { states, current: "idle" };
        manager.state().enter(0, body);
        manager
    }

    fn update(&mut self, input: u32, body: &mut Body) {
        let state = self.state();
        if let Some(Goto { name, argument }) = state.update(input, body) {
            state.exit(body);
            self.current = name;
            self.state().enter(argument, body);
        }
    }

    fn state(&mut self) -> &mut dyn State {
        let state = self.states.get_mut(self.current);
        state.expect("every state is registered").as_mut()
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
    fn update(&mut self, input: u32, body: &mut Body) -> Option<Goto> {
        match input {
            JUMP => Some(Goto { name: "jump", argument: 4 }),
            LEFT | RIGHT => Some(Goto { name: "walk", argument: 2 * input as i32 - 1 }),
            _ => {
                self.ticks += 1;
                body.hash.0 ^= self.ticks;
                None
            }
        }
    }

    fn enter(&mut self, _: i32, body: &mut Body) {
        self.ticks = 0;
        body.hash.mix(1);
    }

    fn exit(&mut self, body: &mut Body) {
        body.hash.mix(2);
    }
}

impl State for Walk {
    fn update(&mut self, input: u32, body: &mut Body) -> Option<Goto> {
        match input {
            JUMP => Some(Goto { name: "jump", argument: 4 }),
            STOP => Some(Goto { name: "idle", argument: 0 }),
            _ => {
                body.x += self.direction;
                None
            }
        }
    }

    fn enter(&mut self, direction: i32, body: &mut Body) {
        self.direction = direction;
        body.hash.mix(3);
    }

    fn exit(&mut self, body: &mut Body) {
        body.hash.mix(4);
    }
}

impl State for Jump {
    fn update(&mut self, _: u32, body: &mut Body) -> Option<Goto> {
        if body.y + self.speed <= 0 {
            return Some(Goto { name: "idle", argument: 0 });
        }
        body.y += self.speed;
        self.speed -= 1;
        None
    }

    fn enter(&mut self, speed: i32, body: &mut Body) {
        self.speed = speed;
        body.hash.mix(5);
    }

    fn exit(&mut self, body: &mut Body) {
        body.hash.mix(6);
        body.y = 0;
    }
}

struct Character {
    machine: Manager,
    body: Body,
}

impl Agent for Character {
    const MACHINE_BYTES: usize = size_of::<Manager>();

    fn spawn() -> Self {
        let mut body = Body::default();
        let machine = Manager::start(&mut body);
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
