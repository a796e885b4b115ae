//! The orthodox account, term by term, with the exact score at its foot.

use super::label::{Label, elided, signed};
use super::style::Align::{End, Start};
use super::style::Ink;
use super::table::Table;
use super::tile::Tile;
use super::{Drawing, ScoredBoard};
use crate::endgame::Entry;

pub(crate) fn tally(board: &ScoredBoard) -> Drawing {
    let account = &board.account;
    let mut table = Table::new(&[
        ("Region", Start),
        ("Mean", End),
        ("Temperature", End),
        ("Taken by", Start),
        ("Term", End),
        ("Running total", End),
    ]);
    table.total(Label::new("Sum of the means").ink(Ink::MUTED), Label::number(&account.settled));
    account.entries.iter().for_each(|entry| table.row(cells(&board.labels[entry.region], entry)));
    table.rule();
    table.total(Label::new("Predicted"), Label::number(&account.predicted));
    table.total(Label::new("Exact score").bold(), Label::number(&board.actual).bold());

    let verdict = board.verdict().size(12.5);
    let gap = if board.error().is_zero() { String::new() } else { format!(", by {}", signed(&board.error())) };
    let text = format!("{} first: {}{gap}", account.first.name(), verdict.text);
    let mut notes = vec![Label::aside(format!("exact score {}", board.route())).into(), verdict.saying(text).into()];
    if account.entries.iter().any(|entry| entry.has_follow_up) {
        notes.insert(0, Label::aside("† has a follow-up").into());
    }
    let tile = Tile::stack(vec![table.into_tile(), Tile::row(notes, 28.0)], 2.0);
    Drawing::new(board.heading("Tally"), board.description(), &tile)
}

fn cells(label: &str, entry: &Entry) -> Vec<Label> {
    let region = Label::new(elided(label, 44) + if entry.has_follow_up { " †" } else { "" });
    let [temperature, taker, term] = match entry.taker {
        Some(player) => [
            Label::number(&entry.thermograph.temperature),
            Label::new(player.name()).ink(Ink::of(player)),
            Label::new(signed(&entry.term)).ink(Ink::of(player)),
        ],
        None => ["a number", "nobody", "0"].map(|text| Label::new(text).ink(Ink::MUTED)),
    };
    vec![region, Label::number(&entry.thermograph.mean), temperature, taker, term, Label::number(&entry.running_total)]
}
