//! How two scaffolds give the walls of a position in a game with loops.
//!
//! As the tax rises, the scaffolds may cross many times. In a *hill* Left's is at least Right's, so moving pays, and the
//! walls are the scaffolds. In a *cave* Left's is less, and both walls are one mast, which lies between the scaffolds.
//! The mast keeps its value as the tax rises, unless a scaffold would cross it. That scaffold then *pushes* the mast
//! along with it.
//!
//! Walls and scaffolds are made of straight `Piece`s. Each starts at a `tax` with a `value`, and goes on at a `slope`.
//! The slope is the change in value per unit of tax. The tax is drawn upwards, so a piece of slope 0 is *upright*.

use crate::solver::{Number, Piece, Player, Sides, Wall};

/// The lowest tax, at which every wall starts. A negative tax is a payment for moving.
///
/// The walls of short games start at −1, which is too low here. In Go, a player may go round a loop by making one more
/// move than the opponent and losing one point. A tax of −1 would pay that point back, so the player could go round for
/// ever at no cost.
pub(crate) fn base_tax() -> Number {
    Number::ratio(-1, 2)
}

/// The two walls. If there is a cave at the base tax, its mast starts at the value `mast_start`.
pub(super) fn join(scaffolds: &Sides<Wall>, mut mast_start: Number) -> Sides<Wall> {
    let mut walls = Sides::<Vec<Piece>>::default();
    for Stretch { lines, end } in uncrossed_stretches(scaffolds) {
        let Sides { left, right } = &lines;
        // Where the two start level, their slopes say which is the greater over the stretch.
        let is_hill = left.value > right.value || (left.value == right.value && left.slope >= right.slope);
        if is_hill {
            walls.left.push(lines.left);
            walls.right.push(lines.right);
        } else {
            for piece in mast_in_cave(&lines, &mast_start, end.as_ref()) {
                walls.left.push(piece.clone());
                walls.right.push(piece);
            }
        }
        // If the next stretch is a cave, its mast starts where these walls end.
        if let Some(end) = &end
            && let Some(last) = walls.left.last()
        {
            mast_start = last.at(end);
        }
    }
    Sides::new(Wall::of(walls.left), Wall::of(walls.right))
}

/// The two walls just after the komaster's ko capture, while the koloser is banned from retaking.
///
/// The koloser may move here, or else the komaster must move here again. Either way somebody moves at every tax, so
/// there is no mast.
pub(super) fn join_banned(scaffolds: &Sides<Wall>, komaster: Player) -> Sides<Wall> {
    let koloser = komaster.opponent();
    Sides::each(|first_to_move| {
        if first_to_move == komaster {
            scaffolds[komaster].clone()
        } else {
            // At each tax, the envelope is whichever of the two the koloser prefers.
            scaffolds.left.envelope(&scaffolds.right, koloser)
        }
    })
}

/// Where the mast starts in a cave at the base tax, given the two scaffolds' values there. It is the integer between
/// them that is nearest to 0. With no integer between them, it is Left's value.
pub(super) fn mast_at_base(left: &Number, right: &Number) -> Number {
    let least_integer = left.ceiling();
    let greatest_integer = right.floor();
    if least_integer > greatest_integer { left.clone() } else { Number::ZERO.clamp(least_integer, greatest_integer) }
}

/// Taxes over which both scaffolds are straight, and do not cross.
struct Stretch {
    /// Both start at the stretch's lowest tax.
    lines: Sides<Piece>,
    /// Its highest tax. `None` for the last stretch, which goes on for ever.
    end: Option<Number>,
}

/// Cuts the taxes at each corner of either scaffold, and wherever the two cross.
fn uncrossed_stretches(scaffolds: &Sides<Wall>) -> Vec<Stretch> {
    let mut stretches = Vec::with_capacity(scaffolds.left.pieces().len() + scaffolds.right.pieces().len() + 1);
    for (left, right, end) in scaffolds.left.stretches(&scaffolds.right) {
        let mut lines = Sides::new(left, right);
        if let Some(crossing) = lines.left.crossing(&lines.right, end) {
            let above = Sides::each(|player| lines[player].restarted(&crossing));
            stretches.push(Stretch { lines, end: Some(crossing) });
            lines = above;
        }
        stretches.push(Stretch { lines, end: end.cloned() });
    }
    stretches
}

/// The mast over one stretch. It stays at `start_value` until a scaffold pushes it, and then follows that scaffold.
fn mast_in_cave(lines: &Sides<Piece>, start_value: &Number, end_tax: Option<&Number>) -> Vec<Piece> {
    let upright = Piece { tax: lines.left.tax.clone(), value: start_value.clone(), slope: 0 };
    let mut first_push: Option<Piece> = None;
    for player in Player::BOTH {
        let line = &lines[player];
        // In a cave, Left's scaffold has a lower value than the mast, and so needs a positive slope to reach the mast.
        // Right's scaffold has a higher value, and so needs a negative slope.
        let leans_inward = line.slope * player.sign() > 0;
        if !leans_inward {
            continue;
        }
        let pushes_from_the_start = line.value == *start_value;
        if pushes_from_the_start {
            return vec![line.clone()];
        }
        if let Some(tax) = line.crossing(&upright, end_tax)
            && first_push.as_ref().is_none_or(|other| tax < other.tax)
        {
            first_push = Some(line.restarted(&tax));
        }
    }
    match first_push {
        Some(push) => vec![upright, push],
        None => vec![upright],
    }
}
