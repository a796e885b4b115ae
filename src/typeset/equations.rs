//! Splits a formula into equations, and those into the rows that can carry a number, each with its labels and tags.
//!
//! An equation is one of the environments in [`NUMBERED`], or a stretch of *loose* tokens that stand outside them all.

use super::cursor::{Cursor, Tokens, depths, text_of};
use crate::diagnostic::Span;
use crate::lang::TexToken;

/// The environments that fill a display, and are numbered unless they have a star.
const NUMBERED: [&str; 8] = ["equation", "multline", "gather", "align", "alignat", "xalignat", "flalign", "eqnarray"];

/// One such environment, or one loose stretch.
pub(crate) struct Equation<'t> {
    /// The environment's name without its star. It is empty for a loose stretch of one row.
    pub(crate) environment: &'static str,
    /// The `{2}` of `alignat`.
    pub(crate) columns: Tokens<'t>,
    pub(crate) rows: Vec<Row<'t>>,
}

#[derive(Default)]
pub(crate) struct Row<'t> {
    /// Without its label and its tag.
    pub(crate) body: Vec<TexToken<'t>>,
    /// The name and the place of each `\label`.
    pub(crate) labels: Vec<(String, Span)>,
    pub(crate) tags: Vec<Tag<'t>>,
    /// Whether it takes the page's next equation number.
    pub(crate) is_numbered: bool,
    /// The `2pt` of the `\\[2pt]` that ends it.
    pub(crate) space_after: Option<Tokens<'t>>,
}

/// A `\tag{…}`, which stands in place of a number.
#[derive(Clone, Copy)]
pub(crate) struct Tag<'t> {
    pub(crate) text: Tokens<'t>,
    /// Whether it is `\tag*`, which has no parentheses.
    pub(crate) is_bare: bool,
    pub(crate) span: Span,
}

/// The equations of a formula, in order.
pub(crate) fn equations<'t>(tokens: Tokens<'t>, is_display: bool) -> Vec<Equation<'t>> {
    // A token's depth is how many groups, environments and `\left`s stand around it.
    let depths = depths(tokens);
    let mut equations = Vec::new();
    // Where the tokens start that are in no equation yet.
    let mut loose_start = 0;
    let mut place = 0;
    while place < tokens.len() {
        let is_outermost_begin = tokens[place].text == "\\begin" && depths[place] == 0;
        let mut cursor = Cursor::new(&tokens[place + 1..]);
        if is_outermost_begin && let Some(equation) = Equation::read(&mut cursor) {
            add_loose(&mut equations, &tokens[loose_start..place], is_display);
            equations.push(equation);
            // The search goes on from where the cursor stopped, after the `\end`.
            place = tokens.len() - cursor.rest().len();
            loose_start = place;
        } else {
            place += 1;
        }
    }
    add_loose(&mut equations, &tokens[loose_start..], is_display);
    equations
}

/// Adds a loose stretch as an equation. If it is only labels and tags, they go to the row before it instead.
fn add_loose<'t>(equations: &mut Vec<Equation<'t>>, tokens: Tokens<'t>, is_display: bool) {
    let is_numbered = false;
    let as_one_row = Row::read(tokens, is_numbered);
    let has_mathematics = !as_one_row.body.iter().all(TexToken::is_blank);
    if has_mathematics {
        equations.push(Equation::loose(as_one_row, tokens, is_display));
        return;
    }
    let Some(last_equation) = equations.last_mut() else { return };
    let Some(last_row) = last_equation.rows.last_mut() else { return };
    if !as_one_row.tags.is_empty() {
        last_row.is_numbered = false;
    }
    last_row.labels.extend(as_one_row.labels);
    last_row.tags.extend(as_one_row.tags);
}

impl<'t> Equation<'t> {
    /// After a `\begin`, reads one of the numbered environments. For any other, the cursor stays where it is.
    fn read(cursor: &mut Cursor<'t>) -> Option<Self> {
        let mut reader = cursor.clone();
        let name = reader.argument_text();
        let environment = NUMBERED.into_iter().find(|known| *known == name.trim_end_matches('*'))?;
        let columns = if environment.ends_with("alignat") { reader.argument() } else { &[] };
        let body = reader.environment_body(&name)?;
        *cursor = reader;
        let is_numbered = !name.ends_with('*');
        // `equation` and `multline` have one number however many lines they take, so each is a single row.
        let rows = match environment {
            "equation" => vec![Row::read(body, is_numbered).with_line_breaks_enclosed()],
            "multline" => vec![Row::read(body, is_numbered)],
            _ => rows(body, is_numbered),
        };
        Some(Self { environment, columns, rows })
    }

