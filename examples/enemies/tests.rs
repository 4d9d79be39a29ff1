use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use statemachine_bevy::InState;

use crate::armies::WAVE;
use crate::enemy::{
    Alive, Body, EnemyId, EnemyMachine, Gate, Health, March, Rules, Strike, Stunned, WindUp,
};
use crate::report::Kills;
use crate::screens::{self, DEFEAT_TICKS, GATE_STRENGTH, Key, ScreenId, ScreenMachine};
use crate::siege::{self, Blast};
use crate::{game, play};

const WIND_UP_TICKS: u32 = 4;
const STUN_TICKS: u32 = 6;
const DYING_TICKS: u32 = 3;

fn run(app: &mut App, ticks: u32) {
    for _ in 0..ticks {
        app.update();
    }
}

/// Runs one tick, which begins with the key.
fn press(app: &mut App, key: Key) {
    app.world_mut().write_message(key);
    app.update();
}

fn screen(app: &App) -> Option<ScreenId> {
    app.world().resource::<ScreenMachine>().id()
}

fn count<C: Component>(app: &mut App) -> u32 {
    app.world_mut().query::<&C>().iter(app.world()).count().try_into().unwrap()
}

/// One enemy that walks one unit a tick, and no catapult.
struct Duel {
    app: App,
    enemy: Entity,
}

impl Duel {
    fn at_distance(distance: u32) -> Self {
        Self::with(EnemyMachine::starting_at(Alive), distance)
    }

    fn with(machine: EnemyMachine, distance: u32) -> Self {
        let mut app = App::new();
        app.add_plugins((screens::plugin, siege::plugin)).insert_resource(Rules {
            wind_up_ticks: WIND_UP_TICKS,
            stun_ticks: STUN_TICKS,
            dying_ticks: DYING_TICKS,
        });
        press(&mut app, Key::Enter);
        let enemy = app.world_mut().spawn(siege::enemy(machine, Body { distance, speed: 1 })).id();
        Self { app, enemy }
    }

    fn run(&mut self, ticks: u32) {
        run(&mut self.app, ticks);
    }

    /// Runs one tick, at whose end the blast lands.
    fn blast(&mut self, damage: u32) {
        self.app.world_mut().write_message(Blast { distances: 0..100, damage });
        self.run(1);
    }

    fn get<C: Component>(&self) -> &C {
        self.app.world().get(self.enemy).unwrap()
    }

    fn state(&self) -> EnemyId {
        self.get::<EnemyMachine>().id().unwrap()
    }

    fn is_despawned(&self) -> bool {
        self.app.world().get_entity(self.enemy).is_err()
    }

    fn blows(&self) -> u32 {
        self.app.world().resource::<Gate>().blows
    }
}

#[test]
fn an_enemy_marches_to_the_gate_and_strikes_it() {
    let mut duel = Duel::at_distance(5);
    duel.run(4);
    assert_eq!(duel.state(), EnemyId::March);
    duel.run(1);
    assert_eq!(duel.state(), EnemyId::WindUp);
    duel.run(2 * WIND_UP_TICKS);
    assert_eq!((duel.state(), duel.blows()), (EnemyId::WindUp, 1));
    duel.run(1);
    assert_eq!((duel.state(), duel.blows()), (EnemyId::Strike, 2));
}

#[test]
fn a_blast_spares_enemies_elsewhere_on_the_road() {
    let mut duel = Duel::at_distance(200);
    duel.blast(100);
    assert_eq!(duel.state(), EnemyId::March);
    assert_eq!(duel.get::<Health>().0, 100);
}

#[test]
fn a_stun_holds_a_wind_up_where_it_was() {
    let mut duel = Duel::at_distance(1);
    duel.run(WIND_UP_TICKS - 1);
    duel.blast(10);
    assert_eq!(duel.state(), EnemyId::Stunned);
    duel.run(STUN_TICKS);
    assert_eq!((duel.state(), duel.blows()), (EnemyId::WindUp, 0));
    duel.run(1);
    assert_eq!(duel.blows(), 1);
}

#[test]
fn a_second_stun_replaces_the_first() {
    let mut duel = Duel::at_distance(50);
    duel.blast(10);
    duel.blast(10);
    duel.run(STUN_TICKS - 1);
    assert_eq!(duel.state(), EnemyId::Stunned);
    duel.run(1);
    assert_eq!(duel.state(), EnemyId::March);
    assert_eq!(duel.get::<Body>().distance, 49);
}

