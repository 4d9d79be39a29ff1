//! Counts what a program does inside its measured function.

use std::fs;
use std::process::{self, Command};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use workloads::probe::MEASURED_FUNCTION;

use crate::cargo::target_dir;
use crate::process::run;

pub fn instructions(program: &Command) -> Result<u64> {
    let toggle = format!("--toggle-collect={MEASURED_FUNCTION}");
    let profile = profile("callgrind", &[&toggle], program)?;
    let total = profile
        .lines()
        .find_map(|line| line.strip_prefix("totals: "))
        .context("Callgrind wrote no total")?
        .parse()?;
    ensure!(total > 0, "Callgrind never saw `{MEASURED_FUNCTION}`");
    Ok(total)
}

pub fn allocations(program: &Command) -> Result<u64> {
    let sites = measured_sites("--mode=heap", program)?;
    Ok(sites.iter().map(|site| site.blocks).sum())
}

/// The bytes passed to `memcpy` and its kin, which is how a large value is moved.
pub fn bytes_copied(program: &Command) -> Result<u64> {
    let sites = measured_sites("--mode=copy", program)?;
    Ok(sites.iter().map(|site| site.bytes).sum())
}

#[derive(Deserialize)]
struct DhatProfile {
    #[serde(rename = "pps")]
    sites: Vec<Site>,
    #[serde(rename = "ftbl")]
    frames: Vec<String>,
}

/// The totals for one call stack.
#[derive(Deserialize)]
struct Site {
    #[serde(rename = "tb")]
    bytes: u64,
    #[serde(rename = "tbk")]
    blocks: u64,
    #[serde(rename = "fs")]
    stack: Vec<usize>,
}

fn measured_sites(mode: &str, program: &Command) -> Result<Vec<Site>> {
    // The default depth could cut the measured function off a stack.
    let json = profile("dhat", &[mode, "--num-callers=100"], program)?;
    let DhatProfile { mut sites, frames } = serde_json::from_str(&json)?;
    let is_measured = |&frame: &usize| frames[frame].contains(MEASURED_FUNCTION);
    sites.retain(|site| site.stack.iter().any(is_measured));
    Ok(sites)
}

fn profile(tool: &str, options: &[&str], program: &Command) -> Result<String> {
    let path = target_dir().join(format!("{tool}.{}.out", process::id()));
    run(Command::new("valgrind")
        .arg(format!("--tool={tool}"))
        .arg(format!("--{tool}-out-file={}", path.display()))
        .args(options)
        .arg(program.get_program())
        .args(program.get_args()))?;
    let profile = fs::read_to_string(&path)?;
    fs::remove_file(path)?;
    Ok(profile)
}
