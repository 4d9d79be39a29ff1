//! Impls that nothing would call, beside the one that a state needs.

use statemachine::{Next, machine};

mod of_the_machine {
    use super::*;

    #[machine]
    enum Boss {
        #[state(initial, children(Tell, Combo), lend)]
        Alive { phase: u8 },
        #[state(goto(Combo))]
        // The mistake:
        Tell,
        #[state(children(Slam), lend)]
        Combo,
        Slam,
    }

    impl BossHooks for Alive {}
    impl AliveHooks for Tell {}
    impl AliveHooks for Combo {}
    impl ComboHooks for Slam {}

    impl BossHooks for Tell {
        fn update(&mut self) -> Next<Boss, Self> {
            Next::goto(Combo)
        }
    }
}

mod of_an_outer_parent {
    use super::*;

    #[machine]
    enum Boss {
        #[state(initial, children(Tell, Combo), lend)]
        Alive { phase: u8 },
        #[state(goto(Combo))]
        Tell,
        #[state(children(Slam), lend)]
        Combo,
        // The mistake:
        Slam,
    }

    impl BossHooks for Alive {}
    impl AliveHooks for Tell {}
    impl AliveHooks for Combo {}
    impl ComboHooks for Slam {}

    impl AliveHooks for Slam {}
}

mod of_both {
    use super::*;

    #[machine]
    enum Boss {
        #[state(initial, children(Tell, Combo), lend)]
        Alive { phase: u8 },
        #[state(goto(Combo))]
        Tell,
        #[state(children(Slam), lend)]
        Combo,
        // The mistake:
        Slam,
    }

    impl BossHooks for Alive {}
    impl AliveHooks for Tell {}
    impl AliveHooks for Combo {}
    impl ComboHooks for Slam {}

    impl BossHooks for Slam {}
    impl AliveHooks for Slam {}
}

mod of_another_parent {
    use super::*;

    #[machine]
    enum Boss {
        #[state(initial, children(Tell, Combo), lend)]
        Alive { phase: u8 },
        #[state(goto(Combo))]
        // The mistake:
        Tell,
        #[state(children(Slam), lend)]
        Combo,
        Slam,
    }

    impl BossHooks for Alive {}
    impl AliveHooks for Tell {}
    impl AliveHooks for Combo {}
    impl ComboHooks for Slam {}

    impl ComboHooks for Tell {}
}

mod on_the_parent_itself {
    use super::*;

    #[machine]
    enum Boss {
        #[state(initial, children(Tell, Combo), lend)]
        // The mistake:
        Alive { phase: u8 },
        #[state(goto(Combo))]
        Tell,
        #[state(children(Slam), lend)]
        Combo,
        Slam,
    }

    impl BossHooks for Alive {}
    impl AliveHooks for Tell {}
    impl AliveHooks for Combo {}
    impl ComboHooks for Slam {}

    impl AliveHooks for Alive {}
}

mod blanket {
    use super::*;

    #[machine]
    enum Boss {
        #[state(initial, children(Tell, Combo), lend)]
        Alive { phase: u8 },
        #[state(goto(Combo))]
        // The mistake:
        Tell,
        #[state(children(Slam), lend)]
        Combo,
        Slam,
    }

    impl BossHooks for Alive {}
    impl AliveHooks for Tell {}
    impl AliveHooks for Combo {}
    impl ComboHooks for Slam {}

    trait Loud {}
    impl Loud for Tell {}
    impl<S: Loud> BossHooks for S {}
}

mod generic {
    use super::*;

    #[machine]
    enum Boss<'a, T: Copy> {
        #[state(initial, children(Tell), lend)]
        Alive { loot: &'a T },
        // The mistake:
        Tell,
    }

    impl<'a, T: Copy> BossHooks<'a, T> for Alive<'a, T> {}
    impl<'a, T: Copy + 'a> AliveHooks<'a, T> for Tell {}
    impl<'a, T: Copy + 'a> BossHooks<'a, T> for Tell {}
}

mod receive {
    use super::*;

    #[machine]
    enum Boss {
        #[state(initial, children(Tell), lend)]
        Alive { phase: u8 },
        #[state(push(Roar))]
        // The mistake:
        Tell,
        #[state(pop(u8))]
        Roar,
    }

    impl BossHooks for Alive {}
    impl AliveHooks for Tell {}
    impl BossHooks for Roar {}

    impl BossReceive<u8> for Tell {
        fn receive(&mut self, _: u8) -> Next<Boss, Self> {
            Next::stay()
        }
    }

    impl AliveReceive<u8> for Tell {
        fn receive(&mut self, _: &mut Alive, _: u8) -> Next<Boss, Self> {
            Next::stay()
        }
    }
}

mod only_the_wrong_receive {
    use super::*;

    #[machine]
    enum Boss {
        #[state(initial, children(Tell), lend)]
        Alive { phase: u8 },
        // The mistake:
        #[state(push(Roar))]
        Tell,
        #[state(pop(u8))]
        Roar,
    }

    impl BossHooks for Alive {}
    impl AliveHooks for Tell {}
    impl BossHooks for Roar {}

    impl BossReceive<u8> for Tell {
        fn receive(&mut self, _: u8) -> Next<Boss, Self> {
            Next::stay()
        }
    }
}

fn main() {}
