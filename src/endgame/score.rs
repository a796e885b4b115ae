//! The exact score of a board. It never uses the account.

use super::search::Search;
use super::table::Table;
use crate::solver::{Game, Halt, Number, Player, Store};

/// Up to this many combinations of the regions' positions, forming the sum is quick.
const LARGEST_SUM: usize = 1_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Method {
    Sum,
    Search,
}

/// The stop of the board's sum when `first` begins.
pub(crate) fn score(store: &mut Store, regions: &[Game], first: Player) -> Result<Number, Halt> {
    score_and_method(store, regions, first).map(|(score, _)| score)
}

/// From the sum itself on a small board, and by search on a large one. The choice depends on the regions alone.
pub(crate) fn score_and_method(store: &mut Store, regions: &[Game], first: Player) -> Result<(Number, Method), Halt> {
    if is_large(store, regions)?
        && let Some(table) = Table::new(store, regions)?
    {
        return Ok((Search::new(store, table)?.score(first)?, Method::Search));
    }
    let sum = store.sum(regions)?;
    Ok((store.stop(sum, first), Method::Sum))
}

/// The estimate of the sum's size is the product of the sizes of the regions' trees. One region is its own sum.
fn is_large(store: &mut Store, regions: &[Game]) -> Result<bool, Halt> {
    let (mut combinations, mut open) = (1usize, 0);
    for &region in regions {
        let (mut pending, mut size) = (vec![region], 0);
        while let Some(game) = pending.pop().filter(|_| size <= LARGEST_SUM) {
            size += 1;
            if !store.is_infinitesimal(game.untranslated()) {
                Player::BOTH
                    .into_iter()
                    .try_for_each(|player| store.moves(game, player).map(|options| pending.extend(options)))?;
            }
        }
        store.budget.spend(8)?;
        (combinations, open) = (combinations.saturating_mul(size), open + usize::from(!region.is_number()));
    }
    Ok(open > 1 && combinations > LARGEST_SUM)
}
