//! How a board falls into regions, given the stones and the points that the author declares safe.
//!
//! A stone is *alive* if it can never be captured. The author may *declare* points to be one player's territory. The
//! owner's stones on or beside those points are then alive. A declared point with no stone of the owner's is *safe*,
//! and only the owner may play there. A stone played on one safe point can neither save nor threaten a stone on
//! another, since both are alive. So the inside of a wide territory need not be searched.
//!
//! The edge of a territory does matter. To capture stones, a player must fill all their *liberties*, which are the
//! empty points beside them. If a liberty is a safe point, filling it costs the owner that point of territory. So a
//! *contested* region, where both players may play, is searched together with the safe points that touch it.
//!
//! The other safe points are simply counted. A connected set of them is a *patch*. A patch that touches exactly one
//! contested region lies *behind* that region, and adds to its score. Any other patch is a region of plain territory.
//!
//! An `Area` is a set of points. A `Fight` is the points that are still in play, with the stones on them. To *settle*
//! it is to take out the stones that are alive. A player's *shore* is the points on which a stone of that player's is
//! sure to be alive, such as the points beside that player's living stones.

use super::board::{Board, Prisoner};
use super::life::{Fight, for_black};
use super::points::Grid;
use super::region::Region;
use super::stones::{Area, WORDS};
use crate::solver::{Player, Sides};
use crate::sorting::Arrange;

/// What the author declares.
#[derive(Clone, Default)]
pub(crate) struct Assumptions {
    /// The points of stones that can never be captured.
    pub(crate) alive: Vec<usize>,
    /// An owner's stone among these points is alive, and an enemy's is a prisoner.
    pub(crate) territory: Sides<Vec<usize>>,
}

/// Two assumptions that cannot both hold at a point.
pub(crate) enum Conflict {
    /// The point is declared to be both players' territory.
    TwoOwners(usize),
    /// A stone that is alive stands in the territory of this owner, its enemy.
    LivingPrisoner { point: usize, owner: Player },
}

pub(crate) struct Division {
    /// The points of all the living stones.
    pub(crate) alive: Vec<usize>,
    /// Each player's safe points.
    pub(crate) safe: Sides<Vec<usize>>,
    /// The enemy stones on the safe points.
    pub(crate) dead: Vec<Prisoner>,
    /// In reading order.
    pub(crate) parts: Vec<Part>,
    /// The space that runs on into the unseen part of the board, with any stones in it. It is not scored.
    pub(crate) outside: Vec<usize>,
}

/// A region, with the patches that lie behind it.
pub(crate) struct Part {
    pub(crate) region: Region,
    /// The points of the region and of the patches behind it, in reading order.
    pub(crate) points: Vec<usize>,
    /// Black's points behind it, less White's.
    pub(crate) behind: i16,
}

impl Part {
    fn add_behind(&mut self, patch: Area, owner: Player) {
        self.points.extend(patch.iter());
        self.points.arrange();
        self.behind += for_black(owner, patch.len());
    }
}

impl Board {
    pub(crate) fn divide(&self, assumptions: &Assumptions) -> Result<Division, Conflict> {
        let declared = Sides::each(|owner| assumptions.territory[owner].iter().copied().collect::<Area>());
        if let Some(point) = (declared.left & declared.right).first() {
            return Err(Conflict::TwoOwners(point));
        }
        let as_shown = &self.stones.fight;
        let safe = Sides::each(|owner| (declared[owner] & as_shown.points) - as_shown.stones[owner]);
        let grid = self.grid_with(safe);
        let named_alive: Area = assumptions.alive.iter().copied().collect();
        let fight = self.settled(&grid, named_alive, declared, safe);
        // A living stone's point has left the fight. A dead stone's point is still in it, as an empty point.
        let alive = as_shown.points - fight.points;
        let dead = self.dead_stones(safe, alive, named_alive)?;

        let all_safe = safe.left | safe.right;
        let mut contested = Vec::new();
        let mut outside = Area::default();
        // `grid` joins no two safe points. So an area is either one safe point by itself, or some unsafe points with
        // the safe points that touch them. The lone safe points are left for `scored_parts` to count.
        for area in grid.parts(fight.points) {
            let unsafe_points = area - all_safe;
            // The *frame* is the points beyond which the board goes on unseen.
            if unsafe_points.meets(self.stones.frame) {
                outside = outside | unsafe_points;
            } else if !unsafe_points.is_empty() {
                contested.push(area);
            }
        }
        Ok(Division {
            alive: alive.iter().collect(),
            safe: Sides::each(|owner| safe[owner].iter().collect()),
            dead,
            parts: self.scored_parts(&grid, &fight, &contested, safe),
            outside: outside.iter().collect(),
        })
    }

