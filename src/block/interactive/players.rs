//! How the page's script names the players.

use crate::solver::Player;

pub(super) fn number_of(player: Player) -> usize {
    match player {
        Player::Left => 0,
        Player::Right => 1,
    }
}
