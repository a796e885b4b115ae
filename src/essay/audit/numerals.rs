//! Finds the numbers and games in a piece of prose.

use std::ops::Range;

use super::exclusions::{Context, labels_and_dates};
use super::idioms::is_idiom;
use super::prose::OBJECT;
use crate::lang::number_words;
use crate::sorting::Arrange;

/// Stars and arrows. Each is a game by itself, and a number that touches one is part of a game, as in `2↑`.
const GAME_SIGNS: [char; 6] = ['∗', '↑', '↓', '⇑', '⇓', '±'];

/// What may stand between Left's options and Right's.
const BARS: [char; 4] = ['|', '∣', '‖', '∥'];

/// The commands of TeX that may be part of a number.
const ARITHMETIC: &str = "frac tfrac dfrac over sqrt binom times cdot div pm mp ast star uparrow downarrow Uparrow \
    Downarrow left right quad qquad dots ldots cdots approx sim mathbf mathrm boxed displaystyle";

/// What the author has *typed* into the prose, where it could have been computed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TypedKind {
    Number,
    Game,
    /// A relation in TeX that has no unknown, and yet was not understood.
    Relation,
    /// A code span such as `mean(A) is 4`. It would be checked only if it started with `=`, as in `= mean(A) is 4`.
    Claim,
}

impl TypedKind {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Number => "number",
            Self::Game => "game",
            Self::Relation => "relation",
            Self::Claim => "claim",
        }
    }
}

pub(super) struct Found {
    pub(super) kind: TypedKind,
    pub(super) range: Range<usize>,
}

/// The numbers and games in a text, in order and with no overlaps.
/// `context` says whether the text is a heading, which may start with the number of its section.
pub(super) fn find(text: &str, context: Context) -> Vec<Found> {
    // A byte is taken once it is part of something found. Dates and labels such as "Figure 3" could not have been
    // computed, so their bytes start out taken.
    let mut is_taken = vec![false; text.len()];
    for range in labels_and_dates(text, context) {
        is_taken[range].fill(true);
    }
    let mut spelt_out: Vec<Range<usize>> = number_words::find(text).into_iter().map(|number| number.range).collect();
    // Words such as "first" and "once" often count nothing.
    spelt_out.retain(|range| !is_idiom(text, range));
    let mut bare_games = Vec::new();
    let mut products = Vec::new();
    let mut in_digits = Vec::new();
    for run in digit_runs(text) {
        if is_game(&text[run.clone()]) {
            bare_games.push(run);
        } else if text[run.clone()].contains('×') {
            products.push(run);
        } else {
            in_digits.push(run);
        }
    }

    // Where two readings overlap, the earlier in this list wins.
    let readings = [
        (TypedKind::Game, games_in_braces(text)),
        (TypedKind::Game, bare_games),
        (TypedKind::Number, products),
        (TypedKind::Number, spelt_out),
        (TypedKind::Number, in_digits),
    ];
    let mut found = Vec::new();
    for (kind, ranges) in readings {
        for range in ranges {
            let is_free = !is_taken[range.clone()].contains(&true);
            if is_free {
                is_taken[range.clone()].fill(true);
                found.push(Found { kind, range });
            }
        }
    }
    found.arrange_by_key(|found| found.range.start);
    found
}

/// What a piece of code is, if it is nothing but one game, or one number in digits.
pub(super) fn whole(code: &str) -> Option<TypedKind> {
    let found = find(code, Context::Prose);
    let [only] = &found[..] else { return None };
    let fills_code = only.range == (0..code.len());
    let is_word = code.starts_with(char::is_alphabetic);
    (fills_code && !is_word).then_some(only.kind)
}

