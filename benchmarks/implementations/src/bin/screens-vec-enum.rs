//! The screens as a `Vec` of one enum.

use workloads::Hash;
use workloads::screens::{
    self, CONFIRM, ENTER, ESCAPE, EXIT, GAME_ID, GIVE_UP, MENU_ID, OPTIONS_ID, PAUSE, PAUSE_ID,
    RESUME, SELECT_ID,
};

enum Screen {
    Menu { ticks: u32 },
    Select { ticks: u32 },
    Game { ticks: u32, world: [u32; 16] },
    Pause { ticks: u32 },
    Options { ticks: u32 },
}

enum Transition {
    Stay,
    Goto(Screen),
    Push(Screen),
    Pop,
}

impl Screen {
    fn update(&mut self, input: u32) -> Transition {
        match self {
            Self::Menu { ticks } => {
                *ticks += 1;
                match input {
                    CONFIRM => Transition::Goto(Self::Select { ticks: 0 }),
                    _ => Transition::Stay,
                }
            }
            Self::Select { ticks } => {
                *ticks += 1;
                match input {
                    CONFIRM => Transition::Goto(Self::Game { ticks: 0, world: [0; 16] }),
                    _ => Transition::Stay,
                }
            }
            Self::Game { ticks, world } => {
                *ticks += 1;
                world[*ticks as usize % 16] += *ticks;
                match input {
                    ESCAPE => Transition::Push(Self::Pause { ticks: 0 }),
                    GIVE_UP => Transition::Goto(Self::Menu { ticks: 0 }),
                    _ => Transition::Stay,
                }
            }
            Self::Pause { ticks } => {
                *ticks += 1;
                match input {
                    CONFIRM => Transition::Push(Self::Options { ticks: 0 }),
                    ESCAPE => Transition::Pop,
                    _ => Transition::Stay,
                }
            }
            Self::Options { ticks } => {
                *ticks += 1;
                match input {
                    ESCAPE => Transition::Pop,
                    _ => Transition::Stay,
                }
            }
        }
    }

    fn render(&self, hash: &mut Hash) {
        match self {
            Self::Menu { ticks } => hash.mix(*ticks + MENU_ID),
            Self::Select { ticks } => hash.mix(*ticks + SELECT_ID),
            Self::Game { ticks, world } => hash.mix(world[*ticks as usize % 16] + GAME_ID),
            Self::Pause { ticks } => hash.mix(*ticks + PAUSE_ID),
            Self::Options { ticks } => hash.mix(*ticks + OPTIONS_ID),
        }
    }

    fn enter(&self, hash: &mut Hash) {
        hash.mix(ENTER + self.id());
    }

    fn exit(&self, hash: &mut Hash) {
        hash.mix(EXIT + self.id());
    }

    fn pause(&self, hash: &mut Hash) {
        hash.mix(PAUSE + self.id());
    }

    fn resume(&self, hash: &mut Hash) {
        hash.mix(RESUME + self.id());
    }

    fn is_transparent(&self) -> bool {
        matches!(self, Self::Pause { .. } | Self::Options { .. })
    }

    fn id(&self) -> u32 {
        match self {
            Self::Menu { .. } => MENU_ID,
            Self::Select { .. } => SELECT_ID,
            Self::Game { .. } => GAME_ID,
            Self::Pause { .. } => PAUSE_ID,
            Self::Options { .. } => OPTIONS_ID,
        }
    }
}

struct Stack {
    screens: Vec<Screen>,
}

impl Stack {
    fn start(hash: &mut Hash) -> Self {
        let mut stack = Self { screens: vec![Screen::Menu { ticks: 0 }] };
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

    fn top(&mut self) -> &mut Screen {
        self.screens.last_mut().expect("the bottom screen never pops")
    }
}

fn frame(machine: &mut Stack, input: u32, hash: &mut Hash) {
    machine.update(input, hash);
    machine.render(hash);
}

fn main() {
    screens::run(Stack::start, frame);
}
