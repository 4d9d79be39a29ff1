//! Winning and losing, with nothing but the inputs that a player has.

use platformer::body::Body;
use platformer::level::MAP;
use platformer::player::{Grounded, Input};
use platformer::world::World;

/// Steers toward the middle of `column`, and stops there.
fn toward(world: &World, column: u8, jump: bool) -> Input {
    let gap = f32::from(column) + 0.5 - (world.body.x + Body::SIZE / 2.0);
    let direction = if gap.abs() < 0.1 { 0.0 } else { gap.signum() };
    Input { direction, jump }
}

fn steer_until(world: &mut World, column: u8, jump: bool, done: impl Fn(&World) -> bool) {
    let deadline = world.seconds + 5.0;
    while !done(world) {
        world.tick(toward(world, column, jump));
        assert!(world.seconds < deadline, "stuck short of column {column}");
    }
}

fn is_grounded(world: &World) -> bool {
    world.player.is_active::<Grounded>()
}

fn walk_to(world: &mut World, column: u8) {
    steer_until(world, column, false, |world| {
        is_grounded(world) && toward(world, column, false).direction == 0.0
    });
}

fn jump_to(world: &mut World, column: u8) {
    // Waits out the cooldown on the spot, so as not to walk off the edge.
    let here = world.body.x as u8;
    steer_until(world, here, true, |world| !is_grounded(world));
    steer_until(world, column, true, is_grounded);
}

#[test]
fn the_level_can_be_won_without_a_fall() {
    let mut world = World::new(MAP);
    let jumps = [
        // Along the ground to the far coin, and back.
        (7, 10),
        (12, 14),
        (17, 21),
        (23, 23),
        (21, 17),
        // Up the platforms to the left.
        (17, 15),
        (14, 11),
        (9, 6),
        (3, 3),
        // Along the top to the flag.
        (6, 9),
        (11, 14),
        (15, 15),
        (16, 20),
    ];
    for (take_off, landing) in jumps {
        walk_to(&mut world, take_off);
        jump_to(&mut world, landing);
    }
    assert!(!world.is_won());
    walk_to(&mut world, 23);
    assert!(world.is_won(), "coins left: {:?}", world.level.coins);
    assert_eq!(world.falls, 0);
}

#[test]
fn the_flag_counts_only_after_the_last_coin() {
    let mut world = World::new("PF.o\n####");
    walk_to(&mut world, 1);
    assert!(!world.is_won());
    walk_to(&mut world, 3);
    assert!(!world.is_won());
    walk_to(&mut world, 1);
    assert!(world.is_won());
}

#[test]
fn a_pit_sends_the_player_back_to_the_start_with_the_coins() {
    let mut world = World::new("Po...F\n##...#");
    let start = world.body;
    steer_until(&mut world, 3, false, |world| world.falls == 1);
    world.tick(Input::default());
    assert_eq!(world.body, start);
    assert!(is_grounded(&world));
    assert!(world.level.coins.is_empty());
}
