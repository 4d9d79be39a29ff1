//! The player in statig, with state-local storage and the body as its context.

use statig::blocking::InitializedStateMachine;
use statig::prelude::*;
use workloads::player::{self, Agent, Body, JUMP, LEFT, RIGHT, STOP};

struct Player;

#[state_machine(initial = "State::idle(0)")]
impl Player {
    #[state(entry_action = "enter_idle", exit_action = "exit_idle")]
    fn idle(ticks: &mut u32, context: &mut Body, event: &u32) -> Outcome<State> {
        match *event {
            JUMP => Transition(State::jump(4)),
            LEFT | RIGHT => Transition(State::walk(2 * *event as i32 - 1)),
            _ => {
                *ticks += 1;
                context.hash.0 ^= *ticks;
                Handled
            }
        }
    }

    #[state(entry_action = "enter_walk", exit_action = "exit_walk")]
    fn walk(direction: &i32, context: &mut Body, event: &u32) -> Outcome<State> {
        match *event {
            JUMP => Transition(State::jump(4)),
            STOP => Transition(State::idle(0)),
            _ => {
                context.x += *direction;
                Handled
            }
        }
    }

    #[state(entry_action = "enter_jump", exit_action = "exit_jump")]
    fn jump(speed: &mut i32, context: &mut Body) -> Outcome<State> {
        if context.y + *speed <= 0 {
            return Transition(State::idle(0));
        }
        context.y += *speed;
        *speed -= 1;
        Handled
    }

    #[action]
    fn enter_idle(context: &mut Body) {
        context.hash.mix(1);
    }

    #[action]
    fn exit_idle(context: &mut Body) {
        context.hash.mix(2);
    }

    #[action]
    fn enter_walk(context: &mut Body) {
        context.hash.mix(3);
    }

    #[action]
    fn exit_walk(context: &mut Body) {
        context.hash.mix(4);
    }

    #[action]
    fn enter_jump(context: &mut Body) {
        context.hash.mix(5);
    }

    #[action]
    fn exit_jump(context: &mut Body) {
        context.hash.mix(6);
        context.y = 0;
    }
}

struct Character {
    machine: InitializedStateMachine<Player>,
    body: Body,
}

impl Agent for Character {
    const MACHINE_BYTES: usize = size_of::<InitializedStateMachine<Player>>();

    fn spawn() -> Self {
        let mut body = Body::default();
        // Unlike the lazy `state_machine()`, this form does not check for a first call in every
        // update.
        let machine = Player.uninitialized_state_machine().init_with_context(&mut body);
        Self { machine, body }
    }

    #[inline]
    fn update(&mut self, input: u32) {
        self.machine.handle_with_context(&input, &mut self.body);
    }

    fn body(&self) -> &Body {
        &self.body
    }
}

fn main() {
    player::run::<Character>();
}
