//! What a player is sure of on a board with kos, from the regions' walls.
//!
//! Two rules apply after the komaster's ko capture. The koloser is *banned* from retaking. The komaster must *play on*,
//! that is, move next in the same region, unless the koloser moves there first.
//!
//! Neither rule hinders a player who makes no ko capture. That player can treat region i as a short game, whose walls
//! Lᵢ and Rᵢ are what the player can secure there with no ko capture.
//!
//! To *answer* a move is to reply in the same region. At every tax t ≥ 0, Left is sure of
//!
//! - ΣRᵢ(t) + max(Lᵢ(t) − Rᵢ(t)) when Left is to move, by starting where that gains most and answering elsewhere;
//! - ΣRᵢ(t) − t when Right is to move, by answering everywhere.
//!
//! A score is *as the player counts* if more is better for that player. `player.gain` turns a score for Left into
//! that, and back again.
//!
//! Regions that differ only by a number are of one `Kind`. A `KoTurn` is the state of play: the kind of each region,
//! the mover, any ban on retaking, and the passes just made. Scores here leave out the numbers that were split off.

use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::ko_board::{Kind, KoBoard, KoTurn};
use crate::ko::{Aim, KoError, Region};
use crate::solver::{Floor, Halt, Number, Player, Sides, Store};

/// Each tax gives a true bound, and the best is taken. So with fewer taxes the result is weaker, but still true.
const MOST_TAXES: usize = 24;
// These are rough costs for the budget.
const STEPS_PER_SAMPLE: usize = 10;
const BYTES_PER_KIND: usize = 200;
const BYTES_PER_SAMPLE: usize = 48;

/// One region at one tax, as the player sees it.
struct Sample {
    /// What the player gets by moving second.
    second: Number,
    /// How much more the player gets by moving first.
    lead: Number,
}

/// One region's samples, one for each of the taxes.
type Samples = Rc<[Sample]>;

pub(super) struct Guarantees {
    /// The taxes at which the bounds are tried, from 0 upward.
    taxes: Vec<Number>,
    /// Worse than any score that play on this board can reach, as either player counts.
    hopeless: Number,
    /// For each player, the samples of the kinds that have been met.
    samples: Sides<FxHashMap<Kind, Samples>>,
}

impl Guarantees {
    pub(super) fn new(store: &mut Store, regions: &[Region], komaster: Player) -> Result<Self, KoError> {
        // The taxes are chosen among those at which some wall bends.
        let mut corners = BTreeSet::from([Number::ZERO]);
        let mut hopeless = Number::ZERO;
        for region in regions {
            let walls = region.thermograph(store, komaster)?.walls;
            corners.extend(walls.left.corners().chain(walls.right.corners()).cloned());
            // A region's extent is a limit on how far from 0 play can end in it.
            hopeless = &hopeless - &region.extent(store)?;
        }
        let stride = corners.len().div_ceil(MOST_TAXES);
        Ok(Self { taxes: corners.into_iter().step_by(stride).collect(), hopeless, samples: Sides::default() })
    }

    /// What the player is sure of, as a score for Left, from what is known of the regions already.
    pub(super) fn known(
        &mut self,
        store: &mut Store,
        board: &KoBoard,
        turn: &KoTurn,
        player: Player,
    ) -> Result<Number, Halt> {
        let mut best = self.hopeless.clone();
        if must_play_on(board, turn, player) {
            return Ok(player.gain(&best));
        }
        let regions = self.sampled(store, board, turn, player)?;
        // Two passes in a row end the game.
        let can_opponent_end_it = turn.passes == 1 && turn.mover != player;
        let may_get_no_move = turn.is_over() || can_opponent_end_it;
        // If the player may get no move, only the first tax, 0, is tried. The bounds at other taxes rely on moving.
        // The bound at 0 counts each region as the stop that is worse for the player. It holds with no move, because
        // a region that is left unplayed scores the average of its two stops.
        let taxes_to_try = if may_get_no_move { 1 } else { self.taxes.len() };
        store.budget.spend((STEPS_PER_SAMPLE * taxes_to_try * regions.len()) as u64)?;
        let is_first = turn.mover == player && !turn.is_over();
        for tax_index in 0..taxes_to_try {
            best = best.max(self.at_tax(&regions, tax_index, is_first));
        }
        Ok(player.gain(&best))
    }

