//! Makes the table that the search runs on: lists the positions, measures them, and turns the measures into integers.
//!
//! The integers count *units*, which are fractions of a point. Games that differ by a number are one position, which
//! is known by their *untranslated* form: the game less its Left stop.
//!
//! A wall is a function of the tax, with straight pieces that meet at *corners*. The table keeps only *samples* of
//! each wall: its values at a list of taxes, which all the positions share.

use std::cell::Cell;

use rustc_hash::FxHashMap;

use super::table::{Move, Position, PositionId, Table};
use crate::graph::{self, Detail, Moves, Ruleset, explore};
use crate::solver::{Floor, Game, Halt, Number, Player, Sides, Store, Thermograph};
use crate::sorting::Arrange;

/// The moves are limited because the search keeps a byte for each pair of them.
const MAX_MOVES: usize = 8_000;
/// The largest integer in a table. Scores, targets and bounds stay under eight times this, and so fit an `i32`.
const MAX_UNITS: i64 = 1 << 27;
/// The search's bounds hold at every tax, so listing the walls at fewer taxes only weakens them.
const MAX_TAXES: usize = 96;
const STEPS_PER_REGION: u64 = 32;
/// The price of reading both walls of one position at one tax.
const STEPS_PER_SAMPLE: usize = 40;

/// A position that can arise, translated so that its Left stop is 0.
struct Found {
    game: Game,
    thermograph: Thermograph,
    options: Sides<Vec<Game>>,
}

/// The table of these regions, in a unit no larger than `largest_unit`.
/// `None` when they have too many moves, or numbers too large or too fine.
pub(super) fn compile(store: &mut Store, regions: &[Game], largest_unit: &Number) -> Result<Option<Table>, Halt> {
    store.budget.spend(STEPS_PER_REGION * regions.len() as u64)?;
    let Some(all_found) = reachable(store, regions)? else { return Ok(None) };
    let taxes = sample_taxes(&all_found);
    // The `Builder` below only reads the store. This loop does the two jobs that change the store.
    let mut negatives = Vec::new();
    for found in &all_found {
        // Pay now for `Builder::wall`, which will read this position's walls at each tax below its temperature.
        let samples = taxes.partition_point(|tax| *tax < found.thermograph.temperature);
        store.budget.spend((samples * STEPS_PER_SAMPLE) as u64)?;
        // The table records each position's negative, since G and −G on one board cancel.
        negatives.push(store.negate(found.game)?);
    }
    let builder = Builder {
        store,
        all_found: &all_found,
        ids: all_found.iter().map(|found| found.game).zip(0..).collect(),
        unit: finest_unit(store, &all_found).min(largest_unit.clone()),
    };
    Ok(builder.table(&taxes, &negatives))
}

/// Turns the positions' exact numbers into units. Each method gives `None` if one of them is too large.
struct Builder<'a> {
    store: &'a Store,
    all_found: &'a [Found],
    ids: FxHashMap<Game, PositionId>,
    unit: Number,
}

impl Builder<'_> {
    /// `negatives` holds the negative of each position.
    fn table(self, taxes: &[Number], negatives: &[Game]) -> Option<Table> {
        let mut positions = Vec::new();
        let mut moves = Vec::new();
        for (found, negative) in self.all_found.iter().zip(negatives) {
            let mut own_moves = Sides::new(0..0, 0..0);
            for player in Player::BOTH {
                let start = moves.len();
                for &option in &found.options[player] {
                    moves.push(self.move_to(option, found, player)?);
                }
                own_moves[player] = start..moves.len();
            }
            positions.push(Position {
                game: found.game,
                temperature: self.units(&found.thermograph.temperature)?,
                moves: own_moves,
                walls: Sides::new(self.wall(found, Player::Left, taxes)?, self.wall(found, Player::Right, taxes)?),
                negative: self.ids.get(&negative.untranslated()).copied(),
            });
        }
        let taxes = taxes.iter().map(|tax| self.units(tax)).collect::<Option<_>>()?;
        let score_spacing = self.score_spacing(&moves)?;
        Some(Table { unit: self.unit, positions, ids: self.ids, moves, taxes, score_spacing })
    }

    /// The move to one option, with how far it shifts the mean.
    fn move_to(&self, option: Game, from: &Found, mover: Player) -> Option<Move> {
        let to = self.ids.get(&option.untranslated()).copied();
        // The option is the position `to` plus its own Left stop, so its mean is that stop plus the mean of `to`.
        // A number, with or without an infinitesimal added, has no position. Its mean is just the stop.
        let mut mean = self.store.stop(option, Player::Left);
        if let Some(to) = to {
            mean = &mean + &self.all_found[usize::from(to)].thermograph.mean;
        }
        let shift_of_mean = &mean - &from.thermograph.mean;
        let gain = self.units(&mover.gain(&shift_of_mean))?;
        Some(Move { from: from.game, option, to, gain })
    }

    /// How far the wall lies from the mean in the player's favour, at each tax below the temperature.
    fn wall(&self, found: &Found, player: Player, taxes: &[Number]) -> Option<Vec<i32>> {
        let Thermograph { walls, mean, temperature } = &found.thermograph;
        let mut values = Vec::new();
        for tax in taxes.iter().take_while(|&tax| tax < temperature) {
            let above_mean = &walls[player].at(tax) - mean;
            values.push(self.units(&player.gain(&above_mean))?);
        }
        Some(values)
    }

    /// Any two final scores of a board differ by a multiple of this.
    ///
    /// A final score is the sum of the regions' Left stops, plus the change that each move makes to its region's Left
    /// stop. So the spacing is the greatest common divisor of all such changes.
    fn score_spacing(&self, moves: &[Move]) -> Option<i32> {
        let mut spacing = 0;
        for step in moves {
            // Every position's own Left stop is 0, so the option's is the change.
            let change = self.units(&self.store.stop(step.option, Player::Left))?;
            spacing = greatest_common_divisor(spacing, change.abs());
        }
        // The divisor is 0 if there are no moves, and the search divides by the spacing.
        Some(spacing.max(1))
    }

    /// `None` unless it is a whole number of units, and within [`MAX_UNITS`].
    fn units(&self, number: &Number) -> Option<i32> {
        let units = number.checked_div(&self.unit)?.to_i64()?;
        if (-MAX_UNITS..=MAX_UNITS).contains(&units) { Some(units as i32) } else { None }
    }
}

