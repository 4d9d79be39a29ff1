//! Items and variants that cannot be a machine or a state.

use statemachine::machine;

mod a_struct {
    use super::*;

    #[machine]
    // The mistake:
    struct Screen {
        level: u32,
    }

    fn level(screen: Screen) -> u32 {
        screen.level
    }
}

mod empty {
    use super::*;

    #[machine]
    // The mistake:
    enum Screen {}
}

mod tuple {
    use super::*;

    #[machine]
    enum Screen {
        #[state(initial)]
        // The mistake:
        Jump(f32, f32),
    }

    impl ScreenHooks for Jump {}

    fn run() -> ScreenMachine {
        ScreenMachine::start(Jump(0.0, 1.0))
    }
}

mod discriminant {
    use super::*;

    #[machine]
    enum Screen {
        #[state(initial)]
        // The mistake:
        Menu = 1,
    }

    impl ScreenHooks for Menu {}
}

mod state_on_enum {
    use super::*;

    #[machine]
    // The mistake:
    #[state(quit)]
    enum Screen {
        #[state(initial)]
        Menu,
    }

    impl ScreenHooks for Menu {}
}

mod derive_on_own_type {
    use super::*;

    #[machine]
    enum Screen {
        // The mistake:
        #[derive(Debug)]
        #[state(initial)]
        Shop(String),
    }

    impl ScreenHooks for String {}
}

mod type_parameter {
    use super::*;

    #[machine]
    enum Screen<T> {
        #[state(initial)]
        // The mistake:
        Inner(T),
    }
}

mod boxed_parameter {
    use super::*;

    #[machine]
    enum Screen<T> {
        #[state(initial)]
        // The mistake:
        Inner(std::boxed::Box<T>),
    }
}

mod number {
    use super::*;

    #[machine]
    enum Screen {
        #[state(initial)]
        // The mistake:
        Playing(u32),
    }

    impl ScreenHooks for Playing {
        fn enter(&mut self) {
            self.0 += 1;
        }
    }

    fn run() -> ScreenMachine {
        ScreenMachine::start(Playing(1))
    }
}

fn main() {}
