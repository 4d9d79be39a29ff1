//! The screens as nested enums, which spell out every stack that can occur.

use workloads::Hash;
use workloads::screens::{
    self, CONFIRM, ENTER, ESCAPE, EXIT, GAME_ID, GIVE_UP, MENU_ID, OPTIONS_ID, PAUSE, PAUSE_ID,
    RESUME, SELECT_ID,
};

enum Screen {
    Menu { ticks: u32 },
    Select { ticks: u32 },
    Game { ticks: u32, world: [u32; 16], overlay: Overlay },
}

enum Overlay {
    None,
    Pause { ticks: u32 },
    Options { pause_ticks: u32, ticks: u32 },
}

impl Screen {
    fn start(hash: &mut Hash) -> Self {
        hash.mix(ENTER + MENU_ID);
        Self::Menu { ticks: 0 }
    }

    fn update(&mut self, input: u32, hash: &mut Hash) {
        match self {
            Self::Menu { ticks } => {
                *ticks += 1;
                if input == CONFIRM {
                    hash.mix(EXIT + MENU_ID);
                    *self = Self::Select { ticks: 0 };
                    hash.mix(ENTER + SELECT_ID);
                }
            }
            Self::Select { ticks } => {
                *ticks += 1;
                if input == CONFIRM {
                    hash.mix(EXIT + SELECT_ID);
                    *self = Self::Game { ticks: 0, world: [0; 16], overlay: Overlay::None };
                    hash.mix(ENTER + GAME_ID);
                }
            }
            Self::Game { ticks, world, overlay } => match overlay {
                Overlay::None => {
                    *ticks += 1;
                    world[*ticks as usize % 16] += *ticks;
                    if input == ESCAPE {
                        hash.mix(PAUSE + GAME_ID);
                        *overlay = Overlay::Pause { ticks: 0 };
                        hash.mix(ENTER + PAUSE_ID);
                    } else if input == GIVE_UP {
                        hash.mix(EXIT + GAME_ID);
                        *self = Self::Menu { ticks: 0 };
                        hash.mix(ENTER + MENU_ID);
                    }
                }
                Overlay::Pause { ticks } => {
                    *ticks += 1;
                    if input == CONFIRM {
                        hash.mix(PAUSE + PAUSE_ID);
                        *overlay = Overlay::Options { pause_ticks: *ticks, ticks: 0 };
                        hash.mix(ENTER + OPTIONS_ID);
                    } else if input == ESCAPE {
                        hash.mix(EXIT + PAUSE_ID);
                        *overlay = Overlay::None;
                        hash.mix(RESUME + GAME_ID);
                    }
                }
                Overlay::Options { pause_ticks, ticks } => {
                    *ticks += 1;
                    if input == ESCAPE {
                        hash.mix(EXIT + OPTIONS_ID);
                        *overlay = Overlay::Pause { ticks: *pause_ticks };
                        hash.mix(RESUME + PAUSE_ID);
                    }
                }
            },
        }
    }

    fn render(&self, hash: &mut Hash) {
        match self {
            Self::Menu { ticks } => hash.mix(*ticks + MENU_ID),
            Self::Select { ticks } => hash.mix(*ticks + SELECT_ID),
            Self::Game { ticks, world, overlay } => {
                hash.mix(world[*ticks as usize % 16] + GAME_ID);
                match overlay {
                    Overlay::None => {}
                    Overlay::Pause { ticks } => hash.mix(*ticks + PAUSE_ID),
                    Overlay::Options { pause_ticks, ticks } => {
                        hash.mix(*pause_ticks + PAUSE_ID);
                        hash.mix(*ticks + OPTIONS_ID);
                    }
                }
            }
        }
    }
}

fn frame(machine: &mut Screen, input: u32, hash: &mut Hash) {
    machine.update(input, hash);
    machine.render(hash);
}

fn main() {
    screens::run(Screen::start, frame);
}