    /// The equation for a loose stretch. It is one row, unless it is a display with several tags or labels.
    fn loose(as_one_row: Row<'t>, tokens: Tokens<'t>, is_display: bool) -> Self {
        if !is_display {
            return Self { environment: "", columns: &[], rows: vec![as_one_row] };
        }
        if as_one_row.tags.len() > 1 || as_one_row.labels.len() > 1 {
            let environment = if has_at_top_level(tokens, "&") { "align" } else { "gather" };
            let is_numbered = false;
            return Self { environment, columns: &[], rows: rows(tokens, is_numbered) };
        }
        Self { environment: "", columns: &[], rows: vec![as_one_row.with_line_breaks_enclosed()] }
    }
}

/// Whether a token with this text stands outside all groups and environments.
fn has_at_top_level(tokens: &[TexToken<'_>], text: &str) -> bool {
    tokens.iter().zip(depths(tokens)).any(|(token, depth)| depth == 0 && token.text == text)
}

/// Splits an environment's body into rows at each `\\`. One at the very end starts no row.
fn rows<'t>(body: Tokens<'t>, is_numbered: bool) -> Vec<Row<'t>> {
    let mut rows = Vec::new();
    let mut row_start = 0;
    for (place, depth) in depths(body).into_iter().enumerate() {
        // Skip the tokens that were read with the last line break, such as the `[2pt]` of `\\[2pt]`.
        if place < row_start {
            continue;
        }
        let is_line_break = ["\\\\", "\\cr"].contains(&body[place].text);
        if is_line_break && depth == 0 {
            let mut after = Cursor::new(&body[place + 1..]);
            let space_after = after.space_after_row();
            rows.push(Row { space_after, ..Row::read(&body[row_start..place], is_numbered) });
            row_start = body.len() - after.rest().len();
        }
    }
    let last_row = &body[row_start..];
    if rows.is_empty() || !last_row.iter().all(TexToken::is_blank) {
        rows.push(Row::read(last_row, is_numbered));
    }
    rows
}

impl<'t> Row<'t> {
    /// Reads the tokens as one row, and takes its labels and tags out of its body.
    fn read(tokens: Tokens<'t>, is_numbered: bool) -> Self {
        let mut row = Self { is_numbered, ..Self::default() };
        let mut cursor = Cursor::new(tokens);
        while let Some(token) = cursor.next() {
            match token.text {
                "\\label" => {
                    let name = cursor.argument();
                    let span = match (name.first(), name.last()) {
                        (Some(first), Some(last)) => first.span.to(last.span),
                        _ => token.span,
                    };
                    row.labels.push((text_of(name), span));
                }
                "\\tag" => {
                    let is_bare = cursor.eat("*");
                    row.tags.push(Tag { text: cursor.argument(), is_bare, span: token.span });
                    row.is_numbered = false;
                }
                "\\notag" | "\\nonumber" => row.is_numbered = false,
                _ => row.body.push(token),
            }
        }
        row
    }

    /// If the row has line breaks in it, puts an environment around it that allows them.
    /// Authors who are used to MathJax break lines anywhere, but TeX does so only in an environment that has rows.
    fn with_line_breaks_enclosed(mut self) -> Self {
        // A line break at the very end starts no line, and is dropped.
        while self.body.last().is_some_and(|last| last.is_blank() || last.text == "\\\\") {
            self.body.pop();
        }
        let has_line_break = has_at_top_level(&self.body, "\\\\") || has_at_top_level(&self.body, "\\newline");
        if !has_line_break {
            return self;
        }
        let name = if has_at_top_level(&self.body, "&") { "aligned" } else { "gathered" };
        let span = self.body[0].span;
        let begin = ["\\begin", "{", name, "}"].map(|text| TexToken { text, span });
        let end = ["\\end", "{", name, "}"].map(|text| TexToken { text, span });
        self.body = [&begin[..], &self.body, &end].concat();
        self
    }
}

/// Removes a row's second `&`, since `eqnarray` has `a &=& b` where `align` has `a &= b`.
pub(super) fn without_second_column_mark<'t>(row: &[TexToken<'t>]) -> Vec<TexToken<'t>> {
    let depths = depths(row);
    let mut marks = (0..row.len()).filter(|&place| depths[place] == 0 && row[place].text == "&");
    let mut kept = row.to_vec();
    if let Some(second) = marks.nth(1) {
        kept.remove(second);
    }
    kept
}
