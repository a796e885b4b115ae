//! Typesets a TeX formula, and checks its *closed* parts, which are those with no unknown.
//!
//! A closed game such as `\{4 \mid 0\}` is solved, and a closed relation such as `1 + 1 = 2` is decided.

use super::analyst::{Analyst, Placement};
use super::document::{Formula, Inline, UnreadRelation};
use super::island::Island;
use crate::block::Checker;
use crate::diagnostic::{Diagnostic, Excerpt, Severity, Source, Span};
use crate::lang::{
    ClosedParts, ClosedRelation, Evaluated, Expanded, Expr, Fault, Interpreter, Macros, Value, as_plain_text,
};
use crate::solver::Game;
use crate::typeset::{Numbering, check_size, typeset};

/// Typesets and checks the formula in `island`. `None` if it is too large, or only defines macros.
pub(super) fn formula(
    analyst: &mut Analyst<'_, '_>,
    island: &Island,
    is_display: bool,
    placement: Placement,
) -> Option<Inline> {
    let tex = match expanded(analyst.checker, island) {
        Ok(tex) => tex,
        Err(problem) => return unexpanded(analyst, island, is_display, problem),
    };
    if tex.is_blank() {
        return None;
    }
    let mathml = typeset_or_report(analyst, &tex, island.span, is_display);
    let parts = ClosedParts::of(&tex);
    for problem in parts.ambiguities {
        analyst.report(as_warning(problem));
    }
    // The command `yose audit` shows an author what has gone unchecked. That includes each closed relation that could
    // not be read, or could not be decided.
    let mut unchecked_spans = parts.unread;
    let mut checked_relations = 0;
    for relation in &parts.relations {
        let was_decided = check_relation(analyst.checker, relation);
        if was_decided {
            checked_relations += 1;
        } else {
            unchecked_spans.push(relation.claim.span);
        }
    }
    let games = solve(analyst.checker, &parts.games);
    let solved_games = games.len();
    // The site's search can then find this formula by its games.
    for &game in &games {
        analyst.index_game(&Value::Game(game, None));
    }
    // A card pops up with the games' details. It needs a button, which cannot stand in a link or a heading.
    let mut card = None;
    if placement.takes_controls && !games.is_empty() {
        card = analyst
            .checker
            .attempt("this formula", island.span, |interpreter, _| analyst.cards.card(interpreter, games))
            .flatten();
    }
    let shown_tex = if mathml.is_some() { tex.text() } else { island.content().text };
    Some(Inline::Formula(Box::new(Formula {
        tex: shown_tex.to_owned(),
        mathml,
        plain: as_plain_text(tex.text()),
        is_display,
        labels: analyst.outline.item(island.span).labels,
        numbers: analyst.outline.equation(island.span).to_vec(),
        card,
        solved_games,
        checked_relations,
        unread: unchecked_spans.into_iter().map(|span| unread_relation(island, span)).collect(),
    })))
}

/// The MathML of the formula at `span`, with its equation numbers and references filled in.
fn typeset_or_report(analyst: &mut Analyst<'_, '_>, tex: &Expanded, span: Span, is_display: bool) -> Option<String> {
    let outline = analyst.outline;
    let references = &|label: &str, place| outline.number_of(label, place);
    match typeset(tex, is_display, Numbering { numbers: outline.equation(span), references }) {
        Ok(mathml) => return Some(mathml),
        Err(error) if error.is_error() => analyst.report(error),
        Err(warning) => analyst.report(warning.note("the formula is shown as it was typed")),
    }
    None
}

/// Only typesets. It is for a formula that is not the author's, such as one in a cited title.
pub(super) fn unchecked_formula(tex: &str) -> Inline {
    let is_display = false;
    let mathml = match Macros::default().expand(Excerpt::new(tex, 0)) {
        Ok(expanded) if check_size(expanded.text()).is_ok() => typeset(&expanded, is_display, Numbering::NONE).ok(),
        // What cannot be typeset is shown as it was typed, with no warning.
        _ => None,
    };
    Inline::Formula(Box::new(Formula { tex: tex.to_owned(), mathml, plain: as_plain_text(tex), ..Formula::default() }))
}

/// The formula with its macros replaced. It fails if they cannot be, or if the result is too large.
fn expanded(checker: &Checker<'_>, island: &Island) -> Result<Expanded, Diagnostic> {
    let tex = checker.interpreter.macros.expand(island.content())?;
    check_size(tex.text()).map_err(|error| error.at(island.span))?;
    Ok(tex)
}

/// Reports why [`expanded`] failed. If that is only a warning, the formula is shown as it was typed.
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

/// The relation at `span`, for the audit to list.
fn unread_relation(island: &Island, span: Span) -> UnreadRelation {
    let tex = island.content();
    let range_in_tex = span.start - tex.start..span.end - tex.start;
    let text = tex.text.get(range_in_tex).unwrap_or(tex.text);
    UnreadRelation { tex: text.to_owned(), offset: span.start - island.span.start }
}

/// Decides a relation, and warns if it is false. Says whether it could be decided.
fn check_relation(checker: &mut Checker<'_>, relation: &ClosedRelation) -> bool {
    let span = relation.claim.span;
    let decided = checker.attempt("this formula", span, |interpreter, source| refute(interpreter, relation, source));
    let Some(refutation) = decided else { return false };
    checker.claims += 1;
    if let Some(failure) = refutation {
        checker.report(failure.with_severity(Severity::Warning));
    }
    true
}

/// The error for a relation that is false. `None` if it is true.
fn refute(
    interpreter: &mut Interpreter<'_>,
    relation: &ClosedRelation,
    source: &Source,
) -> Evaluated<Option<Diagnostic>> {
    // `0,5` may be a list or a half. A relation that is true in either reading passes.
    if let Some(other_reading) = &relation.with_decimal_commas
        && interpreter.decide(other_reading)? == Some(true)
    {
        return Ok(None);
    }
    leniently(interpreter.refute(&relation.claim, source))
}

/// The games that the literals come to, each only once.
fn solve(checker: &mut Checker<'_>, literals: &[Expr]) -> Vec<Game> {
    let mut games = Vec::new();
    for literal in literals {
        let solved = checker.attempt("this formula", literal.span, |interpreter, _| {
            leniently(interpreter.evaluate_as(literal, |value, store| value.to_game(store)))
        });
        if let Some(game) = solved
            && !games.contains(&game)
        {
            games.push(game);
        }
    }
    games
}

/// Turns an error into a warning, since TeX is written to be read and need not be computable.
fn leniently<T>(result: Evaluated<T>) -> Evaluated<T> {
    result.map_err(|fault| match fault {
        Fault::Error(error) => Fault::Error(as_warning(error)),
        halted => halted,
    })
}

fn as_warning(error: Diagnostic) -> Diagnostic {
    error.with_severity(Severity::Warning).note("so this part of the formula is not checked")
}
