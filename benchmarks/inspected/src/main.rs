//! 5,000 enemies. In the case `calm` none takes a step, and in `busy` each takes one a frame.
//! With the further argument `moving`, each lies elsewhere in memory on every frame.
//!
//! With the feature `inspector` all are watched, and a page shows one of them. The program prints
//! how many updates it measured.

#[cfg(feature = "inspector")]
mod page;

use std::env;
use std::hint::black_box;

use statemachine::{Next, Status, machine};
use workloads::probe;

#[machine(update(is_busy: bool), clock = update)]
#[derive(Debug)]
enum Enemy {
    #[state(initial, children(Patrol, Chase))]
    Alive,
    /// The timer never fires, but is checked on every calm frame.
    #[state(after(1_000, goto(Chase)))]
    Patrol,
    #[state(goto(Patrol))]
    Chase,
}

impl EnemyHooks for Alive {}

impl EnemyHooks for Patrol {
    fn update(&mut self, is_busy: bool) -> Next<Enemy, Self> {
        if is_busy { Next::goto(Chase) } else { Next::stay() }
    }
}

impl EnemyHooks for Chase {
    fn update(&mut self, is_busy: bool) -> Next<Enemy, Self> {
        if is_busy { Next::goto(Patrol) } else { Next::stay() }
    }
}

const ENEMIES: u32 = 5_000;
const FRAMES: u32 = 20;

fn main() {
    let [is_busy, is_moving] = ["busy", "moving"].map(|word| env::args().any(|it| it == word));
    #[cfg(feature = "inspector")]
    let page = page::Page::open();
    let mut enemies: Vec<_> = (0..ENEMIES).map(|id| (id, EnemyMachine::start(Alive))).collect();
    // An enemy's name is sent once, when it is first watched.
    frame(&mut enemies, false);

    let mut steps = 0;
    for _ in 0..FRAMES {
        enemies.rotate_left(is_moving.into());
        probe::measure(|| steps += frame(&mut enemies, black_box(is_busy)));
        #[cfg(feature = "inspector")]
        page.refresh();
    }
    assert_eq!(steps, u32::from(is_busy) * ENEMIES * FRAMES);
    println!("{}", ENEMIES * FRAMES);
}

#[inline(never)]
fn frame(enemies: &mut [(u32, EnemyMachine)], is_busy: bool) -> u32 {
    let mut steps = 0;
    for (_id, enemy) in enemies {
        steps += u32::from(matches!(enemy.update(is_busy), Status::Changed));
        #[cfg(feature = "inspector")]
        statemachine_inspector::watch!("enemy", _id, enemy);
    }
    steps
}
