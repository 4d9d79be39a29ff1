//! `decide`, and the hooks that reach a covered state.

use statemachine::machine;

mod decide_without_list {
    use super::*;

    // The mistake:
    #[machine(decide)]
    enum Hero {
        #[state(initial, goto(Run))]
        Idle,
        #[state(goto(Idle))]
        Run,
    }

    impl HeroHooks for Idle {}
    impl HeroHooks for Run {}
}

mod decide_with_parameters {
    use super::*;

    // The mistake:
    #[machine(decide(near: bool))]
    enum Hero {
        #[state(initial, goto(Run))]
        Idle,
        #[state(goto(Idle))]
        Run,
    }

    impl HeroHooks for Idle {}
    impl HeroHooks for Run {}
}

mod decide_on_a_state {
    use super::*;

    #[machine(update())]
    enum Hero {
        #[state(initial, goto(Run))]
        Idle,
        // The mistake:
        #[state(decide)]
        Run,
    }

    impl HeroHooks for Idle {}
    impl HeroHooks for Run {}
}

mod decide_while_paused {
    use super::*;

    #[machine(decide())]
    enum Hero {
        #[state(initial, goto(Run))]
        Idle,
        // The mistake:
        #[state(while_paused(decide))]
        Run,
    }

    impl HeroHooks for Idle {}
    impl HeroHooks for Run {}
}

mod misspelt_hook {
    use super::*;

    #[machine(update())]
    enum Hero {
        #[state(initial, goto(Run))]
        Idle,
        // The mistake:
        #[state(while_paused(updat))]
        Run,
    }

    impl HeroHooks for Idle {}
    impl HeroHooks for Run {}
}

mod render_while_paused {
    use super::*;

    #[machine(render())]
    enum Hero {
        #[state(initial, goto(Run))]
        Idle,
        // The mistake:
        #[state(while_paused(render))]
        Run,
    }

    impl HeroHooks for Idle {}
    impl HeroHooks for Run {}
}

mod no_hooks {
    use super::*;

    #[machine(update())]
    enum Hero {
        #[state(initial, goto(Run))]
        Idle,
        // The mistake:
        #[state(while_paused)]
        Run,
    }

    impl HeroHooks for Idle {}
    impl HeroHooks for Run {}
}

mod twice {
    use super::*;

    #[machine(update())]
    enum Hero {
        #[state(initial, goto(Run))]
        Idle,
        // The mistake:
        #[state(while_paused(update, update))]
        Run,
    }

    impl HeroHooks for Idle {}
    impl HeroHooks for Run {}
}

fn main() {}
