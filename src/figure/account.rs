//! The figure of an `account` block: a small thermograph of each region, over three boxes that compare two scores.
//!
//! The *account* is an estimate: the sum of the regions' means, and then their stakes, which the players take in turn.
//! The *recursion* is the exact score, and the *gap* is their difference. A region has a *follow-up* if a move in it
//! leaves more to play for, which is what can make the estimate miss.
//!
//! The *verdict* is a few words that say whether the two scores agree, or else that the exact score is not known.

use super::board::{Komaster, ScoredBoard};
use super::drawing::Drawing;
use super::label::{Label, number_text, signed};
use super::legend::player_keys;
use super::spread::largest;
use super::style::Ink;
use super::thermograph::{Curve, small_multiples};
use super::tile::{Gaps, PAGE_WIDTH, Tile, widest};
use crate::endgame::{Account, Entry};
use crate::solver::Sides;

/// The width of the text in each of the three boxes.
const BOX_WIDTH: f64 = 170.0;

/// With more stakes than this, the account's box gives only their total.
const MOST_TERMS: usize = 16;
const KEY_GAP: f64 = 22.0;
/// Between the thermographs, the keys and the boxes.
const PART_GAP: f64 = 12.0;
/// Panels are padded to one width to make a grid. This limit keeps one long name from leaving it mostly empty.
const WIDEST_CELL: f64 = 160.0;
const BOX_PADDING: f64 = 9.0;
const BOX_GAP: f64 = 8.0;
const GAP_OVER_WARNING: f64 = 4.0;

const NO_BREAK_SPACE: &str = "\u{a0}";

pub(crate) fn account(board: &ScoredBoard) -> Drawing {
    let plots = Plots::of(board);
    let mut keys = player_keys("wall");
    if let Some(note) = board.komaster_note() {
        keys.push(Label::aside(note).into());
    }
    let parts = vec![plots.grid(), Tile::panels(keys, KEY_GAP), comparison(board)];
    Drawing::new(board.heading("Account"), board.description(), Tile::stack(parts, PART_GAP))
}

/// The thermographs that are drawn. A ko has two if its walls depend on a komaster who is not named.
struct Plots<'b> {
    curves: Vec<Curve>,
    /// For each curve, the account's entry for its region.
    entries: Vec<&'b Entry>,
}

impl<'b> Plots<'b> {
    fn of(board: &'b ScoredBoard) -> Self {
        let mut plots = Self { curves: Vec::new(), entries: Vec::new() };
        for (rank, entry) in board.account.entries.iter().enumerate() {
            // With `Komaster::Either` there are two accounts. `board.account` takes Left as the komaster, and
            // `under_right` takes Right. Their stakes are equal, so they list the regions in the same order.
            let entry_under_right = match &board.komaster {
                Komaster::Either { under_right } => &under_right.entries[rank],
                Komaster::Needless | Komaster::Named(_) => entry,
            };
            let by_komaster = Sides::new(entry.thermograph.clone(), entry_under_right.thermograph.clone());
            // If the two thermographs differ, `of_ko` gives two curves, each marked with its komaster.
            // Otherwise it gives a single curve. That needs no mark, since the keys show any komaster who is named.
            let komaster_of_single_curve = None;
            for curve in Curve::of_ko(&board.labels[entry.region], by_komaster, komaster_of_single_curve) {
                plots.curves.push(curve);
                plots.entries.push(entry);
            }
        }
        plots
    }

