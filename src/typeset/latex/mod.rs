//! Text, formulas and values as LaTeX that pdflatex compiles.

mod commands;
mod formula;
mod mathml;
mod supplement;
mod symbols;
mod text;

pub(crate) use formula::{Numbers, display, inline};
pub(crate) use mathml::of_mathml;
pub(crate) use supplement::Supplement;
pub(crate) use text::{code, label, text};

use super::phrase::{Phrase, Piece};

/// Words with formulas among them, as LaTeX.
pub(crate) fn phrase(phrase: &Phrase) -> String {
    let mut latex = String::new();
    for piece in &phrase.pieces {
        match piece {
            Piece::Words(words) => latex += &text(words),
            Piece::Formula { tex, .. } => latex += &inline(tex),
        }
    }
    latex
}
