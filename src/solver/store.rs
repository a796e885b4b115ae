//! The store of interned canonical forms, and what can be read from it without recursion.
//!
//! A *leaf* is a number plus some *arrows* and a nimber, such as 1 + ↑↑∗. An arrow is an up, which favours Left, or a
//! down, which favours Right. The type [`Leaf`] holds only the arrows and the nimber.
//! The number is the game's `offset`. Any other game is a *tree*, and is known by its options.

use std::any::{Any, TypeId};
use std::hash::BuildHasher;
use std::ops::Range;
use std::rc::Rc;

use hashbrown::HashTable;
use num_traits::ToPrimitive;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::{SmallVec, smallvec};

use super::budget::{Budget, MAX_RECURSION};
use super::order_memo::OrderMemo;
use super::packed::{Numbers, Packed, SCALE};
use super::{Floor, Halt, Leaf, MAX_HEIGHT, MAX_STAR, Number, Player, Sides, Thermograph};

const BYTES_PER_TREE: usize = 40;
const BYTES_PER_OPTION: usize = 12;
/// The fixed charge for a leaf. Its count of arrows and its nimber are big integers, whose digits are charged as well.
const BYTES_PER_LEAF: usize = 400;
const STEPS_PER_NIMBER: u64 = 16;

/// A game in canonical form. Within one store, two games are equal exactly when their handles are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Game {
    pub(super) shape: Shape,
    /// The Left stop.
    pub(super) offset: Packed,
}

/// A canonical form translated so that its Left stop is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Shape(u32);

pub(crate) type Options = SmallVec<[Game; 8]>;

impl Game {
    pub(crate) const ZERO: Self = Shape::NUMBER.at(Packed::ZERO);
    /// No game at all. A large table can hold it for a missing value, where an `Option` would take more room.
    pub(crate) const UNKNOWN: Self = Shape(u32::MAX).at(Packed::ZERO);

    pub(crate) fn integer(n: i16) -> Self {
        Shape::NUMBER.at(Packed::integer(n))
    }

    pub(crate) fn is_number(self) -> bool {
        self.shape == Shape::NUMBER
    }

    /// The integer that this game is, if it and its negative fit 16 bits.
    pub(crate) fn as_small_integer(self) -> Option<i16> {
        if self.is_number() { self.offset.as_small_integer() } else { None }
    }

    /// This game less its Left stop. Games that differ by a number give the same result.
    pub(crate) fn untranslated(self) -> Self {
        self.shape.at(Packed::ZERO)
    }
}

impl Shape {
    pub(super) const NUMBER: Self = Self(0);

    /// Shapes are numbered in the order in which they are made.
    pub(super) fn index(self) -> u32 {
        self.0
    }

    pub(super) const fn at(self, offset: Packed) -> Game {
        Game { shape: self, offset }
    }
}

/// What the store keeps of a shape.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    /// The shape's Right stop. A game's Right stop is this plus the game's `offset`.
    pub(super) right_stop: Packed,
    /// Indices `[start, middle, end]` into the store's list of all options, which is called the *arena*. Left's options
    /// are at `start..middle`, and Right's at `middle..end`. A leaf's options are not listed until they are asked for.
    arena_indices: [u32; 3],
    /// Levels above the leaves, so 0 for a leaf.
    pub(super) height: u16,
    /// For a leaf, its place among the store's leaves.
    leaf: u32,
}

impl Node {
    fn options(self, player: Player) -> Range<usize> {
        let [start, middle, end] = self.arena_indices;
        match player {
            Player::Left => start as usize..middle as usize,
            Player::Right => middle as usize..end as usize,
        }
    }

    fn has_listed_options(self) -> bool {
        self.arena_indices != [0; 3]
    }
}

#[derive(Default)]
pub(super) struct Memos {
    pub(super) sums: FxHashMap<(Shape, Shape), Game>,
    pub(super) negatives: FxHashMap<Shape, Game>,
    pub(super) order: OrderMemo,
    pub(super) birthdays: FxHashMap<Game, Number>,
    /// What code outside the solver remembers. Each notebook is found by its type.
    pub(super) notebooks: FxHashMap<TypeId, Box<dyn Any>>,
    pub(super) thermographs: FxHashMap<(Game, Floor), Rc<Thermograph>>,
}

