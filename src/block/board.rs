//! The `tally` and `account` blocks: two drawings of the same two numbers.

use super::Solution;
use super::gate::Agreement;
use super::inputs::Inputs;
use super::kind::FigureKind;
use crate::endgame::{Account, score_and_method};
use crate::figure::{self, Drawing, ScoredBoard};
use crate::lang::{Evaluated, Value};

pub(super) static TALLY: FigureKind =
    FigureKind { name: "tally", solve: |inputs| solve(inputs, figure::tally), ..ACCOUNT };

pub(super) static ACCOUNT: FigureKind = FigureKind {
    name: "account",
    subject: "a region",
    options: &["first"],
    results: &["settled", "correction", "predicted", "actual", "error"],
    is_gated: true,
    solve: |inputs| solve(inputs, figure::account),
};

/// The most regions that a failed gate names.
const MOST_REASONS: usize = 3;

fn solve(inputs: &mut Inputs<'_, '_>, draw: fn(&ScoredBoard) -> Drawing) -> Evaluated<Solution> {
    let (regions, first) = (inputs.games()?, inputs.player("first")?);
    let games: Vec<_> = regions.iter().map(|region| region.game).collect();
    let (actual, method) = score_and_method(inputs.store(), &games, first)?;
    let board = ScoredBoard {
        labels: regions.iter().map(|region| region.label.clone()).collect(),
        account: Account::new(inputs.store(), &games, first)?,
        actual,
        method,
    };
    let ScoredBoard { account, actual, .. } = &board;
    let reasons = account.entries.iter().filter(|entry| entry.has_follow_up).take(MOST_REASONS).map(|entry| {
        let region = regions[entry.region].value.brief(inputs.store());
        format!("{region} has a follow-up, so one temperature does not describe it")
    });
    let agreement = Agreement {
        holds: account.predicted == *actual,
        numbers: format!("predicted {}, actual {actual} ({} first)", account.predicted, first.name()),
        reasons: reasons.collect(),
    };
    let results =
        [account.settled.clone(), account.correction(), account.predicted.clone(), actual.clone(), board.error()];
    let results = results.map(Value::Number).into();
    Ok(Solution::new(results, draw(&board)).gated(agreement))
}
