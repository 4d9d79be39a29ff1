//! Loading a state of 64 KiB takes little more of a thread's stack than a plain enum does.

use std::{hint, ptr, thread};

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use statemachine::machine;

use crate::no_hooks;

const SIZE: usize = 64 * 1024;

/// Notes how far the stack had grown when it was read.
struct Tiles {
    address: usize,
    _tiles: [u8; SIZE],
}

const TILES: Tiles = Tiles { address: 0, _tiles: [0; SIZE] };

impl Serialize for Tiles {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_u8(0)
    }
}

impl<'de> Deserialize<'de> for Tiles {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        u8::deserialize(from).map(|_| Self { address: stack_address(), ..TILES })
    }
}

#[inline(never)]
fn stack_address() -> usize {
    let local = 0_u8;
    ptr::from_ref(hint::black_box(&local)).addr()
}

#[derive(Serialize, Deserialize)]
#[expect(clippy::large_enum_variant, reason = "that is the case under test")]
enum Plain {
    Title,
    Level { tiles: Tiles },
    Dialog,
}

#[machine(derive(Serialize, Deserialize))]
#[derive(Serialize, Deserialize)]
#[expect(clippy::large_enum_variant, reason = "that is the case under test")]
enum Game {
    #[state(initial, goto(Level))]
    Title,
    #[state(push(Dialog))]
    Level { tiles: Tiles },
    #[state(pop)]
    Dialog,
}
no_hooks!(GameHooks: Title, Level, Dialog);

fn on_a_large_stack<T: Send>(run: impl FnOnce() -> T + Send) -> T {
    thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(16 << 20);
        builder.spawn_scoped(scope, run).unwrap().join().unwrap()
    })
}

/// How many bytes of stack `load` has used when it reads the tiles.
fn depth<T>(load: impl Fn() -> T + Sync, tiles: fn(&T) -> &Tiles) -> usize {
    on_a_large_stack(|| stack_address().abs_diff(tiles(&load()).address))
}

fn saves() -> (String, Vec<u8>) {
    let game = GameMachine::from_stack([Level { tiles: TILES }.into(), Dialog.into()]).unwrap();
    (serde_json::to_string(&game).unwrap(), bincode::serialize(&game).unwrap())
}

/// The measure is a plain enum in JSON, since a machine reads fields by name in bincode too.
#[test]
#[cfg_attr(not(debug_assertions), ignore = "the optimizer leaves too few copies to compare")]
fn a_machine_takes_at_most_a_quarter_more() {
    let plain = depth(
        || serde_json::from_str(r#"{"Level":{"tiles":0}}"#).unwrap(),
        |plain| if let Plain::Level { tiles } = plain { tiles } else { unreachable!() },
    );
    let (json, bincode) = on_a_large_stack(saves);
    let tiles: fn(&GameMachine) -> &Tiles = |game| &game.find::<Level>().unwrap().tiles;
    for machine in [
        depth(|| serde_json::from_str(&json).unwrap(), tiles),
        depth(|| bincode::deserialize(&bincode).unwrap(), tiles),
    ] {
        assert!(machine <= plain + plain / 4, "{machine} bytes, against {plain}");
    }
}
