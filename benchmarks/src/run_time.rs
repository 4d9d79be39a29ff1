//! The tables of run-time cost.

use std::time::Duration;

use anyhow::Result;
use workloads::large::TILES;

use crate::cargo::Profile;
use crate::options::Options;
use crate::program::{self, Program};
use crate::{table, valgrind};

const TIMED_RUNS: usize = 9;

struct Workload {
    name: &'static str,
    cases: &'static [Option<&'static str>],
    operation: &'static str,
    counts_copies: bool,
    /// The baseline comes first.
    implementations: &'static [&'static str],
}

const WORKLOADS: &[Workload] = &[
    Workload {
        name: "player",
        cases: &[None],
        operation: "update",
        counts_copies: false,
        implementations: &[
            "hand-match",
            "hand-trait",
            "box-dyn",
            "string-keyed",
            "statig",
            "smlang",
            "rust-fsm",
            "statemachine",
        ],
    },
    Workload {
        name: "nested-player",
        cases: &[None],
        operation: "update",
        counts_copies: false,
        implementations: &["hand-match", "statig", "statemachine"],
    },
    Workload {
        name: "screens",
        cases: &[Some("calm"), Some("busy")],
        operation: "frame",
        counts_copies: false,
        implementations: &[
            "hand-match",
            "vec-enum",
            "vec-box-dyn",
            "string-keyed",
            "statig",
            "statemachine",
        ],
    },
    Workload {
        name: "large",
        cases: &[Some("stay"), Some("into"), Some("out"), Some("small-stay"), Some("small-step")],
        operation: "update",
        counts_copies: true,
        implementations: &["hand-match", "hand-trait", "statemachine"],
    },
];

/// One table: a case of a workload, and the programs to compare on it.
pub struct Comparison {
    name: String,
    workload: &'static Workload,
    programs: Vec<Program>,
}

pub fn select(options: &Options) -> Vec<Comparison> {
    let mut comparisons = Vec::new();
    for workload in WORKLOADS {
        let cases = workload.cases.iter();
        comparisons.extend(cases.filter_map(|&case| Comparison::select(workload, case, options)));
    }
    comparisons
}

pub fn verify(comparisons: &[Comparison]) -> Result<()> {
    for Comparison { name, programs, .. } in comparisons {
        program::build(programs, Profile::Dev)?;
        for program in programs {
            program.run(Profile::Dev)?;
            println!("ok: {name}, {}", program.implementation);
        }
    }
    Ok(())
}

pub fn measure(comparisons: &[Comparison]) -> Result<()> {
    comparisons.iter().try_for_each(Comparison::measure)
}

impl Comparison {
    fn select(
        workload: &'static Workload,
        case: Option<&'static str>,
        options: &Options,
    ) -> Option<Self> {
        let name = match case {
            Some(case) => format!("{}-{case}", workload.name),
            None => workload.name.to_owned(),
        };
        let programs = options
            .select(&name, workload.implementations, |name| name)?
            .into_iter()
            .map(|implementation| Program {
                implementation,
                binary: format!("{}-{implementation}", workload.name),
                case,
            })
            .collect();
        Some(Self { name, workload, programs })
    }

    fn measure(&self) -> Result<()> {
        program::build(&self.programs, Profile::Release)?;
        program::build(&self.programs, Profile::Dev)?;

        let mut columns = Figures::COLUMNS.to_vec();
        if self.workload.counts_copies {
            columns.extend(["64 KiB copies, release", "64 KiB copies, dev"]);
        }
        let title = format!("{}, per {}", self.name, self.workload.operation);
        table::print_head(&title, &columns);

        let mut baseline = None;
        for program in &self.programs {
            let figures = Figures::measure(program)?;
            let mut cells = figures.cells(baseline.get_or_insert(figures));
            if self.workload.counts_copies {
                for profile in [Profile::Release, Profile::Dev] {
                    let bytes = valgrind::bytes_copied(&program.command(profile))?;
                    let copies = bytes as f64 / TILES as f64 / figures.operations;
                    cells.push(format!("{copies:.1}"));
                }
            }
            table::print_row(program.implementation, &cells);
        }
        Ok(())
    }
}

/// The costs of one update or frame. Time and allocations are those of the release profile.
#[derive(Clone, Copy)]
struct Figures {
    operations: f64,
    release_instructions: f64,
    dev_instructions: f64,
    nanoseconds: f64,
    allocations: f64,
    machine_bytes: usize,
}

impl Figures {
    const COLUMNS: [&str; 7] = [
        "Instructions, release",
        "Ratio",
        "Instructions, dev",
        "Ratio",
        "Wall time (ns)",
        "Allocations",
        "Size (bytes)",
    ];

    fn measure(program: &Program) -> Result<Self> {
        let report = program.run(Profile::Release)?;
        let operations = report.operations as f64;
        let each = |total: u64| total as f64 / operations;
        let release = program.command(Profile::Release);
        let dev = program.command(Profile::Dev);
        Ok(Self {
            operations,
            release_instructions: each(valgrind::instructions(&release)?),
            dev_instructions: each(valgrind::instructions(&dev)?),
            nanoseconds: best_wall_time(program)?.as_nanos() as f64 / operations,
            allocations: each(valgrind::allocations(&release)?),
            machine_bytes: report.machine_bytes,
        })
    }

    fn cells(&self, baseline: &Self) -> Vec<String> {
        vec![
            format!("{:.2}", self.release_instructions),
            table::ratio(self.release_instructions, baseline.release_instructions),
            format!("{:.1}", self.dev_instructions),
            table::ratio(self.dev_instructions, baseline.dev_instructions),
            format!("{:.1}", self.nanoseconds),
            // Rounding must not make a rare allocation look like none.
            if self.allocations == 0.0 {
                "none".to_owned()
            } else {
                format!("{:.3}", self.allocations)
            },
            self.machine_bytes.to_string(),
        ]
    }
}

fn best_wall_time(program: &Program) -> Result<Duration> {
    (0..TIMED_RUNS)
        .try_fold(Duration::MAX, |best, _| Ok(best.min(program.run(Profile::Release)?.elapsed)))
}
