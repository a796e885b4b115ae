//! A play-out straight from the rules' definitions, on the naive solver. It remembers nothing but exact scores.
//!
//! One player, the *follower*, chooses every move by a rule of thumb. A player is 0 for Left or 1 for Right, so
//! `1 - player` is the other one.

use std::collections::HashMap;

use crate::naive::{Id, Naive, UNIT, best};

/// `thermostrat` tries only taxes below 12 points. No game in the tests has so high a temperature.
const TAX_LIMIT: i64 = 12 * UNIT;
/// The taxes that `thermostrat` tries are 1/64 of a point apart.
const TAX_STEP: usize = UNIT as usize / 64;

pub(crate) struct PlayOut<'a> {
    pub(crate) naive: &'a mut Naive,
    /// The name of the rule of thumb.
    pub(crate) rule: &'a str,
    /// The follower.
    pub(crate) side: usize,
    /// Which of the regions that the rule ranks equally is taken: the `first`, the `best`, or else the worst.
    pub(crate) ties: &'a str,
    /// An `exploiting` opponent may make any move. Any other makes only the moves of perfect play.
    pub(crate) opponent: &'a str,
    /// The score of perfect play, for each board and first player met so far.
    pub(crate) scores: HashMap<(Vec<Id>, usize), i64>,
}

/// All the items that have the largest key, in their order.
fn largest<T: Copy, K: Ord + Copy>(keyed: Vec<(T, K)>) -> Vec<T> {
    let top = keyed.iter().map(|&(_, key)| key).max();
    keyed.into_iter().filter(|&(_, key)| Some(key) == top).map(|(item, _)| item).collect()
}

/// The board with `option` in place of the region at `place`.
fn after_move(board: &[Id], place: usize, option: Id) -> Vec<Id> {
    let mut next = board.to_vec();
    next[place] = option;
    next
}

