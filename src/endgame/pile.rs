//! Piles of copies of one game. A pile's *residue* is what is left of its sum once the means are taken out.

use crate::solver::{Floor, Game, Halt, Store};

/// The game less its mean. n copies of this are the residue of n copies of the game.
pub(crate) fn centred(store: &mut Store, game: Game) -> Result<Game, Halt> {
    let mean = store.thermograph(game, Floor::Zero)?.mean;
    let mean = store.dyadic(&mean)?;
    store.subtract(game, mean)
}

/// The fewest copies whose residue is 0. `None` if that takes more than `limit`.
pub(crate) fn period(store: &mut Store, game: Game, limit: usize) -> Result<Option<usize>, Halt> {
    let one = centred(store, game)?;
    let mut residue = Game::ZERO;
    for copies in 1..=limit {
        residue = store.add(residue, one)?;
        if residue == Game::ZERO {
            return Ok(Some(copies));
        }
    }
    Ok(None)
}
