//! The table of what the inspector, or `tracing`, adds to the game's thread.

use std::process::Command;

use anyhow::{Result, ensure};

use crate::cargo::{self, Profile};
use crate::options::Options;
use crate::{process, table, valgrind};

const NAME: &str = "inspector";
const CASES: [&str; 2] = ["calm", "busy"];

/// A way to build and run the crowd.
struct Setup {
    name: &'static str,
    feature: &'static str,
    movement: &'static str,
    /// The instructions that a release build may add for a machine's frame, and for a step.
    budget: [f64; 2],
}

const SETUPS: [Setup; 3] = [
    Setup { name: "watched", feature: "inspector", movement: "still", budget: [100.0, 500.0] },
    Setup {
        name: "watched, and moved on every frame",
        feature: "inspector",
        movement: "moving",
        budget: [100.0, 500.0],
    },
    Setup {
        name: "`tracing` with no subscriber",
        feature: "tracing",
        movement: "still",
        budget: [5.0, 20.0],
    },
];

pub fn is_selected(options: &Options) -> bool {
    options.wants(NAME, "statemachine") && !options.time_only
}

pub fn verify() -> Result<()> {
    for features in ["", "inspector", "tracing"] {
        for mut program in build(Profile::Dev, features, "moving")? {
            process::run(&mut program)?;
        }
    }
    println!("ok: {NAME}");
    Ok(())
}

pub fn measure() -> Result<()> {
    table::print_head(
        &format!("{NAME}, instructions added to each of 5,000 enemies, with the page open"),
        "For",
        &["Release", "Budget", "Dev"],
    );
    for setup in SETUPS {
        let (release, dev) = (added(Profile::Release, &setup)?, added(Profile::Dev, &setup)?);
        for (row, unit) in ["A frame", "A step"].into_iter().enumerate() {
            let figures = [release, setup.budget, dev].map(|column| format!("{:.0}", column[row]));
            table::print_row(&format!("{unit}, {}", setup.name), &figures);
            ensure!(release[row] <= setup.budget[row], "that is over its budget");
        }
    }
    Ok(())
}

/// For a frame, and for a step. A step's includes what it adds to the next `watch!`.
fn added(profile: Profile, setup: &Setup) -> Result<[f64; 2]> {
    let without = per_update(profile, "", setup.movement)?;
    let with = per_update(profile, setup.feature, setup.movement)?;
    let (calm, busy) = (with[0] - without[0], with[1] - without[1]);
    Ok([calm, busy - calm])
}

fn per_update(profile: Profile, features: &str, movement: &str) -> Result<[f64; 2]> {
    let [calm, busy] = build(profile, features, movement)?.map(|mut program| -> Result<f64> {
        let updates: f64 = process::run(&mut program)?.trim().parse()?;
        Ok(valgrind::instructions(&program)? as f64 / updates)
    });
    Ok([calm?, busy?])
}

/// A command for each case. They hold until the next build.
fn build(profile: Profile, features: &str, movement: &str) -> Result<[Command; 2]> {
    let mut build = cargo::command("build", cargo::workspace_dir());
    process::run(build.args(profile.flags()).args([
        "--package=inspected",
        "--features",
        features,
    ]))?;
    Ok(CASES.map(|case| {
        let mut program = Command::new(profile.executable("inspected"));
        program.args([case, movement]);
        program
    }))
}
