//! Reads a code span. One that starts with `= ` is a *claim*, and is evaluated. Any other is only code.
//!
//! There are two kinds of claim:
//!
//! - A *checked* claim, such as `= 1 + 1 == 2`, comes to `true` or `false`. A false one is an error.
//! - A *computed* claim, such as `= 1 + 1`, comes to any other value, and the page shows that value.
//!
//! The span comes as an [`Island`], which is its text and its place. A [`Placement`] says what surrounds it.

use super::analyst::{Analyst, Placement};
use super::card::Cards;
use super::document::{Claim, Content, Inline};
use super::inner_cards::InnerCards;
use super::island::Island;
use super::unmarked::is_claim_about_figure;
use crate::block::{Checker, boards_of};
use crate::diagnostic::{Diagnostic, Excerpt};
use crate::lang::{Evaluated, Expr, Interpreter, Kind, Shown, Value, parse};
use crate::solver::{Game, Store};
use crate::typeset::Phrase;

/// The most games of a list that are shown on its *card*, which pops up when a reader clicks it.
/// It also limits how many of a list's items go into the site's search index.
const MOST_OPENED: usize = 6;

/// What a span puts on the page.
struct Appearance {
    content: Content,
    /// The same as bare text.
    plain: String,
}

/// What stands in the document for a code span. A claim that fails is reported, and is marked in its place.
pub(super) fn code_span(analyst: &mut Analyst<'_, '_>, island: &Island, placement: Placement) -> Inline {
    if let Some(expression) = island.claim() {
        let findings_before = analyst.checker.findings().len();
        return match evaluate_claim(analyst, expression, placement) {
            Some(claim) => Inline::Claim(Box::new(claim)),
            None => {
                let own_findings = &analyst.checker.findings()[findings_before..];
                analyst.failures.of_claim(code(island.content().text, placement), own_findings)
            }
        };
    }
    warn_if_meant_as_claim(analyst, island);
    Inline::Code(code(island.content().text, placement))
}

/// Reports a span of plain code whose author seems to have forgotten the `= `, or its space.
fn warn_if_meant_as_claim(analyst: &mut Analyst<'_, '_>, island: &Island) {
    let content = island.content().trim();
    let help = if lacks_its_space(content) {
        "put a space after the `=`; to keep it as code, write `\\=`"
    } else if !island.has_long_backticks() && is_claim_about_figure(content, &analyst.figure_ids) {
        "to check it, start it with `= `; to keep it as code, put two backticks on each side"
    } else {
        return;
    };
    analyst.report(Diagnostic::warning("this is shown as code, and is not checked").at(island.span).help(help));
}

/// Whether it would be a claim if a space followed its `=`.
fn lacks_its_space(content: Excerpt<'_>) -> bool {
    content.text.starts_with('=') && parse(content.skip(1)).is_ok()
}

/// Code as Markdown shows it: on one line, and without the pair of spaces that may pad it.
/// A backslash before a leading `=`, or before a bar in a table, is only an escape.
fn code(written: &str, placement: Placement) -> String {
    let line = written.replace('\n', " ");
    let is_padded = line.starts_with(' ') && line.ends_with(' ') && !line.trim().is_empty();
    let mut code = if is_padded { &line[1..line.len() - 1] } else { &line };
    if code.starts_with("\\=") {
        code = &code[1..];
    }
    if placement.is_in_table { code.replace("\\|", "|") } else { code.to_owned() }
}

/// Evaluates what follows the `= `. `None` if that gave an error, which has been reported.
fn evaluate_claim(analyst: &mut Analyst<'_, '_>, expression: Excerpt<'_>, placement: Placement) -> Option<Claim> {
    let expr = match parse(expression) {
        Ok(expr) => expr,
        Err(error) => {
            analyst.report(error);
            return None;
        }
    };
    let value = judge_and_record(analyst.checker, &expr)?;
    // The site's search can find this place by the value, or by the first items if it is a list.
    for item in value.spread().iter().take(MOST_OPENED) {
        analyst.index_game(item);
    }
    analyst.checker.attempt("this expression", expr.span, |interpreter, _| {
        shown_claim(interpreter, &mut analyst.cards, &expr, &value, placement)
    })
}

/// Decides what the page shows for an expression that came to `value`, and which cards open from it.
fn shown_claim(
    interpreter: &mut Interpreter<'_>,
    cards: &mut Cards,
    expr: &Expr,
    value: &Value,
    placement: Placement,
) -> Evaluated<Claim> {
    let is_checked = matches!(value, Value::Bool(_));
    // A claim that fills its paragraph is set apart on a line of its own, like a display formula.
    let is_display = placement.is_alone;
    let Appearance { content, plain } = match appearance_of_board(interpreter, expr)? {
        Some(picture) => picture,
        None if is_checked => appearance_of_true_claim(interpreter, expr)?,
        None => appearance_of_value(interpreter, value, placement)?,
    };
    let mut claim = Claim { shown: content, plain, is_checked, is_display, card: None, item_cards: Vec::new() };
    // A card opens from a button, which cannot stand in a link or a heading.
    if !placement.takes_controls {
        return Ok(claim);
    }
    let games = games_to_open(&mut interpreter.store, value)?;
    claim.card = match value {
        Value::Ko(_) => cards.ko_card(interpreter, value)?,
        _ => cards.card(interpreter, games)?,
    };
    // If the value has no card of its own, the games inside it may have some.
    if claim.card.is_none() {
        let inner = InnerCards::of(cards, interpreter, &claim.shown, value, is_display);
        claim.card = inner.whole;
        claim.item_cards = inner.items;
    }
    Ok(claim)
}

