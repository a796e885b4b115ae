//! The `play` block.

use super::Solution;
use super::inputs::{Inputs, Subject};
use super::kind::FigureKind;
use crate::endgame::{Account, Line, Opponent, Positions, Terms, Ties, Transcript};
use crate::figure::PlayedBoard;
use crate::lang::{Evaluated, Fault, GOALS, Notation, OPPONENTS, TIES, Value};
use crate::solver::{Player, Store};

pub(super) static KIND: FigureKind = FigureKind {
    name: "play",
    subject: "a region",
    options: &["rule", "side", "first", "ties", "opponent", "opening", "goal"],
    results: &["score", "optimal", "loss", "line", "order", "winner"],
    is_gated: false,
    solve,
};

fn solve(inputs: &mut Inputs<'_, '_>) -> Evaluated<Solution> {
    let notation = inputs.interpreter.notation;
    let (regions, rule) = (inputs.games()?, inputs.given("rule"));
    if rule.is_none() {
        ["ties", "opponent"].into_iter().try_for_each(|name| inputs.refuse(name, "means nothing without a `rule:`"))?;
    }
    // With no rule, the loss that matters is that of whoever makes the opening.
    let side = if rule.is_some() { Player::Left } else { inputs.player("first")? };
    let terms = terms(inputs, regions.len(), side)?;
    let games: Vec<_> = regions.iter().map(|region| region.game).collect();
    let positions = Positions::new(inputs.store(), &games)?;
    let strategy = rule
        .as_ref()
        .map(|(rule, span)| inputs.interpreter.strategy(rule, *span, &positions, terms.side))
        .transpose()?;
    let opening = inputs.given("opening").map(|(_, span)| span);
    let store = inputs.store();
    let transcript = Transcript::new(store, &positions, strategy.as_ref(), &terms)
        .map_err(|foul| opening.into_iter().fold(Fault::from(foul), Fault::or_at))?;
    let Transcript { played, perfect, .. } = &transcript;
    let loss = terms.side.gain(&(&perfect.end.points - &played.end.points));
    let results = vec![
        Value::Number(played.end.points.clone()),
        Value::Number(perfect.end.points.clone()),
        Value::Number(loss.clone()),
        Value::games(store, played.steps.iter().map(|step| step.leaves))?,
        Value::list(store, played.steps.iter().map(|step| Value::count(step.place + 1)))?,
        played.end.winner().map_or(Value::None, Value::player),
    ];
    let mut labels =
        |line: &Line| line.steps.iter().map(|step| Value::game(store, step.leaves).label(store, notation)).collect();
    let leavings = [labels(played), labels(perfect)];
    let manner = match &rule {
        Some((rule, _)) => format!("{} follows {}", terms.side.name(), rule.label(store, notation)),
        None if terms.opening.is_empty() => "Perfect play".to_owned(),
        None => "With the opening forced".to_owned(),
    };
    let board = PlayedBoard {
        labels: regions.iter().map(|region| region.label.clone()).collect(),
        account: Account::new(store, &games, terms.first)?,
        notes: rule.iter().map(|_| conditions(&terms)).chain(simplifications(store, notation, &regions)?).collect(),
        has_two_lines: rule.is_some() || !terms.opening.is_empty(),
        loss: (terms.side, loss),
        transcript,
        leavings,
        manner,
    };
    Ok(Solution::new(results, board.draw()))
}

pub(super) fn terms(inputs: &mut Inputs<'_, '_>, regions: usize, side: Player) -> Evaluated<Terms> {
    Ok(Terms {
        side: inputs.option_or("side", side, |side, _| side.to_player())?,
        first: inputs.player("first")?,
        ties: inputs.choice("ties", &TIES)?,
        opponent: inputs.choice("opponent", &OPPONENTS)?,
        goal: inputs.choice("goal", &GOALS)?,
        opening: inputs.option_or("opening", Vec::new(), |places, store| places.to_opening(store, regions))?,
    })
}

/// How ties are broken and how the opponent plays, as a sentence.
pub(super) fn conditions(terms: &Terms) -> String {
    let ties = match terms.ties {
        Ties::First => "go to the first region".to_owned(),
        Ties::Best => format!("go the best way for {}", terms.side.name()),
        Ties::Worst => format!("go the worst way for {}", terms.side.name()),
    };
    let opponent = match terms.opponent {
        Opponent::Exploiting => "exploits the rule",
        Opponent::Optimal => "makes only optimal moves",
    };
    format!("Ties {ties}, and {} {opponent}.", terms.side.opponent().name())
}

/// Regions are played in canonical form, which can change what a rule does. So each that differs gets a note.
pub(super) fn simplifications(store: &mut Store, notation: Notation, regions: &[Subject]) -> Evaluated<Vec<String>> {
    let mut notes = Vec::new();
    for Subject { game, value, label } in regions {
        if !value.written(store)?.map_or(Ok(true), |tree| tree.is_canonical(store))? {
            let note = format!(
                "{label} is played in its canonical form, {}.",
                Value::game(store, *game).label(store, notation)
            );
            notes.extend((!notes.contains(&note)).then_some(note));
        }
    }
    Ok(notes)
}
