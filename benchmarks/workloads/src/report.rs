use std::time::Duration;

/// What a program tells the runner, as one line on its standard output.
pub struct Report {
    /// How many updates or frames were measured.
    pub operations: u64,
    /// The wall time of all of them together.
    pub elapsed: Duration,
    /// The inline size of one machine, without anything it keeps on the heap.
    pub machine_bytes: usize,
}

impl Report {
    /// Reads the line that a program printed.
    pub fn parse(line: &str) -> Option<Self> {
        let mut fields = line.split_whitespace();
        Some(Self {
            operations: fields.next()?.parse().ok()?,
            elapsed: Duration::from_nanos(fields.next()?.parse().ok()?),
            machine_bytes: fields.next()?.parse().ok()?,
        })
    }

    pub(crate) fn print(&self) {
        let nanoseconds = self.elapsed.as_nanos();
        println!("{} {nanoseconds} {}", self.operations, self.machine_bytes);
    }
}

#[track_caller]
pub(crate) fn assert_checksum(found: u64, expected: u64) {
    assert!(found == expected, "the checksum is {found:x}, but should be {expected:x}");
}
