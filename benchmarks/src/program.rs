//! The programs of the run-time workloads.

use std::process::Command;

use anyhow::{Context, Result};
use workloads::Report;

use crate::cargo::{self, Profile};
use crate::fighter::Fighter;
use crate::process;

/// One implementation, set to run one case of its workload.
pub struct Program {
    pub implementation: &'static str,
    pub binary: String,
    pub case: Option<&'static str>,
    /// What it is written from. `None` for one of the `implementations` package.
    pub fighter: Option<Fighter>,
}

impl Program {
    pub fn command(&self, profile: Profile) -> Command {
        let mut command = Command::new(profile.executable(&self.binary));
        command.args(self.case);
        command
    }

    /// Runs the program, which fails on a wrong checksum.
    pub fn run(&self, profile: Profile) -> Result<Report> {
        let line = process::run(&mut self.command(profile))?;
        Report::parse(&line).with_context(|| format!("{} printed {line:?}", self.binary))
    }
}

pub fn build<'a>(programs: impl IntoIterator<Item = &'a Program>, profile: Profile) -> Result<()> {
    let mut command = cargo::command("build", cargo::workspace_dir());
    command.arg("--package=implementations").args(profile.flags());
    let mut uses_package = false;
    for program in programs {
        if let Some(fighter) = program.fighter {
            fighter.project(program.binary.clone(), program.implementation)?.build(profile)?;
        } else {
            command.args(["--bin", &program.binary]);
            uses_package = true;
        }
    }
    uses_package.then(|| process::run(&mut command)).transpose()?;
    Ok(())
}
