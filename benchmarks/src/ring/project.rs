//! A generated crate in the target directory.

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::Implementation;
use crate::cargo::{self, Profile};
use crate::process;

const TIMED_RUNS: usize = 5;

pub struct Project {
    name: String,
    source: String,
}

impl Project {
    pub fn ring(implementation: &Implementation, states: usize) -> Result<Self> {
        let name = implementation.name;
        let dependencies = implementation.dependency.map(|source| format!("{name} = {source}"));
        let project = Self {
            name: format!("ring-{name}-{states}"),
            source: super::source(implementation, states),
        };
        project.write(&dependencies.unwrap_or_default())
    }

    pub fn empty() -> Result<Self> {
        let project = Self { name: "empty".to_owned(), source: "fn main() {}\n".to_owned() };
        project.write("")
    }

    /// Builds the program, and returns its path.
    pub fn build(&self, profile: Profile) -> Result<PathBuf> {
        process::run(self.cargo("build").arg(profile.flag()))?;
        Ok(profile.executable(&self.name))
    }

    pub fn verify(&self, profile: Profile, expected: u32) -> Result<()> {
        let output = process::run(&mut Command::new(self.build(profile)?))?;
        let found: u32 = output.trim().parse()?;
        ensure!(
            found == expected,
            "the checksum of {} is {found:x}, but should be {expected:x}",
            self.name
        );
        Ok(())
    }

    /// The least CPU time that `subcommand` takes when only this crate has changed.
    pub fn recompile_seconds(&self, subcommand: &str, profile: Profile) -> Result<f64> {
        let mut command = self.cargo(subcommand);
        command.arg(profile.flag());
        // The first run may have to build the dependencies.
        process::run(&mut command)?;

        let mut best = Duration::MAX;
        for _ in 0..TIMED_RUNS {
            self.write_source()?;
            best = best.min(process::cpu_time(&mut command)?);
        }
        Ok(best.as_secs_f64())
    }

    /// The least CPU time to build `dependency` into an empty target directory, downloads aside.
    pub fn cold_build_seconds(&self, dependency: &str) -> Result<f64> {
        process::run(&mut self.cargo("fetch"))?;
        let arguments = ["--target-dir=cold", "--package", dependency];
        let mut best = Duration::MAX;
        for _ in 0..TIMED_RUNS {
            process::run(self.cargo("clean").arg("--target-dir=cold"))?;
            best = best.min(process::cpu_time(self.cargo("build").args(arguments))?);
        }
        Ok(best.as_secs_f64())
    }

    fn write(self, dependencies: &str) -> Result<Self> {
        let manifest = format!(
            r#"[package]
name = "{}"
edition = "2024"

[dependencies]
{dependencies}

[workspace]
"#,
            self.name
        );
        let directory = self.directory();
        fs::create_dir_all(directory.join("src"))?;
        fs::write(directory.join("Cargo.toml"), manifest)?;
        // Cargo prunes the copy, and keeps the versions that the run-time workloads are built with.
        fs::copy(cargo::workspace_dir().join("Cargo.lock"), directory.join("Cargo.lock"))?;
        self.write_source()?;
        Ok(self)
    }

    fn write_source(&self) -> Result<()> {
        Ok(fs::write(self.directory().join("src/main.rs"), &self.source)?)
    }

    fn cargo(&self, subcommand: &str) -> Command {
        cargo::command(subcommand, &self.directory())
    }

    fn directory(&self) -> PathBuf {
        cargo::target_dir().join("generated").join(&self.name)
    }
}
