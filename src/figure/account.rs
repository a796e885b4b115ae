//! The account beside the recursion, under a small thermograph of each region.

use super::board::{Komaster, ScoredBoard};
use super::drawing::Drawing;
use super::label::{Label, number_text, signed};
use super::legend::player_keys;
use super::style::Ink;
use super::thermograph::{Curve, small_multiples};
use super::tile::{Gaps, PAGE_WIDTH, Tile, widest};
use crate::endgame::{Account, Entry};
use crate::solver::Sides;

/// The width of the text in each of the three boxes.
const BOX_WIDTH: f64 = 170.0;

/// More terms than this are left to the tally.
const MOST_TERMS: usize = 16;

pub(crate) fn account(board: &ScoredBoard) -> Drawing {
    let (curves, entries): (Vec<Curve>, Vec<&Entry>) = curves(board).into_iter().unzip();
    let mut keys = player_keys("wall");
    if let Some(note) = board.komaster_note() {
        keys.push(Label::aside(note).into());
    }
    let parts = vec![regions(&curves, &entries), Tile::panels(keys, 22.0), comparison(board)];
    Drawing::new(board.heading("Account"), board.description(), Tile::stack(parts, 12.0))
}

/// One for each region, and two for a ko whose walls depend on a komaster who is not named.
fn curves(board: &ScoredBoard) -> Vec<(Curve, &Entry)> {
    let mut curves = Vec::new();
    for (rank, entry) in board.account.entries.iter().enumerate() {
        let label = &board.labels[entry.region];
        let rival = match &board.komaster {
            Komaster::Either { under_right } => &under_right.entries[rank],
            _ => entry,
        };
        let thermographs = Sides::new(entry.thermograph.clone(), rival.thermograph.clone());
        for curve in Curve::of_ko(label, thermographs, None) {
            curves.push((curve, entry));
        }
    }
    curves
}

fn regions<'a>(curves: &'a [Curve], entries: &[&Entry]) -> Tile<'a> {
    let mut panels = Vec::new();
    for (panel, entry) in small_multiples(curves).into_iter().zip(entries) {
        panels.push(panel.headed(&format!("Region {}", entry.region + 1)));
    }
    if entries.iter().any(|entry| entry.has_follow_up) {
        panels = panels
            .into_iter()
            .zip(curves)
            .zip(entries)
            .map(|((panel, curve), entry)| flagged(panel, curve, entry))
            .collect();
    }
    // Equal widths make a grid, unless one long label would leave it mostly empty.
    let cell = widest(&panels).min(160.0);
    let cells = panels.into_iter().map(|panel| panel.widened(cell)).collect();
    Tile::wrap(cells, PAGE_WIDTH, Gaps { across: 14.0, down: 14.0 })
}

/// Over a line that says whether the region has a follow-up, or whose ko it is.
fn flagged<'a>(panel: Tile<'a>, curve: &Curve, entry: &Entry) -> Tile<'a> {
    if let Some(komaster) = curve.komaster_label() {
        return Tile::stack(vec![panel, komaster.into()], 0.0);
    }
    let words = if entry.has_follow_up { "has a follow-up" } else { "" };
    Tile::stack(vec![panel, Label::aside(words).italic().ink(Ink::NOTICE).into()], 0.0)
}

/// One of the three boxes.
struct Headline {
    name: &'static str,
    number: Label,
    note: Tile<'static>,
}

impl Headline {
    fn boxed(self, note_height: f64) -> Tile<'static> {
        let name = Label::new(self.name).size(13.0).italic();
        let filler = Tile::space(BOX_WIDTH, note_height - self.note.height);
        Tile::stack(vec![name.into(), self.number.size(26.0).into(), self.note, filler], 0.0).boxed(9.0)
    }
}

fn comparison(board: &ScoredBoard) -> Tile<'static> {
    let verdict = board.verdict();
    let note = |text: String| Tile::paragraph(Label::aside(text), BOX_WIDTH);
    let number = Label::number(&board.account.predicted);
    let account = Headline { name: "The account", number, note: note(working(&board.account)) };
    let (Some(recursion), Some(error)) = (&board.recursion, board.error()) else {
        let height = account.note.height;
        let warning = verdict.with_text(format!("{} first: {}", board.account.first.name(), verdict.text)).size(12.5);
        return Tile::stack(vec![account.boxed(height), warning.into()], 4.0);
    };
    let route =
        format!("best play, {} first, {}", board.account.first.name(), recursion.route().replace(' ', "\u{a0}"));
    let headlines = [
        account,
        Headline { name: "The recursion", number: Label::number(&recursion.score), note: note(route) },
        Headline {
            name: "The gap",
            number: Label::new(signed(&error)).ink(verdict.ink),
            note: verdict.size(12.5).bold().into(),
        },
    ];
    let tallest_note = headlines.iter().map(|headline| headline.note.height).fold(0.0, f64::max);
    Tile::panels(headlines.map(|headline| headline.boxed(tallest_note)).into(), 8.0)
}

/// The sum of the means, then the signed stakes.
fn working(account: &Account) -> String {
    let terms: Vec<_> = account.entries.iter().map(|entry| &entry.term).filter(|term| !term.is_zero()).collect();
    if terms.is_empty() || terms.len() > MOST_TERMS {
        return format!("means {}, stakes\u{a0}{}", number_text(&account.settled), signed(&account.correction()));
    }
    let mut sum = number_text(&account.settled);
    for term in terms {
        let sign = if term.is_negative() { '−' } else { '+' };
        sum += &format!(" {sign}\u{a0}{}", term.abs());
    }
    sum
}
