//! A binary save holds no length that a reader would make room for.

use bincode::{ErrorKind, Options};
use serde::{Deserialize, Serialize};
use statemachine::machine;

use crate::no_hooks;

#[machine(derive(Debug, PartialEq, Serialize, Deserialize))]
#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Game {
    #[state(initial, push(Inventory))]
    Dungeon { floor: u8, gold: u32 },
    #[state(pop)]
    Inventory,
}
no_hooks!(GameHooks: Dungeon, Inventory);

fn game() -> GameMachine {
    GameMachine::from_stack([Dungeon { floor: 3, gold: 500 }.into(), Inventory.into()]).unwrap()
}

#[test]
fn no_damaged_byte_asks_bincode_for_a_kibibyte() {
    let options = bincode::options().with_fixint_encoding().with_limit(1024);
    let save = options.serialize(&game()).unwrap();
    for index in 0..save.len() {
        for byte in 0..=u8::MAX {
            let mut damaged = save.clone();
            damaged[index] = byte;
            let loaded = options.deserialize_from::<_, GameMachine>(&damaged[..]);
            let is_greedy = loaded.is_err_and(|error| matches!(*error, ErrorKind::SizeLimit));
            assert!(!is_greedy, "{byte} at {index}");
        }
    }
}

#[test]
#[cfg(feature = "slow")]
fn postcard_needs_no_buffer() {
    let save = postcard::to_allocvec(&game()).unwrap();
    let (loaded, _) = postcard::from_io::<GameMachine, _>((&save[..], &mut [])).unwrap();
    assert_eq!(loaded, game());
}
