//! The Grundy values of an octal game's heaps, and the proof that they repeat.
//!
//! In an *octal game*, a move takes counters from one heap. The rules list each number of counters that may be taken,
//! as a `Take`. It says whether the move may leave no heap, one heap, or the rest split into two heaps.
//!
//! A heap's *Grundy value* is the least of 0, 1, 2, … that is not the value of an option. The value of a sum of two
//! heaps is the exclusive or of their values.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::OctalRules;
use crate::solver::{Halt, Store};

/// A period is first looked for when this many heaps have values, and again each time that number doubles.
const FIRST_TEST: usize = 64;
const SPLITS_PER_STEP: usize = 4;
const FLAGS_PER_STEP: usize = 16;
const COMPARISONS_PER_STEP: u64 = 4;
const BYTES_PER_HEAP: usize = 16;

#[derive(Clone, Copy)]
pub(crate) struct Period {
    pub(crate) length: usize,
    /// The smallest heap from which the values repeat.
    pub(crate) start: usize,
    /// The largest heap that the proof looks at.
    last_needed: usize,
}

#[derive(Default)]
struct Sequence {
    /// `values[n]` is the value of a heap of n counters.
    values: Vec<u32>,
    /// A power of two that is larger than every value so far. The exclusive or of two values is therefore below it too.
    ceiling: usize,
    /// The splits of the latest heaps, newest first. `splits[k][v]` says whether the heap that is k counters smaller
    /// than the newest can be split into two heaps whose sum has the value v.
    splits: VecDeque<Vec<bool>>,
    period: Option<Period>,
}

impl Sequence {
    /// Puts the splits of the next heap at the front of `splits`. A move that splits a heap takes at most `most_taken`
    /// counters first, so only that many of the earlier heaps are kept.
    fn note_next_splits(&mut self, most_taken: usize, ceiling: usize) {
        self.splits.truncate(most_taken);
        self.splits.push_front(values_of_splits(&self.values, ceiling));
    }
}

type Sequences = FxHashMap<OctalRules, Sequence>;

impl OctalRules {
    pub(super) fn grundy_value(&self, store: &mut Store, size: u64) -> Result<u32, Halt> {
        self.with_sequence(store, size, |_, sequence| {
            if let Some(period) = sequence.period
                && let Some(past_start) = size.checked_sub(period.start as u64)
            {
                let place_in_period = (past_start % period.length as u64) as usize;
                return Ok(sequence.values[period.start + place_in_period]);
            }
            Ok(sequence.values[size as usize])
        })
    }

    /// The period, if the heaps up to size `largest` prove it.
    pub(crate) fn period(&self, store: &mut Store, largest: u64) -> Result<Option<Period>, Halt> {
        self.with_sequence(store, largest, |store, sequence| {
            if sequence.period.is_none() {
                sequence.period = self.proved_period(store, &sequence.values)?;
            }
            Ok(sequence.period.filter(|period| period.last_needed as u64 <= largest))
        })
    }

    /// Extends the sequence to the heap of size `largest`, or until a period is proved. Then calls `read` on it.
    fn with_sequence<T>(
        &self,
        store: &mut Store,
        largest: u64,
        read: impl FnOnce(&mut Store, &mut Sequence) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        store.budget.spend(self.takes.len() as u64)?;
        store.with_notebook(|store, sequences: &mut Sequences| {
            let sequence = sequences.entry(self.clone()).or_default();
            while sequence.period.is_none() && sequence.values.len() as u64 <= largest {
                self.extend(store, sequence)?;
                let count = sequence.values.len();
                if count >= FIRST_TEST && count.is_power_of_two() {
                    sequence.period = self.proved_period(store, &sequence.values)?;
                }
            }
            read(store, sequence)
        })
    }

    /// Adds the value of the next heap.
    fn extend(&self, store: &mut Store, sequence: &mut Sequence) -> Result<(), Halt> {
        let size = sequence.values.len();
        let ceiling = sequence.ceiling.max(1);
        let largest_splitting_take = self.takes.iter().rfind(|take| take.may_leave_two);
        store.budget.keep(BYTES_PER_HEAP)?;
        store.budget.spend((self.takes.len() * (1 + ceiling / FLAGS_PER_STEP)) as u64)?;
        if let Some(take) = largest_splitting_take {
            store.budget.spend((size / 2 / SPLITS_PER_STEP) as u64)?;
            sequence.note_next_splits(take.count as usize, ceiling);
        }
        // `is_option[v]` says whether some move from this heap leads to the value v.
        let mut is_option = vec![false; ceiling];
        for take in self.takes.iter().take_while(|take| take.count <= size as u64) {
            let rest = size - take.count as usize;
            if take.may_leave_none && rest == 0 {
                is_option[0] = true;
            }
            if take.may_leave_one && rest > 0 {
                is_option[sequence.values[rest] as usize] = true;
            }
            if take.may_leave_two {
                let splits_of_rest = &sequence.splits[take.count as usize];
                for (flag, is_value_of_split) in is_option.iter_mut().zip(splits_of_rest) {
                    *flag |= is_value_of_split;
                }
            }
        }
        let value = is_option.iter().position(|flag| !flag).unwrap_or(ceiling);
        sequence.ceiling = ceiling.max((value + 1).next_power_of_two());
        sequence.values.push(u32::try_from(value).map_err(|_| Halt::LargeStar)?);
        Ok(())
    }

    /// The shortest period that these values prove, by the theorem of Guy and Smith.
    ///
    /// Write p for the period's `length`, s for its `start` (or 1 if that is 0), and t for `most_taken`. The theorem
    /// says that if `values[n + p] == values[n]` for every n from s up to 2s + p + t − 1, then the same holds for
    /// every n from s on.
    fn proved_period(&self, store: &mut Store, values: &[u32]) -> Result<Option<Period>, Halt> {
        let most_taken = self.takes.last().map_or(0, |take| take.count);
        for length in 1..values.len() / 2 {
            // Go back from the end for as long as the values repeat at this length.
            let mut start = values.len() - length;
            while start > 0 && values[start - 1] == values[start - 1 + length] {
                start -= 1;
            }
            store.budget.spend(1 + (values.len() - length - start) as u64 / COMPARISONS_PER_STEP)?;
            // The theorem's last n is 2s + p + t − 1, and that heap is compared with the heap that is p larger.
            let last_needed = most_taken.saturating_add(2 * (start.max(1) + length) as u64 - 1);
            if last_needed < values.len() as u64 {
                return Ok(Some(Period { length, start, last_needed: last_needed as usize }));
            }
        }
        Ok(None)
    }
}

/// Marks the value of each way to split the next heap in two.
fn values_of_splits(values: &[u32], ceiling: usize) -> Vec<bool> {
    let mut is_found = vec![false; ceiling];
    // The smaller heap counts up from 1 while the larger counts down: a heap of 6 splits as 1 + 5, 2 + 4 and 3 + 3.
    let smaller_heaps = values.iter().skip(1).take(values.len() / 2);
    for (smaller, larger) in smaller_heaps.zip(values.iter().rev()) {
        is_found[(smaller ^ larger) as usize] = true;
    }
    is_found
}
