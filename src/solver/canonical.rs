//! From options to a canonical form: drop dominated options, spot numbers, and bypass reversible options.
//!
//! Gᴸ and Gᴿ stand for Left's and Right's options of G. An option is *dominated* if another is at least as good for
//! its player, and *reversible* if the opponent has a reply that is at least as good for the opponent as G was.
//! G ⧏ H means that G is not at least H.
//!
//! The *nimbers* are 0, ∗, ∗2 and so on. A [`Leaf`] is some ups or downs plus a nimber, such as ↑∗.
//!
//! A [`Packed`] is a number that is stored in 32 bits. A game is a shape plus such a number, which is its `offset`.
//! `shape.at(x)` is the game with that shape and the offset x. So `Shape::NUMBER.at(x)` is just x as a game.

use std::cmp::Ordering;

use num_traits::{ToPrimitive, Zero};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::packed::Packed;
use super::store::{Options, Shape};
use super::{Game, Halt, Leaf, Number, Player, Sides, Store};

/// A game that is not a number, known by its options but not yet interned.
struct Draft {
    options: Sides<Options>,
    stops: Sides<Packed>,
    /// Remembers whether the draft is at least as good for a player as some other game.
    comparisons: FxHashMap<(Player, Game), bool>,
}

/// One end of the interval of numbers that fit between a game's options.
/// The lower end is Left's, since it comes from Left's options. The upper end is Right's.
struct End {
    at: Number,
    included: bool,
}

impl End {
    /// Whether this end keeps `x` out of the interval. `owner` is the player whose end it is.
    fn excludes(&self, owner: Player, x: &Number) -> bool {
        // A number is outside if it is below Left's end, or above Right's.
        let is_outside = owner.gain(&(&self.at - x)).is_positive();
        is_outside || (self.at == *x && !self.included)
    }
}

impl Store {
    /// The game with these options.
    pub(crate) fn game(&mut self, options: Sides<impl IntoIterator<Item = Game>>) -> Result<Game, Halt> {
        let left = Options::from_iter(options.left);
        let right = Options::from_iter(options.right);
        self.game_of_slices(Sides::new(&left, &right))
    }

    pub(crate) fn game_of_slices(&mut self, options: Sides<&[Game]>) -> Result<Game, Halt> {
        let left = self.best_options(Player::Left, options.left)?;
        let right = self.best_options(Player::Right, options.right)?;
        self.game_of_undominated(Sides::new(left, right))
    }

    /// The game with these options, none of which dominates another.
    pub(super) fn game_of_undominated(&mut self, mut options: Sides<Options>) -> Result<Game, Halt> {
        let stops = Sides::each(|player| self.best_stop(player, &options[player]));
        if let Some(number) = self.number_between(&options, stops)? {
            return Ok(number);
        }
        // If a player had no options, the game would be an integer and would have been returned above.
        // So both stops are `Some` here.
        let stops = Sides::each(|player| stops[player].unwrap_or(Packed::ZERO));
        let copied = Sides::each(|player| Options::from_slice(&options[player]));
        let mut draft = Draft { options: copied, stops, comparisons: FxHashMap::default() };
        for player in Player::BOTH {
            self.bypass(player, &mut options[player], &mut draft)?;
        }
        match self.as_leaf(&options, stops) {
            // The game is a number plus the leaf, and both of its stops are that number.
            Some(leaf) => Ok(self.infinitesimal(leaf)?.shape.at(stops.left)),
            None => self.intern(options, stops),
        }
    }

    /// Rebuilds a game from another store, given its options. Nothing is simplified, so the options must already be
    /// canonical. The game must not be a number plus a leaf.
    pub(crate) fn copied_game(&mut self, options: Sides<impl IntoIterator<Item = Game>>) -> Result<Game, Halt> {
        let options = Sides::new(Options::from_iter(options.left), Options::from_iter(options.right));
        let stops = Sides::each(|player| self.best_stop(player, &options[player]).unwrap_or(Packed::ZERO));
        self.intern(options, stops)
    }

    /// The best stop that the player can move to, the opponent then being first.
    fn best_stop(&mut self, player: Player, options: &[Game]) -> Option<Packed> {
        let mut best = None;
        for &option in options {
            let stop = self.packed_stop(option, player.opponent());
            if best.is_none_or(|best| self.rank(player, stop, best).is_gt()) {
                best = Some(stop);
            }
        }
        best
    }

