//! A misspelt type, which the generated code repeats many times.

use statemachine::machine;

// The mistake:
#[machine(context(world: &mut Wrld), event(key: char))]
enum Screen {
    #[state(initial)]
    Menu,
}

struct World;

impl ScreenHooks for Menu {
    fn enter(&mut self, _: &mut World) {}
}

fn main() {
    ScreenMachine::start(Menu, &mut World).update(&mut World);
}
