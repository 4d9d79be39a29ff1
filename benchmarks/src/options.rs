//! The command line.

use clap::Parser;

const NAMES: &str = "\
Workloads:
  player, nested-player, screens-calm, screens-busy,
  large-stay, large-into, large-out, large-small-stay, large-small-step,
  ring-check, ring-release, ring-dependency

Implementations:
  hand-match, hand-trait, box-dyn, vec-enum, vec-box-dyn, string-keyed,
  statig, smlang, rust-fsm, statemachine

Measuring needs Linux and Valgrind 3.17 or later.";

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
}

impl Options {
    /// Picks the implementations to run on `workload`, or `None` if none is asked for.
    ///
    /// The first candidate is the baseline of the ratios, so it is always among them.
    pub fn select<T: Copy>(
        &self,
        workload: &str,
        candidates: &[T],
        name: impl Fn(T) -> &'static str,
    ) -> Option<Vec<T>> {
        let is_wanted = |candidate: &T| matches(&self.implementations, name(*candidate));
        if !matches(&self.workloads, workload) || !candidates.iter().any(is_wanted) {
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
