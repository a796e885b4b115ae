//! The account must agree with the recursion, unless its block says `expect disagree` or `expect either`.

use super::Checker;
use crate::diagnostic::{Diagnostic, Span};
use crate::lang::Expr;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Stance {
    #[default]
    Agree,
    Disagree,
    Either,
}

const STANCES: [(&str, Stance); 3] =
    [("agree", Stance::Agree), ("disagree", Stance::Disagree), ("either", Stance::Either)];

/// How the two numbers of a board came out.
pub(super) struct Agreement {
    pub(super) holds: bool,
    /// Both numbers, in a few words.
    pub(super) numbers: String,
    /// Why they may differ.
    pub(super) reasons: Vec<String>,
}

#[derive(Default)]
pub(super) struct Gate {
    stance: Stance,
    /// Where the block says so, if it does.
    said_at: Option<Span>,
}

fn stance(claim: &Expr) -> Option<Stance> {
    STANCES.iter().find(|(word, _)| claim.name() == Some(word)).map(|&(_, stance)| stance)
}

impl Gate {
    pub(super) fn is_stance(claim: &Expr) -> bool {
        stance(claim).is_some()
    }

    /// The error for a lone word that is no stance, and no name either.
    pub(super) fn slip(claim: &Expr) -> Option<Diagnostic> {
        let word = claim.name()?;
        Some(
            Diagnostic::error(format!("unknown name `{word}`"))
                .at(claim.span)
                .choices(word, STANCES.map(|(word, _)| word)),
        )
    }

    pub(super) fn word(&self) -> &'static str {
        STANCES[self.stance as usize].0
    }

    pub(super) fn take(&mut self, claim: &Expr) -> Result<(), Diagnostic> {
        if self.said_at.is_some() {
            return Err(
                Diagnostic::error("a block may say only one of `agree`, `disagree` and `either`").at(claim.span)
            );
        }
        *self = Self { stance: stance(claim).unwrap_or_default(), said_at: Some(claim.span) };
        Ok(())
    }

    pub(super) fn check(&self, agreement: &Agreement, block: Span, checker: &mut Checker<'_>) {
        checker.claims += usize::from(self.stance != Stance::Either);
        let error = match (self.stance, agreement.holds) {
            (Stance::Agree, false) => {
                let error = Diagnostic::error("the account must agree with the recursion, and does not");
                let verb = if self.said_at.is_some() { "write" } else { "add" };
                let error = agreement.reasons.iter().fold(error, Diagnostic::note);
                error.help(format!("if that is the point of the figure, {verb} `expect disagree`"))
            }
            (Stance::Disagree, true) => {
                Diagnostic::error("the account is expected to disagree with the recursion, and agrees")
                    .help("remove this line, or write `expect either`")
            }
            _ => return,
        };
        checker.report(error.at(self.said_at.unwrap_or(block)).label(&agreement.numbers));
    }
}
