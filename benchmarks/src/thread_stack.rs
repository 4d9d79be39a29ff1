//! The table of how much of its thread's stack a dev build needs for a step with a large state.

use anyhow::{Result, ensure};

use crate::cargo::Profile;
use crate::options::Options;
use crate::program::{self, Program};
use crate::{process, table};

const NAME: &str = "thread-stack";
const STEPS: [&str; 5] = ["start", "goto", "push", "pop_with", "reset"];
const SHAPES: [&str; 2] = ["flat", "nested"];

const STATE_KIB: usize = 64;
const PAGE_KIB: usize = 4;
const AMPLE_KIB: usize = 256 * STATE_KIB;

pub fn select(options: &Options) -> Option<Program> {
    let program = Program {
        implementation: "statemachine",
        binary: NAME.to_owned(),
        case: None,
        fighter: None,
    };
    options.wants(NAME, program.implementation).then_some(program)
}

pub fn verify(program: &Program) -> Result<()> {
    program::build([program], Profile::Dev)?;
    for step in STEPS {
        for shape in SHAPES {
            ensure!(fits(program, shape, step, AMPLE_KIB)?, "{shape} {step} overflows its stack");
        }
    }
    println!("ok: {NAME}");
    Ok(())
}

pub fn measure(program: &Program) -> Result<()> {
    program::build([program], Profile::Dev)?;
    table::print_head(
        &format!("{NAME}, the least for a dev build, in states of 64 KiB, with the manager on it"),
        "Step",
        &["Flat", "Under a parent"],
    );
    for step in STEPS {
        let mut cells = Vec::new();
        for shape in SHAPES {
            let states = least_kib(program, shape, step)? as f64 / STATE_KIB as f64;
            cells.push(format!("{states:.1}"));
        }
        table::print_row(&format!("`{step}`"), &cells);
    }
    Ok(())
}

fn least_kib(program: &Program, shape: &str, step: &str) -> Result<usize> {
    let (mut too_little, mut enough) = (0, AMPLE_KIB);
    ensure!(fits(program, shape, step, enough)?, "{shape} {step} overflows {enough} KiB");
    while enough - too_little > PAGE_KIB {
        let middle = too_little.midpoint(enough);
        if fits(program, shape, step, middle)? {
            enough = middle;
        } else {
            too_little = middle;
        }
    }
    Ok(enough)
}

fn fits(program: &Program, shape: &str, step: &str, kib: usize) -> Result<bool> {
    match process::run(program.command(Profile::Dev).args([shape, step, &kib.to_string()])) {
        Ok(_) => Ok(true),
        Err(error) if error.to_string().contains("has overflowed its stack") => Ok(false),
        Err(error) => Err(error),
    }
}
