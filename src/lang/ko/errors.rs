//! What to tell the author when a ko has no answer, or stands where it cannot.

use std::ops::RangeInclusive;

use super::KoValue;
use crate::diagnostic::Diagnostic;
use crate::endgame::KoFoul;
use crate::ko::{Doubt, KoError, Obstacle};
use crate::lang::Fault;
use crate::solver::Number;

impl From<KoError> for Fault {
    fn from(error: KoError) -> Self {
        match error {
            KoError::Halted(halt) => Self::Halted(halt),
            KoError::InDoubt(doubt) => Self::Error(in_doubt(&doubt)),
            KoError::ScoreInDoubt(score) => Self::Error(
                Diagnostic::error("a long loop matters on this board, so it has no exact score")
                    .note(LONG_LOOP)
                    .note(format!("the score is {}", range_in_words(&score))),
            ),
        }
    }
}

/// A foul is why a board with kos could not be played out. The *opening* is the moves that the author forces first.
impl From<KoFoul> for Fault {
    fn from(foul: KoFoul) -> Self {
        match foul {
            KoFoul::Unsolved(error) => error.into(),
            KoFoul::Impossible(index) => Diagnostic::error(format!("move {} of the opening is impossible", index + 1))
                .note(WHY_IMPOSSIBLE)
                .into(),
        }
    }
}

/// The three reasons why a forced move may be impossible in the region that the author chose for it. Two of them arise
/// just after the komaster's ko capture: the koloser may not *retake*, which is to undo the capture, and the komaster
/// must *play on*, which is to move next in the region of that ko.
const WHY_IMPOSSIBLE: &str = "by then its region is a number, or the only move there is a retake that is not allowed, \
    or the komaster must play on in a ko";

const LONG_LOOP: &str =
    "play can go round in more than two moves, as in a triple ko, and a komaster does not settle that";

/// The error for a thermograph of which only bounds were proved.
fn in_doubt(doubt: &Doubt) -> Diagnostic {
    let error = match doubt.obstacle {
        Obstacle::Endless => {
            return Diagnostic::error("a player can keep this game going round for ever, so it has no thermograph")
                .help("check that each loop has a move out of it for both players");
        }
        Obstacle::LongLoop => Diagnostic::error("a long loop matters here, so there is no thermograph").note(LONG_LOOP),
        Obstacle::Repetition => {
            Diagnostic::error("a long loop may matter here, so no thermograph was proved").note(LONG_LOOP)
        }
        Obstacle::Budget => Diagnostic::error("the search for this thermograph went past the work budget")
            .help("raise `budget` in yose.toml, or use `--budget`"),
    };
    error.note(format!(
        "with {} as komaster the count is {}, and the miai value is {}",
        doubt.komaster.name(),
        range_in_words(&doubt.count),
        range_in_words(&doubt.miai)
    ))
}

/// One number, or the two ends of a range, in words.
fn range_in_words(range: &RangeInclusive<Number>) -> String {
    if range.start() == range.end() {
        range.start().to_string()
    } else {
        format!("from {} to {}", range.start(), range.end())
    }
}

impl KoValue {
    /// The error for this ko, when it stands where a short game is needed.
    pub(in crate::lang) fn not_short(&self) -> Fault {
        // A label is a few words, such as "ko at B2".
        let found = self.ko.label().map_or("a ko".to_owned(), |label| format!("the {label}"));
        Diagnostic::error(format!("this needs a short game, and is given {found}"))
            .note("that has a thermograph and moves, but no canonical form")
            .help("ask for its `mean`, `temperature`, stops or walls, or for the `account` or `score` of its board")
            .into()
    }
}
