//! The machine that most tests share. Its hooks note their calls, and `observe` notes the events.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use statemachine::{Next, State, machine};
use statemachine_bevy::{Covered, Entered, Exited, MachinePlugin, Stepped, Uncovered};

use crate::log::{self, Log};

#[machine(bevy, context(log: &mut Log), any(reset(Dead)), derive(Component, Clone, Debug, PartialEq))]
#[derive(Clone, Debug, PartialEq)]
pub enum Guard {
    #[state(initial, children(Patrol, Chase), push(Stunned), goto(Alive))]
    Alive,
    #[state(goto(Chase))]
    Patrol,
    #[state(goto(Patrol, Chase), push(Startled))]
    Chase,
    #[state(pop)]
    Stunned,
    #[state(pop(GiveUp))]
    Startled,
    #[state(quit)]
    Dead,
}

pub struct GiveUp;

pub const BEGINS: [&str; 2] = ["enter Alive", "enter Patrol"];

macro_rules! noting_hooks {
    ($($state:ident),*) => {$(
        impl GuardHooks for $state {
            fn enter(&mut self, log: &mut Log) {
                log.note(concat!("enter ", stringify!($state)));
            }

            fn exit(&mut self, log: &mut Log) {
                log.note(concat!("exit ", stringify!($state)));
            }

            fn pause(&mut self, log: &mut Log) {
                log.note(concat!("pause ", stringify!($state)));
            }

            fn resume(&mut self, log: &mut Log) {
                log.note(concat!("resume ", stringify!($state)));
            }
        }
    )*};
}

noting_hooks!(Alive, Patrol, Chase, Stunned, Startled, Dead);

impl GuardReceive<GiveUp> for Chase {
    fn receive(&mut self, _: GiveUp, _: &mut Log) -> Next<Guard, Self> {
        Next::goto(Patrol)
    }
}

pub fn plugin() -> MachinePlugin<GuardMachine> {
    MachinePlugin::default()
}

/// An app that has started up.
pub fn app(plugin: MachinePlugin<GuardMachine>) -> App {
    let mut app = App::new();
    app.add_plugins(plugin).init_resource::<Log>().update();
    app
}

/// An app that has started up, and notes every event.
pub fn observed_app() -> App {
    let mut app = app(plugin());
    observe(&mut app);
    app
}

/// A guard on patrol, of whom nothing is left to report.
pub fn spawn(app: &mut App) -> Entity {
    let guard = app.world_mut().spawn(GuardMachine::starting_at(Alive)).id();
    log::frame(app);
    guard
}

pub fn stunned() -> GuardMachine {
    GuardMachine::from_stack([Alive.into(), Chase.into(), Stunned.into()]).unwrap()
}

pub fn machine(app: &mut App, guard: Entity) -> Mut<'_, GuardMachine> {
    app.world_mut().get_mut(guard).unwrap()
}

/// Takes a step through a plain `&mut`, and leaves its hooks out of the log.
pub fn apply<S: statemachine::Source<Guard>>(app: &mut App, guard: Entity, next: Next<Guard, S>) {
    machine(app, guard).apply(next, &mut Log::default());
}

pub fn observe(app: &mut App) {
    observe_states(app);
    app.add_observer(|stepped: On<Stepped<GuardMachine>>, mut log: ResMut<Log>| {
        log.note(format!("Stepped {}", stepped.change.step));
    });
}

pub fn observe_states(app: &mut App) {
    observe_state::<Alive>(app);
    observe_state::<Patrol>(app);
    observe_state::<Chase>(app);
    observe_state::<Stunned>(app);
    observe_state::<Startled>(app);
    observe_state::<Dead>(app);
}

fn observe_state<S: State<Guard> + 'static>(app: &mut App) {
    fn note<E: Event>(line: String) -> Observer {
        Observer::new(move |_: On<E>, mut log: ResMut<Log>| log.note(&line))
    }

    app.world_mut().spawn_batch([
        note::<Entered<S>>(format!("Entered {}", S::ID)),
        note::<Exited<S>>(format!("Exited {}", S::ID)),
        note::<Covered<S>>(format!("Covered {}", S::ID)),
        note::<Uncovered<S>>(format!("Uncovered {}", S::ID)),
    ]);
    app.world_mut().flush();
}
