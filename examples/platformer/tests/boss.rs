//! The boss's machine, against a hero who stands still.

mod common;

use platformer::body::FLOOR;
use platformer::boss::BossId::{self, Charge, Pick, Raise, Rest, Roar, Slam, Swipe};
use platformer::boss::HEALTH;
use platformer::world::World;
use std::collections::BTreeSet;

use common::{REST, assert_lasts, hold_until};

/// The boss's health in each phase.
const PHASES: [u32; 2] = [HEALTH, HEALTH / 2];

fn fight(seed: u64, health: u32) -> World {
    let mut world = World::new(seed);
    world.arena.boss.health = health;
    world.arena.hero.health = 1000;
    world
}

fn reach(world: &mut World, state: BossId) -> f32 {
    hold_until(world, REST, |world| world.boss.id() == Some(state))
}

#[test]
fn every_attack_is_announced_in_time_and_hurts_once_where_it_said() {
    for health in PHASES {
        let mut attacks = BTreeSet::new();
        for seed in 0..10 {
            let mut world = fight(seed, health);
            for _ in 0..5 {
                hold_until(&mut world, REST, |world| world.boss.warning() != Some(None));
                let warning = world.boss.warning().flatten().unwrap();
                let is_in_danger = warning.overlaps(world.arena.hero.area());
                let before = world.arena.hero.health;

                let notice =
                    hold_until(&mut world, REST, |world| world.boss.warning() == Some(None));
                assert!(notice > 0.45, "{notice} seconds");
                attacks.extend(world.boss.id());
                reach(&mut world, Rest);
                hold_until(&mut world, REST, |world| world.boss.id() != Some(Rest));
                assert_eq!(before - world.arena.hero.health, u32::from(is_in_danger));
            }
        }
        assert_eq!(attacks, [Swipe, Charge, Slam].into());
    }
}

#[test]
fn choosing_an_attack_takes_no_frame() {
    let mut world = fight(0, HEALTH / 2);
    let mut choices = 0;
    while choices < 20 {
        let before = world.boss.id();
        world.tick(REST);
        assert_ne!(world.boss.id(), Some(Pick));
        let step = world.arena.boss_steps.newest_first().next().unwrap();
        choices += u32::from(world.boss.id() != before && step.by == Some(Pick));
        assert!(world.arena.seconds < 100.0);
    }
}

#[test]
fn at_half_health_the_boss_roars_once() {
    let roars = |health| {
        let mut world = fight(0, health);
        let mut roars = 0;
        while world.arena.seconds < 20.0 {
            let before = world.boss.id();
            world.tick(REST);
            roars += u32::from(before != Some(Roar) && world.boss.id() == Some(Roar));
        }
        roars
    };
    assert_eq!([HEALTH / 2 + 1, HEALTH / 2].map(roars), [0, 1]);
}

#[test]
fn the_second_phase_is_faster_and_sends_waves() {
    for (health, wind_up, waves) in [(HEALTH, 0.7, 0), (HEALTH / 2, 0.5, 2)] {
        let mut world = fight(0, health);
        reach(&mut world, Raise);
        assert_lasts(reach(&mut world, Swipe), wind_up);
        reach(&mut world, Slam);
        assert_eq!(world.arena.waves.len(), waves);
    }
}

#[test]
fn a_boss_that_is_slain_in_a_leap_drops_and_never_slams() {
    let mut world = fight(0, HEALTH);
    hold_until(&mut world, REST, |world| world.arena.boss.y < FLOOR - 2.0);
    let (x, health) = (world.arena.boss.x, world.arena.hero.health);
    world.arena.boss.health = 0;
    hold_until(&mut world, REST, |world| !world.boss.is_running());
    assert_eq!((world.arena.boss.x, world.arena.boss.y), (x, FLOOR));
    assert_eq!(world.arena.hero.health, health);
}
