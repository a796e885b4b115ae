//! Cards for the games that stand inside something larger: a list, or a claim that is shown as it was written.
//!
//! No check needs them. So each has a small budget of its own, and is left out if that does not do.

use super::card::Cards;
use super::document::Content;
use crate::lang::{Evaluated, Expr, Interpreter, Kind, Value};
use crate::solver::Game;

const STEPS_FOR_A_CARD: u64 = 200_000;
/// The most games on one card, and the most items of a displayed list that have a card each.
const MOST_GAMES: usize = 6;
const MOST_ITEMS: usize = 40;

#[derive(Default)]
pub(super) struct InnerCards {
    pub(super) whole: Option<usize>,
    /// For the first items of a displayed list.
    pub(super) items: Vec<Option<usize>>,
}

impl InnerCards {
    pub(super) fn of(
        cards: &mut Cards,
        run: &mut Interpreter<'_>,
        shown: &Content,
        value: &Value,
        is_display: bool,
    ) -> Self {
        let mut inner = Self::default();
        match (shown, value) {
            (Content::Written(Expr { kind: Kind::List(items), .. }), _) if is_display => {
                for item in items.iter().take(MOST_ITEMS) {
                    inner.items.push(card(cards, run, |run| written_games(run, item)));
                }
            }
            (Content::Written(expr), _) => inner.whole = card(cards, run, |run| written_games(run, expr)),
            (Content::Computed(_), Value::List(list)) if is_display => {
                for item in list.items.iter().take(MOST_ITEMS) {
                    inner.items.push(card(cards, run, |_| Ok(games_among(item.spread()))));
                }
            }
            (Content::Computed(_), Value::List(list)) => {
                inner.whole = card(cards, run, |_| Ok(games_among(&list.items)))
            }
            _ => {}
        }
        inner
    }
}

fn card(
    cards: &mut Cards,
    run: &mut Interpreter<'_>,
    find: impl FnOnce(&mut Interpreter<'_>) -> Evaluated<Vec<Game>>,
) -> Option<usize> {
    let allowance = run.store.budget.allowance(STEPS_FOR_A_CARD);
    let page_budget = std::mem::replace(&mut run.store.budget, allowance);
    let card = find(run).and_then(|games| cards.card(run, games)).ok().flatten();
    run.store.budget = page_budget;
    card
}

/// Each only once. A number needs no card.
fn games_among(values: &[Value]) -> Vec<Game> {
    let mut games = Vec::new();
    for value in values {
        if let Value::Game(game, _) = value
            && games.len() < MOST_GAMES
            && !games.contains(game)
        {
            games.push(*game);
        }
    }
    games
}

/// The games that are spelt out in an expression, in its order.
fn written_games(run: &mut Interpreter<'_>, expr: &Expr) -> Evaluated<Vec<Game>> {
    let mut values = Vec::new();
    let mut pending = vec![expr];
    while let Some(expr) = pending.pop() {
        if is_spelt_out(expr) {
            values.push(run.evaluate(expr)?);
        } else if !matches!(expr.kind, Kind::Braces { .. }) {
            pending.extend(expr.children().into_iter().rev());
        }
    }
    Ok(games_among(&values))
}

/// Whether it is a game with no name in it, so that working it out again sets nothing else going.
fn is_spelt_out(expr: &Expr) -> bool {
    let mut pending = vec![expr];
    while let Some(expr) = pending.pop() {
        match expr.kind {
            Kind::Literal(_) => {}
            Kind::Braces { .. }
            | Kind::PlusMinus(_)
            | Kind::Prefix(..)
            | Kind::Arithmetic(..)
            | Kind::Parentheses(_) => {
                pending.extend(expr.children());
            }
            _ => return false,
        }
    }
    true
}
