//! Plain Go on a whole small board. It knows nothing of regions or of games.
//!
//! Two passes in a row end play. The score is then the number of points that Black owns, less White's number.
//!
//! A *chain* of stones is a connected set of one colour. A chain is *dead*, and is captured, if it touches no empty
//! point.
//!
//! The top row lies along the edge of the board. The left column, the right column and the bottom row are the *frame*.
//! A stone on the frame cannot be captured, and nor can any stone in its chain.
//!
//! A *seki* is a standoff: some point belongs to nobody, and yet neither player gains by playing on.

use std::collections::HashMap;

const MOST_POSITIONS: usize = 400;
/// The index of the starting position among all those that can arise.
const START: usize = 0;
/// More than any score.
const HUGE: i64 = 99;

/// The score of one position under best play. The first index is the player to move: 0 for Black and 1 for White.
/// The second is `AFTER_STONE` or `AFTER_PASS`, for what the last move was.
type Scores = [[i64; 2]; 2];
const AFTER_STONE: usize = 0;
const AFTER_PASS: usize = 1;

/// What a point may hold.
pub(crate) const BLACK: i8 = 1;
pub(crate) const WHITE: i8 = -1;
pub(crate) const EMPTY: i8 = 0;

/// What each point holds, row by row: 1 for Black, −1 for White and 0 for empty.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub(crate) struct Position {
    pub(crate) width: usize,
    pub(crate) points: Vec<i8>,
}

/// A connected set of stones of one colour, or a connected set of empty points.
struct Chain {
    points: Vec<usize>,
    /// What is on each point that borders the chain.
    colours_beside: Vec<i8>,
}

impl Position {
    /// Its rows as they are typed in a `goban` block, under the board's top edge.
    pub(crate) fn diagram(&self) -> String {
        let symbol = |&colour: &i8| match colour {
            BLACK => 'X',
            WHITE => 'O',
            _ => '.',
        };
        let mut text = "$$ --\n".to_owned();
        for row in self.points.chunks(self.width) {
            text += &format!("$$ {}\n", String::from_iter(row.iter().map(symbol)));
        }
        text
    }

    pub(crate) fn neighbours(&self, point: usize) -> impl Iterator<Item = usize> + use<> {
        let column = point % self.width;
        let left = (column > 0).then(|| point - 1);
        let right = (column + 1 < self.width).then(|| point + 1);
        let above = (point >= self.width).then(|| point - self.width);
        let below = (point + self.width < self.points.len()).then(|| point + self.width);
        [left, right, above, below].into_iter().flatten()
    }

    fn is_on_frame(&self, point: usize) -> bool {
        [0, self.width - 1].contains(&(point % self.width)) || point + self.width >= self.points.len()
    }

    fn chain(&self, point: usize) -> Chain {
        let mut points = vec![point];
        let mut colours_beside = Vec::new();
        let mut done = 0;
        while done < points.len() {
            for next in self.neighbours(points[done]) {
                if self.points[next] != self.points[point] {
                    colours_beside.push(self.points[next]);
                } else if !points.contains(&next) {
                    points.push(next);
                }
            }
            done += 1;
        }
        Chain { points, colours_beside }
    }

    pub(crate) fn reaches_frame(&self, stone: usize) -> bool {
        self.chain(stone).points.iter().any(|&point| self.is_on_frame(point))
    }

    pub(crate) fn is_dead(&self, point: usize) -> bool {
        let touches_empty_point = self.chain(point).colours_beside.contains(&0);
        self.points[point] != 0 && !touches_empty_point && !self.reaches_frame(point)
    }

    /// Places a stone, and removes the enemy chains that are then dead. `None` if the stone's own chain is left dead,
    /// since such a move is illegal.
    pub(crate) fn play(&self, point: usize, colour: i8) -> Option<Self> {
        let mut next = self.clone();
        next.points[point] = colour;
        for other in self.neighbours(point) {
            if next.points[other] == -colour && next.is_dead(other) {
                for stone in next.chain(other).points {
                    next.points[stone] = 0;
                }
            }
        }
        (!next.is_dead(point)).then_some(next)
    }

