//! One level more than the limit.

use statemachine::machine;

#[machine]
enum Screen {
    #[state(initial, children(L2))]
    L1,
    #[state(children(L3))]
    L2,
    #[state(children(L4))]
    L3,
    #[state(children(L5))]
    L4,
    #[state(children(L6))]
    L5,
    #[state(children(L7))]
    L6,
    #[state(children(L8))]
    L7,
    #[state(children(L9))]
    L8,
    #[state(children(L10))]
    L9,
    #[state(children(L11))]
    L10,
    #[state(children(L12))]
    L11,
    #[state(children(L13))]
    L12,
    #[state(children(L14))]
    L13,
    #[state(children(L15))]
    L14,
    #[state(children(L16))]
    L15,
    #[state(children(L17))]
    L16,
    // The mistake:
    L17,
}

fn main() {}
