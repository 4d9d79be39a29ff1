use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use statemachine::Step;

use crate::enemy::{Body, EnemyId, EnemyMachine, Health, Rules, Stepped};
use crate::report::Report;
use crate::siege::{self, Blast, Gate};
use crate::{ENEMIES, battle};

const SWING_TICKS: u32 = 4;
const STUN_TICKS: u32 = 6;
const DYING_TICKS: u32 = 3;

/// One enemy that walks one unit a tick, and no catapult.
struct Duel {
    app: App,
    enemy: Entity,
}

impl Duel {
    fn at_distance(distance: u32) -> Self {
        let mut app = App::new();
        app.add_plugins(siege::plugin).insert_resource(Rules {
            swing_ticks: SWING_TICKS,
            stun_ticks: STUN_TICKS,
            dying_ticks: DYING_TICKS,
        });
        let body = Body { distance, speed: 1 };
        let enemy = app.world_mut().spawn((EnemyMachine::default(), body)).id();
        Self { app, enemy }
    }

    fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.app.update();
        }
    }

    /// Runs one tick, at whose end the blast lands.
    fn blast(&mut self, damage: u32) {
        let distances = 0..100;
        let blast = Blast { distances, damage };
        self.app.world_mut().write_message(blast);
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
fn the_manager_brings_its_required_components() {
    let mut world = World::new();
    let enemy = world.spawn(EnemyMachine::default());
    assert!(enemy.contains::<Body>());
    assert!(enemy.contains::<Health>());
}

#[test]
fn an_enemy_marches_to_the_gate_and_strikes_it() {
    let mut duel = Duel::at_distance(5);
    duel.run(4);
    assert_eq!(duel.state(), EnemyId::March);
    duel.run(1);
    assert_eq!(duel.state(), EnemyId::Attack);
    duel.run(2 * SWING_TICKS);
    assert_eq!(duel.blows(), 2);
}

#[test]
fn a_blast_spares_enemies_elsewhere_on_the_road() {
    let mut duel = Duel::at_distance(200);
    duel.blast(100);
    assert_eq!(duel.state(), EnemyId::March);
    assert_eq!(duel.get::<Health>().0, 100);
}

#[test]
fn a_stun_holds_a_swing_where_it_was() {
    let mut duel = Duel::at_distance(1);
    duel.run(SWING_TICKS - 1);
    duel.blast(10);
    assert_eq!(duel.state(), EnemyId::Stunned);
    duel.run(STUN_TICKS);
    assert_eq!((duel.state(), duel.blows()), (EnemyId::Attack, 0));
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
fn every_step_becomes_a_message() {
    let mut duel = Duel::at_distance(1);
    let mut steps = Vec::new();
    for damage in [60, 60, 0, 0, 0] {
        duel.blast(damage);
        let mut messages = duel.app.world_mut().resource_mut::<Messages<Stepped>>();
        for Stepped { entity, change } in messages.drain() {
            assert_eq!(entity, duel.enemy);
            steps.push((change.step, change.to));
        }
    }
    assert_eq!(
        steps,
        [
            (Step::Start, Some(EnemyId::March)),
            (Step::Goto, Some(EnemyId::Attack)),
            (Step::Push, Some(EnemyId::Stunned)),
            (Step::Reset, Some(EnemyId::Dying)),
            (Step::Quit, None),
        ]
    );
}

#[test]
fn the_report_follows_the_whole_army_until_it_is_gone() {
    let mut app = battle();
    let mut machines = app.world_mut().query::<&EnemyMachine>();
    for _ in 0..20 {
        for _ in 0..20 {
            app.update();
        }
        let report = app.world().resource::<Report>();
        for state in EnemyId::ALL {
            let in_state = |machine: &&EnemyMachine| machine.id() == Some(state);
            let count = machines.iter(app.world()).filter(in_state).count();
            assert_eq!(report.enemies_in(state), count, "{state}");
        }
    }

    assert_eq!(app.should_exit(), Some(AppExit::Success));
    let report = app.world().resource::<Report>();
    for step in [Step::Start, Step::Reset, Step::Quit] {
        assert_eq!(report.steps(step), ENEMIES as usize, "{step}");
    }
}

#[test]
fn two_battles_go_the_same_way() {
    let (mut first, mut second) = (battle(), battle());
    for _ in 0..100 {
        first.update();
        second.update();
    }
    assert_eq!(first.world().resource::<Report>(), second.world().resource::<Report>());
}
