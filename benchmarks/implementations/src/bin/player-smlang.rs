//! The player in smlang: guards choose the edge, and actions build the next state's data.

use smlang::statemachine;
use workloads::player::{self, Agent, Body, JUMP, LEFT, RIGHT, STOP};

statemachine! {
    transitions: {
        *Idle(u32) + Update(u32) [idle_jumps] / jump_from_idle = Jump(i32),
        Idle(u32) + Update(u32) [idle_walks] / start_walking = Walk(i32),
        Idle(u32) + Update(u32) / wait = Idle(u32),
        Walk(i32) + Update(u32) [walk_jumps] / jump_from_walk = Jump(i32),
        Walk(i32) + Update(u32) [walk_stops] / come_to_rest = Idle(u32),
        Walk(i32) + Update(u32) / stride = Walk(i32),
        Jump(i32) + Update(u32) [jump_lands] / come_to_rest = Idle(u32),
        Jump(i32) + Update(u32) / fly = Jump(i32),
    }
}

impl StateMachineContext for Body {
    fn idle_jumps(&self, _: &u32, input: &u32) -> Result<bool, ()> {
        Ok(*input == JUMP)
    }

    fn idle_walks(&self, _: &u32, input: &u32) -> Result<bool, ()> {
        Ok(matches!(*input, LEFT | RIGHT))
    }

    fn walk_jumps(&self, _: &i32, input: &u32) -> Result<bool, ()> {
        Ok(*input == JUMP)
    }

    fn walk_stops(&self, _: &i32, input: &u32) -> Result<bool, ()> {
        Ok(*input == STOP)
    }

    fn jump_lands(&self, speed: &i32, _: &u32) -> Result<bool, ()> {
        Ok(self.y + *speed <= 0)
    }

    fn jump_from_idle(&mut self, _: &u32, _: u32) -> Result<i32, ()> {
        Ok(4)
    }

    fn jump_from_walk(&mut self, _: &i32, _: u32) -> Result<i32, ()> {
        Ok(4)
    }

    fn start_walking(&mut self, _: &u32, input: u32) -> Result<i32, ()> {
        Ok(2 * input as i32 - 1)
    }

    fn come_to_rest(&mut self, _: &i32, _: u32) -> Result<u32, ()> {
        Ok(0)
    }

    fn wait(&mut self, ticks: &u32, _: u32) -> Result<u32, ()> {
        let ticks = *ticks + 1;
        self.hash.0 ^= ticks;
        Ok(ticks)
    }

    fn stride(&mut self, direction: &i32, _: u32) -> Result<i32, ()> {
        self.x += *direction;
        Ok(*direction)
    }

    fn fly(&mut self, speed: &i32, _: u32) -> Result<i32, ()> {
        self.y += *speed;
        Ok(*speed - 1)
    }

    fn on_entry_idle(&mut self) {
        self.hash.mix(1);
    }

    fn on_exit_idle(&mut self) {
        self.hash.mix(2);
    }

    fn on_entry_walk(&mut self) {
        self.hash.mix(3);
    }

    fn on_exit_walk(&mut self) {
        self.hash.mix(4);
    }

    fn on_entry_jump(&mut self) {
        self.hash.mix(5);
    }

    fn on_exit_jump(&mut self) {
        self.hash.mix(6);
        self.y = 0;
    }
}

struct Character {
    machine: StateMachine<Body>,
}

impl Agent for Character {
    const MACHINE_BYTES: usize = size_of::<States>();

    fn spawn() -> Self {
        let mut body = Body::default();
        // smlang runs no hook for the state that it starts in.
        body.on_entry_idle();
        Self { machine: StateMachine::new(body, 0) }
    }

    #[inline]
    fn update(&mut self, input: u32) {
        // Every state has an unguarded edge and no action fails, so there is no error to handle.
        let _ = self.machine.process_event(Events::Update(input));
    }

    fn body(&self) -> &Body {
        self.machine.context()
    }
}

fn main() {
    player::run::<Character>();
}
