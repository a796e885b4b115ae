//! The figure of a `tally` block: a table that estimates a board's score, with the exact score at its foot.
//!
//! The estimate, or *account*, starts from the sum of the regions' means. The players then take the regions in turn,
//! hottest first. Each region adds a *term* to the estimate: plus its stake if Left takes it, and minus its stake if
//! Right does. A region has a *follow-up* if a move in it leaves more to play for.
//!
//! The *recursion* tries the moves, and so finds the exact score.

use super::board::ScoredBoard;
use super::drawing::Drawing;
use super::label::{Label, signed};
use super::style::Align::{End, Start};
use super::style::Ink;
use super::table::Table;
use super::tile::Tile;
use crate::endgame::Entry;

/// Between two notes, which stand side by side.
const NOTE_GAP: f64 = 28.0;
const GAP_OVER_NOTES: f64 = 2.0;
const VERDICT_SIZE: f64 = 12.5;
/// A region's name is shortened to about this length.
const REGION_CHARACTERS: usize = 44;

pub(crate) fn tally(board: &ScoredBoard) -> Drawing {
    let tile = Tile::stack(vec![table(board).into(), Tile::panels(notes(board), NOTE_GAP)], GAP_OVER_NOTES);
    Drawing::new(board.heading("Tally"), board.description(), tile)
}

fn table(board: &ScoredBoard) -> Table {
    let account = &board.account;
    let mut table = Table::new(&[
        ("", End),
        ("Region", Start),
        ("Mean", End),
        ("Temperature", End),
        ("Taken by", Start),
        ("Term", End),
        ("Running total", End),
    ]);
    let sum_of_means = &account.settled;
    table.total(Label::new("Sum of the means").ink(Ink::MUTED), Label::number(sum_of_means));
    for entry in &account.entries {
        table.row(cells(&board.labels[entry.region], entry));
    }
    table.start_section();
    if let Some(exact) = &board.recursion {
        table.total(Label::new("Predicted"), Label::number(&account.predicted));
        table.total(Label::new("Exact score").bold(), Label::number(&exact.score).bold());
    } else {
        table.total(Label::new("Estimate").bold(), Label::number(&account.predicted).bold());
    }
    table
}

/// The row for one region.
fn cells(label: &str, entry: &Entry) -> Vec<Label> {
    let dagger = if entry.has_follow_up { " †" } else { "" };
    let number = Label::new(entry.region + 1).bold();
    let region = Label::elided(label, REGION_CHARACTERS).followed_by(dagger);
    let [temperature, taker, term] = match entry.taker {
        Some(player) => [
            Label::number(&entry.thermograph.temperature),
            Label::player(player),
            Label::new(signed(&entry.term)).ink(Ink::of(player)),
        ],
        None => ["a number", "nobody", "0"].map(|text| Label::new(text).ink(Ink::MUTED)),
    };
    let mean = Label::number(&entry.thermograph.mean);
    vec![number, region, mean, temperature, taker, term, Label::number(&entry.running_total)]
}

/// The remarks under the table. The last says whether the estimate was right.
fn notes(board: &ScoredBoard) -> Vec<Tile<'static>> {
    let mut notes = Vec::new();
    if board.account.entries.iter().any(|entry| entry.has_follow_up) {
        notes.push(Label::aside("† has a follow-up").into());
    }
    if let Some(note) = board.komaster_note() {
        notes.push(Label::aside(note).into());
    }
    if let Some(exact) = &board.recursion {
        let how_found = exact.route();
        notes.push(Label::aside(format!("exact score {how_found}")).into());
    }
    let verdict = board.verdict().size(VERDICT_SIZE);
    let mut words = format!("{} first: {}", board.account.first.name(), verdict.text);
    // The error is the exact score less the estimate.
    if let Some(error) = board.error()
        && !error.is_zero()
    {
        words += &format!(", by {}", signed(&error));
    }
    notes.push(verdict.with_text(words).into());
    notes
}
