//! Asks the inspector what its page would.

use std::collections::HashMap;
use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use serde_json::Value;

/// A process has one inspector, which counts the frames of all its machines. So tests take turns.
pub struct Page {
    pub address: SocketAddr,
    _turn: MutexGuard<'static, ()>,
}

impl Page {
    pub fn open() -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        Self { address: statemachine_inspector::start_on(0).unwrap(), _turn: turn }
    }

    /// Sends a request's first line and headers, and gives the status and the body.
    pub fn send(&self, line: &str, headers: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(self.address).unwrap();
        stream.write_all(format!("{line} HTTP/1.0\r\n{headers}\r\n").as_bytes()).unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        let (head, body) = answer.split_once("\r\n\r\n").unwrap();
        (head.split(' ').nth(1).unwrap().parse().unwrap(), body.to_owned())
    }

    pub fn get(&self, path: &str) -> Value {
        let (status, body) = self.send(&format!("GET {path}"), "Host: localhost\r\n");
        assert_eq!(status, 200, "{body}");
        serde_json::from_str(&body).unwrap()
    }

    pub fn machines(&self, name: &str) -> Vec<Value> {
        let news = self.get("/news");
        list(&news["machines"]).iter().filter(|it| name_of(it) == name).cloned().collect()
    }

    pub fn frame(&self) -> u64 {
        self.get(&format!("/news?since={}", u64::MAX))["frame"].as_u64().unwrap()
    }

    /// Every machine's log, by its name. Unlike `show`, this leaves no machine shown.
    pub fn logs(&self) -> HashMap<String, Shown> {
        let news = self.get("/hold");
        let logs = self.get(&format!("/logs?hold={}", news["hold"]));
        let shown = list(&news["machines"]).iter().zip(list(&logs)).map(|(machine, log)| {
            assert_eq!(machine["serial"], log["serial"]);
            (name_of(machine), Shown::of(&news, machine, log))
        });
        shown.collect()
    }

    /// Shows the one machine of this name.
    pub fn show(&self, name: &str) -> Shown {
        let [machine] = self.machines(name).try_into().unwrap();
        self.show_machine(&machine)
    }

    pub fn show_machine(&self, machine: &Value) -> Shown {
        let news = self.get(&format!("/news?machine={}", machine["serial"]));
        Shown::of(&news, machine, &news["log"])
    }
}

fn name_of(machine: &Value) -> String {
    let parts = [&machine["name"], &machine["id"]];
    parts.iter().filter_map(|part| part.as_str()).collect::<Vec<_>>().join(" ")
}

/// Runs frames until the recorder, which sweeps a few times a second, has done something.
pub fn play_until(mut frame: impl FnMut(), mut is_done: impl FnMut() -> bool) {
    for _ in 0..3_000 {
        frame();
        if is_done() {
            return;
        }
        thread::sleep(Duration::from_millis(20));
    }
    panic!("it never happened");
}

pub struct Shown {
    pub kind: Value,
    pub log: Value,
}

impl Shown {
    fn of(news: &Value, machine: &Value, log: &Value) -> Self {
        let kind = list(&news["kinds"]).iter().find(|kind| kind["index"] == machine["kind"]);
        Self { kind: kind.unwrap().clone(), log: log.clone() }
    }

    pub fn entries(&self) -> &[Value] {
        list(&self.log["entries"])
    }

    /// Each entry as its step or other event, and the stack that it left if that is known.
    pub fn steps(&self) -> Vec<String> {
        let line = |entry: &Value| {
            let states =
                entry["stack"].as_array().into_iter().flatten().map(|it| self.name(&it[0]));
            let step = entry["step"].as_str().or(entry["event"].as_str());
            step.into_iter().chain(states).collect::<Vec<_>>().join(" ")
        };
        self.entries().iter().map(line).collect()
    }

    /// The frame of each entry, counted from that of the first.
    pub fn frames(&self) -> Vec<u64> {
        let frame = |entry: &Value| entry["frame"].as_u64().unwrap();
        self.entries().iter().map(|entry| frame(entry) - frame(&self.entries()[0])).collect()
    }

    pub fn last(&self) -> &Value {
        self.entries().last().unwrap()
    }

    pub fn name(&self, state: &Value) -> &str {
        self.kind["states"][state.as_u64().unwrap() as usize]["name"].as_str().unwrap()
    }
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}
