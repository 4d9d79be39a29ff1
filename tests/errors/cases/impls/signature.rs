//! Hooks that do not match their declarations.

use statemachine::{Next, machine};

#[machine(context(world: &mut World), update(dt: f32), title = query() -> &str)]
enum Screen {
    #[state(initial, goto(Playing, Paused))]
    Menu,
    Playing,
    Paused,
}

struct World;

impl ScreenHooks for Menu {
    // The mistake:
    fn update(&mut self, _: f32) -> Next<Screen, Self> {
        Next::stay()
    }

    fn title(&self) -> &str {
        "menu"
    }
}

impl ScreenHooks for Playing {
    // The mistake:
    fn update(&mut self, _: f64, _: &mut World) -> Next<Screen, Self> {
        Next::stay()
    }

    fn title(&self) -> &str {
        "playing"
    }
}

// The mistake:
impl ScreenHooks for Paused {}

fn main() {}