    /// As [`Self::known`], but first searches each ko to see whether it gives the player enough to reach the target.
    /// Like the result, the target is a score for Left.
    pub(super) fn sought(
        &mut self,
        store: &mut Store,
        board: &KoBoard,
        turn: &KoTurn,
        player: Player,
        target: &Number,
    ) -> Result<Number, Halt> {
        if must_play_on(board, turn, player) {
            return self.known(store, board, turn, player);
        }
        let is_first = turn.mover == player;
        for (place, &kind) in turn.regions.iter().enumerate() {
            let Region::Ko(ko) = board.kind(kind) else { continue };
            let mut others = self.sampled(store, board, turn, player)?;
            others.remove(place);
            let tax_index = self.freezing_index(&others);
            // The ko must make up what the other regions leave short of the target.
            let from_others = player.gain(&self.at_tax(&others, tax_index, is_first));
            let value = target - &from_others;
            let aim = Aim { first: turn.mover, tax: self.taxes[tax_index].clone(), value };
            ko.try_to_secure(store, player, &aim)?;
            // Its walls may have improved, so they are sampled afresh.
            self.samples[player].remove(&kind);
        }
        self.known(store, board, turn, player)
    }

    /// The index of the tax from which moving first gains nothing in these regions. The bounds are tightest near it.
    fn freezing_index(&self, regions: &[Samples]) -> usize {
        let is_hot = |&tax_index: &usize| regions.iter().any(|region| region[tax_index].lead.is_positive());
        let last_index = self.taxes.len() - 1;
        match (0..self.taxes.len()).rfind(is_hot) {
            Some(highest_hot) => (highest_hot + 1).min(last_index),
            None => 0,
        }
    }

    /// The bound at the head of this file, at one tax, as the player counts. `is_first` means the player is to move.
    fn at_tax(&self, regions: &[Samples], tax_index: usize, is_first: bool) -> Number {
        let second = regions.iter().fold(Number::ZERO, |total, region| &total + &region[tax_index].second);
        if is_first {
            let largest_lead = regions.iter().map(|region| &region[tax_index].lead).max();
            &second + largest_lead.unwrap_or(&Number::ZERO)
        } else {
            &second - &self.taxes[tax_index]
        }
    }

    /// The samples of every region of a turn.
    fn sampled(
        &mut self,
        store: &mut Store,
        board: &KoBoard,
        turn: &KoTurn,
        player: Player,
    ) -> Result<Vec<Samples>, Halt> {
        turn.regions.iter().map(|&kind| self.samples_of(store, board, kind, player)).collect()
    }

    /// The samples of one kind of region, which are kept for the next time.
    fn samples_of(&mut self, store: &mut Store, board: &KoBoard, kind: Kind, player: Player) -> Result<Samples, Halt> {
        if let Some(known) = self.samples[player].get(&kind) {
            return Ok(Rc::clone(known));
        }
        store.budget.keep(BYTES_PER_KIND + BYTES_PER_SAMPLE * self.taxes.len())?;
        let walls = match board.kind(kind) {
            Region::Short(game) => store.thermograph(*game, Floor::Zero)?.walls,
            Region::Ko(ko) => ko.secured(store, player)?,
        };
        let mut samples = Vec::with_capacity(self.taxes.len());
        for tax in &self.taxes {
            let first = player.gain(&walls[player].at(tax));
            let second = player.gain(&walls[player.opponent()].at(tax));
            samples.push(Sample { lead: (&first - &second).max(Number::ZERO), second });
        }
        let samples = Samples::from(samples);
        self.samples[player].insert(kind, Rc::clone(&samples));
        Ok(samples)
    }
}

/// Whether the player's next move must be in the region of a ko capture. The bounds do not hold for such a player.
fn must_play_on(board: &KoBoard, turn: &KoTurn, player: Player) -> bool {
    // The komaster has to play on for as long as the koloser is banned.
    turn.ban.is_some() && player == board.komaster
}
