//! The tables of compile-time cost.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use object::{Object, ObjectSection};

use crate::cargo::Profile;
use crate::options::Options;
use crate::ring::{self, Implementation, Project};
use crate::table;

const SMALL_RING: usize = 100;
const LARGE_RING: usize = 1_000;

struct Workload {
    name: &'static str,
    print_table: fn(&[&Implementation]) -> Result<()>,
}

const WORKLOADS: &[Workload] = &[
    Workload { name: "ring-check", print_table: print_check_table },
    Workload { name: "ring-release", print_table: print_release_table },
    Workload { name: "ring-dependency", print_table: print_dependency_table },
];

/// One table, and the implementations to compare in it.
pub struct Comparison {
    workload: &'static Workload,
    implementations: Vec<&'static Implementation>,
}

pub fn select(options: &Options) -> Vec<Comparison> {
    let select = |workload: &'static Workload| {
        let implementations =
            options.select(workload.name, ring::IMPLEMENTATIONS, |ring| ring.name)?;
        Some(Comparison { workload, implementations })
    };
    WORKLOADS.iter().filter_map(select).collect()
}

pub fn verify(comparisons: &[Comparison]) -> Result<()> {
    // All the tables are about the same programs.
    let Some(comparison) = comparisons.first() else {
        return Ok(());
    };
    for implementation in &comparison.implementations {
        Project::ring(implementation, SMALL_RING)?
            .verify(Profile::Dev, ring::checksum(SMALL_RING))?;
        println!("ok: ring, {}", implementation.name);
    }
    Ok(())
}

pub fn measure(comparisons: &[Comparison]) -> Result<()> {
    for Comparison { workload, implementations } in comparisons {
        (workload.print_table)(implementations)?;
    }
    Ok(())
}

fn print_check_table(implementations: &[&Implementation]) -> Result<()> {
    table::print_head(
        "ring-check, CPU seconds of `cargo check` on the user's crate",
        &["100 states", "Ratio", "1,000 states", "Ratio", "Growth"],
    );
    let mut baseline = None;
    for implementation in implementations {
        let seconds = |states| {
            Project::ring(implementation, states)?.recompile_seconds("check", Profile::Dev)
        };
        let (small, large) = (seconds(SMALL_RING)?, seconds(LARGE_RING)?);
        let (small_baseline, large_baseline) = *baseline.get_or_insert((small, large));
        let cells = [
            format!("{small:.2}"),
            table::ratio(small, small_baseline),
            format!("{large:.2}"),
            table::ratio(large, large_baseline),
            table::ratio(large, small),
        ];
        table::print_row(implementation.name, &cells);
    }
    Ok(())
}

fn print_release_table(implementations: &[&Implementation]) -> Result<()> {
    let empty_bytes = code_bytes(&Project::empty()?.build(Profile::Release)?)?;
    table::print_head(
        "ring-release, `cargo build --release` on the user's crate of 100 states",
        &["CPU seconds", "Ratio", "Code beyond an empty program (bytes)", "Ratio"],
    );
    let mut baseline = None;
    for implementation in implementations {
        let project = Project::ring(implementation, SMALL_RING)?;
        let seconds = project.recompile_seconds("build", Profile::Release)?;
        project.verify(Profile::Release, ring::checksum(SMALL_RING))?;
        let bytes = code_bytes(&project.build(Profile::Release)?)? - empty_bytes;
        let (baseline_seconds, baseline_bytes) = *baseline.get_or_insert((seconds, bytes));
        let cells = [
            format!("{seconds:.2}"),
            table::ratio(seconds, baseline_seconds),
            bytes.to_string(),
            table::ratio(bytes as f64, baseline_bytes as f64),
        ];
        table::print_row(implementation.name, &cells);
    }
    Ok(())
}

fn print_dependency_table(implementations: &[&Implementation]) -> Result<()> {
    table::print_head(
        "ring-dependency, a cold dev build of the library and all that it depends on",
        &["CPU seconds"],
    );
    for implementation in implementations.iter().filter(|ring| ring.dependency.is_some()) {
        let project = Project::ring(implementation, SMALL_RING)?;
        let seconds = project.cold_build_seconds(implementation.name)?;
        table::print_row(implementation.name, &[format!("{seconds:.1}")]);
    }
    Ok(())
}

/// Read-only data counts too, since a `match` often compiles to a table.
fn code_bytes(executable: &Path) -> Result<u64> {
    let contents = fs::read(executable)?;
    let file = object::File::parse(contents.as_slice())?;
    let size = |name| {
        let section = file.section_by_name(name);
        section
            .map(|section| section.size())
            .with_context(|| format!("{} has no {name}", executable.display()))
    };
    Ok(size(".text")? + size(".rodata")?)
}