    /// Compares two numbers by how much the player likes them.
    fn rank(&self, player: Player, a: Packed, b: Packed) -> Ordering {
        let (a, b) = player.ordered(a, b);
        self.numbers.compare(a, b)
    }

    /// The game as a number, or `None` if it is not a number.
    ///
    /// A number x *fits* if Gᴸ ⧏ x for every Gᴸ, and x ⧏ Gᴿ for every Gᴿ. By the simplicity theorem, the game is a
    /// number exactly when some number fits. [`Store::simplest`] then says which of the fitting numbers it is.
    fn number_between(&mut self, options: &Sides<Options>, stops: Sides<Option<Packed>>) -> Result<Option<Game>, Halt> {
        // Left's best stop is the lower end of the interval of numbers that fit, and Right's is the upper end.
        let mut is_one_point = false;
        if let (Some(low), Some(high)) = (stops.left, stops.right) {
            if self.numbers.is_less(high, low) {
                return Ok(None);
            }
            is_one_point = high == low;
        }
        let mut ends = Sides::new(None, None);
        for player in Player::BOTH {
            let Some(stop) = stops[player] else { continue };
            // The stop itself fits, unless some option is at least as good for the player as that number.
            let included = !self.any_at_least_as_good(player, &options[player], Shape::NUMBER.at(stop))?;
            if is_one_point && !included {
                return Ok(None);
            }
            ends[player] = Some(End { at: self.numbers.unpack(stop), included });
        }
        let simplest = self.simplest(&ends)?;
        Ok(Some(self.dyadic(&simplest)?))
    }

