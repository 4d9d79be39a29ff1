//! Each kind of parameter that the plugin finds for `enter` and `exit`.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use statemachine::machine;
use statemachine_bevy::MachinePlugin;

use crate::log::{self, Log};

#[derive(Component)]
struct Size(u32);

#[derive(Component, Default)]
struct Growth(u32);

#[derive(Resource)]
struct Rate(u32);

#[derive(SystemParam)]
struct Pond<'w, 's> {
    commands: Commands<'w, 's>,
    log: ResMut<'w, Log>,
}

#[machine(
    bevy,
    context(me: Entity, pond: &mut Pond, size: &Size, growth: &mut Growth, rate: &Res<Rate>),
    derive(Component),
    attr(require(Growth)),
)]
enum Slime {
    #[state(initial)]
    Splitting,
}

impl SlimeHooks for Splitting {
    fn enter(
        &mut self,
        _: Entity,
        pond: &mut Pond,
        size: &Size,
        growth: &mut Growth,
        rate: &Res<Rate>,
    ) {
        growth.0 = size.0 * rate.0;
        if size.0 > 1 {
            pond.commands.spawn((SlimeMachine::starting_at(Splitting), Size(size.0 - 1)));
        }
    }

    fn exit(&mut self, me: Entity, pond: &mut Pond, size: &Size, _: &mut Growth, _: &Res<Rate>) {
        pond.log.note(format!("{me} was {}", size.0));
    }
}

fn pond() -> App {
    let mut app = App::new();
    app.add_plugins(MachinePlugin::<SlimeMachine>::default().stop_on_despawn());
    app.init_resource::<Log>().insert_resource(Rate(10)).update();
    app
}

fn growths(app: &mut App) -> Vec<u32> {
    let mut growths = app.world_mut().query::<&Growth>();
    let mut growths: Vec<_> = growths.iter(app.world()).map(|growth| growth.0).collect();
    growths.sort_unstable();
    growths
}

#[test]
fn a_hook_can_spawn_more_of_its_own_machine() {
    let mut app = pond();
    app.world_mut().spawn((SlimeMachine::starting_at(Splitting), Size(3)));
    assert_eq!(growths(&mut app), [10, 20, 30]);
}

#[test]
fn a_component_may_come_just_after_the_machine() {
    let mut app = pond();
    app.world_mut().spawn(SlimeMachine::starting_at(Splitting)).insert(Size(1));
    app.update();
    assert_eq!(growths(&mut app), [10]);
}

#[test]
fn exit_sees_the_components_of_an_entity_that_is_being_despawned() {
    let mut app = pond();
    let slime = app.world_mut().spawn((SlimeMachine::starting_at(Splitting), Size(1))).id();
    app.world_mut().despawn(slime);
    assert_eq!(log::take(&mut app), [format!("{slime} was 1")]);
}

#[test]
#[should_panic = "context::Size` is neither on its entity nor a resource"]
fn a_missing_component_is_named() {
    let mut app = pond();
    app.world_mut().spawn(SlimeMachine::starting_at(Splitting));
    app.update();
}

#[test]
#[should_panic = "cannot begin without its context"]
fn a_missing_resource_is_an_error() {
    let mut app = pond();
    app.world_mut().remove_resource::<Rate>();
    app.world_mut().spawn((SlimeMachine::starting_at(Splitting), Size(1)));
    app.update();
}

