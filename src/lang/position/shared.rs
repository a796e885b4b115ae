//! A board of the shared files, which is solved once for the whole site.

use std::cell::Cell;
use std::fmt;
use std::rc::Rc;
use std::sync::{Arc, Mutex, PoisonError};

use crate::diagnostic::Span;
use crate::lang::portable::Portable;
use crate::lang::{Fault, Value};
use crate::solver::{Game, HEAVY_WORK, Halt, Store};

/// A value with more positions than this is not kept.
const MOST_POSITIONS: usize = 1_000_000;

/// What is known of one board's value. The first page to need the value finds it in a fresh store, so it makes no
/// difference which page that is.
pub(in crate::lang) struct SharedBoard {
    /// The budget for solving it.
    most_steps: u64,
    state: Mutex<State>,
}

#[derive(Clone)]
enum State {
    Unsolved,
    /// Solving it was quick or has failed, or its value is too large to keep. So each page solves it for itself.
    LeftToEachPage,
    Solved {
        /// The value as plain data, which any store can unpack.
        value: Arc<Portable>,
        /// The work that solving it took.
        steps: u64,
    },
}

/// Finds a board's value in a store.
type Solve<'s> = &'s dyn Fn(&mut Store) -> Result<Game, Halt>;

impl SharedBoard {
    pub(in crate::lang) fn new(most_steps: u64) -> Self {
        Self { most_steps, state: Mutex::new(State::Unsolved) }
    }

    /// Solves the board, unless that has been done. Meanwhile any other page that needs it waits.
    fn solve_once(&self, page_store: &Store, solve: Solve<'_>) -> Result<State, Halt> {
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        if matches!(*state, State::Unsolved) {
            // An allowance is a separate budget, which is cancelled when the page's is.
            let mut store = Store::with_budget(page_store.budget.allowance(self.most_steps));
            // The result serves every page, so this page's meter must not count the work or stop it.
            store.budget.set_meter(None);
            *state = solved_in(&mut store, solve);
            // A later build must not inherit what a cancelled one left undone.
            if store.budget.is_cancelled() {
                *state = State::Unsolved;
                return Err(Halt::Cancelled);
            }
        }
        Ok(state.clone())
    }
}

/// Solves the board in a fresh store, and keeps the value if that was heavy work.
fn solved_in(store: &mut Store, solve: Solve<'_>) -> State {
    let Ok(game) = solve(store) else { return State::LeftToEachPage };
    let steps = store.budget.spent();
    if steps < HEAVY_WORK {
        return State::LeftToEachPage;
    }
    let value = Value::game(store, game);
    // Packing the value as plain data uses up room for each position, and fails if there is too little.
    let mut room = MOST_POSITIONS;
    match store.unmetered(|store| Portable::of(store, &value, &mut room)) {
        Some(value) => State::Solved { value: Arc::new(value), steps },
        None => State::LeftToEachPage,
    }
}

/// One page's use of a shared board.
pub(super) struct BoardLoan {
    pub(super) board: Arc<SharedBoard>,
    /// Tells the page's interpreter that the value was borrowed.
    pub(super) has_borrowed: Rc<Cell<bool>>,
}

impl BoardLoan {
    /// The board's value in the page's store. The page is charged as if it had solved the board itself.
    pub(super) fn value(&self, store: &mut Store, solve: Solve<'_>) -> Result<Game, Halt> {
        let State::Solved { value: packed, steps } = self.board.solve_once(store, solve)? else { return solve(store) };
        self.has_borrowed.set(true);
        store.budget.spend(steps)?;
        // A packed value may be an error, which unpacking reports at a given span. This value is a game, so no span
        // is needed.
        let unused_span = Span::default();
        let unpacked = packed.value(store, unused_span);
        match unpacked.and_then(|value| value.to_game(store)) {
            Ok(game) => Ok(game),
            Err(Fault::Halted(halt)) => Err(halt),
            // If the value cannot be unpacked for any other reason, the page solves the board itself.
            Err(_) => solve(store),
        }
    }
}

impl fmt::Debug for BoardLoan {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("BoardLoan")
    }
}
