//! Draws two trees of a short game side by side: the game as it was written, and its canonical form.
//!
//! A [`Written`] is a game with the options that the author typed. A game that was typed as a value, as ∗ is, has no
//! such options, so its canonical options are drawn.
//!
//! The written tree marks each move that has a *flaw*, for which the canonical form drops it. Such a move is dominated,
//! or else *reversible*: the opponent has a reply that leaves the mover no better off than before.

use super::board;
use super::flaws::{Move, flaws};
use super::nodes::{canonical, fitted, leaf_node, options, replies};
use crate::block::inputs::Inputs;
use crate::figure::{Branch, Drawing, GameTree, Node};
use crate::lang::{Evaluated, Written};
use crate::solver::{Game, Halt, Player, Sides, Store};

/// Draws the block's one subject. A position of Domineering or the like gets the tree of its boards instead.
pub(super) fn draw(inputs: &mut Inputs<'_, '_>) -> Evaluated<Drawing> {
    let subject = inputs.games()?.remove(0);
    let parts = written_parts(inputs)?;
    let mut written_trees = Vec::new();
    let is_only_a_value = matches!(parts[..], [Written { options: None, .. }]);
    if !is_only_a_value {
        for part in &parts {
            // `fitted` gives the tree down to the deepest level that fits.
            written_trees.push(fitted(inputs, part)?);
        }
    }
    // The figure depends on how the game was written, and not only on its value. So the ledger records that too.
    inputs.note_numbered("written", written_trees.iter().map(Node::as_text));
    if let Some(position) = subject.value.as_position() {
        return board::draw(inputs, position);
    }
    let mut figure = GameTree {
        written: written_trees,
        first_moves: None,
        canonical: fitted(inputs, &canonical(subject.game))?,
        value: inputs.game_label(subject.game),
    };
    let is_sum = parts.len() > 1;
    if is_sum {
        figure.first_moves = Some(Sides::try_each(|player| first_moves(inputs, &parts, subject.game, player))?);
    }
    Ok(figure.draw())
}

/// The tree of each term of the subject, which is one term unless it is written as a sum.
fn written_parts(inputs: &mut Inputs<'_, '_>) -> Evaluated<Vec<Written>> {
    let mut parts = Vec::new();
    for summand in inputs.interpreter.summands(&inputs.request.subjects[0])? {
        let game = summand.value.to_game(inputs.store())?;
        let tree = summand.value.written(inputs.store())?.unwrap_or(canonical(game));
        parts.push(if summand.is_subtracted { tree.negated(inputs.store())? } else { tree });
    }
    Ok(parts)
}

/// A branch for each of the player's options in a sum, with its flaw if it has one. An option is a move in one part,
/// with the others as they were.
fn first_moves(inputs: &mut Inputs<'_, '_>, parts: &[Written], sum: Game, player: Player) -> Evaluated<Vec<Branch>> {
    let mut moves = Vec::new();
    let mut labels = Vec::new();
    for (place, part) in parts.iter().enumerate() {
        for option in options(inputs.store(), part, player)? {
            let mut parts_after: Vec<&Written> = parts.iter().collect();
            parts_after[place] = &option;
            moves.push(move_to_sum(inputs.store(), &parts_after, player)?);
            let terms: Vec<String> = parts_after.iter().map(|part| inputs.game_label(part.game)).collect();
            labels.push(terms.join(" + "));
        }
    }
    let flaws = flaws(inputs.store(), sum, player, &moves)?;
    let mut branches = Vec::new();
    for (label, flaw) in labels.into_iter().zip(flaws) {
        branches.push(Branch { flaw, is_ko: false, to: leaf_node(label) });
    }
    Ok(branches)
}

/// The player's move that leaves these parts. The opponent may reply in any one of them.
fn move_to_sum(store: &mut Store, parts: &[&Written], player: Player) -> Result<Move, Halt> {
    let games: Vec<Game> = parts.iter().map(|part| part.game).collect();
    let total = store.sum(&games)?;
    let mut sums_after_replies = Vec::new();
    for part in parts {
        let other_parts = store.subtract(total, part.game)?;
        for reply in replies(store, part, player.opponent())? {
            sums_after_replies.push(store.add(other_parts, reply)?);
        }
    }
    Ok(Move { option: total, replies: sums_after_replies })
}
