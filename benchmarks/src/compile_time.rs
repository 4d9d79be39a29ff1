//! The tables of compile-time cost.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use object::{Object, ObjectSection};

use crate::cargo::Profile;
use crate::options::Options;
use crate::project::Project;
use crate::ring::{self, Implementation};
use crate::{table, timing};

const ROUNDS: usize = 7;
const SMALL_RING: usize = 100;
/// The first two take their steps in place.
const CHECKED_RINGS: [usize; 4] = [8, 32, SMALL_RING, 1_000];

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
        implementation.project(SMALL_RING)?.verify(Profile::Dev, ring::checksum(SMALL_RING))?;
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
    let check = |&states| recompile_seconds(implementations, states, "check", Profile::Dev);
    let columns = CHECKED_RINGS.iter().map(check).collect::<Result<Vec<_>>>()?;
    let headings = CHECKED_RINGS.map(|states| format!("{states} states"));
    table::print_head(
        "ring-check, CPU seconds of `cargo check` on the user's crate",
        "Implementation",
        &headings.each_ref().map(String::as_str),
    );
    for (row, implementation) in implementations.iter().enumerate() {
        let cell = |seconds: &Vec<f64>| {
            format!("{:.3} ({})", seconds[row], table::ratio(seconds[row], seconds[0]))
        };
        table::print_row(implementation.name, &columns.iter().map(cell).collect::<Vec<_>>());
    }
    Ok(())
}

fn print_release_table(implementations: &[&Implementation]) -> Result<()> {
    let empty_bytes = code_bytes(&Project::empty()?.build(Profile::Release)?)?;
    let seconds = recompile_seconds(implementations, SMALL_RING, "build", Profile::Release)?;
    table::print_head(
        "ring-release, `cargo build --release` on the user's crate of 100 states",
        "Implementation",
        &["CPU seconds", "Ratio", "Code beyond an empty program (bytes)", "Ratio"],
    );
    let mut baseline_bytes = None;
    for (row, implementation) in implementations.iter().enumerate() {
        let project = implementation.project(SMALL_RING)?;
        project.verify(Profile::Release, ring::checksum(SMALL_RING))?;
        let bytes = code_bytes(&project.build(Profile::Release)?)? - empty_bytes;
        let cells = [
            format!("{:.2}", seconds[row]),
            table::ratio(seconds[row], seconds[0]),
            bytes.to_string(),
            table::ratio(bytes as f64, *baseline_bytes.get_or_insert(bytes) as f64),
        ];
        table::print_row(implementation.name, &cells);
    }
    Ok(())
}

fn print_dependency_table(implementations: &[&Implementation]) -> Result<()> {
    let libraries: Vec<_> = implementations
        .iter()
        .filter(|ring| ring.dependency.is_some_and(|(package, _)| package == ring.name))
        .collect();
    let seconds = timing::best_seconds(&libraries, ROUNDS, |library| {
        library.project(SMALL_RING)?.cold_build_time(library.name)
    })?;
    table::print_head(
        "ring-dependency, a cold dev build of the library and all that it depends on",
        "Implementation",
        &["CPU seconds"],
    );
    for (library, seconds) in libraries.iter().zip(seconds) {
        table::print_row(library.name, &[format!("{seconds:.1}")]);
    }
    Ok(())
}

fn recompile_seconds(
    implementations: &[&Implementation],
    states: usize,
    subcommand: &str,
    profile: Profile,
) -> Result<Vec<f64>> {
    let projects = implementations.iter().map(|implementation| implementation.project(states));
    let projects = projects.collect::<Result<Vec<_>>>()?;
    timing::best_seconds(&projects, ROUNDS, |project| project.recompile_time(subcommand, profile))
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
