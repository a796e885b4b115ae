//! A table, and how it is painted: as in a journal, with horizontal rules only. Lengths are in pixels.

use super::canvas::Canvas;
use super::label::Label;
use super::shape::Point;
use super::sketch::Sketch;
use super::spread::{extent, largest};
use super::style::{Align, Ink, Pen};
use crate::typeset::Phrase;

const HEADING_SIZE: f64 = 13.0;

const ROW_HEIGHT: f64 = 23.0;
const RULE_HEIGHT: f64 = 7.0;
const COLUMN_GAP: f64 = 24.0;
const TIGHT_COLUMN_GAP: f64 = 13.0;
const DENSE_COLUMN_GAP: f64 = 5.0;
/// Between a picture and the words after it, and between the pictures of two rows.
const PICTURE_GAP: f64 = 8.0;
/// How far the rules reach beyond the outermost cells.
const SIDE_PADDING: f64 = 6.0;

#[derive(Clone, Debug)]
pub(super) struct Column {
    pub(super) heading: Label,
    pub(super) align: Align,
    /// The width of its widest cell.
    width: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Row {
    /// One for each column, though blank ones at the end may be left out.
    pub(super) cells: Vec<Label>,
    /// Whether it is highlighted by a tinted background.
    pub(super) is_marked: bool,
    pub(super) insets: Vec<Inset>,
}

/// A picture at the start of a cell, before any words. Its column must be aligned at the start.
#[derive(Clone, Debug)]
pub(super) struct Inset {
    pub(super) column: usize,
    pub(super) sketch: Sketch,
}

impl Row {
    /// The picture in the cell of this column, if it has one.
    pub(super) fn picture_in(&self, column: usize) -> Option<&Sketch> {
        let inset = self.insets.iter().find(|inset| inset.column == column)?;
        Some(&inset.sketch)
    }

