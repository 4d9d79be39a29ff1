//! Who is answered, and with what.

use std::io::Write;
use std::net::TcpStream;

use crate::page::Page;

#[test]
fn only_this_computers_own_names_are_answered() {
    let page = Page::open();
    assert!(page.address.ip().is_loopback());
    let status = |host: &str| page.send("GET /news", &format!("Host: {host}\r\n")).0;
    for host in [&page.address.to_string(), "localhost:8000", "LocalHost"] {
        assert_eq!(status(host), 200, "{host}");
    }
    for host in ["game.example", "localhost.example", "127.0.0.1.example:7717", ""] {
        assert_eq!(status(host), 403, "{host}");
    }
    assert_eq!(page.send("GET /", "").0, 403);
}

#[test]
fn odd_requests_get_plain_answers() {
    let page = Page::open();
    let status = |line| page.send(line, "Host: localhost\r\n").0;
    assert_eq!(status("POST /news"), 405);
    assert_eq!(status("GET /Cargo.toml"), 404);
    assert_eq!(status("GET /drawing?kind=99999"), 404);
    assert_eq!(status("GET /logs?hold=99999"), 404);
    assert_eq!(status("GET /news?machine=99999&since=-1&after="), 200);
}

#[test]
fn a_stalled_browser_holds_up_no_other() {
    let page = Page::open();
    let mut stalled = TcpStream::connect(page.address).unwrap();
    stalled
        .write_all(b"GET / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9999\r\n\r\n")
        .unwrap();
    assert_eq!(page.send("GET /", "Host: localhost\r\n").0, 200);
}

#[test]
fn a_second_start_is_the_first() {
    let page = Page::open();
    assert_eq!(statemachine_inspector::start_on(0), Some(page.address));
}
