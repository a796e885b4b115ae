//! Sums, negatives and multiples.
//!
//! An option *dominates* another if it is at least as good for the mover. A canonical form has no dominated options.

use num_bigint::BigInt;
use num_traits::Signed;

use super::packed::Packed;
use super::store::{Options, Shape};
use super::{Game, Halt, Player, Sides, Store};

const STEPS_PER_LOOK_UP: u64 = 2;
const BYTES_PER_SUM: usize = 32;
const BYTES_PER_NEGATIVE: usize = 24;

impl Store {
    #[inline]
    pub(crate) fn add(&mut self, g: Game, h: Game) -> Result<Game, Halt> {
        let offset = self.plus(g.offset, h.offset);
        // In this order G + H and H + G share a memo, and a number comes first.
        let (first, second) = (g.shape.min(h.shape), g.shape.max(h.shape));
        if first == Shape::NUMBER {
            return Ok(second.at(offset));
        }
        let sum = self.add_shapes(first, second)?;
        Ok(self.shifted(sum, offset))
    }

    fn add_shapes(&mut self, g: Shape, h: Shape) -> Result<Game, Halt> {
        self.budget.spend(STEPS_PER_LOOK_UP)?;
        if let Some(&known) = self.memos.sums.get(&(g, h)) {
            return Ok(known);
        }
        self.budget.keep(BYTES_PER_SUM)?;
        let sum = self.deeper(|store| store.add_by_options(g.at(Packed::ZERO), h.at(Packed::ZERO)))?;
        self.memos.sums.insert((g, h), sum);
        Ok(sum)
    }

    /// G + H = {Gᴸ + H, G + Hᴸ | Gᴿ + H, G + Hᴿ}.
    fn add_by_options(&mut self, g: Game, h: Game) -> Result<Game, Halt> {
        if let (Some(g), Some(h)) = (self.leaf(g), self.leaf(h)) {
            return self.infinitesimal(g.plus(h));
        }
        let mut options = Sides::<Options>::default();
        for player in Player::BOTH {
            let moves_in_g = self.options_plus(g.shape, player, h)?;
            let moves_in_h = self.options_plus(h.shape, player, g)?;
            options[player] = self.merged(player, moves_in_g, &moves_in_h)?;
        }
        self.game_of_undominated(options)
    }

    /// Adds `other` to each of the player's options of a shape. Adding the same game to two options does not change
    /// which is better, so no sum dominates another.
    fn options_plus(&mut self, shape: Shape, player: Player, other: Game) -> Result<Options, Halt> {
        let mut sums = Options::new();
        // The options of all shapes are kept in one list, the `arena`.
        for index in self.shape_options(shape, player)? {
            sums.push(self.add(self.arena[index], other)?);
        }
        Ok(sums)
    }

    pub(crate) fn negate(&mut self, game: Game) -> Result<Game, Halt> {
        if game.is_number() {
            return Ok(Shape::NUMBER.at(self.minus(Packed::ZERO, game.offset)));
        }
        let negative = match self.memos.negatives.get(&game.shape) {
            Some(&known) => known,
            None => {
                self.budget.keep(BYTES_PER_NEGATIVE)?;
                let negative = self.deeper(|store| store.mirror(game.untranslated()))?;
                self.memos.negatives.insert(game.shape, negative);
                negative
            }
        };
        Ok(negative.shape.at(self.minus(negative.offset, game.offset)))
    }

    /// −G = {−Gᴿ | −Gᴸ}, so the players change places. This needs no simplifying, since G is in canonical form.
    fn mirror(&mut self, game: Game) -> Result<Game, Halt> {
        if let Some(leaf) = self.leaf(game) {
            return self.infinitesimal(leaf.negated());
        }
        let options = Sides::try_each(|player| {
            self.moves(game, player.opponent())?.into_iter().map(|option| self.negate(option)).collect()
        })?;
        let stops = Sides::each(|player| {
            let stop = self.packed_stop(game, player.opponent());
            self.minus(Packed::ZERO, stop)
        });
        self.intern(options, stops)
    }

    pub(crate) fn subtract(&mut self, g: Game, h: Game) -> Result<Game, Halt> {
        let negative = self.negate(h)?;
        self.add(g, negative)
    }

    #[inline]
    pub(crate) fn add_or_subtract(&mut self, total: Game, term: Game, is_negated: bool) -> Result<Game, Halt> {
        if is_negated { self.subtract(total, term) } else { self.add(total, term) }
    }

    pub(crate) fn sum(&mut self, games: &[Game]) -> Result<Game, Halt> {
        games.iter().try_fold(Game::ZERO, |total, &game| self.add(total, game))
    }

    /// The sum of `copies` copies, by doubling.
    pub(crate) fn times(&mut self, copies: &BigInt, game: Game) -> Result<Game, Halt> {
        let mut total = Game::ZERO;
        for bit in (0..copies.bits()).rev() {
            self.budget.spend(1)?;
            total = self.add(total, total)?;
            if copies.magnitude().bit(bit) {
                total = self.add(total, game)?;
            }
        }
        if copies.is_negative() { self.negate(total) } else { Ok(total) }
    }

    /// The game called *tiny-G*, which is {0 | {0 | −G}}.
    pub(crate) fn tiny(&mut self, game: Game) -> Result<Game, Halt> {
        let negative = self.negate(game)?;
        let threat = self.game(Sides::new([Game::ZERO], [negative]))?;
        self.game(Sides::new([Game::ZERO], [threat]))
    }
}
