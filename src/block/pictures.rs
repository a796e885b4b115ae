//! What a figure needs in order to draw a position of Domineering or the like.

use crate::figure::Boards;
use crate::lang::Position;

/// The picture of each board of the position, and the position as text.
pub(crate) fn boards_of(position: &Position) -> Boards {
    Boards { pictures: position.pictures(), spelling: position.spelling() }
}