/// Owns every game, every memo and the work budget. Handles never cross stores.
pub(crate) struct Store {
    pub(crate) budget: Budget,
    pub(super) numbers: Numbers,
    pub(super) memos: Memos,
    /// The options of every shape, one list after another.
    pub(super) arena: Vec<Game>,
    nodes: Vec<Node>,
    /// The shapes that are not leaves, found by their options.
    trees: HashTable<Shape>,
    leaves: Vec<Leaf>,
    leaf_shapes: FxHashMap<Leaf, Shape>,
    /// How many levels deep the work in hand is.
    recursion: u32,
}

/// The node of the plain leaf 0, which is `Shape::NUMBER`. Any other leaf's node starts as a copy with its own `leaf`.
const LEAF: Node = Node { right_stop: Packed::ZERO, arena_indices: [0; 3], height: 0, leaf: 0 };

impl Store {
    pub(crate) fn new(budget: u64) -> Self {
        Self {
            budget: Budget::new(budget),
            numbers: Numbers::default(),
            // The tables start with some room. Otherwise a small store would spend much of its time reallocating them.
            memos: Memos { sums: FxHashMap::with_capacity_and_hasher(56, FxBuildHasher), ..Memos::default() },
            arena: Vec::with_capacity(256),
            nodes: vec![LEAF],
            trees: HashTable::with_capacity(56),
            leaves: vec![Leaf::default()],
            leaf_shapes: FxHashMap::from_iter([(Leaf::default(), Shape::NUMBER)]),
            recursion: 0,
        }
    }

    /// The number as a game. `None` unless it is *dyadic*, which means that its denominator is a power of 2.
    /// No other number is a short game, so 3/8 gives a game and 1/3 does not.
    pub(crate) fn number(&mut self, x: &Number) -> Option<Game> {
        x.dyadic_exponent()?;
        Some(Shape::NUMBER.at(self.numbers.pack(x, &mut self.budget)))
    }

    /// Like [`Self::number`], but a number that is not dyadic is an error.
    /// A short game's stops, mean and temperature are always dyadic. A ko's mean and temperature need not be.
    pub(crate) fn dyadic(&mut self, x: &Number) -> Result<Game, Halt> {
        self.number(x).ok_or(Halt::NotDyadic)
    }

    pub(crate) fn infinitesimal(&mut self, leaf: Leaf) -> Result<Game, Halt> {
        if let Some(shape) = self.leaf_shapes.get(&leaf) {
            return Ok(shape.at(Packed::ZERO));
        }
        // One copy of the leaf goes in `leaves`, and another in `leaf_shapes`.
        let bytes_of_digits = (2 * leaf.bits() / 8) as usize;
        self.budget.keep(BYTES_PER_LEAF + bytes_of_digits)?;
        let shape = self.push_node(Node { leaf: to_u32_index(self.leaves.len())?, ..LEAF })?;
        self.leaves.push(leaf.clone());
        self.leaf_shapes.insert(leaf, shape);
        Ok(shape.at(Packed::ZERO))
    }

    pub(crate) fn as_number(&self, game: Game) -> Option<Number> {
        game.is_number().then(|| self.numbers.unpack(game.offset))
    }

    /// The game's arrows and star, if it is just a number with arrows and a star.
    pub(crate) fn leaf(&self, game: Game) -> Option<&Leaf> {
        let node = self.node(game.shape);
        if node.height == 0 { Some(&self.leaves[node.leaf as usize]) } else { None }
    }

    /// The number at which play stops when `first` begins and both play well.
    pub(crate) fn stop(&self, game: Game, first: Player) -> Number {
        let left = self.numbers.unpack(game.offset);
        match first {
            Player::Left => left,
            Player::Right => &left + &self.numbers.unpack(self.node(game.shape).right_stop),
        }
    }

    /// A guess at a game's worth: the average of its stops, counted in quarters and rounded down. `{3 | 0}` averages
    /// 3/2, which is 6 quarters. A count that does not fit 32 bits is given as 0.
    pub(crate) fn average_stop_in_quarters(&self, game: Game) -> i64 {
        // The number of quarters is four times the average, which is twice the sum.
        if let Some(scaled_sum) = self.scaled_sum_of_stops(game) {
            return (2 * scaled_sum).div_euclid(SCALE);
        }
        let sum_of_stops = &self.stop(game, Player::Left) + &self.stop(game, Player::Right);
        let quarters = (&sum_of_stops + &sum_of_stops).floor().to_i64();
        quarters.filter(|&quarters| i32::try_from(quarters).is_ok()).unwrap_or(0)
    }

