//! A code span: a claim or a value if it starts with `= `, and otherwise code.

use super::card::opener;
use super::island::Island;
use super::writer::{Inline, Setting, Writer};
use crate::diagnostic::{Diagnostic, Excerpt};
use crate::lang::{Evaluated, Expr, Kind, Notation, Value, mathml, parse};
use crate::markup::escape;
use crate::solver::{Game, Store};

/// The most games of a list that its card shows.
const MOST_OPENED: usize = 6;

impl Writer<'_, '_> {
    pub(super) fn code_span(&mut self, island: &Island, setting: Setting) -> Inline {
        if let Some(shown) = island.claim().and_then(|expression| self.claim(expression, setting)) {
            return shown;
        }
        let content = island.content().trim();
        if content.text.starts_with('=') && island.claim().is_none() && parse(content.skip(1)).is_ok() {
            let warning = Diagnostic::warning("this is shown as code, and is not checked").at(island.span);
            self.checker.report(warning.help("put a space after the `=`; to keep it as code, write `\\=`"));
        }
        let mut code = island.content().text.replace('\n', " ");
        if let Some(inner) =
            code.strip_prefix(' ').and_then(|rest| rest.strip_suffix(' ')).filter(|_| !content.text.is_empty())
        {
            code = inner.to_owned();
        }
        if code.starts_with("\\=") {
            code.remove(0);
        }
        Inline::code(if setting.is_in_table { code.replace("\\|", "|") } else { code })
    }

    /// `None` after an error.
    fn claim(&mut self, expression: Excerpt<'_>, setting: Setting) -> Option<Inline> {
        let expr = parse(expression).map_err(|error| self.checker.report(error)).ok()?;
        self.checker.resolves(&expr).then_some(())?;
        let verdict = self.checker.attempt("this expression", expr.span, |run, source| run.judge(&expr, source))?;
        self.checker.note_claim(None);
        if matches!(&expr.kind, Kind::List(items) if items.iter().any(|item| matches!(item.kind, Kind::Compare(..) | Kind::Is(_))))
        {
            let warning = Diagnostic::warning("a list of claims is only shown, and not checked").at(expr.span);
            self.checker.report(warning.help("join them with `and`"));
        }
        let is_claim = matches!(verdict, Err(_) | Ok(Value::Bool(_)));
        self.checker.claims += usize::from(is_claim);
        let value = verdict.map_err(|failure| self.checker.report(failure)).ok()?;

        value
            .spread()
            .iter()
            .take(MOST_OPENED)
            .for_each(|item| self.passages.add_game(&mut self.checker.interpreter.store, item));
        let Inline { mut html, plain } = self.checker.attempt("this expression", expr.span, |run, _| {
            let mut shown = if is_claim {
                claimed(&expr, setting)
            } else {
                computed(&mut run.store, &value, run.notation, setting)?
            };
            let games = if setting.takes_controls { games_to_open(&mut run.store, &value)? } else { Vec::new() };
            if !games.is_empty() {
                shown.html = opener(&self.cards.card(run, games)?, &shown.html);
            }
            Ok(shown)
        })?;
        let class = if is_claim { "checked" } else { "computed" };
        html = format!(r#"<span class="{class}{}">{html}</span>"#, if setting.is_alone { " display" } else { "" });
        Some(Inline { html, plain })
    }
}

/// A game by itself, or else the first few that a list has had to fold.
fn games_to_open(store: &mut Store, value: &Value) -> Evaluated<Vec<Game>> {
    let mut games = Vec::new();
    for item in value.spread() {
        if let Value::Game(game, _) = item
            && games.len() < MOST_OPENED
            && (!matches!(value, Value::List(_)) || item.is_folded(store)?)
        {
            games.push(*game);
        }
    }
    Ok(games)
}

fn math(contents: &str, setting: Setting) -> String {
    format!("<math{}>{contents}</math>", if setting.is_alone { r#" displaystyle="true""# } else { "" })
}

/// What a true claim shows: its words, or its pin, or else the whole of it.
fn claimed(claim: &Expr, setting: Setting) -> Inline {
    let shown = match &claim.kind {
        Kind::Is(pair) => &pair[1],
        _ => claim,
    };
    match &shown.kind {
        Kind::As(_, words) | Kind::Text(words) => Inline::text(words),
        Kind::List(items) if setting.is_alone && !items.is_empty() => {
            Inline { html: listed(items.iter().map(mathml::expression), setting), plain: shown.to_string() }
        }
        _ => Inline { html: math(&mathml::expression(shown), setting), plain: shown.to_string() },
    }
}

fn computed(store: &mut Store, value: &Value, notation: Notation, setting: Setting) -> Evaluated<Inline> {
    let html = match value {
        Value::Text(text) => escape(text),
        Value::Function(name, _) => {
            let error = Diagnostic::error(format!("`{name}` is a function, and has no value to show"));
            return Err(error.help(format!("call it: `{name}(…)`")).into());
        }
        Value::List(list) if setting.is_alone && !list.items.is_empty() => {
            listed(mathml::items(store, &list.items, notation)?, setting)
        }
        _ => math(&mathml::value(store, value, notation)?, setting),
    };
    Ok(Inline { html, plain: value.label(store, notation) })
}

/// Without brackets, and each item by itself so that a long list can wrap.
fn listed(items: impl IntoIterator<Item = String>, setting: Setting) -> String {
    let items: Vec<String> = items.into_iter().map(|item| math(&item, setting)).collect();
    format!("<span>{}</span>", items.join(",</span> <span>"))
}
