//! A code span: a claim or a value if it starts with `= `, and otherwise code.

use super::analyst::{Analyst, Setting};
use super::document::{Claim, Content, Inline};
use super::inner_cards::InnerCards;
use super::island::Island;
use crate::block::{Checker, boards_of};
use crate::diagnostic::{Diagnostic, Excerpt};
use crate::lang::{Evaluated, Expr, Interpreter, Kind, Shown, Value, parse};
use crate::solver::{Game, Store};
use crate::typeset::Phrase;

/// The most games of a list that its card shows.
const MOST_OPENED: usize = 6;

/// A claim that fails is reported, and is left as code.
pub(super) fn code_span(analyst: &mut Analyst<'_, '_>, island: &Island, setting: Setting) -> Inline {
    if let Some(expression) = island.claim() {
        if let Some(claim) = claim(analyst, expression, setting) {
            return Inline::Claim(Box::new(claim));
        }
    } else if lacks_its_space(island.content().trim()) {
        let warning = Diagnostic::warning("this is shown as code, and is not checked").at(island.span);
        analyst.report(warning.help("put a space after the `=`; to keep it as code, write `\\=`"));
    }
    Inline::Code(code(island.content().text, setting))
}

fn lacks_its_space(content: Excerpt<'_>) -> bool {
    content.text.starts_with('=') && parse(content.skip(1)).is_ok()
}

/// As Markdown shows it: on one line, and without the pair of spaces that may pad it.
fn code(written: &str, setting: Setting) -> String {
    let line = written.replace('\n', " ");
    let is_padded = line.starts_with(' ') && line.ends_with(' ') && !line.trim().is_empty();
    let mut code = if is_padded { &line[1..line.len() - 1] } else { &line };
    if code.starts_with("\\=") {
        code = &code[1..];
    }
    if setting.is_in_table { code.replace("\\|", "|") } else { code.to_owned() }
}

/// `None` after an error.
fn claim(analyst: &mut Analyst<'_, '_>, expression: Excerpt<'_>, setting: Setting) -> Option<Claim> {
    let expr = match parse(expression) {
        Ok(expr) => expr,
        Err(error) => {
            analyst.report(error);
            return None;
        }
    };
    let value = judge(analyst.checker, &expr)?;
    for item in value.spread().iter().take(MOST_OPENED) {
        analyst.index_game(item);
    }
    analyst.checker.attempt("this expression", expr.span, |run, _| {
        let is_checked = matches!(value, Value::Bool(_));
        let (shown, plain) = match board(run, &expr)? {
            Some(board) => board,
            None if is_checked => claimed(run, &expr)?,
            None => computed(run, &value, setting)?,
        };
        let games = if setting.takes_controls { games_to_open(&mut run.store, &value)? } else { Vec::new() };
        let card = match &value {
            Value::Ko(_) if setting.takes_controls => analyst.cards.ko_card(run, &value)?,
            _ => analyst.cards.card(run, games)?,
        };
        let mut inner = InnerCards::default();
        if card.is_none() && setting.takes_controls {
            inner = InnerCards::of(&mut analyst.cards, run, &shown, &value, setting.is_alone);
        }
        let card = card.or(inner.whole);
        Ok(Claim { shown, plain, is_checked, is_display: setting.is_alone, card, item_cards: inner.items })
    })
}

/// Its value, which is `true` for a claim that holds. `None` after an error, or for a false claim.
fn judge(checker: &mut Checker<'_>, expr: &Expr) -> Option<Value> {
    if !checker.resolves(expr) {
        return None;
    }
    let verdict = checker.attempt("this expression", expr.span, |run, source| run.judge(expr, source))?;
    checker.note_claim(None);
    if is_list_of_claims(expr) {
        let warning = Diagnostic::warning("a list of claims is only shown, and not checked").at(expr.span);
        checker.report(warning.help("join them with `and`"));
    }
    if matches!(verdict, Err(_) | Ok(Value::Bool(_))) {
        checker.claims += 1;
    }
    match verdict {
        Ok(value) => Some(value),
        Err(failure) => {
            checker.report(failure);
            None
        }
    }
}

fn is_list_of_claims(expr: &Expr) -> bool {
    let Kind::List(items) = &expr.kind else { return false };
    items.iter().any(|item| matches!(item.kind, Kind::Compare(..) | Kind::Is(_)))
}

/// A game by itself, or else the first few that a list has had to fold.
fn games_to_open(store: &mut Store, value: &Value) -> Evaluated<Vec<Game>> {
    let is_list = matches!(value, Value::List(_));
    let mut games = Vec::new();
    for item in value.spread() {
        if let Some(game) = item.known_game()
            && games.len() < MOST_OPENED
            && (!is_list || item.is_folded(store)?)
        {
            games.push(game);
        }
    }
    Ok(games)
}

/// What a true claim shows, and the same as bare text: its words, or its pin, or else the whole of it.
fn claimed(run: &mut Interpreter<'_>, claim: &Expr) -> Evaluated<(Content, String)> {
    let shown = match &claim.kind {
        Kind::Is(pair) => &pair[1],
        _ => claim,
    };
    Ok(match &shown.kind {
        Kind::As(_, words) => {
            let phrase = Phrase::read(words, claim.span, run)?;
            let plain = phrase.plain();
            (Content::Phrase(phrase), plain)
        }
        Kind::Text(words) => (Content::Words(words.to_string()), words.to_string()),
        _ => (Content::Written(shown.clone()), shown.to_string()),
    })
}

/// What `X.position` shows, which is the board itself, and the same as bare text.
fn board(run: &mut Interpreter<'_>, expr: &Expr) -> Evaluated<Option<(Content, String)>> {
    let Kind::Field(owner, field) = &expr.kind else { return Ok(None) };
    if **field != *"position" {
        return Ok(None);
    }
    let Value::Position(position) = run.evaluate(owner)? else { return Ok(None) };
    let boards = boards_of(&position);
    Ok(Some((Content::Board(boards.for_a_sentence()), boards.spelling)))
}

/// What a value shows, and the same as bare text.
fn computed(run: &mut Interpreter<'_>, value: &Value, setting: Setting) -> Evaluated<(Content, String)> {
    let shown = match value {
        Value::Text(text) => Content::Words(text.to_string()),
        Value::Function(name, _) => {
            let error = Diagnostic::error(format!("`{name}` is a function, and has no value to show"));
            return Err(error.help(format!("call it: `{name}(…)`")).into());
        }
        // A list by itself can wrap, so only each of its items need be short.
        Value::List(list) if setting.is_alone && !list.items.is_empty() => {
            Content::Computed(Shown::list(&mut run.store, &list.items, run.notation)?)
        }
        _ => Content::Computed(Shown::of(&mut run.store, value, run.notation)?),
    };
    Ok((shown, value.label(&mut run.store, run.notation)))
}
