//! Whole games that are saved as scenes, and loaded.
//!
//! The scenes in `pinned/` were written before stacks were marked with `has_begun`, and must load
//! for ever. They name the types of this module.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_reflect::{Reflect, ReflectDeserialize, ReflectSerialize};
use bevy_state::prelude::*;
use bevy_world_serialization::serde::{DynamicWorldSerializer, WorldDeserializer};
use bevy_world_serialization::{DynamicWorld, DynamicWorldBuilder, WorldAsset};
use serde::de::DeserializeSeed;
use serde::{Deserialize, Serialize};
use statemachine::{Next, machine};
use statemachine_bevy::{ApplyStep, InState, MachinePlugin, ScreensPlugin};

use crate::log::{self, Log, note};
use crate::scenes::{NoAssets, parse};

#[derive(Component, Reflect, Clone)]
#[reflect(Component)]
struct Rounds(u32);

#[machine(bevy, context(rounds: &mut Rounds), derive(Component, Reflect), attr(reflect(Component)))]
enum Gun {
    #[state(initial, goto(Recoil))]
    Ready,
    #[state(goto(Ready))]
    Recoil { kick: u32 },
}

impl GunHooks for Ready {
    fn enter(&mut self, rounds: &mut Rounds) {
        rounds.0 = 6;
    }
}

impl GunHooks for Recoil {
    fn enter(&mut self, rounds: &mut Rounds) {
        rounds.0 -= 1;
    }
}

#[machine(bevy, derive(Resource, Reflect), attr(reflect(Resource)), id(derive(States, Reflect)))]
enum Screen {
    #[state(initial, goto(Level))]
    Title,
    #[state(push(Paused))]
    Level { number: u32 },
    #[state(pop)]
    Paused,
}

impl ScreenHooks for Title {}
impl ScreenHooks for Level {}
impl ScreenHooks for Paused {}

fn game_with(screens: MachinePlugin<ScreenMachine>) -> App {
    let mut app = App::new();
    let guns = MachinePlugin::<GunMachine>::default().filter::<InState<Recoil>>();
    app.add_plugins((guns, screens, ScreensPlugin::<ScreenMachine>::default()));
    app.register_type::<GunMachine>().register_type::<Rounds>();
    app.register_type::<ScreenMachine>().register_type::<DespawnOnExit<ScreenId>>();
    app.init_resource::<ScreenMachine>().init_resource::<Log>().update();
    app
}

fn game() -> App {
    game_with(MachinePlugin::default())
}

/// Begins a level, in which a gun has just fired.
fn play(app: &mut App) -> Entity {
    let mut commands = app.world_mut().commands();
    commands.apply_step(Next::<Screen, Title>::goto(Level { number: 3 }));
    let gun = (GunMachine::starting_at(Ready), Rounds(0), DespawnOnExit(ScreenId::Level));
    let gun = commands.spawn(gun).apply_step(Next::<Gun, Ready>::goto(Recoil { kick: 2 })).id();
    app.world_mut().flush();
    app.update();
    gun
}

fn save(app: &App, entity: Entity) -> DynamicWorld {
    let registry = app.world().resource::<AppTypeRegistry>().read();
    let scene = DynamicWorldBuilder::from_world(app.world(), &registry).deny_all_resources();
    scene.allow_resource::<ScreenMachine>().extract_entity(entity).extract_resources().build()
}

fn parse_binary(app: &App, bytes: &[u8]) -> DynamicWorld {
    let type_registry = &app.world().resource::<AppTypeRegistry>().read();
    WorldDeserializer { type_registry, load_from_path: &mut NoAssets }
        .deserialize(&mut postcard::Deserializer::from_bytes(bytes))
        .unwrap()
}

/// The scene as it is, and after a trip through each of a text and a binary format.
fn in_each_form(app: &App, scene: DynamicWorld) -> [DynamicWorld; 3] {
    let registry = app.world().resource::<AppTypeRegistry>().clone();
    let text = scene.serialize(&registry.read()).unwrap();
    let bytes = postcard::to_allocvec(&DynamicWorldSerializer::new(&scene, &registry.read()));
    [scene, parse(app, &text).unwrap(), parse_binary(app, &bytes.unwrap())]
}

fn load(app: &mut App, scene: &DynamicWorld) {
    scene.write_to_world(app.world_mut(), &mut Default::default()).unwrap();
    app.update();
}

/// Each gun's rounds, and whether it is marked as in its recoil.
fn guns(app: &mut App) -> Vec<(u32, bool)> {
    let mut guns = app.world_mut().query::<(&Rounds, Has<InState<Recoil>>)>();
    guns.iter(app.world()).map(|(rounds, is_marked)| (rounds.0, is_marked)).collect()
}

fn assert_resumes(scene: &DynamicWorld) {
    let mut app = game();
    app.add_systems(OnEnter(ScreenId::Level), note("level"));
    load(&mut app, scene);
    assert_eq!((guns(&mut app), log::take(&mut app)), (vec![(5, true)], vec!["level".into()]));
    assert_eq!(app.world().resource::<ScreenMachine>().find::<Level>().unwrap().number, 3);
    let mut machines = app.world_mut().query::<&GunMachine>();
    assert_eq!(machines.single(app.world()).unwrap().find::<Recoil>().unwrap().kick, 2);
}

