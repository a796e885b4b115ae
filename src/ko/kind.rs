//! How much the komaster matters to a ko.

use crate::solver::{Sides, Thermograph};

/// What changes when the other player is komaster.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum KoKind {
    /// Some wall changes, but neither the mean nor the temperature does.
    Placid,
    /// The temperature changes, but the mean does not.
    Active,
    /// The mean changes.
    Hyperactive,
}

impl KoKind {
    /// From the thermograph under each komaster. `None` if the walls are the same.
    pub(crate) fn of(thermographs: &Sides<Thermograph>) -> Option<Self> {
        let Sides { left, right } = thermographs;
        if left.walls == right.walls {
            None
        } else if left.mean != right.mean {
            Some(Self::Hyperactive)
        } else if left.temperature != right.temperature {
            Some(Self::Active)
        } else {
            Some(Self::Placid)
        }
    }
}
