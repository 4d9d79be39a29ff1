//! Triggers in a machine of more than 64 states, whose steps share their code, and with a state of
//! 64 KiB on the 1 MiB of stack that Windows and the web give.

use std::thread;

use statemachine::{Status, machine};

const TILES: usize = 64 * 1024;

macro_rules! dungeon {
    ($($Room:ident)+) => {
        #[machine(context(tile: u8), event(key: &str), clock = update, any(
            on(event("new"), reset(Level { tiles: [tile; TILES] })),
        ))]
        #[expect(clippy::large_enum_variant, reason = "that is the case under test")]
        enum Game {
            #[state(initial, children($($Room),+), $(on(event(stringify!($Room)), goto($Room))),+)]
            #[state(when(tile == 1, goto(Level { tiles: [tile; TILES] })))]
            Rooms,
            $(#[state(after(2, goto(Level { tiles: [tile; TILES] })))] $Room,)+
            #[state(
                on(event("a"), goto(Level { tiles: [10; TILES] })),
                on(event("b"), goto(Level { tiles: [11; TILES] })),
                on(event("c"), goto(Level { tiles: [12; TILES] })),
                on(event("d"), goto(Level { tiles: [13; TILES] })),
                on(event("e"), goto(Level { tiles: [14; TILES] })),
                on(event("f"), goto(Level { tiles: [15; TILES] })),
                on(event("g"), goto(Level { tiles: [16; TILES] })),
                on(event("h"), goto(Level { tiles: [17; TILES] })),
                on(event("i"), goto(Level = Level { tiles: self.tiles.map(|tile| tile + 1) })),
                on(event("leave"), goto(Rooms)),
            )]
            Level { tiles: [u8; TILES] },
        }
    };
}

dungeon! {
    R00 R01 R02 R03 R04 R05 R06 R07 R08 R09 R10 R11 R12 R13 R14 R15
    R16 R17 R18 R19 R20 R21 R22 R23 R24 R25 R26 R27 R28 R29 R30 R31
    R32 R33 R34 R35 R36 R37 R38 R39 R40 R41 R42 R43 R44 R45 R46 R47
    R48 R49 R50 R51 R52 R53 R54 R55 R56 R57 R58 R59 R60 R61 R62 R63
}

fn play() {
    let game = &mut GameMachine::starting_at(Rooms);
    let last_tile = |game: &GameMachine| game.find::<Level>().map(|level| level.tiles[TILES - 1]);
    game.event("R31", 0);
    assert_eq!(game.id(), Some(GameId::R31));
    assert_eq!([game.update(7), game.update(7)], [Status::Stayed, Status::Changed]);
    assert_eq!(last_tile(game), Some(7));

    for (key, tile, expected) in [
        ("h", 0, Some(17)),
        ("i", 0, Some(18)),
        ("leave", 1, Some(1)),
        ("leave", 0, None),
        ("new", 5, Some(5)),
    ] {
        assert_eq!((game.event(key, tile), last_tile(game)), (Status::Changed, expected));
    }
}

#[test]
fn many_triggers_that_build_a_large_state_fit_in_a_mebibyte() {
    thread::Builder::new().stack_size(1024 * 1024).spawn(play).unwrap().join().unwrap();
}