fn greatest_common_divisor(a: i32, b: i32) -> i32 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

/// A power of a half that divides every position's mean and every option's Left stop.
/// Temperatures, and the corners of walls, are sums and differences of those.
fn finest_unit(store: &Store, all_found: &[Found]) -> Number {
    let mut exponent = 0;
    let mut include = |number: &Number| exponent = exponent.max(number.dyadic_exponent().unwrap_or_default());
    for found in all_found {
        include(&found.thermograph.mean);
        for &option in found.options.left.iter().chain(&found.options.right) {
            include(&store.stop(option, Player::Left));
        }
    }
    Number::half_to_the(exponent)
}

/// The rules for exploring canonical forms, where games that differ by a number are one position.
/// A move's label is its option.
struct UpToNumbers {
    /// Once this passes [`MAX_MOVES`] no more moves are listed, which soon ends the exploring.
    moves_seen: Cell<usize>,
}

impl Ruleset for UpToNumbers {
    type Position = Game;
    type Label = Game;
    type Host = Store;
    type Error = Halt;

    fn moves(&self, store: &mut Store, &game: &Game, player: Player) -> Moves<Self> {
        // A number plus an infinitesimal, such as 3 + ↑, counts as a number, since an infinitesimal changes no stop.
        // `game` is untranslated, so 3 + ↑ arrives as ↑, and 3 arrives as 0. `is_infinitesimal` accepts 0 too.
        let counts_as_number = store.is_infinitesimal(game);
        if counts_as_number || self.moves_seen.get() > MAX_MOVES {
            return Ok(Vec::new());
        }
        let options = store.options(game, player)?;
        self.moves_seen.set(self.moves_seen.get() + options.len());
        let move_to = |option: Game| graph::Move { label: option, points: 0, to: option.untranslated() };
        Ok(options.into_iter().map(move_to).collect())
    }
}

/// The positions other than numbers that can arise, highest temperature first. `None` if they have too many moves.
fn reachable(store: &mut Store, regions: &[Game]) -> Result<Option<Vec<Found>>, Halt> {
    let rules = UpToNumbers { moves_seen: Cell::new(0) };
    // The order of exploring only settles the order of positions with the same temperature.
    let starts = regions.iter().rev().map(|region| region.untranslated());
    let graph = explore(&rules, store, starts, Detail::Moves)?;
    if rules.moves_seen.get() > MAX_MOVES {
        return Ok(None);
    }
    let mut found = Vec::new();
    // What counts as a number here has no moves. In any other game both players have some, so testing Left is enough.
    for node in graph.nodes.iter().filter(|node| !node.moves.left.is_empty()) {
        let options = Sides::each(|player| node.moves[player].iter().map(|edge| edge.label).collect());
        // The search uses no tax below 0.
        let thermograph = store.thermograph(node.position, Floor::Zero)?;
        found.push(Found { game: node.position, thermograph, options });
    }
    found.arrange_by(|a, b| b.thermograph.temperature.cmp(&a.thermograph.temperature));
    Ok(Some(found))
}

/// Zero and the corners of the walls, which is where the bounds are tightest. If there are too many, an even
/// selection of them that keeps the lowest and the highest.
fn sample_taxes(positions: &[Found]) -> Vec<Number> {
    let mut corners = vec![Number::ZERO];
    for found in positions {
        for player in Player::BOTH {
            corners.extend(found.thermograph.walls[player].corners().cloned());
        }
    }
    corners.arrange();
    corners.dedup();
    let stride = corners.len().div_ceil(MAX_TAXES);
    let mut taxes: Vec<Number> = corners.iter().step_by(stride).cloned().collect();
    if let Some(highest) = corners.pop() {
        taxes.push(highest);
    }
    taxes.dedup();
    taxes
}
