//! The README's guard, played from a script: `cargo run --example quickstart`.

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
    #[state(initial, when(me.sees_player, goto(Aim)), on(noise, push(Look { at })))]
    Patrol,
    #[state(when(me.sees_player, pop), after(2.0, pop))] // the patrol waits beneath
    Look { at: f32, elapsed: f32 },
    #[state(when(!me.sees_player, goto(Patrol)), after(0.5, goto(Fire)))]
    Aim,
    #[state(after(0.25, goto(Aim)))]
    Fire,
    #[state(after(3.0, quit))]
    Dead,
}

impl GuardHooks for Fire {
    fn enter(&mut self, _: &Senses) {
        println!("Bang!");
    }
}

const DT: f32 = 1.0 / 60.0;

fn main() {
    let mut me = Senses { hp: 3, sees_player: false };
    let mut guard = GuardMachine::start(Patrol, &me);

    println!("A twig snaps.");
    guard.noise(12.0, &me);
    play(&mut guard, 3.0, &me);

    println!("The player steps out.");
    me.sees_player = true;
    play(&mut guard, 1.5, &me);

    println!("The player shoots back.");
    me.hp = 0;
    play(&mut guard, 4.0, &me);
}

/// Runs the game loop for some `seconds`, and prints the stack whenever it changes.
fn play(guard: &mut GuardMachine, seconds: f32, me: &Senses) {
    let mut shown = None;
    for frame in 1..=(seconds / DT).round() as u16 {
        guard.update(DT, me);
        let stack: Vec<GuardId> = guard.stack().map(Guard::id).collect();
        if shown.as_ref() != Some(&stack) {
            print!("  {:.1} s: {stack:?}", f32::from(frame) * DT);
            match guard.find::<Look>() {
                Some(look) => println!(", towards x = {}", look.at),
                None => println!(),
            }
            shown = Some(stack);
        }
    }
}
