//! Each other constructor of `Next`, without its edge.

use statemachine::{Next, machine};

#[machine]
enum Screen {
    #[state(initial, goto(Playing))]
    Menu,
    #[state(push(Paused), goto(Menu))]
    Playing,
    #[state(pop)]
    Paused,
}

impl ScreenHooks for Menu {}
impl ScreenHooks for Playing {}
impl ScreenHooks for Paused {}

impl From<Menu> for Paused {
    fn from(_: Menu) -> Self {
        Self
    }
}

fn goto_into() -> Next<Screen, Menu> {
    // The mistake:
    Next::goto_into::<Paused>()
}

fn goto_with() -> Next<Screen, Menu> {
    // The mistake:
    Next::goto_with::<Playing>(3)
}

fn push() -> Next<Screen, Menu> {
    // The mistake:
    Next::push(Paused)
}

fn pop() -> Next<Screen, Menu> {
    // The mistake:
    Next::pop()
}

fn pop_with() -> Next<Screen, Menu> {
    // The mistake:
    Next::pop_with(true)
}

fn reset() -> Next<Screen, Menu> {
    // The mistake:
    Next::reset(Playing)
}

fn quit() -> Next<Screen, Menu> {
    // The mistake:
    Next::quit()
}

fn quit_with() -> Next<Screen, Menu> {
    // The mistake:
    Next::quit_with(())
}

fn main() {}
