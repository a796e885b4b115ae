//! Each operator on games against its definition, worked by the naive solver.
//!
//! That solver holds a number as an `i64`, in which `UNIT` stands for 1. Its side 0 is Left, and its side 1 is Right.

use proptest::prelude::*;

use crate::naive::{Id, Naive, UNIT, show};
use crate::support::{eval, is_true};
use crate::trees::{Tree, any_game, for_all, hot_game, small_game, switch};

impl Naive {
    fn negative(&mut self, game: Id) -> Id {
        let [left, right] = self.games[game].clone();
        let options = [right, left].map(|side| side.into_iter().map(|option| self.negative(option)).collect());
        self.game(options)
    }

    fn subtract(&mut self, g: Id, h: Id) -> Id {
        let negative = self.negative(h);
        self.add(g, negative)
    }

    fn star(&mut self) -> Id {
        let zero = self.number(0);
        self.game([vec![zero], vec![zero]])
    }

    fn integer(&self, game: Id) -> Option<i64> {
        self.value(game).filter(|units| units % UNIT == 0).map(|units| units / UNIT)
    }

    fn times(&mut self, copies: i64, game: Id) -> Id {
        let step = if copies < 0 { self.negative(game) } else { game };
        let zero = self.number(0);
        (0..copies.abs()).fold(zero, |total, _| self.add(total, step))
    }

    /// Replaces each of the game's options by `f` of that option, with a gain added for Left or subtracted for Right.
    /// With the one gain x, `{a | b}` becomes `{f(a) + x | f(b) − x}`. Several gains give one new option each.
    fn rebuilt(&mut self, game: Id, gains: &[Id], f: impl Fn(&mut Self, Id) -> Id) -> Id {
        let mut options = [Vec::new(), Vec::new()];
        for (side, images) in options.iter_mut().enumerate() {
            for option in self.games[game][side].clone() {
                let image = f(self, option);
                for &gain in gains {
                    images.push(if side == 0 { self.add(image, gain) } else { self.subtract(image, gain) });
                }
            }
        }
        self.game(options)
    }

    /// Rewards every move with `by`, until play reaches a number.
    fn heat(&mut self, game: Id, by: Id) -> Id {
        if self.value(game).is_some() {
            return game;
        }
        self.rebuilt(game, &[by], |naive, option| naive.heat(option, by))
    }

    /// Rewards every move with the gains, until play reaches an integer n. That integer becomes n copies of `unit`.
    fn overheat(&mut self, game: Id, unit: Id, gains: &[Id]) -> Id {
        match self.integer(game) {
            Some(n) => self.times(n, unit),
            None => self.rebuilt(game, gains, |naive, option| naive.overheat(option, unit, gains)),
        }
    }

    /// Charges the tax on every move. An integer, or a game taxed above its temperature, becomes its mean.
    fn cool(&mut self, game: Id, tax: i64) -> Id {
        let walls = self.walls(game);
        if self.integer(game).is_some() || tax > walls.temperature {
            return self.number(walls.mean);
        }
        let gain = self.number(-tax);
        self.rebuilt(game, &[gain], |naive, option| naive.cool(option, tax))
    }

    /// Charges 1 on every move, until play reaches an integer n or n + ∗. Either of those becomes n.
    fn chill(&mut self, game: Id) -> Id {
        let star = self.star();
        let starred = self.add(game, star);
        if let Some(n) = self.integer(game).or(self.integer(starred)) {
            return self.number(n * UNIT);
        }
        let gain = self.number(-UNIT);
        self.rebuilt(game, &[gain], Self::chill)
    }

    /// What each of the side's moves gains for that side, as the difference between the option and the game.
    fn incentives(&mut self, game: Id, side: usize) -> Vec<Id> {
        let options = self.games[game][side].clone();
        let gain = |option| if side == 0 { self.subtract(option, game) } else { self.subtract(game, option) };
        options.into_iter().map(gain).collect()
    }

    /// A player may move in either game, but a move in the base throws the branch away.
    fn ordinal_sum(&mut self, base: Id, branch: Id) -> Id {
        let mut options = self.games[base].clone();
        for (side, moves) in options.iter_mut().enumerate() {
            for option in self.games[branch][side].clone() {
                moves.push(self.ordinal_sum(base, option));
            }
        }
        self.game(options)
    }
}

/// An operator's further argument: a number of quarters, a game such as `{3 | 1}`, or a game whose leaves are all 0.
fn argument() -> impl Strategy<Value = Tree> + Clone {
    let number = (-12..=8i64).prop_map(|quarters| Tree::Number(quarters * UNIT / 4));
    let game_of_zeros = small_game().prop_filter("brief text", |game| game.to_string().len() < 16);
    prop_oneof![3 => number, 2 => switch(), 1 => game_of_zeros].boxed()
}

