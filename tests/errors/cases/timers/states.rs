//! States that a timer cannot keep its time in, or cannot build.

use statemachine::machine;

mod no_field {
    use super::*;

    #[machine(update(dt: f32), clock = update.dt)]
    enum Boss {
        // The mistake:
        #[state(initial, timed)]
        Tell { side: u8 },
    }

    impl BossHooks for Tell {}
}

mod no_field_in_own_type {
    use super::*;

    #[machine(update(dt: f32), clock = update.dt)]
    enum Boss {
        // The mistake:
        #[state(initial, timed)]
        Tell(Tell),
    }

    struct Tell;

    impl BossHooks for Tell {}
}

mod other_type {
    use super::*;

    #[machine(update(dt: f32), clock = update.dt)]
    enum Boss {
        #[state(initial, timed)]
        // The mistake:
        Tell { elapsed: u32 },
    }

    impl BossHooks for Tell {}
}

mod as_pattern {
    use super::*;

    #[machine(update(dt: f32), clock = update.dt)]
    enum Boss {
        #[state(initial, timed)]
        Tell,
    }

    impl BossHooks for Tell {}

    fn is_telling(boss: &Boss) -> bool {
        // The mistake:
        matches!(boss, Boss::Tell(Tell))
    }
}

mod no_default {
    use super::*;

    #[machine(update(dt: f32), clock = update.dt)]
    enum Boss {
        // The mistake:
        #[state(initial, after(0.6, goto(Slam)))]
        Tell,
        #[state(initial, after(0.9, goto(Slam)))]
        Feint,
        Slam { power: u8 },
    }

    impl BossHooks for Tell {}
    impl BossHooks for Feint {}
    impl BossHooks for Slam {}
}

mod no_default_for_two_reasons {
    use super::*;

    #[machine(update(dt: f32), clock = update.dt)]
    enum Boss {
        // The mistake:
        #[state(initial, children(Slam), after(0.6, goto(Slam)))]
        Alive,
        Slam { power: u8 },
    }

    impl BossHooks for Alive {}
    impl BossHooks for Slam {}
}

fn main() {}
