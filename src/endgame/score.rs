//! The exact score of a board. It never uses the account.

use super::search::Search;
use super::table::Table;
use crate::solver::{Game, Halt, Number, Player, Store};

/// Up to this many combinations of the regions' positions, forming the sum is quick.
const LARGEST_SUM: usize = 1_000;

/// The stop of the board's sum when `first` begins: from the sum itself on a small board, and by
/// search on a large one. The choice depends on the regions alone.
pub(crate) fn score(store: &mut Store, regions: &[Game], first: Player) -> Result<Number, Halt> {
    if let Some(table) = Table::new(store, regions)?.filter(|table| table.combinations() > LARGEST_SUM) {
        return Search::new(store, table)?.score(first);
    }
    let sum = store.sum(regions)?;
    Ok(store.stop(sum, first))
}
