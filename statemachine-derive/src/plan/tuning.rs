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

/// The most arms of a match that stay branches. With the default arm, LLVM makes a jump table of
/// more, which on random input is slower than a few branches.
const ARMS_AS_BRANCHES: usize = 2;

/// Up to this many leaves, a chain of such matches beats the table.
const MOST_LEAVES_AS_BRANCHES: usize = 6;

/// Into how many arms at most the match on the top state is split. Only where there are parents,
/// since without them the last leaf needs no test.
pub fn arms_per_match(leaves: usize, is_nested: bool) -> usize {
    if is_nested && leaves <= MOST_LEAVES_AS_BRANCHES { ARMS_AS_BRANCHES } else { leaves.max(1) }
}
