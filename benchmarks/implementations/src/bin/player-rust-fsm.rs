//! The player in rust-fsm.
//!
//! Its macro allows no data in a state, so this implements `StateMachineImpl` directly. That
//! trait's functions are pure: the machine outputs an effect, and the caller applies it to the
//! body.

use rust_fsm::{StateMachine, StateMachineImpl};
use workloads::player::{self, Agent, Body, JUMP, LEFT, RIGHT, STOP};

struct Player;

enum State {
    Idle { ticks: u32 },
    Walk { direction: i32 },
    Jump { speed: i32 },
}

struct Senses {
    input: u32,
    y: i32,
}

enum Effect {
    Wait { ticks: u32 },
    Stride { direction: i32 },
    Fly { speed: i32 },
    Step { exit: u32, enter: u32 },
    Land,
}

impl StateMachineImpl for Player {
    type Input = Senses;
    type State = State;
    type Output = Effect;

    const INITIAL_STATE: State = State::Idle { ticks: 0 };

    fn transition(state: &State, &Senses { input, y }: &Senses) -> Option<State> {
        Some(match *state {
            State::Idle { ticks } => match input {
                JUMP => State::Jump { speed: 4 },
                LEFT | RIGHT => State::Walk { direction: 2 * input as i32 - 1 },
                _ => State::Idle { ticks: ticks + 1 },
            },
            State::Walk { direction } => match input {
                JUMP => State::Jump { speed: 4 },
                STOP => State::Idle { ticks: 0 },
                _ => State::Walk { direction },
            },
            State::Jump { speed } if y + speed <= 0 => State::Idle { ticks: 0 },
            State::Jump { speed } => State::Jump { speed: speed - 1 },
        })
    }

    fn output(state: &State, &Senses { input, y }: &Senses) -> Option<Effect> {
        Some(match *state {
            State::Idle { ticks } => match input {
                JUMP => Effect::Step { exit: 2, enter: 5 },
                LEFT | RIGHT => Effect::Step { exit: 2, enter: 3 },
                _ => Effect::Wait { ticks: ticks + 1 },
            },
            State::Walk { direction } => match input {
                JUMP => Effect::Step { exit: 4, enter: 5 },
                STOP => Effect::Step { exit: 4, enter: 1 },
                _ => Effect::Stride { direction },
            },
            State::Jump { speed } if y + speed <= 0 => Effect::Land,
            State::Jump { speed } => Effect::Fly { speed },
        })
    }
}

impl Effect {
    fn apply(self, body: &mut Body) {
        match self {
            Self::Wait { ticks } => body.hash.0 ^= ticks,
            Self::Stride { direction } => body.x += direction,
            Self::Fly { speed } => body.y += speed,
            Self::Step { exit, enter } => {
                body.hash.mix(exit);
                body.hash.mix(enter);
            }
            Self::Land => {
                body.hash.mix(6);
                body.y = 0;
                body.hash.mix(1);
            }
        }
    }
}

struct Character {
    machine: StateMachine<Player>,
    body: Body,
}

impl Agent for Character {
    const MACHINE_BYTES: usize = size_of::<StateMachine<Player>>();

    fn spawn() -> Self {
        let mut body = Body::default();
        body.hash.mix(1);
        let machine = StateMachine::new();
        Self { machine, body }
    }

    #[inline]
    fn update(&mut self, input: u32) {
        let senses = Senses { input, y: self.body.y };
        if let Ok(Some(effect)) = self.machine.consume(&senses) {
            effect.apply(&mut self.body);
        }
    }

    fn body(&self) -> &Body {
        &self.body
    }
}

fn main() {
    player::run::<Character>();
}
