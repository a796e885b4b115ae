//! What the solver found about a whole Go diagram, as a table and in words.
//!
//! Counts are in points for Black. A *prisoner* is a captured stone, and the *komi* is the points that White is given
//! for moving second. A region is *settled* if its value is a number. Its *chilled* value is its value after a tax of
//! 1 on every move.
//!
//! *Territory* scoring counts the points that a player surrounds, and the prisoners. *Area* scoring counts the stones
//! on the board in place of the prisoners.
//!
//! The regions are walled in by stones that are taken to be alive. These walls belong to no region, so a diagram's
//! count leaves them out, even by area. The figure calls them "the living stones".

use super::row::{Count, Counts, RegionRow, range};
use crate::diagnostic::counted;
use crate::figure::label::{Label, signed};
use crate::figure::style::Align::{End, Start};
use crate::figure::table::Table;
use crate::ko::Doubt;
use crate::rulesets::go::{Diagram, colour};
use crate::solver::{Number, Player, Sides};

/// A table with more regions than this gives the settled ones no rows of their own.
const MOST_ROWS: usize = 8;

/// What a count includes that the board does not show.
pub(crate) struct Included {
    /// Black's captures less White's, in the moves that the diagram shows as numbered stones.
    pub(crate) numbered: i64,
    /// How many stones each player had captured before the diagram.
    pub(crate) earlier: Sides<usize>,
    pub(crate) komi: Number,
    /// Whether this is part of a recorded game, whose own komi and prisoners do not count here.
    pub(crate) leaves_out_record: bool,
}

/// The results for a diagram, and the assumptions that they rest on.
pub(crate) struct Reading {
    pub(crate) rows: Vec<RegionRow>,
    /// What the total includes besides the regions: the prisoners, less the komi.
    pub(crate) elsewhere: Number,
    /// The komaster that the author named, if any.
    pub(crate) komaster: Option<Player>,
    pub(crate) included: Included,
    /// Whether the board is scored by area, and not by territory. A count by area includes the stones inside the
    /// regions, and leaves out the walls around the regions.
    pub(crate) is_area: bool,
    /// Whether some empty space runs out of the picture.
    pub(crate) has_outside: bool,
    /// Whether each player's best moves are shown.
    pub(crate) shows_moves: bool,
}

impl Reading {
    pub(super) fn has_ko(&self) -> bool {
        self.rows.iter().any(|row| row.ko_point().is_some())
    }

    /// Whether a region has no row of its own. In a long table, the settled regions are only added up.
    pub(super) fn is_folded(&self, row: &RegionRow) -> bool {
        row.is_settled && self.rows.len() > MOST_ROWS
    }

    /// The table under the diagram: the regions, then what else adds to the count, and then the total.
    pub(super) fn table(&self, diagram: &Diagram) -> Table {
        // A row's `value` holds both its game and its chilled value. A ko has neither.
        let has_chilled = self.rows.iter().any(|row| row.value.is_some());
        let mut headings = vec![("", End), ("Game", Start), ("Count", End), ("Miai", End)];
        if has_chilled {
            headings.push(("Chilled", Start));
        }
        if self.shows_moves {
            headings.extend([("Black", Start), ("White", Start)]);
        }
        let mut table = Table::new(&headings);
        for (number, row) in (1..).zip(&self.rows) {
            if self.is_folded(row) {
                continue;
            }
            let name_cells = vec![Label::new(number).bold(), row.summary(diagram)];
            let count_cells = |count| row.cells(count, diagram, has_chilled, self.shows_moves);
            match &row.counts {
                Counts::Same(count) => table.row([name_cells, count_cells(count)].concat()),
                Counts::ByKomaster(counts) => {
                    table.row(name_cells);
                    for komaster in Player::BOTH {
                        table.row([komaster_cells(komaster), count_cells(&counts[komaster])].concat());
                    }
                }
                Counts::Unknown(doubt) => {
                    // The region has no exact count, but there may be bounds on it.
                    let is_highlighted = true;
                    table.marked_row(name_cells, is_highlighted);
                    if let Some(doubt) = doubt {
                        table.marked_row(bounds_row(doubt), is_highlighted);
                    }
                }
            }
        }
        self.add_count_only_rows(&mut table);
        let has_something_to_add = self.rows.len() > 1 || !self.elsewhere.is_zero();
        if has_something_to_add {
            self.add_total(&mut table);
        }
        table
    }