/// Evaluates a claim of either kind, records it for the ledger, and gives its value.
/// An unknown name, any other error or a false claim is reported, and gives `None`.
fn judge_and_record(checker: &mut Checker<'_>, expr: &Expr) -> Option<Value> {
    if !checker.resolves(expr) {
        return None;
    }
    let verdict =
        checker.attempt("this expression", expr.span, |interpreter, source| interpreter.judge(expr, source))?;
    let enclosing_figure = None;
    checker.note_claim(enclosing_figure);
    if is_list_of_comparisons(expr) {
        let warning = Diagnostic::warning("a list of claims is only shown, and not checked").at(expr.span);
        checker.report(warning.help("join them with `and`"));
    }
    // Only checked claims are counted, whether they are true or false.
    match verdict {
        Ok(value) => {
            let is_checked = matches!(value, Value::Bool(_));
            if is_checked {
                checker.claims += 1;
            }
            Some(value)
        }
        Err(false_claim) => {
            checker.claims += 1;
            checker.report(false_claim);
            None
        }
    }
}

/// As in `[a == b, c == d]`, which is a list and so is never false.
fn is_list_of_comparisons(expr: &Expr) -> bool {
    let Kind::List(items) = &expr.kind else { return false };
    items.iter().any(|item| matches!(item.kind, Kind::Compare(..) | Kind::Is(_)))
}

/// The games for a value's own card. A game gives itself. A list gives the first few of its games that are *folded*,
/// which means too large to write out.
fn games_to_open(store: &mut Store, value: &Value) -> Evaluated<Vec<Game>> {
    let is_list = matches!(value, Value::List(_));
    let mut games = Vec::new();
    for item in value.spread() {
        if games.len() == MOST_OPENED {
            break;
        }
        let Some(game) = item.known_game() else { continue };
        let needs_card = !is_list || item.is_folded(store)?;
        if needs_card {
            games.push(game);
        }
    }
    Ok(games)
}

/// What a true claim shows. `X is Y` shows only `Y`, and `Y as "words"` shows only the words.
fn appearance_of_true_claim(interpreter: &mut Interpreter<'_>, claim: &Expr) -> Evaluated<Appearance> {
    let shown = match &claim.kind {
        Kind::Is(sides) => &sides[1],
        _ => claim,
    };
    Ok(match &shown.kind {
        Kind::As(_, words) => {
            let phrase = Phrase::read(words, claim.span, interpreter)?;
            let plain = phrase.plain();
            Appearance { content: Content::Phrase(phrase), plain }
        }
        Kind::Text(words) => Appearance { content: Content::Words(words.to_string()), plain: words.to_string() },
        _ => Appearance { content: Content::Written(shown.clone()), plain: shown.to_string() },
    })
}

/// `X.position` shows a small picture of the board. `None` for any other expression.
fn appearance_of_board(interpreter: &mut Interpreter<'_>, expr: &Expr) -> Evaluated<Option<Appearance>> {
    let Kind::Field(owner, field) = &expr.kind else { return Ok(None) };
    if **field != *"position" {
        return Ok(None);
    }
    let Value::Position(position) = interpreter.evaluate(owner)? else { return Ok(None) };
    let boards = boards_of(&position);
    Ok(Some(Appearance { content: Content::Board(Box::new(boards.for_a_sentence())), plain: boards.spelling }))
}

/// What a computed claim shows.
fn appearance_of_value(
    interpreter: &mut Interpreter<'_>,
    value: &Value,
    placement: Placement,
) -> Evaluated<Appearance> {
    let content = match value {
        Value::Text(text) => Content::Words(text.to_string()),
        Value::Function(name, _) => {
            let error = Diagnostic::error(format!("`{name}` is a function, and has no value to show"));
            return Err(error.help(format!("call it: `{name}(…)`")).into());
        }
        // A list that fills its paragraph can wrap, so it is not shortened as a whole.
        Value::List(list) if placement.is_alone && !list.items.is_empty() => {
            Content::Computed(Shown::list(&mut interpreter.store, &list.items, interpreter.notation)?)
        }
        _ => Content::Computed(Shown::of(&mut interpreter.store, value, interpreter.notation)?),
    };
    Ok(Appearance { content, plain: value.label(&mut interpreter.store, interpreter.notation) })
}
