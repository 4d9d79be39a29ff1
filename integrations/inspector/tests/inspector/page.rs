//! Asks the inspector what its page would.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::sync::{Mutex, MutexGuard, PoisonError};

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
        list(&news["machines"]).iter().filter(|it| it["name"] == name).cloned().collect()
    }

    /// Shows the one machine of this name.
    pub fn show(&self, name: &str) -> Shown {
        let [machine] = self.machines(name).try_into().unwrap();
        self.show_machine(&machine)
    }

    pub fn show_machine(&self, machine: &Value) -> Shown {
        let news = self.get(&format!("/news?machine={}", machine["index"]));
        let kind = list(&news["kinds"]).iter().find(|kind| kind["index"] == machine["kind"]);
        Shown { kind: kind.unwrap().clone(), log: news["logs"][0].clone() }
    }
}

pub struct Shown {
    pub kind: Value,
    pub log: Value,
}

impl Shown {
    /// Each entry as its step, or `seen`, and the stack that it left.
    pub fn steps(&self) -> Vec<String> {
        let line = |entry: &Value| {
            let states = list(&entry["stack"]).iter().map(|it| self.name(&it[0]));
            let step = entry["step"].as_str().unwrap_or("seen");
            [step].into_iter().chain(states).collect::<Vec<_>>().join(" ")
        };
        list(&self.log["entries"]).iter().map(line).collect()
    }

    pub fn last(&self) -> &Value {
        list(&self.log["entries"]).last().unwrap()
    }

    pub fn name(&self, state: &Value) -> &str {
        self.kind["states"][state.as_u64().unwrap() as usize]["name"].as_str().unwrap()
    }
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}
