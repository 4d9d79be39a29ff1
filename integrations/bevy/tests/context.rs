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
