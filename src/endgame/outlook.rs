//! The result of perfect play from every turn that a board can reach, as one table.
//!
//! A *turn* is the whole state of play before a move, and a *place* is a region's index on the board.
//!
//! Adding a number to a region adds it to every result. So the table knows a region only by its *kind*, which is what
//! remains when a number has been split off it.
//!
//! The script `static/yose-play.js` reads the table in the browser. So the script must number the turns as
//! [`Outlook::index`] does, and must follow the rules of play in [`super::ko_board`].

use super::ko_board::{Attempt, Ban, PASSES_TO_END};
use super::ko_score::Minimax;
use super::score::score;
use crate::ko::{KoError, Region};
use crate::solver::{Game, Halt, Number, Outcome, Player, Sides, Store};

/// There can have been no pass, one, or the two that end the game.
const COUNTS_OF_PASSES: usize = PASSES_TO_END as usize + 1;
const STEPS_PER_TURN: u64 = 8;
const BYTES_PER_TURN: usize = 32;

/// One of the kinds that a region can come to.
pub(crate) struct RegionKind {
    pub(crate) region: Region,
    pub(crate) moves: Sides<Vec<KindMove>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct KindMove {
    /// An index into the kinds of the same region.
    pub(crate) to: usize,
    pub(crate) is_ko_capture: bool,
}

/// A retake that the koloser may not make. Its `place` is the region in which the komaster has just captured.
/// Its `retake` is the index of the kind that the region had before the capture, which a retake would restore.
pub(crate) type KoBan = Ban<usize>;

/// How perfect play ends.
#[derive(Clone)]
pub(crate) struct Prospect {
    pub(crate) score: Number,
    /// Who gets the last move, which decides a tie on points.
    /// `None` on a board with a ko, or if the last move was not asked for.
    pub(crate) last: Option<Player>,
}

pub(crate) struct Outlook {
    /// For each region, the kinds that it can come to. It starts as the first of them.
    kinds: Vec<Vec<RegionKind>>,
    /// `None` on a board of short games, which has no ko.
    komaster: Option<Player>,
    /// Every ban that can arise.
    pub(crate) bans: Vec<KoBan>,
}

#[derive(Clone)]
struct Turn {
    /// For each region, the index of the kind that it has come to.
    kind_indices: Vec<usize>,
    mover: Player,
    /// The komaster's ko capture sets a ban. The ban lasts until the koloser moves in that region, or the komaster
    /// has had another turn.
    ban: Option<KoBan>,
    /// How many passes in a row have just been made. They are counted only on a board with a ko.
    passes: u8,
}

impl Outlook {
    pub(crate) fn new(kinds: Vec<Vec<RegionKind>>, komaster: Option<Player>) -> Self {
        let mut bans = Vec::new();
        for (place, region_kinds) in kinds.iter().enumerate() {
            for (kind_index, kind) in region_kinds.iter().enumerate() {
                let can_capture = |player: Player| kind.moves[player].iter().any(|step| step.is_ko_capture);
                if komaster.is_some_and(can_capture) {
                    // After the capture, the koloser may not bring the region back to this kind.
                    bans.push(KoBan { place, retake: kind_index });
                }
            }
        }
        Self { kinds, komaster, bans }
    }

    /// The length of the table, or `usize::MAX` if it is longer.
    pub(crate) fn size(&self) -> usize {
        let mut size = Player::BOTH.len();
        if self.komaster.is_some() {
            let bans_or_none = self.bans.len() + 1;
            size *= bans_or_none * COUNTS_OF_PASSES;
        }
        for region_kinds in &self.kinds {
            size = size.saturating_mul(region_kinds.len());
        }
        size
    }

    /// A turn's index in the table. It is a number in mixed bases, whose digits from the highest down are the ban,
    /// the passes, each region's kind, and the mover.
    fn index(&self, turn: &Turn) -> usize {
        let ban_digit = match self.bans.iter().position(|&ban| Some(ban) == turn.ban) {
            Some(ban_index) => ban_index + 1,
            None => 0,
        };
        let mut index = ban_digit * COUNTS_OF_PASSES + usize::from(turn.passes);
        for (region_kinds, kind) in self.kinds.iter().zip(&turn.kind_indices) {
            index = index * region_kinds.len() + kind;
        }
        let mover_digit = usize::from(turn.mover == Player::Right);
        index * Player::BOTH.len() + mover_digit
    }

