//! What each of a ko's moves is worth at each tax, from the thermographs of the positions that they leave.
//!
//! A `Wall` is any score for Left as a function of the tax. The `envelope` of two is, at each tax, whichever the given
//! player prefers. A move leads to a `Region`, which is either a short game or another `Ko`.

use std::collections::BTreeSet;

use super::bracket::KoError;
use super::game::{Ko, KoMove, Region};
use crate::solver::{Number, Player, Store, Wall};

impl Ko {
    /// The best that the player can get by moving and paying the tax, at each tax from 0 up. `None` with no move.
    pub(crate) fn scaffold(
        &self,
        store: &mut Store,
        player: Player,
        komaster: Player,
    ) -> Result<Option<Wall>, KoError> {
        self.scaffold_without(store, player, komaster, None)
    }

    /// A few of the player's moves, which between them account for the player's wall under each of these komasters.
    ///
    /// A move *reaches* the wall at a tax if it is worth just as much as the wall there. If some move reaches the
    /// wall at one of the `telling_taxes`, then one of the chosen moves does.
    pub(crate) fn best_moves(
        &self,
        store: &mut Store,
        player: Player,
        komasters: &[Player],
    ) -> Result<Vec<KoMove>, KoError> {
        let mut unchosen = self.moves(store, player)?;
        let mut chosen = Vec::new();
        for &komaster in komasters {
            // The moves already chosen go first. Wherever they reach this komaster's wall too, no new move is needed.
            let in_order = chosen.iter().chain(&unchosen);
            for destination in self.needed_destinations(store, in_order, player, komaster)? {
                choose_unless_already_chosen(&destination, &mut unchosen, &mut chosen);
            }
        }
        Ok(chosen)
    }

    /// Where the needed moves lead. A move is needed if it reaches the player's wall at some tax where no earlier
    /// one does.
    fn needed_destinations<'a>(
        &self,
        store: &mut Store,
        moves: impl Iterator<Item = &'a KoMove>,
        player: Player,
        komaster: Player,
    ) -> Result<Vec<Region>, KoError> {
        let thermograph = self.thermograph(store, komaster)?;
        let wall = &thermograph.walls[player];
        let mut unreached = telling_taxes(wall, &thermograph.temperature);
        let mut needed = Vec::new();
        for step in moves {
            if unreached.is_empty() {
                break;
            }
            let worth = match self.worth(store, step, player, komaster) {
                // A move whose worth is in doubt cannot be shown to reach the wall.
                Err(KoError::InDoubt(_)) => continue,
                worth => worth?,
            };
            let before = unreached.len();
            unreached.retain(|tax| worth.at(tax) != wall.at(tax));
            if unreached.len() < before {
                needed.push(step.to.clone());
            }
        }
        Ok(needed)
    }

    /// Whether the region is this same position, apart from a number added to it, such as the stones captured.
    pub(crate) fn is_position_of(&self, region: &Region) -> bool {
        matches!(region, Region::Ko(other) if other.untranslated() == self.untranslated())
    }

    /// The scaffold, leaving out any move to the `banned` position.
    fn scaffold_without(
        &self,
        store: &mut Store,
        player: Player,
        komaster: Player,
        banned: Option<&Self>,
    ) -> Result<Option<Wall>, KoError> {
        let mut best: Option<Wall> = None;
        for step in self.moves(store, player)? {
            if banned.is_some_and(|banned| banned.is_position_of(&step.to)) {
                continue;
            }
            let worth = self.worth(store, &step, player, komaster)?;
            store.budget.spend(worth.cost())?;
            best = Some(match best {
                Some(best) => best.envelope(&worth, player),
                None => worth,
            });
        }
        Ok(best)
    }

    /// What the mover gets by making one move and paying the tax, at each tax.
    fn worth(&self, store: &mut Store, step: &KoMove, mover: Player, komaster: Player) -> Result<Wall, KoError> {
        if let Region::Ko(next) = &step.to
            && step.is_ko_capture
            && mover == komaster
            && let Some(after_capture) = self.wall_after_ko_capture(store, next, komaster)?
        {
            return Ok(after_capture.taxed(mover));
        }
        // The opponent moves first in the position that is left.
        let after_move = step.to.thermograph(store, komaster)?.walls[mover.opponent()].clone();
        Ok(after_move.taxed(mover))
    }

    /// The score at each tax once the komaster has made the ko capture that leads from `self` to `next`.
    ///
    /// The koloser may *answer* by moving in this region. If the koloser does not answer, the rules make the komaster
    /// *play on* by moving here again. The koloser chooses which of the two happens.
    ///
    /// `None` if the komaster has no move in `next`, since these rules then do not apply.
    fn wall_after_ko_capture(&self, store: &mut Store, next: &Self, komaster: Player) -> Result<Option<Wall>, KoError> {
        let koloser = komaster.opponent();

        // The komaster may play on with another ko capture, which recurses. `descend` and `ascend` limit the depth.
        store.descend()?;
        let played_on = next.scaffold(store, komaster, komaster);
        store.ascend();

        // The koloser may answer with any move but the retake, which would lead back to `self`.
        let answered = next.scaffold_without(store, koloser, komaster, Some(self));

        Ok(match (answered?, played_on?) {
            (Some(answered), Some(played_on)) => Some(played_on.envelope(&answered, koloser)),
            (None, Some(played_on)) => Some(played_on),
            (_, None) => None,
        })
    }
}

/// Makes sure that `chosen` has exactly one move to `destination`.
///
/// When a move is chosen, all the moves to its destination leave `unchosen`. So a second call finds nothing to choose.
fn choose_unless_already_chosen(destination: &Region, unchosen: &mut Vec<KoMove>, chosen: &mut Vec<KoMove>) {
    if let Some(index) = unchosen.iter().position(|step| step.to == *destination) {
        chosen.push(unchosen.remove(index));
        unchosen.retain(|step| step.to != *destination);
    }
}

/// The taxes at which moves are compared with a wall: the ends and the middle of each of its straight stretches, up to
/// the temperature. The middle is included because a move may reach the wall at both ends and yet fall short between.
fn telling_taxes(wall: &Wall, temperature: &Number) -> BTreeSet<Number> {
    let ends: Vec<Number> = wall.points(&Number::ZERO, temperature).into_iter().map(|(_, tax)| tax).collect();
    let middles = ends.windows(2).map(|pair| (&pair[0] + &pair[1]).half());
    middles.chain(ends.iter().cloned()).collect()
}
