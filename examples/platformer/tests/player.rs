//! The player's machine, in small made-up levels.

use platformer::TICK;
use platformer::body::Body;
use platformer::history::History;
use platformer::player::PlayerId::{self, Fall, Idle, Jump, Walk};
use platformer::player::{Airborne, Grounded, Input, JUMP_COOLDOWN};
use platformer::world::World;
use std::collections::HashSet;

const FLOOR: &str = "\
P..................F
####################";

const REST: Input = Input { direction: 0.0, jump: false };
const RIGHT: Input = Input { direction: 1.0, ..REST };
const JUMP: Input = Input { jump: true, ..REST };

fn hold(world: &mut World, input: Input, seconds: f32) {
    for _ in 0..(seconds / TICK) as u32 {
        world.tick(input);
    }
}

fn hold_until(world: &mut World, input: Input, state: PlayerId) {
    let start = world.seconds;
    while world.player.id() != Some(state) {
        world.tick(input);
        assert!(world.seconds - start < 5.0, "never reached {state}");
    }
}

fn states_entered(world: &World) -> Vec<PlayerId> {
    let changes = world.history.newest_first();
    let mut states: Vec<_> = changes.filter_map(|change| change.to).collect();
    states.reverse();
    states
}

#[test]
fn the_player_walks_only_while_a_direction_is_held() {
    let mut world = World::new(FLOOR);
    hold(&mut world, RIGHT, 0.5);
    let stop = world.body.x;
    hold(&mut world, REST, 0.5);
    assert!(stop > 3.0);
    assert_eq!(world.body.x, stop);
    assert_eq!(states_entered(&world), [Idle, Walk, Idle]);
}

#[test]
fn both_grounded_states_can_jump() {
    for (input, state) in [(REST, Idle), (RIGHT, Walk)] {
        let mut world = World::new(FLOOR);
        hold_until(&mut world, input, state);
        world.tick(JUMP);
        assert_eq!(world.player.id(), Some(Jump), "from {state}");
        assert!(world.player.is_active::<Airborne>());
    }
}

#[test]
fn gravity_brings_a_jump_back_to_where_it_began() {
    let mut world = World::new(FLOOR);
    let start = world.body;
    hold_until(&mut world, JUMP, Fall);
    hold_until(&mut world, JUMP, Idle);
    assert_eq!(world.body, start);
    assert_eq!(states_entered(&world), [Idle, Jump, Fall, Idle]);
}

#[test]
fn holding_jump_goes_higher_than_tapping_it() {
    let [held, tapped] = [JUMP, REST].map(|input| {
        let mut world = World::new(FLOOR);
        let floor = world.body.y;
        world.tick(JUMP);
        hold_until(&mut world, input, Fall);
        floor - world.body.y
    });
    assert!(tapped < 2.0 && 2.0 < held, "{tapped} and {held} tiles");
}

#[test]
fn the_cooldown_runs_from_the_landing_through_idle_and_walk() {
    let mut world = World::new(FLOOR);
    hold_until(&mut world, JUMP, Fall);
    hold_until(&mut world, JUMP, Idle);
    let landing = world.seconds;
    hold(&mut world, RIGHT, JUMP_COOLDOWN / 2.0);
    hold_until(&mut world, JUMP, Jump);
    assert!(states_entered(&world).ends_with(&[Idle, Walk, Idle, Jump]));
    assert!((world.seconds - landing - JUMP_COOLDOWN).abs() < 2.0 * TICK);
}

#[test]
fn walking_off_a_ledge_falls_with_no_jump() {
    let mut world = World::new("P...F\n#....");
    hold_until(&mut world, RIGHT, Fall);
    hold(&mut world, JUMP, 0.1);
    assert_eq!(states_entered(&world), [Idle, Walk, Fall]);
}

#[test]
fn a_wall_stops_a_walk() {
    let mut world = World::new("P.#F\n####");
    hold(&mut world, RIGHT, 1.0);
    assert_eq!(world.body.x + Body::SIZE, 2.0);
    assert!(world.player.is_active::<Grounded>());
}

#[test]
fn a_ceiling_ends_a_jump() {
    let mut world = World::new("##\nPF\n##");
    hold_until(&mut world, JUMP, Fall);
    assert!((1.0..1.1).contains(&world.body.y));
}

#[test]
fn each_state_has_its_own_colour_and_so_has_the_cooldown() {
    let mut world = World::new(FLOOR);
    let path = [(REST, Idle), (RIGHT, Walk), (JUMP, Jump), (REST, Fall), (REST, Idle)];
    let colours = path.map(|(input, state)| {
        hold_until(&mut world, input, state);
        world.player.colour().unwrap()
    });
    assert_eq!(HashSet::from(colours).len(), path.len());
}

#[test]
fn the_history_keeps_only_the_newest_steps() {
    let mut world = World::new(FLOOR);
    for _ in 0..History::LENGTH {
        world.tick(RIGHT);
        world.tick(REST);
    }
    world.tick(JUMP);
    let states = states_entered(&world);
    assert_eq!(states.len(), History::LENGTH);
    assert_eq!(states.last(), Some(&Jump));
}
