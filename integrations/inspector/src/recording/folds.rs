//! Finds where a log repeats itself: one step again and again, or a cycle of several.

use std::collections::VecDeque;
use std::ops::Range;

use serde::Serialize;

const LONGEST_CYCLE: usize = 16;
/// Fewer entries than this are easier to read as they are.
const FEWEST_REPEATS: u32 = 6;

/// A run of entries, by their numbers, in which each is like the one `period` before it.
#[derive(Clone, Copy, Serialize)]
pub struct Fold {
    first: u32,
    last: u32,
    period: u32,
}

impl Fold {
    /// All but its first lap and its last, which are enough to tell the rest.
    fn middle(&self) -> Range<u32> {
        self.first + self.period..(self.last + 1).saturating_sub(self.period)
    }
}

#[derive(Clone, Default)]
pub struct Folds {
    pub all: VecDeque<Fold>,
    /// The latest entries' likenesses, the latest first.
    recent: [u64; LONGEST_CYCLE],
    /// For each period, from 1, how many entries in a row were like the one that far before.
    streaks: [u32; LONGEST_CYCLE],
}

impl Folds {
    /// Notes the next entry. Two are alike if they have the same `likeness`.
    pub fn add(&mut self, number: u32, likeness: u64) {
        for (streak, earlier) in self.streaks.iter_mut().zip(self.recent) {
            *streak = if earlier == likeness { *streak + 1 } else { 0 };
        }
        self.recent.rotate_right(1);
        self.recent[0] = likeness;

        let mut free_from = 1;
        if let Some(fold) = self.all.back_mut() {
            if fold.last + 1 == number && self.streaks[fold.period as usize - 1] > 0 {
                fold.last = number;
                return;
            }
            free_from = fold.last + 1;
        }
        let is_long = |&(period, streak): &(u32, u32)| streak >= FEWEST_REPEATS.max(2 * period);
        if let Some((period, streak)) = (1..).zip(self.streaks).find(is_long) {
            let first = free_from.max(number + 1 - streak - period);
            self.all.push_back(Fold { first, last: number, period });
        }
    }

    /// The index of the first of `items`, which are in order, that lies in the middle of a fold.
    pub fn first_in_a_middle<T>(
        &self,
        items: &VecDeque<T>,
        number: fn(&T) -> u32,
    ) -> Option<usize> {
        self.all.iter().map(Fold::middle).find_map(|middle| {
            let index = items.partition_point(|item| number(item) < middle.start);
            middle.contains(&number(items.get(index)?)).then_some(index)
        })
    }

    pub fn forget_before(&mut self, number: u32) {
        while self.all.front().is_some_and(|fold| fold.last < number) {
            self.all.pop_front();
        }
    }
}