fn agrees(naive: &Naive, call: &str, expected: Id) {
    is_true(&format!("{call} == {}", naive.text(expected)));
}

#[test]
fn heating_follows_its_definition() {
    assert_eq!(eval("[heat({4|2}, -3), heat({-2|-4}, -3)]"), "[2, -2]");
    for_all(300, (any_game(), argument()), |(g, t)| {
        let mut naive = Naive::default();
        let (game, by) = (g.solve(&mut naive), t.solve(&mut naive));
        let heated = naive.heat(game, by);
        agrees(&naive, &format!("heat({g}, {t})"), heated);
    });
}

#[test]
fn overheating_follows_its_definition() {
    for_all(100, (any_game(), argument(), argument()), |(g, s, t)| {
        let mut naive = Naive::default();
        let [game, unit, by] = [&g, &s, &t].map(|tree| tree.solve(&mut naive));
        let heated = naive.overheat(game, unit, &[by]);
        agrees(&naive, &format!("overheat({g}, {s}, {t})"), heated);
    });
}

#[test]
fn cooling_and_freezing_follow_their_definitions() {
    for_all(300, (any_game(), -7..=24i64), |(g, eighths)| {
        let mut naive = Naive::default();
        let game = g.solve(&mut naive);
        let tax = eighths * UNIT / 8;
        let cooled = naive.cool(game, tax);
        agrees(&naive, &format!("cool({g}, {})", show(tax)), cooled);
        let temperature = naive.walls(game).temperature;
        let frozen = naive.cool(game, temperature);
        agrees(&naive, &format!("freeze({g})"), frozen);
    });
}

#[test]
fn chilling_and_warming_follow_their_definitions() {
    for_all(200, any_game(), |g| {
        let mut naive = Naive::default();
        let game = g.solve(&mut naive);
        let chilled = naive.chill(game);
        agrees(&naive, &format!("chill({g})"), chilled);
        let one = naive.number(UNIT);
        let one_star = naive.game([vec![one], vec![one]]);
        let warmed = naive.overheat(game, one_star, &[one]);
        agrees(&naive, &format!("warm({g})"), warmed);
    });
}

#[test]
fn incentives_and_norton_s_product_follow_their_definitions() {
    for_all(100, (any_game(), argument()), |(g, u)| {
        let mut naive = Naive::default();
        let (game, unit) = (g.solve(&mut naive), u.solve(&mut naive));
        for (side, name) in ["left_incentives", "right_incentives"].into_iter().enumerate() {
            let wanted: Vec<String> = naive.incentives(game, side).into_iter().map(|gain| naive.text(gain)).collect();
            let found = format!("{name}({g})");
            let members: String = wanted.iter().map(|gain| format!(" and {gain} in {found}")).collect();
            is_true(&format!("len({found}) == {}{members}", wanted.len()));
        }
        // Norton's product is an overheating, whose gains are the unit plus each of the unit's incentives.
        let mut gains = Vec::new();
        for side in 0..2 {
            for incentive in naive.incentives(unit, side) {
                gains.push(naive.add(unit, incentive));
            }
        }
        let product = naive.overheat(game, unit, &gains);
        agrees(&naive, &format!("norton({g}, {u})"), product);
    });
}

#[test]
fn ordinal_sums_tinies_and_multiples_follow_their_definitions() {
    for_all(100, (any_game(), argument(), -3..=3i64), |(g, h, copies)| {
        let mut naive = Naive::default();
        let (base, branch) = (g.solve(&mut naive), h.solve(&mut naive));
        let sum = naive.ordinal_sum(base, branch);
        agrees(&naive, &format!("ordinal_sum({g}, {h})"), sum);
        let zero = naive.number(0);
        let negative = naive.negative(base);
        // `tiny(g)` is defined as `{0 | {0 | −g}}`, and `miny(g)` as its negative.
        let threat = naive.game([vec![zero], vec![negative]]);
        let tiny = naive.game([vec![zero], vec![threat]]);
        is_true(&format!("tiny({g}) == -miny({g}) == {}", naive.text(tiny)));
        let multiple = naive.times(copies, branch);
        agrees(&naive, &format!("({copies}) * ({h})"), multiple);
    });
}

#[test]
fn a_residue_is_the_copies_less_their_means() {
    for_all(60, (hot_game(), -3..=3i64), |(g, copies)| {
        let mut naive = Naive::default();
        let game = g.solve(&mut naive);
        let mean = naive.walls(game).mean;
        let (pile, means) = (naive.times(copies, game), naive.number(copies * mean));
        let residue = naive.subtract(pile, means);
        agrees(&naive, &format!("residue({g}, {copies})"), residue);
    });
}
