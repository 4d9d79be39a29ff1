use platformer::hero::Input;
use platformer::world::World;

pub const REST: Input = Input { direction: 0.0, jump: false };

/// Holds `input` until `done`, and gives the seconds that it took.
pub fn hold_until(world: &mut World, input: Input, done: impl Fn(&World) -> bool) -> f32 {
    let start = world.arena.seconds;
    while !done(world) {
        world.tick(input);
        assert!(world.arena.seconds - start < 30.0, "stuck in {world:#?}");
    }
    world.arena.seconds - start
}

/// To the tick.
#[track_caller]
pub fn assert_lasts(seconds: f32, expected: f32) {
    assert!((seconds - expected).abs() < platformer::TICK / 2.0, "{seconds}, not {expected}");
}
