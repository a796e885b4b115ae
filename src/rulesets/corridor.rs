//! Black's *corridor* in Go, by territory scoring. It is a row of empty points that Black's stones surround, except at
//! one end, which is its *mouth*.

use crate::solver::{Game, Halt, Sides, Store};

/// The value of a corridor of `length` points. Either player may play at the mouth. Black then scores all the other
/// points, whereas White leaves a corridor that is one point shorter.
pub(crate) fn corridor(store: &mut Store, length: usize) -> Result<Game, Halt> {
    let mut corridor = Game::ZERO;
    // Each round makes the corridor one point longer, by adding a new mouth.
    for points_behind_mouth in 0..length {
        let closed = store.dyadic(&points_behind_mouth.into())?;
        corridor = store.game(Sides::new([closed], [corridor]))?;
    }
    Ok(corridor)
}
