//! Operators that rebuild a game from its options: cooling, heating, chilling, and two products.
//!
//! Gᴸ and Gᴿ stand for Left's and Right's options of G. The *image* of G is f(G), for an operator f.
//! A number written before ∗ is added to it, so 1∗ means 1 + ∗.
//!
//! A number x *passes through* f at G if f(G + x) = f(G) + x. Where all numbers do, games that differ only by a number
//! can share one computation.
//!
//! A `Game` is stored as a `shape` plus a number, its `offset`. `shape.at(offset)` adds the two, and
//! `game.untranslated()` is the game without its offset.

use rustc_hash::FxHashMap;

use super::{Floor, Game, Halt, Leaf, Number, Player, Sides, Store};

const BYTES_PER_IMAGE: usize = 48;

/// An operator's value at a game where its recursion ends, and `None` at any other.
type Base<'a> = &'a dyn Fn(&mut Store, Game) -> Result<Option<Game>, Halt>;

/// An operator f that applies itself to each option, and then gives the mover a *bonus*, which is a game b.
/// So f(G) = {f(Gᴸ) + b | f(Gᴿ) − b}, except at the games for which `base` gives the image.
struct Operator<'a> {
    base: Base<'a>,
    /// The values of b. Each option of G gives one new option for each of them.
    bonuses: &'a [Game],
    /// Options that every rebuilt position gets as well.
    extra: Sides<Vec<Game>>,
    /// Whether all numbers pass through the operator at the games where its recursion ends.
    base_passes_numbers: bool,
    known: FxHashMap<Game, Image>,
}

/// What an operator makes of one game.
#[derive(Clone, Copy)]
struct Image {
    game: Game,
    /// Whether all numbers are known to pass through the operator at this game.
    passes_numbers: bool,
}

impl<'a> Operator<'a> {
    fn new(bonuses: &'a [Game], base: Base<'a>) -> Self {
        Self { base, bonuses, extra: Sides::default(), base_passes_numbers: false, known: FxHashMap::default() }
    }

    fn apply(mut self, store: &mut Store, game: Game) -> Result<Game, Halt> {
        Ok(self.image(store, game)?.game)
    }

    fn image(&mut self, store: &mut Store, game: Game) -> Result<Image, Halt> {
        // Where numbers pass through, the offset can be taken off the game and added to the image instead.
        if self.base_passes_numbers && game != game.untranslated() {
            let shared = self.image(store, game.untranslated())?;
            if shared.passes_numbers {
                return Ok(Image { game: store.shifted(shared.game, game.offset), passes_numbers: true });
            }
        }
        if let Some(&known) = self.known.get(&game) {
            return Ok(known);
        }
        store.budget.keep(BYTES_PER_IMAGE)?;
        let image = match (self.base)(store, game)? {
            Some(base_image) => Image { game: base_image, passes_numbers: self.base_passes_numbers },
            None => store.deeper(|store| self.rebuild(store, game))?,
        };
        self.known.insert(game, image);
        Ok(image)
    }

    /// The image of a game at which the recursion does not end, from the images of its options.
    fn rebuild(&mut self, store: &mut Store, game: Game) -> Result<Image, Halt> {
        let mut options = self.extra.clone();
        let mut options_pass_numbers = true;
        for player in Player::BOTH {
            for option in store.options(game, player)? {
                let image = self.image(store, option)?;
                options_pass_numbers &= image.passes_numbers;
                for &bonus in self.bonuses {
                    options[player].push(match player {
                        Player::Left => store.add(image.game, bonus)?,
                        Player::Right => store.subtract(image.game, bonus)?,
                    });
                }
            }
        }
        let rebuilt = store.game(options)?;
        // Adding x to every option adds x to `rebuilt`, but that can fail if `rebuilt` is a number. For example,
        // {−1 | 1} is 0, and adding ½ to both options gives {−½ | 1½}, which is still 0.
        let passes_numbers = self.base_passes_numbers && options_pass_numbers && !rebuilt.is_number();
        Ok(Image { game: rebuilt, passes_numbers })
    }
}

impl Store {
    pub(crate) fn as_integer(&self, game: Game) -> Option<Number> {
        self.as_number(game).filter(Number::is_integer)
    }

    /// Taxes each move, until moving no longer pays. For example, {4 | 0} has mean 2 and temperature 2. A tax of 1
    /// makes it {3 | 1}, a tax of 2 makes it {2 | 2}, which is 2∗, and any higher tax makes it 2.
    ///
    /// The tax is a number above −1. A negative tax leaves the integers fixed, but may change a fraction.
    pub(crate) fn cool(&mut self, game: Game, tax: Game) -> Result<Game, Halt> {
        // Either stop of a number is that number, so this only turns the `Game` into a `Number`.
        let amount = self.stop(tax, Player::Left);
        if amount.is_zero() {
            return Ok(game);
        }
        // A game that is taxed by more than its temperature becomes its mean.
        let mean_if_overtaxed = |store: &mut Self, game: Game| {
            // `Floor::Zero` asks for the walls only from a tax of 0 up, which is the least work. The mean and the
            // temperature are still right, even if the temperature is negative.
            let graph = store.thermograph(game, Floor::Zero)?;
            Ok(if amount > graph.temperature { Some(store.dyadic(&graph.mean)?) } else { None })
        };
        let bonuses = [self.negate(tax)?];
        // Numbers do not pass through a negative tax, which leaves 0 fixed but may change 0 + ½.
        let base_passes_numbers = amount.is_positive();
        Operator { base_passes_numbers, ..Operator::new(&bonuses, &mean_if_overtaxed) }.apply(self, game)
    }

