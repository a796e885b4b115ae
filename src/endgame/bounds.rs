//! Bounds on the walls of a sum, from the thermographs of its parts. Those do not determine the walls exactly.

use crate::solver::{Halt, Number, Player, Store, Thermograph, Wall};

/// A wall of the sum lies between these two.
#[derive(Clone)]
pub(crate) struct Band {
    /// The bound that is nearer to the mast, which the player is sure of.
    pub(crate) inner: Wall,
    /// The most that the player can hope for.
    pub(crate) outer: Wall,
}

/// With Lᵢ and Rᵢ the walls of part i, the sum's left wall at a tax t obeys, for every tax u ≥ t:
///
/// ΣRᵢ(u) + max(Lᵢ(u) − Rᵢ(u))  ≤  wall  ≤  ΣLᵢ(u) + u − t
///
/// The band takes the best u for each bound. The right wall mirrors this.
pub(crate) fn wall_bounds(store: &mut Store, parts: &[Thermograph], player: Player) -> Result<Band, Halt> {
    let zero = Wall::vertical(Number::ZERO, Number::ZERO);
    // The sum of the player's walls, the sum of the opponent's, and the greatest distance between one part's two.
    let mut own = zero.clone();
    let mut other = zero.clone();
    let mut widest = zero;
    for Thermograph { walls, .. } in parts {
        store.budget.spend(own.cost() + other.cost() + widest.cost())?;
        // The first argument of `plus` is a sign: 1 adds the other wall, and −1 subtracts it.
        own = own.plus(1, &walls[player]);
        other = other.plus(1, &walls[player.opponent()]);
        let width = walls[player].plus(-1, &walls[player.opponent()]);
        widest = widest.envelope(&width, player);
    }
    let inner = other.plus(1, &widest).best_above(player);
    // A tax on the opponent adds u for the player. The opponent picks u, and the player's own tax takes t off.
    let outer = own.taxed(player.opponent()).best_above(player.opponent()).taxed(player);
    Ok(Band { inner, outer })
}
