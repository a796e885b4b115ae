//! From values and expressions back to text and to MathML.

mod fact;
mod form;
pub(crate) mod mathml;
mod normal;
mod text;
mod written;

pub(crate) use form::Form;
pub(crate) use text::Notation;

/// The most positions that a page typesets for one value.
pub(super) const MAX_SHOWN: usize = 2_000;

/// The most positions that `eval` prints for one value.
pub(super) const MAX_PRINTED: usize = 2_000_000;

/// The most positions that a message or a label spells out.
const MAX_BRIEF: usize = 200;
