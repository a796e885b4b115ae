//! The rules of play on a board with kos. There is no tax, and either player may pass.
//!
//! After the komaster's ko capture the koloser may not retake. Unless the koloser moves in that
//! region, the komaster's next move is there. A *place* is a region's index on the board.
//!
//! Regions that differ only by an added number are played alike, and are of one *kind*. For example, `{5 | 1}` is
//! `{0 | -4}` plus 5. So each region is split into its kind and such a number. The number is *banked*: it counts for
//! Left in the score, and has no bearing on later play.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::ko::Region;
use crate::solver::{Game, Halt, Number, Player, Sides, Store};

/// An index into the board's table of kinds.
pub(super) type Kind = u32;

/// Two passes in a row end the game.
pub(super) const PASSES_TO_END: u8 = 2;
const STEPS_PER_CHOICE: u64 = 8;
const BYTES_PER_MOVE: usize = 128;

/// The kind of a region that is just a number, so that nothing is left to play in it.
pub(super) const SETTLED: Kind = 0;

/// The retake that the koloser may not make.
///
/// In this file `K` is always [`Kind`]. It is a parameter because `outlook.rs` uses bans with its own type of index.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Ban<K = Kind> {
    /// The region in which the komaster has just captured.
    pub(crate) place: usize,
    /// The kind to which a retake would bring it back.
    pub(crate) retake: K,
}

/// A move on a board, as far as bans go.
pub(super) struct Attempt<K> {
    pub(super) is_by_komaster: bool,
    pub(super) is_ko_capture: bool,
    pub(super) place: usize,
    /// The region's kind before the move, and after it.
    pub(super) from: K,
    pub(super) to: K,
}

impl<K: Copy + Eq> Attempt<K> {
    pub(super) fn is_forbidden_by(&self, ban: Option<Ban<K>>) -> bool {
        !self.is_by_komaster && ban == Some(Ban { place: self.place, retake: self.to })
    }

    /// The ban that holds after the move, given the one that held before.
    pub(super) fn next_ban(&self, ban: Option<Ban<K>>) -> Option<Ban<K>> {
        if self.is_by_komaster {
            self.is_ko_capture.then_some(Ban { place: self.place, retake: self.from })
        } else {
            // The koloser's move in the same region lifts the ban.
            ban.filter(|ban| ban.place != self.place)
        }
    }
}

/// All that the rest of the game depends on. The numbers that have been split off are no part of it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct KoTurn {
    pub(super) regions: SmallVec<[Kind; 12]>,
    pub(crate) mover: Player,
    pub(super) ban: Option<Ban>,
    /// How many passes there have just been.
    pub(super) passes: u8,
}

impl KoTurn {
    pub(crate) fn is_over(&self) -> bool {
        self.passes == PASSES_TO_END
    }

    /// The same turn without its settled regions, and with the rest sorted so that their order makes no difference.
    pub(super) fn sorted(&self) -> Self {
        let mut sorted: SmallVec<_> = self.regions.iter().copied().filter(|&kind| kind != SETTLED).collect();
        sorted.sort_unstable();
        let mut ban = self.ban;
        if let Some(ban) = &mut ban {
            let banned_kind = self.regions[ban.place];
            // Regions of one kind are alike, so the ban moves to the first of its kind.
            ban.place = sorted.partition_point(|&kind| kind < banned_kind);
        }
        Self { regions: sorted, ban, ..*self }
    }
}

/// A move or a pass.
pub(crate) struct KoChoice {
    /// The region's index on the board. `None` for a pass.
    pub(crate) place: Option<usize>,
    pub(crate) is_ko_capture: bool,
    /// The number that it splits off its region. Left likes it large.
    pub(crate) banked: Number,
    pub(crate) next: KoTurn,
}

/// A move in a region of some kind, wherever on the board that stands.
struct KindMove {
    is_ko_capture: bool,
    banked: Number,
    to: Kind,
}

/// The kinds of region that have come up on one board, with their moves.
pub(crate) struct KoBoard {
    pub(super) komaster: Player,
    /// A region of each kind, with no number added to it.
    kinds: Vec<Region>,
    /// The index of each of those in `kinds`.
    ids: FxHashMap<Region, Kind>,
    /// Each player's moves in the kinds that have been asked about.
    known_moves: Sides<FxHashMap<Kind, Rc<[KindMove]>>>,
}