    /// The board's grid, on which safe points are closed to the enemy and are not joined to each other.
    fn grid_with(&self, safe: Sides<Area>) -> Grid<WORDS> {
        let all_safe = safe.left | safe.right;
        let mut neighbours = Vec::new();
        for point in 0..self.diagram.spots.len() {
            let around = self.stones.grid.around(Area::only(point));
            neighbours.push(if all_safe.has(point) { around - all_safe } else { around });
        }
        Grid::new(neighbours).closed_at(Sides::each(|player| safe[player.opponent()]))
    }

    /// The fight that is left when the enemy stones on safe points are lifted, and the rest is settled.
    /// `declared` is each player's whole territory: the `safe` points, and those on which the owner has a stone.
    fn settled(&self, grid: &Grid<WORDS>, named_alive: Area, declared: Sides<Area>, safe: Sides<Area>) -> Fight<WORDS> {
        let mut fight = self.stones.fight;
        for player in Player::BOTH {
            let enemy_land = safe[player.opponent()];
            fight.stones[player] = fight.stones[player] - enemy_land;
            // A stone on or beside its own territory is alive, so those points are added to the player's shore.
            fight.shore[player] = (fight.shore[player] | declared[player] | grid.around(safe[player])) - enemy_land;
        }
        fight.settle(grid, named_alive);
        fight
    }

    /// The enemy stones on safe points. It is a conflict if one of them was named alive, is joined to a living stone,
    /// or has two eyes.
    ///
    /// An *eye* is a small space that one player's stones surround. Stones with two eyes can never be captured.
    fn dead_stones(&self, safe: Sides<Area>, alive: Area, named_alive: Area) -> Result<Vec<Prisoner>, Conflict> {
        let grid = &self.stones.grid;
        let as_shown = &self.stones.fight;
        // With no shore to help, only stones that have two eyes are taken out as alive.
        let mut unaided = Fight { shore: Sides::default(), ..*as_shown };
        unaided.settle(grid, Area::default());
        let has_two_eyes = as_shown.points - unaided.points;
        let mut dead = Vec::new();
        for owner in Player::BOTH {
            let enemies = as_shown.stones[owner.opponent()];
            let beside_living_enemy = grid.around(alive & enemies);
            let living = named_alive | has_two_eyes | beside_living_enemy;
            if let Some(point) = (safe[owner] & enemies & living).first() {
                return Err(Conflict::LivingPrisoner { point, owner });
            }
            dead.extend((safe[owner] & enemies).iter().map(|point| Prisoner { point, taker: owner }));
        }
        Ok(dead)
    }

    /// One part for each contested area, and one for each patch that lies behind none of them.
    fn scored_parts(
        &self,
        grid: &Grid<WORDS>,
        fight: &Fight<WORDS>,
        contested: &[Area],
        safe: Sides<Area>,
    ) -> Vec<Part> {
        let part_on = |points: Area| Part {
            region: Region::cut(grid, &fight.within(points)),
            points: points.iter().collect(),
            behind: 0,
        };
        let mut parts: Vec<Part> = contested.iter().copied().map(part_on).collect();
        let all_contested = contested.iter().fold(Area::default(), |all, &points| all | points);
        for owner in Player::BOTH {
            for patch in self.stones.grid.parts(safe[owner] - all_contested) {
                // A contested area includes the safe points at its edge, and a patch touches the area through them.
                let safe_neighbours = self.stones.grid.around(patch) & safe[owner];
                let touched: Vec<usize> =
                    (0..contested.len()).filter(|&index| contested[index].meets(safe_neighbours)).collect();
                if let [only] = touched[..] {
                    // `parts[only]` was made from `contested[only]`.
                    parts[only].add_behind(patch, owner);
                } else {
                    // The patch becomes a region of plain territory, and such a region counts its own points.
                    parts.push(part_on(patch));
                }
            }
        }
        parts.arrange_by_key(|part| part.points[0]);
        parts
    }

    /// A *pocket* is empty space that stones enclose, but that counts as outside because those stones are not known to
    /// be alive. This gives one of the stones around a pocket, and if possible a stone that faces the open board.
    pub(crate) fn stone_around_pocket(&self, division: &Division) -> Option<usize> {
        let grid = &self.stones.grid;
        let frame = self.stones.frame;
        let empty = self.stones.fight.empty();
        let outside: Area = division.outside.iter().copied().collect();
        let pocket = grid.parts(empty & outside).find(|space| !space.meets(frame))?;
        let open_board = grid.spread(frame, empty);
        let stones_outside = outside - empty;
        // These are the stones that touch the pocket, and all that touch those in turn.
        let enclosure = grid.spread(pocket, stones_outside | pocket) - pocket;
        (enclosure & grid.around(open_board)).first().or(enclosure.first())
    }
}
