//! Toads and Frogs. Left's toads go right and Right's frogs go left: a step, or a hop over one of the other kind.

use std::rc::Rc;

use smallvec::SmallVec;

use super::bitboard::Cells;
use super::board::Board;
use super::{AnyBoard, Grid, Look, Picture, Setup};
use crate::graph::{KnownValues, Move, Moves, Part, Ruleset, Searchable, outcome_of, value_of};
use crate::solver::{Game, Halt, Outcome, Player, Store};

/// The most squares in a strip.
const LONGEST: u32 = 60;
/// A strip's value is cheap to find if it has at most this many squares.
const SMALL_LENGTH: u32 = 12;
/// So is the value of a strip of any length with at most this many pieces.
const FEW_PIECES: i16 = 3;

pub(crate) fn toads_and_frogs(text: &str) -> Result<AnyBoard, String> {
    let mut strip = Strip { toads: 0, frogs: 0, length: 0 };
    for symbol in text.chars() {
        if strip.length == LONGEST {
            return Err(format!("a strip may have {LONGEST} squares"));
        }
        match symbol {
            'T' => strip.toads |= 1 << strip.length,
            'F' => strip.frogs |= 1 << strip.length,
            '.' => {}
            _ => return Err(format!("a square is `T`, `F` or `.`, and not `{symbol}`")),
        }
        strip.length += 1;
    }
    Ok(Rc::new(strip))
}

/// The lowest bit is the leftmost square.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Strip {
    toads: u64,
    frogs: u64,
    length: u32,
}

/// The squares to the left of this one.
fn before(square: u32) -> u64 {
    (1 << square) - 1
}

/// The squares that have one of these so many squares to their left.
fn with_on_left(squares: u64, distance: u32) -> u64 {
    squares << distance
}

/// The squares that have one of these so many squares to their right.
fn with_on_right(squares: u64, distance: u32) -> u64 {
    squares >> distance
}

impl Strip {
    fn empty_squares(self) -> u64 {
        before(self.length) & !self.toads & !self.frogs
    }

    /// The negative: seen from behind, with toads and frogs exchanged.
    fn mirrored(self) -> Self {
        let reversed = |squares: u64| squares.reverse_bits().unbounded_shr(u64::BITS - self.length);
        Self { toads: reversed(self.frogs), frogs: reversed(self.toads), length: self.length }
    }

    /// The squares from `start` up to just before `end`, as a strip of their own.
    fn section(self, start: u32, end: u32) -> Self {
        Self {
            toads: (self.toads & before(end)) >> start,
            frogs: (self.frogs & before(end)) >> start,
            length: end - start,
        }
    }

    fn movable_frogs(self) -> u64 {
        let empty = self.empty_squares();
        let can_step = with_on_left(empty, 1);
        let can_hop = with_on_left(self.toads, 1) & with_on_left(empty, 2);
        self.frogs & (can_step | can_hop)
    }

    /// `frog` is the set of that frog's one square.
    fn after_moving(self, frog: u64) -> Self {
        let is_hop = self.toads.meets(frog >> 1);
        let landing = if is_hop { frog >> 2 } else { frog >> 1 };
        Self { frogs: (self.frogs & !frog) | landing, ..self }
    }

    /// The view in which the player's pieces are frogs, so that one piece of code moves both kinds. Done twice, it gives
    /// the strip back.
    fn as_seen_by(self, player: Player) -> Self {
        if player == Player::Left { self.mirrored() } else { self }
    }

    /// The pieces that can never move, since only such pieces and the ends are in their way. Nothing can pass them.
    fn stuck_pieces(self) -> u64 {
        // Suppose that all are stuck, and free pieces until no more can be freed.
        let mut stuck = self.toads | self.frogs;
        loop {
            // A square past an end counts as a wall. There are no bits left of the strip, so `before` stands in for those.
            let walls = stuck | !before(self.length);
            let toads_cannot_step = with_on_right(walls, 1);
            let toads_cannot_hop = !with_on_right(self.frogs, 1) | with_on_right(walls, 2);
            let frogs_cannot_step = with_on_left(walls, 1) | before(1);
            let frogs_cannot_hop = !with_on_left(self.toads, 1) | with_on_left(walls, 2) | before(2);
            let toads = self.toads & toads_cannot_step & toads_cannot_hop;
            let frogs = self.frogs & frogs_cannot_step & frogs_cannot_hop;
            if toads | frogs == stuck {
                return stuck;
            }
            stuck = toads | frogs;
        }
    }

