//! A short text with formulas in it, such as a column's heading or the words in `CLAIM as "words"`.

use super::plain::plain;
use super::{Numbering, check_size, typeset};
use crate::diagnostic::{Diagnostic, Span};
use crate::lang::{ClosedParts, Evaluated, Interpreter, formulas_in};
use crate::markup::escape;

#[derive(Clone, Debug, Default)]
pub(crate) struct Phrase {
    pub(crate) pieces: Vec<Piece>,
}

#[derive(Clone, Debug)]
pub(crate) enum Piece {
    Words(String),
    /// `tex` has had the author's macros expanded.
    Formula {
        tex: String,
        mathml: String,
    },
}

impl Phrase {
    pub(crate) fn of_words(words: String) -> Self {
        Self { pieces: vec![Piece::Words(words)] }
    }

    /// Splits a text at its `$…$` formulas, and typesets and checks those. Their problems are warnings at `span`.
    pub(crate) fn read(text: &str, span: Span, interpreter: &mut Interpreter<'_>) -> Evaluated<Self> {
        let mut pieces = Vec::new();
        let mut words_start = 0;
        for range in formulas_in(text) {
            let between_dollars = &text[range.start + 1..range.end - 1];
            // A formula that cannot be typeset stays among the words, as it was typed.
            if let Some(formula) = read_formula(between_dollars, span, interpreter)? {
                pieces.push(Piece::Words(text[words_start..range.start].to_owned()));
                pieces.push(formula);
                words_start = range.end;
            }
        }
        pieces.push(Piece::Words(text[words_start..].to_owned()));
        Ok(Self { pieces })
    }

    pub(crate) fn has_formula(&self) -> bool {
        self.pieces.iter().any(|piece| matches!(piece, Piece::Formula { .. }))
    }

    /// The phrase as plain text, with each formula in Unicode as nearly as that allows.
    pub(crate) fn plain(&self) -> String {
        let mut text = String::new();
        for piece in &self.pieces {
            match piece {
                Piece::Words(words) => text += words,
                Piece::Formula { mathml, .. } => text += &plain(mathml),
            }
        }
        text
    }

    pub(crate) fn html(&self) -> String {
        let mut html = String::new();
        for piece in &self.pieces {
            match piece {
                Piece::Words(words) => html += &escape(words),
                Piece::Formula { mathml, .. } => html += mathml,
            }
        }
        html
    }
}

/// Typesets one formula, and warns if it states something false. `None` if it cannot be typeset.
fn read_formula(formula: &str, span: Span, interpreter: &mut Interpreter<'_>) -> Evaluated<Option<Piece>> {
    // A phrase comes from a string value, which keeps no offsets into the file. So the whole formula is put at `span`.
    let tex = interpreter.macros.expand_computed(formula, span)?;
    check_size(tex.text()).map_err(|error| error.at(span))?;
    // An equation or an inequality is *closed* if it has no variables. `decide` gives `None` if it cannot evaluate one.
    for relation in ClosedParts::of(&tex).relations {
        let is_false = interpreter.decide(&relation.claim)? == Some(false);
        // `claim` reads `1,125` as 1125, but the author may mean 1.125. A warning needs both readings to be false.
        let may_hold_otherwise = match &relation.with_decimal_commas {
            Some(other_reading) => interpreter.decide(other_reading)? != Some(false),
            None => false,
        };
        if is_false && !may_hold_otherwise {
            interpreter.warn(Diagnostic::warning(format!("the formula `{formula}` is false")), span);
        }
    }
    let is_display = false;
    match typeset(&tex, is_display, Numbering::NONE) {
        Ok(mathml) => Ok(Some(Piece::Formula { tex: tex.text().to_owned(), mathml })),
        Err(problem) => {
            interpreter.warn(problem.note("the formula is shown as it was typed"), span);
            Ok(None)
        }
    }
}
