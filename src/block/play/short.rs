//! The `play` block, on a board of short games.

use super::boards;
use super::results::Results;
use super::terms::{RULE, terms};
use super::words::{conditions, leavings, manner_without_rule, simplifications};
use crate::block::inputs::{Inputs, Subject};
use crate::block::interactive::{self, INTERACTIVE};
use crate::block::{Solution, goban};
use crate::endgame::{Account, Positions, Terms, Transcript};
use crate::figure::PlayedBoard;
use crate::ko::Region;
use crate::lang::options::OPENING;
use crate::lang::{Evaluated, Fault, KOMASTER, Value};
use crate::solver::Game;

pub(super) fn solve(inputs: &mut Inputs<'_, '_>) -> Evaluated<Solution> {
    let regions = inputs.games()?;
    // A komaster changes no result of short games. It matters only if a reader plays the regions on a Go diagram's
    // stones, where a ko can still arise.
    let komaster = inputs.option(&KOMASTER)?;
    let games: Vec<Game> = regions.iter().map(|region| region.game).collect();
    // The terms say who moves first, which side follows the `rule:`, and where any opening moves are forced.
    let terms = terms(inputs, games.len())?;
    let transcript = play_out(inputs, &games, &terms)?;
    let no_komaster = None;
    let results = Results::new(inputs.store(), &transcript, &terms, no_komaster)?;
    let board = figure(inputs, &regions, transcript, &terms)?;
    let mut drawing = board.draw();
    if inputs.option(&INTERACTIVE)? {
        let regions: Vec<Region> = games.into_iter().map(Region::Short).collect();
        let playable = interactive::regions(inputs, &regions, komaster, &terms, &board)?;
        drawing.add_game(playable.json());
    }
    Ok(Solution::new(results.into_fields(), drawing))
}

/// Plays the board as the block asks, and also perfectly, for comparison.
fn play_out(inputs: &mut Inputs<'_, '_>, games: &[Game], terms: &Terms) -> Evaluated<Transcript> {
    let positions = Positions::new(inputs.store(), games)?;
    // A strategy is the rule's answer for each position that can arise.
    let mut strategy = None;
    if let Some(rule) = inputs.given(&RULE) {
        strategy = Some(inputs.interpreter.strategy(&rule, &positions, terms.side)?);
    }
    let transcript = Transcript::new(inputs.store(), &positions, strategy.as_ref(), terms).map_err(Fault::from);
    // Only a forced move can be impossible, so an error is put at the opening.
    match inputs.given(&OPENING) {
        Some(opening) => transcript.map_err(|fault| fault.or_at(opening.span)),
        None => transcript,
    }
}

/// All that the drawing shows.
fn figure(
    inputs: &mut Inputs<'_, '_>,
    regions: &[Subject],
    transcript: Transcript,
    terms: &Terms,
) -> Evaluated<PlayedBoard> {
    let games: Vec<Game> = regions.iter().map(|region| region.game).collect();
    let values: Vec<Value> = regions.iter().map(|region| region.value.clone()).collect();
    let rule = inputs.given(&RULE);
    // A move changes one region. The move's *leaving* is the text that shows that region afterwards.
    let played_leavings = leavings(inputs, &transcript.played);
    let perfect_leavings = leavings(inputs, &transcript.perfect);
    // The heading over the line of play says who plays in what manner.
    let manner = match &rule {
        Some(rule) => format!("{} follows {}", terms.side.name(), inputs.label(&rule.value)),
        None => manner_without_rule(terms),
    };
    // Each region that was not written in its canonical form gets a note, since it is played in that form.
    let mut notes = simplifications(inputs, &values)?;
    if rule.is_some() {
        // The first note says how the rule's ties are broken, and how the opponent plays.
        notes.insert(0, conditions(terms));
    }
    Ok(PlayedBoard {
        labels: regions.iter().map(|region| region.label.clone()).collect(),
        account: Account::new(inputs.store(), &games, terms.first)?,
        pictures: boards::pictures(inputs, regions, &transcript)?,
        notes,
        // A rule or a forced opening may depart from perfect play, so both lines of play are then shown.
        has_two_lines: rule.is_some() || !terms.opening.is_empty(),
        side: terms.side,
        loss: transcript.loss(terms.side),
        // If the regions come from a Go diagram, the moves are shown on its stones too.
        on_board: goban::on_board(inputs, &transcript, terms.first)?,
        transcript,
        played_leavings,
        perfect_leavings,
        manner,
    })
}
