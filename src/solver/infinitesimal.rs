//! Measures of infinitesimals, and the reduced form of a game, which leaves them out.
//!
//! A game is *all-small* if in each of its positions either both players can move or neither can. Its *atomic weight*
//! says about how many ups it is worth.
//!
//! The *nimbers* are the games 0, ∗, ∗2, ∗3 and so on. A [`Leaf`] is some ups or downs plus a nimber, as ↑↑ + ∗2 is.
//! Its `star` is the n of that nimber ∗n.
//!
//! Games are only partly ordered. Two games are *confused* if neither is at least as great as the other, as 0 and ∗ are.

use num_bigint::BigUint;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Game, Halt, Leaf, Number, Player, Sides, Store};

const BYTES_PER_MEMO: usize = 48;
const STEPS_PER_COMPARISON: u64 = 40;

impl Store {
    /// The n of a *remote star*, which is a nimber ∗n larger than any in the game. `None` if the game is not all-small.
    fn remote_star(&mut self, game: Game) -> Result<Option<BigUint>, Halt> {
        let mut pending = vec![game];
        let mut seen = FxHashSet::default();
        let mut largest_star = BigUint::ZERO;
        while let Some(game) = pending.pop() {
            // A canonical form is all-small exactly when each of its positions is infinitesimal or 0.
            if !self.is_infinitesimal(game) {
                return Ok(None);
            }
            if let Some(leaf) = self.leaf(game) {
                largest_star = largest_star.max(leaf.star.clone());
            } else if seen.insert(game) {
                for player in Player::BOTH {
                    pending.extend(self.moves(game, player)?);
                }
            }
        }
        // The loop did not follow the moves from a leaf. Those can raise its star by 1 at most, as from ↑ + ∗2 to ∗3.
        let largest_reachable = largest_star + 1u8;
        Ok(Some(largest_reachable + 1u8))
    }

    pub(crate) fn is_all_small(&mut self, game: Game) -> Result<bool, Halt> {
        Ok(self.remote_star(game)?.is_some())
    }

    /// About how many ups the game is worth. `None` unless it is all-small.
    pub(crate) fn atomic_weight(&mut self, game: Game) -> Result<Option<Game>, Halt> {
        let Some(star) = self.remote_star(game)? else { return Ok(None) };
        self.weigh(game, &Leaf::nimber(star), &mut FxHashMap::default()).map(Some)
    }

    /// The atomic weight w(G), which is itself a game. Usually w(G) = {w(Gᴸ) − 2 | w(Gᴿ) + 2}.
    ///
    /// The exception is when that formula gives an integer. Then G is compared with the remote star:
    /// - If G is greater, w(G) is the largest integer that is less than or confused with every w(Gᴿ) + 2.
    /// - If G is less, w(G) is the smallest integer that is greater than or confused with every w(Gᴸ) − 2.
    /// - If the two are confused, w(G) is 0.
    fn weigh(&mut self, game: Game, remote: &Leaf, known: &mut FxHashMap<Game, Game>) -> Result<Game, Halt> {
        if let Some(ups) = self.leaf(game).map(|leaf| Number::from(leaf.ups.clone())) {
            return self.dyadic(&ups);
        }
        if let Some(&weight) = known.get(&game) {
            return Ok(weight);
        }
        self.budget.keep(BYTES_PER_MEMO)?;
        let mut shifted_weights: Sides<Vec<Game>> = Sides::default();
        for player in Player::BOTH {
            // This is −2 for Left's options, and +2 for Right's.
            let shift = self.dyadic(&player.gain(&Number::from(-2i64)))?;
            for option in self.moves(game, player)? {
                let weight = self.deeper(|store| store.weigh(option, remote, known))?;
                shifted_weights[player].push(self.add(weight, shift)?);
            }
        }
        let mut weight = self.game(shifted_weights.clone())?;
        if self.as_integer(weight).is_some() {
            let star = self.infinitesimal(remote.clone())?;
            weight = match self.compare(game, star)? {
                Some(std::cmp::Ordering::Greater) => self.furthest_integer(Player::Left, &shifted_weights.right)?,
                Some(std::cmp::Ordering::Less) => self.furthest_integer(Player::Right, &shifted_weights.left)?,
                _ => Game::ZERO,
            };
        }
        known.insert(game, weight);
        Ok(weight)
    }

