//! Fields that a timer cannot keep its time or its duration in.

use statemachine::machine;

mod once_without_its_field {
    use super::*;

    #[machine(update(dt: f32), clock = update.dt)]
    enum Guard {
        // The mistake:
        #[state(initial, after(once(0.5), goto(Alert)))]
        Idle { elapsed: f32 },
        Alert,
    }
}

mod once_without_either_field {
    use super::*;

    #[machine(update(dt: f32), clock = update.dt)]
    enum Guard {
        // The mistake:
        #[state(initial, after(once(0.5), goto(Alert)))]
        Idle { side: u8 },
        Alert,
    }
}

mod duration_is_no_option {
    use super::*;

    #[machine(update(dt: f32), clock = update.dt)]
    enum Guard {
        #[state(initial, after(once(0.5), quit))]
        // The mistake:
        Idle { elapsed: f32, duration: f32 },
    }
}

mod once_with_a_range {
    use super::*;

    #[machine(update(dt: f32), clock = update.dt)]
    enum Guard {
        // The mistake:
        #[state(initial, after(once(2.0, 8.0), goto(Alert)))]
        Idle,
        Alert,
    }
}

mod once_outside_after {
    use super::*;

    #[machine(update(dt: f32), clock = update.dt)]
    enum Guard {
        // The mistake:
        #[state(initial, once(2.0, goto(Alert)))]
        Idle,
        Alert,
    }
}

mod own_type_without_duration {
    use super::*;

    #[machine(update(dt: f32), clock = update.dt)]
    enum Guard {
        // The mistake:
        #[state(initial, after(once(0.5), goto(Alert)))]
        Idle(Idle),
        Alert,
    }

    struct Idle {
        elapsed: f32,
    }
}

mod own_duration_is_no_option {
    use super::*;

    #[machine(update(dt: f32), clock = update.dt)]
    enum Guard {
        // The mistake:
        #[state(initial, after(once(0.5), goto(Alert)))]
        Idle(Idle),
        Alert,
    }

    struct Idle {
        elapsed: f32,
        duration: f32,
    }
}

mod own_elapsed_of_another_type {
    use super::*;

    #[machine(update(dt: f32), clock = update.dt)]
    enum Guard {
        // The mistake:
        #[state(initial, after(0.5, goto(Alert)))]
        Idle(Idle),
        Alert,
    }

    struct Idle {
        elapsed: u32,
    }
}

mod elapsed_is_a_duration {
    use super::*;

    #[machine(update(dt: f32), clock = update.dt)]
    enum Guard {
        // The mistake:
        #[state(initial, after(0.5, goto(Alert)))]
        Idle { elapsed: std::time::Duration },
        Alert,
    }
}

fn main() {}