    /// The sum of the two stops, times `SCALE`. The store keeps most numbers in fixed point, as whole multiples of
    /// 1/`SCALE`. This gives `None` if a number that it needs is kept in another way.
    fn scaled_sum_of_stops(&self, game: Game) -> Option<i64> {
        let left_stop = game.offset.fixed_word()?;
        let right_stop = left_stop + self.node(game.shape).right_stop.fixed_word()?;
        Some(left_stop + right_stop)
    }

    pub(crate) fn is_infinitesimal(&self, game: Game) -> bool {
        game.offset == Packed::ZERO && self.node(game.shape).right_stop == Packed::ZERO
    }

    /// {a | b} for numbers a > b.
    pub(crate) fn is_switch(&self, game: Game) -> bool {
        let node = self.node(game.shape);
        node.height > 0
            && Player::BOTH.iter().all(|&player| matches!(self.arena[node.options(player)], [only] if only.is_number()))
    }

    /// The options of the canonical form.
    pub(crate) fn options(&mut self, game: Game, player: Player) -> Result<Options, Halt> {
        if let Some(integer) = game.as_small_integer() {
            // Only the player whom the integer favours has a move, which takes it one step towards 0.
            let is_favoured = i64::from(integer.signum()) == player.sign();
            return Ok(if is_favoured { smallvec![Game::integer(integer - integer.signum())] } else { Options::new() });
        }
        let Some(x) = self.as_number(game) else {
            return self.moves(game, player);
        };
        let exponent = x.dyadic_exponent().unwrap_or_default();
        // A large integer obeys the same rule as a small one.
        let is_large_integer = exponent == 0;
        if is_large_integer && !player.gain(&x).is_positive() {
            return Ok(Options::new());
        }
        self.budget.spend(x.cost())?;
        // A move in a number costs the mover 1 over the denominator. So from 3/8, Left moves to 2/8 and Right to 4/8.
        Ok(smallvec![self.dyadic(&(&x - &player.gain(&Number::half_to_the(exponent))))?])
    }

    /// Like [`Self::options`], but gives none for a number.
    /// In a sum of games, a player never needs to move in a number while some other part is not a number.
    pub(crate) fn moves(&mut self, game: Game, player: Player) -> Result<Options, Halt> {
        let range = self.shape_options(game.shape, player)?;
        self.budget.spend(range.len() as u64)?;
        let mut options = Options::from_slice(&self.arena[range]);
        for option in &mut options {
            *option = self.shifted(*option, game.offset);
        }
        Ok(options)
    }

    /// Where the player's options of a shape lie in the arena.
    #[inline]
    pub(super) fn shape_options(&mut self, shape: Shape, player: Player) -> Result<Range<usize>, Halt> {
        if shape != Shape::NUMBER && !self.node(shape).has_listed_options() {
            self.expand_leaf(shape)?;
        }
        Ok(self.node(shape).options(player))
    }

    /// Lists the canonical options of a leaf.
    #[cold]
    fn expand_leaf(&mut self, shape: Shape) -> Result<(), Halt> {
        let leaf = self.leaves[self.node(shape).leaf as usize].clone();
        let mut options = Sides::<Options>::default();
        match leaf.favours() {
            // With no arrows, the leaf is a *nimber* ∗n. Either player can move to any smaller nimber.
            None => {
                let star = leaf.star.to_u32().filter(|&star| star <= MAX_STAR).ok_or(Halt::LargeStar)?;
                self.budget.spend(STEPS_PER_NIMBER * u64::from(star))?;
                for smaller in 0..star {
                    options.left.push(self.infinitesimal(Leaf::nimber(smaller))?);
                }
                options.right = options.left.clone();
            }
            Some(player) => {
                // The player whom the arrows favour moves to 0. From ↑∗ or ↓∗, that player can also move to ∗.
                options[player].push(Game::ZERO);
                if leaf.is_arrow_star() {
                    options[player].push(self.infinitesimal(Leaf::nimber(1u8))?);
                }
                // The opponent's move cancels one arrow and adds ∗. For example, Right moves from ↑↑ to ↑∗.
                options[player.opponent()].push(self.infinitesimal(leaf.plus_up_star(player.opponent()))?);
            }
        }
        self.nodes[shape.0 as usize].arena_indices = self.push_options(&options)?;
        Ok(())
    }

