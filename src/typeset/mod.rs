//! TeX to MathML. *The typesetter*, the math-core crate, does most of it. This mends its input and its output.
//!
//! 1. The commands in `stand_ins.tex` are expanded, as an author's macros already have been.
//! 2. `equations` finds the rows that carry numbers, and `rewriter` writes each as the typesetter can read it.
//! 3. `output` finds the marks that the rewriter left, and replaces each with a *wrapper*, such as a box or a colour.
//!
//! A formula comes here as an [`Expanded`]: its TeX with the author's macros expanded, and where each part was typed.

mod colour;
mod converter;
mod cursor;
mod equations;
pub(crate) mod latex;
mod length;
mod operator_names;
mod output;
mod phrase;
mod plain;
mod rewriter;
mod tags;
mod tree;

use std::sync::LazyLock;

use math_core::MathDisplay;

use self::converter::TYPESETTER;
use self::equations::{Equation, equations, without_second_column_mark};
use self::operator_names::with_marked_names;
use self::output::mended;
pub(crate) use self::phrase::Phrase;
pub(crate) use self::rewriter::References;
use self::rewriter::Rewriter;
use self::tags::{margin_mathml, plain_tag};
use crate::diagnostic::{Diagnostic, Excerpt, Span};
use crate::lang::{Expanded, Macros};

/// Longer than any formula, and short enough that its nesting cannot exhaust the stack.
const MAX_BYTES: usize = 10_000;
/// The deepest that braces may nest.
const MAX_DEPTH: usize = 200;

/// Macros that define the commands which the typesetter lacks, in terms of those that it has.
static STAND_INS: LazyLock<Macros> = LazyLock::new(|| {
    // The file is yose's own, so there is no author to tell of a problem in it.
    let (macros, _problems) = Macros::of_file(Excerpt::new(include_str!("stand_ins.tex"), 0));
    macros
});

/// The formula with the stand-ins expanded.
fn with_stand_ins(tex: &Expanded) -> Result<Expanded, Diagnostic> {
    // An author's macro holds only from its definition on. The stand-ins hold everywhere, so any offset will do.
    let offset_in_page = 0;
    STAND_INS.expand_tokens(&tex.tokens(), offset_in_page)
}

/// What a formula needs from its page.
#[derive(Clone, Copy)]
pub(crate) struct Numbering<'n> {
    /// A number or `None` for each of the formula's [`equation_rows`]. A row with a tag shows the tag.
    pub(crate) numbers: &'n [Option<String>],
    /// Gives the number that a `\ref` to a label stands for.
    pub(crate) references: References<'n>,
}

impl Numbering<'_> {
    /// For a formula outside the prose, as in a figure. It has no number, and can refer to none.
    pub(crate) const NONE: Self = Self {
        numbers: &[],
        references: &|_, span| Err(Diagnostic::warning("a reference cannot stand here").at(span)),
    };
}

/// A row of a display, which may carry a number.
pub(crate) struct EquationRow {
    /// The name and the place of each `\label` in it.
    pub(crate) labels: Vec<(String, Span)>,
    /// Its `\tag`, as plain text without parentheses.
    pub(crate) tag: Option<String>,
    /// Whether its environment gives it the page's next number.
    pub(crate) is_numbered: bool,
}

/// The rows of a displayed formula, so that the page can number them before it is typeset.
pub(crate) fn equation_rows(tex: &Expanded) -> Vec<EquationRow> {
    if check_size(tex.text()).is_err() {
        return Vec::new();
    }
    // A formula that cannot be expanded has no rows. `typeset` gives its error.
    let expanded = with_stand_ins(tex).unwrap_or_default();
    let tokens = expanded.tokens();
    let mut rows = Vec::new();
    let is_display = true;
    for row in equations(&tokens, is_display).into_iter().flat_map(|equation| equation.rows) {
        let tag = plain_tag(&row, Numbering::NONE.references);
        rows.push(EquationRow { labels: row.labels, tag, is_numbered: row.is_numbered });
    }
    rows
}

