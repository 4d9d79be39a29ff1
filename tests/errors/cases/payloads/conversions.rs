//! The gotos that build their target need a `From`, and the declared payload.

use statemachine::{Next, machine};

mod goto_into {
    use super::*;

    #[machine]
    enum Screen {
        #[state(initial, goto(GameOver))]
        Playing,
        GameOver,
    }

    impl ScreenHooks for Playing {
        fn update(&mut self) -> Next<Screen, Self> {
            // The mistake:
            Next::goto_into::<GameOver>()
        }
    }

    impl ScreenHooks for GameOver {}
}

mod goto_with {
    use super::*;

    #[machine]
    enum Screen {
        // The mistake:
        #[state(initial, goto(GameOver(u32)))]
        Playing,
        GameOver,
    }

    impl ScreenHooks for Playing {
        fn update(&mut self) -> Next<Screen, Self> {
            Next::goto_with::<GameOver>(3)
        }
    }

    impl ScreenHooks for GameOver {}
}

mod wrong_payload {
    use super::*;

    #[machine]
    enum Screen {
        #[state(initial, goto(GameOver(u32)))]
        Playing,
        GameOver,
    }

    impl ScreenHooks for Playing {
        fn update(&mut self) -> Next<Screen, Self> {
            // The mistake:
            Next::goto_with::<GameOver>("lost")
        }
    }

    impl ScreenHooks for GameOver {}

    impl From<(Playing, u32)> for GameOver {
        fn from(_: (Playing, u32)) -> Self {
            Self
        }
    }
}

fn main() {}
