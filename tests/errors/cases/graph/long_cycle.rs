//! A long cycle is cut short, so that its error stays readable.

use statemachine::machine;

#[machine]
enum Screen {
    // The mistake:
    #[state(initial, push(S1))]
    S0,
    #[state(goto(S2))]
    S1,
    #[state(goto(S3))]
    S2,
    #[state(goto(S4))]
    S3,
    #[state(goto(S5))]
    S4,
    #[state(goto(S6))]
    S5,
    #[state(goto(S7))]
    S6,
    #[state(goto(S8))]
    S7,
    #[state(goto(S9))]
    S8,
    #[state(goto(S10))]
    S9,
    #[state(goto(S11))]
    S10,
    #[state(goto(S12))]
    S11,
    #[state(goto(S13))]
    S12,
    #[state(goto(S14))]
    S13,
    #[state(goto(S15))]
    S14,
    #[state(goto(S16))]
    S15,
    #[state(goto(S17))]
    S16,
    #[state(goto(S18))]
    S17,
    #[state(goto(S19))]
    S18,
    #[state(goto(S0))]
    S19,
}

impl ScreenHooks for S0 {}
impl ScreenHooks for S1 {}
impl ScreenHooks for S2 {}
impl ScreenHooks for S3 {}
impl ScreenHooks for S4 {}
impl ScreenHooks for S5 {}
impl ScreenHooks for S6 {}
impl ScreenHooks for S7 {}
impl ScreenHooks for S8 {}
impl ScreenHooks for S9 {}
impl ScreenHooks for S10 {}
impl ScreenHooks for S11 {}
impl ScreenHooks for S12 {}
impl ScreenHooks for S13 {}
impl ScreenHooks for S14 {}
impl ScreenHooks for S15 {}
impl ScreenHooks for S16 {}
impl ScreenHooks for S17 {}
impl ScreenHooks for S18 {}
impl ScreenHooks for S19 {}

fn main() {}
