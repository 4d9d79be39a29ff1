//! Serves the page and the recording. Nothing that it answers can change a machine.

use std::io::{self, Cursor};
use std::net::{Ipv4Addr, SocketAddr, TcpListener};

use serde::Serialize;
use serde_json::json;
use tiny_http::{Header, Method, Request, Response, Server};

use crate::recorder::{Recorder, spawn};
use crate::recording::Query;

/// One file with all that it needs, so that a copy of it can hold a recording.
const PAGE: &str = concat!(
    include_str!("../page/index.html"),
    "<style>\n",
    include_str!("../page/page.css"),
    include_str!("drawing/drawing.css"),
    "</style>\n<script type=\"module\">\n",
    include_str!("../page/dom.js"),
    include_str!("../page/recording.js"),
    include_str!("../page/moment.js"),
    include_str!("../page/game.js"),
    include_str!("../page/header.js"),
    include_str!("../page/crowds.js"),
    include_str!("../page/machines.js"),
    include_str!("../page/graph.js"),
    include_str!("../page/stack.js"),
    include_str!("../page/log.js"),
    include_str!("../page/save.js"),
    include_str!("../page/main.js"),
    "</script>\n",
);

type Answer = Response<Cursor<Vec<u8>>>;

pub fn start(port: u16) -> io::Result<SocketAddr> {
    // The next few ports come first, so that a restarted game is where its page looks for it.
    let ports = (port..=u16::MAX).take(20).chain([0]);
    let addresses: Vec<_> = ports.map(|port| (Ipv4Addr::LOCALHOST, port).into()).collect();
    let listener = TcpListener::bind(addresses.as_slice())?;
    let address = listener.local_addr()?;
    let server = Server::from_listener(listener, None).map_err(io::Error::other)?;

    let recorder = Recorder::start()?;
    spawn(move || {
        for request in server.incoming_requests() {
            // Each has a thread, so that a stalled browser or a long layout holds up no other. A
            // browser that is not answered asks again.
            _ = spawn(move || {
                let answer = answer(&request, recorder);
                _ = request.respond(answer);
            });
        }
    })?;
    Ok(address)
}

fn answer(request: &Request, recorder: &Recorder) -> Answer {
    if !is_for_this_computer(request) {
        return refusal(403, "The inspector answers only to localhost and 127.0.0.1.");
    }
    if *request.method() != Method::Get {
        return refusal(405, "The inspector can only be read.").with_header(header("Allow", "GET"));
    }
    content_at(request.url(), recorder)
        .unwrap_or_else(|| refusal(500, "The inspector has stopped on an error of its own."))
}

/// Each answer is written with the recording unlocked, or a large one would make it miss steps.
fn content_at(url: &str, recorder: &Recorder) -> Option<Answer> {
    let (path, parameters) = url.split_once('?').unwrap_or((url, ""));
    let query = Query {
        since: parameter(parameters, "since").unwrap_or(0),
        machine: parameter(parameters, "machine"),
        after: parameter(parameters, "after").unwrap_or(0),
    };
    Some(match path {
        "/" => content("text/html", PAGE),
        "/news" => json(&recorder.news(&query, parameter(parameters, "panics"))?),
        "/hold" => json(&recorder.hold(&query)?),
        "/logs" => {
            let logs = recorder.lock()?.held_logs(parameter(parameters, "hold").unwrap_or(0));
            logs.map_or_else(|| refusal(404, "That moment is no longer held."), |it| json(&&*it))
        }
        "/drawing" => {
            let kind = parameter(parameters, "kind").unwrap_or(usize::MAX);
            let (run, drawing) = recorder.lock().map(|it| (it.run(), it.drawing(kind)))?;
            match drawing.as_ref().map(|drawing| drawing.get()) {
                Some(Ok(svg)) => json(&json!({ "run": run, "svg": svg })),
                Some(Err(error)) => json(&json!({ "run": run, "error": error.to_string() })),
                None => refusal(404, "There is no such type of machine."),
            }
        }
        _ => refusal(404, "There is no such page."),
    })
}

/// A web site can point a name of its own at this computer, and then read what is served here.
/// The port may be any, since a tunnel changes it.
fn is_for_this_computer(request: &Request) -> bool {
    let host = request.headers().iter().find(|header| header.field.equiv("Host"));
    host.is_some_and(|host| {
        let host = host.value.as_str();
        let name = host.split_once(':').map_or(host, |(name, _port)| name);
        name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")
    })
}

fn parameter<T: std::str::FromStr>(query: &str, name: &str) -> Option<T> {
    query.split('&').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('=')?.parse().ok())
}

fn json(body: &impl Serialize) -> Answer {
    match serde_json::to_vec(body) {
        Ok(body) => content("application/json", body),
        Err(error) => refusal(500, &error.to_string()),
    }
}

fn refusal(status: u16, reason: &str) -> Answer {
    content("text/plain", reason).with_status_code(status)
}

fn content(media_type: &str, body: impl Into<Vec<u8>>) -> Answer {
    Response::from_data(body)
        .with_chunked_threshold(usize::MAX)
        .with_header(header("Content-Type", &format!("{media_type}; charset=utf-8")))
        .with_header(header("Cache-Control", "no-store"))
        .with_header(header("X-Content-Type-Options", "nosniff"))
}

fn header(name: &str, value: &str) -> Header {
    Header::from_bytes(name, value).expect("our headers are ASCII")
}
