//! Games with loops, and their thermographs by Berlekamp's rule of the komaster.
//!
//! A *ko capture* is a move that the opponent could undo at once. The *komaster* may undo one, and
//! the *koloser* may not. In return, a komaster who has captured must play on in that region.

mod bracket;
mod game;
mod iteration;
mod join;
mod kind;
mod loopy;
mod named;
mod outline;
mod scaffold;
mod wall_table;

pub(crate) use bracket::{Bracket, Doubt, KoError, Obstacle};
pub(crate) use game::{Ko, KoMove, Region};
pub(crate) use iteration::Iteration;
pub(crate) use join::base_tax;
pub(crate) use kind::KoKind;
pub(crate) use loopy::{Aim, Convention, Loopy, LoopyMove, Place, Target};
pub(crate) use named::{MoveTo, from_positions};
pub(crate) use outline::{Outline, unused_names};
pub(crate) use wall_table::{WallId, WallTable};
