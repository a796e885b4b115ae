//! Solves the positions of one region: by canonical values where it has them, and otherwise by search.
//!
//! A position is a `Fight`. One whose value is not known is given a number, its `Place`, by which `ko/` refers to it.
//!
//! A *point* is a spot on which a stone may stand. A player scores 1 for each point of *territory*, which is an area
//! that the player has walled off, and 1 for each enemy stone captured.
//!
//! The 1 in `Fight<1>` and `Grid<1>` says that a set of the region's points fits in one 64-bit word.

use std::cell::{OnceCell, RefCell};

use rustc_hash::FxHashMap;

use super::life::Fight;
use super::points::Grid;
use super::search::Search;
use super::values::Values;
use crate::ko::{Aim, Bracket, Convention, Iteration, Loopy, LoopyMove, Obstacle, Place, Target};
use crate::solver::{Game, Halt, Number, Player, Sides, Store, Wall};

const STEPS_PER_MOVE: u64 = 60;
const BYTES_PER_PLACE: usize = 100;

pub(super) struct Solver {
    pub(super) grid: Grid<1>,
    /// The region numbers its points from 0. This gives each one's number in the diagram.
    pub(super) points: Vec<usize>,
    /// The bounds on the values of its positions. `None` if the region has too many positions to list.
    pub(super) values: Option<Values>,
    /// What its positions are called where they have no value to print.
    pub(super) label: OnceCell<String>,
    places: RefCell<Places>,
    search: RefCell<Option<Search>>,
    iteration: RefCell<Iteration>,
}

/// The positions that have been given a number.
#[derive(Default)]
struct Places {
    fights: Vec<Fight<1>>,
    ids: FxHashMap<Fight<1>, Place>,
}

impl Solver {
    pub(super) fn new(store: &mut Store, grid: Grid<1>, points: Vec<usize>, start: Fight<1>) -> Result<Self, Halt> {
        let values = Values::find(store, &grid, start)?;
        Ok(Self {
            grid,
            points,
            values,
            label: OnceCell::new(),
            places: RefCell::default(),
            search: RefCell::default(),
            iteration: RefCell::default(),
        })
    }

    /// Two bounds on a position's value, since play may go round a loop for ever. A player's bound is the value if
    /// such endless play counts as a win for that player. `None` if the region is too large.
    pub(super) fn bounds(&self, store: &mut Store, fight: Fight<1>) -> Result<Option<Sides<Game>>, Halt> {
        match &self.values {
            Some(values) => values.bounds(store, &self.grid, fight),
            None => Ok(None),
        }
    }

    /// A position with `gain` added to Black's score: as a short game if its value is known, and otherwise as a place.
    pub(super) fn target(&self, store: &mut Store, fight: Fight<1>, gain: i16) -> Result<Target, Halt> {
        if let Some(bounds) = self.bounds(store, fight)?
            && bounds.left == bounds.right
        {
            return Ok(Target::Short(store.add(bounds.left, Game::integer(gain))?));
        }
        // Parts that are plainly one player's territory are scored now, and the place holds only the rest.
        let tally = fight.tally(&self.grid);
        let score = gain + tally.territory;
        // *Dame* are lone empty points that score for neither player. They still offer a move, so they stay in play.
        let in_play = tally.contested | tally.dame;
        if in_play.is_empty() {
            return Ok(Target::Short(Game::integer(score)));
        }
        let place = self.place(store, fight.within(in_play))?;
        // A target's `points` are the score gained on the way to it, and not points of the board.
        Ok(Target::Open { place, points: score })
    }

    /// A position's number. A new position is given the next.
    fn place(&self, store: &mut Store, fight: Fight<1>) -> Result<Place, Halt> {
        let mut places = self.places.borrow_mut();
        if let Some(&place) = places.ids.get(&fight) {
            return Ok(place);
        }
        store.budget.keep(BYTES_PER_PLACE)?;
        let place = Place::try_from(places.fights.len()).map_err(|_| Halt::StoreFull)?;
        places.fights.push(fight);
        places.ids.insert(fight, place);
        Ok(place)
    }

    fn fight(&self, place: Place) -> Fight<1> {
        self.places.borrow().fights[place as usize]
    }

