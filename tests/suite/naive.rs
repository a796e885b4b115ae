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

/// Left's, then Right's. Throughout this file, side 0 is Left and side 1 is Right.
pub(crate) type Options = [Vec<Id>; 2];

pub(crate) struct Walls {
    /// Each side's wall, with one row for each tax. Row 0 is for the lowest tax, which is `-UNIT`.
    tables: [Vec<i64>; 2],
    pub(crate) mean: i64,
    pub(crate) temperature: i64,
}

impl Walls {
    pub(crate) fn at(&self, side: usize, tax: i64) -> i64 {
        self.tables[side][(tax + UNIT) as usize]
    }

    /// The taxes strictly between 0 and the temperature at which either wall changes its slope.
    pub(crate) fn bends(&self) -> Vec<i64> {
        (1..self.temperature).filter(|&tax| self.bends_at(0, tax) || self.bends_at(1, tax)).collect()
    }

    fn bends_at(&self, side: usize, tax: i64) -> bool {
        let slope_below = self.at(side, tax) - self.at(side, tax - 1);
        let slope_above = self.at(side, tax + 1) - self.at(side, tax);
        slope_below != slope_above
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

    /// g ≤ h, unless Left has an option of g that is ≥ h, or Right has an option of h that is ≤ g.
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
                // An option is dropped if another is at least as good.
                if rest[side].iter().any(|&other| self.suits(side, other, option)) {
                    return self.game(rest);
                }
                // Suppose the opponent has a reply that leaves this side no better off than before the move.
                // The opponent will make that reply at once. So the option is replaced by this side's own options
                // in the position after the reply.
                let replies = self.games[option][1 - side].clone();
                if let Some(reply) = replies.into_iter().find(|&reply| self.suits(side, game, reply)) {
                    rest[side].extend(&self.games[reply][side]);
                    return self.game(rest);
                }
            }
        }
        game
    }

    /// A fraction lies between its neighbours with the same denominator: 3/8 is `{2/8 | 4/8}`.
    /// An integer has only a move toward zero: 2 is `{1 |}`, −2 is `{| −1}`, and 0 is `{|}`.
    pub(crate) fn number(&mut self, units: i64) -> Id {
        let options = if units % UNIT != 0 {
            // The lowest set bit is the gap to each neighbour. 3/8 is 96 units, whose lowest bit is 32 units, or 1/8.
            let gap = 1 << units.trailing_zeros();
            [vec![self.number(units - gap)], vec![self.number(units + gap)]]
        } else if units > 0 {
            [vec![self.number(units - UNIT)], vec![]]
        } else if units < 0 {
            [vec![], vec![self.number(units + UNIT)]]
        } else {
            [vec![], vec![]]
        };
        self.intern(options)
    }

    /// A move in a sum is a move in one of the two games, which leaves the other as it is.
    pub(crate) fn add(&mut self, g: Id, h: Id) -> Id {
        if let Some(&known) = self.sums.get(&(g, h)) {
            return known;
        }
        let mut options = Options::default();
        for side in [0, 1] {
            for option_of_g in self.games[g][side].clone() {
                options[side].push(self.add(option_of_g, h));
            }
            for option_of_h in self.games[h][side].clone() {
                options[side].push(self.add(g, option_of_h));
            }
        }
        let sum = self.game(options);
        *self.sums.entry((g, h)).or_insert(sum)
    }

    /// The inverse of `number`: the units that a canonical form is worth. `None` if the game is not a number.
    pub(crate) fn value(&self, game: Id) -> Option<i64> {
        match [&self.games[game][0][..], &self.games[game][1][..]] {
            [[], []] => Some(0),
            [&[left], []] => Some(self.value(left)? + UNIT),
            [[], &[right]] => Some(self.value(right)? - UNIT),
            [&[left], &[right]] => {
                let left_value = self.value(left)?;
                let right_value = self.value(right)?;
                if left_value < right_value { Some((left_value + right_value) / 2) } else { None }
            }
            _ => None,
        }
    }

    /// The height of the game's tree: the most moves that can be made in it, if the players need not take turns.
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
        let mut tables = [0, 1].map(|side| self.scaffold(game, side));
        // The walls follow the scaffolds up to the row where they meet, and stay at the mean from there on.
        let meeting = (0..).find(|&row| tables[0][row] <= tables[1][row]).unwrap();
        let mean = tables[0][meeting];
        assert_eq!(mean, tables[1][meeting], "the table is too coarse");
        tables.iter_mut().for_each(|table| table[meeting..].fill(mean));
        let walls = Rc::new(Walls { tables, mean, temperature: meeting as i64 - UNIT });
        Rc::clone(self.walls.entry(game).or_insert(walls))
    }

    /// For each tax, the best that the side gets by moving and paying that tax.
    ///
    /// In an integer at least one side has no move, so both scaffolds are defined as the integer itself. A fraction
    /// needs no such rule, since both sides can move: the scaffolds of 1/2 = `{0 | 1}` meet at 1/2, at a tax of −1/2.
    fn scaffold(&mut self, game: Id, side: usize) -> Vec<i64> {
        if let Some(integer) = self.value(game).filter(|value| value % UNIT == 0) {
            return vec![integer; (TOP + UNIT) as usize];
        }
        let options: Vec<_> = self.games[game][side].clone().into_iter().map(|option| self.walls(option)).collect();
        let mut table = Vec::new();
        for tax in -UNIT..TOP {
            let before_tax = best(side, options.iter().map(|walls| walls.at(1 - side, tax))).unwrap();
            table.push(if side == 0 { before_tax - tax } else { before_tax + tax });
        }
        table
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