/// An error for a formula that is too large to typeset or check.
pub(crate) fn check_size(tex: &str) -> Result<(), Diagnostic> {
    let mut depth = 0usize;
    let mut deepest = 0;
    for byte in tex.bytes() {
        match byte {
            b'{' => depth += 1,
            b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        deepest = deepest.max(depth);
    }
    if tex.len() > MAX_BYTES || deepest > MAX_DEPTH {
        return Err(Diagnostic::error(format!(
            "a formula may have at most {MAX_BYTES} bytes, and braces {MAX_DEPTH} deep"
        )));
    }
    Ok(())
}

/// The formula as a `<math>` element. It must have passed [`check_size`].
pub(crate) fn typeset(tex: &Expanded, is_display: bool, numbering: Numbering<'_>) -> Result<String, Diagnostic> {
    let expanded = with_stand_ins(tex)?;
    let tokens = expanded.tokens();
    let mut rewriter = Rewriter::new(numbering.references);
    let mut numbers = numbering.numbers.iter();
    // A *margin* is the number or tag beside a row. The typesetter takes only ASCII there, so it is given a placeholder.
    // Each margin is typeset apart, and replaces its placeholder at the end.
    let mut margins = Vec::new();
    for equation in equations(&tokens, is_display) {
        let mut placeholders = Vec::new();
        for row in &equation.rows {
            let number = numbers.next().and_then(Option::as_deref);
            match margin_mathml(row, number, numbering.references)? {
                Some(margin) => {
                    placeholders.push(Some(placeholder(margins.len())));
                    margins.push(margin);
                }
                None => placeholders.push(None),
            }
        }
        write_equation(&mut rewriter, &equation, &placeholders)?;
    }
    let display = if is_display { MathDisplay::Block } else { MathDisplay::Inline };
    let mut mathml = match rewriter.to_mathml(display) {
        Ok(mathml) => mathml,
        // If the last resort fails too, the first problem is the one to report.
        Err(problem) => typeset_as_typed(tex, display).ok_or(problem)?,
    };
    for (index, margin) in margins.iter().enumerate() {
        mathml = mathml.replacen(&format!("<mtext>({})</mtext>", placeholder(index)), margin, 1);
    }
    Ok(mathml)
}

/// The tag that stands in for the margin with this index.
fn placeholder(index: usize) -> String {
    format!("tag{index}")
}

/// Writes an equation in the nearest environment that the typesetter has. `placeholders` has an entry for each row,
/// which is `None` if the row has no margin. Each placeholder is written as its row's `\tag`.
fn write_equation(
    rewriter: &mut Rewriter<'_>,
    equation: &Equation<'_>,
    placeholders: &[Option<String>],
) -> Result<(), Diagnostic> {
    let first_row_has_margin = matches!(placeholders.first(), Some(Some(_)));
    // The page has chosen the numbers already. A star keeps the typesetter from adding numbers of its own.
    let environment = match equation.environment {
        // A formula that was typed with no environment has one row.
        "" if !first_row_has_margin => return rewriter.math(&equation.rows[0].body),
        "" | "equation" => "equation*",
        // The typesetter has no `multline*`, and gives every `multline` one number. A placeholder replaces that number.
        // With no placeholder the number would show, so `gather*` is used instead.
        "multline" if first_row_has_margin => "multline",
        "multline" | "gather" => "gather*",
        _ => "align*",
    };
    rewriter.write(&format!("\\begin{{{environment}}}"));
    for (place, (row, placeholder)) in equation.rows.iter().zip(placeholders).enumerate() {
        if place > 0 {
            rewriter.write("\\\\ ");
        }
        if equation.environment == "eqnarray" {
            // `eqnarray` has `a &=& b` where `align` has `a &= b`.
            rewriter.math(&without_second_column_mark(&row.body))?;
        } else {
            rewriter.math(&row.body)?;
        }
        if let Some(placeholder) = placeholder {
            rewriter.write(&format!("\\tag{{{placeholder}}}"));
        }
    }
    rewriter.write(&format!("\\end{{{environment}}}"));
    Ok(())
}

/// Typesets without the rewriter, as a last resort. It is needed for `\text{50%}`, whose `%` the rewriter takes for a
/// comment.
fn typeset_as_typed(tex: &Expanded, display: MathDisplay) -> Option<String> {
    let result = TYPESETTER.convert_with_local_state(&with_marked_names(tex.text()), display).ok()?;
    let no_wrappers = &[];
    Some(mended(&result.mathml, no_wrappers))
}
