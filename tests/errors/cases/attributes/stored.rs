mod field_named_like_the_tag {
    #[statemachine::machine]
    #[derive(serde::Serialize, serde::Deserialize)]
    #[serde(tag = "weaponType", rename_all_fields = "camelCase")]
    enum Hand {
        #[state(initial)]
        // The mistake:
        Armed { weapon_type: u8 },
    }
    impl HandHooks for Armed {}
}

mod identifier {
    #[statemachine::machine]
    #[derive(serde::Deserialize)]
    // The mistake:
    #[serde(variant_identifier)]
    enum Screen {
        #[state(initial, goto(Playing))]
        Menu,
        Playing,
    }
    impl ScreenHooks for Menu {}
    impl ScreenHooks for Playing {}
}

mod field_macro_on_own_type {
    #[statemachine::machine]
    #[derive(serde::Serialize)]
    enum Screen {
        #[state(initial)]
        // The mistake:
        #[serde_as]
        Level(String),
    }
    impl ScreenHooks for String {}
}

mod misspelt_item {
    #[statemachine::machine(derive(serde::Serialize, serde::Deserialize))]
    #[derive(serde::Serialize, serde::Deserialize)]
    enum Screen {
        #[state(initial)]
        // The mistake:
        #[serde(rename = 1)]
        Menu,
    }
    impl ScreenHooks for Menu {}
}

mod derive_outside_its_list {
    // The mistake:
    #[statemachine::machine(id(States))]
    enum Screen {
        #[state(initial)]
        Menu,
    }
    impl ScreenHooks for Menu {}
}

mod other_without_the_library {
    #[statemachine::machine(plain_serde)]
    #[derive(serde::Deserialize)]
    enum Screen {
        #[state(initial)]
        // The mistake:
        #[serde(other)]
        Menu,
    }
    impl ScreenHooks for Menu {}
}

fn main() {}
