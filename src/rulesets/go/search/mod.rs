//! Finds a region's thermograph without listing its positions.
//!
//! Stones are played on the board's *intersections*, and scores are counted in *points*.
//!
//! A region of n intersections has up to 3ⁿ positions, but its walls rest on few of them. The search asks
//! whether a wall reaches some value at some tax, as alpha-beta would, and keeps whole walls as the
//! bounds that each answer proves. At the root it asks wherever the bounds still differ, from low
//! taxes upward, until they meet. Taxes and values in a question are integers, in the units of [`units`].
//!
//! A node's `walls[first][player]` is the bound that `player` is sure of when `first` moves first, and its `scaffolds`
//! are indexed in the same way. Left's bound is the lower one, and Right's the upper.
//!
//! A [`Fight`] holds the intersections that are still in play, and a [`Convention`] says who may make or undo a ko
//! capture. Left *wins* a [`Question`] if the wall reaches its value, and an [`Answer`] names the winner, if any.
//! A [`Pass`] is one attempt at answering a question. It has nothing to do with passing in Go.

mod order;
mod question;
mod safety;
mod scaffold;
mod state;
mod table;
mod units;

use order::{BYTES_PER_ORDER, Order};
use question::{Answer, LOW_TAX, Pass, Question};
use rustc_hash::FxHashSet;
use state::{DAME, Reached, State};
use table::{NodeId, Table};
use units::{POINT, in_units};

use super::life::Fight;
use super::points::Grid;
use crate::ko::{Aim, Bracket, Convention, Obstacle, WallId};
use crate::solver::{Halt, Number, Player, Sides, Store};

/// A question's value is moved by this many units, a tiny part of a point, so that no wall has exactly that value.
const NUDGE: i64 = 1_009;
/// A wider gap between two bounds is asked about in its middle, and a narrower one just inside one of its ends.
const WIDE_GAP: i64 = 3 * POINT / 2;

pub(super) struct Search {
    /// A node for each position that has been met, with the bounds that have been proved on it.
    table: Table,
    /// The order in which to try moves, which is learnt during the search.
    order: Order,
}

/// The position that is asked about.
///
/// *Territory* is a part of the board that already belongs to one player, so its score is fixed. A node leaves such
/// parts out, so that positions which differ only in their territory share a node.
#[derive(Clone, Copy)]
struct Root {
    id: NodeId,
    /// The score of the territory in whole points, Black's less White's.
    territory: i16,
}

impl Search {
    /// `beyond` is larger than any score.
    pub(super) fn new(store: &mut Store, beyond: &Number) -> Result<Self, Halt> {
        store.budget.keep(BYTES_PER_ORDER)?;
        Ok(Self { table: Table::new(store, beyond)?, order: Order::new() })
    }

    /// Bounds on the walls, which meet from the tax `from` upward unless something stops the search.
    pub(super) fn walls(
        &mut self,
        store: &mut Store,
        grid: &Grid<1>,
        fight: Fight<1>,
        convention: Convention,
        from: &Number,
    ) -> Result<Bracket, Halt> {
        let root = self.root(store, grid, fight, convention)?;
        let obstacle = match self.close_bounds(store, grid, root.id, in_units(from).unwrap_or(0)) {
            // The obstacle is what to blame if the bounds still differ. It says nothing where they have met.
            Ok(()) => Obstacle::Repetition,
            Err(Halt::OverBudget) => Obstacle::Budget,
            Err(halt) => return Err(halt),
        };
        Ok(self.bracket(root, obstacle))
    }

    /// The bounds as they stand, with no further search.
    pub(super) fn known(
        &mut self,
        store: &mut Store,
        grid: &Grid<1>,
        fight: Fight<1>,
        convention: Convention,
    ) -> Result<Bracket, Halt> {
        let root = self.root(store, grid, fight, convention)?;
        // If these bounds differ, it is only for want of work.
        Ok(self.bracket(root, Obstacle::Budget))
    }

    /// Searches until the bounds show whether the wall that `aim` names lies above the aim's value at its tax.
    /// [`Self::known`] then gives them.
    pub(super) fn compare(
        &mut self,
        store: &mut Store,
        grid: &Grid<1>,
        fight: Fight<1>,
        convention: Convention,
        aim: &Aim,
    ) -> Result<(), Halt> {
        let root = self.root(store, grid, fight, convention)?;
        if let (Some(tax), Some(value)) = (in_units(&aim.tax), in_units(&aim.value)) {
            let without_territory = value - i64::from(root.territory) * POINT;
            let value = without_territory + NUDGE;
            self.settle(store, grid, |pass| pass.ask_wall(root.id, aim.first, Question { tax, value }))?;
        }
        Ok(())
    }

