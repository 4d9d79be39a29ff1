//! The fieldless enum of a machine's states.

use std::collections::HashSet;

use statemachine::machine;

use crate::log::impl_for;

struct Level;

#[machine]
enum Screen {
    #[state(initial, goto(Playing))]
    Title,
    #[state(goto(GameOver))]
    Playing(Level),
    GameOver,
}

impl_for!(ScreenHooks: Title, Level => {});

#[test]
fn all_and_ord_follow_the_order_of_declaration() {
    assert_eq!(ScreenId::ALL, [ScreenId::Title, ScreenId::Playing, ScreenId::GameOver]);
    assert!(ScreenId::ALL.is_sorted());
    assert_eq!(ScreenId::ALL.iter().collect::<HashSet<_>>().len(), 3);
}

#[test]
fn an_id_is_named_after_its_variant() {
    let id = Screen::from(Level).id();
    assert_eq!(id.name(), "Playing");
    assert_eq!(format!("{id} {id:?} [{id:>8}]"), "Playing Playing [ Playing]");
}

#[test]
fn every_name_parses_back() {
    for id in ScreenId::ALL.iter().copied() {
        assert_eq!(id.name().parse(), Ok(id));
    }
}

#[test]
fn other_text_does_not_parse() {
    for text in ["", "title", "Title ", "u32"] {
        let error = text.parse::<ScreenId>().unwrap_err();
        assert!(error.to_string().contains("`Screen`"), "{error}");
    }
}

#[test]
fn an_id_takes_derives_and_attributes_even_those_that_it_has() {
    #[machine(id(derive(Debug, Clone, std::hash::Hash, Default), attr(repr(u16))))]
    enum Door {
        Open,
        #[state(initial, goto(Open))]
        Shut,
        #[state(initial)]
        Locked,
    }
    impl DoorHooks for Shut {}

    assert_eq!(size_of::<DoorId>(), 2);
    assert_eq!(DoorId::default(), DoorId::Shut);
}

#[test]
fn default_marks_the_ids_default_even_on_a_state_with_fields() {
    #[machine(id(derive(Default)))]
    enum Door {
        #[state(initial, goto(Open))]
        Shut,
        #[default]
        Open { _width: u8 },
    }
    impl DoorHooks for Shut {}

    assert_eq!(DoorId::default(), DoorId::Open);
}