impl KoBoard {
    pub(super) fn new(komaster: Player) -> Self {
        let zero = Region::Short(Game::ZERO);
        let ids = FxHashMap::from_iter([(zero.clone(), SETTLED)]);
        Self { komaster, kinds: vec![zero], ids, known_moves: Sides::default() }
    }

    /// The first turn, and the number that is split off each region.
    pub(crate) fn start(&mut self, store: &Store, regions: &[Region], first: Player) -> (KoTurn, Vec<Number>) {
        let (regions, banked) = regions.iter().map(|region| self.split(store, region)).unzip();
        (KoTurn { regions, mover: first, ban: None, passes: 0 }, banked)
    }

    /// What stands in a place, less all that has been split off it.
    pub(crate) fn region(&self, turn: &KoTurn, place: usize) -> &Region {
        self.kind(turn.regions[place])
    }

    /// The region that stands for a kind.
    pub(super) fn kind(&self, kind: Kind) -> &Region {
        &self.kinds[kind as usize]
    }

    /// Every legal move in the order of the regions, and then the pass if that is legal.
    pub(crate) fn choices(&mut self, store: &mut Store, turn: &KoTurn) -> Result<Vec<KoChoice>, Halt> {
        let mut choices = Vec::new();
        let is_komaster = turn.mover == self.komaster;
        // A komaster who has captured must play on in that region, if there is a move there.
        if is_komaster && let Some(ban) = turn.ban {
            self.add_moves(store, turn, ban.place, &mut choices)?;
            if !choices.is_empty() {
                return Ok(choices);
            }
        }
        for place in 0..turn.regions.len() {
            self.add_moves(store, turn, place, &mut choices)?;
        }
        // The ban outlasts the koloser's pass, and ends with the komaster's.
        let ban = if is_komaster { None } else { turn.ban };
        let next = KoTurn { regions: turn.regions.clone(), mover: turn.mover.opponent(), ban, passes: turn.passes + 1 };
        choices.push(KoChoice { place: None, is_ko_capture: false, banked: Number::ZERO, next });
        Ok(choices)
    }

    /// Adds the legal moves in one region to the choices.
    fn add_moves(
        &mut self,
        store: &mut Store,
        turn: &KoTurn,
        place: usize,
        choices: &mut Vec<KoChoice>,
    ) -> Result<(), Halt> {
        let from = turn.regions[place];
        let is_by_komaster = turn.mover == self.komaster;
        for kind_move in self.moves_in_kind(store, from, turn.mover)?.iter() {
            store.budget.spend(STEPS_PER_CHOICE + turn.regions.len() as u64)?;
            let is_ko_capture = kind_move.is_ko_capture;
            let attempt = Attempt { is_by_komaster, is_ko_capture, place, from, to: kind_move.to };
            if attempt.is_forbidden_by(turn.ban) {
                continue;
            }
            let ban = attempt.next_ban(turn.ban);
            let mut next = KoTurn { regions: turn.regions.clone(), mover: turn.mover.opponent(), ban, passes: 0 };
            next.regions[place] = kind_move.to;
            choices.push(KoChoice { place: Some(place), is_ko_capture, banked: kind_move.banked.clone(), next });
        }
        Ok(())
    }

    /// A player's moves in a kind of region. They are listed only once.
    fn moves_in_kind(&mut self, store: &mut Store, kind: Kind, mover: Player) -> Result<Rc<[KindMove]>, Halt> {
        if let Some(known) = self.known_moves[mover].get(&kind) {
            return Ok(Rc::clone(known));
        }
        let mut moves = Vec::new();
        for region_move in self.kind(kind).moves(store, mover)? {
            store.budget.keep(BYTES_PER_MOVE)?;
            let (to, banked) = self.split(store, &region_move.to);
            moves.push(KindMove { is_ko_capture: region_move.is_ko_capture, banked, to });
        }
        Ok(Rc::clone(self.known_moves[mover].entry(kind).or_insert(moves.into())))
    }

    /// A region's kind, and the number by which it differs from that.
    pub(super) fn split(&mut self, store: &Store, region: &Region) -> (Kind, Number) {
        let (region, number) = region.split_number(store);
        if let Some(&kind) = self.ids.get(&region) {
            return (kind, number);
        }
        let kind = self.kinds.len() as Kind;
        self.kinds.push(region.clone());
        self.ids.insert(region, kind);
        (kind, number)
    }
}
