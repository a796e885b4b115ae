//! A second solver, straight from the definitions. It shares nothing with yose's: no leaves, no
//! translation, no cut-offs, and walls that are tables of values instead of lines.

use std::collections::HashMap;
use std::rc::Rc;

use num_rational::Rational64;

/// Numbers are counted in this many parts of a point, which is finer than any test needs.
pub(crate) const UNIT: i64 = 256;

/// Walls are tabulated from a tax of −1 up to this.
const TOP: i64 = 24 * UNIT;

pub(crate) fn show(units: i64) -> String {
    Rational64::new(units, UNIT).to_string()
}

pub(crate) type Id = usize;

/// Left's, then Right's.
pub(crate) type Options = [Vec<Id>; 2];

pub(crate) struct Walls {
    tables: [Vec<i64>; 2],
    pub(crate) mean: i64,
    pub(crate) temperature: i64,
}

impl Walls {
    pub(crate) fn at(&self, side: usize, tax: i64) -> i64 {
        self.tables[side][(tax + UNIT) as usize]
    }

    pub(crate) fn bends(&self) -> Vec<i64> {
        let turns = |side, tax| self.at(side, tax + 1) + self.at(side, tax - 1) != 2 * self.at(side, tax);
        (1..self.temperature).filter(|&tax| turns(0, tax) || turns(1, tax)).collect()
    }
}

#[derive(Default)]
pub(crate) struct Naive {
    pub(crate) games: Vec<Options>,
    ids: HashMap<Options, Id>,
    order: HashMap<(Id, Id), bool>,
    sums: HashMap<(Id, Id), Id>,
    walls: HashMap<Id, Rc<Walls>>,
}

impl Naive {
    fn intern(&mut self, mut options: Options) -> Id {
        for side in &mut options {
            side.sort_unstable();
            side.dedup();
        }
        *self.ids.entry(options.clone()).or_insert_with(|| {
            self.games.push(options);
            self.games.len() - 1
        })
    }

    pub(crate) fn at_most(&mut self, g: Id, h: Id) -> bool {
        if let Some(&known) = self.order.get(&(g, h)) {
            return known;
        }
        let holds = !self.games[g][0].clone().into_iter().any(|left| self.at_most(h, left))
            && !self.games[h][1].clone().into_iter().any(|right| self.at_most(right, g));
        *self.order.entry((g, h)).or_insert(holds)
    }

    /// Whether `g` is at least as good as `h` for the side.
    fn suits(&mut self, side: usize, g: Id, h: Id) -> bool {
        if side == 0 { self.at_most(h, g) } else { self.at_most(g, h) }
    }

    /// The canonical form, from canonical options: one simplification at a time until there is none.
    pub(crate) fn game(&mut self, options: Options) -> Id {
        let game = self.intern(options);
        let options = self.games[game].clone();
        for side in 0..2 {
            for &option in &options[side] {
                let mut rest = options.clone();
                rest[side].retain(|&other| other != option);
                if rest[side].iter().any(|&other| self.suits(side, other, option)) {
                    return self.game(rest);
                }
                let replies = self.games[option][1 - side].clone();
                if let Some(reply) = replies.into_iter().find(|&reply| self.suits(side, game, reply)) {
                    rest[side].extend(&self.games[reply][side]);
                    return self.game(rest);
                }
            }
        }
        game
    }

    pub(crate) fn number(&mut self, units: i64) -> Id {
        let step = UNIT.min(1 << units.trailing_zeros().min(16));
        let has_option = |toward: i64| step < UNIT || units * toward < 0;
        let options =
            [-1, 1].map(|toward| Vec::from_iter(has_option(toward).then(|| self.number(units + toward * step))));
        self.intern(options)
    }

    pub(crate) fn add(&mut self, g: Id, h: Id) -> Id {
        if let Some(&known) = self.sums.get(&(g, h)) {
            return known;
        }
        let options = [0, 1].map(|side| {
            let moves = self.games[g][side].iter().map(|&option| (option, h));
            let moves: Vec<_> = moves.chain(self.games[h][side].iter().map(|&option| (g, option))).collect();
            moves.into_iter().map(|(g, h)| self.add(g, h)).collect()
        });
        let sum = self.game(options);
        *self.sums.entry((g, h)).or_insert(sum)
    }

    /// The value of a canonical form that is a number.
    pub(crate) fn value(&self, game: Id) -> Option<i64> {
        match [&self.games[game][0][..], &self.games[game][1][..]] {
            [[], []] => Some(0),
            [&[left], []] => Some(self.value(left)? + UNIT),
            [[], &[right]] => Some(self.value(right)? - UNIT),
            [&[left], &[right]] => {
                self.value(left).zip(self.value(right)).filter(|(a, b)| a < b).map(|(a, b)| (a + b) / 2)
            }
            _ => None,
        }
    }

    pub(crate) fn birthday(&self, game: Id) -> usize {
        self.games[game].concat().into_iter().map(|option| 1 + self.birthday(option)).max().unwrap_or(0)
    }

    /// Plain minimax, in which a move is made in any region that is not a number.
    pub(crate) fn score(&self, board: &[Id], side: usize, known: &mut HashMap<(Vec<Id>, usize), i64>) -> i64 {
        let mut board = board.to_vec();
        board.sort_unstable();
        if let Some(&score) = known.get(&(board.clone(), side)) {
            return score;
        }
        let mut results = Vec::new();
        for place in (0..board.len()).filter(|&place| self.value(board[place]).is_none()) {
            for &option in &self.games[board[place]][side] {
                let mut next = board.clone();
                next[place] = option;
                results.push(self.score(&next, 1 - side, known));
            }
        }
        let score = best(side, results).unwrap_or_else(|| board.iter().filter_map(|&region| self.value(region)).sum());
        *known.entry((board, side)).or_insert(score)
    }

    pub(crate) fn walls(&mut self, game: Id) -> Rc<Walls> {
        if let Some(known) = self.walls.get(&game) {
            return Rc::clone(known);
        }
        let mut tables = [0, 1].map(|side| match self.value(game).filter(|value| value % UNIT == 0) {
            Some(integer) => vec![integer; (TOP + UNIT) as usize],
            None => {
                let options: Vec<_> =
                    self.games[game][side].clone().into_iter().map(|option| self.walls(option)).collect();
                let scaffold =
                    |tax| best(side, options.iter().map(|walls| walls.at(1 - side, tax))).unwrap() + [-tax, tax][side];
                (-UNIT..TOP).map(scaffold).collect()
            }
        });
        let meeting = (0..).find(|&row| tables[0][row] <= tables[1][row]).unwrap();
        let mean = tables[0][meeting];
        assert_eq!(mean, tables[1][meeting], "the table is too coarse");
        tables.iter_mut().for_each(|table| table[meeting..].fill(mean));
        let walls = Rc::new(Walls { tables, mean, temperature: meeting as i64 - UNIT });
        Rc::clone(self.walls.entry(game).or_insert(walls))
    }

    /// In braces all the way down to numbers.
    pub(crate) fn text(&self, game: Id) -> String {
        let side =
            |side: usize| self.games[game][side].iter().map(|&option| self.text(option)).collect::<Vec<_>>().join(",");
        self.value(game).map_or_else(|| format!("{{{}|{}}}", side(0), side(1)), show)
    }
}

pub(crate) fn best(side: usize, values: impl IntoIterator<Item = i64>) -> Option<i64> {
    if side == 0 { values.into_iter().max() } else { values.into_iter().min() }
}
