//! The `interactive:` option, and the limits on the games that it can offer.

use crate::block::inputs::Inputs;
use crate::diagnostic::Diagnostic;
use crate::lang::Fault;
use crate::lang::options::{Flag, NamedOption};

pub(in crate::block) static INTERACTIVE: NamedOption<Flag> = NamedOption {
    name: "interactive",
    help: "lets a reader play against the solver, and step through the figure's lines",
    takes: Flag { default: false },
};

/// The most positions that one region or board may come to.
pub(super) const MOST_POSITIONS: usize = 6_000;

/// The most rows in the table of scores, which has one for each state of all the regions together.
pub(super) const MOST_TURNS: usize = 100_000;

/// `limit` says which limit the game goes over.
pub(super) fn too_large(inputs: &Inputs<'_, '_>, limit: String) -> Fault {
    let error = Diagnostic::error("this game is too large to be played on a page").note(limit);
    inputs.blame(&INTERACTIVE, error.help("take a smaller game, or leave `interactive:` out"))
}
