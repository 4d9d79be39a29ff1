//! The table of what the inspector adds to the game's thread.

use std::process::Command;

use anyhow::{Result, ensure};

use crate::cargo::{self, Profile};
use crate::options::Options;
use crate::{process, table, valgrind};

const NAME: &str = "inspector";
const CASES: [&str; 2] = ["calm", "busy"];

/// The instructions that a release build may add for a watched machine's frame, and for a step.
const BUDGET: [f64; 2] = [50.0, 300.0];

pub fn is_selected(options: &Options) -> bool {
    options.wants(NAME, "statemachine") && !options.time_only
}

pub fn verify() -> Result<()> {
    for features in ["", "inspector"] {
        for mut program in build(Profile::Dev, features)? {
            process::run(&mut program)?;
        }
    }
    println!("ok: {NAME}");
    Ok(())
}

pub fn measure() -> Result<()> {
    let (release, dev) = (added(Profile::Release)?, added(Profile::Dev)?);
    table::print_head(
        &format!("{NAME}, instructions added, with 5,000 enemies watched and the page open"),
        "For",
        &["Release", "Budget", "Dev"],
    );
    for (row, name) in ["A watched machine's frame", "A step"].into_iter().enumerate() {
        table::print_row(name, &[release, BUDGET, dev].map(|column| format!("{:.0}", column[row])));
    }
    ensure!(release[0] <= BUDGET[0] && release[1] <= BUDGET[1], "the inspector is over its budget");
    Ok(())
}

/// For a frame, and for a step. A step's includes what it adds to the next `watch!`.
fn added(profile: Profile) -> Result<[f64; 2]> {
    let (without, with) = (per_update(profile, "")?, per_update(profile, "inspector")?);
    let (calm, busy) = (with[0] - without[0], with[1] - without[1]);
    Ok([calm, busy - calm])
}

fn per_update(profile: Profile, features: &str) -> Result<[f64; 2]> {
    let [calm, busy] = build(profile, features)?.map(|mut program| -> Result<f64> {
        let updates: f64 = process::run(&mut program)?.trim().parse()?;
        Ok(valgrind::instructions(&program)? as f64 / updates)
    });
    Ok([calm?, busy?])
}

/// A command for each case. They hold until the next build.
fn build(profile: Profile, features: &str) -> Result<[Command; 2]> {
    let mut build = cargo::command("build", cargo::workspace_dir());
    process::run(build.args(["--package=inspected", profile.flag(), "--features", features]))?;
    Ok(CASES.map(|case| {
        let mut program = Command::new(profile.executable("inspected"));
        program.arg(case);
        program
    }))
}
