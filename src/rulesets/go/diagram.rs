//! The `$$` diagrams of Sensei's Library, as people paste them.

use crate::diagnostic::{Diagnostic, Excerpt, Span, counted};
use crate::solver::Player::{self, Left as Black, Right as White};

const LETTERS: &str = "ABCDEFGHJKLMNOPQRSTUVWXYZ";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mark {
    Star,
    Circle,
    Square,
    Triangle,
    Cross,
    Letter(char),
    /// From 1 to 10.
    Move(usize),
}

/// One point, as it is drawn.
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    pub(crate) stone: Option<Player>,
    pub(crate) mark: Option<Mark>,
    pub(crate) symbol: char,
    pub(super) span: Span,
}

pub(crate) struct Diagram {
    pub(crate) title: String,
    pub(crate) width: usize,
    /// Row by row, from the top.
    pub(crate) spots: Vec<Spot>,
    /// Whether the top, the bottom, the left and the right are the edge of the board.
    pub(crate) edges: [bool; 4],
    pub(crate) has_coordinates: bool,
    /// The number that the move written `1` carries.
    pub(crate) first_number: usize,
    pub(crate) first: Player,
    /// The side of the whole board, which places a corner's coordinates.
    size: usize,
}

impl Diagram {
    /// `lines` start with `$$`, or are the tags `[go]` and `[/go]`.
    pub(crate) fn read(lines: &[Excerpt<'_>]) -> Result<Self, Diagnostic> {
        let lines: Vec<Excerpt<'_>> =
            lines.iter().filter_map(|&line| content(line).transpose()).collect::<Result<_, _>>()?;
        let mut diagram = Self {
            title: String::new(),
            width: 0,
            spots: Vec::new(),
            edges: [false; 4],
            has_coordinates: false,
            first_number: 1,
            first: Black,
            size: 19,
        };
        let has_header = !lines.is_empty() && diagram.read_header(&lines)?;
        for line in lines.iter().skip(usize::from(has_header)).map(|line| line.trim()) {
            if diagram.edges[1] {
                return Err(Diagnostic::error("this line is below the edge of the board").at(line.span()));
            }
            if line.text.contains('-') && line.text.chars().all(|c| c.is_whitespace() || "-+|".contains(c)) {
                diagram.edges[usize::from(!diagram.spots.is_empty())] = true;
            } else {
                diagram.read_row(line)?;
            }
        }
        if diagram.spots.is_empty() {
            return Err(Diagnostic::error("this diagram has no rows")
                .help("write each row after `$$`, with `X` for Black, `O` for White and `.` for an empty point"));
        }
        Ok(diagram)
    }

    /// `$$Bcm1 A title`. Without flags, a first line is a title if it has a word in it and cannot be a row.
    fn read_header(&mut self, lines: &[Excerpt<'_>]) -> Result<bool, Diagnostic> {
        let line = lines[0].text;
        let (flags, title) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let rest = flags.strip_prefix(['B', 'W']).unwrap_or(flags);
        let (size, number) =
            rest.trim_start_matches('c').split_once('m').unwrap_or((rest.trim_start_matches('c'), "1"));
        let is_row = flags.len() == 1
            && title.split_whitespace().count() > 1
            && title.split_whitespace().all(|word| word.len() == 1);
        match (if size.is_empty() { Ok(19) } else { size.parse() }, number.parse::<u16>()) {
            (Ok(size @ 1..=25), Ok(number)) if !flags.is_empty() && !is_row => {
                (self.size, self.first_number, self.has_coordinates) = (size, number.into(), rest.starts_with('c'));
                self.first = if flags.starts_with('W') { White } else { Black };
                self.title = title.trim().to_owned();
                Ok(true)
            }
            _ => {
                let breadth = |line: &str| line.chars().filter(|&c| !c.is_whitespace() && c != '|').count();
                let has_gaps = |line: &str| line.trim().contains(char::is_whitespace);
                let has_word = line
                    .split_whitespace()
                    .any(|word| word.chars().filter(|c| c.is_alphabetic()).count() >= 2 && !word.contains('|'));
                let fits = lines.get(1).is_none_or(|next| {
                    breadth(next.text) == breadth(line) && !next.text.contains('-') && !has_gaps(line)
                });
                let is_stones = line.chars().all(|c| c.is_whitespace() || "XO.,".contains(c));
                if !has_word && !flags.starts_with(['B', 'W']) || fits || is_stones || is_row {
                    return Ok(false);
                }
                if !flags.is_empty() {
                    let error = Diagnostic::error(format!("`{flags}` is not the flags of a header"))
                        .at(lines[0].slice(0..flags.len()).span());
                    return Err(
                        error.help("write them as in `$$Wc9m21 A title`; a title by itself needs a space after `$$`")
                    );
                }
                self.title = line.trim().to_owned();
                Ok(true)
            }
        }
    }

    fn read_row(&mut self, line: Excerpt<'_>) -> Result<(), Diagnostic> {
        let symbols = line.text.char_indices().filter(|(_, c)| !c.is_whitespace());
        let mut symbols: Vec<(char, Span)> =
            symbols.map(|(at, c)| (c, line.slice(at..at + c.len_utf8()).span())).collect();
        let has_left = symbols.first().is_some_and(|&(c, _)| c == '|');
        let has_right = symbols.len() > 1 && symbols.pop_if(|(c, _)| *c == '|').is_some();
        let row = symbols[usize::from(has_left)..]
            .iter()
            .map(|&(symbol, span)| spot(symbol, span, self.first))
            .collect::<Result<Vec<_>, _>>()?;
        if self.spots.is_empty() {
            (self.width, self.edges[2], self.edges[3]) = (row.len(), has_left, has_right);
        }
        if row.len() != self.width {
            let place = row.get(self.width).or(row.last()).map_or(line.span(), |spot| spot.span);
            return Err(Diagnostic::error(format!(
                "this row has {}, and the first has {}",
                counted(row.len(), "point"),
                self.width
            ))
            .at(place));
        }
        if [has_left, has_right] != self.edges[2..] {
            return Err(Diagnostic::error("this row does not have the same edges as the first")
                .at(line.span())
                .help("put a `|` on the same sides of every row"));
        }
        if self.width > LETTERS.len() || self.spots.len() >= self.width.max(1) * LETTERS.len() {
            return Err(Diagnostic::error(format!("a diagram may have {} rows and as many columns", LETTERS.len()))
                .at(line.span()));
        }
        self.spots.extend(row);
        Ok(())
    }

    pub(crate) fn height(&self) -> usize {
        self.spots.len() / self.width
    }

    /// Counted from the picture's lower left, unless the opposite edge shows where it lies on the board.
    pub(crate) fn coordinates(&self, point: usize) -> (char, usize) {
        let [top, bottom, left, right] = self.edges;
        let skipped = |is_far: bool, length: usize| if is_far { self.size.saturating_sub(length) } else { 0 };
        let column = point % self.width + skipped(right && !left, self.width);
        (
            char::from(LETTERS.as_bytes()[column]),
            self.height() - point / self.width + skipped(top && !bottom, self.height()),
        )
    }

    pub(crate) fn name(&self, point: usize) -> String {
        let (column, row) = self.coordinates(point);
        format!("{column}{row}")
    }

    /// The points with this symbol or move number, or at these coordinates.
    pub(crate) fn named(&self, word: &str) -> Vec<usize> {
        let is_meant = |&point: &usize| {
            let is_numbered = matches!(self.spots[point].mark, Some(Mark::Move(number)) if word.parse() == Ok(self.first_number + number - 1));
            is_numbered || word.chars().eq([self.spots[point].symbol]) || word.eq_ignore_ascii_case(&self.name(point))
        };
        (0..self.spots.len()).filter(is_meant).collect()
    }

    /// Its rows and edges in one spelling.
    pub(crate) fn rows(&self) -> Vec<String> {
        let [top, bottom, left, right] = self.edges;
        let bar = |is_edge: bool| if is_edge { "|" } else { "" };
        let rows = self.spots.chunks(self.width).map(|row| {
            format!("{}{}{}", bar(left), row.iter().map(|spot| spot.symbol).collect::<String>(), bar(right))
        });
        let border = |is_edge: bool| is_edge.then(|| "--".to_owned());
        border(top).into_iter().chain(rows).chain(border(bottom)).collect()
    }
}

/// What follows the `$$`. `None` for a line that holds nothing, or only a link.
fn content(line: Excerpt<'_>) -> Result<Option<Excerpt<'_>>, Diagnostic> {
    let line = line.trim();
    let line = line.slice(0..line.text.strip_suffix("[/go]").map_or(line.text.len(), str::len));
    let line = line.skip(if line.text.starts_with("[go]") { 4 } else { 0 }).trim();
    match line.text.strip_prefix("$$").map(str::trim) {
        Some(rest) => Ok((!rest.is_empty() && !rest.starts_with('[')).then(|| line.skip(2))),
        None if line.text.is_empty() => Ok(None),
        None => Err(Diagnostic::error("a line of a diagram starts with `$$`").at(line.span())),
    }
}

fn spot(symbol: char, span: Span, first: Player) -> Result<Spot, Diagnostic> {
    let shapes = [("BWC", Mark::Circle), ("#@S", Mark::Square), ("YQT", Mark::Triangle), ("ZPM", Mark::Cross)];
    let shaped = shapes
        .into_iter()
        .find_map(|(symbols, mark)| Some(([Some(Black), Some(White), None][symbols.find(symbol)?], Some(mark))));
    let (stone, mark) = match (symbol, symbol.to_digit(10)) {
        ('X', _) => (Some(Black), None),
        ('O', _) => (Some(White), None),
        ('.', _) => (None, None),
        (',', _) => (None, Some(Mark::Star)),
        ('a'..='z', _) => (None, Some(Mark::Letter(symbol))),
        (_, Some(digit)) => (
            Some(if digit % 2 == 1 { first } else { first.opponent() }),
            Some(Mark::Move(if digit == 0 { 10 } else { digit as usize })),
        ),
        _ => shaped.ok_or_else(|| {
            let error = Diagnostic::error(format!("`{symbol}` is no point of a diagram")).at(span);
            error.note(
                "the symbols are `X O . ,`, digits, small letters, and the marks `B W C`, `# @ S`, `Y Q T` and `Z P M`",
            )
        })?,
    };
    Ok(Spot { stone, mark, symbol, span })
}
