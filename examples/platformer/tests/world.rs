//! Whole fights, with nothing but what a player sees and presses.

use platformer::boss::BossId;
use platformer::hero::{Button, Input};
use platformer::world::World;

/// Dashes out of warnings and through charges, hops over waves, and attacks in between.
fn play_well(world: &mut World) {
    let (hero, boss) = (world.arena.hero, world.arena.boss);
    let toward_boss = -world.arena.gap().signum();
    let distance = world.arena.gap().abs();
    let mut direction = 0.0;

    match (world.boss.id(), world.boss.warning().flatten()) {
        (Some(BossId::Charge), _) if distance < 2.5 && toward_boss != boss.facing => {
            direction = toward_boss;
            world.press(Button::Dash);
        }
        (Some(BossId::Brace | BossId::Charge | BossId::Swipe | BossId::Slam), _) => {}
        (_, Some(warning)) if warning.overlaps(hero.area()) => {
            let exits = [warning.left - 0.5, warning.right + 0.5];
            let exits = exits.into_iter().filter(|&x| hero.within_walls(x) == x);
            let nearest = exits.map(|x| x - hero.x).min_by(|a, b| a.abs().total_cmp(&b.abs()));
            direction = nearest.unwrap().signum();
            world.press(Button::Dash);
        }
        (_, Some(_)) => {}
        _ if distance > 2.6 || hero.facing != toward_boss => direction = toward_boss,
        (Some(BossId::Rest), _) => world.press(Button::Attack),
        _ => {}
    }

    let mut waves = world.arena.waves.iter();
    if waves.any(|wave| (0.0..3.0).contains(&((hero.x - wave.x) * wave.direction))) {
        world.press(Button::Jump);
    }
    world.tick(Input { direction, jump: false });
}

fn fight(seed: u64, play: impl Fn(&mut World)) -> World {
    let mut world = World::new(seed);
    while world.outcome().is_none() {
        play(&mut world);
        assert!(world.arena.seconds < 300.0, "no end to fight {seed}");
    }
    world
}

#[test]
fn a_player_who_heeds_the_warnings_wins() {
    for seed in 0..10 {
        let world = fight(seed, play_well);
        assert!(world.hero.is_running(), "seed {seed}");
    }
}

#[test]
fn a_player_who_only_attacks_loses() {
    for seed in 0..10 {
        let world = fight(seed, |world| {
            world.press(Button::Attack);
            world.tick(Input { direction: -world.arena.gap().signum(), jump: false });
        });
        assert!(world.boss.is_running(), "seed {seed}");
    }
}
