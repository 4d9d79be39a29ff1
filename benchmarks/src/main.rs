//! Measures `statemachine` beside hand-written code and other libraries, and prints Markdown
//! tables.
//!
//! The `workloads` crate defines the run-time workloads, and [`ring`] the compile-time one.

mod cargo;
mod compile_time;
mod options;
mod process;
mod program;
mod ring;
mod run_time;
mod table;
mod valgrind;

use anyhow::{Result, ensure};
use clap::Parser;

use crate::options::Options;

fn main() -> Result<()> {
    let options = Options::parse();
    let run_time = run_time::select(&options);
    let compile_time = compile_time::select(&options);
    ensure!(
        !run_time.is_empty() || !compile_time.is_empty(),
        "no benchmark matches these names; `--help` lists them"
    );

    if options.verify {
        run_time::verify(&run_time)?;
        compile_time::verify(&compile_time)
    } else {
        run_time::measure(&run_time)?;
        compile_time::measure(&compile_time)
    }
}
