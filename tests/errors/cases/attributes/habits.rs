//! What people write who know other libraries, or none.

use statemachine::{Next, machine};

/// Hooks that take each edge that was meant.
macro_rules! hooks {
    () => {
        impl ScreenHooks for Menu {
            fn update(&mut self) -> Next<Screen, Self> {
                Next::goto(Playing { level: 1 })
            }
        }

        impl ScreenHooks for Playing {
            fn update(&mut self) -> Next<Screen, Self> {
                Next::push(Paused)
            }
        }

        impl ScreenHooks for Paused {
            fn update(&mut self) -> Next<Screen, Self> {
                Next::pop()
            }
        }

        fn start() -> ScreenMachine {
            ScreenMachine::start(Menu)
        }
    };
}

mod bare_flag {
    use super::*;

    #[machine]
    enum Screen {
        // The mistake:
        #[initial]
        #[state(goto(Playing))]
        Menu,
        #[state(push(Paused))]
        Playing { level: u32 },
        #[state(pop)]
        Paused,
    }

    hooks!();
}

mod bare_edge {
    use super::*;

    #[machine]
    enum Screen {
        #[state(initial, goto(Playing))]
        Menu,
        // The mistake:
        #[push(Paused)]
        #[goto(Menu)]
        Playing { level: u32 },
        #[state(pop)]
        Paused,
    }

    hooks!();
}

mod other_attribute {
    use super::*;

    #[machine]
    enum Screen {
        // The mistake:
        #[transition(initial, goto(Playing))]
        Menu,
        #[state(push(Paused))]
        Playing { level: u32 },
        #[state(pop)]
        Paused,
    }

    hooks!();
}

mod machine_on_variant {
    use super::*;

    #[machine]
    enum Screen {
        // The mistake:
        #[machine(initial, goto(Playing))]
        Menu,
        #[state(push(Paused))]
        Playing { level: u32 },
        #[state(pop)]
        Paused,
    }

    hooks!();
}

mod synonym {
    use super::*;

    #[machine]
    enum Screen {
        // The mistake:
        #[state(start, goto(Playing))]
        Menu,
        #[state(push(Paused))]
        Playing { level: u32 },
        #[state(pop)]
        Paused,
    }

    hooks!();
}

mod semicolon {
    use super::*;

    #[machine]
    enum Screen {
        // The mistake:
        #[state(initial; goto(Playing))]
        Menu,
        #[state(push(Paused))]
        Playing { level: u32 },
        #[state(pop)]
        Paused,
    }

    hooks!();
}

mod guard {
    use super::*;

    #[machine]
    enum Screen {
        // The mistake:
        #[state(initial, goto(Playing if ready))]
        Menu,
        #[state(push(Paused))]
        Playing { level: u32 },
        #[state(pop)]
        Paused,
    }

    hooks!();
}

mod data_in_edge {
    use super::*;

    #[machine]
    enum Screen {
        // The mistake:
        #[state(initial, goto(Playing { level: 1 }))]
        Menu,
        #[state(push(Paused))]
        Playing { level: u32 },
        #[state(pop)]
        Paused,
    }

    hooks!();
}

mod target_alone {
    use super::*;

    #[machine]
    enum Screen {
        // The mistake:
        #[state(initial, Playing)]
        Menu,
        #[state(push(Paused))]
        Playing { level: u32 },
        #[state(pop)]
        Paused,
    }

    hooks!();
}

mod pop_to {
    use super::*;

    #[machine]
    enum Screen {
        #[state(initial, goto(Playing))]
        Menu,
        #[state(push(Paused))]
        Playing { level: u32 },
        // The mistake:
        #[state(pop(Playing))]
        Paused,
    }

    hooks!();
}

mod pop_arrow {
    use super::*;

    #[machine]
    enum Screen {
        #[state(initial, goto(Playing))]
        Menu,
        #[state(push(Paused))]
        Playing { level: u32 },
        // The mistake:
        #[state(pop -> Playing)]
        Paused,
    }

    hooks!();
}

mod parent {
    use super::*;

    #[machine]
    enum Screen {
        #[state(initial, goto(Playing))]
        Menu,
        #[state(push(Paused))]
        Playing { level: u32 },
        // The mistake:
        #[state(pop, parent(Playing))]
        Paused,
    }

    hooks!();
}

mod initial_as_option {
    use super::*;

    // The mistake:
    #[machine(initial = Menu)]
    enum Screen {
        #[state(goto(Playing))]
        Menu,
        #[state(push(Paused))]
        Playing { level: u32 },
        #[state(pop)]
        Paused,
    }

    hooks!();
}

mod edge_as_option {
    use super::*;

    // The mistake:
    #[machine(reset(Menu))]
    enum Screen {
        #[state(initial, goto(Playing))]
        Menu,
        #[state(push(Paused))]
        Playing { level: u32 },
        #[state(pop)]
        Paused,
    }

    hooks!();
}

mod closure {
    use super::*;

    // The mistake:
    #[machine(on_change = |change, world| {})]
    enum Screen {
        #[state(initial, goto(Playing))]
        Menu,
        #[state(push(Paused))]
        Playing { level: u32 },
        #[state(pop)]
        Paused,
    }

    hooks!();
}

mod hook_with_body {
    use super::*;

    // The mistake:
    #[machine(update() { Next::stay() })]
    enum Screen {
        #[state(initial, goto(Playing))]
        Menu,
        #[state(push(Paused))]
        Playing { level: u32 },
        #[state(pop)]
        Paused,
    }

    hooks!();
}

fn main() {}
