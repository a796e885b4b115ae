//! Interned walls. Many positions have walls of the same few shapes, so each operation on those is done once.
//!
//! A wall's *foot* is its value at the lowest tax. Its *shape* is the wall less the whole points of its foot. So walls
//! that differ by a whole number of points have one shape, whose foot is at least 0 and less than 1.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::join::{base_tax, join, join_banned, mast_at_base};
use crate::solver::{Halt, Number, Player, Sides, Store, Wall};

/// What the budget is charged for a remembered answer, for each wall in its request, and for each piece of a shape.
const BYTES_PER_MEMO: usize = 48;
const BYTES_PER_ID: usize = 8;
const BYTES_PER_PIECE: usize = 80;
/// `Wall::cost` gives the usual steps for reading through a wall. The table divides those steps by this, because it
/// also charges the budget for the bytes above.
const DISCOUNT: u64 = 16;
/// A wall whose foot has more whole points than this, of either sign, is not shifted. It is a shape of its own.
const LARGEST_SHIFT: i64 = 1 << 20;

/// A wall, as the number of its shape and the whole points that are added to that shape's values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct WallId {
    pub(crate) shape: u32,
    pub(crate) shift: i32,
}

impl WallId {
    pub(crate) fn shifted(self, points: impl Into<i32>) -> Self {
        Self { shift: self.shift + points.into(), ..self }
    }
}

/// A request for the wall that follows, at each tax, whichever of these the player prefers.
#[derive(PartialEq, Eq, Hash)]
struct Choice {
    walls: SmallVec<[WallId; 3]>,
    player: Player,
    /// Whether the player pays the tax out of the result.
    is_taxed: bool,
}

/// A request for the walls that two scaffolds give.
#[derive(PartialEq, Eq, Hash)]
struct Join {
    scaffolds: Sides<WallId>,
    rule: JoinRule,
}

#[derive(PartialEq, Eq, Hash)]
enum JoinRule {
    /// This komaster has just captured a ko, and must move again unless the koloser moves.
    MustPlayOn { komaster: Player },
    /// The usual rule. The mast starts at this value if neither player wants to move at the lowest tax.
    MastFrom(Number),
}

/// A shape's number, with its hash, so that the index can grow without reading the walls again.
struct Indexed {
    hash: u64,
    shape: u32,
}

/// Every wall in it starts at the lowest tax, which is [`base_tax`].
#[derive(Default)]
pub(crate) struct WallTable {
    shapes: Vec<Wall>,
    /// Each shape's foot. Every join reads two, so they are kept close together.
    feet: Vec<Number>,
    /// Finds the number of a shape from the shape itself.
    index: HashTable<Indexed>,
    /// The answers so far. Each request is moved until its first wall has no shift, so that more of them look alike.
    choices: FxHashMap<Choice, WallId>,
    joins: FxHashMap<Join, Sides<WallId>>,
}

impl WallTable {
    /// Every shape, at the index that a [`WallId`] gives as its `shape`.
    pub(crate) fn shapes(&self) -> &[Wall] {
        &self.shapes
    }

    pub(crate) fn wall(&self, id: WallId) -> Wall {
        let shape = &self.shapes[id.shape as usize];
        if id.shift == 0 { shape.clone() } else { shape.shifted(&i64::from(id.shift).into()) }
    }

    pub(crate) fn intern(&mut self, store: &mut Store, wall: Wall) -> Result<WallId, Halt> {
        store.budget.spend(wall.cost() / DISCOUNT)?;
        let foot = &wall.pieces()[0].value;
        let whole_points = foot.floor().to_i64();
        let shift = whole_points.filter(|shift| shift.abs() <= LARGEST_SHIFT).unwrap_or(0);
        let shape = if shift == 0 { wall } else { wall.shifted(&(-shift).into()) };
        Ok(WallId { shape: self.number_of(store, shape)?, shift: shift as i32 })
    }

    /// A shape's number. A new shape is given the next.
    fn number_of(&mut self, store: &mut Store, wall: Wall) -> Result<u32, Halt> {
        let hash = FxBuildHasher.hash_one(&wall);
        let is_it = |known: &Indexed| known.hash == hash && self.shapes[known.shape as usize] == wall;
        if let Some(known) = self.index.find(hash, is_it) {
            return Ok(known.shape);
        }
        store.budget.keep(BYTES_PER_PIECE * (1 + wall.pieces().len()))?;
        let shape = u32::try_from(self.shapes.len()).map_err(|_| Halt::StoreFull)?;
        self.feet.push(wall.pieces()[0].value.clone());
        // The shape is kept as a copy, since a copy has no spare capacity to waste memory.
        self.shapes.push(wall.clone());
        self.index.insert_unique(hash, Indexed { hash, shape }, |known| known.hash);
        Ok(shape)
    }

