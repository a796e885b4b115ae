//! The count and the best moves of a region that has no canonical value, read off the walls that a search finds.
//!
//! A board is counted *by territory*, or else *by area*, in which the stones on the board count too.
//!
//! Results are found twice, once with each player as komaster, and are kept as a pair in a `Sides`.
//!
//! *Optional* work is paid for from an allowance of its own, so that it cannot use up the page's budget.

use super::counting::Counting;
use crate::figure::{Count, Counts, KoNote};
use crate::ko::{Doubt, Ko, KoError, KoKind, Obstacle, Region};
use crate::rulesets::go::Position;
use crate::solver::{Halt, Number, Player, Sides, Store, Thermograph};

/// The note on a ko of which nothing more is known.
const UNKNOWN_KO: KoNote = KoNote { point: None, kind: None };

pub(super) struct Search<'a> {
    /// The region as a game, which gives the walls. The type `Ko` serves for any searched region, even one with no ko.
    pub(super) ko: &'a Ko,
    /// The region as a Go position, which gives the points of the best moves and of the ko.
    pub(super) position: &'a Position,
    pub(super) counting: Counting,
    /// Whether the region has *value bounds*, which are two short games that its value is known to lie between. The
    /// figure can then show those, and does not fail for want of the walls.
    pub(super) has_value_bounds: bool,
}

pub(super) struct Found {
    /// The region, as a term of the board's sum. `None` if its walls are not known all the way down to a tax of 0.
    pub(super) worth: Option<Region>,
    pub(super) counts: Counts,
    /// `None` if the board is counted by area, or if the stops depend on the komaster.
    pub(super) stops: Option<Sides<Number>>,
    /// `None` unless the komaster matters to some wall.
    pub(super) note: Option<KoNote>,
}

impl Found {
    /// For a search that did not find the walls. `doubt` has what it did prove.
    fn nothing(doubt: Option<Doubt>) -> Self {
        Self { worth: None, counts: Counts::Unknown(doubt), stops: None, note: Some(UNKNOWN_KO) }
    }
}

impl Search<'_> {
    /// Finds the counts, the stops and the note. It fails if the budget runs out and there is nothing else to show.
    pub(super) fn run(&self, store: &mut Store) -> Result<Found, KoError> {
        let graphs = match Sides::try_each(|side| self.thermograph(store, self.komaster_for(side))) {
            Ok(graphs) => graphs,
            Err(error) => return self.without_walls(error),
        };
        let counts = Sides::try_each(|side| self.count(store, self.komaster_for(side), &graphs[side]))?;
        let counts = if counts.left == counts.right { Counts::Same(counts.left) } else { Counts::ByKomaster(counts) };
        let note = self.note(store)?;
        if self.counting.is_area {
            // By area the walls are not defined down to a tax of 0, where the stops lie.
            return Ok(Found { worth: None, counts, stops: None, note });
        }
        Ok(Found { worth: Some(Region::Ko(self.ko.clone())), counts, stops: agreed_stops(&graphs), note })
    }

    /// The komaster for the result that is stored under `side` in a pair. It is normally that player. But if the block
    /// names a komaster, both results of the pair use the named player.
    fn komaster_for(&self, side: Player) -> Player {
        self.counting.komaster.unwrap_or(side)
    }

    /// What to make of a search that stopped with this error.
    fn without_walls(&self, error: KoError) -> Result<Found, KoError> {
        match error {
            // A loop is in the way, and no budget would help. So the figure says what is known.
            KoError::InDoubt(doubt) if doubt.obstacle != Obstacle::Budget => Ok(Found::nothing(Some(*doubt))),
            // The budget has run out, but the figure can still show the two short games that bound the value.
            KoError::InDoubt(doubt) if self.has_value_bounds => Ok(Found::nothing(Some(*doubt))),
            KoError::Halted(Halt::OverBudget) if self.has_value_bounds => Ok(Found::nothing(None)),
            _ => Err(error),
        }
    }

    fn thermograph(&self, store: &mut Store, komaster: Player) -> Result<Thermograph, KoError> {
        self.optional_if_bounded(store, |store| self.ko.thermograph(store, komaster))
    }

    /// The count, the miai value and each player's best move under one komaster, whose thermograph is `graph`.
    fn count(&self, store: &mut Store, komaster: Player, graph: &Thermograph) -> Result<Count, KoError> {
        self.optional_if_bounded(store, |store| {
            let miai = if self.counting.is_area {
                self.ko.miai_by_area(store, komaster)?
            } else {
                Some(graph.temperature.clone())
            };
            let best_moves = Sides::try_each(|player| self.position.best_move(store, player, komaster))?;
            Ok(Count { count: graph.mean.clone(), miai, best_moves })
        })
    }

    /// What kind of ko it is, and where. That needs the walls under both komasters. The figure can do without the note,
    /// so they are found as optional work, whose failure is no error.
    fn note(&self, store: &mut Store) -> Result<Option<KoNote>, Halt> {
        let under_both = optionally(store, |store| Sides::try_each(|komaster| self.ko.thermograph(store, komaster)));
        let Ok(graphs) = under_both else {
            // A region with value bounds is searched only if those two games differ, which shows that there is a ko.
            // A region without value bounds has too many positions to list, and may have no ko at all.
            return Ok(if self.has_value_bounds { Some(UNKNOWN_KO) } else { None });
        };
        let Some(kind) = KoKind::of(&graphs) else { return Ok(None) };
        let point = store.optionally(|store| self.position.ko_point(store, &graphs))?.flatten();
        Ok(Some(KoNote { point, kind: Some(kind) }))
    }

    /// Does the work. It counts as optional if the figure has value bounds to fall back on, and is otherwise charged
    /// to the page's budget.
    fn optional_if_bounded<T>(
        &self,
        store: &mut Store,
        work: impl FnOnce(&mut Store) -> Result<T, KoError>,
    ) -> Result<T, KoError> {
        if self.has_value_bounds { optionally(store, work) } else { work(store) }
    }
}

/// The two stops, if the thermographs under both komasters have the same ones.
fn agreed_stops(graphs: &Sides<Thermograph>) -> Option<Sides<Number>> {
    let under_left = Sides::each(|first| graphs.left.stop(first));
    let under_right = Sides::each(|first| graphs.right.stop(first));
    (under_left == under_right).then_some(under_left)
}

/// Does the work as optional work. If the allowance runs out, the error is the usual one of a budget.
fn optionally<T>(store: &mut Store, work: impl FnOnce(&mut Store) -> Result<T, KoError>) -> Result<T, KoError> {
    // `Store::optionally` knows no `KoError`, so the work's whole result is passed through it in an `Ok`.
    match store.optionally(|store| Ok(work(store)))? {
        Some(result) => result,
        None => Err(Halt::OverBudget.into()),
    }
}