    /// Interns a canonical form that is not a leaf, given its stops.
    pub(super) fn intern(&mut self, mut options: Sides<Options>, stops: Sides<Packed>) -> Result<Game, Halt> {
        let mut height = 0;
        for player in Player::BOTH {
            for option in &mut options[player] {
                // A shape's Left stop is 0, so the game's Left stop is taken off every option.
                option.offset = self.minus(option.offset, stops.left);
                height = height.max(self.node(option.shape).height + 1);
            }
            options[player].sort_unstable_by_key(|option| (option.shape, option.offset.word()));
        }
        let wanted = Sides::new(&options.left[..], &options.right[..]);
        let hash = FxBuildHasher.hash_one(wanted);
        if let Some(known) = self.trees.find(hash, |&shape| stored(&self.nodes, &self.arena, shape) == wanted) {
            return Ok(known.at(stops.left));
        }
        if height > MAX_HEIGHT {
            return Err(Halt::TooDeep);
        }
        self.budget.keep(BYTES_PER_TREE)?;
        let arena_indices = self.push_options(&options)?;
        let right_stop = self.minus(stops.right, stops.left);
        let shape = self.push_node(Node { right_stop, arena_indices, height, leaf: 0 })?;
        self.trees.insert_unique(hash, shape, |&shape| FxBuildHasher.hash_one(stored(&self.nodes, &self.arena, shape)));
        Ok(shape.at(stops.left))
    }

    /// Adds the options to the arena, and gives the `arena_indices` for their node.
    fn push_options(&mut self, options: &Sides<Options>) -> Result<[u32; 3], Halt> {
        self.budget.keep(BYTES_PER_OPTION * (options.left.len() + options.right.len()))?;
        let start = to_u32_index(self.arena.len())?;
        self.arena.extend_from_slice(&options.left);
        let middle = to_u32_index(self.arena.len())?;
        self.arena.extend_from_slice(&options.right);
        Ok([start, middle, to_u32_index(self.arena.len())?])
    }

    fn push_node(&mut self, node: Node) -> Result<Shape, Halt> {
        let shape = Shape(to_u32_index(self.nodes.len())?);
        self.nodes.push(node);
        Ok(shape)
    }

    #[inline]
    pub(super) fn node(&self, shape: Shape) -> Node {
        self.nodes[shape.0 as usize]
    }

    #[inline]
    pub(super) fn plus(&mut self, a: Packed, b: Packed) -> Packed {
        self.numbers.add(a, b, &mut self.budget)
    }

    #[inline]
    pub(super) fn minus(&mut self, a: Packed, b: Packed) -> Packed {
        self.numbers.sub(a, b, &mut self.budget)
    }

    #[inline]
    pub(super) fn shifted(&mut self, game: Game, by: Packed) -> Game {
        game.shape.at(self.plus(game.offset, by))
    }

    #[inline]
    pub(super) fn packed_stop(&mut self, game: Game, first: Player) -> Packed {
        match first {
            Player::Left => game.offset,
            Player::Right => self.plus(game.offset, self.node(game.shape).right_stop),
        }
    }

    /// Runs one level of a recursion, and refuses before the stack could overflow.
    #[inline]
    pub(crate) fn deeper<T>(&mut self, level: impl FnOnce(&mut Self) -> Result<T, Halt>) -> Result<T, Halt> {
        self.descend()?;
        let result = level(self);
        self.ascend();
        result
    }

    #[inline]
    pub(crate) fn descend(&mut self) -> Result<(), Halt> {
        if self.recursion >= MAX_RECURSION {
            return Err(Halt::TooDeep);
        }
        self.recursion += 1;
        Ok(())
    }

    #[inline]
    pub(crate) fn ascend(&mut self) {
        self.recursion -= 1;
    }
}

/// An index in the 32 bits that the store keeps of it.
fn to_u32_index(index: usize) -> Result<u32, Halt> {
    u32::try_from(index).map_err(|_| Halt::StoreFull)
}

/// A shape's options, as they lie in the arena.
fn stored<'a>(nodes: &[Node], arena: &'a [Game], shape: Shape) -> Sides<&'a [Game]> {
    Sides::each(|player| &arena[nodes[shape.0 as usize].options(player)])
}
