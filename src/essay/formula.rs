//! A TeX formula: typeset, with its closed games solved and its closed relations checked.

use super::analyst::{Analyst, Setting};
use super::document::{Formula, Inline, UnreadRelation};
use super::island::Island;
use crate::block::Checker;
use crate::diagnostic::{Diagnostic, Excerpt, Severity, Span};
use crate::lang::{
    ClosedParts, ClosedRelation, Evaluated, Expanded, Expr, Fault, Macros, TexToken, Value, as_plain_text,
};
use crate::solver::Game;
use crate::typeset::{Numbering, check_size, typeset};

/// `None` for one that is too large, or that only defines macros.
pub(super) fn formula(
    analyst: &mut Analyst<'_, '_>,
    island: &Island,
    is_display: bool,
    setting: Setting,
) -> Option<Inline> {
    let tex = match expanded(analyst.checker, island) {
        Ok(tex) => tex,
        Err(problem) => return unexpanded(analyst, island, is_display, problem),
    };
    if tex.tokens().iter().all(TexToken::is_blank) {
        return None;
    }
    let outline = analyst.outline;
    let numbers = outline.equation(island.span);
    let numbering = Numbering { numbers, references: &|label, span| outline.number_of(label, span) };
    let mathml = match typeset(&tex, is_display, numbering) {
        Ok(mathml) => Some(mathml),
        Err(problem) => {
            let is_published = !problem.is_error();
            analyst.report(if is_published { problem.note("the formula is shown as it was typed") } else { problem });
            None
        }
    };
    let parts = ClosedParts::of(&tex);
    for problem in parts.ambiguities {
        analyst.report(unchecked(problem));
    }
    let mut unread = parts.unread;
    let mut checked_relations = 0;
    for relation in &parts.relations {
        if check_relation(analyst.checker, relation) {
            checked_relations += 1;
        } else {
            unread.push(relation.claim.span);
        }
    }
    let games = solve(analyst.checker, &parts.games);
    let solved_games = games.len();
    for &game in &games {
        analyst.index_game(&Value::Game(game, None));
    }
    let mut card = None;
    if setting.takes_controls && !games.is_empty() {
        card = analyst.checker.attempt("this formula", island.span, |run, _| analyst.cards.card(run, games)).flatten();
    }
    Some(Inline::Formula(Box::new(Formula {
        tex: if mathml.is_some() { tex.text() } else { island.content().text }.to_owned(),
        mathml,
        plain: as_plain_text(tex.text()),
        is_display,
        labels: analyst.outline.item(island.span).labels,
        numbers: numbers.to_vec(),
        card,
        solved_games,
        checked_relations,
        unread: unread.into_iter().map(|span| unread_relation(island, span)).collect(),
    })))
}

/// For one that is not the author's, such as a part of a cited title.
pub(super) fn unchecked_formula(tex: &str) -> Inline {
    let expanded = Macros::default().expand(Excerpt::new(tex, 0)).ok().filter(|tex| check_size(tex.text()).is_ok());
    let mathml = expanded.and_then(|tex| typeset(&tex, false, Numbering::NONE).ok());
    Inline::Formula(Box::new(Formula { tex: tex.to_owned(), mathml, plain: as_plain_text(tex), ..Formula::default() }))
}

fn expanded(checker: &Checker<'_>, island: &Island) -> Result<Expanded, Diagnostic> {
    let tex = checker.interpreter.macros.expand(island.content())?;
    check_size(tex.text()).map_err(|error| error.at(island.span))?;
    Ok(tex)
}

/// After a warning the formula is shown as it was typed.
fn unexpanded(analyst: &mut Analyst<'_, '_>, island: &Island, is_display: bool, problem: Diagnostic) -> Option<Inline> {
    if problem.is_error() {
        analyst.report(problem);
        return None;
    }
    analyst.report(problem.note("the formula is neither typeset nor checked"));
    let tex = island.content().text;
    let formula = Formula { tex: tex.to_owned(), plain: as_plain_text(tex), is_display, ..Formula::default() };
    Some(Inline::Formula(Box::new(formula)))
}

fn unread_relation(island: &Island, span: Span) -> UnreadRelation {
    let tex = island.content();
    let text = tex.text.get(span.start - tex.start..span.end - tex.start).unwrap_or(tex.text);
    UnreadRelation { tex: text.to_owned(), offset: span.start - island.span.start }
}

/// Whether it could be decided.
fn check_relation(checker: &mut Checker<'_>, relation: &ClosedRelation) -> bool {
    let Some(refutation) = checker.attempt("this formula", relation.claim.span, |run, source| {
        if let Some(other_reading) = &relation.with_decimal_commas
            && run.decide(other_reading)? == Some(true)
        {
            return Ok(None);
        }
        leniently(run.refute(&relation.claim, source))
    }) else {
        return false;
    };
    checker.claims += 1;
    if let Some(failure) = refutation {
        checker.report(failure.with_severity(Severity::Warning));
    }
    true
}

/// Each game only once.
fn solve(checker: &mut Checker<'_>, literals: &[Expr]) -> Vec<Game> {
    let mut games = Vec::new();
    for literal in literals {
        let solved = checker.attempt("this formula", literal.span, |run, _| {
            leniently(run.evaluate_as(literal, |value, store| value.to_game(store)))
        });
        if let Some(game) = solved
            && !games.contains(&game)
        {
            games.push(game);
        }
    }
    games
}

/// TeX was written for no checker, so what cannot be computed in it is only a warning.
fn leniently<T>(result: Evaluated<T>) -> Evaluated<T> {
    result.map_err(|fault| match fault {
        Fault::Error(error) => Fault::Error(unchecked(error)),
        halted => halted,
    })
}

fn unchecked(error: Diagnostic) -> Diagnostic {
    error.with_severity(Severity::Warning).note("so this part of the formula is not checked")
}
