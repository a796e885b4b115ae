//! Unfolds a short game into the nodes of a tree. A *leaf* of the tree is a node under which no moves are drawn.
//!
//! A [`Written`] is a game with its options as the author wrote them, which may be more than its canonical form has.

use super::flaws::{Move, flaws};
use crate::block::inputs::Inputs;
use crate::figure::{Branch, Node};
use crate::lang::{Evaluated, Fault, Written};
use crate::solver::{Game, Halt, Player, Sides, Store};

/// A tree is drawn to the deepest level at which it has no more leaves than this.
pub(super) const MOST_LEAVES: usize = 24;
pub(super) const MOST_LEVELS: usize = 12;
/// The most options that one player may have at one position.
const MOST_OPTIONS: usize = 200;

/// A game with no written options, so that its canonical ones are drawn.
pub(super) fn canonical(game: Game) -> Written {
    Written { game, options: None }
}

/// The tree, down to the deepest level that fits. The first level is always drawn.
pub(super) fn fitted(inputs: &mut Inputs<'_, '_>, tree: &Written) -> Evaluated<Node> {
    let mut drawn = node(inputs, tree, 1)?;
    if drawn.leaf_count() > MOST_LEAVES {
        return Ok(drawn);
    }
    for levels in 2..=MOST_LEVELS {
        let deeper = node(inputs, tree, levels)?;
        if deeper.leaf_count() > MOST_LEAVES {
            break;
        }
        drawn = deeper;
    }
    Ok(drawn)
}

/// The player's options to draw: those that were written, or else the canonical ones.
pub(super) fn options(store: &mut Store, tree: &Written, player: Player) -> Evaluated<Vec<Written>> {
    let options = match &tree.options {
        Some(written) => written[player].clone(),
        None => {
            // `Store::moves` gives no options for a number, since nobody wants to move in one.
            let games = store.moves(tree.game, player)?;
            store.in_print_order(games)?.into_iter().map(canonical).collect()
        }
    };
    check_number_of_options(options.len())?;
    Ok(options)
}

pub(super) fn check_number_of_options(count: usize) -> Evaluated<()> {
    if count > MOST_OPTIONS {
        return Err(Fault::error(format!("a tree can show {MOST_OPTIONS} options of one position")));
    }
    Ok(())
}

/// A node with no moves, whose label is its game as text. Only the positions of a ko have a `name`.
pub(super) fn leaf_node(label: String) -> Node {
    Node { label, name: String::new(), branches: Sides::default() }
}

/// The position, with this many levels of moves under it.
pub(super) fn node(inputs: &mut Inputs<'_, '_>, tree: &Written, levels: usize) -> Evaluated<Node> {
    let branches = Sides::try_each(|player| branches(inputs, tree, player, levels))?;
    if branches.left.is_empty() && branches.right.is_empty() {
        return Ok(leaf_node(inputs.game_label(tree.game)));
    }
    // The branches already show what the game is, so the node needs no label.
    Ok(Node { label: String::new(), name: String::new(), branches })
}

/// A branch for each of the player's options, marked with its *flaw* if it has one. A move is flawed if the player has
/// another move that is as good, or if the opponent has a reply that takes away all that the move gained.
fn branches(inputs: &mut Inputs<'_, '_>, tree: &Written, player: Player, levels: usize) -> Evaluated<Vec<Branch>> {
    let options = options(inputs.store(), tree, player)?;
    let mut moves = Vec::new();
    for option in &options {
        moves.push(Move { option: option.game, replies: replies(inputs.store(), option, player.opponent())? });
    }
    let flaws = flaws(inputs.store(), tree.game, player, &moves)?;
    let mut branches = Vec::new();
    for (option, flaw) in options.iter().zip(flaws) {
        let has_written_options = option.options.is_some();
        let is_simple_value = !has_written_options && is_simple(inputs.store(), option.game);
        let is_leaf_node = levels == 1 || is_simple_value;
        let to =
            if is_leaf_node { leaf_node(inputs.game_label(option.game)) } else { node(inputs, option, levels - 1)? };
        branches.push(Branch { flaw, is_ko: false, to });
    }
    Ok(branches)
}

/// Whether the game is a number plus a multiple of ↑ plus a nimber, such as 2 or ↑∗. It is clear without its moves.
fn is_simple(store: &Store, game: Game) -> bool {
    // The solver has its own sense of "leaf", which is exactly such a value.
    store.leaf(game).is_some()
}

/// The values of the player's options. Unlike [`options`], this includes a number's canonical options.
pub(super) fn replies(store: &mut Store, tree: &Written, player: Player) -> Result<Vec<Game>, Halt> {
    match &tree.options {
        Some(written) => Ok(written[player].iter().map(|reply| reply.game).collect()),
        None => Ok(store.options(tree.game, player)?.to_vec()),
    }
}
