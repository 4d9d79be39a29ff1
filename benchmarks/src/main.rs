//! Measures `statemachine` beside hand-written code and other libraries, and prints Markdown
//! tables.
//!
//! The `workloads` crate defines the run-time workloads, and [`ring`] and [`growth`] the
//! compile-time ones.

mod cargo;
mod compile_time;
mod fighter;
mod growth;
mod inspector;
mod options;
mod process;
mod program;
mod project;
mod ring;
mod run_time;
mod table;
mod thread_stack;
mod timing;
mod valgrind;

use anyhow::{Result, ensure};
use clap::Parser;

use crate::options::Options;

fn main() -> Result<()> {
    let options = Options::parse();
    let run_time = run_time::select(&options);
    let compile_time = compile_time::select(&options);
    let growth = growth::select(&options);
    let thread_stack = thread_stack::select(&options);
    let inspector = inspector::is_selected(&options);
    ensure!(
        run_time.len() + compile_time.len() + growth.len() > 0
            || thread_stack.is_some()
            || inspector,
        "no benchmark matches these names; `--help` lists them"
    );

    if options.verify {
        run_time::verify(&run_time)?;
        thread_stack.iter().try_for_each(thread_stack::verify)?;
        inspector.then(inspector::verify).transpose()?;
        compile_time::verify(&compile_time)?;
        growth::verify(&growth)
    } else {
        run_time::measure(&run_time, &options)?;
        thread_stack.iter().try_for_each(thread_stack::measure)?;
        inspector.then(inspector::measure).transpose()?;
        compile_time::measure(&compile_time)?;
        growth::measure(&growth)
    }
}
