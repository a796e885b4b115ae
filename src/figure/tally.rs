//! The orthodox account, term by term, with the exact score at its foot.

use super::board::ScoredBoard;
use super::drawing::Drawing;
use super::label::{Label, signed};
use super::style::Align::{End, Start};
use super::style::Ink;
use super::table::Table;
use super::tile::Tile;
use crate::endgame::Entry;

pub(crate) fn tally(board: &ScoredBoard) -> Drawing {
    let tile = Tile::stack(vec![table(board).into(), Tile::panels(notes(board), 28.0)], 2.0);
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
    table.total(Label::new("Sum of the means").ink(Ink::MUTED), Label::number(&account.settled));
    for entry in &account.entries {
        table.row(cells(&board.labels[entry.region], entry));
    }
    table.rule();
    if let Some(recursion) = &board.recursion {
        table.total(Label::new("Predicted"), Label::number(&account.predicted));
        table.total(Label::new("Exact score").bold(), Label::number(&recursion.score).bold());
    } else {
        table.total(Label::new("Estimate").bold(), Label::number(&account.predicted).bold());
    }
    table
}

fn cells(label: &str, entry: &Entry) -> Vec<Label> {
    let dagger = if entry.has_follow_up { " †" } else { "" };
    let number = Label::new(entry.region + 1).bold();
    let region = Label::elided(label, 44).followed_by(dagger);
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

fn notes(board: &ScoredBoard) -> Vec<Tile<'static>> {
    let mut notes = Vec::new();
    if board.account.entries.iter().any(|entry| entry.has_follow_up) {
        notes.push(Label::aside("† has a follow-up").into());
    }
    if let Some(note) = board.komaster_note() {
        notes.push(Label::aside(note).into());
    }
    if let Some(recursion) = &board.recursion {
        notes.push(Label::aside(format!("exact score {}", recursion.route())).into());
    }
    let verdict = board.verdict().size(12.5);
    let mut words = format!("{} first: {}", board.account.first.name(), verdict.text);
    if let Some(error) = board.error().filter(|error| !error.is_zero()) {
        words += &format!(", by {}", signed(&error));
    }
    notes.push(verdict.with_text(words).into());
    notes
}
