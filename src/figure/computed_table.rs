//! A table of any values.

use super::boards::{Boards, Size};
use super::drawing::Drawing;
use super::label::Label;
use super::sketch::Sketch;
use super::style::Align;
use super::table::{Inset, Table};
use super::tile::PAGE_WIDTH;
use crate::diagnostic::counted;
use crate::typeset::Phrase;

/// A two-way table whose cells have no more characters than this has columns of one width.
const SHORT_CELL: usize = 5;

/// The first column names the rows.
pub(crate) struct ComputedTable {
    pub(crate) headings: Vec<Phrase>,
    pub(crate) rows: Vec<Vec<Entry>>,
    /// For each column, whether it holds only numbers.
    pub(crate) is_numeric: Vec<bool>,
}

pub(crate) enum Entry {
    Words(String),
    /// An author's label, which may have formulas in it.
    Phrase(Phrase),
    /// One position, or a list of them.
    Boards(Vec<Boards>),
}

impl Entry {
    pub(crate) fn text(&self) -> String {
        match self {
            Self::Words(words) => words.clone(),
            Self::Phrase(phrase) => phrase.plain(),
            Self::Boards(all) => all.iter().map(|boards| &*boards.spelling).collect::<Vec<_>>().join(", "),
        }
    }
}

impl ComputedTable {
    pub(crate) fn draw(&self) -> Drawing {
        let align = |&is_numeric: &bool| if is_numeric { Align::End } else { Align::Start };
        let mut table = self.empty_table(self.is_numeric.iter().map(align).collect());
        for row in &self.rows {
            add_row(&mut table, row, false);
        }
        self.drawing(format!("A table of {}", counted(self.rows.len(), "row")), table)
    }

    /// The cells are all of one kind, so the columns look alike, and the rows are headed as the columns are.
    pub(crate) fn draw_two_way(&self) -> Drawing {
        let cells = || self.rows.iter().flat_map(|row| &row[1..]);
        let align = if cells().any(|cell| matches!(cell, Entry::Boards(_))) {
            Align::Start
        } else if self.is_numeric[1..].iter().all(|&is_numeric| is_numeric) {
            Align::End
        } else {
            Align::Middle
        };
        let mut aligns = vec![align; self.headings.len()];
        aligns[0] = if self.is_numeric[0] { Align::End } else { Align::Start };
        let mut table = self.empty_table(aligns);
        for row in &self.rows {
            add_row(&mut table, row, true);
        }
        if cells().all(|cell| cell.text().chars().count() <= SHORT_CELL) {
            table = table.evened();
        }
        if table.width() > PAGE_WIDTH / 2.0 {
            table = table.tight();
        }
        let size = [counted(self.rows.len(), "row"), counted(self.headings.len() - 1, "column")];
        self.drawing(format!("A table of {}", size.join(" and ")), table)
    }

    fn empty_table(&self, aligns: Vec<Align>) -> Table {
        let mut table = Table::new(&aligns.into_iter().map(|align| ("", align)).collect::<Vec<_>>());
        for (column, heading) in self.headings.iter().enumerate() {
            table.set_heading(column, heading);
        }
        table
    }

    fn drawing(&self, title: String, table: Table) -> Drawing {
        let sentences: Vec<String> = self.rows.iter().map(|row| self.describe(row)).collect();
        Drawing::new(title, sentences.join(" "), table.into())
    }

    fn describe(&self, row: &[Entry]) -> String {
        let mut cells = Vec::new();
        for (heading, cell) in self.headings.iter().zip(row).skip(1) {
            cells.push(format!("{} {}", heading.plain(), cell.text()));
        }
        format!("{}: {}.", row[0].text(), cells.join(", "))
    }
}

fn add_row(table: &mut Table, row: &[Entry], has_heading: bool) {
    let label = |entry: &Entry| match entry {
        Entry::Words(words) => Label::elided(words, 72),
        Entry::Phrase(phrase) if phrase.has_formula() => Label::blank().with_phrase(phrase),
        Entry::Phrase(phrase) => Label::elided(&phrase.plain(), 72),
        Entry::Boards(_) => Label::blank(),
    };
    let mut cells: Vec<Label> = row.iter().map(label).collect();
    if has_heading {
        cells[0] = cells[0].clone().size(13.0).italic();
    }
    table.row(cells);
    for (column, entry) in row.iter().enumerate() {
        if let Entry::Boards(all) = entry {
            let sketches: Vec<Sketch> = all.iter().map(|boards| boards.sketch(Size::Small)).collect();
            table.inset(Inset { column, sketch: Sketch::row(&sketches, 16.0, 0.5) });
        }
    }
}
