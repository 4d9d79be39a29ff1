//! The README's guard, with the slip that it suggests.

use statemachine::machine;

struct Senses {
    hp: u32,
    sees_player: bool,
}

#[machine(
    context(me: &Senses), update(dt: f32), clock = update.dt, noise = event(at: f32),
    any(when(me.hp == 0, reset(Dead))),
)]
enum Guard {
    #[state(initial, when(me.sees_player, goto(Aim)), on(noise, goto(Look { at })))]
    Patrol,
    // The mistake:
    #[state(when(me.sees_player, pop), after(2.0, pop))]
    Look { at: f32, elapsed: f32 },
    #[state(when(!me.sees_player, goto(Patrol)), after(0.5, goto(Fire)))]
    Aim,
    #[state(after(0.25, goto(Aim)))]
    Fire,
    #[state(after(3.0, quit))]
    Dead,
}

fn main() {}