    /// Works out the table. A turn that cannot arise, whoever starts, has `None`.
    pub(crate) fn table(&self, store: &mut Store, asks_last_move: bool) -> Result<Vec<Option<Prospect>>, KoError> {
        store.budget.keep(self.size() * BYTES_PER_TURN)?;
        let mut table = vec![None; self.size()];
        let start = |mover| Turn { kind_indices: vec![0; self.kinds.len()], mover, ban: None, passes: 0 };
        let mut pending = Vec::from(Player::BOTH.map(start));
        let starting_regions = self.regions(&pending[0]);
        let mut minimax = match self.komaster {
            Some(komaster) => Some(Minimax::new(store, &starting_regions, komaster)?),
            None => None,
        };
        while let Some(turn) = pending.pop() {
            store.budget.spend(STEPS_PER_TURN + turn.kind_indices.len() as u64)?;
            let entry = &mut table[self.index(&turn)];
            if entry.is_some() {
                continue;
            }
            *entry = Some(match &mut minimax {
                Some(minimax) => Prospect { score: self.score_with_kos(store, minimax, &turn)?, last: None },
                None => short_prospect(store, &self.regions(&turn), turn.mover, asks_last_move)?,
            });
            pending.extend(self.successors(&turn));
        }
        Ok(table)
    }

    fn regions(&self, turn: &Turn) -> Vec<Region> {
        self.kinds
            .iter()
            .zip(&turn.kind_indices)
            .map(|(region_kinds, &kind)| region_kinds[kind].region.clone())
            .collect()
    }

    /// The score of perfect play from a turn, which is first put into the minimax's own numbering of kinds.
    fn score_with_kos(&self, store: &mut Store, minimax: &mut Minimax, turn: &Turn) -> Result<Number, KoError> {
        // The minimax splits each region into a kind and a number, and `split_off` lists those numbers.
        // `ko_turn` begins with no passes and no ban, so both are copied from `turn`.
        let (mut ko_turn, split_off) = minimax.board.start(store, &self.regions(turn), turn.mover);
        ko_turn.passes = turn.passes;
        if let Some(KoBan { place, retake }) = turn.ban {
            let banned_region = &self.kinds[place][retake].region;
            let (kind_in_minimax, _) = minimax.board.split(store, banned_region);
            ko_turn.ban = Some(Ban { place, retake: kind_in_minimax });
        }
        let total_split_off = split_off.iter().fold(Number::ZERO, |total, number| &total + number);
        minimax.score(store, &ko_turn, &total_split_off)
    }

    /// The turns that can follow this one.
    fn successors(&self, turn: &Turn) -> Vec<Turn> {
        let mut next = Vec::new();
        if turn.passes == PASSES_TO_END {
            return next;
        }
        let is_komaster = self.komaster == Some(turn.mover);
        // A ban on the komaster's turn means that the koloser has not answered the ko capture. The komaster must then
        // move in the same region again, if there is a move there.
        if is_komaster && let Some(ban) = turn.ban {
            self.add_moves(turn, ban.place, &mut next);
            if !next.is_empty() {
                return next;
            }
        }
        for place in 0..self.kinds.len() {
            self.add_moves(turn, place, &mut next);
        }
        next.push(self.after_pass(turn));
        next
    }

    /// The turn after the mover passes.
    ///
    /// The table needs this turn even if there is no ko. The board may come from a Go diagram, and the script then lets
    /// a player who has no move pass.
    fn after_pass(&self, turn: &Turn) -> Turn {
        let has_ko = self.komaster.is_some();
        let passes = if has_ko { turn.passes + 1 } else { 0 };
        // The ban outlasts the koloser's pass, and ends with the komaster's.
        let ban = if self.komaster == Some(turn.mover) { None } else { turn.ban };
        Turn { kind_indices: turn.kind_indices.clone(), mover: turn.mover.opponent(), ban, passes }
    }

    /// Adds the turn after each legal move in one region.
    fn add_moves(&self, turn: &Turn, place: usize, next: &mut Vec<Turn>) {
        let from = turn.kind_indices[place];
        let is_by_komaster = self.komaster == Some(turn.mover);
        for &KindMove { to, is_ko_capture } in &self.kinds[place][from].moves[turn.mover] {
            let attempt = Attempt { is_by_komaster, is_ko_capture, place, from, to };
            if attempt.is_forbidden_by(turn.ban) {
                continue;
            }
            let ban = attempt.next_ban(turn.ban);
            let mut kind_indices = turn.kind_indices.clone();
            kind_indices[place] = to;
            next.push(Turn { kind_indices, mover: turn.mover.opponent(), ban, passes: 0 });
        }
    }
}

/// How perfect play ends on a board with no ko.
fn short_prospect(store: &mut Store, regions: &[Region], mover: Player, asks_last: bool) -> Result<Prospect, Halt> {
    let games: Vec<Game> = regions.iter().filter_map(Region::as_short).collect();
    if !asks_last {
        return Ok(Prospect { score: score(store, &games, mover)?, last: None });
    }
    let sum = store.sum(&games)?;
    let score = store.stop(sum, mover);
    let score_as_game = store.dyadic(&score)?;
    // With the score taken off, neither player is ahead. So the winner of what remains is whoever gets the last move.
    let without_score = store.subtract(sum, score_as_game)?;
    let last = match store.outcome(without_score)? {
        Outcome::Left => Player::Left,
        Outcome::Right => Player::Right,
        // `Next` is a win for whoever moves first, and `Previous` for the other player.
        Outcome::Next => mover,
        Outcome::Previous => mover.opponent(),
    };
    Ok(Prospect { score, last: Some(last) })
}
