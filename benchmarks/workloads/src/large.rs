//! Large state: what a 64 KiB state costs the machine that holds it inline.
//!
//! `Title` and `Credits` each count their `ticks`. `Level` has `ticks` and [`TILES`] bytes of
//! `tiles`. A state is entered with `ticks` at zero, and the machine starts at `Title`.
//!
//! | State | [`PLAY`] | [`SWITCH`] | Otherwise |
//! |---|---|---|---|
//! | `Title` | go to `Level`, each tile the hash's low byte | go to `Credits` | `ticks += 1` |
//! | `Credits` | `ticks += 1` | go to `Title` | `ticks += 1` |
//! | `Level` | as otherwise | go to `Title` | `ticks += 1`, then `tiles[ticks % TILES] ^= 1` |
//!
//! On entry and exit `Title` mixes 1 and `ticks + 2` into the hash, and `Credits` 3 and
//! `ticks + 4`. `Level` mixes the tile at `hash % TILES` on entry, and that tile plus `ticks` on
//! exit; since any tile may be read, the compiler has to keep them all.
//!
//! A step into `Level` cannot be repeated without a step out of it. So each of 4 rounds gives 16
//! machines some inputs that are not measured, one that is, and then more that lead back to
//! `Title`. Every update is a call that cannot be inlined. All machines share one hash, whose final
//! value is the checksum.
//!
//! | Case | The measured update |
//! |---|---|
//! | `stay` | stays in `Level` |
//! | `into` | goes from `Title` to `Level` |
//! | `out` | goes from `Level` to `Title` |
//! | `small-stay` | stays in `Title` |
//! | `small-step` | goes from `Title` to `Credits` |

use std::env;
use std::hint::black_box;
use std::time::Duration;

use crate::probe::measure;
use crate::report::assert_checksum;
use crate::{Hash, Report};

pub const TILES: usize = 64 * 1024;

const WAIT: u32 = 0;
pub const PLAY: u32 = 1;
pub const SWITCH: u32 = 2;

const MACHINES: usize = 16;
const ROUNDS: usize = 4;

struct Case {
    before: &'static [u32],
    measured: u32,
    after: &'static [u32],
    checksum: u64,
}

impl Case {
    fn from_argument() -> Self {
        let (before, measured, after, checksum): (&[u32], _, &[u32], _) =
            match env::args().nth(1).as_deref() {
                Some("stay") => (&[PLAY], WAIT, &[SWITCH], 0x02e3_2180),
                Some("into") => (&[], PLAY, &[SWITCH], 0x7efe_d5c0),
                Some("out") => (&[PLAY, WAIT, WAIT], SWITCH, &[], 0x3307_ad40),
                Some("small-stay") => (&[], WAIT, &[SWITCH, SWITCH], 0xfec4_4040),
                Some("small-step") => (&[], SWITCH, &[WAIT, SWITCH], 0xb8b3_4040),
                _ => panic!(
                    "the argument should be `stay`, `into`, `out`, `small-stay` or `small-step`"
                ),
            };
        Self { before, measured, after, checksum }
    }
}

/// Runs the case that the program's argument names.
pub fn run<M>(start: fn(&mut Hash) -> M, update: fn(&mut M, u32, &mut Hash)) {
    let case = Case::from_argument();
    let mut hash = Hash::default();
    let mut machines: Vec<M> = (0..MACHINES).map(|_| start(&mut hash)).collect();
    let update = black_box(update);
    let mut update_all = |input| {
        for machine in &mut machines {
            update(machine, input, &mut hash);
        }
    };

    let mut elapsed = Duration::ZERO;
    for _ in 0..ROUNDS {
        case.before.iter().copied().for_each(&mut update_all);
        elapsed += measure(|| update_all(case.measured));
        case.after.iter().copied().for_each(&mut update_all);
    }

    assert_checksum(hash.0.into(), case.checksum);
    let report =
        Report { operations: (MACHINES * ROUNDS) as u64, elapsed, machine_bytes: size_of::<M>() };
    report.print();
}
