//! The cargo feature `tracing`.

use std::fmt::Debug;
use std::sync::mpsc::{self, Sender};

use statemachine::{Next, machine};
use tracing::field::Field;
use tracing::span::{Attributes, Id, Record};
use tracing::{Event, Metadata, Subscriber};

#[machine(event(), update(), clock = update)]
enum Lamp {
    #[state(initial, children(Dim), goto(Off))]
    On,
    Dim,
    #[state(after(1, goto(On)))]
    Off,
}

impl LampHooks for On {
    fn event(&mut self) -> Next<Lamp, Self> {
        Next::goto(Off)
    }
}

impl LampHooks for Dim {}
impl LampHooks for Off {}

struct Lines(Sender<String>);

impl Subscriber for Lines {
    fn event(&self, event: &Event<'_>) {
        let mut line = format!("{} {}", event.metadata().level(), event.metadata().target());
        event
            .record(&mut |field: &Field, value: &dyn Debug| line += &format!(" {field}={value:?}"));
        _ = self.0.send(line);
    }

    fn enabled(&self, _: &Metadata<'_>) -> bool {
        true
    }

    fn new_span(&self, _: &Attributes<'_>) -> Id {
        Id::from_u64(1)
    }

    fn record(&self, _: &Id, _: &Record<'_>) {}
    fn record_follows_from(&self, _: &Id, _: &Id) {}
    fn enter(&self, _: &Id) {}
    fn exit(&self, _: &Id) {}
}

#[test]
fn each_step_is_an_event() {
    let (sender, lines) = mpsc::channel();
    tracing::subscriber::set_global_default(Lines(sender)).unwrap();
    let mut lamp = LampMachine::start(On);
    lamp.event();
    lamp.update();
    assert_eq!(
        lines.try_iter().collect::<Vec<_>>(),
        [
            r#"DEBUG statemachine machine="Lamp" step=start to="Dim" cause="start""#,
            r#"DEBUG statemachine machine="Lamp" step=goto from="Dim" to="Off" by="On" edge=0 cause="event""#,
            r#"DEBUG statemachine machine="Lamp" step=goto from="Off" to="Dim" by="Off" edge=1 cause="after" trigger=after 1"#,
        ]
    );
}
