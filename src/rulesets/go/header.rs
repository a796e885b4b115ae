//! The line above a diagram's rows, as in `$$Wc9m21 A title`, and how to tell it from a row.
//!
//! In that example `Wc9m21` is the *flags*: White plays first, coordinates are shown, the board has 9 lines, and the
//! first move is number 21.
//!
//! In a row, `X` and `O` are stones, `.` and `,` are empty points, and `|` is the edge of the board. A small letter
//! labels a point, and a digit is a numbered move. The top or bottom edge is a line of `-`, with `+` for its corners.
//!
//! *Prose letters* are two small letters side by side, such as `ko`, which suggest a title. A letter followed by the
//! next in the alphabet, as in `ab`, does not count, since the labels on points run in order.

use crate::diagnostic::{Diagnostic, Excerpt};
use crate::solver::Player::{self, Left as Black, Right as White};

/// The most rows, and the most columns: there are no more letters to name them.
pub(super) const MAX_SIDE: usize = 25;

/// Points whose contents the diagram does not show. `?` may be a stone or empty, and `_` is left out of the picture.
const HIDDEN_POINTS: [char; 2] = ['?', '_'];
/// Black stones, White stones and empty points that carry a circle, a square, a triangle or a cross.
const MARKED_POINTS: &str = "BWC#@SYQTZPM";

pub(super) struct Header {
    pub(super) title: String,
    /// Who plays move 1.
    pub(super) first: Player,
    pub(super) has_coordinates: bool,
    /// The side of the whole board.
    pub(super) size: usize,
    /// The number that the move written `1` carries.
    pub(super) first_number: usize,
}

impl Default for Header {
    fn default() -> Self {
        Self { title: String::new(), first: Black, has_coordinates: false, size: 19, first_number: 1 }
    }
}

/// What a first line is, if it does not start with valid flags.
enum Reading {
    Row,
    Title,
    /// There is no telling, so the author gets an error.
    Either,
}

