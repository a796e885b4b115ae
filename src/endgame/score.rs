//! The exact score of a board: the number at which best play stops. It never uses the prediction that the
//! board's account makes from means and stakes.

use super::search::searched_score;
use crate::solver::{Game, Halt, Number, Player, Store};

/// Up to this many combinations of the regions' positions, forming the sum is quick.
const LARGEST_SUM: usize = 1_000;
/// What it costs the budget to size up one region.
const STEPS_PER_REGION: u64 = 8;

/// How a score was found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Method {
    Sum,
    Search,
}

/// The stop of the board's sum when `first` begins.
pub(crate) fn score(store: &mut Store, regions: &[Game], first: Player) -> Result<Number, Halt> {
    score_and_method(store, regions, first).map(|(score, _)| score)
}

/// The score comes from the sum itself on a small board, and from a search on a large one.
/// A board that is beyond the limits of the search is summed after all. The choice depends on the regions alone.
pub(crate) fn score_and_method(store: &mut Store, regions: &[Game], first: Player) -> Result<(Number, Method), Halt> {
    if is_large(store, regions)?
        && let Some(score) = searched_score(store, regions, first)?
    {
        return Ok((score, Method::Search));
    }
    let sum = store.sum(regions)?;
    Ok((store.stop(sum, first), Method::Sum))
}

/// Whether the sum would be slow to form, going by the product of the sizes of the regions' trees.
/// A board with only one region that is not a number needs no sum.
fn is_large(store: &mut Store, regions: &[Game]) -> Result<bool, Halt> {
    let mut combinations: usize = 1;
    for &region in regions {
        combinations = combinations.saturating_mul(tree_size(store, region)?);
        store.budget.spend(STEPS_PER_REGION)?;
    }
    let open_regions = regions.iter().filter(|region| !region.is_number()).count();
    Ok(open_regions > 1 && combinations > LARGEST_SUM)
}

/// The nodes in a region's game tree. The count stops just past `LARGEST_SUM`.
/// A number plus an infinitesimal is one node.
fn tree_size(store: &mut Store, region: Game) -> Result<usize, Halt> {
    let mut pending = vec![region];
    let mut size = 0;
    while size <= LARGEST_SUM
        && let Some(game) = pending.pop()
    {
        size += 1;
        // `untranslated` subtracts the game's Left stop. For example, it turns 3 + ↑ into ↑.
        let is_number_plus_infinitesimal = store.is_infinitesimal(game.untranslated());
        if !is_number_plus_infinitesimal {
            for player in Player::BOTH {
                pending.extend(store.moves(game, player)?);
            }
        }
    }
    Ok(size)
}