/// Whether a formula has digits and no *unknown*. A letter is an unknown, and so is a command such as `\alpha` that
/// `ARITHMETIC` does not list. Words in `\text{…}` are not. Beside an unknown, the digits may be indices or powers.
pub(super) fn is_number_in_tex(tex: &str) -> bool {
    let mut parts = tex.split('\\');
    let before_first_command = parts.next().unwrap_or_default();
    let has_unknown = before_first_command.contains(char::is_alphabetic) || parts.any(command_has_unknown);
    !has_unknown && tex.contains(char::is_numeric)
}

/// Whether there is an unknown in what lies between one backslash and the next.
fn command_has_unknown(part: &str) -> bool {
    let name_length = part.find(|c: char| !c.is_alphabetic()).unwrap_or(part.len());
    let (command, rest) = part.split_at(name_length);
    // The letters in `\text{…}` are words.
    if command.starts_with("text")
        && let Some((_, after_words)) = rest.split_once('}')
    {
        return after_words.contains(char::is_alphabetic);
    }
    // The name is empty for a command such as `\,` or `\{`.
    let is_arithmetic = command.is_empty() || ARITHMETIC.split(' ').any(|name| name == command);
    !is_arithmetic || rest.contains(char::is_alphabetic)
}

/// The outermost `{…|…}` that hold no unknown.
fn games_in_braces(text: &str) -> Vec<Range<usize>> {
    let mut games = Vec::new();
    let mut start = 0;
    let mut depth = 0usize;
    for (at, c) in text.char_indices() {
        match c {
            '{' => {
                if depth == 0 {
                    start = at;
                }
                depth += 1;
            }
            '}' if depth > 0 => {
                depth -= 1;
                if depth == 0 && text[start..at].contains(BARS) {
                    games.push(start..at + 1);
                }
            }
            // None of the braces that are open around an unknown holds a game, so they are all forgotten.
            _ if is_unknown(c) => depth = 0,
            _ => {}
        }
    }
    games
}

/// Whether it is a letter, or the placeholder for a claim, a formula or code. But `v` is how the game ↓ is typed.
fn is_unknown(c: char) -> bool {
    c == OBJECT || (c.is_alphabetic() && c != 'v')
}

/// Finds the *runs*, such as `19x19`, `*2` or `4|0`. A run is an unbroken stretch of digits, ASCII letters and signs
/// that has at least one digit or one of `GAME_SIGNS`.
///
/// A name such as `D4` is left out. In `3目` the run is just the 3, since `目` is not an ASCII letter.
fn digit_runs(text: &str) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    for (at, c) in text.char_indices() {
        let end = at + c.len_utf8();
        if !belongs_to_run(&text[..at], c, &text[end..]) {
            continue;
        }
        match runs.last_mut() {
            Some(run) if run.end == at => run.end = end,
            _ => runs.push(at..end),
        }
    }
    runs.retain(|run| is_value(&text[run.clone()]));
    runs
}

/// Whether a character may be part of a run, given the text on each side of it.
fn belongs_to_run(before: &str, c: char, after: &str) -> bool {
    match c {
        // As in `1.5` and `3/4`.
        '.' | '/' => before.ends_with(is_run_character) && after.starts_with(char::is_numeric),
        // As in `4|-2`.
        '-' => before.ends_with('|'),
        _ => is_run_character(c),
    }
}

/// Whether a character is part of a run wherever it stands.
fn is_run_character(c: char) -> bool {
    let is_of_number = c.is_numeric() || c == '×';
    let is_of_name = c.is_ascii_alphabetic() || c == '_';
    let is_of_game = GAME_SIGNS.contains(&c) || c == '*' || c == '|';
    is_of_number || is_of_name || is_of_game
}

/// Whether a run is a number or a game, and not a word or a name.
fn is_value(run: &str) -> bool {
    let is_name = run.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_');
    !is_name && (run.contains(char::is_numeric) || run.contains(GAME_SIGNS))
}

fn is_game(run: &str) -> bool {
    run.contains(GAME_SIGNS) || run.contains('|') || run.starts_with('*') || run.ends_with('*')
}
