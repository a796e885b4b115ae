//! The *birthday* of a game: the day on which its canonical form can first be built.
//!
//! The game 0 has no options, and is born on day 0. Any other game is born one day after the latest of its options.
//! The store keeps a game such as 3 or ↑ as a leaf, without its options, so a formula gives the birthday of a leaf.

use num_bigint::BigInt;

use super::{Game, Halt, Number, Player, Store};

const BYTES_PER_BIRTHDAY: usize = 64;
const OPERATIONS_PER_OPTION: u64 = 8;

impl Store {
    pub(crate) fn birthday(&mut self, game: Game) -> Result<Number, Halt> {
        if let Some(leaf) = self.leaf(game) {
            // A leaf is a number plus an infinitesimal, and their birthdays add: 3 + ↑ is born on day 3 + 2.
            let infinitesimal_birthday = Number::from(BigInt::from(leaf.birthday()));
            // Both stops of a leaf equal its number, so either player's will do.
            let number = self.stop(game, Player::Left);
            return Ok(&number_birthday(&number) + &infinitesimal_birthday);
        }
        if let Some(known) = self.memos.birthdays.get(&game) {
            return Ok(known.clone());
        }
        self.budget.keep(BYTES_PER_BIRTHDAY)?;
        let mut latest = Number::ZERO;
        for player in Player::BOTH {
            for option in self.moves(game, player)? {
                latest = latest.max(self.deeper(|store| store.birthday(option))?);
                self.budget.spend(OPERATIONS_PER_OPTION * latest.cost())?;
            }
        }
        let birthday = &latest + &Number::ONE;
        self.memos.birthdays.insert(game, birthday.clone());
        Ok(birthday)
    }
}

/// The integer n is born on day |n|. A fraction is reached from the next integer away from 0, at one halving a day.
/// For example, 3 is born on day 3, 2½ on day 4, and 2¾ on day 5.
fn number_birthday(x: &Number) -> Number {
    // The denominator of a number in a short game is always a power of two, so the exponent is never `None`.
    let halvings = x.dyadic_exponent().unwrap_or_default();
    if halvings == 0 {
        return x.abs();
    }
    // The next integer away from 0 is born on day ⌊|x|⌋ + 1.
    &x.abs().floor() + &BigInt::from(halvings + 1).into()
}
