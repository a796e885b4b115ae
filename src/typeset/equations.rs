//! A formula as equations: its rows that can carry a number, each with its label and its tag.

use super::cursor::{Cursor, Tokens, depths, text_of};
use crate::diagnostic::Span;
use crate::lang::TexToken;

/// The environments that fill a display, and are numbered unless they have a star.
const NUMBERED: [&str; 8] = ["equation", "multline", "gather", "align", "alignat", "xalignat", "flalign", "eqnarray"];

/// One such environment, or what stands outside any.
pub(crate) struct Equation<'t> {
    /// Without its star. It is empty for a display that has no environment and needs none.
    pub(crate) environment: &'static str,
    /// The `{2}` of `alignat`.
    pub(crate) columns: Tokens<'t>,
    pub(crate) rows: Vec<Row<'t>>,
}

#[derive(Default)]
pub(crate) struct Row<'t> {
    /// Without its label and its tag.
    pub(crate) body: Vec<TexToken<'t>>,
    pub(crate) labels: Vec<(String, Span)>,
    pub(crate) tags: Vec<Tag<'t>>,
    /// Whether it takes the next number, labelled or not.
    pub(crate) is_numbered: bool,
    /// The `2pt` of the `\\[2pt]` that ends it.
    pub(crate) space_after: Option<Tokens<'t>>,
}

#[derive(Clone, Copy)]
pub(crate) struct Tag<'t> {
    pub(crate) text: Tokens<'t>,
    /// `\tag*` has no parentheses.
    pub(crate) is_bare: bool,
    pub(crate) span: Span,
}

pub(crate) fn equations<'t>(tokens: Tokens<'t>, is_display: bool) -> Vec<Equation<'t>> {
    let mut equations = Vec::new();
    let mut loose = tokens;
    let mut cursor = Cursor::new(tokens);
    let depths = depths(tokens);
    loop {
        let before = &loose[..loose.len() - cursor.rest().len()];
        let place = tokens.len() - cursor.rest().len();
        let Some(token) = cursor.next() else { break };
        if token.text == "\\begin"
            && depths[place] == 0
            && let Some(equation) = Equation::read(&mut cursor)
        {
            add_loose(&mut equations, before, is_display);
            equations.push(equation);
            loose = cursor.rest();
        }
    }
    add_loose(&mut equations, loose, is_display);
    equations
}

/// A label or a tag that stands by itself after an environment belongs to its last row.
fn add_loose<'t>(equations: &mut Vec<Equation<'t>>, tokens: Tokens<'t>, is_display: bool) {
    let whole = Row::read(tokens, false);
    if !whole.body.iter().all(TexToken::is_blank) {
        equations.push(Equation::loose(whole, tokens, is_display));
    } else if let Some(last) = equations.last_mut().and_then(|equation| equation.rows.last_mut()) {
        last.is_numbered &= whole.tags.is_empty();
        last.labels.extend(whole.labels);
        last.tags.extend(whole.tags);
    }
}

impl<'t> Equation<'t> {
    /// After a `\begin`. For any other environment, the cursor stays where it is.
    fn read(cursor: &mut Cursor<'t>) -> Option<Self> {
        let mut reader = cursor.clone();
        let name = reader.word();
        let environment = NUMBERED.into_iter().find(|known| *known == name.trim_end_matches('*'))?;
        let columns = if environment.ends_with("alignat") { reader.argument() } else { &[] };
        let body = reader.environment_body(&name)?;
        *cursor = reader;
        let is_numbered = !name.ends_with('*');
        let rows = match environment {
            "equation" => vec![Row::read(body, is_numbered).with_lines_enclosed()],
            "multline" => vec![Row::read(body, is_numbered)],
            _ => rows(body, is_numbered),
        };
        Some(Self { environment, columns, rows })
    }

    /// `whole` is the tokens read as one row.
    fn loose(whole: Row<'t>, tokens: Tokens<'t>, is_display: bool) -> Self {
        if !is_display {
            return Self { environment: "", columns: &[], rows: vec![whole] };
        }
        if whole.tags.len() > 1 || whole.labels.len() > 1 {
            let environment = if has_outermost(tokens, "&") { "align" } else { "gather" };
            return Self { environment, columns: &[], rows: rows(tokens, false) };
        }
        Self { environment: "", columns: &[], rows: vec![whole.with_lines_enclosed()] }
    }
}

fn has_outermost(tokens: &[TexToken<'_>], text: &str) -> bool {
    tokens.iter().zip(depths(tokens)).any(|(token, depth)| depth == 0 && token.text == text)
}

/// A `\\` at the very end starts no row.
fn rows<'t>(body: Tokens<'t>, is_numbered: bool) -> Vec<Row<'t>> {
    let mut rows = Vec::new();
    let mut start = 0;
    for (place, depth) in depths(body).into_iter().enumerate() {
        if depth == 0 && place >= start && ["\\\\", "\\cr"].contains(&body[place].text) {
            let mut after = Cursor::new(&body[place + 1..]);
            let space_after = after.row_option();
            rows.push(Row { space_after, ..Row::read(&body[start..place], is_numbered) });
            start = body.len() - after.rest().len();
        }
    }
    if rows.is_empty() || !body[start..].iter().all(TexToken::is_blank) {
        rows.push(Row::read(&body[start..], is_numbered));
    }
    rows
}

impl<'t> Row<'t> {
    fn read(tokens: Tokens<'t>, is_numbered: bool) -> Self {
        let mut row = Self { is_numbered, ..Self::default() };
        let mut cursor = Cursor::new(tokens);
        while let Some(token) = cursor.next() {
            match token.text {
                "\\label" => {
                    let name = cursor.argument();
                    let span = name.first().zip(name.last()).map(|(first, last)| first.span.to(last.span));
                    row.labels.push((text_of(name), span.unwrap_or(token.span)));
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

    /// MathJax breaks a line anywhere, but TeX only in an environment that has rows.
    fn with_lines_enclosed(mut self) -> Self {
        while self.body.last().is_some_and(|last| last.is_blank() || last.text == "\\\\") {
            self.body.pop();
        }
        if !has_outermost(&self.body, "\\\\") && !has_outermost(&self.body, "\\newline") {
            return self;
        }
        let name = if has_outermost(&self.body, "&") { "aligned" } else { "gathered" };
        let span = self.body[0].span;
        let edge = |command| [command, "{", name, "}"].map(|text| TexToken { text, span });
        self.body = [&edge("\\begin")[..], &self.body, &edge("\\end")].concat();
        self
    }
}

/// `eqnarray` has `a &=& b` where `align` has `a &= b`.
pub(super) fn without_second_column_mark<'t>(row: &[TexToken<'t>]) -> Vec<TexToken<'t>> {
    let depths = depths(row);
    let mut marks = (0..row.len()).filter(|&place| depths[place] == 0 && row[place].text == "&");
    let mut kept = row.to_vec();
    if let Some(second) = marks.nth(1) {
        kept.remove(second);
    }
    kept
}