#[test]
fn the_dying_ignore_blasts_and_despawn_on_time() {
    let mut duel = Duel::at_distance(50);
    duel.blast(100);
    for _ in 0..DYING_TICKS {
        assert_eq!(duel.state(), EnemyId::Dying);
        duel.blast(100);
    }
    assert!(duel.is_despawned());
}

#[test]
fn a_loaded_enemy_goes_on_where_it_was_saved() {
    let saved = [
        Alive.into(),
        WindUp { elapsed: WIND_UP_TICKS - 1 }.into(),
        Stunned { elapsed: STUN_TICKS - 2 }.into(),
    ];
    let mut duel = Duel::with(EnemyMachine::from_stack(saved).unwrap(), 0);
    duel.run(1);
    assert_eq!(count::<InState<Stunned>>(&mut duel.app), 1);
    duel.run(1);
    assert_eq!((duel.state(), duel.blows()), (EnemyId::WindUp, 0));
    duel.run(1);
    assert_eq!(duel.blows(), 1);
}

#[test]
fn an_enemy_that_was_saved_in_its_strike_does_not_land_it_again() {
    let saved = EnemyMachine::from_stack([Alive.into(), Strike::default().into()]);
    let mut duel = Duel::with(saved.unwrap(), 0);
    duel.run(1);
    assert_eq!((duel.state(), duel.blows()), (EnemyId::WindUp, 0));
}

#[test]
fn a_pause_keeps_the_enemies_and_stops_them() {
    let mut duel = Duel::at_distance(50);
    press(&mut duel.app, Key::Escape);
    duel.run(10);
    assert_eq!((screen(&duel.app), duel.get::<Body>().distance), (Some(ScreenId::Paused), 50));
    press(&mut duel.app, Key::Escape);
    assert_eq!((screen(&duel.app), duel.get::<Body>().distance), (Some(ScreenId::Siege), 49));
}

#[test]
fn a_defeat_clears_the_field_and_the_next_siege_is_new() {
    let mut duel = Duel::at_distance(1);
    duel.app.world_mut().resource_mut::<Gate>().blows = GATE_STRENGTH - 1;
    duel.run(1 + WIND_UP_TICKS);
    assert_eq!(screen(&duel.app), Some(ScreenId::Defeat));
    duel.run(DEFEAT_TICKS - 1);
    assert!(duel.is_despawned());
    assert_eq!(screen(&duel.app), Some(ScreenId::Defeat));
    duel.run(1);
    assert_eq!(screen(&duel.app), Some(ScreenId::Title));
    press(&mut duel.app, Key::Enter);
    assert_eq!((screen(&duel.app), duel.blows()), (Some(ScreenId::Siege), 0));
}

#[test]
fn the_filters_follow_a_whole_wave() {
    let mut app = game();
    app.update();
    assert_eq!(count::<EnemyMachine>(&mut app), 0);
    press(&mut app, Key::Enter);
    assert_eq!(count::<InState<March>>(&mut app), WAVE);

    let mut machines = app.world_mut().query::<(&EnemyMachine, Has<InState<Stunned>>)>();
    let mut stuns = 0;
    for _ in 0..100 {
        app.update();
        for (machine, is_marked) in machines.iter(app.world()) {
            assert_eq!(machine.is_active::<Stunned>(), is_marked);
            stuns += u32::from(is_marked);
        }
    }
    assert!(stuns > WAVE);
}

#[test]
fn the_player_sees_every_screen_and_two_games_go_the_same_way() {
    use ScreenId::{Defeat, Paused, Siege, Title};

    let kills = [(); 2].map(|()| {
        let mut app = game();
        app.add_systems(First, play);
        let frames = (0..1_000).map_while(|_| {
            app.update();
            screen(&app)
        });
        let mut screens: Vec<_> = frames.collect();
        screens.dedup();
        assert_eq!(screens, [Siege, Paused, Siege, Defeat, Title]);
        assert_eq!(app.should_exit(), Some(AppExit::Success));
        app.world().resource::<Kills>().0
    });
    assert!(kills[0] > 0);
    assert_eq!(kills[0], kills[1]);
}
