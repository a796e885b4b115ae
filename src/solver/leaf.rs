//! The infinitesimals n·↑ + ∗m, which add and compare without a tree.

use num_bigint::{BigInt, BigUint, Sign};
use num_traits::{One, Signed, Zero};

use super::Player;

/// `ups`·↑ + ∗`star`. Each ↑ or ↓ is an *arrow*. Since ↓ is −↑, a negative `ups` counts arrows that point down.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Leaf {
    pub(crate) ups: BigInt,
    pub(crate) star: BigUint,
}

impl Leaf {
    pub(crate) fn nimber(star: impl Into<BigUint>) -> Self {
        Self { ups: BigInt::ZERO, star: star.into() }
    }

    pub(crate) fn is_zero(&self) -> bool {
        self.ups.is_zero() && self.star.is_zero()
    }

    pub(super) fn bits(&self) -> u64 {
        self.ups.bits() + self.star.bits()
    }

    /// Arrows add as integers. Nimbers add by exclusive or, so ∗2 + ∗3 = ∗1, and each nimber is its own negative.
    pub(super) fn plus(&self, other: &Self) -> Self {
        Self { ups: &self.ups + &other.ups, star: &self.star ^ &other.star }
    }

    pub(super) fn negated(&self) -> Self {
        Self { ups: -&self.ups, star: self.star.clone() }
    }

    /// This leaf plus ↑∗ for Left, or plus ↓∗ for Right.
    pub(super) fn plus_up_star(&self, player: Player) -> Self {
        self.plus(&Self { ups: player.sign().into(), star: BigUint::one() })
    }

    /// Left if the arrows point up, and Right if they point down. `None` if there are no arrows.
    pub(super) fn favours(&self) -> Option<Player> {
        match self.ups.sign() {
            Sign::Plus => Some(Player::Left),
            Sign::NoSign => None,
            Sign::Minus => Some(Player::Right),
        }
    }

    /// Whether this is ↑∗ or ↓∗. These two are neither above 0, below it, nor equal to it.
    /// Every other leaf with arrows is above 0 if they point up, and below 0 if they point down.
    pub(super) fn is_arrow_star(&self) -> bool {
        self.ups.magnitude().is_one() && self.star.is_one()
    }

    pub(super) fn is_at_least_zero(&self) -> bool {
        self.is_zero() || (self.ups.is_positive() && !self.is_arrow_star())
    }

    /// The height of the canonical tree. It has a level for each arrow, and beneath those lies a nimber. The nimber
    /// ∗m has height m.
    pub(super) fn birthday(&self) -> BigUint {
        let arrows = self.ups.magnitude();
        // Going down a level takes off one arrow and adds ∗, as from ↑↑ = {0 | ↑∗} to ↑∗.
        // Since ∗ + ∗ = 0, only an odd number of arrows changes the star.
        let is_odd = arrows.bit(0);
        let beneath = &self.star ^ BigUint::from(u8::from(is_odd));
        // If there are arrows and `beneath` is 0, the way down passes through ↑∗ or ↓∗, which adds one extra level.
        // The reason is that ↑∗ = {0, ∗ | 0} has a move to ∗ as well as to 0.
        let ends_in_arrow_star = !arrows.is_zero() && beneath.is_zero();
        arrows + beneath + u8::from(ends_in_arrow_star)
    }
}
