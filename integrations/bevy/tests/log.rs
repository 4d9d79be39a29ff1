use bevy_app::App;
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
