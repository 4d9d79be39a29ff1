//! A set of states that needs no allocator.

/// The macro refuses a machine with more.
const MAX_STATES: usize = 4096;

/// A bit for each state, laid out as the graph's own sets are.
pub(super) struct StateSet([u8; MAX_STATES / 8]);

impl StateSet {
    pub fn contains(&self, state: usize) -> bool {
        has_bit(&self.0, state)
    }

    /// The states that are also in `other`, which are sought eight at a time.
    pub fn shared_with(&self, other: &[u8]) -> impl Iterator<Item = usize> {
        let bytes = self.0.iter().zip(other).map(|(ours, theirs)| ours & theirs).enumerate();
        bytes.filter(|&(_, byte)| byte != 0).flat_map(|(index, byte)| {
            (0..8).filter(move |&bit| has_bit(&[byte], bit)).map(move |bit| 8 * index + bit)
        })
    }
}

impl FromIterator<usize> for StateSet {
    fn from_iter<I: IntoIterator<Item = usize>>(states: I) -> Self {
        let mut bytes = [0; MAX_STATES / 8];
        for state in states {
            bytes[state / 8] |= 1 << (state % 8);
        }
        Self(bytes)
    }
}

pub(super) fn has_bit(bytes: &[u8], index: usize) -> bool {
    bytes.get(index / 8).is_some_and(|bits| bits >> (index % 8) & 1 == 1)
}