    pub(crate) fn vertical(&mut self, store: &mut Store, value: Number) -> Result<WallId, Halt> {
        self.intern(store, Wall::vertical(base_tax(), value))
    }

    /// The best of the options' walls for the mover, less the tax. There must be at least one option.
    pub(crate) fn scaffold(&mut self, store: &mut Store, options: &[WallId], mover: Player) -> Result<WallId, Halt> {
        self.choose(store, Choice { walls: SmallVec::from_slice(options), player: mover, is_taxed: true })
    }

    /// At each tax, whichever of the two the player prefers.
    pub(crate) fn envelope(&mut self, store: &mut Store, a: WallId, b: WallId, player: Player) -> Result<WallId, Halt> {
        if a == b {
            return Ok(a);
        }
        self.choose(store, Choice { walls: SmallVec::from_slice(&[a, b]), player, is_taxed: false })
    }

    /// The wall that a choice asks for. It is worked out only once for all shifts of the same walls.
    fn choose(&mut self, store: &mut Store, mut choice: Choice) -> Result<WallId, Halt> {
        choice.walls.sort_unstable();
        choice.walls.dedup();
        // The first wall's shift is taken off the whole request, and put back on the answer.
        let shift = choice.walls[0].shift;
        for wall in &mut choice.walls {
            *wall = wall.shifted(-shift);
        }
        if let Some(known) = self.choices.get(&choice) {
            return Ok(known.shifted(shift));
        }
        store.budget.keep(BYTES_PER_MEMO + BYTES_PER_ID * choice.walls.len())?;
        let mut best = self.wall(choice.walls[0]);
        for &wall in &choice.walls[1..] {
            store.budget.spend(best.cost() / DISCOUNT)?;
            best = best.envelope(&self.wall(wall), choice.player);
        }
        let id = self.intern(store, if choice.is_taxed { best.taxed(choice.player) } else { best })?;
        self.choices.insert(choice, id);
        Ok(id.shifted(shift))
    }

    /// The walls that two scaffolds give. `must_play_on` is `Some(komaster)` just after a ko capture, when the komaster
    /// must move again unless the koloser moves.
    pub(crate) fn join(
        &mut self,
        store: &mut Store,
        scaffolds: Sides<WallId>,
        must_play_on: Option<Player>,
    ) -> Result<Sides<WallId>, Halt> {
        // The shift of Left's scaffold is taken off the whole request, and put back on the answer.
        let shift = scaffolds.left.shift;
        let rule = match must_play_on {
            Some(komaster) => JoinRule::MustPlayOn { komaster },
            None => JoinRule::MastFrom(&self.mast_start(scaffolds) - &i64::from(shift).into()),
        };
        let request = Join { scaffolds: Sides::each(|player| scaffolds[player].shifted(-shift)), rule };
        let walls = match self.joins.get(&request) {
            Some(&known) => known,
            None => self.join_afresh(store, request)?,
        };
        Ok(Sides::each(|player| walls[player].shifted(shift)))
    }

    /// Where the mast starts if neither player wants to move at the lowest tax. It is the integer nearest to 0
    /// between the scaffolds' feet, or Left's foot if no integer lies between them.
    ///
    /// A shift can change which integer is nearest to 0, so this needs the scaffolds with their shifts still on.
    fn mast_start(&self, scaffolds: Sides<WallId>) -> Number {
        mast_at_base(&self.foot(scaffolds.left), &self.foot(scaffolds.right))
    }

    /// Works out the answer to a request that is new, and remembers it.
    fn join_afresh(&mut self, store: &mut Store, request: Join) -> Result<Sides<WallId>, Halt> {
        store.budget.keep(BYTES_PER_MEMO)?;
        let scaffolds = Sides::each(|player| self.wall(request.scaffolds[player]));
        let Sides { left, right } = match &request.rule {
            JoinRule::MustPlayOn { komaster } => join_banned(&scaffolds, *komaster),
            JoinRule::MastFrom(mast) => join(&scaffolds, mast.clone()),
        };
        let walls = Sides::new(self.intern(store, left)?, self.intern(store, right)?);
        self.joins.insert(request, walls);
        Ok(walls)
    }

    fn foot(&self, id: WallId) -> Number {
        &self.feet[id.shape as usize] + &i64::from(id.shift).into()
    }
}
