//! The `play` block, on a board with kos. Unless the block names a komaster, the board is played once under each.
//!
//! The *terms* of play are the block's options, such as who moves first. A *rule* is a rule of thumb for choosing a
//! region, and an *opening* forces the first moves.

use super::results::Results;
use super::terms::{RULE, terms};
use super::words::{leavings, manner_without_rule, simplifications};
use crate::block::inputs::Inputs;
use crate::block::interactive::{self, INTERACTIVE};
use crate::block::kos::LabelledBoard;
use crate::block::{Solution, goban};
use crate::diagnostic::Diagnostic;
use crate::endgame::{Account, Goal, Terms, ko_transcript};
use crate::figure::{Drawing, PlayedBoard};
use crate::lang::options::{GOAL, OPENING};
use crate::lang::{Evaluated, Fault, Field, Value, for_komasters};
use crate::solver::{Player, Sides};

pub(super) fn solve(inputs: &mut Inputs<'_, '_>) -> Evaluated<Solution> {
    let labelled = inputs.board()?;
    if inputs.given(&RULE).is_some() {
        let error = Diagnostic::error("a rule chooses among short games, and cannot be followed on this board");
        return Err(inputs.blame(&RULE, error.help("leave it out for perfect play, or force moves with `opening:`")));
    }
    let terms = terms(inputs, labelled.labels.len())?;
    if terms.goal == Goal::LastMove {
        let error = Diagnostic::error("the last move is no goal on this board, since a player may pass");
        return Err(inputs.blame(&GOAL, error));
    }
    let named_komaster = labelled.board.komaster;
    // `plays` and `results` are indexed by komaster. If one is named, both entries hold the play under that one.
    let plays = for_komasters(named_komaster, |komaster| played(inputs, &labelled, &terms, komaster))?;
    let results =
        Sides::try_each(|komaster| Results::new(inputs.store(), &plays[komaster].transcript, &terms, named_komaster))?;
    let results = agreed_results(inputs, results)?;
    let mut playable = None;
    if inputs.option(&INTERACTIVE)? {
        // `interactive::regions` gives an error if a reader could play a ko and no komaster is named.
        // So the choice of `plays.left` over `plays.right` does not matter.
        playable = Some(interactive::regions(inputs, &labelled.board.regions, named_komaster, &terms, &plays.left)?);
    }
    let mut drawing = draw(plays, named_komaster);
    if let Some(playable) = playable {
        drawing.add_game(playable.json());
    }
    Ok(Solution::new(results, drawing))
}

/// `plays` has the play under each komaster. Both are drawn only if they differ.
fn draw(plays: Sides<PlayedBoard>, named_komaster: Option<Player>) -> Drawing {
    if let Some(komaster) = named_komaster {
        return plays[komaster].clone().noting(format!("{} is komaster.", komaster.name())).draw();
    }
    if plays.left.shows_the_same_as(&plays.right) {
        return plays.left.noting("The play is the same whoever is komaster.".to_owned()).draw();
    }
    PlayedBoard::draw_by_komaster(&plays)
}

/// Plays the board under one komaster, and gives all that the drawing shows.
fn played(
    inputs: &mut Inputs<'_, '_>,
    labelled: &LabelledBoard,
    terms: &Terms,
    komaster: Player,
) -> Evaluated<PlayedBoard> {
    let regions = &labelled.board.regions;
    // Only a forced move can be impossible, so an error is put at the opening.
    let place_of_errors = inputs.given(&OPENING).map_or(inputs.request.span, |opening| opening.span);
    let transcript = ko_transcript(inputs.store(), regions, terms, komaster)
        .map_err(|error| Fault::from(error).or_at(place_of_errors))?;
    // A region that was not written in canonical form gets a note, since it is played in that form.
    let notes = simplifications(inputs, &labelled.values)?;
    Ok(PlayedBoard {
        labels: labelled.labels.clone(),
        account: Account::with_kos(inputs.store(), regions, terms.first, komaster)?,
        // Pictures of single regions are drawn only on a board with no ko.
        pictures: Default::default(),
        // Each move leaves a position in its region. The *leavings* of a line of play describe those positions.
        played_leavings: leavings(inputs, &transcript.played),
        perfect_leavings: leavings(inputs, &transcript.perfect),
        manner: manner_without_rule(terms),
        side: terms.side,
        loss: transcript.loss(terms.side),
        notes,
        // Only an opening can make the game as played differ from perfect play.
        has_two_lines: !terms.opening.is_empty(),
        on_board: goban::on_board(inputs, &transcript, terms.first)?,
        transcript,
    })
}

/// Each result as both komasters give it. One on which they differ is an error to use.
fn agreed_results(inputs: &mut Inputs<'_, '_>, by_komaster: Sides<Results>) -> Evaluated<Vec<Field>> {
    let under_left = by_komaster.left.into_fields();
    let under_right = by_komaster.right.into_fields();
    let mut fields = Vec::new();
    for ((name, left), (_, right)) in under_left.into_iter().zip(under_right) {
        let value = Value::agreed(inputs.store(), &format!("`{name}`"), Sides::new(left, right))?;
        fields.push((name, value));
    }
    Ok(fields)
}
