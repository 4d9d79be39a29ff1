//! The tables of run-time cost.

use anyhow::Result;
use workloads::large::TILES;

use crate::cargo::Profile;
use crate::fighter::{self, Fighter};
use crate::options::Options;
use crate::program::{self, Program};
use crate::{table, timing, valgrind};

const ROUNDS: usize = 200;

struct Workload {
    name: &'static str,
    cases: &'static [Option<&'static str>],
    operation: &'static str,
    counts_copies: bool,
    fighter: Option<Fighter>,
    /// The baseline comes first.
    implementations: &'static [&'static str],
}

const WORKLOADS: &[Workload] = &[
    Workload {
        name: "player",
        cases: &[None],
        operation: "update",
        counts_copies: false,
        fighter: None,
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
        fighter: None,
        implementations: &["hand-match", "statig", "statemachine"],
    },
    crowd("crowd-6"),
    crowd("crowd-14"),
    crowd("crowd-200"),
    crowd("boss"),
    fighter("nested-15", 15, false, 0x6c97_2658_1c57_810c),
    fighter("nested-28", 28, false, 0x4e17_d3cd_c65f_80e0),
    fighter("nested-56", 56, false, 0x5d5b_e427_0af8_cb4f),
    fighter("nested-135", 135, false, 0x875d_cf03_fb17_08d8),
    fighter("timed-15", 15, true, 0x1eb9_33fd_04cc_7c07),
    fighter("timed-28", 28, true, 0x4760_221e_3650_7e27),
    fighter("timed-56", 56, true, 0xd792_f949_6d75_486b),
    fighter("timed-135", 135, true, 0xad66_6f41_1cd0_09d0),
    Workload {
        name: "screens",
        cases: &[Some("calm"), Some("busy")],
        operation: "frame",
        counts_copies: false,
        fighter: None,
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
        fighter: None,
        implementations: &["hand-match", "hand-trait", "statemachine"],
    },
];

/// A workload of many agents, with no other library beside it.
const fn crowd(name: &'static str) -> Workload {
    Workload {
        name,
        cases: &[None],
        operation: "update",
        counts_copies: false,
        fighter: None,
        implementations: &["hand-match", "statemachine"],
    }
}

const fn fighter(name: &'static str, states: usize, is_timed: bool, checksum: u64) -> Workload {
    let fighter = Some(Fighter { states, is_timed, checksum });
    Workload { fighter, implementations: fighter::IMPLEMENTATIONS, ..crowd(name) }
}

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

pub fn measure(comparisons: &[Comparison], options: &Options) -> Result<()> {
    comparisons.iter().try_for_each(|comparison| comparison.measure(options))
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
                fighter: workload.fighter,
            })
            .collect();
        Some(Self { name, workload, programs })
    }

    fn measure(&self, options: &Options) -> Result<()> {
        program::build(&self.programs, Profile::Release)?;
        let seconds = timing::best_seconds(&self.programs, ROUNDS, |program| {
            Ok(program.run(Profile::Release)?.elapsed)
        })?;

        let mut columns = vec!["Wall time (ns)", "Ratio", "Size (bytes)"];
        if !options.time_only {
            program::build(&self.programs, Profile::Dev)?;
            program::build(&self.programs, Profile::BevyDev)?;
            columns.extend(Counts::COLUMNS);
            if self.workload.counts_copies {
                columns.extend(["64 KiB copies, release", "64 KiB copies, dev"]);
            }
        }
        let title = format!("{}, per {}", self.name, self.workload.operation);
        table::print_head(&title, "Implementation", &columns);

        let mut baseline = None;
        for (row, program) in self.programs.iter().enumerate() {
            let report = program.run(Profile::Release)?;
            let operations = report.operations as f64;
            let mut cells = vec![
                format!("{:.2}", 1e9 * seconds[row] / operations),
                table::ratio(seconds[row], seconds[0]),
                report.machine_bytes.to_string(),
            ];
            if !options.time_only {
                let counts = Counts::measure(program, operations)?;
                cells.extend(counts.cells(baseline.get_or_insert(counts)));
                if self.workload.counts_copies {
                    for profile in [Profile::Release, Profile::Dev] {
                        let bytes = valgrind::bytes_copied(&program.command(profile))?;
                        cells.push(format!("{:.1}", bytes as f64 / TILES as f64 / operations));
                    }
                }
            }
            table::print_row(program.implementation, &cells);
        }
        Ok(())
    }
}

/// What Valgrind counts in one update or frame. The allocations are those of the release profile.
#[derive(Clone, Copy)]
struct Counts {
    release_instructions: f64,
    dev_instructions: f64,
    bevy_dev_instructions: f64,
    allocations: f64,
}

impl Counts {
    const COLUMNS: [&str; 6] = [
        "Instructions, release",
        "Ratio",
        "Instructions, dev",
        "Ratio",
        "Instructions, Bevy's dev",
        "Allocations",
    ];

    fn measure(program: &Program, operations: f64) -> Result<Self> {
        let each = |total: u64| total as f64 / operations;
        let release = program.command(Profile::Release);
        let dev = program.command(Profile::Dev);
        Ok(Self {
            release_instructions: each(valgrind::instructions(&release)?),
            dev_instructions: each(valgrind::instructions(&dev)?),
            bevy_dev_instructions: each(valgrind::instructions(
                &program.command(Profile::BevyDev),
            )?),
            allocations: each(valgrind::allocations(&release)?),
        })
    }

    fn cells(&self, baseline: &Self) -> [String; 6] {
        [
            format!("{:.2}", self.release_instructions),
            table::ratio(self.release_instructions, baseline.release_instructions),
            format!("{:.1}", self.dev_instructions),
            table::ratio(self.dev_instructions, baseline.dev_instructions),
            format!("{:.1}", self.bevy_dev_instructions),
            // Rounding must not make a rare allocation look like none.
            if self.allocations == 0.0 {
                "none".to_owned()
            } else {
                format!("{:.3}", self.allocations)
            },
        ]
    }
}
