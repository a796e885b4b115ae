//! A drawing for a paper. Tables and paragraphs are LaTeX's own, pictures are TikZ, and panels wrap to the page.
//!
//! It needs the preamble that `essay/latex` writes. That defines `\fit`, which shrinks a box that is wider than the
//! line, and `\panelgap`, a space at which a line of panels may break.
//!
//! A drawing is measured in pixels, and LaTeX in points (`bp`). `PIXEL` is the points in one pixel. Each ink is a LaTeX
//! colour, which is named by the ink's `class`.

use super::canvas::Canvas;
use super::drawing::Drawing;
use super::label::Label;
use super::part::{Content, Part};
use super::shape::Frame;
use super::style::{Align, Face, Ink};
use super::table::{Row, Table};
use super::tikz::{PIXEL, colour_definitions, font, picture};
use crate::typeset::latex::{phrase, text};

/// A figure taller than this many pixels would have to shrink too far to fit one page, and so may run over several.
const TALLEST_ON_ONE_PAGE: f64 = 1050.0;
/// In such a figure, a table that is taller than this runs on from page to page.
const TALLEST_TABLE: f64 = 800.0;
/// A paragraph is allowed this many points more than its measured width, since the paper's font differs.
const PARAGRAPH_SLACK: f64 = 6.0;
/// The padding on each side of a cell, as a share of the gap between two columns.
const COLUMN_PADDING: f64 = 0.4;
/// The pixels above and below a picture in a cell, which keep the pictures of two rows apart.
const INSET_MARGIN: f64 = 3.0;

impl Drawing {
    pub(crate) fn fits_one_page(&self) -> bool {
        self.height <= TALLEST_ON_ONE_PAGE
    }

    /// LaTeX for a small picture that stands in a sentence, centred on the line.
    pub(crate) fn latex_among_words(&self) -> String {
        let shapes = self.shapes();
        let colours = colour_definitions(shapes.iter().map(|shape| shape.ink()).collect());
        let drawn = picture(&shapes, Frame::new((0.0, 0.0), self.width, self.height));
        format!("$\\vcenter{{\\hbox{{{colours}{drawn}}}}}$")
    }

    /// LaTeX for the whole figure, as paragraphs that the caller is to centre.
    pub(crate) fn latex(&self) -> String {
        let mut inks: Vec<Ink> = self.shapes().iter().map(|shape| shape.ink()).collect();
        inks.push(Ink::TEXT);
        let may_break = !self.fits_one_page();
        colour_definitions(inks) + &as_paragraphs(&self.body, may_break)
    }
}

/// A part as whole paragraphs. `may_break` says whether the figure may run over several pages.
fn as_paragraphs(part: &Part, may_break: bool) -> String {
    match &part.content {
        Content::Space => String::new(),
        Content::Stack(parts) => {
            let mut paragraphs: Vec<String> = parts.iter().map(|part| as_paragraphs(part, may_break)).collect();
            paragraphs.retain(|latex| !latex.is_empty());
            paragraphs.join("\\smallskip\n")
        }
        Content::Adaptable { wide, .. } => as_paragraphs(wide, may_break),
        Content::Label(label) => format!("{}\\par\n", words_in_group(label)),
        Content::Paragraph(paragraph) => format!("{{{}\\par}}\n", words_after_style(&paragraph.whole)),
        Content::Panels(panels) => format!("{}\\par\n", side_by_side(panels, "\\panelgap\n")),
        Content::Table(table) if may_break && part.height > TALLEST_TABLE => tabular(table, "longtable") + "\\par\n",
        _ => format!("\\fit{{{}}}\\par\n", as_box(part)),
    }
}

/// Each part as a box, with this LaTeX between each two.
fn side_by_side(parts: &[Part], gap: &str) -> String {
    let boxes: Vec<String> = parts.iter().map(|part| format!("\\fit{{{}}}", as_box(part))).collect();
    boxes.join(gap)
}

/// Whether the part has a table or a formula in it, which LaTeX sets better than a picture can.
fn has_table_or_formula(part: &Part) -> bool {
    match &part.content {
        Content::Table(_) => true,
        // A label has a phrase only if its words have formulas among them.
        Content::Label(label) => label.phrase.is_some(),
        _ => part.children().iter().any(has_table_or_formula),
    }
}

