//! A table ruled as in a journal: horizontal lines only.

use super::label::Label;
use super::style::{Align, Ink, Pen};
use super::tile::{Tile, extent};

const ROW_HEIGHT: f64 = 23.0;
const RULE_HEIGHT: f64 = 7.0;
const COLUMN_GAP: f64 = 24.0;
const INSET: f64 = 6.0;

enum Row {
    Cells(Vec<Label>),
    /// On a tinted ground.
    Marked(Vec<Label>),
    Rule(Pen),
}

pub(super) struct Table {
    columns: Vec<Align>,
    rows: Vec<Row>,
    gap: f64,
}

impl Table {
    pub(super) fn new(headings: &[(&str, Align)]) -> Self {
        let cells = headings.iter().map(|&(heading, _)| Label::new(heading).size(13.0).italic()).collect();
        let rows = vec![Row::Rule(Pen::Rule), Row::Cells(cells), Row::Rule(Pen::Hairline)];
        Self { columns: headings.iter().map(|&(_, align)| align).collect(), rows, gap: COLUMN_GAP }
    }

    pub(super) fn row(&mut self, cells: Vec<Label>) {
        self.rows.push(Row::Cells(cells));
    }

    pub(super) fn marked_row(&mut self, cells: Vec<Label>, is_marked: bool) {
        self.rows.push(if is_marked { Row::Marked(cells) } else { Row::Cells(cells) });
    }

    /// With less room between the columns.
    pub(super) fn tight(self) -> Self {
        Self { gap: 13.0, ..self }
    }

    /// A row with only its first and last cells.
    pub(super) fn total(&mut self, name: Label, value: Label) {
        let blanks = std::iter::repeat_n(Label::new(""), self.columns.len().saturating_sub(2));
        self.row([name].into_iter().chain(blanks).chain([value]).collect());
    }

    pub(super) fn rule(&mut self) {
        self.rows.push(Row::Rule(Pen::Hairline));
    }

    pub(super) fn into_tile(mut self) -> Tile<'static> {
        self.rows.push(Row::Rule(Pen::Rule));
        let mut widths = vec![0.0_f64; self.columns.len()];
        for row in &self.rows {
            if let Row::Cells(cells) | Row::Marked(cells) = row {
                widths.iter_mut().zip(cells).for_each(|(width, cell)| *width = width.max(cell.width()));
            }
        }
        let height_of = |row: &Row| if matches!(row, Row::Rule(_)) { RULE_HEIGHT } else { ROW_HEIGHT };
        let width = extent(widths.iter().copied(), self.gap) + 2.0 * INSET;
        Tile::new(width, self.rows.iter().map(height_of).sum(), move |canvas, (left, mut top)| {
            for row in &self.rows {
                let middle = top + height_of(row) / 2.0;
                top += height_of(row);
                match row {
                    Row::Rule(pen) => canvas.line(&[(left, middle), (left + width, middle)], Ink::TEXT, *pen),
                    Row::Cells(cells) | Row::Marked(cells) => {
                        if matches!(row, Row::Marked(_)) {
                            canvas.rectangle((left, top - ROW_HEIGHT), (left + width, top), Ink::NOTICE_TINT);
                        }
                        let mut x = left + INSET;
                        for ((cell, width), &align) in cells.iter().zip(&widths).zip(&self.columns) {
                            canvas.text(cell, (x + width * align.share(), middle), align);
                            x += width + self.gap;
                        }
                    }
                }
            }
        })
    }
}
