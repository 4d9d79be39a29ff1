//! What needs the option `bevy`. Other derives stand in for Bevy's, which the macro knows by name.

use core::clone::Clone as Component;
use statemachine::machine;

mod entities {
    use super::*;

    #[machine(derive(Component))]
    #[derive(Clone)]
    enum Wolf {
        #[state(initial)]
        Stalking {
            // The mistake:
            #[entities]
            prey: u64,
            #[entities]
            mate: u64,
        },
    }

    impl WolfHooks for Stalking {}
}

mod reflection {
    use super::*;

    // The mistake:
    #[machine(derive(Reflect), attr(reflect(Component)))]
    enum Slime {
        #[state(initial)]
        Resting,
    }

    impl SlimeHooks for Resting {}
}

mod by_path {
    use super::*;

    // The mistake:
    #[machine(derive(bevy::reflect::Reflect))]
    enum Bat {
        #[state(initial)]
        Hanging,
    }

    impl BatHooks for Hanging {}
}

fn main() {}