/// A part as one box of its natural size. It is a single TikZ picture, unless it has a table or a formula in it.
fn as_box(part: &Part) -> String {
    match &part.content {
        Content::Table(table) => tabular(table, "tabular"),
        Content::Label(label) => {
            // An invisible rule gives it the height of its line, so that it stands level with a picture beside it.
            let height = label.size * PIXEL;
            format!("\\rule{{0pt}}{{{height:.1}bp}}{}", words_in_group(label))
        }
        Content::Paragraph(paragraph) => {
            let width = part.width * PIXEL + PARAGRAPH_SLACK;
            format!("\\parbox{{{width:.0}bp}}{{\\centering{}\\par}}", words_after_style(&paragraph.whole))
        }
        _ if !has_table_or_formula(part) => as_picture(part),
        // The remaining kinds have a table or a formula somewhere inside, so their children are boxed one by one.
        Content::Boxed(inner) => format!("\\colorbox{{{}}}{{{}}}", Ink::SHADE.class, as_box(inner)),
        Content::Row(parts) => side_by_side(parts, "\\quad"),
        Content::Panels(panels) => {
            // Panels that the drawing has in one row stay in one row.
            let rows = panels.chunk_by(|panel, next| panel.top() == next.top());
            stacked(rows.map(|row| side_by_side(row, "\\qquad")).collect())
        }
        // What is left is a stack, or the wide form of a picture that has two.
        _ => {
            let visible = part.children().iter().filter(|child| !matches!(child.content, Content::Space));
            stacked(visible.map(as_box).collect())
        }
    }
}

/// A part, with all that is inside it, as one TikZ picture.
fn as_picture(part: &Part) -> String {
    let canvas = Canvas::default();
    part.paint(&canvas);
    picture(&canvas.into_picture().shapes, Frame::new(part.corner, part.width, part.height))
}

/// Boxes one under another, centred, as a `tabular` of one column.
fn stacked(boxes: Vec<String>) -> String {
    let rows = boxes.join("\\\\[2pt]\n");
    format!("\\begin{{tabular}}{{@{{}}c@{{}}}}\n{rows}\n\\end{{tabular}}")
}

/// A label's text, with its formulas or subscripts, and with no font or colour.
fn words(label: &Label) -> String {
    if let Some(with_formulas) = &label.phrase {
        return phrase(with_formulas);
    }
    let mut latex = String::new();
    for run in label.runs() {
        if run.is_subscript {
            latex += &format!("\\textsubscript{{{}}}", text(run.text));
        } else {
            latex += &text(run.text);
        }
    }
    latex
}

/// A label's text, after commands that set its font and colour for the rest of the LaTeX group.
fn words_after_style(label: &Label) -> String {
    format!("{}\\leavevmode\\color{{{}}}{}", font(label), label.ink.class, words(label))
}

/// The same in braces, so that the font and the colour end with it.
fn words_in_group(label: &Label) -> String {
    format!("{{{}}}", words_after_style(label))
}

/// A table in this environment: `tabular`, or `longtable` if it may run from page to page.
fn tabular(table: &Table, environment: &str) -> String {
    let letter = |align| match align {
        Align::Start => 'l',
        Align::Middle => 'c',
        Align::End => 'r',
    };
    let columns: String = table.columns.iter().map(|column| letter(column.align)).collect();
    let headings: Vec<String> = table.columns.iter().map(|column| cell(&column.heading)).collect();
    let mut latex = format!("\\small\\setlength\\tabcolsep{{{:.1}bp}}%\n", table.gap * PIXEL * COLUMN_PADDING);
    latex += &format!("\\begin{{{environment}}}{{{columns}}}\n\\toprule\n{} \\\\\n", headings.join(" & "));
    for (index, section) in table.sections.iter().enumerate() {
        // A `longtable` repeats all that comes before `\endhead` on each page.
        let ends_repeated_head = index == 0 && environment == "longtable";
        latex += if ends_repeated_head { "\\midrule\\endhead\n" } else { "\\midrule\n" };
        for row in section {
            latex += &table_row(row, table.columns.len());
        }
    }
    latex += &format!("\\bottomrule\n\\end{{{environment}}}");
    // The braces keep the small type and the columns' padding to this table.
    format!("{{{latex}}}")
}

/// One row, padded with blank cells to this many columns. A cell's picture, or *inset*, stands before its words.
fn table_row(row: &Row, columns: usize) -> String {
    let mut cells: Vec<String> = row.cells.iter().map(cell).collect();
    cells.resize(columns, String::new());
    for inset in &row.insets {
        let sketch = &inset.sketch;
        let frame = Frame::new((0.0, -INSET_MARGIN), sketch.width, sketch.height + 2.0 * INSET_MARGIN);
        let drawn = picture(sketch.shapes(), frame);
        cells[inset.column].insert_str(0, &format!("$\\vcenter{{\\hbox{{{drawn}}}}}$ "));
    }
    let tint = if row.is_marked { format!("\\rowcolor{{{}}}", Ink::NOTICE_TINT.class) } else { String::new() };
    format!("{tint}{} \\\\\n", cells.join(" & "))
}

/// A cell's text in its face and colour. The font size is set once for the whole table, which keeps each cell's
/// LaTeX short and easy to edit.
fn cell(label: &Label) -> String {
    let mut latex = words(label);
    if latex.is_empty() {
        return latex;
    }
    match label.face {
        Face::Regular => {}
        Face::Italic => latex = format!("\\textit{{{latex}}}"),
        Face::Bold => latex = format!("\\textbf{{{latex}}}"),
    }
    if label.ink != Ink::TEXT {
        latex = format!("\\textcolor{{{}}}{{{latex}}}", label.ink.class);
    }
    latex
}
