//! Slips in the hook that an `on` names, and in its patterns.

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

mod misspelt_hook {
    use super::*;

    #[machine(jump = event())]
    enum Guard {
        // The mistake:
        #[state(initial, on(jmup, goto(Alert)))]
        Idle,
        Alert,
    }
}

mod undeclared_hook {
    use super::*;

    #[machine(jump = event())]
    enum Guard {
        // The mistake:
        #[state(initial, on(noise, goto(Alert)))]
        Idle,
        Alert,
    }
}

mod render_hook {
    use super::*;

    #[machine(render())]
    enum Guard {
        // The mistake:
        #[state(initial, on(render, goto(Alert)))]
        Idle,
        Alert,
    }
}

mod enter {
    use super::*;

    #[machine]
    enum Guard {
        // The mistake:
        #[state(initial, on(enter, goto(Alert)))]
        Idle,
        Alert,
    }
}

mod too_many_patterns {
    use super::*;

    #[machine(key = event(key: Key))]
    enum Guard {
        // The mistake:
        #[state(initial, on(key(Key::Escape, Key::Space), goto(Alert)))]
        Idle,
        Alert,
    }
}

mod too_few_patterns {
    use super::*;

    #[machine(click = event(x: i32, y: i32))]
    enum Guard {
        // The mistake:
        #[state(initial, on(click(0), goto(Alert)))]
        Idle,
        Alert,
    }
}

mod pattern_without_parameter {
    use super::*;

    #[machine(jump = event())]
    enum Guard {
        // The mistake:
        #[state(initial, on(jump(true), goto(Alert)))]
        Idle,
        Alert,
    }
}

mod value_without_hook {
    use super::*;

    #[machine(key = event(key: Key))]
    enum Guard {
        // The mistake:
        #[state(initial, on(Key::Escape, goto(Alert)))]
        Idle,
        Alert,
    }
}

mod string_without_hook {
    use super::*;

    #[machine(jump = event())]
    enum Guard {
        // The mistake:
        #[state(initial, on("JUMP", goto(Alert)))]
        Idle,
        Alert,
    }
}

mod condition_without_hook {
    use super::*;

    #[machine(context(b: &mut Board))]
    enum Guard {
        // The mistake:
        #[state(initial, on(b.hp <= 0, goto(Alert)))]
        Idle,
        Alert,
    }
}

mod comparison {
    use super::*;

    #[machine(key = event(key: Key))]
    enum Guard {
        // The mistake:
        #[state(initial, on(key == Key::Space, goto(Alert)))]
        Idle,
        Alert,
    }
}

mod pattern_after_comma {
    use super::*;

    #[machine(key = event(key: Key))]
    enum Guard {
        // The mistake:
        #[state(initial, on(key, Key::Space, goto(Alert)))]
        Idle,
        Alert,
    }
}

mod condition_after_comma {
    use super::*;

    #[machine(hit = event(damage: u32))]
    enum Guard {
        // The mistake:
        #[state(initial, on(hit, damage > 20, goto(Alert)))]
        Idle,
        Alert,
    }
}

mod guard_in_brackets {
    use super::*;

    #[machine(hit = event(damage: u32))]
    enum Guard {
        // The mistake:
        #[state(initial, on(hit [damage > 20], goto(Alert)))]
        Idle,
        Alert,
    }
}

mod action_after_slash {
    use super::*;

    #[machine(jump = event())]
    enum Guard {
        // The mistake:
        #[state(initial, on(jump / play_sound, goto(Alert)))]
        Idle,
        Alert,
    }
}

mod two_hooks {
    use super::*;

    #[machine(jump = event(), hit = event(damage: u32))]
    enum Guard {
        // The mistake:
        #[state(initial, on(jump | hit, goto(Alert)))]
        Idle,
        Alert,
    }
}

mod condition_as_pattern {
    use super::*;

    #[machine(hit = event(damage: u32))]
    enum Guard {
        // The mistake:
        #[state(initial, on(hit(damage > 20), goto(Alert)))]
        Idle,
        Alert,
    }
}

mod guard_in_pattern {
    use super::*;

    #[machine(hit = event(damage: u32))]
    enum Guard {
        // The mistake:
        #[state(initial, on(hit(damage if damage > 20), goto(Alert)))]
        Idle,
        Alert,
    }
}

mod type_in_pattern {
    use super::*;

    #[machine(hit = event(damage: u32))]
    enum Guard {
        // The mistake:
        #[state(initial, on(hit(damage: u32), goto(Alert)))]
        Idle,
        Alert,
    }
}

fn main() {}