    /// The position after each legal move of this colour.
    fn options(&self, colour: i8) -> impl Iterator<Item = Self> {
        let empty_points = (0..self.points.len()).filter(|&point| self.points[point] == 0);
        empty_points.filter_map(move |point| self.play(point, colour))
    }

    /// Whether the stone stays on the board however many moves in a row the enemy makes.
    pub(crate) fn is_safe(&self, stone: usize) -> bool {
        let enemy = -self.points[stone];
        self.options(enemy).all(|next| next.points[stone] != 0 && next.is_safe(stone))
    }

    /// 1 for Black, −1 for White and 0 for nobody.
    /// A player owns their stones, and any empty area that only they border.
    fn owner(&self, point: usize) -> i64 {
        if self.points[point] != 0 {
            return self.points[point].into();
        }
        let beside = self.chain(point).colours_beside;
        i64::from(beside.contains(&1)) - i64::from(beside.contains(&-1))
    }

    /// The score with Black first and with White first. `None` if there are too many positions, if endless play could
    /// affect the score, or if a seki can arise.
    pub(crate) fn scores(&self) -> Option<[i64; 2]> {
        let nodes = self.reachable()?;
        // Endless play is counted first as a win for Black, and then as a win for White.
        let high = best_scores(&nodes, HUGE);
        let low = best_scores(&nodes, -HUGE);
        let endless_play_matters = high[START] != low[START];
        let has_seki = nodes.iter().zip(&high).any(|(node, scores)| node.is_seki(scores));
        if endless_play_matters || has_seki {
            return None;
        }
        let [black_first, white_first] = high[START];
        Some([black_first[AFTER_STONE], white_first[AFTER_STONE]])
    }

    /// A node for every position that can arise, starting with this position. `None` if there are too many.
    fn reachable(&self) -> Option<Vec<Node>> {
        let mut found = vec![self.clone()];
        let mut ids = HashMap::from([(self.clone(), START)]);
        let mut nodes = Vec::new();
        while nodes.len() < found.len() {
            if found.len() > MOST_POSITIONS {
                return None;
            }
            let position = found[nodes.len()].clone();
            let mut id_of = |next: Self| {
                *ids.entry(next.clone()).or_insert_with(|| {
                    found.push(next);
                    found.len() - 1
                })
            };
            let options = [1, -1].map(|colour| position.options(colour).map(&mut id_of).collect());
            let owners = (0..position.points.len()).map(|point| position.owner(point)).collect();
            nodes.push(Node { options, owners });
        }
        Some(nodes)
    }
}

/// What scoring needs to know of a position.
struct Node {
    /// Black's options and then White's, as indices in the list of nodes.
    options: [Vec<usize>; 2],
    /// The owner of each point.
    owners: Vec<i64>,
}

impl Node {
    fn score_if_ended(&self) -> i64 {
        self.owners.iter().sum()
    }

    fn is_seki(&self, scores: &Scores) -> bool {
        self.owners.contains(&0) && scores.iter().flatten().all(|&score| score == self.score_if_ended())
    }
}

/// The scores of each node, if play that never ends scores `endless`. Every score starts as `endless`, and minimax is
/// repeated until no score changes.
fn best_scores(nodes: &[Node], endless: i64) -> Vec<Scores> {
    let mut scores = vec![[[endless; 2]; 2]; nodes.len()];
    loop {
        let before = scores.clone();
        for (id, node) in nodes.iter().enumerate().rev() {
            for last_move in [AFTER_PASS, AFTER_STONE] {
                for (mover, opponent) in [(0, 1), (1, 0)] {
                    let by_passing =
                        if last_move == AFTER_PASS { node.score_if_ended() } else { scores[id][opponent][AFTER_PASS] };
                    let by_playing = node.options[mover].iter().map(|&next| scores[next][opponent][AFTER_STONE]);
                    scores[id][mover][last_move] = crate::naive::best(mover, by_playing.chain([by_passing])).unwrap();
                }
            }
        }
        if scores == before {
            return scores;
        }
    }
}
