//! Clocks that are missing, or name no time.

use statemachine::{Next, machine};

/// Hooks that rely on the timer, and on its edge.
macro_rules! hooks {
    () => {
        impl BossHooks for Tell {
            fn update(&mut self, _: f32) -> Next<Boss, Self> {
                if self.elapsed > 0.1 { Next::goto(Slam) } else { Next::stay() }
            }
        }

        impl BossHooks for Slam {}
    };
}

mod missing {
    use super::*;

    #[machine(update(dt: f32))]
    enum Boss {
        // The mistake:
        #[state(initial, after(0.6, goto(Slam)))]
        Tell,
        #[state(after(0.3, goto(Tell)))]
        Slam,
    }

    hooks!();
}

mod misspelt {
    use super::*;

    // The mistake:
    #[machine(update(dt: f32), clok = update.dt)]
    enum Boss {
        #[state(initial, after(0.6, goto(Slam)))]
        Tell,
        #[state(after(0.3, goto(Tell)))]
        Slam,
    }

    hooks!();
}

mod misspelt_hook {
    use super::*;

    // The mistake:
    #[machine(update(dt: f32), clock = updat.dt)]
    enum Boss {
        #[state(initial, after(0.6, goto(Slam)))]
        Tell,
        #[state(after(0.3, goto(Tell)))]
        Slam,
    }

    hooks!();
}

mod misspelt_parameter {
    use super::*;

    // The mistake:
    #[machine(update(dt: f32), clock = update.td)]
    enum Boss {
        #[state(initial, after(0.6, goto(Slam)))]
        Tell,
        #[state(after(0.3, goto(Tell)))]
        Slam,
    }

    hooks!();
}

mod only_the_parameter {
    use super::*;

    // The mistake:
    #[machine(update(dt: f32), clock = dt)]
    enum Boss {
        #[state(initial, after(0.6, goto(Slam)))]
        Tell,
        #[state(after(0.3, goto(Tell)))]
        Slam,
    }

    hooks!();
}

mod path {
    use super::*;

    // The mistake:
    #[machine(update(dt: f32), clock = update::dt)]
    enum Boss {
        #[state(initial, after(0.6, goto(Slam)))]
        Tell,
        #[state(after(0.3, goto(Tell)))]
        Slam,
    }

    hooks!();
}

mod expression {
    use super::*;

    // The mistake:
    #[machine(update(dt: f32), clock = update.dt * 2.0)]
    enum Boss {
        #[state(initial, after(0.6, goto(Slam)))]
        Tell,
        #[state(after(0.3, goto(Tell)))]
        Slam,
    }

    hooks!();
}

mod event {
    use super::*;

    // The mistake:
    #[machine(update(dt: f32), event(key: char), clock = event.key)]
    enum Boss {
        #[state(initial, after(0.6, goto(Slam)))]
        Tell,
        #[state(after(0.3, goto(Tell)))]
        Slam,
    }

    hooks!();
}

mod reference {
    use super::*;

    // The mistake:
    #[machine(update(dt: f32), fixed = update(time: &f32), clock = fixed.time)]
    enum Boss {
        #[state(initial, after(0.6, goto(Slam)))]
        Tell,
        #[state(after(0.3, goto(Tell)))]
        Slam,
    }

    hooks!();
}

mod untyped_parameter {
    use super::*;

    // The mistake:
    #[machine(update(dt), clock = update.dt)]
    enum Boss {
        #[state(initial, after(0.6, goto(Slam)))]
        Tell,
        #[state(after(0.3, goto(Tell)))]
        Slam,
    }

    hooks!();
}

mod counts_calls {
    use super::*;

    #[machine(update(dt: f32), clock = update)]
    enum Boss {
        // The mistake:
        #[state(initial, after(0.6, goto(Slam)))]
        Tell,
        #[state(after(0.3, goto(Tell)))]
        Slam,
    }

    hooks!();
}

mod inexact {
    use super::*;

    #[machine(update(dt: f32), clock = update.dt)]
    #[derive(PartialEq, Eq)]
    enum Boss {
        // The mistake:
        #[state(initial, after(0.6, goto(Slam)))]
        Tell,
        #[state(after(0.3, goto(Tell)))]
        Slam,
    }

    hooks!();
}

mod signed {
    use super::*;

    // The mistake:
    #[machine(update(dt: i32), clock = update.dt)]
    enum Boss {
        #[state(initial, after(6, goto(Slam)))]
        Tell,
        #[state(after(3, goto(Tell)))]
        Slam,
    }

    impl BossHooks for Tell {}
    impl BossHooks for Slam {}
}

mod generic {
    use super::*;

    #[machine(update(dt: T), clock = update.dt)]
    enum Boss<T: statemachine::Time> {
        // The mistake:
        #[state(initial, timed)]
        Tell,
        #[state(initial)]
        Slam { length: T },
    }

    impl<T: statemachine::Time> BossHooks<T> for Tell {}
    impl<T: statemachine::Time> BossHooks<T> for Slam<T> {}
}

mod as_a_call {
    use super::*;

    // The mistake:
    #[machine(update(dt: f32), clock = update(dt))]
    enum Boss {
        #[state(initial, after(0.6, goto(Slam)))]
        Tell,
        #[state(after(0.3, goto(Tell)))]
        Slam,
    }

    hooks!();
}

fn main() {}