    /// Adds the rows that have only a count: the folded regions, the prisoners and the komi.
    fn add_count_only_rows(&self, table: &mut Table) {
        for owner in Player::BOTH {
            add_count_row(table, &format!("settled for {}", colour(owner)), &self.folded_total(owner));
        }
        let komi = &self.included.komi;
        // `elsewhere` is the prisoners less the komi, so adding the komi back leaves the prisoners.
        let prisoners = &self.elsewhere + komi;
        add_count_row(table, "prisoners", &prisoners);
        add_count_row(table, "komi", &-komi);
    }

    /// The total count of those folded regions that are in this player's favour.
    fn folded_total(&self, owner: Player) -> Number {
        // A folded region is settled, so its count is the same whoever is komaster.
        let any_komaster = owner;
        let mut total = Number::ZERO;
        for row in &self.rows {
            if self.is_folded(row)
                && let Some(Count { count, .. }) = row.counts.under(any_komaster)
                && owner.gain(count).is_positive()
            {
                total = &total + count;
            }
        }
        total
    }

    /// The count of the whole diagram with this player as komaster. `None` if any region's count is unknown.
    fn total(&self, komaster: Player) -> Option<Number> {
        let mut total = self.elsewhere.clone();
        for row in &self.rows {
            total = &total + &row.counts.under(komaster)?.count;
        }
        Some(total)
    }

    /// Adds the total if it is known, with a row for each komaster if that matters.
    fn add_total(&self, table: &mut Table) {
        let Some(under_left) = self.total(Player::Left) else { return };
        let Some(under_right) = self.total(Player::Right) else { return };
        table.start_section();
        let name = Label::new("In all").bold();
        if under_left == under_right {
            table.row(vec![Label::blank(), name, Label::number(&under_left).bold()]);
            return;
        }
        table.row(vec![Label::blank(), name]);
        for (komaster, total) in [(Player::Left, under_left), (Player::Right, under_right)] {
            let mut cells = komaster_cells(komaster);
            cells.push(Label::number(&total).bold());
            table.row(cells);
        }
    }

    /// Some sentences that say how the count was made.
    pub(super) fn assumptions(&self) -> String {
        let mut words = format!("{} scoring, for Black.", if self.is_area { "Area" } else { "Territory" });
        if let Some(komaster) = self.komaster {
            words += &format!(" {} is komaster.", colour(komaster));
        }
        let Included { numbered, earlier, komi, leaves_out_record } = &self.included;
        if *numbered != 0 {
            let prisoners = signed(&Number::from(*numbered));
            words += &format!(" The count includes {prisoners} for the prisoners of the numbered moves.");
        }
        if earlier.left + earlier.right > 0 {
            let by_black = counted(earlier.left, "prisoner");
            words += &format!(" Black has taken {by_black} so far, and White {}.", earlier.right);
        }
        // A count that includes a komi may be mistaken for the final score of a game. By area it is not that score,
        // since it leaves out the walls around the regions.
        let looks_like_final_score = !komi.is_zero();
        if self.is_area && looks_like_final_score {
            words += " The living stones are not counted.";
        }
        if *leaves_out_record {
            words += " This is part of the board, so the record's own komi and prisoners are left out.";
        }
        if self.has_outside {
            words += " Space that runs out of the picture is left out, with any stones in it.";
        }
        words
    }
}

/// The first two cells of a row that is true only with this player as komaster.
fn komaster_cells(komaster: Player) -> Vec<Label> {
    vec![Label::blank(), Label::aside(format!("if {} is komaster", colour(komaster)))]
}

/// The row with the bounds that were proved for a region that has no exact count.
fn bounds_row(doubt: &Doubt) -> Vec<Label> {
    let mut cells = komaster_cells(doubt.komaster);
    cells.push(Label::new(range(&doubt.count)));
    cells.push(Label::new(range(&doubt.miai)));
    cells
}

/// Adds a row with a name and a count, unless the count is 0.
fn add_count_row(table: &mut Table, name: &str, count: &Number) {
    if !count.is_zero() {
        table.row(vec![Label::blank(), Label::new(name).italic(), Label::number(count)]);
    }
}
