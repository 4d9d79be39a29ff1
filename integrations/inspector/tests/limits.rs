//! An inspector that is given too much. It stays so, and therefore has a process of its own.

#[allow(dead_code, reason = "the other tests use the rest")]
#[path = "inspector/page.rs"]
mod page;

use std::io::Write;
use std::net::{Ipv4Addr, TcpListener, TcpStream};

use statemachine::{Next, machine};
use statemachine_inspector::watch;

use crate::page::{Page, list};

#[machine(update())]
enum Clock {
    #[state(initial, goto(Tick))]
    Tick,
}

impl ClockHooks for Tick {
    fn update(&mut self) -> Next<Clock, Self> {
        Next::goto(Tick)
    }
}

#[test]
fn a_taken_port_a_long_game_a_vast_crowd_and_a_flood_are_all_borne() {
    let taken = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let taken = taken.local_addr().unwrap();
    assert_ne!(statemachine_inspector::start_on(taken.port()).unwrap(), taken);
    let page = Page::open();

    let mut clock = ClockMachine::start(Tick);
    watch!("clock", clock);
    for _ in 0..2_500 {
        clock.update();
        watch!("clock", clock);
    }
    let shown = page.show("clock");
    assert_eq!((shown.steps().len(), shown.last()["number"].as_u64()), (2_000, Some(2_501)));

    let crowd: Vec<_> = (0..17_000).map(|_| ClockMachine::default()).collect();
    crowd.iter().enumerate().for_each(|(id, clock)| watch!("stopped", id, clock));
    let news = page.get("/news");
    assert_eq!((list(&news["machines"]).len(), news["limit"].as_u64()), (16_384, Some(16_384)));
    clock.update();
    watch!("clock", clock);
    assert_eq!(page.show("clock").steps().len(), 100_000 / 16_384);
    assert_eq!(news["missed"], 0);

    // The recorder goes on while all logs are being written for a save.
    let mut save = TcpStream::connect(page.address).unwrap();
    let hold = page.get(&format!("/hold?since={}", u64::MAX))["hold"].clone();
    write!(save, "GET /logs?hold={hold} HTTP/1.0\r\nHost: localhost\r\n\r\n").unwrap();
    save.set_nonblocking(true).unwrap();
    let mut frames = 0;
    while save.peek(&mut [0]).is_err() {
        let before = page.frame();
        watch!("clock", clock);
        frames += page.frame() - before;
    }
    assert!(frames > 2, "{frames}");

    // Steps take less time than their recording, so the feed soon overflows.
    let has_missed = (0..100).any(|_| {
        (0..100_000).for_each(|_| {
            clock.update();
            watch!("clock", clock);
        });
        page.get(&format!("/news?since={}", u64::MAX))["missed"] != 0
    });
    assert!(has_missed);
}
