//! Octal games, which include the subtraction games. A player takes counters from a heap, and may have to split it.

mod sequence;

use std::rc::Rc;

use super::board::Board;
use super::{AnyBoard, Picture, Setup};
use crate::solver::{Game, Halt, Leaf, Player, Store};

const BYTES_PER_BOARD: usize = 256;
const BYTES_PER_HEAP: usize = 8;

/// One number of counters that may be taken, and how many heaps that may leave.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Take {
    count: u64,
    may_leave_none: bool,
    may_leave_one: bool,
    may_leave_two: bool,
}

impl Take {
    /// An octal digit is the sum of 1, 2 and 4, for leaving no heap, one heap and two.
    fn of_digit(count: u64, digit: u32) -> Self {
        Self { count, may_leave_none: digit & 1 != 0, may_leave_one: digit & 2 != 0, may_leave_two: digit & 4 != 0 }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct OctalRules {
    /// From the fewest counters to the most.
    takes: Rc<[Take]>,
    /// How a call of this game begins, such as `octal("0.77"`. The heaps and the closing bracket follow.
    call_start: Rc<str>,
}

impl OctalRules {
    /// A code such as `0.77`. A 4 before the point allows a heap to be split without taking anything.
    pub(crate) fn read(code: &str) -> Result<Self, String> {
        let Some((whole @ ("" | "0" | "4"), digits)) = code.split_once('.') else {
            return Err(format!("an octal code starts with `0.` or `4.`, as \"0.77\" does, and this is \"{code}\""));
        };
        let mut takes = Vec::new();
        if whole == "4" {
            takes.push(Take { count: 0, may_leave_none: false, may_leave_one: false, may_leave_two: true });
        }
        for (count, symbol) in (1..).zip(digits.chars()) {
            match symbol.to_digit(8) {
                Some(0) => {}
                Some(digit) => takes.push(Take::of_digit(count, digit)),
                None => return Err(format!("an octal digit is from 0 to 7, and not `{symbol}`")),
            }
        }
        Ok(Self { takes: takes.into(), call_start: format!("octal(\"{code}\"").into() })
    }

    /// The game in which a move takes one of these numbers, which must be positive.
    pub(crate) fn subtraction(mut counts: Vec<u64>) -> Self {
        counts.sort_unstable();
        counts.dedup();
        let without_splitting =
            |&count: &u64| Take { count, may_leave_none: true, may_leave_one: true, may_leave_two: false };
        let takes = counts.iter().map(without_splitting).collect();
        Self { takes, call_start: format!("subtraction({counts:?}").into() }
    }

    pub(crate) fn board(&self, sizes: Vec<u64>) -> AnyBoard {
        Rc::new(Heaps { rules: self.clone(), sizes })
    }
}

struct Heaps {
    rules: OctalRules,
    sizes: Vec<u64>,
}

impl Heaps {
    /// The board on which one heap has become these.
    fn replacing(&self, store: &mut Store, place: usize, remaining: &[u64]) -> Result<AnyBoard, Halt> {
        store.budget.keep(BYTES_PER_BOARD + BYTES_PER_HEAP * self.sizes.len())?;
        Ok(self.rules.board([&self.sizes[..place], remaining, &self.sizes[place + 1..]].concat()))
    }
}

impl Board for Heaps {
    fn call(&self) -> String {
        match self.setup() {
            Setup::Heap(size) => format!("{}, {size})", self.rules.call_start),
            _ => format!("{}, {:?})", self.rules.call_start, self.sizes),
        }
    }

    fn setup(&self) -> Setup {
        match self.sizes[..] {
            [] => Setup::Heap(0),
            [size] => Setup::Heap(size),
            _ => Setup::Heaps(self.sizes.clone()),
        }
    }

    fn picture(&self) -> Picture {
        Picture::Heaps(self.sizes.clone())
    }

    /// A split comes once, with the smaller heap first.
    fn moves(&self, store: &mut Store, _: Player) -> Result<Vec<AnyBoard>, Halt> {
        let mut boards = Vec::new();
        for (place, &size) in self.sizes.iter().enumerate() {
            store.budget.spend(self.rules.takes.len() as u64)?;
            for take in self.rules.takes.iter().filter(|take| take.count <= size) {
                let rest = size - take.count;
                if take.may_leave_none && rest == 0 {
                    boards.push(self.replacing(store, place, &[])?);
                }
                if take.may_leave_one && rest > 0 {
                    boards.push(self.replacing(store, place, &[rest])?);
                }
                if take.may_leave_two {
                    for smaller in 1..=rest / 2 {
                        boards.push(self.replacing(store, place, &[smaller, rest - smaller])?);
                    }
                }
            }
        }
        Ok(boards)
    }

    /// Each heap is worth a nimber ∗n, and that n is its *Grundy value*. Nimbers add by exclusive or, so ∗2 + ∗3 = ∗1.
    fn value(&self, store: &mut Store) -> Result<Game, Halt> {
        let mut sum = 0;
        for &size in &self.sizes {
            sum ^= self.rules.grundy_value(store, size)?;
        }
        store.infinitesimal(Leaf::nimber(sum))
    }
}
