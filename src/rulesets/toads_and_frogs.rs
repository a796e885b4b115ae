//! Toads and Frogs. Left's toads go right and Right's frogs go left: a step, or a hop over one of the other kind.

use super::{Cell, Picture, Ruleset};
use crate::solver::Player;

const LONGEST: usize = 60;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct ToadsAndFrogs(Vec<Option<Player>>);

impl ToadsAndFrogs {
    pub(crate) fn read(text: &str) -> Result<(Self, Picture), String> {
        let square = |c: char| match c {
            'T' => Ok((Some(Player::Left), Cell::Piece(Player::Left, c))),
            'F' => Ok((Some(Player::Right), Cell::Piece(Player::Right, c))),
            '.' => Ok((None, Cell::Empty)),
            _ => Err(format!("a square is `T`, `F` or `.`, and not `{c}`")),
        };
        let (strip, cells): (Vec<_>, Vec<_>) = text.chars().map(square).collect::<Result<_, _>>()?;
        if strip.len() > LONGEST {
            Err(format!("a strip may have {LONGEST} squares"))
        } else {
            Ok((Self(strip), vec![cells]))
        }
    }
}

impl Ruleset for ToadsAndFrogs {
    fn moves(&self, player: Player) -> impl Iterator<Item = Self> {
        let ahead =
            move |place: usize| place.checked_add_signed(player.sign() as isize).filter(|&next| next < self.0.len());
        (0..self.0.len()).filter(move |&from| self.0[from] == Some(player)).filter_map(move |from| {
            let step = ahead(from)?;
            let to = if self.0[step] == Some(player.opponent()) { ahead(step)? } else { step };
            self.0[to].is_none().then(|| {
                let mut next = self.clone();
                next.0.swap(from, to);
                next
            })
        })
    }
}
