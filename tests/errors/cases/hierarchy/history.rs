//! Slips in `history`.

use statemachine::machine;

mod on_a_leaf {
    use super::*;

    #[machine(context(tab: &mut Option<ScreenId>))]
    enum Screen {
        #[state(initial, children(Video))]
        Settings,
        // The mistake:
        #[state(history(tab))]
        Video,
    }
}

mod no_place {
    use super::*;

    struct App;

    #[machine(context(app: &mut App))]
    enum Screen {
        // The mistake:
        #[state(initial, children(Video, Audio), history)]
        Settings,
        Video,
        Audio,
    }
}

mod kind_as_place {
    use super::*;

    struct App;

    #[machine(context(app: &mut App))]
    enum Screen {
        // The mistake:
        #[state(initial, children(Video, Audio), history(deep))]
        Settings,
        Video,
        Audio,
    }
}

mod value_as_place {
    use super::*;

    struct App;

    #[machine(context(app: &mut App))]
    enum Screen {
        // The mistake:
        #[state(initial, children(Video, Audio), history(None))]
        Settings,
        Video,
        Audio,
    }
}

mod no_option {
    use super::*;

    struct App {
        tab: ScreenId,
    }

    #[machine(context(app: &mut App))]
    enum Screen {
        // The mistake:
        #[state(initial, children(Video, Audio), history(app.tab))]
        Settings,
        Video,
        Audio,
    }
}

mod misspelt_field {
    use super::*;

    struct App {
        tab: Option<ScreenId>,
    }

    #[machine(context(app: &mut App))]
    enum Screen {
        // The mistake:
        #[state(initial, children(Video, Audio), history(app.tabb))]
        Settings,
        Video,
        Audio,
    }
}

mod shared_context {
    use super::*;

    struct App {
        tab: Option<ScreenId>,
    }

    #[machine(context(app: &App))]
    enum Screen {
        // The mistake:
        #[state(initial, children(Video, Audio), history(app.tab))]
        Settings,
        Video,
        Audio,
    }
}

mod copy_of_the_place {
    use super::*;

    struct App(Option<ScreenId>);

    impl App {
        fn tab(&self) -> Option<ScreenId> {
            self.0
        }
    }

    #[machine(context(app: &mut App))]
    enum Screen {
        // The mistake:
        #[state(initial, children(Video, Audio), history(app.tab()))]
        Settings,
        Video,
        Audio,
    }
}

mod child_without_default {
    use super::*;

    struct App {
        tab: Option<ScreenId>,
    }

    #[machine(context(app: &mut App))]
    enum Screen {
        // The mistake:
        #[state(initial, children(Video, Audio), history(app.tab))]
        Settings,
        Video,
        Audio { volume: u8 },
    }
}

mod parent_does_not_lend {
    use super::*;

    #[machine]
    enum Screen {
        #[state(initial, children(Settings))]
        Menu { tab: Option<ScreenId> },
        // The mistake:
        #[state(children(Video, Audio), history(menu.tab))]
        Settings,
        Video,
        Audio,
    }
}

mod same_place_twice {
    use super::*;

    struct App {
        tab: Option<ScreenId>,
    }

    #[machine(context(app: &mut App))]
    enum Screen {
        #[state(initial, children(Video, Controls), history(app.tab))]
        Settings,
        Video,
        // The mistake:
        #[state(children(Keys, Pad), history(app.tab))]
        Controls,
        Keys,
        Pad,
    }
}

fn main() {}
