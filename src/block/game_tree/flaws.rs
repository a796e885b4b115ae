//! The moves that a canonical form does without.
//!
//! Such a move has a *flaw*. A move is *dominated* if the player has another that is as good. It is *reversible* if
//! the opponent has a reply that leaves the player no better off than before the move.

use crate::figure::Flaw;
use crate::solver::{Game, Halt, Player, Store};

/// One of a player's options, with the opponent's replies to it.
pub(super) struct Move {
    pub(super) option: Game,
    pub(super) replies: Vec<Game>,
}

/// The flaw of each of the player's moves in `game`, if it has one. A move with both flaws counts as dominated.
pub(super) fn flaws(store: &mut Store, game: Game, player: Player, moves: &[Move]) -> Result<Vec<Option<Flaw>>, Halt> {
    let mut flaws = Vec::new();
    for place in 0..moves.len() {
        let mut flaw = None;
        if is_reversible(store, game, player, &moves[place])? {
            flaw = Some(Flaw::Reversible);
        }
        if is_dominated(store, player, moves, place)? {
            flaw = Some(Flaw::Dominated);
        }
        flaws.push(flaw);
    }
    Ok(flaws)
}

/// Whether some reply to the move leaves the player no better off than in `game`.
fn is_reversible(store: &mut Store, game: Game, player: Player, chosen: &Move) -> Result<bool, Halt> {
    for &reply in &chosen.replies {
        if store.at_least_as_good(player, game, reply)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Whether another move is at least as good as the one at `place`. Of equal moves, the first is not dominated.
fn is_dominated(store: &mut Store, player: Player, moves: &[Move], place: usize) -> Result<bool, Halt> {
    let option = moves[place].option;
    for (rival_place, rival) in moves.iter().enumerate() {
        // An equal move counts only if it comes earlier, which also keeps a move from dominating itself.
        let can_dominate = rival.option != option || rival_place < place;
        if can_dominate && store.at_least_as_good(player, rival.option, option)? {
            return Ok(true);
        }
    }
    Ok(false)
}