#[test]
fn the_context_can_be_the_world() {
    #[machine(bevy, context(me: Entity, world: &mut World), derive(Component))]
    enum Seed {
        #[state(initial)]
        Planted,
    }

    #[machine(bevy, context(world: &World), derive(Component))]
    enum Scale {
        #[state(initial)]
        Reading { rate: u32 },
    }

    impl SeedHooks for Planted {
        fn enter(&mut self, me: Entity, world: &mut World) {
            world
                .entity_mut(me)
                .insert((Growth(7), ScaleMachine::starting_at(Reading { rate: 0 })));
        }
    }

    impl ScaleHooks for Reading {
        fn enter(&mut self, world: &World) {
            self.rate = world.resource::<Rate>().0;
        }
    }

    let mut app = pond();
    app.add_plugins(MachinePlugin::<SeedMachine>::default());
    app.add_plugins(MachinePlugin::<ScaleMachine>::default());
    let seed = app.world_mut().spawn(SeedMachine::starting_at(Planted)).id();
    let seed = app.world().entity(seed);
    assert!(seed.get::<SeedMachine>().unwrap().is_running());
    assert_eq!(seed.get::<ScaleMachine>().unwrap().find::<Reading>().unwrap().rate, 10);
    assert_eq!(growths(&mut app), [7]);
}

#[test]
fn a_component_of_its_own_can_stand_beside_a_query_for_that_of_others() {
    #[derive(Component)]
    struct Player;

    #[derive(Component)]
    struct Boss;

    type Rivals<'w, 's> = Query<'w, 's, &'static Size, Or<(With<Player>, With<Boss>)>>;
    type Bystanders<'w, 's> = Query<'w, 's, &'static Size, Without<MimicMachine>>;

    #[machine(
        bevy,
        context(size: &mut Size, rivals: &Rivals, all: &Bystanders, log: &mut Log),
        derive(Component),
    )]
    enum Mimic {
        #[state(initial)]
        Copying,
    }

    impl MimicHooks for Copying {
        fn enter(&mut self, size: &mut Size, rivals: &Rivals, all: &Bystanders, _: &mut Log) {
            size.0 = rivals.single().unwrap().0 + all.iter().map(|size| size.0).sum::<u32>();
        }

        fn exit(&mut self, size: &mut Size, _: &Rivals, _: &Bystanders, log: &mut Log) {
            log.note(size.0.to_string());
        }
    }

    let mut app = pond();
    app.add_plugins(MachinePlugin::<MimicMachine>::default().stop_on_despawn());
    app.world_mut().spawn((Player, Size(5)));
    app.world_mut().spawn(Size(100));
    app.world_mut().spawn((MimicMachine::starting_at(Copying), Size(0))).despawn();
    assert_eq!(log::take(&mut app), ["110"]);
}

#[test]
fn the_hooks_that_the_plugin_runs_can_query_their_own_type_of_machine() {
    #[machine(bevy, context(flock: &Query<&BirdMachine>, log: &mut Log), derive(Component))]
    enum Bird {
        #[state(initial)]
        Flying,
    }

    impl BirdHooks for Flying {
        fn exit(&mut self, flock: &Query<&BirdMachine>, log: &mut Log) {
            log.note(flock.iter().filter(|bird| bird.is_running()).count().to_string());
        }
    }

    let mut app = pond();
    app.add_plugins(MachinePlugin::<BirdMachine>::default().stop_on_despawn());
    let birds = [(); 3].map(|()| app.world_mut().spawn(BirdMachine::starting_at(Flying)).id());
    app.world_mut().despawn(birds[0]);
    assert_eq!(log::take(&mut app), ["2"]);
}

#[test]
fn a_component_is_found_on_an_entity_that_the_user_has_disabled() {
    #[derive(Component)]
    struct Pooled;

    let mut app = App::new();
    app.world_mut().register_disabling_component::<Pooled>();
    app.add_plugins(MachinePlugin::<SlimeMachine>::default().stop_on_despawn());
    app.init_resource::<Log>().insert_resource(Rate(10)).update();
    let slime = app.world_mut().spawn((SlimeMachine::starting_at(Splitting), Size(1), Pooled)).id();
    assert_eq!(app.world().get::<Growth>(slime).unwrap().0, 10);
    app.world_mut().despawn(slime);
    assert_eq!(log::take(&mut app), [format!("{slime} was 1")]);
}
