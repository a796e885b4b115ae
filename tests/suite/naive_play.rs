//! A play-out straight from the rules' definitions, on the naive solver. It remembers nothing but exact scores.

use std::collections::HashMap;

use crate::naive::{Id, Naive, UNIT, best};

pub(crate) struct PlayOut<'a> {
    pub(crate) naive: &'a mut Naive,
    pub(crate) rule: &'a str,
    pub(crate) side: usize,
    pub(crate) ties: &'a str,
    pub(crate) opponent: &'a str,
    pub(crate) scores: HashMap<(Vec<Id>, usize), i64>,
}

fn largest<T: Copy, K: Ord + Copy>(keyed: Vec<(T, K)>) -> Vec<T> {
    let top = keyed.iter().map(|&(_, key)| key).max();
    keyed.into_iter().filter(|&(_, key)| Some(key) == top).map(|(item, _)| item).collect()
}

impl PlayOut<'_> {
    fn stake(&mut self, game: Id) -> i64 {
        self.naive.walls(game).temperature.max(0)
    }

    /// As the follower sees it.
    fn wall(&mut self, game: Id, side: usize, tax: i64) -> i64 {
        self.naive.walls(game).at(side, tax) * [1, -1][self.side]
    }

    fn mean(&mut self, game: Id) -> i64 {
        self.naive.walls(game).mean * [1, -1][self.side]
    }

    /// Best at a tax, or else by stop and then by mean.
    fn options(&mut self, game: Id, tax: Option<i64>) -> Vec<Id> {
        let options = self.naive.games[game][self.side].clone().into_iter();
        let key = |option| {
            (
                option,
                (self.wall(option, 1 - self.side, tax.unwrap_or(0)), if tax.is_none() { self.mean(option) } else { 0 }),
            )
        };
        largest(options.map(key).collect())
    }

    fn width(&mut self, game: Id, tax: i64) -> i64 {
        (self.wall(game, 0, tax) - self.wall(game, 1, tax)).abs()
    }

    fn thermostrat_tax(&mut self, board: &[Id]) -> i64 {
        let promise = |tax| {
            let widest = board.iter().map(|&game| self.width(game, tax)).max().unwrap();
            (tax, widest + board.iter().map(|&game| self.wall(game, 1 - self.side, tax)).sum::<i64>())
        };
        largest((0..12 * UNIT).step_by(4).map(promise).collect())[0]
    }

    fn rank(&mut self, game: Id, tax: i64) -> (i64, i64) {
        match self.rule {
            "hottest" | "sentestrat" => (self.stake(game), 0),
            "coldest" => (-self.stake(game), 0),
            "biggest_swing" => (self.width(game, 0), 0),
            "biggest_gain" => {
                let option = self.options(game, None)[0];
                (self.mean(option) - self.mean(game), 0)
            }
            "weighted(1/2)" => {
                let answer =
                    self.naive.games[game].concat().into_iter().map(|option| self.stake(option)).max().unwrap();
                (2 * self.stake(game) - answer, 0)
            }
            "thermostrat" => (self.width(game, tax), self.stake(game)),
            other => panic!("{other}"),
        }
    }

    /// `last` is where the previous move was made, and `ambient` the lowest that the largest stake had been before it.
    pub(crate) fn result(&mut self, board: &[Id], mover: usize, ambient: i64, last: Option<usize>) -> i64 {
        let open: Vec<usize> = (0..board.len()).filter(|&place| self.naive.value(board[place]).is_none()).collect();
        if open.is_empty() {
            return board.iter().filter_map(|&game| self.naive.value(game)).sum();
        }
        let ambient = ambient.min(board.iter().map(|&game| self.stake(game)).max().unwrap());
        let after = |place: usize, option: Id| [&board[..place], &[option], &board[place + 1..]].concat();
        let mut results = Vec::new();
        if mover != self.side {
            for place in open {
                for option in self.naive.games[board[place]][mover].clone() {
                    let next = after(place, option);
                    if self.opponent == "exploiting"
                        || self.naive.score(&next, 1 - mover, &mut self.scores)
                            == self.naive.score(board, mover, &mut self.scores)
                    {
                        results.push(self.result(&next, 1 - mover, ambient, Some(place)));
                    }
                }
            }
            return best(mover, results).unwrap();
        }
        let tax = match self.rule {
            "thermostrat" => Some(self.thermostrat_tax(board)),
            "sentestrat" => Some(ambient),
            _ => None,
        };
        let places = match last {
            Some(place) if self.rule == "sentestrat" && self.stake(board[place]) > ambient => vec![place],
            _ => largest(open.into_iter().map(|place| (place, self.rank(board[place], tax.unwrap_or(0)))).collect()),
        };
        for place in places {
            let options = self.options(board[place], tax).into_iter();
            let tried: Vec<i64> =
                options.map(|option| self.result(&after(place, option), 1 - mover, ambient, Some(place))).collect();
            results.push(best(1 - mover, tried).unwrap());
        }
        match self.ties {
            "first" => results[0],
            "best" => best(mover, results).unwrap(),
            _ => best(1 - mover, results).unwrap(),
        }
    }
}
