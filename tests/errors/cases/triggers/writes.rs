//! Conditions and durations that change something.

use statemachine::machine;

struct Rng(u32);

impl Rng {
    fn roll(&mut self) -> f32 {
        self.0 += 1;
        0.5
    }
}

struct Board {
    rng: Rng,
    noises: Vec<u8>,
}

fn draw(rng: &mut Rng) -> f32 {
    rng.roll()
}

mod the_context {
    use super::*;

    #[machine(context(b: &mut Board))]
    enum Guard {
        // The mistake:
        #[state(initial, when(b.rng.roll() < 0.1, goto(Alert)))]
        Idle,
        Alert,
    }
}

mod its_state {
    use super::*;

    #[machine]
    enum Guard {
        // The mistake:
        #[state(initial, when(self.rng.roll() < 0.1, goto(Alert)))]
        Idle { rng: Rng },
        Alert,
    }
}

mod a_parameter {
    use super::*;

    #[machine(think = event(rng: &mut Rng))]
    enum Guard {
        // The mistake:
        #[state(initial, on(think if rng.roll() < 0.1, goto(Alert)))]
        Idle,
        Alert,
    }
}

mod the_context_in_a_let {
    use super::*;

    #[machine(context(b: &mut Board))]
    enum Guard {
        // The mistake:
        #[state(initial, when(let Some(_) = b.noises.pop(), goto(Alert)))]
        Idle,
        Alert,
    }
}

mod its_state_in_a_let {
    use super::*;

    #[machine]
    enum Guard {
        // The mistake:
        #[state(initial, when(let Some(_) = self.noises.pop(), goto(Alert)))]
        Idle { noises: Vec<u8> },
        Alert,
    }
}

mod random_duration {
    use super::*;

    #[machine(context(rng: &mut Rng), update(dt: f32), clock = update.dt)]
    enum Guard {
        // The mistake:
        #[state(initial, after(2.0 + rng.roll(), goto(Alert)))]
        Idle,
        Alert,
    }
}

mod random_duration_by_a_function {
    use super::*;

    #[machine(context(b: &mut Board), update(dt: f32), clock = update.dt)]
    enum Guard {
        // The mistake:
        #[state(initial, after(draw(&mut b.rng), goto(Alert)))]
        Idle,
        Alert,
    }
}

mod random_duration_by_the_whole_context {
    use super::*;

    #[machine(context(rng: &mut Rng), update(dt: f32), clock = update.dt)]
    enum Guard {
        // The mistake:
        #[state(initial, after(draw(rng), goto(Alert)))]
        Idle,
        Alert,
    }
}

fn main() {}
