use std::cell::RefCell;

use bevy_app::App;
use bevy_ecs::error::FallbackErrorHandler;
use bevy_ecs::prelude::*;

#[derive(Resource, Default)]
pub struct Log(Vec<String>);

impl Log {
    pub fn note(&mut self, line: impl Into<String>) {
        self.0.push(line.into());
    }
}

/// What has been noted since the last time.
pub fn take(app: &mut App) -> Vec<String> {
    std::mem::take(&mut app.world_mut().resource_mut::<Log>().0)
}

/// Runs a frame first.
pub fn frame(app: &mut App) -> Vec<String> {
    app.update();
    take(app)
}

pub const NOTHING: [&str; 0] = [];

/// A system that notes `line`.
pub fn note(line: impl Into<String>) -> impl Fn(ResMut<Log>) {
    let line = line.into();
    move |mut log| log.note(&line)
}

thread_local! {
    static ERRORS: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

/// Has the app go on after an error or a panic, as a shipped game does.
pub fn keep_errors(app: &mut App) {
    app.insert_resource(FallbackErrorHandler(|error, _| {
        let error = error.to_string();
        ERRORS.with_borrow_mut(|all| all.extend(error.lines().next().map(String::from)));
    }));
}

/// The first line of each error since the last time.
pub fn errors() -> Vec<String> {
    ERRORS.take()
}
