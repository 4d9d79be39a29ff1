//! What the attributes of a published machine mean to another crate. The compiler checks most of it.

#![deny(deprecated, unfulfilled_lint_expectations, unreachable_patterns)]

use published::{Gate, GateId, GateMachine, Open};

#[test]
fn a_retired_state_warns_as_a_struct_a_variant_and_an_id() {
    #[expect(deprecated)]
    let gate = GateMachine::<u8>::start(published::Stuck);
    #[expect(deprecated)]
    let is_stuck = matches!(gate.current(), Some(Gate::Stuck(_)));
    #[expect(deprecated)]
    let id = GateId::Stuck;
    assert!(is_stuck && gate.id() == Some(id));
}

#[test]
fn so_do_a_retired_field_and_each_state_of_a_retired_enum() {
    #[expect(deprecated)]
    let open = Open { width: 1, height: 2 };
    assert_eq!(open.width, 1);

    #[expect(deprecated)]
    let turnstile = published::TurnstileMachine::start(published::Locked);
    #[expect(deprecated)]
    let id = published::TurnstileId::Locked;
    assert_eq!(turnstile.id(), Some(id));
}

#[test]
fn the_id_of_a_non_exhaustive_enum_is_not_exhaustive() {
    #[expect(deprecated)]
    let sign = |id| match id {
        GateId::Open => 'o',
        GateId::Shut | GateId::Stuck | GateId::Testing => 'x',
        _ => '?',
    };
    assert_eq!(String::from_iter(GateId::ALL.map(sign)), "xoxx");
}

#[test]
fn so_does_the_bare_name_of_a_retired_timed_state() {
    #[expect(deprecated)]
    let turnstile = published::TurnstileMachine::start(published::Turning);
    assert!(turnstile.is_running());
}
