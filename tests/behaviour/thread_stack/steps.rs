//! Each kind of step with a state of 64 KiB, on a thread of a given size. The benchmarks use this
//! file too, to find the least size that will do.

use std::thread;

use statemachine::{Next, Status, machine};

const TILES: usize = 64 * 1024;

/// Starts a machine of this `shape` on a new thread, and plays it as far as `step`.
pub fn take(shape: &str, step: &str, stack_kib: usize) {
    let play = match shape {
        "flat" => flat::play,
        "nested" => nested::play,
        _ => panic!("no machine is called `{shape}`"),
    };
    thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(stack_kib * 1024);
        builder.spawn_scoped(scope, || play(step)).unwrap();
    });
}

macro_rules! game {
    ($shape:ident $(, $Parent:ident)?) => {
        mod $shape {
            use super::*;

            #[machine(update(restart: bool))]
            #[expect(clippy::large_enum_variant, reason = "that is the case under test")]
            enum Game {
                #[state(initial, goto(Level))]
                Title,
                $(
                    #[state(children(Loading, Level))]
                    $Parent,
                )?
                #[state(initial, goto(Level))]
                Loading,
                #[state(initial, push(Dialog))]
                Level { tiles: [u8; TILES] },
                #[state(pop(u8), reset(Level))]
                Dialog,
            }

            $(impl GameHooks for $Parent {})?

            impl GameHooks for Loading {}

            impl GameHooks for Title {
                fn update(&mut self, _: bool) -> Next<Game, Self> {
                    Next::goto(Level { tiles: [2; TILES] })
                }
            }

            impl GameHooks for Level {
                fn update(&mut self, _: bool) -> Next<Game, Self> {
                    Next::push(Dialog)
                }
            }

            impl GameHooks for Dialog {
                fn update(&mut self, restart: bool) -> Next<Game, Self> {
                    if restart { Next::reset(Level { tiles: [4; TILES] }) } else { Next::pop_with(3) }
                }
            }

            impl GameReceive<u8> for Level {
                fn receive(&mut self, tile: u8) -> Next<Game, Self> {
                    self.tiles.fill(tile);
                    Next::stay()
                }
            }

            pub fn play(step: &str) {
                match step {
                    "start" => start_at_level(),
                    "goto" => play_from_title(&[false], GameId::Level, 2),
                    "push" => play_from_title(&[false, false], GameId::Dialog, 2),
                    "pop_with" => play_from_title(&[false, false, false], GameId::Level, 3),
                    "reset" => play_from_title(&[false, false, true], GameId::Level, 4),
                    _ => panic!("no step is called `{step}`"),
                }
            }

            fn start_at_level() {
                check(&GameMachine::start(Level { tiles: [1; TILES] }), GameId::Level, 1);
            }

            fn play_from_title(inputs: &[bool], top: GameId, tile: u8) {
                let mut game = GameMachine::start(Title);
                for &restart in inputs {
                    assert_eq!(game.update(restart), Status::Changed);
                }
                check(&game, top, tile);
            }

            fn check(game: &GameMachine, top: GameId, tile: u8) {
                assert_eq!(game.id(), Some(top));
                assert!(game.find::<Level>().unwrap().tiles.iter().all(|&found| found == tile));
            }
        }
    };
}

game!(flat);
game!(nested, World);
