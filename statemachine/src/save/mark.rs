//! The variants that mark a state in a binary format, and so give the version of its save.

use super::Rules;

/// Version 1 has no mark, and neither has text.
#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    /// Holds the state's name, and the state.
    V2,
    /// Holds the state's [`Layout`](super::layout::Layout), the hash of its name, and the state.
    V3,
}

impl Mark {
    const ALL: [Self; 2] = [Self::V2, Self::V3];

    /// For the binary formats that store a variant's name.
    pub fn name(self) -> &'static str {
        match self {
            Self::V2 => "@v2",
            Self::V3 => "@v3",
        }
    }

    /// How many values the variant holds.
    pub fn parts(self) -> usize {
        match self {
            Self::V2 => 2,
            Self::V3 => 3,
        }
    }

    /// The usual position, which is one byte since bitcode takes no more.
    pub fn near(self) -> u32 {
        match self {
            Self::V2 => 0xFF,
            Self::V3 => 0xFE,
        }
    }

    /// The position in a machine with a state at the usual one, which version 1 may have stored.
    fn far(self) -> u32 {
        0xFF00 + self.near()
    }

    pub fn position(self, rules: Rules) -> u32 {
        if rules.taken_positions.contains(&self.near()) { self.far() } else { self.near() }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|mark| mark.name() == name)
    }

    pub fn at(position: u64, rules: Rules) -> Option<Self> {
        // The machine may have had more states when it was saved.
        let positions = |mark: Self| [mark.position(rules), mark.far()].map(u64::from);
        Self::ALL.into_iter().find(|&mark| positions(mark).contains(&position))
    }
}
