//! A picture of a Go board or of a part of one: its stones and marks, and the names of its points.

use std::collections::{BTreeMap, BTreeSet};

use crate::diagnostic::Span;
use crate::solver::Player::{self, Left as Black, Right as White};

/// The names of the columns. Go players leave out the I.
const LETTERS: &str = "ABCDEFGHJKLMNOPQRSTUVWXYZ";

/// The width of the smallest board that has *star points*, the dots that are printed on it.
const SMALLEST_WITH_STARS: usize = 9;
/// From this width on they lie on the fourth line from the edge, and not on the third.
const SMALLEST_WITH_DEEP_STARS: usize = 12;
/// From this width on there is one at the middle of each side.
const SMALLEST_WITH_SIDE_STARS: usize = 15;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mark {
    /// One of the dots that are printed on a board.
    Star,
    Circle,
    Square,
    Triangle,
    Cross,
    Letter(char),
    /// Any other text, which is among the diagram's labels.
    Label,
    /// A move, with its typed number, which is from 1 to 10. The diagram may draw a higher number on it.
    Move(usize),
    /// A point on which anything may stand.
    Unknown,
    /// A gap in the picture.
    Blank,
}

/// One point, as it is drawn.
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    pub(crate) stone: Option<Player>,
    pub(crate) mark: Option<Mark>,
    /// The character for it in the diagrams of Sensei's Library, a wiki on Go.
    pub(crate) symbol: char,
    /// Where it was typed, if it was.
    pub(super) span: Span,
}

/// Which sides of the picture are the edge of the board.
#[derive(Clone, Copy, Default)]
pub(crate) struct Edges {
    pub(crate) top: bool,
    pub(crate) bottom: bool,
    pub(crate) left: bool,
    pub(crate) right: bool,
}

/// An arrow between two points. Without a head it is a plain line.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Arrow {
    pub(crate) from: usize,
    pub(crate) to: usize,
    pub(crate) has_head: bool,
}

/// A *point* of a diagram is an index into its spots.
#[derive(Clone)]
pub(crate) struct Diagram {
    pub(crate) title: String,
    pub(crate) width: usize,
    /// Row by row, from the top.
    pub(crate) spots: Vec<Spot>,
    /// The text at each point that has a [`Mark::Label`].
    pub(crate) labels: BTreeMap<usize, String>,
    pub(crate) arrows: BTreeSet<Arrow>,
    pub(crate) edges: Edges,
    pub(crate) has_coordinates: bool,
    /// The number that is drawn on the first move. If this is 51, moves typed as 1, 2, 3 are drawn as 51, 52, 53.
    pub(crate) first_number: usize,
    /// Who plays the first move.
    pub(crate) first: Player,
    /// How many columns and rows of the board lie outside the picture. Its coordinates start after those.
    pub(super) columns_to_the_left: usize,
    pub(super) rows_below: usize,
}

/// What Go players call a player.
pub(crate) fn colour(player: Player) -> &'static str {
    if player == Black { "Black" } else { "White" }
}

impl Spot {
    /// Whether the picture says what stands there.
    pub(crate) fn is_shown(&self) -> bool {
        !matches!(self.mark, Some(Mark::Unknown | Mark::Blank))
    }

    /// A spot that was not typed. It gets the symbol that would have been typed for it.
    fn new(stone: Option<Player>, mark: Option<Mark>) -> Self {
        let [on_black, on_white, on_empty] = match mark {
            Some(Mark::Star) => ['X', 'O', ','],
            Some(Mark::Circle) => ['B', 'W', 'C'],
            Some(Mark::Square) => ['#', '@', 'S'],
            Some(Mark::Triangle) => ['Y', 'Q', 'T'],
            Some(Mark::Cross) => ['Z', 'P', 'M'],
            Some(Mark::Letter(letter)) => ['X', 'O', letter],
            _ => ['X', 'O', '.'],
        };
        let symbol = match stone {
            Some(Black) => on_black,
            Some(White) => on_white,
            None => on_empty,
        };
        Self { stone, mark, symbol, span: Span::default() }
    }
}

impl Diagram {
    pub(super) fn with_no_rows() -> Self {
        Self {
            title: String::new(),
            width: 0,
            spots: Vec::new(),
            labels: BTreeMap::new(),
            arrows: BTreeSet::new(),
            edges: Edges::default(),
            has_coordinates: false,
            first_number: 1,
            first: Black,
            columns_to_the_left: 0,
            rows_below: 0,
        }
    }

    /// A whole board, with its star points and coordinates.
    pub(super) fn empty_board(width: usize, height: usize) -> Self {
        let mut spots = vec![Spot::new(None, None); width * height];
        for point in star_points(width, height) {
            spots[point] = Spot::new(None, Some(Mark::Star));
        }
        let edges = Edges { top: true, bottom: true, left: true, right: true };
        Self { width, spots, edges, has_coordinates: true, ..Self::with_no_rows() }
    }

    /// The stone replaces any mark there, such as a star point.
    pub(super) fn put_stone(&mut self, point: usize, player: Player) {
        self.spots[point] = Spot::new(Some(player), None);
    }