    /// For Left, the largest integer that is less than or confused with each of the games.
    /// For Right, the smallest integer that is greater than or confused with each of them.
    fn furthest_integer(&mut self, player: Player, games: &[Game]) -> Result<Game, Halt> {
        // A gain counts in the player's favour: the integer −3 is a gain of −3 for Left, and of 3 for Right.
        let mut least_gain: Option<Number> = None;
        for &game in games {
            let gain = self.gain_limit(player, game)?;
            if least_gain.as_ref().is_none_or(|least| gain < *least) {
                least_gain = Some(gain);
            }
        }
        let integer = player.gain(&least_gain.unwrap_or(Number::ZERO));
        self.dyadic(&integer)
    }

    /// Finds the integer of `furthest_integer` for a single game, and gives that integer as a gain for the player.
    /// For Left, the result is 2 if the game is 2 + ∗, and 1 if the game is 2.
    fn gain_limit(&mut self, player: Player, game: Game) -> Result<Number, Halt> {
        // Take the player to be Left. An integer above the game's Left stop is greater than the game, and so is too
        // large. An integer below that stop is never too large. So the candidate is the stop, rounded down.
        let candidate = player.gain(&self.stop(game, player)).floor();
        // The candidate may equal the stop, and then only a comparison can tell whether it is too large.
        let candidate_as_game = self.dyadic(&player.gain(&candidate))?;
        let is_too_large = self.at_least_as_good(player, candidate_as_game, game)?;
        Ok(if is_too_large { &candidate - &Number::ONE } else { candidate })
    }

    /// The reduced canonical form: the simplest game that differs from this one by an infinitesimal.
    pub(crate) fn reduced(&mut self, game: Game) -> Result<Game, Halt> {
        self.reduce(game, &mut FxHashMap::default())
    }

    /// Finds the reduced form by reducing every option, and then keeping only the options that matter.
    fn reduce(&mut self, game: Game, known: &mut FxHashMap<Game, Game>) -> Result<Game, Halt> {
        // The game is `shape` plus the number `game.offset`, which is the game's Left stop.
        let shape = game.untranslated();
        if self.is_infinitesimal(shape) {
            // A number plus an infinitesimal reduces to that number, as 3↑ does to 3.
            return Ok(self.shifted(Game::ZERO, game.offset));
        }
        if !known.contains_key(&shape) {
            self.budget.keep(BYTES_PER_MEMO)?;
            let mut options: Sides<Vec<Game>> = Sides::default();
            for player in Player::BOTH {
                let mut reduced = Vec::new();
                for option in self.moves(shape, player)? {
                    reduced.push(self.deeper(|store| store.reduce(option, known))?);
                }
                options[player] = self.essential(shape, player, reduced)?;
            }
            known.insert(shape, self.game(options)?);
        }
        Ok(self.shifted(known[&shape], game.offset))
    }

    /// Those of the player's options that matter, if infinitesimals are ignored. An option is *dominated* if another is
    /// as good. It is *reversible* if a reply leaves the player no better off than before, and then it is replaced
    /// by the player's moves from that reply.
    fn essential(&mut self, game: Game, player: Player, mut pending: Vec<Game>) -> Result<Vec<Game>, Halt> {
        let mut kept: Vec<Game> = Vec::new();
        'options: while let Some(option) = pending.pop() {
            for &rival in kept.iter().chain(&pending) {
                if self.nearly_as_good(player, rival, option)? {
                    continue 'options;
                }
            }
            for reply in self.moves(option, player.opponent())? {
                if self.nearly_as_good(player, game, reply)? {
                    let replacements = self.moves(reply, player)?;
                    pending.extend(replacements);
                    // A replacement may dominate an option that was kept, so the kept options are checked again.
                    pending.append(&mut kept);
                    continue 'options;
                }
            }
            kept.push(option);
        }
        Ok(kept)
    }

    /// At least as good for the player, but for an infinitesimal.
    fn nearly_as_good(&mut self, player: Player, better: Game, worse: Game) -> Result<bool, Halt> {
        self.budget.spend(STEPS_PER_COMPARISON)?;
        // Comparing the stops rules out most pairs, without the work of a subtraction.
        for first in Player::BOTH {
            let margin = &self.stop(better, first) - &self.stop(worse, first);
            if player.gain(&margin).is_negative() {
                return Ok(false);
            }
        }
        // The difference must not favour the opponent, even with the opponent to move.
        let lead = self.subtract(better, worse)?;
        Ok(!player.gain(&self.stop(lead, player.opponent())).is_negative())
    }
}
