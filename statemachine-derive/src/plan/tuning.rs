//! The macro's choices by a machine's size. Tests run each side of each. None depends on the
//! profile, since `debug_assertions` says nothing of whether a build is optimized.

/// Up to this many states, each has an instance of the step of its own, in which the optimizer sees
/// both ends. Above it all share one, since the code would outgrow the cache.
const MOST_STATES_IN_PLACE: usize = 64;

pub fn steps_in_place(states: usize) -> bool {
    states <= MOST_STATES_IN_PLACE
}

/// Up to this many turns of parents, summed over the leaves, each leaf's arm spells out those of its
/// own. Above it one loop gives them. rustc takes quadratic time over a long function: 15 s for 1,024
/// leaves at 16 levels.
const MOST_PARENTS_SPELT_OUT: usize = 1024;

pub fn spells_out_parents(turns: usize) -> bool {
    turns <= MOST_PARENTS_SPELT_OUT
}

/// After how many levels the tree of payloads goes on in a struct of its own. rustc walks a type
/// at each use, as far as its structs, so one tree would take it quadratic time.
pub const PAYLOAD_LEVELS: u32 = 3;

/// LLVM makes a jump table of a match with more cases. On random input a few branches are faster:
/// with tables, the benchmark's boss takes 1.2 times as long.
const MOST_CASES_AS_BRANCHES: usize = 3;

/// Whether a match on the states is split in halves that each stay branches. Only where there are
/// parents, which add a case that a hand-written match does not have.
pub fn splits_match(arms: usize, is_nested: bool) -> bool {
    is_nested && (MOST_CASES_AS_BRANCHES..=2 * MOST_CASES_AS_BRANCHES).contains(&arms)
}
