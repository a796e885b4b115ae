//! Drops the options that are *dominated*: another is at least as good for their player.

use smallvec::SmallVec;

use super::{Game, Halt, Options, Player, Store};

/// An option and its stops, as fixed-point numbers that are larger the more the option's player likes them.
#[derive(Clone, Copy)]
struct Rated {
    game: Game,
    /// The stop when the opponent moves first. It is never above `high_stop`.
    low_stop: i64,
    /// The stop when the player moves first.
    high_stop: i64,
}

impl Store {
    /// The options that no other is at least as good as, for the player.
    pub(crate) fn undominated(
        &mut self,
        player: Player,
        options: impl IntoIterator<Item = Game>,
    ) -> Result<Options, Halt> {
        let mut kept = Options::new();
        for option in options {
            if self.survives(player, option, &mut kept)? {
                kept.push(option);
            }
        }
        Ok(kept)
    }

    /// The undominated options among two lists, in each of which no option dominates another.
    pub(super) fn merged(&mut self, player: Player, mut first: Options, second: &[Game]) -> Result<Options, Halt> {
        self.budget.spend(first.len() as u64)?;
        // The survivors from `second` are kept apart until the end, since they need no comparing with each other.
        let mut survivors = Options::new();
        for &option in second {
            if self.survives(player, option, &mut first)? {
                survivors.push(option);
            }
        }
        first.extend_from_slice(&survivors);
        Ok(first)
    }

    /// Whether none of the rivals dominates the option. It drops those that the option dominates.
    fn survives(&mut self, player: Player, option: Game, rivals: &mut Options) -> Result<bool, Halt> {
        self.budget.spend(1 + 2 * rivals.len() as u64)?;
        let mut index = 0;
        while let Some(&rival) = rivals.get(index) {
            if self.at_least_as_good(player, rival, option)? {
                return Ok(false);
            }
            if self.at_least_as_good(player, option, rival)? {
                rivals.swap_remove(index);
            } else {
                index += 1;
            }
        }
        Ok(true)
    }

    /// The same options as [`Self::undominated`] gives, in some other order. It uses their stops to save comparisons.
    pub(super) fn best_options(&mut self, player: Player, options: &[Game]) -> Result<Options, Halt> {
        let mut rated = SmallVec::<[Rated; 32]>::new();
        // An option is dominated if its high stop is below another option's low stop. That rules out most options.
        let mut greatest_low_stop = i64::MIN;
        for &game in options {
            let Some(option) = self.rated(player, game) else {
                return self.undominated(player, options.iter().copied());
            };
            if option.high_stop >= greatest_low_stop {
                greatest_low_stop = greatest_low_stop.max(option.low_stop);
                rated.push(option);
            }
        }
        // The loop tested each option only against earlier ones. This tests it against the later ones too.
        rated.retain(|option| option.high_stop >= greatest_low_stop);
        self.budget.spend((options.len() - rated.len()) as u64)?;
        // An option can dominate another only if both of its stops are at least as high. Taking the highest stops first
        // therefore saves comparing with options that would be dropped later.
        rated.sort_unstable_by_key(|option| -(option.low_stop + option.high_stop));
        let mut kept = Options::new();
        for option in rated {
            if self.survives(player, option.game, &mut kept)? {
                kept.push(option.game);
            }
        }
        Ok(kept)
    }

    /// `None` if a stop is too large or too fine for fixed point.
    fn rated(&self, player: Player, game: Game) -> Option<Rated> {
        // A game is its shape plus its offset. Every shape has a Left stop of 0, so the game's Left stop is the offset.
        let left_stop = game.offset.fixed_word()?;
        let right_stop = left_stop + self.node(game.shape).right_stop.fixed_word()?;
        Some(match player {
            Player::Left => Rated { game, low_stop: right_stop, high_stop: left_stop },
            Player::Right => Rated { game, low_stop: -left_stop, high_stop: -right_stop },
        })
    }
}
