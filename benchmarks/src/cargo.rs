//! How Cargo is called, and where its output lands.

use std::path::{Path, PathBuf};
use std::process::Command;

#[derive(Clone, Copy)]
pub enum Profile {
    Dev,
    /// What Bevy recommends for development: opt-level 1, with dependencies at 3.
    BevyDev,
    Release,
}

impl Profile {
    pub fn flags(self) -> &'static [&'static str] {
        match self {
            Self::Dev => &["--profile=dev"],
            Self::BevyDev => &[
                "--profile=bevy-dev",
                "--config=profile.bevy-dev.inherits='dev'",
                "--config=profile.bevy-dev.opt-level=1",
                "--config=profile.bevy-dev.package.'*'.opt-level=3",
            ],
            Self::Release => &["--profile=release"],
        }
    }

    pub fn executable(self, name: &str) -> PathBuf {
        let directory = match self {
            Self::Dev => "debug",
            Self::BevyDev => "bevy-dev",
            Self::Release => "release",
        };
        target_dir().join(directory).join(name)
    }
}

pub fn workspace_dir() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn target_dir() -> PathBuf {
    workspace_dir().join("target")
}

/// A Cargo command for the package or workspace in `directory`.
pub fn command(subcommand: &str, directory: &Path) -> Command {
    let mut command = Command::new(env!("CARGO"));
    command
        .arg(subcommand)
        .current_dir(directory)
        .env("CARGO_TARGET_DIR", target_dir())
        .env("CARGO_INCREMENTAL", "0");
    command
}