    fn height(&self) -> f64 {
        let for_pictures = largest(self.insets.iter().map(|inset| inset.sketch.height + PICTURE_GAP));
        for_pictures.max(ROW_HEIGHT)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Table {
    pub(super) columns: Vec<Column>,
    /// Groups of rows, with a rule between each two. There is always at least one.
    pub(super) sections: Vec<Vec<Row>>,
    /// The room between two columns.
    pub(super) gap: f64,
}

impl Table {
    pub(super) fn new(headings: &[(&str, Align)]) -> Self {
        let mut columns = Vec::new();
        for &(heading, align) in headings {
            let heading = Label::new(heading).size(HEADING_SIZE).italic();
            columns.push(Column { width: heading.width(), heading, align });
        }
        Self { columns, sections: vec![Vec::new()], gap: COLUMN_GAP }
    }

    /// With less room between the columns.
    pub(super) fn tight(self) -> Self {
        Self { gap: TIGHT_COLUMN_GAP, ..self }
    }

    /// With the least room that keeps the columns apart.
    pub(super) fn dense(self) -> Self {
        Self { gap: DENSE_COLUMN_GAP, ..self }
    }

    /// With every column after the first as wide as the widest of them.
    pub(super) fn evened(mut self) -> Self {
        let widest = largest(self.columns.iter().skip(1).map(|column| column.width));
        for column in self.columns.iter_mut().skip(1) {
            column.width = widest;
        }
        self
    }

    /// Adds a picture to the last row.
    pub(super) fn inset(&mut self, inset: Inset) {
        let Some(row) = self.sections.last_mut().and_then(|section| section.last_mut()) else { return };
        let width_of_words = match row.cells.get(inset.column) {
            Some(cell) if !cell.text.is_empty() => PICTURE_GAP + cell.width(),
            _ => 0.0,
        };
        let column = &mut self.columns[inset.column];
        column.width = column.width.max(inset.sketch.width + width_of_words);
        row.insets.push(inset);
    }

    /// Replaces a column's heading by one that may have formulas in it.
    pub(super) fn set_heading(&mut self, column: usize, heading: &Phrase) {
        let column = &mut self.columns[column];
        column.heading = column.heading.with_phrase(heading);
        column.width = column.width.max(column.heading.width());
    }

    /// Adds a row.
    #[inline(never)]
    pub(super) fn row(&mut self, cells: Vec<Label>) {
        let is_marked = false;
        self.marked_row(cells, is_marked);
    }

    /// Adds a row, which is highlighted if `is_marked`.
    #[inline(never)]
    pub(super) fn marked_row(&mut self, cells: Vec<Label>, is_marked: bool) {
        for (column, cell) in self.columns.iter_mut().zip(&cells) {
            column.width = column.width.max(cell.width());
        }
        let section = self.sections.last_mut().expect("a table starts with a section");
        section.push(Row { cells, is_marked, insets: Vec::new() });
    }

    /// Adds a row with only two cells: `name` in the first column that has a heading, and `value` in the last.
    pub(super) fn total(&mut self, name: Label, value: Label) {
        let columns_before_name = self.columns.iter().take_while(|column| column.heading.text.is_empty()).count();
        let mut cells = vec![Label::blank(); columns_before_name];
        cells.push(name);
        cells.resize(self.columns.len() - 1, Label::blank());
        cells.push(value);
        self.row(cells);
    }

    /// Starts a new group of rows, with a horizontal line between it and the rows so far.
    pub(super) fn start_section(&mut self) {
        self.sections.push(Vec::new());
    }

    pub(super) fn is_empty(&self) -> bool {
        self.sections.iter().all(Vec::is_empty)
    }

    pub(super) fn width(&self) -> f64 {
        extent(self.columns.iter().map(|column| column.width), self.gap) + 2.0 * SIDE_PADDING
    }

    pub(super) fn height(&self) -> f64 {
        let rows_with_headings = ROW_HEIGHT + self.sections.iter().flatten().map(Row::height).sum::<f64>();
        // One rule stands over each section, one over the headings, and one at the foot.
        let rules = self.sections.len() + 2;
        rows_with_headings + rules as f64 * RULE_HEIGHT
    }

    pub(super) fn paint(&self, canvas: &Canvas, (left, top): Point) {
        let mut painter = Painter { table: self, canvas, left, right: left + self.width(), top };
        painter.rule(Pen::Rule);
        let headings = self.columns.iter().map(|column| column.heading.clone()).collect();
        painter.row(&Row { cells: headings, is_marked: false, insets: Vec::new() });
        for section in &self.sections {
            painter.rule(Pen::Hairline);
            for row in section {
                painter.row(row);
            }
        }
        painter.rule(Pen::Rule);
    }
}

/// Paints a table from the top down.
struct Painter<'a> {
    table: &'a Table,
    canvas: &'a Canvas,
    left: f64,
    right: f64,
    /// Where the next row or rule begins.
    top: f64,
}

impl Painter<'_> {
    fn rule(&mut self, pen: Pen) {
        let middle = self.top + RULE_HEIGHT / 2.0;
        self.top += RULE_HEIGHT;
        self.canvas.line(&[(self.left, middle), (self.right, middle)], Ink::TEXT, pen);
    }

    fn row(&mut self, row: &Row) {
        let middle = self.top + row.height() / 2.0;
        if row.is_marked {
            self.canvas.rectangle((self.left, self.top), (self.right, self.top + row.height()), Ink::NOTICE_TINT);
        }
        self.top += row.height();
        let mut cell_left = self.left + SIDE_PADDING;
        for (column_index, (cell, column)) in row.cells.iter().zip(&self.table.columns).enumerate() {
            // The text is anchored at the left, the middle or the right of its column, for a share of 0, ½ or 1.
            let mut text_x = cell_left + column.width * column.align.share();
            if let Some(sketch) = row.picture_in(column_index) {
                sketch.paint(self.canvas, (cell_left, middle - sketch.height / 2.0));
                text_x += sketch.width + PICTURE_GAP;
            }
            self.canvas.text(cell, (text_x, middle), column.align);
            cell_left += column.width + self.table.gap;
        }
    }
}
