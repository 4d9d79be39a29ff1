//! The screens in statig.
//!
//! It has no stack, so a screen that can be covered is a superstate of those above it, and keeps
//! its data in the shared storage. It has no render hook either, so rendering matches on the state.

use statig::blocking::InitializedStateMachine;
use statig::prelude::*;
use workloads::Hash;
use workloads::screens::{
    self, CONFIRM, ENTER, ESCAPE, EXIT, GAME_ID, GIVE_UP, MENU_ID, OPTIONS_ID, PAUSE, PAUSE_ID,
    RESUME, SELECT_ID,
};

#[derive(Default)]
struct Screens {
    game_ticks: u32,
    world: [u32; 16],
    pause_ticks: u32,
}

#[state_machine(initial = "State::menu(0)")]
impl Screens {
    #[state(entry_action = "enter_menu", exit_action = "exit_menu")]
    fn menu(ticks: &mut u32, event: &u32, context: &mut Hash) -> Outcome<State> {
        // statig learns the context's type from the handlers alone, so one of them has to name it.
        let _ = context;
        *ticks += 1;
        match *event {
            CONFIRM => Transition(State::select(0)),
            _ => Handled,
        }
    }

    #[state(entry_action = "enter_select", exit_action = "exit_select")]
    fn select(ticks: &mut u32, event: &u32) -> Outcome<State> {
        *ticks += 1;
        match *event {
            CONFIRM => Transition(State::game()),
            _ => Handled,
        }
    }

    #[superstate(entry_action = "enter_game", exit_action = "exit_game")]
    fn in_game() -> Outcome<State> {
        Super
    }

    #[state(superstate = "in_game")]
    fn game(&mut self, event: &u32) -> Outcome<State> {
        self.game_ticks += 1;
        self.world[self.game_ticks as usize % 16] += self.game_ticks;
        match *event {
            ESCAPE => Transition(State::pause()),
            GIVE_UP => Transition(State::menu(0)),
            _ => Handled,
        }
    }

    #[superstate(superstate = "in_game", entry_action = "enter_pause", exit_action = "exit_pause")]
    fn in_pause() -> Outcome<State> {
        Super
    }

    #[state(superstate = "in_pause")]
    fn pause(&mut self, event: &u32) -> Outcome<State> {
        self.pause_ticks += 1;
        match *event {
            CONFIRM => Transition(State::options(0)),
            ESCAPE => Transition(State::game()),
            _ => Handled,
        }
    }

    #[state(superstate = "in_pause", entry_action = "enter_options", exit_action = "exit_options")]
    fn options(ticks: &mut u32, event: &u32) -> Outcome<State> {
        *ticks += 1;
        match *event {
            ESCAPE => Transition(State::pause()),
            _ => Handled,
        }
    }

    #[action]
    fn enter_menu(context: &mut Hash) {
        context.mix(ENTER + MENU_ID);
    }

    #[action]
    fn exit_menu(context: &mut Hash) {
        context.mix(EXIT + MENU_ID);
    }

    #[action]
    fn enter_select(context: &mut Hash) {
        context.mix(ENTER + SELECT_ID);
    }

    #[action]
    fn exit_select(context: &mut Hash) {
        context.mix(EXIT + SELECT_ID);
    }

    #[action]
    fn enter_game(&mut self, context: &mut Hash) {
        self.game_ticks = 0;
        self.world = [0; 16];
        context.mix(ENTER + GAME_ID);
    }

    #[action]
    fn exit_game(context: &mut Hash) {
        context.mix(EXIT + GAME_ID);
    }

    #[action]
    fn enter_pause(&mut self, context: &mut Hash) {
        self.pause_ticks = 0;
        context.mix(PAUSE + GAME_ID);
        context.mix(ENTER + PAUSE_ID);
    }

    #[action]
    fn exit_pause(context: &mut Hash) {
        context.mix(EXIT + PAUSE_ID);
        context.mix(RESUME + GAME_ID);
    }

    #[action]
    fn enter_options(context: &mut Hash) {
        context.mix(PAUSE + PAUSE_ID);
        context.mix(ENTER + OPTIONS_ID);
    }

    #[action]
    fn exit_options(context: &mut Hash) {
        context.mix(EXIT + OPTIONS_ID);
        context.mix(RESUME + PAUSE_ID);
    }
}

impl Screens {
    fn render(&self, state: &State, hash: &mut Hash) {
        match state {
            State::Menu { ticks } => hash.mix(*ticks + MENU_ID),
            State::Select { ticks } => hash.mix(*ticks + SELECT_ID),
            State::Game {} => self.render_game(hash),
            State::Pause {} => {
                self.render_game(hash);
                hash.mix(self.pause_ticks + PAUSE_ID);
            }
            State::Options { ticks } => {
                self.render_game(hash);
                hash.mix(self.pause_ticks + PAUSE_ID);
                hash.mix(*ticks + OPTIONS_ID);
            }
        }
    }

    fn render_game(&self, hash: &mut Hash) {
        hash.mix(self.world[self.game_ticks as usize % 16] + GAME_ID);
    }
}

fn start(hash: &mut Hash) -> InitializedStateMachine<Screens> {
    Screens::default().uninitialized_state_machine().init_with_context(hash)
}

fn frame(machine: &mut InitializedStateMachine<Screens>, input: u32, hash: &mut Hash) {
    machine.handle_with_context(&input, hash);
    machine.render(machine.state(), hash);
}

fn main() {
    screens::run(start, frame);
}
