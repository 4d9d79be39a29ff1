//! Asks the inspector what an open page asks.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};

pub struct Page(SocketAddr);

impl Page {
    pub fn open() -> Self {
        Self(statemachine_inspector::start_on(0).expect("the inspector starts"))
    }

    /// Also checks that no step was missed, since a missed step costs less.
    pub fn refresh(&self) {
        // The serial 0 is that of the stand-in, which had the steps before the first `watch!`.
        let mut stream = TcpStream::connect(self.0).unwrap();
        let request = format!("GET /news?machine=1&since={} HTTP/1.0\r\n", u64::MAX);
        write!(stream, "{request}Host: localhost\r\n\r\n").unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        assert!(answer.contains(r#""missed":0,"#), "{answer}");
    }
}
