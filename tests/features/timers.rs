use statemachine::machine;

#[machine(clock = update)]
enum Door {
    #[state(initial, after(1, goto(Open)))]
    Shut,
    Open,
}

#[test]
fn a_timer_runs_without_the_feature_observe() {
    let mut door = DoorMachine::start(Shut);
    door.update();
    assert_eq!(door.id(), Some(DoorId::Open));
    assert_eq!(size_of::<DoorMachine>(), size_of::<Door>());
}
