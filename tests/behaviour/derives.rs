//! The generated structs, and which derives reach them.

use std::collections::{BTreeSet, HashSet};

use statemachine::machine;

#[test]
fn the_standard_derives_reach_the_structs() {
    #[machine]
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, std::hash::Hash)]
    enum Light {
        #[state(initial, goto(On))]
        Off,
        On {
            level: u8,
        },
    }
    impl LightHooks for Off {}

    let (dim, bright) = (On { level: 1 }, On { level: 9 });
    assert_eq!(format!("{Off:?} {dim:?}"), "Off On { level: 1 }");
    assert_eq!(BTreeSet::from([bright, dim]).first(), Some(&dim));
    assert_eq!(HashSet::from([dim, dim, bright]).len(), 2);
    assert_eq!(Light::from(dim), Light::On(dim));
}

#[test]
fn a_derive_on_a_variant_reaches_its_struct_alone() {
    struct Socket;

    #[machine]
    enum Link {
        #[state(initial, goto(Online))]
        #[derive(Clone, Debug, Default, PartialEq)]
        Dialing {
            tries: u8,
        },
        Online {
            _socket: Socket,
        },
    }
    impl LinkHooks for Dialing {}

    assert_eq!(Dialing::default().clone(), Dialing { tries: 0 });
}

#[test]
fn a_unit_state_is_default() {
    #[machine]
    enum Light {
        #[state(initial)]
        Off,
    }

    fn start<S: Default + Into<Light>>() -> LightId {
        S::default().into().id()
    }
    assert_eq!(start::<Off>(), LightId::Off);
}

#[test]
fn default_on_the_enum_picks_the_marked_state_and_spares_the_others() {
    struct NoDefault;

    #[machine]
    #[derive(Default)]
    enum Light {
        On {
            _bulb: NoDefault,
        },
        #[default]
        #[state(initial, goto(On))]
        Off,
    }
    impl LightHooks for Off {}

    assert_eq!(Light::default().id(), LightId::Off);
}

#[test]
fn structs_and_fields_have_the_visibility_of_the_enum() {
    mod lights {
        #[statemachine::machine]
        pub(super) enum Light {
            #[state(initial)]
            On { level: u8 },
        }
    }
    impl lights::LightHooks for lights::On {}

    let light = lights::LightMachine::start(lights::On { level: 3 });
    assert_eq!(light.find::<lights::On>().unwrap().level, 3);
}

#[test]
fn a_reflect_that_is_not_bevys_is_derived_like_any_other() {
    use core::clone::Clone as Reflect;

    #[machine(derive(Reflect))]
    #[derive(Clone)]
    enum Lamp {
        #[state(initial)]
        Lit,
    }

    assert!(Reflect::clone(&LampMachine::start(Lit)).is_active::<Lit>());
}
