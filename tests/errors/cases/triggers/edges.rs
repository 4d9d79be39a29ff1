//! Slips in the edge of a trigger, and in its value.

use statemachine::machine;

struct Board {
    hp: i32,
    sees_player: bool,
}

mod misspelt_target {
    use super::*;

    #[machine(jump = event())]
    enum Guard {
        // The mistake:
        #[state(initial, on(jump, goto(Alrt)))]
        Idle,
        Alert,
    }
}

mod misspelt_edge {
    use super::*;

    #[machine(jump = event())]
    enum Guard {
        // The mistake:
        #[state(initial, on(jump, gotoo(Alert)))]
        Idle,
        Alert,
    }
}

mod no_edge {
    use super::*;

    #[machine(context(b: &mut Board))]
    enum Guard {
        // The mistake:
        #[state(initial, when(b.sees_player), goto(Alert))]
        Idle,
        Alert,
    }
}

mod arrow {
    use super::*;

    #[machine(jump = event())]
    enum Guard {
        // The mistake:
        #[state(initial, on(jump => goto(Alert)))]
        Idle,
        Alert,
    }
}

mod edge_first {
    use super::*;

    #[machine(context(b: &mut Board))]
    enum Guard {
        // The mistake:
        #[state(initial, when(goto(Alert), b.sees_player))]
        Idle,
        Alert,
    }
}

mod state_as_edge {
    use super::*;

    #[machine(jump = event())]
    enum Guard {
        // The mistake:
        #[state(initial, on(jump, Guard::Alert))]
        Idle,
        Alert,
    }
}

mod constructor_as_edge {
    use super::*;

    #[machine(jump = event())]
    enum Guard {
        // The mistake:
        #[state(initial, on(jump, Next::goto(Alert)))]
        Idle,
        Alert,
    }
}

mod action_as_edge {
    use super::*;

    #[machine(jump = event())]
    enum Guard {
        // The mistake:
        #[state(initial, on(jump, self.shout()))]
        Idle,
    }
}

mod action_after_edge {
    use super::*;

    #[machine(jump = event())]
    enum Guard {
        // The mistake:
        #[state(initial, on(jump, goto(Alert), shout()))]
        Idle,
        Alert,
    }
}

mod two_edges {
    use super::*;

    #[machine(jump = event())]
    enum Guard {
        // The mistake:
        #[state(initial, on(jump, goto(Alert), quit))]
        Idle,
        Alert,
    }
}

mod two_targets {
    use super::*;

    #[machine(jump = event())]
    enum Guard {
        // The mistake:
        #[state(initial, on(jump, goto(Alert, Idle)))]
        Idle,
        Alert,
    }
}

mod choice_as_edge {
    use super::*;

    #[machine(context(b: &mut Board), update(dt: f32), clock = update.dt)]
    enum Guard {
        // The mistake:
        #[state(initial, after(1.0, if b.sees_player { goto(Alert) } else { quit }))]
        Idle,
        Alert,
    }
}

mod condition_in_a_timer {
    use super::*;

    #[machine(context(b: &mut Board), update(dt: f32), clock = update.dt)]
    enum Guard {
        // The mistake:
        #[state(initial, after(1.0, b.sees_player, goto(Alert)))]
        Idle,
        Alert,
    }
}

mod when_within_on {
    use super::*;

    #[machine(context(b: &mut Board), jump = event())]
    enum Guard {
        // The mistake:
        #[state(initial, on(jump, when(b.sees_player, goto(Alert))))]
        Idle,
        Alert,
    }
}

mod guard_after_edge {
    use super::*;

    #[machine(context(b: &mut Board), jump = event())]
    enum Guard {
        // The mistake:
        #[state(initial, on(jump, goto(Alert) if b.sees_player))]
        Idle,
        Alert,
    }
}

mod pass {
    use super::*;

    #[machine(jump = event())]
    enum Guard {
        // The mistake:
        #[state(initial, on(jump, pass))]
        Idle,
    }
}

mod stay_in_when {
    use super::*;

    #[machine(context(b: &mut Board))]
    enum Guard {
        // The mistake:
        #[state(initial, when(b.sees_player, stay))]
        Idle,
    }
}

mod pop_with_a_target {
    use super::*;

    #[machine(jump = event())]
    enum Guard {
        // The mistake:
        #[state(initial, on(jump, pop(Alert)))]
        Idle,
        Alert,
    }
}

mod quit_with_a_value {
    use super::*;

    #[machine(jump = event())]
    enum Guard {
        // The mistake:
        #[state(initial, on(jump, quit(3)))]
        Idle,
    }
}

mod pop_in_any {
    use super::*;

    // The mistake:
    #[machine(jump = event(), any(on(jump, pop)))]
    enum Guard {
        #[state(initial)]
        Idle,
    }
}

mod value_without_target {
    use super::*;

    #[machine(jump = event())]
    enum Guard {
        // The mistake:
        #[state(initial, on(jump, goto(Look::new(3))))]
        Idle,
        Look { at: u8 },
    }
}

mod no_default {
    use super::*;

    #[machine(jump = event())]
    enum Guard {
        // The mistake:
        #[state(initial, on(jump, goto(Look)))]
        Idle,
        Look { at: u8 },
    }
}

mod missing_field {
    use super::*;

    #[machine(jump = event())]
    enum Guard {
        // The mistake:
        #[state(initial, on(jump, goto(Look { at: 1 })))]
        Idle,
        Look { at: u8, tries: u8 },
    }
}

mod field_of_another_type {
    use super::*;

    #[machine(context(b: &mut Board))]
    enum Guard {
        // The mistake:
        #[state(initial, when(b.sees_player, goto(Look { at: b.hp })))]
        Idle,
        Look { at: u8 },
    }
}

mod value_of_another_type {
    use super::*;

    #[machine(jump = event())]
    enum Guard {
        // The mistake:
        #[state(initial, on(jump, goto(Look = 3)))]
        Idle,
        Look { at: u8 },
    }
}

mod no_from {
    use super::*;

    #[machine(jump = event())]
    enum Guard {
        // The mistake:
        #[state(initial, on(jump, goto_into(Look)))]
        Idle,
        Look { at: u8 },
    }
}

mod question_mark_without_error {
    use super::*;

    #[machine(say = event(words: &str))]
    enum Guard {
        // The mistake:
        #[state(initial, on(say, goto(Look { at: words.parse().ok()? })))]
        Idle,
        Look { at: u8 },
    }
}

fn main() {}
