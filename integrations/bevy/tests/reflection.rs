use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_reflect::list::DynamicList;
use bevy_reflect::structs::{DynamicStruct, Struct};
use bevy_reflect::{FromReflect, GetPath, PartialReflect, Reflect};
use statemachine::{Next, machine};
use statemachine_bevy::{InState, MachinePlugin};

#[machine(bevy, unbounded, derive(Component, Reflect, Debug, PartialEq))]
#[derive(Debug, PartialEq)]
enum Slime {
    #[state(initial, push(Merged))]
    Hopping { height: f32 },
    #[state(initial)]
    Resting,
    #[state(push(Merged), pop)]
    Merged { mass: u32 },
}

impl SlimeHooks for Hopping {}
impl SlimeHooks for Resting {}
impl SlimeHooks for Merged {}

fn merged(masses: &[u32]) -> SlimeMachine {
    let merged = masses.iter().map(|&mass| Merged { mass }.into());
    SlimeMachine::from_stack([Hopping { height: 2.0 }.into()].into_iter().chain(merged)).unwrap()
}

fn with_states(states: impl PartialReflect) -> DynamicStruct {
    let mut manager = DynamicStruct::default();
    manager.insert("states", states);
    manager
}

#[test]
fn a_path_reads_and_edits_the_fields_of_any_state() {
    let mut slime = merged(&[5]);
    assert_eq!(slime.path::<u32>("states.Merged.mass"), Ok(&5));
    *slime.path_mut::<f32>("states.Hopping.height").unwrap() = 3.0;
    assert_eq!(slime.find(), Some(&Hopping { height: 3.0 }));
    assert!(slime.reflect_path("states.Resting").is_err());
    assert_eq!(slime.current().unwrap().path::<u32>(".0.mass"), Ok(&5));
}

#[test]
fn an_inspector_finds_each_label_at_its_fields_position() {
    for (slime, expected) in [
        (merged(&[5, 6]), &["Hopping", "Merged"][..]),
        (SlimeMachine::start(Resting), &["Resting"]),
        (SlimeMachine::STOPPED, &[]),
    ] {
        let states = slime.field("states").unwrap().reflect_ref().as_struct().unwrap();
        let info = states.get_represented_struct_info().unwrap();
        assert_eq!(info.field_names(), expected);
        assert_eq!(states.field_len(), expected.len());
        for ((name, value), field) in states.iter_fields().zip(info.iter()) {
            assert_eq!((name, value.reflect_type_path()), (field.name(), field.type_path()));
        }
    }
}

#[test]
fn a_state_that_is_there_twice_shows_the_topmost_and_copies_whole() {
    let slime = merged(&[5, 6]);
    assert_eq!(slime.path::<u32>("states.Merged.mass"), Ok(&6));
    assert_eq!(slime.reflect_clone_and_take::<SlimeMachine>().unwrap(), slime);
    assert_eq!(SlimeMachine::from_reflect(&*slime.to_dynamic().unwrap()).unwrap(), slime);
    assert_eq!(slime.reflect_partial_eq(&merged(&[5, 6])), Some(true));
    assert_eq!(slime.reflect_partial_eq(&merged(&[4, 6])), Some(false));
    assert_eq!(slime.reflect_partial_eq(&merged(&[5])), Some(false));
}

#[test]
fn an_edit_cannot_put_another_state_in_a_states_place() {
    let mut slime = merged(&[5]);
    let bottom = slime.reflect_path_mut("states.Hopping").unwrap();
    assert!(bottom.try_apply(&Slime::from(Merged { mass: 1 })).is_err());
    assert!(bottom.try_as_reflect_mut().unwrap().set(Box::new(Merged { mass: 1 })).is_err());
    assert_eq!(slime, merged(&[5]));
}

#[test]
fn a_whole_stack_is_taken_only_if_the_graph_allows_it() {
    let mut slime = merged(&[5]);
    let forbidden = with_states(vec![Slime::from(Resting), Merged { mass: 1 }.into()]);
    let error = slime.try_apply(&forbidden).unwrap_err().to_string();
    assert!(error.contains("`Merged` cannot stand above `Resting`"), "{error}");
    assert_eq!(SlimeMachine::from_reflect(&forbidden), None);
    assert!(slime.try_apply(&with_states(DynamicList::from_iter([1_u8]))).is_err());
    assert_eq!(slime, merged(&[5]));

    slime.try_apply(&with_states(vec![Slime::from(Resting)])).unwrap();
    assert_eq!(slime, SlimeMachine::start(Resting));
}

#[test]
fn a_patch_changes_only_the_fields_that_it_names() {
    let mut slime = merged(&[5]);
    let mut patch = DynamicStruct::default();
    patch.insert("Merged", Merged { mass: 9 });
    slime.try_apply(&with_states(patch)).unwrap();
    assert_eq!(slime, merged(&[9]));
}

#[test]
fn filters_follow_an_edit_and_the_steps_after_it() {
    let mut app = App::new();
    app.add_plugins(MachinePlugin::<SlimeMachine>::default().filter::<InState<Merged>>());
    let slime = app.world_mut().spawn(SlimeMachine::start(Resting)).id();
    let mut is_merged_after = |edit: fn(&mut SlimeMachine)| {
        edit(&mut app.world_mut().get_mut(slime).unwrap());
        app.update();
        app.world().entity(slime).contains::<InState<Merged>>()
    };
    assert!(!is_merged_after(|_| {}));
    assert!(is_merged_after(|slime| slime.try_apply(&merged(&[5])).unwrap()));
    assert!(is_merged_after(|slime| {
        slime.try_apply(&merged(&[6])).unwrap();
        assert_eq!(*slime, merged(&[6]));
    }));
    assert!(!is_merged_after(|slime| _ = SlimeMachine::apply(slime, Next::<Slime, Merged>::pop())));
}
