//! The option `bevy` beside the macro's other options.

use std::hash::{BuildHasher, RandomState};

use bevy_app::prelude::*;
use bevy_ecs::entity::MapEntities;
use bevy_ecs::prelude::*;
use bevy_reflect::{GetPath, PartialReflect, Reflect, ReflectKind};
use serde::{Deserialize, Serialize};
use statemachine::{Next, Status, machine};
use statemachine_bevy::{InState, MachinePlugin, OnStack};

#[test]
fn a_generic_machine_is_filtered_and_reflected() {
    #[machine(bevy, derive(Component, Reflect))]
    enum Slot<T> {
        #[state(initial, goto(Filled))]
        Empty,
        Filled {
            item: T,
        },
    }

    impl<T> SlotHooks<T> for Empty {}
    impl<T> SlotHooks<T> for Filled<T> {}

    let mut app = App::new();
    app.add_plugins(MachinePlugin::<SlotMachine<u8>>::default().filter::<InState<Filled<u8>>>());
    let slot = app.world_mut().spawn(SlotMachine::<u8>::starting_at(Empty)).id();
    app.update();
    let mut machine = app.world_mut().get_mut::<SlotMachine<u8>>(slot).unwrap();
    machine.apply(Next::<Slot<u8>, Empty>::goto(Filled { item: 7 }));
    assert_eq!(machine.path::<u8>("states.Filled.item"), Ok(&7));
    app.update();
    assert!(app.world().entity(slot).contains::<InState<Filled<u8>>>());
}

#[test]
fn the_link_to_the_entity_is_no_part_of_the_value() {
    #[machine(bevy, derive(Component, Debug, PartialEq, Eq, Hash, Serialize, Deserialize))]
    #[derive(Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
    enum Door {
        #[state(initial)]
        Shut { locks: u8 },
    }

    impl DoorHooks for Shut {
        fn enter(&mut self) {
            self.locks += 1;
        }
    }

    let mut app = App::new();
    app.add_plugins(MachinePlugin::<DoorMachine>::default()).update();
    let loaded: DoorMachine = ron::from_str("[Shut((locks:2))]").unwrap();
    let door = app.world_mut().spawn(loaded).id();
    let linked = app.world().get::<DoorMachine>(door).unwrap();
    let loose = DoorMachine::starting_at(Shut { locks: 2 });

    let hasher = RandomState::new();
    assert_eq!(*linked, loose);
    assert_eq!(hasher.hash_one(linked), hasher.hash_one(&loose));
    assert_eq!(format!("{linked:?}"), format!("{loose:?}"));
    assert_eq!(ron::to_string(linked).unwrap(), "[Shut((locks:2))]");
}

#[test]
fn lending_failing_and_covered_states_are_reported() {
    #[machine(bevy, error = (), output = u8, on_change = count, context(steps: &mut Steps), derive(Component))]
    enum Miner {
        #[state(initial, lend, children(Digging, r#Selling), push(Humming))]
        Working {
            gold: u8,
        },
        #[state(goto(Selling))]
        Digging,
        r#Selling,
        #[state(through(update))]
        Humming,
        #[cfg(any())]
        Cheating,
    }

    #[derive(Resource, Default)]
    struct Steps(u8);

    fn count(_: statemachine::Change<MinerId>, steps: &mut Steps) {
        steps.0 += 1;
    }

    impl MinerHooks for Working {}
    impl MinerHooks for Humming {}
    impl WorkingHooks for Selling {}

    impl WorkingHooks for Digging {
        fn update(&mut self, work: &mut Working, _: &mut Steps) -> Result<Next<Miner, Self>, ()> {
            work.gold.checked_sub(1).map(|_| Next::goto(Selling)).ok_or(())
        }
    }

    let mut app = App::new();
    app.add_plugins(MachinePlugin::<MinerMachine>::default().filter::<OnStack<Selling>>());
    let stack = [Working { gold: 1 }.into(), Digging.into(), Humming.into()];
    let miner = app.world_mut().spawn(MinerMachine::from_stack(stack).unwrap()).id();
    app.init_resource::<Steps>().add_systems(
        Update,
        |mut miner: Single<&mut MinerMachine>, mut steps: ResMut<Steps>| {
            assert_eq!(miner.update(&mut steps), Ok(Status::Changed));
        },
    );
    app.update();
    assert!(app.world().entity(miner).contains::<OnStack<Selling>>());
    assert_eq!(app.world().resource::<Steps>().0, 1);
}