    /// Cools a game by exactly its own temperature, so {4 | 0} becomes 2∗. An integer stays as it is.
    pub(crate) fn freeze(&mut self, game: Game) -> Result<Game, Halt> {
        let temperature = self.thermograph(game, Floor::Zero)?.temperature;
        let tax = self.dyadic(&temperature)?;
        if self.as_integer(game).is_some() { Ok(game) } else { self.cool(game, tax) }
    }

    /// A number stays as it is. In any other game, the options are heated, and each move gains `by` for its player.
    /// For example, heating {3 | 1} by 1 gives {4 | 0}.
    pub(crate) fn heat(&mut self, game: Game, by: Game) -> Result<Game, Halt> {
        let number = |_: &mut Self, game: Game| Ok(game.is_number().then_some(game));
        Operator { base_passes_numbers: true, ..Operator::new(&[by], &number) }.apply(self, game)
    }

    /// An integer n becomes n copies of `unit`. In any other game, the options are overheated, and each move gains a
    /// bonus for its player. With several `bonuses`, an option gives one new option for each bonus.
    pub(crate) fn overheat(&mut self, game: Game, unit: Game, bonuses: &[Game]) -> Result<Game, Halt> {
        let copies = |store: &mut Self, game: Game| match store.as_integer(game) {
            Some(n) => store.times(&n.numerator(), unit).map(Some),
            None => Ok(None),
        };
        Operator::new(bonuses, &copies).apply(self, game)
    }

    /// Overheats with the unit 1∗ and the single bonus 1. Chilling undoes warming.
    pub(crate) fn warm(&mut self, game: Game) -> Result<Game, Halt> {
        let one = self.dyadic(&Number::ONE)?;
        let star = self.infinitesimal(Leaf::nimber(1u8))?;
        let one_star = star.shape.at(one.offset);
        self.overheat(game, one_star, &[one])
    }

    /// For an integer n, both n and n∗ become n. In any other game, the options are chilled, and each move pays 1.
    ///
    /// On ordinary Go positions this is the same as cooling by 1. On other games the two may differ, since `cool`
    /// replaces a game whose temperature is below 1 by its mean, while `chill` goes on taxing its moves.
    pub(crate) fn chill(&mut self, game: Game) -> Result<Game, Halt> {
        let minus_one = self.dyadic(&-&Number::ONE)?;
        let star = self.infinitesimal(Leaf::nimber(1u8))?;
        let integer = |store: &mut Self, game: Game| {
            // Both n and n∗ have the stop n.
            let stop = store.stop(game, Player::Left);
            let is_number_or_starred = game.is_number() || game.untranslated() == star;
            Ok(if is_number_or_starred && stop.is_integer() { Some(store.dyadic(&stop)?) } else { None })
        };
        Operator::new(&[minus_one], &integer).apply(self, game)
    }

    /// What each of the player's moves gains: Gᴸ − G, or G − Gᴿ.
    pub(crate) fn incentives(&mut self, game: Game, player: Player) -> Result<Vec<Game>, Halt> {
        let mut incentives = Vec::new();
        for option in self.options(game, player)? {
            incentives.push(match player {
                Player::Left => self.subtract(option, game)?,
                Player::Right => self.subtract(game, option)?,
            });
        }
        Ok(incentives)
    }

    /// Norton's product, which overheats the game with this unit. Each bonus is the unit plus one of its incentives.
    pub(crate) fn norton(&mut self, game: Game, unit: Game) -> Result<Game, Halt> {
        let mut bonuses = Vec::new();
        for player in Player::BOTH {
            for incentive in self.incentives(unit, player)? {
                bonuses.push(self.add(unit, incentive)?);
            }
        }
        self.overheat(game, unit, &bonuses)
    }

    /// A sum in which a move in `trunk` destroys `branch`, while a move in `branch` leaves `trunk` as it is.
    /// The moves in `trunk` are those of its canonical form.
    pub(crate) fn ordinal_sum(&mut self, trunk: Game, branch: Game) -> Result<Game, Halt> {
        let extra = Sides::try_each(|player| self.options(trunk, player).map(|options| options.to_vec()))?;
        // Every position of `branch` gains the options of `trunk`. The recursion ends only where `branch` has no moves.
        Operator { extra, ..Operator::new(&[Game::ZERO], &|_, _| Ok(None)) }.apply(self, branch)
    }

    /// The game S(n), which is defined by S(0) = 0 and S(n) = {S(n − 1) | ∗}. So S(1) is ↑.
    ///
    /// The *power of up* ↑ⁿ is defined as S(n) − S(n − 1). That makes S(n) the sum ↑ + ↑² + … + ↑ⁿ.
    pub(crate) fn sum_of_up_powers(&mut self, n: u32) -> Result<Game, Halt> {
        let star = self.infinitesimal(Leaf::nimber(1u8))?;
        let mut sum = Game::ZERO;
        for _ in 0..n {
            sum = self.game(Sides::new([sum], [star]))?;
        }
        Ok(sum)
    }

    /// ↑ⁿ for n ≥ 1. It is known to equal {0 | ∗ − S(n − 1)}, where S is [`Self::sum_of_up_powers`].
    pub(crate) fn up_power(&mut self, n: u32) -> Result<Game, Halt> {
        let star = self.infinitesimal(Leaf::nimber(1u8))?;
        let lower_powers = self.sum_of_up_powers(n.saturating_sub(1))?;
        let right = self.subtract(star, lower_powers)?;
        self.game(Sides::new([Game::ZERO], [right]))
    }
}
