use std::any::TypeId;
use std::panic::{AssertUnwindSafe, catch_unwind};

use bevy_app::prelude::*;
use bevy_asset::{AssetPath, LoadFromPath, UntypedHandle};
use bevy_ecs::entity::{EntityHashMap, MapEntities};
use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use bevy_world_serialization::serde::WorldDeserializer;
use bevy_world_serialization::{DynamicWorld, DynamicWorldBuilder};
use serde::de::DeserializeSeed;
use statemachine::{Next, machine};
use statemachine_bevy::{InState, MachinePlugin};

use crate::log::{self, Log};

#[machine(
    bevy,
    context(names: &Query<&Name>, log: &mut Log),
    derive(Component, Reflect),
    attr(reflect(Component)),
)]
enum Wolf {
    #[state(initial, push(Biting))]
    Stalking {
        #[entities]
        prey: Entity,
        #[entities]
        pack: Vec<Entity>,
    },
    #[state(pop)]
    #[derive(MapEntities)]
    Biting {
        #[entities]
        victim: Entity,
        force: u32,
    },
}

impl WolfHooks for Stalking {
    fn enter(&mut self, names: &Query<&Name>, log: &mut Log) {
        log.note(format!("stalks {}", names.get(self.prey).unwrap()));
    }
}

impl WolfHooks for Biting {}

fn forest() -> App {
    let (mut app, plugin) = (App::new(), MachinePlugin::<WolfMachine>::default().reenter_on_load());
    app.add_plugins(plugin.filter::<InState<Biting>>());
    app.register_type::<WolfMachine>().register_type::<Name>().init_resource::<Log>().update();
    app
}

/// A wolf that bites a deer, as text. The wolf is loaded first.
fn save() -> (String, [Entity; 2]) {
    let mut app = forest();
    let world = app.world_mut();
    let (wolf, deer) = (world.spawn_empty().id(), world.spawn(Name::new("deer")).id());
    let stalking = Stalking { prey: deer, pack: vec![wolf] };
    let stack = [stalking.into(), Biting { victim: deer, force: 3 }.into()];
    world.entity_mut(wolf).insert(WolfMachine::from_stack(stack).unwrap());
    app.update();

    let registry = app.world().resource::<AppTypeRegistry>().read();
    let scene = DynamicWorldBuilder::from_world(app.world(), &registry);
    let mut scene = scene.extract_entities([wolf, deer].into_iter()).build();
    scene.entities.sort_by_key(|saved| saved.entity != wolf);
    (scene.serialize(&registry).unwrap(), [wolf, deer])
}

pub struct NoAssets;

impl LoadFromPath for NoAssets {
    fn load_from_path_erased(&mut self, _: TypeId, path: AssetPath<'static>) -> UntypedHandle {
        panic!("the scene names the asset {path}")
    }
}

pub fn parse(app: &App, text: &str) -> Result<DynamicWorld, ron::Error> {
    let type_registry = &app.world().resource::<AppTypeRegistry>().read();
    WorldDeserializer { type_registry, load_from_path: &mut NoAssets }
        .deserialize(&mut ron::Deserializer::from_str(text).unwrap())
}

#[test]
fn a_loaded_machine_goes_on_with_its_entities_remapped() {
    let (text, saved) = save();
    let mut app = forest();
    app.world_mut().spawn_batch([Name::new("tree"), Name::new("rock"), Name::new("bush")]);
    let mut map = EntityHashMap::new();
    parse(&app, &text).unwrap().write_to_world(app.world_mut(), &mut map).unwrap();
    assert_eq!(log::frame(&mut app), ["stalks deer"]);

    let [wolf, deer] = saved.map(|entity| map[&entity]);
    assert!(!saved.contains(&wolf) && !saved.contains(&deer));
    assert!(app.world().entity(wolf).contains::<InState<Biting>>());
    let machine = app.world().get::<WolfMachine>(wolf).unwrap();
    let (stalking, biting) =
        (machine.find::<Stalking>().unwrap(), machine.find::<Biting>().unwrap());
    assert_eq!((stalking.prey, &stalking.pack[..]), (deer, &[wolf][..]));
    assert_eq!((biting.victim, biting.force), (deer, 3));
}

#[test]
fn a_scene_holds_the_states_by_name_and_whether_they_have_begun() {
    let (text, [wolf, deer]) = save();
    let (text, wolf, deer) = (text.replace([' ', '\n'], ""), wolf.to_bits(), deer.to_bits());
    let expected = format!(
        "components:{{\"bevy::scenes::WolfMachine\":(states:[\
         Stalking((prey:{deer},pack:[{wolf},],)),Biting((victim:{deer},force:3,)),has_begun(true),],),}}"
    );
    assert!(text.contains(&expected), "{text}");
}

#[test]
fn a_scene_with_a_forbidden_stack_does_not_load() {
    let (text, _) = save();
    let (before, after) = (text.find("Stalking").unwrap(), text.find("Biting").unwrap());
    let damaged = [&text[..before], &text[after..]].concat();
    let error = parse(&forest(), &damaged).err().unwrap().to_string();
    assert!(error.contains("`Biting` cannot stand at the bottom of the stack"), "{error}");
}

#[test]
fn a_machine_that_a_panic_has_ended_is_not_saved_as_a_stopped_one() {
    #[machine(bevy, derive(Component, Reflect), attr(reflect(Component)))]
    enum Fuse {
        #[state(initial)]
        Lit,
    }

    impl FuseHooks for Lit {
        fn exit(&mut self) {
            panic!("bang");
        }
    }

    let mut fuse = FuseMachine::start(Lit);
    catch_unwind(AssertUnwindSafe(|| fuse.stop())).unwrap_err();
    let mut app = App::new();
    app.register_type::<FuseMachine>().world_mut().spawn(fuse);
    let registry = app.world().resource::<AppTypeRegistry>().read();
    let error = DynamicWorld::from_world_with(app.world(), &registry).serialize(&registry);
    assert!(error.unwrap_err().to_string().starts_with("`Fuse` cannot be saved"));
}

#[test]
fn entities_are_remapped_in_a_type_of_the_users_and_in_an_inner_machine() {
    #[derive(MapEntities)]
    struct Lair(#[entities] Entity);

    #[machine(bevy)]
    enum Head {
        #[state(initial)]
        Watching {
            #[entities]
            target: Option<Entity>,
        },
    }

    #[machine(bevy, derive(Resource))]
    enum Hydra {
        #[state(initial, push(Fighting))]
        Home(#[entities] Box<Lair>),
        Fighting {
            #[entities]
            head: HeadMachine,
            unmarked: Entity,
        },
    }

    impl HeadHooks for Watching {}
    impl HydraHooks for Box<Lair> {}
    impl HydraHooks for Fighting {}

    let mut world = World::new();
    let (old, new) = (world.spawn_empty().id(), world.spawn_empty().id());
    let mut hydra = HydraMachine::start(Box::new(Lair(old)));
    let head = HeadMachine::start(Watching { target: Some(old) });
    hydra.apply(Next::<Hydra, Box<Lair>>::push(Fighting { head, unmarked: old }));
    Component::map_entities(&mut hydra, &mut (old, new));

    let fighting = hydra.find::<Fighting>().unwrap();
    assert_eq!(hydra.find::<Box<Lair>>().unwrap().0, new);
    assert_eq!(fighting.head.find::<Watching>().unwrap().target, Some(new));
    assert_eq!(fighting.unmarked, old);
}
