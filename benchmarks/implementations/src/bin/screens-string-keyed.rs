//! The screens registered by name, with a stack of names.

use std::collections::HashMap;

use workloads::Hash;
use workloads::screens::{
    self, CONFIRM, ENTER, ESCAPE, EXIT, GAME_ID, GIVE_UP, MENU_ID, OPTIONS_ID, PAUSE, PAUSE_ID,
    RESUME, SELECT_ID,
};

trait Screen {
    fn update(&mut self, input: u32) -> Transition;
    fn render(&self, hash: &mut Hash);
    fn enter(&mut self, hash: &mut Hash);
    fn exit(&mut self, hash: &mut Hash);
    fn pause(&mut self, _: &mut Hash) {}
    fn resume(&mut self, _: &mut Hash) {}

    fn is_transparent(&self) -> bool {
        false
    }
}

enum Transition {
    Stay,
    Goto(&'static str),
    Push(&'static str),
    Pop,
}

struct Manager {
    screens: HashMap<String, Box<dyn Screen>>,
    stack: Vec<&'static str>,
}

impl Manager {
    fn start(hash: &mut Hash) -> Self {
        let mut screens = HashMap::<String, Box<dyn Screen>>::new();
        screens.insert("menu".into(), Box::new(Menu::default()));
        screens.insert("select".into(), Box::new(Select::default()));
        screens.insert("game".into(), Box::new(Game::default()));
        screens.insert("pause".into(), Box::new(Pause::default()));
        screens.insert("options".into(), Box::new(Options::default()));
        let mut manager = Self { screens, stack: vec!["menu"] };
        manager.top().enter(hash);
        manager
    }

    fn update(&mut self, input: u32, hash: &mut Hash) {
        let top = self.top();
        match top.update(input) {
            Transition::Stay => {}
            Transition::Goto(name) => {
                top.exit(hash);
                self.stack.pop();
                self.stack.push(name);
                self.top().enter(hash);
            }
            Transition::Push(name) => {
                top.pause(hash);
                self.stack.push(name);
                self.top().enter(hash);
            }
            Transition::Pop => {
                top.exit(hash);
                self.stack.pop();
                self.top().resume(hash);
            }
        }
    }

    fn render(&self, hash: &mut Hash) {
        self.render_up_to(self.stack.len() - 1, hash);
    }

    // Recursion looks each visible screen up once, where a search and a loop would do so twice.
    fn render_up_to(&self, depth: usize, hash: &mut Hash) {
        let screen = &self.screens[self.stack[depth]];
        if screen.is_transparent() {
            self.render_up_to(depth - 1, hash);
        }
        screen.render(hash);
    }

    fn top(&mut self) -> &mut dyn Screen {
        let name = *self.stack.last().expect("the bottom screen never pops");
        let screen = self.screens.get_mut(name);
        screen.expect("every screen is registered").as_mut()
    }
}

#[derive(Default)]
struct Menu {
    ticks: u32,
}

#[derive(Default)]
struct Select {
    ticks: u32,
}

#[derive(Default)]
struct Game {
    ticks: u32,
    world: [u32; 16],
}

#[derive(Default)]
struct Pause {
    ticks: u32,
}

#[derive(Default)]
struct Options {
    ticks: u32,
}

impl Screen for Menu {
    fn update(&mut self, input: u32) -> Transition {
        self.ticks += 1;
        match input {
            CONFIRM => Transition::Goto("select"),
            _ => Transition::Stay,
        }
    }

    fn render(&self, hash: &mut Hash) {
        hash.mix(self.ticks + MENU_ID);
    }

    fn enter(&mut self, hash: &mut Hash) {
        *self = Self::default();
        hash.mix(ENTER + MENU_ID);
    }

    fn exit(&mut self, hash: &mut Hash) {
        hash.mix(EXIT + MENU_ID);
    }
}

impl Screen for Select {
    fn update(&mut self, input: u32) -> Transition {
        self.ticks += 1;
        match input {
            CONFIRM => Transition::Goto("game"),
            _ => Transition::Stay,
        }
    }

    fn render(&self, hash: &mut Hash) {
        hash.mix(self.ticks + SELECT_ID);
    }

    fn enter(&mut self, hash: &mut Hash) {
        *self = Self::default();
        hash.mix(ENTER + SELECT_ID);
    }

    fn exit(&mut self, hash: &mut Hash) {
        hash.mix(EXIT + SELECT_ID);
    }
}

impl Screen for Game {
    fn update(&mut self, input: u32) -> Transition {
        self.ticks += 1;
        self.world[self.ticks as usize % 16] += self.ticks;
        match input {
            ESCAPE => Transition::Push("pause"),
            GIVE_UP => Transition::Goto("menu"),
            _ => Transition::Stay,
        }
    }

    fn render(&self, hash: &mut Hash) {
        hash.mix(self.world[self.ticks as usize % 16] + GAME_ID);
    }

    fn enter(&mut self, hash: &mut Hash) {
        *self = Self::default();
        hash.mix(ENTER + GAME_ID);
    }

    fn exit(&mut self, hash: &mut Hash) {
        hash.mix(EXIT + GAME_ID);
    }

    fn pause(&mut self, hash: &mut Hash) {
        hash.mix(PAUSE + GAME_ID);
    }

    fn resume(&mut self, hash: &mut Hash) {
        hash.mix(RESUME + GAME_ID);
    }
}

impl Screen for Pause {
    fn update(&mut self, input: u32) -> Transition {
        self.ticks += 1;
        match input {
            CONFIRM => Transition::Push("options"),
            ESCAPE => Transition::Pop,
            _ => Transition::Stay,
        }
    }

    fn render(&self, hash: &mut Hash) {
        hash.mix(self.ticks + PAUSE_ID);
    }

    fn enter(&mut self, hash: &mut Hash) {
        *self = Self::default();
        hash.mix(ENTER + PAUSE_ID);
    }

    fn exit(&mut self, hash: &mut Hash) {
        hash.mix(EXIT + PAUSE_ID);
    }

    fn pause(&mut self, hash: &mut Hash) {
        hash.mix(PAUSE + PAUSE_ID);
    }

    fn resume(&mut self, hash: &mut Hash) {
        hash.mix(RESUME + PAUSE_ID);
    }

    fn is_transparent(&self) -> bool {
        true
    }
}

impl Screen for Options {
    fn update(&mut self, input: u32) -> Transition {
        self.ticks += 1;
        match input {
            ESCAPE => Transition::Pop,
            _ => Transition::Stay,
        }
    }

    fn render(&self, hash: &mut Hash) {
        hash.mix(self.ticks + OPTIONS_ID);
    }

    fn enter(&mut self, hash: &mut Hash) {
        *self = Self::default();
        hash.mix(ENTER + OPTIONS_ID);
    }

    fn exit(&mut self, hash: &mut Hash) {
        hash.mix(EXIT + OPTIONS_ID);
    }

    fn is_transparent(&self) -> bool {
        true
    }
}

fn frame(machine: &mut Manager, input: u32, hash: &mut Hash) {
    machine.update(input, hash);
    machine.render(hash);
}

fn main() {
    screens::run(Manager::start, frame);
}