    /// Runs some work on the region's search, which is set up on first use.
    fn searching<T>(
        &self,
        store: &mut Store,
        work: impl FnOnce(&mut Search, &mut Store) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        let mut search = self.search.borrow_mut();
        let search = match &mut *search {
            Some(search) => search,
            None => search.insert(Search::new(store, &self.beyond())?),
        };
        work(search, store)
    }

    /// The best move, as a point of the diagram. `None` if `tax` is 0 and every move worsens the mover's score.
    ///
    /// `tax` may be the temperature, at which no move gains anything. So the moves are compared just under `tax`.
    pub(super) fn best_move(
        &self,
        store: &mut Store,
        fight: Fight<1>,
        mover: Player,
        komaster: Player,
        tax: &Number,
    ) -> Result<Option<usize>, Halt> {
        let convention = Convention::Komaster(komaster);
        let in_region =
            self.searching(store, |search, store| search.best_move(store, &self.grid, fight, convention, mover, tax))?;
        Ok(in_region.map(|region_point| self.points[region_point]))
    }

    /// The walls from the whole graph of positions. Only a region that has values is small enough.
    pub(super) fn iterated(&self, store: &mut Store, place: Place, convention: Convention) -> Result<Bracket, Halt> {
        self.iteration.borrow_mut().walls(store, self, place, convention)
    }

    /// The walls from the search, which works until they are exact from the tax `from` upward.
    pub(super) fn searched(
        &self,
        store: &mut Store,
        place: Place,
        convention: Convention,
        from: &Number,
    ) -> Result<Bracket, Halt> {
        self.searching(store, |search, store| search.walls(store, &self.grid, self.fight(place), convention, from))
    }
}

impl Loopy for Solver {
    fn moves(&self, store: &mut Store, place: Place, player: Player) -> Result<Vec<LoopyMove>, Halt> {
        let fight = self.fight(place);
        store.budget.spend(STEPS_PER_MOVE * fight.empty().len() as u64)?;
        let mut moves = Vec::new();
        for legal in fight.legal_moves(&self.grid, player) {
            let to = self.target(store, legal.to, legal.gain)?;
            // A capture that leaves a short game starts no loop that matters.
            let is_ko_capture = legal.is_ko_capture && matches!(to, Target::Open { .. });
            moves.push(LoopyMove { to, is_ko_capture });
        }
        Ok(moves)
    }

    /// An integer that is larger than any position's score and any move's captures together.
    fn beyond(&self) -> Number {
        // Each point adds at most 2 to the score: 1 as territory, and 1 for a stone captured on it.
        let beyond_score = 2 * (self.points.len() + 1);
        // A move's captures have the same bound.
        (2 * beyond_score).into()
    }

    /// Where a repetition stops the search, a small region falls back on the iteration.
    fn walls(&self, store: &mut Store, place: Place, convention: Convention, from: &Number) -> Result<Bracket, Halt> {
        let searched = self.searched(store, place, convention, from)?;
        let is_stuck = searched.obstacle == Obstacle::Repetition && searched.thermograph(from).is_none();
        let is_small = self.values.is_some();
        if is_stuck && is_small {
            // The iteration has an allowance of its own. If that runs out, the search's bounds stand.
            let iterated = store.optionally(|store| self.iterated(store, place, convention))?;
            return Ok(iterated.unwrap_or(searched));
        }
        Ok(searched)
    }

    /// What the search has so far proved that `player` can get without making any ko capture.
    /// The result has one wall for Left moving first, and one for Right moving first.
    fn secured(&self, store: &mut Store, place: Place, player: Player) -> Result<Sides<Wall>, Halt> {
        let barred = Convention::Barred(player);
        let known =
            self.searching(store, |search, store| search.known(store, &self.grid, self.fight(place), barred))?;
        Ok(known.secured[player].clone())
    }

    /// Tries to prove that `player` can meet the aim without any ko capture. An aim is a value for one wall at one tax.
    /// The search keeps the bounds that it proves, so `secured` may then give better walls.
    fn try_to_secure(&self, store: &mut Store, place: Place, player: Player, aim: &Aim) -> Result<(), Halt> {
        let barred = Convention::Barred(player);
        self.searching(store, |search, store| search.compare(store, &self.grid, self.fight(place), barred, aim))
    }

    fn label(&self, _: Place) -> Option<String> {
        self.label.get().cloned()
    }
}
