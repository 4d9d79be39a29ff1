//! The README's machine, played from a script: `cargo run --example quickstart`.

use statemachine::{Next, machine};

#[machine(event(key: char), update(dt: f32), clock = update.dt)]
enum Screen {
    #[state(initial, goto(Playing))]
    Menu,
    #[state(after(60.0, goto(Menu)), push(Paused))] // a round lasts a minute
    Playing,
    #[state(pop)] // the round waits beneath, and so does its timer
    Paused,
}

impl ScreenHooks for Menu {
    fn event(&mut self, _: char) -> Next<Screen, Self> {
        Next::goto(Playing)
    }
}

impl ScreenHooks for Playing {
    fn event(&mut self, key: char) -> Next<Screen, Self> {
        if key == 'p' { Next::push(Paused) } else { Next::pass() }
    }
}

impl ScreenHooks for Paused {
    fn event(&mut self, _: char) -> Next<Screen, Self> {
        Next::pop()
    }
}

fn main() {
    let mut game = ScreenMachine::start(Menu);
    for (key, seconds) in [('s', 20.0), ('p', 90.0), ('p', 20.0), ('x', 20.0)] {
        game.event(key);
        game.update(seconds);

        let stack: Vec<ScreenId> = game.stack().map(Screen::id).collect();
        print!("press {key}, wait {seconds} s: {stack:?}");
        match game.find::<Playing>() {
            Some(round) => println!(", {} s into the round", round.elapsed),
            None => println!(),
        }
    }
}
