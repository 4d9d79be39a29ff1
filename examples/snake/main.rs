//! Snake in the terminal: `cargo run --example snake`.
//!
//! The machine is below, and each screen has a module in `screens`. A key that only changes the
//! screen is a trigger, and the rest is in hooks. The game is saved in the user's data folder, or
//! in the file that `SNAKE_SAVE` names.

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
    key = event(key: Key),
    render(area: Rect, buf: &mut Buffer, world: &World),
    help = query() -> &'static str { "" },
    derive(Serialize, Deserialize),
)]
#[derive(Debug, Serialize, Deserialize)]
enum Screen {
    #[state(initial, goto(LevelSelect), push(Options, Notice), quit, on(key(Key::Back), quit))]
    Menu(screens::Menu),

    #[state(on(key(Key::Select), goto(Playing = self.new_game())), on(key(Key::Back), goto(Menu)))]
    LevelSelect(screens::LevelSelect),

    #[state(goto(GameOver(Ending), Menu), on(key(Key::Pause | Key::Back), push(Paused)))]
    Playing(screens::Playing),

    #[state(transparent, push(Options, Confirm, Notice), pop, pop(Abandon))]
    #[state(on(key(Key::Pause | Key::Back), pop))]
    Paused(screens::Paused),

    #[state(on(key(Key::Select), goto(Playing = self.new_game())), on(key(Key::Back), goto(Menu)))]
    GameOver(screens::GameOver),

    /// Opens on the tab that was last shown. Both tabs inherit its `help`.
    #[state(transparent, children(RulesTab, ColourTab), history(world.options_tab))]
    #[state(help = "↑↓ choose   ←→ change   Tab switch   Esc back")]
    #[state(on(key(Key::Select | Key::Back), pop))]
    Options(screens::Options),
    #[state(on(key(Key::Tab), goto(ColourTab)))]
    RulesTab(screens::RulesTab),
    #[state(on(key(Key::Tab), goto(RulesTab)))]
    ColourTab(screens::ColourTab),

    #[state(transparent, pop(Answer))]
    Confirm(screens::Confirm),

    #[state(transparent, on(key(Key::Select | Key::Back), pop))]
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
