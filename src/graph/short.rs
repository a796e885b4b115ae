//! The values of positions in a game whose play must always end.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::explorer::{Detail, Explorer};
use super::nodes::Found;
use super::ruleset::Ruleset;
use crate::solver::{Game, Halt, Store};

/// The values that have been found in one game. Later questions about that game start from them.
pub(crate) struct KnownValues<Position>(FxHashMap<Position, Found>);

impl<Position> Default for KnownValues<Position> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<Position: Eq + Hash> KnownValues<Position> {
    pub(super) fn get(&self, position: &Position) -> Option<Game> {
        match self.0.get(position)? {
            Found::Short(game) => Some(*game),
            Found::Open(_) => None,
        }
    }
}

/// A line of play that shows that a game is not short.
pub(crate) struct EndlessLine<Position> {
    /// From the start. If it goes round, the last is the first that repeats.
    pub(crate) positions: Vec<Position>,
    pub(crate) goes_round: bool,
}

/// The value of a position, or else the first line of play from it that does not end.
pub(crate) fn value_or_endless_line<R: Ruleset>(
    rules: &R,
    host: &mut R::Host,
    known: &mut KnownValues<R::Position>,
    start: R::Position,
) -> Result<Result<Game, EndlessLine<R::Position>>, R::Error> {
    let mut explorer = Explorer::new(rules, host, Detail::Values);
    explorer.must_end = true;
    explorer.graph.found = std::mem::take(&mut known.0);
    let run = explorer.run_from(start);
    known.0 = explorer.graph.found;
    // Whatever is still a node was on the path when the explorer stopped, and has no value yet.
    let mut positions = Vec::new();
    for node in explorer.graph.nodes {
        known.0.remove(&node.position);
        positions.push(node.position);
    }
    run?;
    if positions.is_empty() {
        return Ok(Ok(explorer.graph.starts[0].short));
    }
    let goes_round = explorer.repeated.is_some();
    positions.extend(explorer.repeated);
    Ok(Err(EndlessLine { positions, goes_round }))
}

/// The value of a position in a built-in game. Play cannot go round there, so an endless line is only a very long one.
pub(crate) fn value_of<R: Ruleset<Host = Store, Error = Halt>>(
    rules: &R,
    store: &mut Store,
    known: &mut KnownValues<R::Position>,
    start: R::Position,
) -> Result<Game, Halt> {
    value_or_endless_line(rules, store, known, start)?.map_err(|_| Halt::TooDeep)
}
