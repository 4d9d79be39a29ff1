//! The command line.

use clap::Parser;

const NAMES: &str = "\
Workloads:
  player, nested-player, crowd-6, crowd-14, crowd-200, boss, screens-calm, screens-busy,
  nested-15, nested-28, nested-56, nested-135, timed-15, timed-28, timed-56, timed-135,
  large-stay, large-into, large-out, large-small-stay, large-small-step,
  ring-check, ring-release, ring-dependency, growth-pop, growth-any, growth-depth, growth-lend,
  thread-stack, inspector

Implementations:
  hand-match, hand-trait, box-dyn, vec-enum, vec-box-dyn, string-keyed,
  statig, smlang, rust-fsm, statemachine, statemachine-triggers, statemachine-lend

Measuring needs Linux and, without --time-only, Valgrind 3.17 or later.";

/// Measures statemachine beside hand-written code and other libraries
#[derive(Parser)]
#[command(after_help = NAMES)]
pub struct Options {
    /// Run only the workloads whose names start with one of these
    #[arg(value_name = "WORKLOAD")]
    workloads: Vec<String>,

    /// Run only the implementations whose names start with one of these, and the baseline
    #[arg(short, long, value_name = "NAMES", value_delimiter = ',')]
    implementations: Vec<String>,

    /// Check the checksums in the dev profile, and measure nothing
    #[arg(long)]
    pub verify: bool,

    /// Leave out the columns that need Valgrind or a dev build
    #[arg(short, long, conflicts_with = "verify")]
    pub time_only: bool,
}

impl Options {
    pub fn wants(&self, workload: &str, implementation: &str) -> bool {
        matches(&self.workloads, workload) && matches(&self.implementations, implementation)
    }

    /// Picks the implementations to run on `workload`, or `None` if none is asked for.
    ///
    /// The first candidate is the baseline of the ratios, so it is always among them.
    pub fn select<T: Copy>(
        &self,
        workload: &str,
        candidates: &[T],
        name: impl Fn(T) -> &'static str,
    ) -> Option<Vec<T>> {
        let is_wanted = |candidate: &T| self.wants(workload, name(*candidate));
        if !candidates.iter().any(is_wanted) {
            return None;
        }
        let mut selected = vec![candidates[0]];
        selected.extend(candidates[1..].iter().copied().filter(is_wanted));
        Some(selected)
    }
}

fn matches(prefixes: &[String], name: &str) -> bool {
    prefixes.is_empty() || prefixes.iter().any(|prefix| name.starts_with(prefix))
}
