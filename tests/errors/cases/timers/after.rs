//! Slips within `after(..)`.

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

mod no_edge {
    use super::*;

    #[machine(update(dt: f32), clock = update.dt)]
    enum Boss {
        // The mistake:
        #[state(initial, after(0.6), goto(Slam))]
        Tell,
        #[state(after(0.3, goto(Tell)))]
        Slam,
    }

    hooks!();
}

mod no_verb {
    use super::*;

    #[machine(update(dt: f32), clock = update.dt)]
    enum Boss {
        // The mistake:
        #[state(initial, after(0.6, Slam))]
        Tell,
        #[state(after(0.3, goto(Tell)))]
        Slam,
    }

    hooks!();
}

mod swapped {
    use super::*;

    #[machine(update(dt: f32), clock = update.dt)]
    enum Boss {
        // The mistake:
        #[state(initial, after(goto(Slam), 0.6))]
        Tell,
        #[state(after(0.3, goto(Tell)))]
        Slam,
    }

    hooks!();
}

mod two_edges {
    use super::*;

    #[machine(update(dt: f32), clock = update.dt)]
    enum Boss {
        // The mistake:
        #[state(initial, after(0.6, goto(Slam), goto(Tell)))]
        Tell,
        #[state(after(0.3, goto(Tell)))]
        Slam,
    }

    hooks!();
}

mod misspelt_target {
    use super::*;

    #[machine(update(dt: f32), clock = update.dt)]
    enum Boss {
        // The mistake:
        #[state(initial, after(0.6, goto(Slm)))]
        Tell,
        #[state(after(0.3, goto(Tell)))]
        Slam,
    }

    hooks!();
}

mod synonym {
    use super::*;

    #[machine(update(dt: f32), clock = update.dt)]
    enum Boss {
        // The mistake:
        #[state(initial, timeout(0.6, goto(Slam)))]
        Tell,
        #[state(after(0.3, goto(Tell)))]
        Slam,
    }

    hooks!();
}

mod duration_on_the_flag {
    use super::*;

    #[machine(update(dt: f32), clock = update.dt)]
    enum Boss {
        // The mistake:
        #[state(initial, timed(0.6), goto(Slam))]
        Tell,
        #[state(after(0.3, goto(Tell)))]
        Slam,
    }

    hooks!();
}

mod twice {
    use super::*;

    #[machine(update(dt: f32), clock = update.dt)]
    enum Boss {
        // The mistake:
        #[state(initial, after(0.6, goto(Slam)), after(0.9, goto(Tell)))]
        Tell,
        #[state(after(0.3, goto(Tell)))]
        Slam,
    }

    hooks!();
}

mod flag_twice {
    use super::*;

    #[machine(update(dt: f32), clock = update.dt)]
    enum Boss {
        // The mistake:
        #[state(initial, timed, timed, goto(Slam))]
        Tell,
        #[state(after(0.3, goto(Tell)))]
        Slam,
    }

    hooks!();
}

mod wrong_type {
    use super::*;

    #[machine(update(dt: f32), clock = update.dt)]
    enum Boss {
        // The mistake:
        #[state(initial, after(std::time::Duration::from_secs(1), goto(Slam)))]
        Tell,
        #[state(after(0.3, goto(Tell)))]
        Slam,
    }

    hooks!();
}

mod whole_number {
    use super::*;

    #[machine(update(dt: f32), clock = update.dt)]
    enum Boss {
        // The mistake:
        #[state(initial, after(1, goto(Slam)))]
        Tell,
        #[state(after(0.3, goto(Tell)))]
        Slam,
    }

    hooks!();
}

mod unfinished {
    use super::*;

    #[machine(update(dt: f32), clock = update.dt)]
    enum Boss {
        // The mistake:
        #[state(initial, after(0.6 /, goto(Slam)))]
        Tell,
        #[state(after(0.3, goto(Tell)))]
        Slam,
    }

    hooks!();
}

mod own_parameter {
    use super::*;

    #[machine(update(dt: f32), clock = update.dt)]
    enum Boss {
        // The mistake:
        #[state(initial, after(dt * 3.0, goto(Slam)))]
        Tell,
        #[state(after(0.3, goto(Tell)))]
        Slam,
    }

    hooks!();
}

mod quit_with_output {
    use super::*;

    #[machine(update(dt: f32), clock = update.dt, output = u8)]
    enum Boss {
        #[state(initial, after(0.6, goto(Slam)))]
        Tell,
        // The mistake:
        #[state(after(0.3, quit))]
        Slam,
    }

    hooks!();
}

fn main() {}
