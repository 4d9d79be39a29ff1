//! Builds and runs the program `frames` in several ways, and prints Markdown tables.

use std::process::{Command, Stdio};

/// Where a tight loop lies in a cache line moves its time by up to a third. Functions begin on
/// multiples of 16 bytes, so with the code at these addresses each loop lies in each place once.
const ADDRESSES: [u32; 4] = [0x1000_0000, 0x1000_0010, 0x1000_0020, 0x1000_0030];

struct Build {
    title: &'static str,
    for_cargo: &'static [&'static str],
    for_rustc: &'static [&'static str],
}

const BUILDS: [Build; 3] = [
    Build { title: "`for`", for_cargo: &[], for_rustc: &[] },
    Build { title: "`for_each`", for_cargo: &["--features=for-each"], for_rustc: &[] },
    Build {
        title: "`for`, in one codegen unit",
        for_cargo: &[],
        for_rustc: &["-Ccodegen-units=1"],
    },
];

struct Case {
    steps: String,
    listening: String,
    /// By hand, ours and the peer's.
    times: [f64; 3],
}

fn main() {
    for build in &BUILDS {
        let runs = ADDRESSES.map(|address| run(build, address));
        println!("\n### {}: the mean µs for a frame, and the range\n", build.title);
        println!("| Steps | Listening | By hand | statemachine | moonshine-behavior |");
        println!("|---|---|--:|--:|--:|");
        for (row, Case { steps, listening, .. }) in runs[0].iter().enumerate() {
            let times = [0, 1, 2].map(|column| runs.each_ref().map(|run| run[row].times[column]));
            let cells = times.map(|these| cell(these, mean(times[0])));
            println!("| {steps} | {listening} | {} |", cells.join(" | "));
        }
    }
}

fn run(build: &Build, address: u32) -> Vec<Case> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .args(["rustc", "--quiet", "--release", "--bin=frames"])
        .args(build.for_cargo)
        .args(["--", &format!("-Clink-arg=-Wl,--section-start=.text={address:#x}")])
        .args(build.for_rustc);
    output_of(&mut cargo);

    let this = std::env::current_exe().expect("this program should have a path");
    let frames = this.with_file_name("../release/frames");
    output_of(&mut Command::new(frames)).lines().map(parse).collect()
}

fn output_of(command: &mut Command) -> String {
    let output = command.stderr(Stdio::inherit()).output().expect("a command did not start");
    assert!(output.status.success(), "{command:?} failed");
    String::from_utf8_lossy(&output.stdout).into_owned()
}

fn parse(line: &str) -> Case {
    let [steps, listening, by_hand, ours, peer] = line.split('\t').collect::<Vec<_>>()[..] else {
        panic!("`frames` printed {line:?}");
    };
    let times = [by_hand, ours, peer].map(|time| time.parse().expect("a time is a number"));
    Case { steps: steps.into(), listening: listening.into(), times }
}

fn mean(times: [f64; 4]) -> f64 {
    times.iter().sum::<f64>() / times.len() as f64
}

fn cell(mut times: [f64; 4], by_hand: f64) -> String {
    times.sort_by(f64::total_cmp);
    let ([least, .., most], mean) = (times, mean(times));
    format!("{mean:.1} ({:.2}x), {least:.1} to {most:.1}", mean / by_hand)
}