    /// The intersection at which `mover` plays best, at a tax just under `tax` but not below 0. `None` if the tax is 0
    /// and every move loses something.
    pub(super) fn best_move(
        &mut self,
        store: &mut Store,
        grid: &Grid<1>,
        fight: Fight<1>,
        convention: Convention,
        mover: Player,
        tax: &Number,
    ) -> Result<Option<usize>, Halt> {
        let root = self.root(store, grid, fight, convention)?.id;
        // `LOW_TAX` is a small part of a point. At the temperature itself a move gains nothing, but just below it does.
        let tax = (in_units(tax).unwrap_or(0) - LOW_TAX).max(0);
        // Close the bounds on the mover's scaffold at this tax. The move that secures it is then known.
        loop {
            let scaffold = self.table.values_at(self.table[root].scaffolds[mover], tax);
            let wall = self.table.values_at(self.table[root].walls[mover], tax);
            // The bound that the opponent is sure of is the most that the mover can hope for.
            let at_best_by_moving = scaffold[mover.opponent()];
            let already_sure_of = wall[mover];
            let moving_loses = mover.sign() * (at_best_by_moving - already_sure_of) < 0;
            if tax == 0 && moving_loses {
                return Ok(None);
            }
            let Sides { left: lower, right: upper } = scaffold;
            if lower >= upper {
                break;
            }
            // A move usually gets all that the mover can hope for, so the question is asked near the opponent's bound.
            let near_bound_of = mover.opponent();
            let question = Question { tax, value: value_between(lower, upper, near_bound_of) };
            if self.settle(store, grid, |pass| pass.ask_scaffold(root, mover, question))?.is_none() {
                break;
            }
        }
        Ok(match self.pass(store, grid).surest_move(root, mover, tax)? {
            // *Dame* are empty intersections that score nothing. The move `DAME` stands for filling any of them.
            Some(DAME) => fight.tally(grid).dame.first(),
            intersection => intersection.map(usize::from),
        })
    }

    /// The node of a position, which is made if it is new.
    fn root(
        &mut self,
        store: &mut Store,
        grid: &Grid<1>,
        fight: Fight<1>,
        convention: Convention,
    ) -> Result<Root, Halt> {
        let Reached { state, gain: territory } = State::of(grid, fight);
        Ok(Root { id: self.table.node(store, grid, &state, convention)?, territory })
    }

    /// The root's bounds as exact walls, with its territory put back.
    fn bracket(&self, root: Root, obstacle: Obstacle) -> Bracket {
        let node = &self.table[root.id];
        let wall = |id: WallId| self.table.walls.wall(id.shifted(root.territory));
        // `secured[player][first]` is the node's `walls[first][player]`, with the two indices swapped.
        let secured = Sides::each(|player| Sides::each(|first| wall(node.walls[first][player])));
        // A mover's *reach* is the most that moving can give: the bound on the scaffold that the opponent is sure of.
        let reach = Sides::each(|mover| wall(node.scaffolds[mover][mover.opponent()]));
        Bracket { secured, reach, obstacle }
    }

    /// Asks until the bounds meet, or a repetition leaves a question open.
    fn close_bounds(&mut self, store: &mut Store, grid: &Grid<1>, root: NodeId, from: i64) -> Result<(), Halt> {
        while let Some((first, question)) = self.next_question(root, from) {
            if self.settle(store, grid, |pass| pass.ask_wall(root, first, question))?.is_none() {
                break;
            }
        }
        Ok(())
    }

    /// A question at the lowest tax where the bounds on a wall still differ, and who moves first on that wall.
    fn next_question(&self, root: NodeId, from: i64) -> Option<(Player, Question)> {
        let walls = self.table[root].walls;
        // For each wall, the lowest range of taxes over which its two bounds differ.
        let mut ranges = Vec::new();
        for first in Player::BOTH {
            if let Some(taxes) = self.table.units.first_difference(walls[first].left, walls[first].right, from) {
                ranges.push((first, taxes));
            }
        }
        let (first, taxes) = ranges.into_iter().min_by_key(|(_, taxes)| taxes.start)?;
        // At exactly `taxes.start` the bounds may still be equal, so the question is asked at a slightly higher tax.
        let half_the_range = (taxes.end - taxes.start) / 2;
        let tax = taxes.start + LOW_TAX.min(half_the_range);
        let Sides { left: lower, right: upper } = self.table.values_at(walls[first], tax);
        if lower >= upper {
            return None;
        }
        Some((first, Question { tax, value: value_between(lower, upper, first) }))
    }

    /// Repeats a question until it is answered. If an attempt changes no bound, the question is left open, as `None`.
    fn settle(&mut self, store: &mut Store, grid: &Grid<1>, ask: impl Fn(&mut Pass<'_>) -> Answer) -> Answer {
        loop {
            let changes_before = self.table.changes;
            let winner = ask(&mut self.pass(store, grid))?;
            if winner.is_some() || self.table.changes == changes_before {
                return Ok(winner);
            }
        }
    }

    /// A fresh attempt at a question. No question has been left open yet, and no move has been played from the root.
    fn pass<'a>(&'a mut self, store: &'a mut Store, grid: &'a Grid<1>) -> Pass<'a> {
        Pass {
            store,
            grid,
            table: &mut self.table,
            order: &mut self.order,
            open: FxHashSet::default(),
            line: Vec::new(),
            // The deadline is the count of steps at which a question is put aside. The root's question never is.
            deadline: u64::MAX,
        }
    }
}

/// A value to ask about: the middle of a wide gap, or in a narrow gap, a value just inside one player's bound.
fn value_between(lower: i64, upper: i64, near_bound_of: Player) -> i64 {
    if upper - lower > WIDE_GAP {
        return lower.midpoint(upper) + NUDGE;
    }
    let nudge = NUDGE.min((upper - lower) / 2);
    match near_bound_of {
        // A wall is known to reach its lower bound, so the question must lie at least a unit above that.
        Player::Left => lower + nudge.max(1),
        Player::Right => upper - nudge,
    }
}
