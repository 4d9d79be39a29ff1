//! The large state behind an enum that forwards to a trait, whose update returns the next state.

use workloads::Hash;
use workloads::large::{self, PLAY, SWITCH, TILES};

trait State {
    fn update(&mut self, input: u32, hash: &mut Hash) -> Option<Scene>;
    fn enter(&mut self, hash: &mut Hash);
    fn exit(&mut self, hash: &mut Hash);
}

#[expect(clippy::large_enum_variant, reason = "the workload measures its cost")]
enum Scene {
    Title(Title),
    Credits(Credits),
    Level(Level),
}

impl Scene {
    fn update(&mut self, input: u32, hash: &mut Hash) {
        let next = match self {
            Self::Title(state) => state.update(input, hash),
            Self::Credits(state) => state.update(input, hash),
            Self::Level(state) => state.update(input, hash),
        };
        if let Some(next) = next {
            self.exit(hash);
            *self = next;
            self.enter(hash);
        }
    }

    fn enter(&mut self, hash: &mut Hash) {
        match self {
            Self::Title(state) => state.enter(hash),
            Self::Credits(state) => state.enter(hash),
            Self::Level(state) => state.enter(hash),
        }
    }

    fn exit(&mut self, hash: &mut Hash) {
        match self {
            Self::Title(state) => state.exit(hash),
            Self::Credits(state) => state.exit(hash),
            Self::Level(state) => state.exit(hash),
        }
    }
}

struct Title {
    ticks: u32,
}

struct Credits {
    ticks: u32,
}

struct Level {
    ticks: u32,
    tiles: [u8; TILES],
}

impl State for Title {
    fn update(&mut self, input: u32, hash: &mut Hash) -> Option<Scene> {
        match input {
            PLAY => Some(Scene::Level(Level { ticks: 0, tiles: [hash.0 as u8; TILES] })),
            SWITCH => Some(Scene::Credits(Credits { ticks: 0 })),
            _ => {
                self.ticks += 1;
                None
            }
        }
    }

    fn enter(&mut self, hash: &mut Hash) {
        hash.mix(1);
    }

    fn exit(&mut self, hash: &mut Hash) {
        hash.mix(self.ticks + 2);
    }
}

impl State for Credits {
    fn update(&mut self, input: u32, _: &mut Hash) -> Option<Scene> {
        match input {
            SWITCH => Some(Scene::Title(Title { ticks: 0 })),
            _ => {
                self.ticks += 1;
                None
            }
        }
    }

    fn enter(&mut self, hash: &mut Hash) {
        hash.mix(3);
    }

    fn exit(&mut self, hash: &mut Hash) {
        hash.mix(self.ticks + 4);
    }
}

impl State for Level {
    fn update(&mut self, input: u32, _: &mut Hash) -> Option<Scene> {
        match input {
            SWITCH => Some(Scene::Title(Title { ticks: 0 })),
            _ => {
                self.ticks += 1;
                self.tiles[self.ticks as usize % TILES] ^= 1;
                None
            }
        }
    }

    fn enter(&mut self, hash: &mut Hash) {
        hash.mix(u32::from(self.tiles[hash.0 as usize % TILES]));
    }

    fn exit(&mut self, hash: &mut Hash) {
        hash.mix(u32::from(self.tiles[hash.0 as usize % TILES]) + self.ticks);
    }
}

fn start(hash: &mut Hash) -> Scene {
    let mut scene = Scene::Title(Title { ticks: 0 });
    scene.enter(hash);
    scene
}

fn update(machine: &mut Scene, input: u32, hash: &mut Hash) {
    machine.update(input, hash);
}

fn main() {
    large::run(start, update);
}
