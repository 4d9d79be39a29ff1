/// A set of states, as bits. The generated table holds the same bytes.
#[derive(Clone, Debug, Default)]
pub struct StateSet(Vec<u8>);

impl StateSet {
    pub fn of(states: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self::default();
        set.extend(states);
        set
    }

    pub fn contains(&self, state: usize) -> bool {
        self.0.get(state / 8).is_some_and(|bits| bits >> (state % 8) & 1 == 1)
    }

    /// Says whether `state` is new.
    pub fn insert(&mut self, state: usize) -> bool {
        let is_new = !self.contains(state);
        self.grow(state / 8 + 1);
        self.0[state / 8] |= 1 << (state % 8);
        is_new
    }

    pub fn add_all(&mut self, other: &Self) {
        self.grow(other.0.len());
        for (ours, theirs) in self.0.iter_mut().zip(&other.0) {
            *ours |= theirs;
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// In order.
    pub fn members(&self) -> Vec<usize> {
        (0..self.0.len() * 8).filter(|&state| self.contains(state)).collect()
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    fn grow(&mut self, bytes: usize) {
        self.0.resize(bytes.max(self.0.len()), 0);
    }
}

impl Extend<usize> for StateSet {
    fn extend<I: IntoIterator<Item = usize>>(&mut self, states: I) {
        for state in states {
            self.insert(state);
        }
    }
}
