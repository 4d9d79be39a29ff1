//! The programs of the `implementations` package.

use std::process::Command;

use anyhow::{Context, Result};
use workloads::Report;

use crate::cargo::{self, Profile};
use crate::process;

/// One implementation, set to run one case of its workload.
pub struct Program {
    pub implementation: &'static str,
    pub binary: String,
    pub case: Option<&'static str>,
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
    command.args(["--package=implementations", profile.flag()]);
    for program in programs {
        command.args(["--bin", &program.binary]);
    }
    process::run(&mut command)?;
    Ok(())
}
