//! One 64 KiB state among a hundred small ones.
//!
//! A debug build gives every temporary its own stack slot. If dispatch kept a `Next` for each
//! state in one frame, these tests would overflow their thread's stack.

use statemachine::{Next, Status, machine};

const TILES: usize = 64 * 1024;

macro_rules! game_with_rooms {
    ($($Room:ident)+) => {
        #[machine(update(), event(key: char), render(total: &mut usize))]
        #[expect(clippy::large_enum_variant, reason = "that is the case under test")]
        enum Game {
            #[state(initial, goto($($Room),+), push(Map))]
            Board { tiles: [u8; TILES] },
            #[state(transparent, through(update, event), pop(u8))]
            Map,
            $(
                #[state(goto(Board))]
                $Room,
            )+
        }

        $(impl GameHooks for $Room {
            fn update(&mut self) -> Next<Game, Self> {
                Next::goto(board())
            }
        })+
    };
}

game_with_rooms! {
    S00 S01 S02 S03 S04 S05 S06 S07 S08 S09 S10 S11 S12 S13 S14 S15 S16 S17 S18 S19
    S20 S21 S22 S23 S24 S25 S26 S27 S28 S29 S30 S31 S32 S33 S34 S35 S36 S37 S38 S39
    S40 S41 S42 S43 S44 S45 S46 S47 S48 S49 S50 S51 S52 S53 S54 S55 S56 S57 S58 S59
    S60 S61 S62 S63 S64 S65 S66 S67 S68 S69 S70 S71 S72 S73 S74 S75 S76 S77 S78 S79
    S80 S81 S82 S83 S84 S85 S86 S87 S88 S89 S90 S91 S92 S93 S94 S95 S96 S97 S98 S99
}

fn board() -> Board {
    Board { tiles: [1; TILES] }
}

impl GameHooks for Board {
    fn event(&mut self, key: char) -> Next<Game, Self> {
        if key == 'm' { Next::push(Map) } else { Next::goto(S99) }
    }

    fn render(&self, total: &mut usize) {
        *total = self.tiles.iter().copied().map(usize::from).sum();
    }
}

impl GameReceive<u8> for Board {
    fn receive(&mut self, tile: u8) -> Next<Game, Self> {
        self.tiles.fill(tile);
        Next::stay()
    }
}

impl GameHooks for Map {
    fn event(&mut self, _: char) -> Next<Game, Self> {
        Next::pop_with(2)
    }
}

#[test]
fn gotos_fit_on_a_default_thread() {
    let mut game = GameMachine::start(board());
    assert_eq!(game.update(), Status::Stayed);
    assert_eq!(game.event('x'), Status::Changed);
    assert_eq!(game.id(), Some(GameId::S99));
    assert_eq!(game.update(), Status::Changed);
    assert_eq!(game.id(), Some(GameId::Board));
}

#[test]
fn pushes_and_pops_fit_on_a_default_thread() {
    let mut game = GameMachine::start(board());
    assert_eq!(game.event('m'), Status::Changed);
    assert_eq!(game.update(), Status::Stayed);
    assert_eq!(game.event('m'), Status::Changed);

    let mut total = 0;
    game.render(&mut total);
    assert_eq!(total, 2 * TILES);
}