impl PlayOut<'_> {
    fn stake(&mut self, game: Id) -> i64 {
        self.naive.walls(game).temperature.max(0)
    }

    /// Turns a score for Left into one where more is better for the follower.
    fn for_follower(&self, score: i64) -> i64 {
        if self.side == 0 { score } else { -score }
    }

    /// What the follower gets from the game under this tax, when `first` moves first.
    fn wall(&mut self, game: Id, first: usize, tax: i64) -> i64 {
        let score = self.naive.walls(game).at(first, tax);
        self.for_follower(score)
    }

    fn mean(&mut self, game: Id) -> i64 {
        let score = self.naive.walls(game).mean;
        self.for_follower(score)
    }

    /// The follower's best options in a region, each judged with the opponent to move next.
    /// With a tax they are compared by their walls. With none they are compared by their stops, and then their means.
    fn best_options(&mut self, game: Id, tax: Option<i64>) -> Vec<Id> {
        let next_mover = 1 - self.side;
        let mut keyed = Vec::new();
        for option in self.naive.games[game][self.side].clone() {
            let key = match tax {
                Some(tax) => (self.wall(option, next_mover, tax), 0),
                None => (self.wall(option, next_mover, 0), self.mean(option)),
            };
            keyed.push((option, key));
        }
        largest(keyed)
    }

    /// The distance between the game's two walls at this tax.
    fn width(&mut self, game: Id, tax: i64) -> i64 {
        (self.wall(game, 0, tax) - self.wall(game, 1, tax)).abs()
    }

    /// The lowest tax at which the rule `thermostrat` promises the follower most. The promise is what the follower gets
    /// by moving second in every region, plus the width of the widest region.
    fn thermostrat_tax(&mut self, board: &[Id]) -> i64 {
        let mut promises = Vec::new();
        for tax in (0..TAX_LIMIT).step_by(TAX_STEP) {
            let widest = board.iter().map(|&game| self.width(game, tax)).max().unwrap();
            let moving_second: i64 = board.iter().map(|&game| self.wall(game, 1 - self.side, tax)).sum();
            promises.push((tax, moving_second + widest));
        }
        largest(promises)[0]
    }

    /// How much the rule wants to move in this region. The second number breaks ties.
    fn rank(&mut self, game: Id, tax: i64) -> (i64, i64) {
        match self.rule {
            "hottest" | "sentestrat" => (self.stake(game), 0),
            "coldest" => (-self.stake(game), 0),
            "biggest_swing" => (self.width(game, 0), 0),
            "biggest_gain" => {
                let option = self.best_options(game, None)[0];
                (self.mean(option) - self.mean(game), 0)
            }
            "weighted(1/2)" => {
                // The stake less half of the largest stake that a move leaves. It is doubled to stay whole.
                let both_players_options = self.naive.games[game].concat();
                let next_stake = both_players_options.into_iter().map(|option| self.stake(option)).max().unwrap();
                (2 * self.stake(game) - next_stake, 0)
            }
            "thermostrat" => (self.width(game, tax), self.stake(game)),
            other => panic!("{other}"),
        }
    }

    /// The final score for Left, when `mover` is to move. `last` is the place of the region of the previous move.
    ///
    /// Only the rule `sentestrat` uses `ambient`. It is the minimum, over the earlier boards, of each board's largest
    /// stake. If those stakes were 5, 3 and 4, it is 3.
    pub(crate) fn result(&mut self, board: &[Id], mover: usize, ambient: i64, last: Option<usize>) -> i64 {
        // A region is *open* until it has become a number.
        let open: Vec<usize> = (0..board.len()).filter(|&place| self.naive.value(board[place]).is_none()).collect();
        if open.is_empty() {
            return board.iter().filter_map(|&game| self.naive.value(game)).sum();
        }
        let largest_stake = board.iter().map(|&game| self.stake(game)).max().unwrap();
        let ambient = ambient.min(largest_stake);
        if mover == self.side {
            self.followers_turn(board, open, ambient, last)
        } else {
            self.opponents_turn(board, open, ambient)
        }
    }

    /// The final score when the opponent is to move, and makes the allowed move that does best against the rule.
    fn opponents_turn(&mut self, board: &[Id], open: Vec<usize>, ambient: i64) -> i64 {
        let mover = 1 - self.side;
        let mut results = Vec::new();
        for place in open {
            for option in self.naive.games[board[place]][mover].clone() {
                let next = after_move(board, place, option);
                if self.opponent == "exploiting" || self.is_perfect_move(board, mover, &next) {
                    results.push(self.result(&next, self.side, ambient, Some(place)));
                }
            }
        }
        best(mover, results).unwrap()
    }

    /// Whether the move from `board` to `next` keeps the score of perfect play.
    fn is_perfect_move(&mut self, board: &[Id], mover: usize, next: &[Id]) -> bool {
        self.naive.score(next, 1 - mover, &mut self.scores) == self.naive.score(board, mover, &mut self.scores)
    }

    /// The final score when the follower is to move.
    fn followers_turn(&mut self, board: &[Id], open: Vec<usize>, ambient: i64, last: Option<usize>) -> i64 {
        let next_mover = 1 - self.side;
        let tax = match self.rule {
            "thermostrat" => Some(self.thermostrat_tax(board)),
            "sentestrat" => Some(ambient),
            _ => None,
        };
        let places = match last {
            // `sentestrat` answers in the same region if the opponent's move has left a stake above `ambient` there.
            Some(place) if self.rule == "sentestrat" && self.stake(board[place]) > ambient => vec![place],
            _ => largest(open.into_iter().map(|place| (place, self.rank(board[place], tax.unwrap_or(0)))).collect()),
        };
        let mut results = Vec::new();
        for place in places {
            let mut tried = Vec::new();
            for option in self.best_options(board[place], tax) {
                tried.push(self.result(&after_move(board, place, option), next_mover, ambient, Some(place)));
            }
            // A tie between the options of one region always goes against the follower.
            results.push(best(next_mover, tried).unwrap());
        }
        match self.ties {
            "first" => results[0],
            "best" => best(self.side, results).unwrap(),
            _ => best(next_mover, results).unwrap(),
        }
    }
}
