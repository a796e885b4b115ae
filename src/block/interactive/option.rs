//! The `interactive:` option, and the limits on the games that it can offer.

use crate::block::inputs::Inputs;
use crate::diagnostic::Diagnostic;
use crate::lang::Fault;
use crate::lang::options::{Flag, NamedOption};

/// The "figure's lines" are its lines of play: the sequences of moves that it shows.
pub(in crate::block) static INTERACTIVE: NamedOption<Flag> = NamedOption {
    name: "interactive",
    help: "lets a reader play against the solver, and step through the figure's lines",
    takes: Flag { default: false },
};

/// The most positions that play may reach in one region or board.
pub(super) const MOST_POSITIONS: usize = 6_000;

/// The most rows in the page's table of scores. Each row is a *turn*: a position in every region, and the player to
/// move. If the board has a ko, a turn also says which retake is banned, and how many passes have just been made.
pub(super) const MOST_TURNS: usize = 100_000;

/// The error for a game that is too large, placed at the option. `limit` is a note that says which limit it passes.
pub(super) fn too_large(inputs: &Inputs<'_, '_>, limit: String) -> Fault {
    let error = Diagnostic::error("this game is too large to be played on a page").note(limit);
    inputs.blame(&INTERACTIVE, error.help("take a smaller game, or leave `interactive:` out"))
}
