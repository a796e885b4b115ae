//! The table of block kinds, and the word after a fence that chooses one.

use super::inputs::Inputs;
use super::{Solution, board, game_table, game_tree, goban, play, position, residues, sweep, thermograph};
use crate::diagnostic::{Diagnostic, closest};
use crate::lang::Evaluated;

pub(crate) struct FigureKind {
    pub(crate) name: &'static str,
    /// What its subjects are, for a message: "a game", "a region".
    pub(super) subject: &'static str,
    /// Besides `id` and `caption`.
    pub(super) options: &'static [&'static str],
    /// The names of the values that `solve` gives, in their order.
    pub(super) results: &'static [&'static str],
    /// Whether its two numbers must agree unless the block says otherwise.
    pub(super) is_gated: bool,
    pub(super) solve: fn(&mut Inputs<'_, '_>) -> Evaluated<Solution>,
}

static FIGURES: &[&FigureKind] = &[
    &thermograph::KIND,
    &board::TALLY,
    &board::ACCOUNT,
    &play::KIND,
    &sweep::KIND,
    &residues::KIND,
    &game_table::KIND,
    &game_tree::KIND,
    &goban::KIND,
    &position::KIND,
];

/// Languages whose names are a slip away from a block kind's.
const LANGUAGES: [&str; 8] = ["gams", "gap", "gas", "make", "plain", "plan", "swift", "toml"];

pub(crate) enum Fence {
    Definitions,
    Figure(&'static FigureKind),
    /// Another language's.
    Code,
}

pub(crate) fn figure_kind(word: &str) -> Result<&'static FigureKind, Diagnostic> {
    FIGURES.iter().copied().find(|kind| kind.name == word).ok_or_else(|| {
        Diagnostic::error(format!("unknown kind of figure `{word}`"))
            .choices(word, FIGURES.iter().map(|kind| kind.name))
    })
}

/// An error for a word that is nearly a block kind.
pub(crate) fn fence_kind(word: &str) -> Result<Fence, Diagnostic> {
    if word == "game" {
        return Ok(Fence::Definitions);
    }
    if let Some(kind) = FIGURES.iter().find(|kind| kind.name == word) {
        return Ok(Fence::Figure(kind));
    }
    let kinds = || FIGURES.iter().map(|kind| kind.name).chain(["game"]);
    let lower = word.to_lowercase();
    let cut_short = kinds().find(|kind| lower.len() >= 5 && kind.starts_with(&lower));
    let with_prefix = lower.strip_prefix("yose").map(|rest| closest(rest.trim_matches(['-', '_', ':']), kinds()));
    let unknown = Diagnostic::error(format!("unknown block kind `{word}`"));
    match closest(word, kinds()).or(cut_short).or(with_prefix.flatten()) {
        _ if LANGUAGES.contains(&&*lower) => Ok(Fence::Code),
        Some(meant) => Err(unknown.help(format!("did you mean `{meant}`?"))),
        None if with_prefix.is_some() => Err(unknown.choices(word, kinds())),
        None => Ok(Fence::Code),
    }
}
