//! Black's closed corridor in Go, by territory scoring.

use crate::solver::{Game, Halt, Sides, Store};

/// Black closes it and keeps the rest, or White pushes in by one point.
pub(crate) fn corridor(store: &mut Store, length: usize) -> Result<Game, Halt> {
    let mut corridor = Game::ZERO;
    // Each round makes the corridor one point longer.
    for points_kept in 0..length {
        let closed = store.dyadic(&points_kept.into())?;
        corridor = store.game(Sides::new([closed], [corridor]))?;
    }
    Ok(corridor)
}
