//! Triggers that an earlier one leaves no turn.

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

mod by_every_value {
    use super::*;

    #[machine(key = event(key: Key))]
    enum Guard {
        #[state(initial, on(key, stay))]
        // The mistake:
        #[state(on(key(Key::Space), goto(Alert)))]
        Idle,
        Alert,
    }
}

mod by_a_binding {
    use super::*;

    #[machine(key = event(key: Key))]
    enum Guard {
        #[state(initial, on(key(_other), stay))]
        // The mistake:
        #[state(on(key(Key::Space), goto(Alert)))]
        Idle,
        Alert,
    }
}

mod by_a_choice {
    use super::*;

    #[machine(key = event(key: Key))]
    enum Guard {
        #[state(initial, on(key(Key::Escape | Key::Space), stay))]
        // The mistake:
        #[state(on(key(Key::Space), goto(Alert)))]
        Idle,
        Alert,
    }
}

mod by_a_range {
    use super::*;

    #[machine(hit = event(damage: u32))]
    enum Guard {
        #[state(initial, on(hit(1..), stay))]
        // The mistake:
        #[state(on(hit(20..=99), goto(Alert)))]
        Idle,
        Alert,
    }
}

mod by_a_field {
    use super::*;

    #[machine(aim = event(at: Option<u8>))]
    enum Guard {
        #[state(initial, on(aim(Some(_)), stay))]
        // The mistake:
        #[state(on(aim(Some(0)), goto(Alert)))]
        Idle,
        Alert,
    }
}

mod by_no_condition {
    use super::*;

    #[machine(hit = event(damage: u32))]
    enum Guard {
        #[state(initial, on(hit, stay))]
        // The mistake:
        #[state(on(hit if damage > 20, goto(Alert)))]
        Idle,
        Alert,
    }
}

mod by_the_same_condition {
    use super::*;

    #[machine(context(b: &mut Board))]
    enum Guard {
        #[state(initial, when(b.hp <= 0, quit))]
        // The mistake:
        #[state(when(b.hp <= 0, goto(Alert)))]
        Idle,
        Alert,
    }
}

mod by_a_wider_condition {
    use super::*;

    #[machine(context(b: &mut Board))]
    enum Guard {
        #[state(initial, when(b.sees_player, quit))]
        // The mistake:
        #[state(when(b.hp > 0 && b.sees_player, goto(Alert)))]
        Idle,
        Alert,
    }
}

mod by_true {
    use super::*;

    #[machine(context(b: &mut Board))]
    enum Guard {
        #[state(initial, when(true, quit))]
        // The mistake:
        #[state(when(b.sees_player, goto(Alert)))]
        Idle,
        Alert,
    }
}

fn main() {}