    /// A frog that has passed every toad is worth just the moves that it has left, and its square can be taken out of
    /// the strip. This is Erickson's terminal toads theorem, seen from Right's side. It also gives those moves.
    fn without_finished_frogs(self) -> (Self, i16) {
        let first_toad = self.toads.trailing_zeros().min(self.length);
        let finished = self.frogs & before(first_toad);
        // Once they are cleared, all squares left of the first toad are empty, so it is the same to drop the leftmost.
        let cleared = Self { frogs: self.frogs & !finished, ..self };
        (cleared.section(finished.count_ones(), self.length), self.room_ahead_of(finished))
    }

    /// The empty squares to the left of each of these frogs, in all.
    fn room_ahead_of(self, frogs: u64) -> i16 {
        let mut room = 0;
        for frog in frogs.each() {
            room += (self.empty_squares() & before(frog.trailing_zeros())).count();
        }
        room
    }

    fn text(self) -> String {
        let symbol = |square: u32| {
            if self.toads.meets(1 << square) {
                'T'
            } else if self.frogs.meets(1 << square) {
                'F'
            } else {
                '.'
            }
        };
        (0..self.length).map(symbol).collect()
    }
}

struct ToadsAndFrogs;

impl Ruleset for ToadsAndFrogs {
    type Position = Strip;
    type Label = ();
    type Host = Store;
    type Error = Halt;

    fn moves(&self, _: &mut Store, strip: &Strip, player: Player) -> Moves<Self> {
        let seen = strip.as_seen_by(player);
        Ok(seen.movable_frogs().each().map(|frog| Move::to(seen.after_moving(frog).as_seen_by(player))).collect())
    }

    /// The sections between stuck pieces, and an integer for the pieces that have finished.
    fn parts(&self, strip: Strip) -> impl Iterator<Item = Part<Strip>> {
        let mut parts = SmallVec::<[Part<Strip>; 3]>::new();
        let mut spare_moves = 0;
        let mut start = 0;
        let right_end = 1 << strip.length;
        for wall in (strip.stuck_pieces() | right_end).each() {
            let section = strip.section(start, wall.trailing_zeros());
            start = wall.trailing_zeros() + 1;
            let (section, frog_moves) = section.without_finished_frogs();
            let (mirrored, toad_moves) = section.mirrored().without_finished_frogs();
            spare_moves += toad_moves - frog_moves;
            let section = mirrored.mirrored();
            let has_pieces = (section.toads | section.frogs) != 0;
            if has_pieces {
                // A section and its mirror image are solved as one, whichever sorts first.
                parts.push(if mirrored < section { Part::Negated(mirrored) } else { Part::Open(section) });
            }
        }
        if spare_moves != 0 {
            parts.push(Part::Settled(Game::integer(spare_moves)));
        }
        parts.into_iter()
    }
}

impl Searchable for ToadsAndFrogs {
    fn is_small(&self, strip: &Strip) -> bool {
        strip.length <= SMALL_LENGTH || (strip.toads | strip.frogs).count() <= FEW_PIECES
    }

    /// Counts the empty squares that lie ahead of each piece. Each is taken as a move, which is four quarters.
    fn lead(&self, strip: &Strip) -> i64 {
        let room = |seen: Strip| seen.room_ahead_of(seen.frogs);
        4 * i64::from(room(strip.mirrored()) - room(*strip))
    }
}

impl Board for Strip {
    fn call(&self) -> String {
        format!("toads_and_frogs(\"{}\")", self.text())
    }

    fn setup(&self) -> Setup {
        Setup::Text(self.text())
    }

    fn picture(&self) -> Picture {
        Picture::Grid(Grid::read(&self.text()), Look::Squares)
    }

    fn moves(&self, store: &mut Store, player: Player) -> Result<Vec<AnyBoard>, Halt> {
        store.budget.spend(self.length.into())?;
        let seen = self.as_seen_by(player);
        let mut boards: Vec<AnyBoard> = Vec::new();
        for frog in seen.movable_frogs().each() {
            boards.push(Rc::new(seen.after_moving(frog).as_seen_by(player)));
        }
        // Left saw the strip from behind, and the moves are wanted from left to right.
        if player == Player::Left {
            boards.reverse();
        }
        Ok(boards)
    }

    fn value(&self, store: &mut Store) -> Result<Game, Halt> {
        store.with_notebook(|store, known: &mut KnownValues<Self>| value_of(&ToadsAndFrogs, store, known, *self))
    }

    fn size(&self) -> usize {
        self.length as usize
    }

    fn outcome_beside(&self, store: &mut Store, game: Game) -> Result<Outcome, Halt> {
        store
            .with_notebook(|store, known: &mut KnownValues<Self>| outcome_of(&ToadsAndFrogs, store, known, *self, game))
    }
}
