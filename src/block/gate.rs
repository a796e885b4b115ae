//! The *gate* is the check that a `tally` or an `account` block makes unasked.
//!
//! The *account* predicts a board's score from its regions' means and temperatures, and the *recursion* finds the exact
//! score by play. The two must agree, unless the block says `expect disagree` or `expect either`.

use super::Checker;
use crate::diagnostic::{Diagnostic, Span};
use crate::lang::Expr;

/// What a block expects of its two numbers, which are the predicted score and the exact one.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Stance {
    #[default]
    Agree,
    Disagree,
    Either,
}

impl Stance {
    const ALL: [Self; 3] = [Self::Agree, Self::Disagree, Self::Either];

    /// The word that follows `expect`.
    fn word(self) -> &'static str {
        match self {
            Self::Agree => "agree",
            Self::Disagree => "disagree",
            Self::Either => "either",
        }
    }
}

/// How the two numbers of a board came out.
pub(super) struct Agreement {
    /// Whether they are equal. `None` if the exact score was not computed.
    pub(super) holds: Option<bool>,
    /// Both numbers, in a few words.
    pub(super) numbers: String,
    /// Why they may differ.
    pub(super) reasons: Vec<String>,
}

#[derive(Default)]
pub(super) struct Gate {
    stance: Stance,
    /// Where the block states its stance, if it does.
    said_at: Option<Span>,
}

impl Gate {
    /// Takes what follows an `expect` as the block's stance if it is one, and says whether it is.
    pub(super) fn take_stance(&mut self, claim: &Expr, checker: &mut Checker<'_>) -> bool {
        let Some(name) = claim.name() else { return false };
        let Some(stance) = Stance::ALL.into_iter().find(|stance| stance.word().eq_ignore_ascii_case(name)) else {
            return false;
        };
        // `mentioned` holds the names that could change this page if a shared file came to define them.
        checker.interpreter.mentioned.insert(name.into());
        // A stance may be in any letter case. But if the author has defined `Agree`, then `expect Agree` is an ordinary
        // claim about that definition.
        let is_spelt_exactly = name == stance.word();
        if !is_spelt_exactly && checker.interpreter.is_defined(name) {
            return false;
        }
        if self.said_at.is_some() {
            let error = Diagnostic::error("a block may say only one of `agree`, `disagree` and `either`");
            checker.report(error.at(claim.span));
        } else {
            *self = Self { stance, said_at: Some(claim.span) };
        }
        true
    }

    /// Adds the list of stances to `error`. It is for an `expect` of one unknown word, such as `expect agre`.
    pub(super) fn offer_stances(error: Diagnostic, written: &str) -> Diagnostic {
        error.choices(written, Stance::ALL.map(Stance::word))
    }

    /// The word for the block's stance.
    pub(super) fn word(&self) -> &'static str {
        self.stance.word()
    }

    /// Reports an error if the numbers did not come out as the block expects. `block` is its opening line.
    pub(super) fn check(&self, agreement: &Agreement, block: Span, checker: &mut Checker<'_>) {
        if self.stance == Stance::Either {
            return;
        }
        let Some(numbers_agree) = agreement.holds else {
            // With no exact score there is nothing to check, which is an error only if the block asks for the check.
            if let Some(span) = self.said_at {
                checker.report(nothing_to_compare().at(span));
            }
            return;
        };
        // The comparison counts among the claims that the page has decided.
        checker.claims += 1;
        let should_agree = self.stance == Stance::Agree;
        if numbers_agree == should_agree {
            return;
        }
        let error = if should_agree { self.unwanted_disagreement(&agreement.reasons) } else { unwanted_agreement() };
        checker.report(error.at(self.said_at.unwrap_or(block)).label(&agreement.numbers));
    }

    fn unwanted_disagreement(&self, reasons: &[String]) -> Diagnostic {
        let mut error = Diagnostic::error("the account must agree with the recursion, and does not");
        for reason in reasons {
            error = error.note(reason);
        }
        // A block that says `expect agree` must have that line rewritten, and any other needs a new line.
        let verb = if self.said_at.is_some() { "write" } else { "add" };
        error.help(format!("if that is the point of the figure, {verb} `expect disagree`"))
    }
}

fn unwanted_agreement() -> Diagnostic {
    Diagnostic::error("the account is expected to disagree with the recursion, and agrees")
        .help("remove this line, or write `expect either`")
}

fn nothing_to_compare() -> Diagnostic {
    Diagnostic::error("with `recursion: false` there is no exact score to compare the account with")
        .help("remove this line, or that option")
}
