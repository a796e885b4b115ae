//! The mathematics of a checked document: its claims, its formulas, and the cards that pop up from them.

use crate::figure::{Curve, Drawing};
use crate::lang::{Expr, Shown};
use crate::solver::Player;
use crate::typeset::Phrase;

/// A code span that starts with `= `, such as `= mean(A) is 4`. It came out true, or came to a value.
pub(in crate::essay) struct Claim {
    pub(in crate::essay) shown: Content,
    /// What it shows, as bare text.
    pub(in crate::essay) plain: String,
    /// False if it only shows a computed value, and asserts nothing.
    pub(in crate::essay) is_checked: bool,
    /// Whether it is the whole of its paragraph.
    pub(in crate::essay) is_display: bool,
    /// The card that it opens, as an index among the document's cards.
    pub(in crate::essay) card: Option<usize>,
    /// If it displays a list, the index of each item's own card. Only the first items of a long list have an entry.
    pub(in crate::essay) item_cards: Vec<Option<usize>>,
}

/// What a claim shows.
pub(in crate::essay) enum Content {
    /// A value that is text, which is shown without its quotation marks.
    Words(String),
    /// A phrase that the author gave to be shown in place of the value, as in `= mean(A) is 2 as "two"`.
    Phrase(Phrase),
    /// An expression, as the author wrote it.
    Written(Expr),
    /// A value that the solver found.
    Computed(Shown),
    /// A small picture of a position.
    Board(Box<Drawing>),
}

/// A TeX formula.
#[derive(Default)]
pub(in crate::essay) struct Formula {
    /// With its macros expanded, if it could be typeset.
    pub(in crate::essay) tex: String,
    /// `None` if it cannot be typeset. Finding that out is part of the check, so the result is kept.
    pub(in crate::essay) mathml: Option<String>,
    /// The formula as bare text.
    pub(in crate::essay) plain: String,
    pub(in crate::essay) is_display: bool,
    /// The labels by which a reference can name it: those inside it, and then any that follows it.
    pub(in crate::essay) labels: Vec<String>,
    /// For a display, the number or the tag of each row.
    pub(in crate::essay) numbers: Vec<Option<String>>,
    /// The card of its solved games, as an index among the document's cards.
    pub(in crate::essay) card: Option<usize>,
    /// How many different games in it were solved. This is for the *audit*, which lists what goes unchecked.
    pub(in crate::essay) solved_games: usize,
    /// How many of its relations, such as equations, were decided. This too is for the audit.
    pub(in crate::essay) checked_relations: usize,
    pub(in crate::essay) unread: Vec<UnreadRelation>,
}

/// A relation that goes unchecked because yose could not read it or could not compute it. Only a relation between
/// constants counts. An equation with a variable, such as `x + 1 = 2`, is not meant to be checked.
pub(in crate::essay) struct UnreadRelation {
    pub(in crate::essay) tex: String,
    /// In bytes from the formula's opening delimiter.
    pub(in crate::essay) offset: usize,
}

/// What pops up when a reader clicks a claim or a formula: the details of its games.
pub(in crate::essay) struct Card {
    pub(in crate::essay) games: Vec<SolvedGame>,
}

pub(in crate::essay) struct SolvedGame {
    pub(in crate::essay) value: Shown,
    pub(in crate::essay) mean: Shown,
    pub(in crate::essay) temperature: Shown,
    /// Its thermograph.
    pub(in crate::essay) curve: Curve,
    /// Its options, which are listed if the game is too large to write out.
    pub(in crate::essay) unfolding: Option<Unfolding>,
}

/// The first options of a game.
pub(in crate::essay) struct Unfolding {
    pub(in crate::essay) options: Vec<UnfoldedOption>,
    /// How many more it has.
    pub(in crate::essay) left_out: usize,
}

pub(in crate::essay) struct UnfoldedOption {
    /// Who may move to it.
    pub(in crate::essay) player: Player,
    pub(in crate::essay) value: Shown,
    pub(in crate::essay) unfolding: Option<Unfolding>,
}

/// A claim, or a part of a block, that is false or could not be computed.
pub(in crate::essay) struct Failure {
    /// As it was written.
    pub(in crate::essay) code: String,
    pub(in crate::essay) reason: String,
}
