//! The screens as a `Vec` of boxed trait objects.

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
    Goto(Box<dyn Screen>),
    Push(Box<dyn Screen>),
    Pop,
}

struct Stack {
    screens: Vec<Box<dyn Screen>>,
}

impl Stack {
    fn start(hash: &mut Hash) -> Self {
        let mut stack = Self { screens: vec![Box::new(Menu::default())] };
        stack.top().enter(hash);
        stack
    }

    fn update(&mut self, input: u32, hash: &mut Hash) {
        let top = self.top();
        match top.update(input) {
            Transition::Stay => {}
            Transition::Goto(next) => {
                top.exit(hash);
                *top = next;
                top.enter(hash);
            }
            Transition::Push(next) => {
                top.pause(hash);
                self.screens.push(next);
                self.top().enter(hash);
            }
            Transition::Pop => {
                top.exit(hash);
                self.screens.pop();
                self.top().resume(hash);
            }
        }
    }

    fn render(&self, hash: &mut Hash) {
        let opaque = self.screens.iter().rposition(|screen| !screen.is_transparent());
        for screen in &self.screens[opaque.unwrap_or(0)..] {
            screen.render(hash);
        }
    }

    fn top(&mut self) -> &mut Box<dyn Screen> {
        self.screens.last_mut().expect("the bottom screen never pops")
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
            CONFIRM => Transition::Goto(Box::new(Select::default())),
            _ => Transition::Stay,
        }
    }

    fn render(&self, hash: &mut Hash) {
        hash.mix(self.ticks + MENU_ID);
    }

    fn enter(&mut self, hash: &mut Hash) {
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
            CONFIRM => Transition::Goto(Box::new(Game::default())),
            _ => Transition::Stay,
        }
    }

    fn render(&self, hash: &mut Hash) {
        hash.mix(self.ticks + SELECT_ID);
    }

    fn enter(&mut self, hash: &mut Hash) {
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
            ESCAPE => Transition::Push(Box::new(Pause::default())),
            GIVE_UP => Transition::Goto(Box::new(Menu::default())),
            _ => Transition::Stay,
        }
    }

    fn render(&self, hash: &mut Hash) {
        hash.mix(self.world[self.ticks as usize % 16] + GAME_ID);
    }

    fn enter(&mut self, hash: &mut Hash) {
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
            CONFIRM => Transition::Push(Box::new(Options::default())),
            ESCAPE => Transition::Pop,
            _ => Transition::Stay,
        }
    }

    fn render(&self, hash: &mut Hash) {
        hash.mix(self.ticks + PAUSE_ID);
    }

    fn enter(&mut self, hash: &mut Hash) {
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
        hash.mix(ENTER + OPTIONS_ID);
    }

    fn exit(&mut self, hash: &mut Hash) {
        hash.mix(EXIT + OPTIONS_ID);
    }

    fn is_transparent(&self) -> bool {
        true
    }
}

fn frame(machine: &mut Stack, input: u32, hash: &mut Hash) {
    machine.update(input, hash);
    machine.render(hash);
}

fn main() {
    screens::run(Stack::start, frame);
}