    fn any_at_least_as_good(&mut self, player: Player, options: &[Game], other: Game) -> Result<bool, Halt> {
        for &option in options {
            if self.at_least_as_good(player, option, other)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The simplest number in an interval that is not empty. That is its integer nearest to 0, or if it has no integer,
    /// its fraction with the smallest power of 2 as denominator.
    fn simplest(&mut self, ends: &Sides<Option<End>>) -> Result<Number, Halt> {
        // The end that `x` lies outside, with the player whose end it is. `None` if `x` is in the interval.
        let missed_end = |x: &Number| {
            for player in Player::BOTH {
                if let Some(end) = &ends[player]
                    && end.excludes(player, x)
                {
                    return Some((player, end));
                }
            }
            None
        };
        let Some((player, near)) = missed_end(&Number::ZERO) else { return Ok(Number::ZERO) };
        // The interval lies to one side of 0. Start from its nearer end, rounded towards 0.
        // If that end is Right's, it is at or below 0. `gain` then negates it, and later restores the sign.
        let distance_from_zero = player.gain(&near.at);
        let whole_distance = distance_from_zero.floor();
        let mut x = player.gain(&whole_distance);
        // Step towards the interval by 1, then 1/2, then 1/4 and so on, so that simpler numbers are tried first.
        // Between 9/4 and 5/2 this tries 2, 3, 5/2 and 9/4, and ends at 19/8 if neither end is included.
        let mut step = Number::ONE;
        while let Some((side, _)) = missed_end(&x) {
            self.budget.spend(8 * x.cost())?;
            // Left's end is the lower one, so a number that falls short of it must move Left's way.
            x = &x + &side.gain(&step);
            step = step.half();
        }
        Ok(x)
    }

    /// Replaces each of the player's reversible options by the moves that the player has after the opponent's reply.
    /// For Left, an option Gᴸ with a reply Gᴸᴿ ≤ G is replaced by Left's options of Gᴸᴿ. Here G is the draft.
    ///
    /// [`Store::moves`] gives no options for a number. So if the reply is a number x, its option xᴸ is never added.
    /// Nothing is lost, because some option of G would dominate xᴸ:
    ///
    /// 1. x ≤ G, and G is not a number, so G > x. Left therefore wins G − x by moving first.
    /// 2. It never pays to move in a number, so Left has a winning move to some Gᴸ − x.
    /// 3. For that option, Gᴸ ≥ x > xᴸ.
    fn bypass(&mut self, player: Player, options: &mut Options, draft: &mut Draft) -> Result<(), Halt> {
        let mut pending = std::mem::take(options);
        let mut changed = false;
        'options: while let Some(option) = pending.pop() {
            for reply in self.moves(option, player.opponent())? {
                if self.draft_at_least_as_good(draft, player, reply)? {
                    let replacements = self.moves(reply, player)?;
                    pending = self.undominated(player, pending.into_iter().chain(replacements))?;
                    changed = true;
                    continue 'options;
                }
            }
            options.push(option);
        }
        if changed {
            *options = self.undominated(player, std::mem::take(options))?;
        }
        Ok(())
    }

    /// Whether the draft is at least as good as `other` for the player.
    /// [`Store::at_least_as_good`] cannot say, since the draft is not yet a `Game`.
    fn draft_at_least_as_good(&mut self, draft: &mut Draft, player: Player, other: Game) -> Result<bool, Halt> {
        let opponent = player.opponent();
        let stops = Sides::each(|first| self.packed_stop(other, first));
        // Neither of the draft's stops may be worse than the other game's.
        if Player::BOTH.iter().any(|&first| self.rank(player, draft.stops[first], stops[first]).is_lt()) {
            return Ok(false);
        }
        // It is enough if the player gets more by going second in the draft than by going first in `other`.
        if self.rank(player, draft.stops[opponent], stops[player]).is_gt() {
            return Ok(true);
        }
        if let Some(&known) = draft.comparisons.get(&(player, other)) {
            return Ok(known);
        }
        self.budget.spend(4 + draft.options[opponent].len() as u64)?;
        // For Left, G ≥ H unless some Gᴿ ≤ H or some Hᴸ ≥ G. Here G is the draft, and H is `other`.
        let answer = self.deeper(|store| {
            if store.any_at_least_as_good(opponent, &draft.options[opponent], other)? {
                return Ok(false);
            }
            for option in store.moves(other, player)? {
                if store.draft_at_least_as_good(draft, opponent, option)? {
                    return Ok(false);
                }
            }
            Ok(true)
        })?;
        draft.comparisons.insert((player, other), answer);
        Ok(answer)
    }

    /// If these options are the canonical form of a number plus a leaf, gives the leaf.
    fn as_leaf(&self, options: &Sides<Options>, stops: Sides<Packed>) -> Option<Leaf> {
        if stops.left != stops.right {
            return None;
        }
        let leaves =
            Sides::new(self.leaves_at(&options.left, stops.left)?, self.leaves_at(&options.right, stops.left)?);
        // A nimber has all the smaller nimbers on both sides, as in ∗2 = {0, ∗ | 0, ∗}.
        let count = leaves.left.len();
        if count == leaves.right.len() && are_first_nimbers(&leaves.left) && are_first_nimbers(&leaves.right) {
            return Some(Leaf::nimber(count));
        }
        // A leaf with ups gives Right just one option, H, and equals H + ↑∗. It has one of two forms:
        //
        // - {0, ∗ | H}, where H is 0;
        // - {0 | H}, where H is any other leaf that has no downs.
        //
        // A leaf with downs is the same with the players exchanged.
        for player in Player::BOTH {
            let own = &leaves[player];
            let [h] = leaves[player.opponent()][..] else { continue };
            let nimbers_wanted = if h.is_zero() { 2 } else { 1 };
            let has_wanted_options = own.len() == nimbers_wanted && are_first_nimbers(own);
            if has_wanted_options && h.favours() != Some(player.opponent()) {
                return Some(h.plus_up_star(player));
            }
        }
        None
    }

    /// `None` unless each of the games is this number plus a leaf.
    fn leaves_at(&self, games: &[Game], number: Packed) -> Option<SmallVec<[&Leaf; 4]>> {
        let mut leaves = SmallVec::new();
        for &game in games {
            if game.offset != number {
                return None;
            }
            leaves.push(self.leaf(game)?);
        }
        Some(leaves)
    }
}

/// Whether n options are the first n nimbers in any order, as 0, ∗ and ∗2 are for n = 3.
/// No option comes twice, so it is enough to check that each is some ∗k with k < n.
fn are_first_nimbers(options: &[&Leaf]) -> bool {
    options.iter().all(|leaf| leaf.ups.is_zero() && leaf.star.to_usize().is_some_and(|star| star < options.len()))
}
