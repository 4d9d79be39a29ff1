//! Snake in the terminal: `cargo run --example snake`.
//!
//! The machine is below, and each of its states has a module in `screens`. The game is saved in
//! the user's data folder, or in the file that `SNAKE_SAVE` names.

mod app;
mod choice;
mod key;
mod rules;
mod save;
mod screens;
#[cfg(test)]
mod tests;
mod ui;
mod world;

use std::io::{self, IsTerminal};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use ratatui::crossterm::event::{self, Event};
use ratatui::{DefaultTerminal, buffer::Buffer, layout::Rect};
use serde::{Deserialize, Serialize};
use statemachine::machine;

use crate::screens::{Abandon, Answer};
use crate::{app::App, key::Key, rules::Ending, save::SaveFile, world::World};

#[machine(
    context(world: &mut World),
    update(dt: Duration),
    event(key: Key),
    render(area: Rect, buf: &mut Buffer, world: &World),
    help = query() -> &'static str,
    derive(Serialize, Deserialize),
)]
#[derive(Debug, Serialize, Deserialize)]
enum Screen {
    #[state(initial, goto(LevelSelect), push(Options, Notice), quit)]
    Menu(screens::Menu),

    #[state(goto(Playing, Menu))]
    LevelSelect(screens::LevelSelect),

    #[state(push(Paused), goto(GameOver(Ending), Menu))]
    Playing(screens::Playing),

    #[state(transparent, push(Options, Confirm, Notice), pop, pop(Abandon))]
    Paused(screens::Paused),

    #[state(goto(Playing, Menu))]
    GameOver(screens::GameOver),

    #[state(transparent, pop)]
    Options(screens::Options),

    #[state(transparent, pop(Answer))]
    Confirm(screens::Confirm),

    #[state(transparent, pop)]
    Notice(screens::Notice),
}

const FRAME_TIME: Duration = Duration::from_millis(16);

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("snake: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> io::Result<()> {
    if !(io::stdin().is_terminal() && io::stdout().is_terminal()) {
        return Err(io::Error::other(
            "this game needs a terminal; run it in one, with no pipe or redirection",
        ));
    }
    #[cfg(feature = "inspector")]
    statemachine_inspector::start();
    let app = App::new(World::new(SaveFile::locate()?, fastrand::Rng::new()));
    // This restores the terminal afterwards, even on a panic.
    ratatui::run(|terminal| play(app, terminal))
}

fn play(mut app: App, terminal: &mut DefaultTerminal) -> io::Result<()> {
    let mut last_update = Instant::now();
    while app.is_running() {
        app.draw(terminal)?;
        if event::poll(FRAME_TIME)?
            && let Event::Key(key) = event::read()?
        {
            app.press(key);
        }
        let now = Instant::now();
        app.update(now - last_update);
        last_update = now;
    }
    Ok(())
}
