//! The defaults of queries, and the variants' answers.

use statemachine::machine;

mod misspelt {
    use super::*;

    #[machine(anim = query() -> &str { "idle" })]
    enum Hero {
        #[state(initial, goto(Run))]
        Idle,
        // The mistake:
        #[state(anm = "run")]
        Run,
    }

    impl HeroHooks for Idle {}
    impl HeroHooks for Run {}
}

mod as_a_list {
    use super::*;

    #[machine(anim = query() -> &str { "idle" })]
    enum Hero {
        #[state(initial, goto(Run))]
        Idle,
        // The mistake:
        #[state(anim("run"))]
        Run,
    }

    impl HeroHooks for Idle {}
    impl HeroHooks for Run {}
}

mod empty {
    use super::*;

    #[machine(anim = query() -> &str { "idle" })]
    enum Hero {
        #[state(initial, goto(Run))]
        Idle,
        // The mistake:
        #[state(anim =)]
        Run,
    }

    impl HeroHooks for Idle {}
    impl HeroHooks for Run {}
}

mod twice {
    use super::*;

    #[machine(anim = query() -> &str { "idle" })]
    enum Hero {
        #[state(initial, goto(Run))]
        Idle,
        // The mistake:
        #[state(anim = "run", anim = "walk")]
        Run,
    }

    impl HeroHooks for Idle {}
    impl HeroHooks for Run {}
}

mod wrong_type {
    use super::*;

    #[machine(anim = query() -> &str { "idle" })]
    enum Hero {
        #[state(initial, goto(Run))]
        Idle,
        // The mistake:
        #[state(anim = 3)]
        Run,
    }

    impl HeroHooks for Idle {}
    impl HeroHooks for Run {}
}

mod reads_a_parent_that_does_not_lend {
    use super::*;

    #[machine(anim = query() -> &str { "idle" })]
    enum Hero {
        // The mistake:
        #[state(initial, children(Run), anim = self.name)]
        Alive { name: String },
        Run,
    }

    impl HeroHooks for Alive {}
    impl HeroHooks for Run {}
}

mod no_query {
    use super::*;

    #[machine(anim = query() -> &str { "idle" })]
    enum Hero {
        #[state(initial, goto(Run))]
        Idle,
        // The mistake:
        #[state(update = "run")]
        Run,
    }

    impl HeroHooks for Idle {}
    impl HeroHooks for Run {}
}

mod no_comma {
    use super::*;

    #[machine(anim = query() -> &str { "idle" })]
    enum Hero {
        #[state(initial, goto(Run))]
        Idle,
        // The mistake:
        #[state(anim = "run" goto(Idle))]
        Run,
    }

    impl HeroHooks for Idle {}
    impl HeroHooks for Run {}
}

mod misspelt_flag {
    use super::*;

    #[machine(anim = query() -> &str { "idle" })]
    enum Hero {
        // The mistake:
        #[state(inital = true, goto(Run))]
        Idle,
        #[state(anim = "run")]
        Run,
    }

    impl HeroHooks for Idle {}
    impl HeroHooks for Run {}
}

mod no_default {
    use super::*;

    #[machine(anim = query() -> &str)]
    enum Hero {
        #[state(initial, goto(Run))]
        Idle,
        // The mistake:
        #[state(anim = "run")]
        Run,
    }

    impl HeroHooks for Idle {}
    impl HeroHooks for Run {}
}

mod default_after_equals {
    use super::*;

    // The mistake:
    #[machine(anim = query() -> &str = "idle")]
    enum Hero {
        #[state(initial, goto(Run))]
        Idle,
        #[state(anim = "run")]
        Run,
    }

    impl HeroHooks for Idle {}
    impl HeroHooks for Run {}
}

mod default_without_type {
    use super::*;

    // The mistake:
    #[machine(anim = query() { "idle" })]
    enum Hero {
        #[state(initial, goto(Run))]
        Idle,
        #[state(anim = "run")]
        Run,
    }

    impl HeroHooks for Idle {}
    impl HeroHooks for Run {}
}

mod default_without_value {
    use super::*;

    // The mistake:
    #[machine(anim = query() -> &str { "idle"; })]
    enum Hero {
        #[state(initial, goto(Run))]
        Idle,
        #[state(anim = "run")]
        Run,
    }

    impl HeroHooks for Idle {}
    impl HeroHooks for Run {}
}

fn main() {}
