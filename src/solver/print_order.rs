//! A total order on games that depends on their values alone, and not on the history of a store.

use std::cmp::Ordering;

use super::{Game, Halt, Player, Store};

const STEPS_PER_COMPARISON: u64 = 40;

impl Store {
    /// Sorts the games by the height of their trees, then by their stops, their arrows and star, and their options.
    pub(crate) fn in_print_order(&mut self, games: impl IntoIterator<Item = Game>) -> Result<Vec<Game>, Halt> {
        let mut sorted = Vec::new();
        for game in games {
            let place = partition_point(&sorted, |&other| Ok::<_, Halt>(self.precedence(other, game)?.is_lt()))?;
            sorted.insert(place, game);
        }
        Ok(sorted)
    }

    /// `Less` if `g` is printed before `h`.
    fn precedence(&mut self, g: Game, h: Game) -> Result<Ordering, Halt> {
        self.budget.spend(STEPS_PER_COMPARISON)?;
        let key = |game: Game| {
            let height = self.node(game.shape).height;
            // This is `None` unless the game is just a number with arrows and a star, such as 1↑∗.
            let arrows_and_star = self.leaf(game);
            (height, self.stop(game, Player::Left), self.stop(game, Player::Right), arrows_and_star)
        };
        let by_key = key(g).cmp(&key(h));
        if by_key.is_ne() || g == h {
            return Ok(by_key);
        }
        // Comparing the options is recursive. `deeper` gives an error before the stack could overflow.
        self.deeper(|store| store.precedence_by_options(g, h))
    }

    /// Looks at the options that only one of the two games has. The game with the earliest of those comes first.
    fn precedence_by_options(&mut self, g: Game, h: Game) -> Result<Ordering, Halt> {
        for player in Player::BOTH {
            let of_g = self.moves(g, player)?;
            let of_h = self.moves(h, player)?;
            let is_unshared = |option: &Game| of_g.contains(option) != of_h.contains(option);
            let unshared = self.in_print_order(of_g.iter().chain(&of_h).copied().filter(is_unshared))?;
            if let Some(first) = unshared.first() {
                return Ok(if of_g.contains(first) { Ordering::Less } else { Ordering::Greater });
            }
        }
        Ok(Ordering::Equal)
    }
}

/// A binary search whose test may fail: the first place at which `is_before` is false.
pub(crate) fn partition_point<T, E>(items: &[T], mut is_before: impl FnMut(&T) -> Result<bool, E>) -> Result<usize, E> {
    let mut low = 0;
    let mut high = items.len();
    while low < high {
        let middle = low.midpoint(high);
        if is_before(&items[middle])? { low = middle + 1 } else { high = middle }
    }
    Ok(low)
}
