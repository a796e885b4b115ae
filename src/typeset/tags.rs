//! What stands in the margin beside a row of an equation: its number, or the author's own `\tag{…}`.
//!
//! A tag has parentheses unless it is *bare*, as `\tag*{…}` is. It may hold a `\ref`, which `references` looks up.

use math_core::MathDisplay;

use super::converter::cannot_typeset;
use super::cursor::text_of;
use super::equations::{Row, Tag};
use super::plain::plain;
use super::rewriter::{References, Rewriter};
use crate::diagnostic::Diagnostic;
use crate::lang::TexToken;

/// The MathML for the row's margin: its tag if it has one, or else its number. `None` if it has neither.
pub(super) fn margin_mathml(
    row: &Row<'_>,
    number: Option<&str>,
    references: References<'_>,
) -> Result<Option<String>, Diagnostic> {
    if let Some(second_tag) = row.tags.get(1) {
        return Err(cannot_typeset(second_tag.span).label("This equation has a tag already."));
    }
    let math = if let Some(tag) = row.tags.first() {
        typeset_tag(tag, references)?
    } else if let Some(number) = number {
        // A rewriter collects TeX, here something like `\text{(3)}`, and then converts the TeX to MathML.
        let mut rewriter = Rewriter::new(references);
        rewriter.literal("\\text", &format!("({number})"));
        rewriter.to_mathml(MathDisplay::Inline)?
    } else {
        return Ok(None);
    };
    Ok(Some(inside_math_element(&math).to_owned()))
}

/// The row's tag as plain text without its parentheses, as a reference to the row shows it.
pub(super) fn plain_tag(row: &Row<'_>, references: References<'_>) -> Option<String> {
    let tag = row.tags.first()?;
    let no_number = None;
    let Ok(Some(mathml)) = margin_mathml(row, no_number, references) else {
        // A tag that cannot be typeset here is given as it was typed.
        return Some(text_of(tag.text));
    };
    let shown = plain(&mathml);
    if !tag.is_bare
        && let Some(after_opening) = shown.strip_prefix('(')
        && let Some(inside) = after_opening.strip_suffix(')')
    {
        return Some(inside.to_owned());
    }
    Some(shown)
}

/// A `<math>` element for a tag. It is read as text if it can be, and otherwise as mathematics.
/// MathJax does likewise, so authors write such tags as `\tag{\ast}`.
fn typeset_tag(tag: &Tag<'_>, references: References<'_>) -> Result<String, Diagnostic> {
    let (open, close) = if tag.is_bare { ("", "") } else { ("(", ")") };
    let mut tokens = vec![TexToken { text: open, span: tag.span }];
    tokens.extend_from_slice(tag.text);
    tokens.push(TexToken { text: close, span: tag.span });

    let mut as_text = Rewriter::new(references);
    as_text.text("\\text", &tokens)?;
    if let Ok(math) = as_text.to_mathml(MathDisplay::Inline) {
        return Ok(math);
    }
    let mut as_mathematics = Rewriter::new(references);
    as_mathematics.math(&tokens)?;
    as_mathematics.to_mathml(MathDisplay::Inline)
}

/// What stands between `<math …>` and `</math>`.
fn inside_math_element(math: &str) -> &str {
    let Some((_opening_tag, rest)) = math.split_once('>') else { return math };
    rest.strip_suffix("</math>").unwrap_or(math)
}