    /// The mark replaces any other mark or label there.
    pub(super) fn set_mark(&mut self, point: usize, mark: Mark) {
        self.spots[point] = Spot::new(self.spots[point].stone, Some(mark));
        self.labels.remove(&point);
    }

    /// One small letter on an empty point is kept as a letter, since a typed diagram can have those too.
    pub(super) fn set_label(&mut self, point: usize, text: &str) {
        match text.parse::<char>() {
            Ok(letter @ 'a'..='z') if self.spots[point].stone.is_none() => self.set_mark(point, Mark::Letter(letter)),
            _ if text.is_empty() => {}
            _ => {
                self.set_mark(point, Mark::Label);
                self.labels.insert(point, text.to_owned());
            }
        }
    }

    pub(crate) fn height(&self) -> usize {
        self.spots.len() / self.width
    }

    /// The points beside one, as far as the picture goes.
    pub(super) fn neighbours(&self, point: usize) -> impl Iterator<Item = usize> + use<> {
        let column = point % self.width;
        let above = point.checked_sub(self.width);
        let below = Some(point + self.width).filter(|&below| below < self.spots.len());
        let left = (column > 0).then(|| point - 1);
        let right = (column + 1 < self.width).then_some(point + 1);
        [above, below, left, right].into_iter().flatten()
    }

    /// Whether the point borders on a part of the board that the picture does not show.
    pub(super) fn is_on_frame(&self, point: usize) -> bool {
        let column = point % self.width;
        let row = point / self.width;
        let is_in_open_row = (row == 0 && !self.edges.top) || (row + 1 == self.height() && !self.edges.bottom);
        let is_in_open_column = (column == 0 && !self.edges.left) || (column + 1 == self.width && !self.edges.right);
        is_in_open_row || is_in_open_column || self.neighbours(point).any(|beside| !self.spots[beside].is_shown())
    }

    /// The letter of the point's column, and the number of its row. Rows count from 1, at the bottom of the board.
    pub(crate) fn coordinates(&self, point: usize) -> (char, usize) {
        let column = self.columns_to_the_left + point % self.width;
        let row = self.rows_below + self.height() - point / self.width;
        (char::from(LETTERS.as_bytes()[column]), row)
    }

    pub(crate) fn name(&self, point: usize) -> String {
        let (column, row) = self.coordinates(point);
        format!("{column}{row}")
    }

    pub(super) fn point_at(&self, coordinates: &str) -> Option<usize> {
        (0..self.spots.len()).find(|&point| coordinates.eq_ignore_ascii_case(&self.name(point)))
    }

    /// The points with this label, or else with this symbol or move number, or at these coordinates.
    pub(crate) fn named(&self, word: &str) -> Vec<usize> {
        let labelled: Vec<usize> = self.labels.keys().copied().filter(|point| self.labels[point] == word).collect();
        if !labelled.is_empty() {
            return labelled;
        }
        (0..self.spots.len()).filter(|&point| self.is_named(point, word)).collect()
    }

    fn is_named(&self, point: usize, word: &str) -> bool {
        let is_its_number = self.move_number(point).is_some_and(|number| word.parse() == Ok(number));
        let is_its_symbol = word.chars().eq([self.spots[point].symbol]);
        is_its_number || is_its_symbol || word.eq_ignore_ascii_case(&self.name(point))
    }

    /// The number that is drawn on a numbered move.
    pub(crate) fn move_number(&self, point: usize) -> Option<usize> {
        match self.spots[point].mark {
            Some(Mark::Move(written)) => Some(self.first_number + written - 1),
            _ => None,
        }
    }

    /// Its rows and edges as text, which is the same however the diagram was typed.
    pub(crate) fn rows(&self) -> Vec<String> {
        let left = if self.edges.left { "|" } else { "" };
        let right = if self.edges.right { "|" } else { "" };
        let mut rows = Vec::new();
        if self.edges.top {
            rows.push("--".to_owned());
        }
        for row in self.spots.chunks(self.width) {
            let symbols: String = row.iter().map(|spot| spot.symbol).collect();
            rows.push(format!("{left}{symbols}{right}"));
        }
        if self.edges.bottom {
            rows.push("--".to_owned());
        }
        rows
    }
}

/// The dots of a square board: one near each corner, one at the centre if there is a centre, and on a large board one
/// at the middle of each side.
fn star_points(width: usize, height: usize) -> Vec<usize> {
    if width != height || width < SMALLEST_WITH_STARS {
        return Vec::new();
    }
    // Lines count from 0 here, so these are the third and the fourth.
    let from_edge = if width < SMALLEST_WITH_DEEP_STARS { 2 } else { 3 };
    // There is a dot wherever two of these lines cross.
    let mut lines = vec![from_edge, width - 1 - from_edge];
    let mut points = Vec::new();
    let has_centre = width % 2 == 1;
    if has_centre && width >= SMALLEST_WITH_SIDE_STARS {
        lines.push(width / 2);
    } else if has_centre {
        let centre = width * height / 2;
        points.push(centre);
    }
    for row in &lines {
        points.extend(lines.iter().map(|column| row * width + column));
    }
    points
}
