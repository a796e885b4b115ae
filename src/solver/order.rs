//! The partial order on games.

use std::cmp::Ordering;

use super::order_memo::Question;
use super::packed::Packed;
use super::store::Shape;
use super::{Game, Halt, Player, Sides, Store};

const STEPS_PER_LOOK_UP: u64 = 2;
const BYTES_PER_ANSWER: usize = 32;

/// Who wins with best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Outcome {
    Left,
    Right,
    /// Whoever moves first.
    Next,
    /// Whoever moves second.
    Previous,
}

impl Outcome {
    /// From whether each player wins by moving first.
    pub(crate) fn of(wins_first: Sides<bool>) -> Self {
        match (wins_first.left, wins_first.right) {
            (true, true) => Self::Next,
            (true, false) => Self::Left,
            (false, true) => Self::Right,
            (false, false) => Self::Previous,
        }
    }

    /// The outcome once the players have changed places.
    pub(crate) fn negated(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
            Self::Next | Self::Previous => self,
        }
    }
}

impl Store {
    /// `None` when the games are *confused*: neither is at least the other.
    pub(crate) fn compare(&mut self, g: Game, h: Game) -> Result<Option<Ordering>, Halt> {
        Ok(if g == h {
            Some(Ordering::Equal)
        } else if self.le(g, h)? {
            Some(Ordering::Less)
        } else if self.le(h, g)? {
            Some(Ordering::Greater)
        } else {
            None
        })
    }

    pub(crate) fn outcome(&mut self, game: Game) -> Result<Outcome, Halt> {
        Ok(match self.compare(game, Game::ZERO)? {
            Some(Ordering::Greater) => Outcome::Left,
            Some(Ordering::Less) => Outcome::Right,
            Some(Ordering::Equal) => Outcome::Previous,
            None => Outcome::Next,
        })
    }

    /// The first player loses exactly when the game is at least as good as 0 for the other.
    pub(crate) fn wins_first(&mut self, game: Game, player: Player) -> Result<bool, Halt> {
        Ok(!self.at_least_as_good(player.opponent(), game, Game::ZERO)?)
    }

    /// Whether `better` is at least as good as `worse` for the player.
    #[inline(always)]
    pub(crate) fn at_least_as_good(&mut self, player: Player, better: Game, worse: Game) -> Result<bool, Halt> {
        let (lesser, greater) = player.ordered(worse, better);
        self.le(lesser, greater)
    }

    /// Whether G ≤ H. The stops decide most comparisons, so they are tried before the options.
    #[inline(always)]
    pub(super) fn le(&mut self, g: Game, h: Game) -> Result<bool, Halt> {
        // A game is its shape plus its offset, and that offset is the game's Left stop.
        let (g_left, h_left) = (g.offset, h.offset);
        // G ≤ H is impossible if G has the higher Left stop.
        if self.numbers.is_less(h_left, g_left) {
            return Ok(false);
        }
        // With equal shapes, H is G plus a number. The test above has shown that this number is not negative.
        if g.shape == h.shape {
            return Ok(true);
        }
        let g_right = self.packed_stop(g, Player::Right);
        let h_right = self.packed_stop(h, Player::Right);
        // G ≤ H is also impossible if G has the higher Right stop.
        if self.numbers.is_less(h_right, g_right) {
            return Ok(false);
        }
        // G ≤ H is certain if G's higher stop, the Left one, is below H's lower stop, the Right one.
        if self.numbers.is_less(g_left, h_right) {
            return Ok(true);
        }
        let gap = self.minus(h.offset, g.offset);
        self.le_memoised(g.shape, h.shape, gap)
    }

    /// Whether the first shape is at most the second plus the gap.
    #[inline(never)]
    fn le_memoised(&mut self, g: Shape, h: Shape, gap: Packed) -> Result<bool, Halt> {
        self.budget.spend(STEPS_PER_LOOK_UP)?;
        let question = Question { lesser: g.index(), greater: h.index(), gap };
        if let Some(known) = self.memos.order.get(question) {
            return Ok(known);
        }
        self.budget.keep(BYTES_PER_ANSWER)?;
        let answer = self.deeper(|store| store.le_by_options(g.at(Packed::ZERO), h.at(gap)))?;
        self.memos.order.insert(question, answer);
        Ok(answer)
    }

    /// G ≤ H unless some Gᴸ ≥ H or some Hᴿ ≤ G.
    fn le_by_options(&mut self, g: Game, h: Game) -> Result<bool, Halt> {
        // A leaf is a number plus ups and a star, and both of its stops are that number. So `le` has already decided
        // between leaves with different numbers, and only the ups and stars remain to be compared.
        if let (Some(g_infinitesimal), Some(h_infinitesimal)) = (self.leaf(g), self.leaf(h)) {
            let h_minus_g = h_infinitesimal.plus(&g_infinitesimal.negated());
            return Ok(h_minus_g.is_at_least_zero());
        }
        // Left's round looks for some Gᴸ ≥ H. Right's round looks for some Hᴿ ≤ G, since lower is better for Right.
        for (player, own, other) in [(Player::Left, g, h), (Player::Right, h, g)] {
            // The arena lists a shape's options. Shifting one by the game's offset makes it an option of the game.
            for index in self.shape_options(own.shape, player)? {
                self.budget.spend(1)?;
                let option = self.shifted(self.arena[index], own.offset);
                if self.at_least_as_good(player, option, other)? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
}
