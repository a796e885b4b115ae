//! A long sequence of short values in rows of one length, so that a period shows as columns that do not change.

use super::drawing::Drawing;
use super::label::{Label, number_text};
use super::style::{Align, Ink};
use super::table::Table;
use super::tile::{PAGE_WIDTH, Tile};
use crate::diagnostic::counted;

/// Longer rows have their columns close together.
const LONGEST_ROOMY_ROW: usize = 20;

pub(crate) struct WrappedSequence {
    pub(crate) heading: String,
    /// The whole number to which the first value belongs. The rest follow on.
    pub(crate) first: i64,
    pub(crate) values: Vec<String>,
    pub(crate) row_length: usize,
    /// Whether the values at the end repeat from one row to the next.
    pub(crate) is_periodic: bool,
}

impl WrappedSequence {
    /// Each row starts at a multiple of its length, so a value belongs to the sum of the two headings.
    pub(crate) fn draw(&self) -> Drawing {
        let blanks = self.first.rem_euclid(self.row_length as i64);
        let mut cells = vec![Label::blank(); blanks as usize];
        cells.extend((0..self.values.len()).map(|place| self.cell(place)));
        let mut table = self.empty_table();
        let mut sentences = Vec::new();
        for (start, row) in (self.first - blanks..).step_by(self.row_length).zip(cells.chunks(self.row_length)) {
            let name = Label::new(format!("{} +", number_text(&start.into()))).size(13.0).italic();
            table.row([&[name], row].concat());
            let values: Vec<&str> = row.iter().map(|cell| &*cell.text).filter(|text| !text.is_empty()).collect();
            sentences.push(format!("From {}: {}.", start.max(self.first), values.join(", ")));
        }
        let mut parts = vec![Tile::from(table.evened()).headed(&self.heading)];
        if (0..self.values.len()).any(|place| self.is_exception(place)) {
            let note = "A bold value differs from the last in its column.";
            parts.push(Tile::paragraph(Label::aside(note), PAGE_WIDTH));
        }
        let title = format!("{} in rows of {}", counted(self.values.len(), "value"), self.row_length);
        Drawing::new(title, sentences.join(" "), Tile::stack(parts, 4.0))
    }

    fn empty_table(&self) -> Table {
        let offsets: Vec<String> = (0..self.row_length).map(|offset| offset.to_string()).collect();
        let mut columns = vec![("", Align::End)];
        for offset in &offsets {
            columns.push((offset, Align::End));
        }
        if self.row_length > LONGEST_ROOMY_ROW { Table::new(&columns).dense() } else { Table::new(&columns).tight() }
    }

    fn cell(&self, place: usize) -> Label {
        let label = Label::elided(&self.values[place], 24);
        if self.is_exception(place) { label.bold().ink(Ink::NOTICE) } else { label }
    }

    fn is_exception(&self, place: usize) -> bool {
        let last_in_column = self.values[place..].iter().step_by(self.row_length).next_back();
        self.is_periodic && last_in_column != Some(&self.values[place])
    }
}
