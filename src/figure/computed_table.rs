//! A table of any values.

use super::Drawing;
use super::label::{Label, elided};
use super::style::Align;
use super::table::Table;
use crate::diagnostic::counted;

/// The first column names the rows.
pub(crate) struct ComputedTable {
    pub(crate) headings: Vec<String>,
    pub(crate) rows: Vec<Vec<String>>,
    /// For each column, whether it holds only numbers.
    pub(crate) is_numeric: Vec<bool>,
}

impl ComputedTable {
    pub(crate) fn draw(&self) -> Drawing {
        let aligns = self.is_numeric.iter().map(|&is_numeric| if is_numeric { Align::End } else { Align::Start });
        let mut table = Table::new(&self.headings.iter().map(String::as_str).zip(aligns).collect::<Vec<_>>());
        let mut words = Vec::new();
        for row in &self.rows {
            table.row(row.iter().map(|cell| Label::new(elided(cell, 72))).collect());
            let cells: Vec<String> =
                self.headings.iter().zip(row).skip(1).map(|(heading, cell)| format!("{heading} {cell}")).collect();
            words.push(format!("{}: {}.", row[0], cells.join(", ")));
        }
        Drawing::new(format!("A table of {}", counted(self.rows.len(), "row")), words.join(" "), &table.into_tile())
    }
}