#[test]
fn a_gun_that_was_saved_in_its_recoil_spends_no_round_on_loading() {
    let mut app = game();
    let gun = play(&mut app);
    in_each_form(&app, save(&app, gun)).iter().for_each(assert_resumes);

    app.world_mut().entity_mut(gun).clone_and_spawn();
    app.update();
    assert_eq!(guns(&mut app), [(5, true); 2]);
}

#[test]
fn at_its_initial_state_a_prefab_begins_and_a_save_does_not() {
    let mut app = game();
    let gun = (GunMachine::starting_at(Ready), Rounds(0));
    let gun = app.world_mut().spawn(gun).insert(Rounds(1)).id();
    let saved = save(&app, gun);
    app.world_mut().entity_mut(gun).insert(GunMachine::STOPPED);
    *app.world_mut().get_mut(gun).unwrap() = GunMachine::starting_at(Ready);
    for (scene, rounds) in [(saved, 1), (save(&app, gun), 6)] {
        for scene in in_each_form(&app, scene) {
            let mut app = game();
            load(&mut app, &scene);
            assert_eq!(guns(&mut app), [(rounds, false)]);
        }
    }
}

#[test]
fn a_prefab_that_is_a_world_begins() {
    let (mut app, mut prefab) = (game(), World::new());
    prefab.spawn((GunMachine::starting_at(Ready), Rounds(0)));
    let registry = app.world().resource::<AppTypeRegistry>().clone();
    let prefab = WorldAsset::new(prefab);
    prefab.write_to_world_with(app.world_mut(), &mut Default::default(), &registry).unwrap();
    app.update();
    assert_eq!(guns(&mut app), [(6, false)]);
}

#[test]
fn pinned_saves_load() {
    assert_resumes(&parse(&game(), include_str!("pinned/unmarked_save.scn.ron")).unwrap());
    assert_resumes(&parse_binary(&game(), include_bytes!("pinned/unmarked_save.postcard")));
}

#[test]
fn a_pinned_prefab_begins() {
    let mut app = game();
    let prefab = parse(&app, include_str!("pinned/unmarked_prefab.scn.ron")).unwrap();
    load(&mut app, &prefab);
    assert_eq!(guns(&mut app), [(6, false)]);
}

#[test]
fn a_scene_that_is_loaded_from_the_pause_menu_keeps_its_entities() {
    let reentering = MachinePlugin::default().reenter_on_load();
    for (screens, told) in [(MachinePlugin::default(), &[][..]), (reentering, &["exit", "enter"])] {
        let mut app = game_with(screens);
        let gun = play(&mut app);
        let scene = save(&app, gun);
        app.world_mut().commands().apply_step(Next::<Screen, Level>::push(Paused));
        app.world_mut().despawn(gun);
        app.update();

        app.add_systems(OnExit(ScreenId::Level), note("exit"));
        app.add_systems(OnEnter(ScreenId::Level), note("enter"));
        load(&mut app, &scene);
        assert_eq!(guns(&mut app), [(5, true)]);
        assert_eq!(log::take(&mut app), told);
        assert_eq!(*app.world().resource::<State<ScreenId>>(), ScreenId::Level);

        app.insert_resource(ScreenMachine::starting_at(Title)).update();
        assert_eq!(guns(&mut app), []);
    }
}

#[test]
fn a_required_machine_does_not_begin_before_the_scene_brings_the_saved_one() {
    /// Its name sorts before the machine's, so a scene inserts it first.
    #[derive(Component, Reflect)]
    #[reflect(Component)]
    #[require(GunMachine, Rounds(0))]
    struct Armed;

    let mut app = game();
    app.register_type::<Armed>();
    let gun = app.world_mut().spawn(Armed).id();
    app.update();
    app.world_mut().entity_mut(gun).insert(Rounds(1));
    let mut scene = save(&app, gun);
    scene.entities[0].components.retain(|it| !it.represents::<Rounds>());
    app.world_mut().despawn(gun);
    load(&mut app, &scene);
    assert_eq!(guns(&mut app), [(0, false)]);
}

#[test]
fn an_enum_that_reflects_through_serde_is_stored_without_the_mark() {
    #[machine(bevy, derive(Component, Reflect), attr(reflect(Component)))]
    #[derive(Serialize, Deserialize)]
    #[reflect(Serialize, Deserialize)]
    enum Door {
        #[state(initial)]
        Shut { locks: u8 },
    }

    impl DoorHooks for Shut {}

    let mut app = game();
    app.register_type::<DoorMachine>();
    let door = app.world_mut().spawn(DoorMachine::start(Shut { locks: 2 })).id();
    for scene in in_each_form(&app, save(&app, door)) {
        load(&mut app, &scene);
    }
    let mut doors = app.world_mut().query::<&DoorMachine>();
    let locks: Vec<_> =
        doors.iter(app.world()).map(|it| it.find::<Shut>().unwrap().locks).collect();
    assert_eq!(locks, [2; 4]);
}
