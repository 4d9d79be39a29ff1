//! The large state in `statemachine`.

use statemachine::{Next, machine};
use workloads::Hash;
use workloads::large::{self, PLAY, SWITCH, TILES};

#[machine(context(hash: &mut Hash), update(input: u32))]
#[expect(clippy::large_enum_variant, reason = "the workload measures its cost")]
enum Scene {
    #[state(initial, goto(Level, Credits))]
    Title { ticks: u32 },
    #[state(goto(Title))]
    Credits { ticks: u32 },
    #[state(goto(Title))]
    Level { ticks: u32, tiles: [u8; TILES] },
}

impl SceneHooks for Title {
    fn update(&mut self, input: u32, hash: &mut Hash) -> Next<Scene, Self> {
        match input {
            PLAY => Next::goto(Level { ticks: 0, tiles: [hash.0 as u8; TILES] }),
            SWITCH => Next::goto(Credits { ticks: 0 }),
            _ => {
                self.ticks += 1;
                Next::stay()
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

impl SceneHooks for Credits {
    fn update(&mut self, input: u32, _: &mut Hash) -> Next<Scene, Self> {
        match input {
            SWITCH => Next::goto(Title { ticks: 0 }),
            _ => {
                self.ticks += 1;
                Next::stay()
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

impl SceneHooks for Level {
    fn update(&mut self, input: u32, _: &mut Hash) -> Next<Scene, Self> {
        match input {
            SWITCH => Next::goto(Title { ticks: 0 }),
            _ => {
                self.ticks += 1;
                self.tiles[self.ticks as usize % TILES] ^= 1;
                Next::stay()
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

fn start(hash: &mut Hash) -> SceneMachine {
    SceneMachine::start(Title { ticks: 0 }, hash)
}

fn update(machine: &mut SceneMachine, input: u32, hash: &mut Hash) {
    machine.update(input, hash);
}

fn main() {
    large::run(start, update);
}
