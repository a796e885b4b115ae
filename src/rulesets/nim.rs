//! Nim. A player takes any number of counters from one heap.

use std::rc::Rc;

use super::board::Board;
use super::{AnyBoard, Picture, Setup};
use crate::solver::{Game, Halt, Leaf, Player, Store};

const BYTES_PER_BOARD: usize = 256;
const BYTES_PER_HEAP: usize = 8;

struct Nim(Vec<u64>);

pub(crate) fn nim(heaps: Vec<u64>) -> AnyBoard {
    Rc::new(Nim(heaps))
}

impl Board for Nim {
    fn call(&self) -> String {
        format!("nim({:?})", self.0)
    }

    fn setup(&self) -> Setup {
        Setup::Heaps(self.0.clone())
    }

    fn picture(&self) -> Picture {
        Picture::Heaps(self.0.clone())
    }

    /// A heap that is emptied keeps its place.
    fn moves(&self, store: &mut Store, _: Player) -> Result<Vec<AnyBoard>, Halt> {
        let mut boards = Vec::new();
        for (place, &size) in self.0.iter().enumerate() {
            for remaining in (0..size).rev() {
                store.budget.keep(BYTES_PER_BOARD + BYTES_PER_HEAP * self.0.len())?;
                let mut heaps = self.0.clone();
                heaps[place] = remaining;
                boards.push(nim(heaps));
            }
        }
        Ok(boards)
    }

    /// By Bouton's theorem, the heaps together are worth a single heap, whose size is the XOR of their sizes.
    fn value(&self, store: &mut Store) -> Result<Game, Halt> {
        let mut sum = 0;
        for size in &self.0 {
            sum ^= size;
        }
        store.infinitesimal(Leaf::nimber(sum))
    }
}
