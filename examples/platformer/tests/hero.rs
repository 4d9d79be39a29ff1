//! The hero's machine, with a boss that never moves.

mod common;

use platformer::TICK;
use platformer::arena::LEDGES;
use platformer::body::FLOOR;
use platformer::boss;
use platformer::hero::HeroId::{self, Coyote, Dash, Fall, Idle, Jump, Run, Strike, Stunned};
use platformer::hero::{Button, COYOTE_TIME, DASH_COOLDOWN, HEALTH, Input, STUN_TIME};
use platformer::world::World;

use common::{REST, assert_lasts, hold_until};

const RIGHT: Input = Input { direction: 1.0, ..REST };
const JUMP: Input = Input { jump: true, ..REST };

fn world_with_hero_at(x: f32, y: f32) -> World {
    let mut world = World::new(0);
    world.boss.stop(&mut world.arena);
    (world.arena.hero.x, world.arena.hero.y) = (x, y);
    world
}

fn in_the_open() -> World {
    world_with_hero_at(2.0, FLOOR)
}

fn beside_the_boss() -> World {
    world_with_hero_at(18.0, FLOOR)
}

fn reach(world: &mut World, input: Input, state: HeroId) -> f32 {
    hold_until(world, input, |world| world.hero.id() == Some(state))
}

fn hit(world: &mut World) {
    world.hero.hit(world.arena.hero.area(), &mut world.arena);
}

fn damage_dealt(world: &World) -> u32 {
    boss::HEALTH - world.arena.boss.health
}

#[test]
fn the_hero_runs_only_while_a_direction_is_held() {
    let mut world = in_the_open();
    reach(&mut world, RIGHT, Run);
    reach(&mut world, REST, Idle);
    let stop = world.arena.hero.x;
    world.tick(REST);
    assert!(stop > 2.0);
    assert_eq!(world.arena.hero.x, stop);
}

#[test]
fn a_held_jump_reaches_a_ledge_and_a_tap_does_not() {
    for (input, ground) in [(JUMP, LEDGES[0].top), (REST, FLOOR)] {
        let mut world = world_with_hero_at(LEDGES[0].middle(), FLOOR);
        world.press(Button::Jump);
        reach(&mut world, input, Idle);
        assert_eq!(world.arena.hero.y, ground);
    }
}

#[test]
fn a_jump_still_counts_just_after_a_ledge() {
    let off_the_ledge = || {
        let mut world = world_with_hero_at(LEDGES[0].middle(), LEDGES[0].top);
        reach(&mut world, RIGHT, Coyote);
        world
    };

    let mut world = off_the_ledge();
    world.press(Button::Jump);
    assert_eq!(world.hero.id(), Some(Jump));

    let mut world = off_the_ledge();
    assert_lasts(reach(&mut world, RIGHT, Fall), COYOTE_TIME);
    world.press(Button::Jump);
    assert_eq!(world.hero.id(), Some(Fall));
}

#[test]
fn a_dash_dodges_hits_and_ends_with_no_frame_of_falling() {
    let mut world = in_the_open();
    world.press(Button::Dash);
    hit(&mut world);
    hold_until(&mut world, RIGHT, |world| world.hero.id() != Some(Dash));
    assert_eq!(world.hero.id(), Some(Run));
    assert_eq!(world.arena.hero.health, HEALTH);
    assert!(world.arena.hero.x > 6.0);
}

#[test]
fn the_dash_cools_down_even_under_a_stun() {
    let mut world = in_the_open();
    world.press(Button::Dash);
    reach(&mut world, REST, Idle);
    hit(&mut world);
    while world.hero.id() != Some(Dash) && world.arena.seconds < 5.0 {
        world.tick(REST);
        world.press(Button::Dash);
    }
    // Unlike an `after`, a plain comparison with `elapsed` can lose a tick to rounding.
    let late_by = world.arena.seconds - DASH_COOLDOWN;
    assert!((0.0..1.5 * TICK).contains(&late_by), "{late_by}");
}

#[test]
fn each_press_adds_a_swing_to_the_combo_up_to_three() {
    for (presses, damage) in [(1, 1), (2, 2), (3, 5), (4, 5)] {
        let mut world = beside_the_boss();
        for _ in 0..presses {
            world.press(Button::Attack);
            world.tick(REST);
            reach(&mut world, REST, HeroId::Recover);
        }
        reach(&mut world, REST, Idle);
        assert_eq!(damage_dealt(&world), damage, "{presses} presses");
    }
}

#[test]
fn a_late_press_begins_a_new_combo() {
    let mut world = beside_the_boss();
    for _ in 0..3 {
        world.press(Button::Attack);
        reach(&mut world, REST, Idle);
    }
    assert_eq!(damage_dealt(&world), 3);
}

#[test]
fn a_stun_holds_the_blade_and_ignores_buttons_and_hits() {
    let mut world = beside_the_boss();
    world.press(Button::Attack);
    reach(&mut world, REST, Strike);
    hit(&mut world);
    hit(&mut world);
    world.press(Button::Dash);
    assert_eq!((world.hero.id(), world.arena.hero.health), (Some(Stunned), HEALTH - 1));

    assert_lasts(reach(&mut world, REST, Strike), STUN_TIME);
    assert_eq!(damage_dealt(&world), 0);
    world.tick(REST);
    assert_eq!(damage_dealt(&world), 1);
}

#[test]
fn the_last_hit_ends_the_hero() {
    let mut world = in_the_open();
    world.arena.hero.health = 1;
    hit(&mut world);
    assert_eq!(world.hero.id(), Some(HeroId::Dead));
    assert_lasts(hold_until(&mut world, REST, |world| !world.hero.is_running()), 1.2);
}
