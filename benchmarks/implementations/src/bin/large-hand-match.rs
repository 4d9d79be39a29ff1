//! The large state in one enum and a `match`, which assigns each next state in place.

use workloads::Hash;
use workloads::large::{self, PLAY, SWITCH, TILES};

#[expect(clippy::large_enum_variant, reason = "the workload measures its cost")]
enum Scene {
    Title { ticks: u32 },
    Credits { ticks: u32 },
    Level { ticks: u32, tiles: [u8; TILES] },
}

impl Scene {
    fn update(&mut self, input: u32, hash: &mut Hash) {
        match (&mut *self, input) {
            (Self::Title { .. }, PLAY) => {
                let tile = hash.0 as u8;
                self.exit(hash);
                *self = Self::Level { ticks: 0, tiles: [tile; TILES] };
                self.enter(hash);
            }
            (Self::Title { .. }, SWITCH) => {
                self.exit(hash);
                *self = Self::Credits { ticks: 0 };
                self.enter(hash);
            }
            (Self::Credits { .. } | Self::Level { .. }, SWITCH) => {
                self.exit(hash);
                *self = Self::Title { ticks: 0 };
                self.enter(hash);
            }
            (Self::Title { ticks } | Self::Credits { ticks }, _) => *ticks += 1,
            (Self::Level { ticks, tiles }, _) => {
                *ticks += 1;
                tiles[*ticks as usize % TILES] ^= 1;
            }
        }
    }

    fn enter(&self, hash: &mut Hash) {
        match self {
            Self::Title { .. } => hash.mix(1),
            Self::Credits { .. } => hash.mix(3),
            Self::Level { tiles, .. } => hash.mix(u32::from(tiles[hash.0 as usize % TILES])),
        }
    }

    fn exit(&self, hash: &mut Hash) {
        match self {
            Self::Title { ticks } => hash.mix(*ticks + 2),
            Self::Credits { ticks } => hash.mix(*ticks + 4),
            Self::Level { ticks, tiles } => {
                hash.mix(u32::from(tiles[hash.0 as usize % TILES]) + *ticks)
            }
        }
    }
}

fn start(hash: &mut Hash) -> Scene {
    let scene = Scene::Title { ticks: 0 };
    scene.enter(hash);
    scene
}

fn update(machine: &mut Scene, input: u32, hash: &mut Hash) {
    machine.update(input, hash);
}

fn main() {
    large::run(start, update);
}
