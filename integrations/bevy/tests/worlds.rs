//! Several apps in one process, as a server and its client are. Their entities have the same ids.

use statemachine::Next;

use crate::guard::{self, Chase, Guard, GuardMachine, Patrol};
use crate::log::{self, Log, NOTHING};

const CHASE: [&str; 3] = ["Exited Patrol", "Entered Chase", "Stepped goto"];

fn chase() -> Next<Guard, Patrol> {
    Next::goto(Chase)
}

#[test]
fn each_world_hears_only_its_own_machines() {
    let (mut server, mut client) = (guard::observed_app(), guard::observed_app());
    let guard = guard::spawn(&mut server);
    assert_eq!(guard::spawn(&mut client), guard);

    guard::apply(&mut server, guard, chase());
    assert_eq!(log::frame(&mut client), NOTHING);
    assert_eq!(log::frame(&mut server), CHASE);
}

#[test]
fn another_worlds_observers_keep_no_steps_for_a_later_one() {
    let (_client, mut server) = (guard::observed_app(), guard::app(guard::plugin()));
    let guard = guard::spawn(&mut server);

    guard::apply(&mut server, guard, chase());
    guard::observe(&mut server);
    assert_eq!(log::frame(&mut server), NOTHING);
}

#[test]
fn a_machine_that_moves_to_another_world_reports_there() {
    let (mut server, mut client) = (guard::observed_app(), guard::observed_app());
    let guard = guard::spawn(&mut server);
    let machine = server.world_mut().entity_mut(guard).take::<GuardMachine>().unwrap();
    assert_eq!(client.world_mut().spawn(machine).id(), guard);
    assert_eq!(log::frame(&mut server), ["Exited Patrol", "Exited Alive"]);
    assert_eq!(log::frame(&mut client), ["Entered Alive", "Entered Patrol", "Stepped start"]);

    guard::apply(&mut client, guard, chase());
    assert_eq!(log::frame(&mut server), NOTHING);
    assert_eq!(log::frame(&mut client), CHASE);
}

#[test]
fn a_machine_that_outlives_its_world_reports_to_no_other() {
    let mut old = guard::observed_app();
    let guard = guard::spawn(&mut old);
    let mut machine = old.world_mut().entity_mut(guard).take::<GuardMachine>().unwrap();
    drop(old);

    let mut new = guard::observed_app();
    assert_eq!(guard::spawn(&mut new), guard);
    machine.apply(chase(), &mut Log::default());
    drop(machine);
    assert_eq!(log::frame(&mut new), NOTHING);
}
