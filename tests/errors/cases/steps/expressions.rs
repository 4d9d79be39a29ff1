//! The error is the same wherever the step stands in an expression.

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

fn in_ok() -> Result<Next<Screen, Menu>, ()> {
    // The mistake:
    Ok(Next::goto(Paused))
}

fn in_match(key: char) -> Next<Screen, Menu> {
    match key {
        // The mistake:
        'p' => Next::goto(Paused),
        's' => Next::goto(Playing),
        _ => Next::stay(),
    }
}

fn in_let() -> Next<Screen, Menu> {
    // The mistake:
    let next = Next::goto(Paused);
    next
}

fn in_closure(key: Option<char>) -> Next<Screen, Menu> {
    // The mistake:
    key.map_or(Next::stay(), |_| Next::goto(Paused))
}

fn with_no_from_either() -> Next<Screen, Menu> {
    // The mistake:
    Next::goto_into::<Paused>()
}

fn main() {}