    /// The thermographs in rows, each under the number of its region.
    fn grid(&self) -> Tile<'_> {
        let any_has_follow_up = self.entries.iter().any(|entry| entry.has_follow_up);
        let mut panels = Vec::new();
        for (index, plot) in small_multiples(&self.curves).into_iter().enumerate() {
            let entry = self.entries[index];
            let mut panel = plot.headed(&format!("Region {}", entry.region + 1));
            // If any region has a follow-up, every panel gets a remark, even a blank one, to keep their heights equal.
            if any_has_follow_up {
                panel = Tile::stack(vec![panel, remark(&self.curves[index], entry).into()], 0.0);
            }
            panels.push(panel);
        }
        let cell_width = widest(&panels).min(WIDEST_CELL);
        let cells = panels.into_iter().map(|panel| panel.widened(cell_width)).collect();
        Tile::wrap(cells, PAGE_WIDTH, Gaps { across: 14.0, down: 14.0 })
    }
}

/// The line under a thermograph, which names its komaster or says that it has a follow-up. It may be blank.
fn remark(curve: &Curve, entry: &Entry) -> Label {
    if let Some(komaster) = curve.komaster_label() {
        return komaster;
    }
    let words = if entry.has_follow_up { "has a follow-up" } else { "" };
    Label::aside(words).italic().ink(Ink::NOTICE)
}

/// What one of the three boxes holds: a name, a large number, and a note.
struct Headline {
    name: &'static str,
    number: Label,
    note: Tile<'static>,
}

impl Headline {
    /// The box, with its note padded to this height so that all the boxes are alike.
    fn boxed(self, note_height: f64) -> Tile<'static> {
        let name = Label::new(self.name).size(13.0).italic();
        let filler = Tile::space(BOX_WIDTH, note_height - self.note.height);
        let number = self.number.size(26.0);
        Tile::stack(vec![name.into(), number.into(), self.note, filler], 0.0).boxed(BOX_PADDING)
    }
}

/// The three boxes. If the exact score is not known there is only the first, over a warning.
fn comparison(board: &ScoredBoard) -> Tile<'static> {
    let first = board.account.first.name();
    let verdict = board.verdict().size(12.5);
    let account = Headline {
        name: "The account",
        number: Label::number(&board.account.predicted),
        note: note_in_box(&arithmetic(&board.account)),
    };
    let (Some(recursion), Some(exact_less_account)) = (&board.recursion, board.error()) else {
        let note_height = account.note.height;
        let warning = verdict.with_text(format!("{first} first: {}", verdict.text));
        return Tile::stack(vec![account.boxed(note_height), warning.into()], GAP_OVER_WARNING);
    };
    // The route is how the score was found, such as "by search".
    let unbreakable_route = recursion.route().replace(' ', NO_BREAK_SPACE);
    let exact = Headline {
        name: "The recursion",
        number: Label::number(&recursion.score),
        note: note_in_box(&format!("best play, {first} first, {unbreakable_route}")),
    };
    let gap = Headline {
        name: "The gap",
        number: Label::new(signed(&exact_less_account)).ink(verdict.ink),
        note: verdict.bold().into(),
    };
    let headlines = [account, exact, gap];
    let note_height = largest(headlines.iter().map(|headline| headline.note.height));
    let boxes = headlines.map(|headline| headline.boxed(note_height));
    Tile::panels(boxes.into(), BOX_GAP)
}

fn note_in_box(text: &str) -> Tile<'static> {
    Tile::paragraph(Label::aside(text), BOX_WIDTH)
}

/// The account as a sum, such as "3 + 4 − 2": the total of the means, and then each stake with its sign.
fn arithmetic(account: &Account) -> String {
    let total_of_means = number_text(&account.settled);
    // A term is a region's stake, which is negated if Right takes it.
    let terms: Vec<_> = account.entries.iter().map(|entry| &entry.term).filter(|term| !term.is_zero()).collect();
    if terms.is_empty() || terms.len() > MOST_TERMS {
        let total_of_terms = signed(&account.correction());
        return format!("means {total_of_means}, stakes{NO_BREAK_SPACE}{total_of_terms}");
    }
    let mut sum = total_of_means;
    for term in terms {
        let sign = if term.is_negative() { '−' } else { '+' };
        sum += &format!(" {sign}{NO_BREAK_SPACE}{}", term.abs());
    }
    sum
}
