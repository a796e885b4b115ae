//! Operators that rebuild a game from its options: cooling, heating, chilling, and two products.

use rustc_hash::FxHashMap;

use super::{Floor, Game, Halt, Leaf, Number, Player, Sides, Store};

type Base<'a> = &'a dyn Fn(&mut Store, Game) -> Result<Option<Game>, Halt>;

/// An operator of the form f(G) = {f(Gᴸ) + x, extra | f(Gᴿ) − x, extra}, over each x among its shifts.
struct Operator<'a> {
    /// Its value where the recursion ends.
    base: Base<'a>,
    shifts: &'a [Game],
    extra: Sides<Vec<Game>>,
    /// Whether f(G + x) = f(G) + x for every number x, so that translates can share the work.
    translates: bool,
    known: FxHashMap<Game, Game>,
}

impl<'a> Operator<'a> {
    fn new(shifts: &'a [Game], base: Base<'a>) -> Self {
        Self { base, shifts, extra: Sides::default(), translates: false, known: FxHashMap::default() }
    }

    fn apply(&mut self, store: &mut Store, game: Game) -> Result<Game, Halt> {
        if self.translates && game != game.untranslated() {
            let image = self.apply(store, game.untranslated())?;
            return Ok(store.shifted(image, game.offset));
        }
        if let Some(&known) = self.known.get(&game) {
            return Ok(known);
        }
        store.budget.keep(48)?;
        let image = match (self.base)(store, game)? {
            Some(image) => image,
            None => store.deeper(|store| {
                let mut options = self.extra.clone();
                for player in Player::BOTH {
                    for option in store.options(game, player)? {
                        let image = self.apply(store, option)?;
                        for &shift in self.shifts {
                            options[player].push(if player == Player::Left {
                                store.add(image, shift)?
                            } else {
                                store.subtract(image, shift)?
                            });
                        }
                    }
                }
                store.game(options)
            })?,
        };
        self.known.insert(game, image);
        Ok(image)
    }
}

impl Store {
    pub(crate) fn as_integer(&self, game: Game) -> Option<Number> {
        self.as_number(game).filter(Number::is_integer)
    }

    /// Taxes each move until the game freezes. At exactly the temperature an infinitesimal is left.
    /// The tax is a number above −1. Below 0 only integers are fixed.
    pub(crate) fn cool(&mut self, game: Game, tax: Game) -> Result<Game, Halt> {
        let (shifts, tax) = ([self.negate(tax)?], self.stop(tax, Player::Left));
        let frozen = |store: &mut Self, game: Game| {
            let graph = store.thermograph(game, Floor::Zero)?;
            Ok((tax > graph.temperature).then(|| store.dyadic(&graph.mean)))
        };
        if tax.is_zero() {
            Ok(game)
        } else {
            Operator { translates: tax.is_positive(), ..Operator::new(&shifts, &frozen) }.apply(self, game)
        }
    }

    /// Cooled by its own temperature. An integer stays as it is.
    pub(crate) fn freeze(&mut self, game: Game) -> Result<Game, Halt> {
        let temperature = self.thermograph(game, Floor::Zero)?.temperature;
        let tax = self.dyadic(&temperature);
        if self.as_integer(game).is_some() { Ok(game) } else { self.cool(game, tax) }
    }

    /// Numbers are fixed, and every other move gains `by`.
    pub(crate) fn heat(&mut self, game: Game, by: Game) -> Result<Game, Halt> {
        Operator { translates: true, ..Operator::new(&[by], &|_, game| Ok(game.is_number().then_some(game))) }
            .apply(self, game)
    }

    /// The integer n becomes n copies of `unit`, and every other move gains each of `shifts`.
    pub(crate) fn overheat(&mut self, game: Game, unit: Game, shifts: &[Game]) -> Result<Game, Halt> {
        let copies = |store: &mut Self, game: Game| {
            store.as_integer(game).map(|n| store.times(&n.numerator(), unit)).transpose()
        };
        Operator::new(shifts, &copies).apply(self, game)
    }

    /// Overheating from 1∗ to 1, which undoes chilling.
    pub(crate) fn warm(&mut self, game: Game) -> Result<Game, Halt> {
        let (one, star) = (self.dyadic(&Number::ONE), self.infinitesimal(Leaf::nimber(1u8))?);
        self.overheat(game, star.shape.at(one.offset), &[one])
    }

    /// n and n∗ become n for an integer n, and every other move is taxed by 1. Nothing freezes.
    pub(crate) fn chill(&mut self, game: Game) -> Result<Game, Halt> {
        let (tax, star) = (self.dyadic(&-&Number::ONE), self.infinitesimal(Leaf::nimber(1u8))?);
        let integer = |store: &mut Self, game: Game| {
            let stop = store.stop(game, Player::Left);
            Ok(((game.is_number() || game.untranslated() == star) && stop.is_integer()).then(|| store.dyadic(&stop)))
        };
        Operator::new(&[tax], &integer).apply(self, game)
    }

    /// What each of the player's moves gains: Gᴸ − G, or G − Gᴿ.
    pub(crate) fn incentives(&mut self, game: Game, player: Player) -> Result<Vec<Game>, Halt> {
        let gain = |store: &mut Self, option: Game| {
            let (less, more) = player.ordered(game, option);
            store.subtract(more, less)
        };
        self.options(game, player)?.into_iter().map(|option| gain(self, option)).collect()
    }

    /// Norton's product G·U: overheating from U to U plus each of its incentives.
    pub(crate) fn norton(&mut self, game: Game, unit: Game) -> Result<Game, Halt> {
        let incentives = [self.incentives(unit, Player::Left)?, self.incentives(unit, Player::Right)?].concat();
        let shifts =
            incentives.into_iter().map(|incentive| self.add(unit, incentive)).collect::<Result<Vec<_>, _>>()?;
        self.overheat(game, unit, &shifts)
    }

    /// G : H, where a move in G destroys H. It is taken on G's canonical form.
    pub(crate) fn ordinal_sum(&mut self, base: Game, branch: Game) -> Result<Game, Halt> {
        let extra = Sides::try_each(|player| self.options(base, player).map(|options| options.to_vec()))?;
        Operator { extra, ..Operator::new(&[Game::ZERO], &|_, _| Ok(None)) }.apply(self, branch)
    }
}
