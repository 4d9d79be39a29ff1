//! Slips in a condition.

use statemachine::machine;

struct Board {
    hp: i32,
    sees_player: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Key {
    Escape,
    Space,
}

mod no_bool {
    use super::*;

    #[machine(context(b: &mut Board))]
    enum Guard {
        // The mistake:
        #[state(initial, when(b.hp, goto(Alert)))]
        Idle,
        Alert,
    }
}

mod misspelt_field {
    use super::*;

    #[machine(context(b: &mut Board))]
    enum Guard {
        // The mistake:
        #[state(initial, when(b.sees_playr, goto(Alert)))]
        Idle,
        Alert,
    }
}

mod assigns {
    use super::*;

    #[machine(context(b: &mut Board))]
    enum Guard {
        // The mistake:
        #[state(initial, when(b.hp = 0, goto(Alert)))]
        Idle,
        Alert,
    }
}

mod counts_down {
    use super::*;

    #[machine(context(b: &mut Board))]
    enum Guard {
        // The mistake:
        #[state(initial, when(b.hp -= 1, goto(Alert)))]
        Idle,
        Alert,
    }
}

mod with_if {
    use super::*;

    #[machine(context(b: &mut Board))]
    enum Guard {
        // The mistake:
        #[state(initial, when(if b.sees_player, goto(Alert)))]
        Idle,
        Alert,
    }
}

mod closure {
    use super::*;

    #[machine(context(b: &mut Board))]
    enum Guard {
        // The mistake:
        #[state(initial, when(|b| b.sees_player, goto(Alert)))]
        Idle,
        Alert,
    }
}

mod string {
    use super::*;

    #[machine(context(b: &mut Board))]
    enum Guard {
        // The mistake:
        #[state(initial, when("b.sees_player", goto(Alert)))]
        Idle,
        Alert,
    }
}

mod wildcard {
    use super::*;

    #[machine]
    enum Guard {
        // The mistake:
        #[state(initial, when(_, goto(Alert)))]
        Idle,
        Alert,
    }
}

mod otherwise {
    use super::*;

    #[machine(context(b: &mut Board))]
    enum Guard {
        // The mistake:
        #[state(initial, when(b.hp <= 0, quit), else(goto(Alert)))]
        Idle,
        Alert,
    }
}

mod two_conditions {
    use super::*;

    #[machine(context(b: &mut Board))]
    enum Guard {
        // The mistake:
        #[state(initial, when(b.hp > 0, b.sees_player, goto(Alert)))]
        Idle,
        Alert,
    }
}

mod unfinished_let {
    use super::*;

    #[machine(context(b: &mut Board))]
    enum Guard {
        // The mistake:
        #[state(initial, when(let Some(at), goto(Alert)))]
        Idle,
        Alert,
    }
}

mod or_beside_let {
    use super::*;

    #[machine(context(b: &mut Board))]
    enum Guard {
        // The mistake:
        #[state(initial, when(let 0 = b.hp || b.sees_player, goto(Alert)))]
        Idle,
        Alert,
    }
}

mod parameter_of_an_event {
    use super::*;

    #[machine(key = event(key: Key))]
    enum Guard {
        // The mistake:
        #[state(initial, when(key == Key::Space, goto(Alert)))]
        Idle,
        Alert,
    }
}

mod parameter_of_another_hook {
    use super::*;

    #[machine(jump = event(), hit = event(damage: u32))]
    enum Guard {
        // The mistake:
        #[state(initial, on(jump if damage > 20, goto(Alert)))]
        Idle,
        Alert,
    }
}

mod hook_as_condition {
    use super::*;

    #[machine(jump = event())]
    enum Guard {
        // The mistake:
        #[state(initial, when(jump, goto(Alert)))]
        Idle,
        Alert,
    }
}

mod parameters_of_two_updates {
    use super::*;

    #[machine(update(dt: f32), fixed = update(tick: u32))]
    enum Guard {
        // The mistake:
        #[state(initial, when(dt > 0.1 && tick > 9, goto(Alert)))]
        Idle,
        Alert,
    }
}

mod self_in_any {
    use super::*;

    // The mistake:
    #[machine(any(when(self.hp <= 0, goto(Dead))))]
    enum Guard {
        #[state(initial)]
        Idle,
        Dead,
    }
}

fn main() {}
