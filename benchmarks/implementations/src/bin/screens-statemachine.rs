//! The screens in `statemachine`.

use statemachine::{Next, machine};
use workloads::Hash;
use workloads::screens::{
    self, CONFIRM, ENTER, ESCAPE, EXIT, GAME_ID, GIVE_UP, MENU_ID, OPTIONS_ID, PAUSE, PAUSE_ID,
    RESUME, SELECT_ID,
};

#[machine(context(hash: &mut Hash), update(input: u32), render(hash: &mut Hash))]
enum Screen {
    #[state(initial, goto(Select))]
    Menu { ticks: u32 },
    #[state(goto(Game))]
    Select { ticks: u32 },
    #[state(push(Pause), goto(Menu))]
    Game { ticks: u32, world: [u32; 16] },
    #[state(transparent, push(Options), pop)]
    Pause { ticks: u32 },
    #[state(transparent, pop)]
    Options { ticks: u32 },
}

impl ScreenHooks for Menu {
    fn update(&mut self, input: u32, _: &mut Hash) -> Next<Screen, Self> {
        self.ticks += 1;
        match input {
            CONFIRM => Next::goto(Select { ticks: 0 }),
            _ => Next::stay(),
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

impl ScreenHooks for Select {
    fn update(&mut self, input: u32, _: &mut Hash) -> Next<Screen, Self> {
        self.ticks += 1;
        match input {
            CONFIRM => Next::goto(Game { ticks: 0, world: [0; 16] }),
            _ => Next::stay(),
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

impl ScreenHooks for Game {
    fn update(&mut self, input: u32, _: &mut Hash) -> Next<Screen, Self> {
        self.ticks += 1;
        self.world[self.ticks as usize % 16] += self.ticks;
        match input {
            ESCAPE => Next::push(Pause { ticks: 0 }),
            GIVE_UP => Next::goto(Menu { ticks: 0 }),
            _ => Next::stay(),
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

impl ScreenHooks for Pause {
    fn update(&mut self, input: u32, _: &mut Hash) -> Next<Screen, Self> {
        self.ticks += 1;
        match input {
            CONFIRM => Next::push(Options { ticks: 0 }),
            ESCAPE => Next::pop(),
            _ => Next::stay(),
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
}

impl ScreenHooks for Options {
    fn update(&mut self, input: u32, _: &mut Hash) -> Next<Screen, Self> {
        self.ticks += 1;
        match input {
            ESCAPE => Next::pop(),
            _ => Next::stay(),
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
}

fn frame(machine: &mut ScreenMachine, input: u32, hash: &mut Hash) {
    machine.update(input, hash);
    machine.render(hash);
}

fn main() {
    screens::run(|hash| ScreenMachine::start(Menu { ticks: 0 }, hash), frame);
}