impl Header {
    /// `lines` are a diagram's, each without its `$$`. `None` if the first is a row or an edge.
    pub(super) fn read(lines: &[Excerpt<'_>]) -> Result<Option<Self>, Diagnostic> {
        let Some(&line) = lines.first() else { return Ok(None) };
        if is_spaced_row(line.text) {
            return Ok(None);
        }
        // Flags touch the `$$`. A title by itself has a space before it, which leaves `prefix` empty.
        let (prefix, title) = line.text.split_once(char::is_whitespace).unwrap_or((line.text, ""));
        if let Some(header) = Self::from_flags(prefix) {
            return Ok(Some(Self { title: title.trim().to_owned(), ..header }));
        }
        let Some(next) = lines.get(1) else { return Ok(None) };
        match reading(line.text, next.text) {
            Reading::Row => Ok(None),
            Reading::Either => Err(Diagnostic::error("this line could be the first row, or a title")
                .at(line.trim().span())
                .help("put a space between each two points of a row; start a title with `$$B` and a space")),
            Reading::Title if prefix.is_empty() => Ok(Some(Self { title: title.trim().to_owned(), ..Self::default() })),
            // The title starts where only flags may stand, as in `$$Sente`.
            Reading::Title => Err(Diagnostic::error(format!("`{prefix}` is not the flags of a header"))
                .at(line.slice(0..prefix.len()).span())
                .help("write them as in `$$Wc9m21 A title`; a title by itself needs a space after `$$`")),
        }
    }

    /// Each flag is optional. In order they are `B` or `W`, `c`, the board's size, and `m` with a move's number.
    fn from_flags(flags: &str) -> Option<Self> {
        if flags.is_empty() {
            return None;
        }
        let mut header = Self::default();
        if flags.starts_with('W') {
            header.first = White;
        }
        let after_player = flags.strip_prefix(['B', 'W']).unwrap_or(flags);
        header.has_coordinates = after_player.starts_with('c');
        let numbers = after_player.trim_start_matches('c');
        let (size, first_number) = numbers.split_once('m').unwrap_or((numbers, "1"));
        if !size.is_empty() {
            header.size = size.parse().ok().filter(|size| (1..=MAX_SIDE).contains(size))?;
        }
        header.first_number = first_number.parse::<u16>().ok()?.into();
        Some(header)
    }
}

/// Whether a first line is a row or a title. Most letters and all digits can stand for points, so only the look of the
/// line, and of the `next`, can tell. The surest signs are tried first.
fn reading(line: &str, next: &str) -> Reading {
    // `XX.O`
    if points(line).all(is_plain_point) {
        return Reading::Row;
    }
    // `|XabO` above `|XXXO`
    if has_same_edge(line, next) {
        return reading_beside_edge(line);
    }
    // `123` is a row of three numbered moves if the next line is `XXO`, but a title if the next line is `X X O`.
    if is_number(line) {
        return if is_shaped_like_next_row(line, next) { Reading::Row } else { Reading::Title };
    }
    // `??XO` above `XXXO`
    if has_hidden_points(line) && is_shaped_like_next_row(line, next) {
        return Reading::Row;
    }
    // `B99` may be meant as flags, although no board has 99 lines.
    let may_be_mistyped_flags = line.starts_with(['B', 'W']);
    if has_grouped_letters(line) || may_be_mistyped_flags {
        return reading_of_letters(line, next);
    }
    // `3/4` is a title, and `.1a.` is a row.
    if is_formula(line) { Reading::Title } else { Reading::Row }
}

/// A line that shares the board's edge with the next is a row, unless it has words with spaces, as `| Black wins` does.
fn reading_beside_edge(line: &str) -> Reading {
    let inside = line.trim().trim_matches('|');
    if has_grouped_letters(inside) && has_gaps(inside) { Reading::Either } else { Reading::Row }
}

/// For a line whose letters could be words, flags or points.
fn reading_of_letters(line: &str, next: &str) -> Reading {
    if !is_well_formed_row(line, next) {
        // `Black to play` is a title, but `X X XB X` may be a mistyped row, with a symbol too many.
        return if is_mostly_plain_points(line) { Reading::Either } else { Reading::Title };
    }
    if has_gaps(line) {
        // `Bad ko` is a title, but `X ab O` may be a row that lacks a space.
        let looks_like_prose = !is_mostly_plain_points(line) && has_prose_letters(line);
        return if looks_like_prose { Reading::Title } else { Reading::Either };
    }
    if starts_as_a_word(line.trim()) {
        // The rows of a diagram are spaced alike. So `Sente` is a title if the next line is `X X X X O`, but may be a
        // row if the next line is `XXXXO`.
        return if has_gaps(next) { Reading::Title } else { Reading::Either };
    }
    // `XabO`
    Reading::Row
}

/// Whether a line has only symbols that a row may have, and as many as the `next` line. A question, such as
/// `Sente?`, does not count.
fn is_well_formed_row(line: &str, next: &str) -> bool {
    // A line of `-` is taken for the top edge of the board, and no row can stand above that.
    let is_above_top_edge = next.contains('-');
    let is_as_wide = !is_above_top_edge && points(line).count() == points(next).count();
    let is_question = line.trim().ends_with('?') && has_prose_letters(line);
    is_as_wide && !is_question && points(line).all(|c| is_point(c) || HIDDEN_POINTS.contains(&c))
}

/// Whether a line is a well-formed row, and is also spaced as the `next` is: both have gaps, or neither has.
fn is_shaped_like_next_row(line: &str, next: &str) -> bool {
    is_well_formed_row(line, next) && has_gaps(line) == has_gaps(next)
}

/// Whether a line has a `?` or a `_` that stands for a point. In prose they are only punctuation.
fn has_hidden_points(line: &str) -> bool {
    line.contains(HIDDEN_POINTS) && !has_prose_letters(line)
}

/// The characters of a line, but for its spaces and edges.
fn points(line: &str) -> impl Iterator<Item = char> {
    line.chars().filter(|&c| !c.is_whitespace() && c != '|')
}

/// A stone or an empty point, with no mark on it.
fn is_plain_point(symbol: char) -> bool {
    "XO.,".contains(symbol)
}

/// A stone or an empty point, with or without a mark, a letter or a number.
fn is_point(symbol: char) -> bool {
    symbol.is_ascii_lowercase() || symbol.is_ascii_digit() || is_plain_point(symbol) || MARKED_POINTS.contains(symbol)
}

/// Whether both lines have the board's edge on the same side.
fn has_same_edge(line: &str, next: &str) -> bool {
    let line = line.trim();
    let next = next.trim();
    (line.starts_with('|') && next.starts_with('|')) || (line.ends_with('|') && next.ends_with('|'))
}

/// Whether it has a space anywhere but at its ends.
fn has_gaps(line: &str) -> bool {
    line.trim().contains(char::is_whitespace)
}

/// Three or more single symbols, with spaces between them.
fn is_spaced_row(line: &str) -> bool {
    line.split_whitespace().count() >= 3 && line.split_whitespace().all(|word| word.len() == 1)
}

/// Whether more than half of its symbols are plain points, with at least one stone among them.
fn is_mostly_plain_points(line: &str) -> bool {
    let plain_points = points(line).filter(|&c| is_plain_point(c)).count();
    line.contains(['X', 'O']) && 2 * plain_points > points(line).count()
}

/// `12` or `0.75`.
fn is_number(line: &str) -> bool {
    let is_digits = |text: &str| !text.is_empty() && text.chars().all(|c| c.is_ascii_digit());
    let (whole, fraction) = line.trim().split_once(['.', ',']).unwrap_or((line.trim(), "0"));
    is_digits(whole) && is_digits(fraction)
}

/// A title such as `-3/4`, `{2|0}` or `劫`. It has some symbol that is no point, and does not look like a row or an edge.
fn is_formula(line: &str) -> bool {
    let has_stones = line.contains(['X', 'O']);
    let has_empty_points = line.contains("..") || line.split_whitespace().any(|word| word == ".");
    let looks_like_row = has_stones || has_empty_points || line.trim_start().starts_with('|');
    let is_edge = points(line).all(|c| "-+".contains(c));
    !looks_like_row && !is_edge && !points(line).all(is_point)
}

/// Whether some word of the line has at least two letters. A word that touches an edge, such as `|Xab`, does not count.
fn has_grouped_letters(line: &str) -> bool {
    line.split_whitespace().any(|word| !word.contains('|') && word.chars().filter(|c| c.is_alphabetic()).count() >= 2)
}

/// Whether two small letters stand side by side, and the second is not the next in the alphabet.
fn has_prose_letters(line: &str) -> bool {
    let is_prose_pair = |a: u8, b: u8| a.is_ascii_lowercase() && b.is_ascii_lowercase() && b != a + 1;
    line.as_bytes().windows(2).any(|pair| is_prose_pair(pair[0], pair[1]))
}

/// Whether it starts as a word does, like `Sente` and unlike `XabO`.
fn starts_as_a_word(text: &str) -> bool {
    let letters = text.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
    // Many words start with `O`, but hardly any with `X`. A first `X` is therefore taken for a stone.
    !letters.starts_with('X') && has_prose_letters(letters) && letters.chars().skip(1).all(char::is_lowercase)
}