/// Generated code must pass the lints that the user's own does, and need no import.
#[forbid(unused, unused_qualifications, unreachable_patterns, unsafe_code)]
#[deny(clippy::pedantic, clippy::nursery)]
pub mod strict {
    use statemachine_bevy as renamed;

    #[statemachine::machine(
        bevy = renamed,
        context(entity: bevy_ecs::entity::Entity),
        derive(bevy_ecs::component::Component),
    )]
    pub enum Only {
        #[state(initial)]
        Ok {
            #[entities]
            r#type: bevy_ecs::entity::Entity,
        },
    }

    impl OnlyHooks for Ok {}

    #[test]
    fn a_raw_field_is_remapped() {
        let [old, new] = [1, 2].map(|index| bevy_ecs::entity::Entity::from_raw_u32(index).unwrap());
        let mut only = OnlyMachine::starting_at(Ok { r#type: old });
        bevy_ecs::component::Component::map_entities(&mut only, &mut (old, new));
        assert_eq!(only.find::<Ok>().unwrap().r#type, new);
    }
}

#[test]
fn without_the_option_a_manager_can_be_opaque_and_map_its_own_entities() {
    #[machine(
        derive(Component, Clone, Reflect),
        attr(reflect(opaque), component(map_entities = map_prey)),
    )]
    #[derive(Clone)]
    enum Fox {
        #[state(initial)]
        #[derive(MapEntities)]
        Hunting {
            #[entities]
            prey: Entity,
        },
    }

    impl FoxHooks for Hunting {}

    fn map_prey(fox: &mut FoxMachine, mapper: &mut impl EntityMapper) {
        fox.find_mut::<Hunting>().unwrap().map_entities(mapper);
    }

    let [old, new] = [1, 2].map(|index| Entity::from_raw_u32(index).unwrap());
    let mut fox = FoxMachine::start(Hunting { prey: old });
    Component::map_entities(&mut fox, &mut (old, new));
    assert_eq!(fox.find::<Hunting>().unwrap().prey, new);
    assert_eq!(fox.reflect_kind(), ReflectKind::Opaque);
}

#[test]
fn the_link_to_the_entity_takes_at_most_two_words() {
    #[machine(bevy, derive(Component))]
    enum Fuse {
        #[state(initial, goto(Spent))]
        Burning {
            left: f32,
        },
        Spent,
    }

    impl FuseHooks for Burning {}
    impl FuseHooks for Spent {}

    let fuse = FuseMachine::start(Burning { left: 1.5 });
    assert_eq!(fuse.find::<Burning>().map(|burning| burning.left), Some(1.5));
    assert_eq!(size_of_val(&fuse), size_of::<Fuse>() + 2 * size_of::<usize>());
}

#[test]
fn another_crates_reflect_is_derived_like_any_other() {
    use std::clone::Clone as Reflect;

    #[machine(derive(Component, Reflect))]
    #[derive(Clone)]
    enum Mirror {
        #[state(initial)]
        Whole,
    }

    impl MirrorHooks for Whole {}

    let mirror = MirrorMachine::start(Whole);
    assert_eq!(MirrorMachine::clone(&mirror).id(), Some(MirrorId::Whole));
}

#[test]
fn an_event_that_is_not_copy_passes_through_a_late_beginning() {
    #[machine(bevy, say = event(word: &mut String), derive(Component))]
    enum Parrot {
        #[state(initial)]
        Perched,
    }

    impl ParrotHooks for Perched {
        fn say(&mut self, word: &mut String) -> Next<Parrot, Self> {
            word.push('!');
            Next::stay()
        }
    }

    let mut word = String::from("Polly");
    ParrotMachine::default().say(&mut word);
    assert_eq!(word, "Polly!");
}
