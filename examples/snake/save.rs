//! The saved game: the manager itself, as JSON.

use std::io::{self, ErrorKind};
use std::path::{self, Path, PathBuf};
use std::{env, fs};

use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use crate::world::Settings;
use crate::{Screen, ScreenMachine};

pub struct SaveFile {
    path: PathBuf,
}

/// Generic, so that storing can borrow the manager while loading owns it.
#[derive(Serialize, Deserialize)]
pub struct Saved<M> {
    pub settings: Settings,
    pub machine: M,
}

pub enum LoadError {
    Missing,
    Unreadable(io::Error),
    Damaged(String),
}

impl SaveFile {
    pub fn at(path: PathBuf) -> Self {
        Self { path }
    }

    pub fn locate() -> io::Result<Self> {
        let path = match env::var_os("SNAKE_SAVE") {
            Some(path) if !path.is_empty() => path::absolute(path)?,
            _ => dirs::data_dir()
                .ok_or_else(|| io::Error::other("no data folder; set SNAKE_SAVE to a file name"))?
                .join("statemachine-snake.json"),
        };
        Ok(Self::at(path))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn load(&self) -> Result<Saved<ScreenMachine>, LoadError> {
        let json = fs::read(&self.path).map_err(|error| match error.kind() {
            ErrorKind::NotFound | ErrorKind::NotADirectory => LoadError::Missing,
            _ => LoadError::Unreadable(error),
        })?;
        let saved: Saved<ScreenMachine> =
            serde_json::from_slice(&json).map_err(|error| LoadError::Damaged(error.to_string()))?;
        check(&saved.machine).map_err(|reason| LoadError::Damaged(reason.into()))?;
        Ok(saved)
    }

    /// Writes beside the file and renames, so that a failure leaves the previous save whole.
    pub fn store(&self, machine: &ScreenMachine, settings: Settings) -> io::Result<()> {
        let folder = self.path.parent().ok_or(ErrorKind::IsADirectory)?;
        fs::create_dir_all(folder)?;
        let mut draft = NamedTempFile::new_in(folder)?;
        serde_json::to_writer(&mut draft, &Saved { settings, machine })?;
        draft.as_file().sync_all()?;
        draft.persist(&self.path)?;
        Ok(())
    }
}

/// The manager has already refused any stack that the graph cannot reach. What the states hold,
/// and which stacks count as a saved game, only the game can judge.
fn check(machine: &ScreenMachine) -> Result<(), &'static str> {
    match machine.stack().collect::<Vec<_>>()[..] {
        [Screen::Playing(playing), Screen::Paused(_)] => playing.board.check(),
        _ => Err("it holds no paused game"),
    }
}
