//! A generated crate in the target directory.

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::cargo::{self, Profile};
use crate::process;

// How a generated manifest asks for each package.
pub const STATEMACHINE: &str = r#"{ path = "../../../../statemachine" }"#;
pub const WORKLOADS: &str = r#"{ path = "../../../workloads" }"#;
pub const STATIG: &str = r#""=0.4.1""#;
pub const SMLANG: &str = r#""=0.8.0""#;

pub struct Project {
    name: String,
    source: String,
}

impl Project {
    pub fn new(name: String, source: String, dependencies: &str) -> Result<Self> {
        let project = Self { name, source };
        project.write(dependencies)?;
        Ok(project)
    }

    pub fn empty() -> Result<Self> {
        Self::new("empty".to_owned(), "fn main() {}\n".to_owned(), "")
    }

    /// Builds the program, and returns its path.
    pub fn build(&self, profile: Profile) -> Result<PathBuf> {
        process::run(self.cargo("build").args(profile.flags()))?;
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

    /// The CPU time that `subcommand` takes when this crate has changed. The first time, that may
    /// include its dependencies.
    pub fn recompile_time(&self, subcommand: &str, profile: Profile) -> Result<Duration> {
        self.write_source()?;
        process::cpu_time(self.cargo(subcommand).args(profile.flags()))
    }

    /// The CPU time to build `dependency` into an empty target directory, downloads aside.
    pub fn cold_build_time(&self, dependency: &str) -> Result<Duration> {
        process::run(&mut self.cargo("fetch"))?;
        process::run(self.cargo("clean").arg("--target-dir=cold"))?;
        process::cpu_time(self.cargo("build").args(["--target-dir=cold", "--package", dependency]))
    }

    fn write(&self, dependencies: &str) -> Result<()> {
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
        self.write_source()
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
