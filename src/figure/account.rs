//! The account beside the recursion, under a small thermograph of each region.

use super::label::{Label, figure, signed};
use super::style::Ink;
use super::thermograph::{Curve, small_multiples, wall_keys};
use super::tile::{Tile, widest};
use super::{Drawing, PAGE_WIDTH, ScoredBoard};
use crate::endgame::Account;

/// The width of the text in each of the three boxes.
const BOX_WIDTH: f64 = 170.0;

/// More terms than this are left to the tally.
const MOST_TERMS: usize = 16;

pub(crate) fn account(board: &ScoredBoard) -> Drawing {
    let entries = &board.account.entries;
    let curves: Vec<Curve> =
        entries.iter().map(|entry| Curve::new(board.labels[entry.region].clone(), entry.thermograph.clone())).collect();
    let mut regions = small_multiples(&curves);
    if entries.iter().any(|entry| entry.has_follow_up) {
        let flag = |flagged: bool| Label::aside(if flagged { "has a follow-up" } else { "" }).italic().ink(Ink::NOTICE);
        let flagged = regions.into_iter().zip(entries);
        regions = flagged.map(|(tile, entry)| Tile::stack(vec![tile, flag(entry.has_follow_up).into()], 0.0)).collect();
    }
    // Equal widths make a grid, unless one long label would leave it mostly empty.
    let cell = widest(&regions).min(160.0);
    let regions = Tile::wrap(regions.into_iter().map(|tile| tile.widened(cell)).collect(), PAGE_WIDTH, (14.0, 14.0));
    let tile = Tile::stack(vec![regions, Tile::row(wall_keys(), 22.0), comparison(board)], 12.0);
    Drawing::new(board.heading("Account"), board.description(), &tile)
}

fn comparison(board: &ScoredBoard) -> Tile<'static> {
    let verdict = board.verdict();
    let note = |text: &str| Tile::paragraph(text, BOX_WIDTH, Label::aside);
    let boxes = [
        ("The account", Label::number(&board.account.predicted), note(&working(&board.account))),
        (
            "The recursion",
            Label::number(&board.actual),
            note(&format!("best play, {} first, {}", board.account.first.name(), board.route().replace(' ', "\u{a0}"))),
        ),
        ("The gap", Label::new(signed(&board.error())).ink(verdict.ink), verdict.size(12.5).bold().into()),
    ];
    let tallest = boxes.iter().map(|(.., note)| note.height).fold(0.0, f64::max);
    let boxes = boxes.map(|(name, number, note)| {
        let filler = Tile::space(BOX_WIDTH, tallest - note.height);
        Tile::stack(vec![Label::new(name).size(13.0).italic().into(), number.size(26.0).into(), note, filler], 0.0)
            .boxed(9.0)
    });
    Tile::row(boxes.into(), 8.0)
}

/// The sum of the means, then the signed stakes.
fn working(account: &Account) -> String {
    let terms: Vec<_> = account.entries.iter().map(|entry| &entry.term).filter(|term| !term.is_zero()).collect();
    if terms.is_empty() || terms.len() > MOST_TERMS {
        return format!("means {}, stakes\u{a0}{}", figure(&account.settled), signed(&account.correction()));
    }
    terms.iter().fold(figure(&account.settled), |sum, term| {
        format!("{sum} {}\u{a0}{}", if term.is_negative() { '−' } else { '+' }, term.abs())
    })
}
