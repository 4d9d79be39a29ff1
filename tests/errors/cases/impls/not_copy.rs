//! Parameters that one call passes on twice, but that can be passed only once.

use statemachine::machine;

mod context {
    use super::*;

    // The mistake:
    #[machine(context(name: String), event(key: char))]
    enum Screen {
        #[state(initial)]
        Menu,
    }

    impl ScreenHooks for Menu {}
}

mod through {
    use super::*;

    // The mistake:
    #[machine(event(text: String))]
    enum Screen {
        #[state(initial, push(Chat))]
        Playing,
        #[state(through(event), pop)]
        Chat,
    }

    impl ScreenHooks for Playing {}
    impl ScreenHooks for Chat {}
}

fn main() {}
