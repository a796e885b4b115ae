//! A strip of Toads and Frogs as two sets of squares: its moves, and how it falls into independent sections.
//!
//! Left moves toads rightwards, and Right moves frogs leftwards. A piece *steps* to the next square, or *hops* over one
//! piece of the other kind. It must land on an empty square.
//!
//! A set of squares is a `u64`. Its method `each`, from [`Cells`], gives the squares from left to right, each as a set
//! with one bit. `trailing_zeros` turns such a set into the square's number.

use crate::rulesets::bitboard::Cells;
use crate::solver::Player;

/// The most squares in a strip.
const LONGEST: u32 = 60;
/// A strip's value is cheap to find if it has at most this many squares, or at most this many pieces.
const FEW_SQUARES: u32 = 12;
const FEW_PIECES: i16 = 3;

/// The lowest bit is the leftmost square.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Strip {
    toads: u64,
    frogs: u64,
    length: u32,
}

/// A strip in two words, for a large table. One more toad, just past the end, marks the length.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Key {
    toads: u64,
    frogs: u64,
}

/// What lies between two pieces that can never move. It is a game of its own, and is worth the sum of its
/// two fields.
///
/// A toad is *finished* when no frog of the section is to its right, and a frog when no toad is to its left.
pub(super) struct Section {
    /// The section with its finished pieces taken out. It may have no pieces left.
    pub(super) unfinished: Strip,
    /// The moves that the finished toads can still make, less the moves that the finished frogs can.
    pub(super) spare_moves: i16,
}

/// The squares to the left of this one.
fn before(square: u32) -> u64 {
    (1 << square) - 1
}

/// The squares that have one of `squares` at `distance` to their left.
fn with_on_left(squares: u64, distance: u32) -> u64 {
    squares << distance
}

/// The squares that have one of `squares` at `distance` to their right.
fn with_on_right(squares: u64, distance: u32) -> u64 {
    squares >> distance
}

impl Strip {
    pub(super) fn read(text: &str) -> Result<Self, String> {
        let mut strip = Self { toads: 0, frogs: 0, length: 0 };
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
        Ok(strip)
    }

    pub(super) fn text(self) -> String {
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

    pub(super) fn length(self) -> u32 {
        self.length
    }

    pub(super) fn pieces(self) -> i16 {
        (self.toads | self.frogs).count()
    }

    /// Whether its value is cheap to find by playing it out in full.
    pub(super) fn is_small(self) -> bool {
        self.length <= FEW_SQUARES || self.pieces() <= FEW_PIECES
    }

    pub(super) fn has_pieces(self) -> bool {
        (self.toads | self.frogs) != 0
    }

    /// Whether it has more pieces than empty squares.
    pub(super) fn is_crowded(self) -> bool {
        self.pieces() > self.empty_squares().count()
    }

    pub(super) fn key(self) -> Key {
        Key { toads: self.toads | 1 << self.length, frogs: self.frogs }
    }

    /// The strip after each of the player's moves, starting with the piece that has furthest to go.
    #[inline]
    pub(super) fn after_each_move(self, player: Player) -> impl Iterator<Item = Self> {
        let seen = self.as_seen_by(player);
        seen.movable_toads().each().map(move |toad| seen.after_moving(toad).as_seen_by(player))
    }

    /// The same, but without the hops.
    pub(super) fn after_each_step(self, player: Player) -> impl Iterator<Item = Self> {
        let seen = self.as_seen_by(player);
        let can_step = seen.toads & with_on_right(seen.empty_squares(), 1);
        can_step.each().map(move |toad| seen.after_moving(toad).as_seen_by(player))
    }

    /// No line of play gives the player more moves than this. Each piece counts the squares ahead of it, except those
    /// that hold its own kind.
    pub(super) fn most_moves(self, player: Player) -> i16 {
        // In the opponent's view, the player's pieces are the frogs.
        let frogs = self.as_seen_by(player.opponent()).frogs;
        let mut moves = 0;
        // Frogs move leftwards, so those already counted are ahead of the next.
        for (frogs_ahead, frog) in frogs.each().enumerate() {
            let squares_ahead = frog.trailing_zeros();
            moves += squares_ahead as i16 - frogs_ahead as i16;
        }
        moves
    }

    /// Cuts the strip at each piece that can never move, and gives the sections from left to right.
    #[inline]
    pub(super) fn sections(self) -> impl Iterator<Item = Section> {
        let right_end = 1 << self.length;
        let mut start = 0;
        (self.stuck_pieces() | right_end).each().map(move |cut| {
            let section = self.slice(start, cut.trailing_zeros());
            start = cut.trailing_zeros() + 1;
            let (section, frog_moves) = section.without_finished_frogs();
            let (unfinished, toad_moves) = section.without_finished_toads();
            Section { unfinished, spare_moves: toad_moves - frog_moves }
        })
    }

    fn empty_squares(self) -> u64 {
        before(self.length) & !self.toads & !self.frogs
    }

    /// The same game with the players swapped: the strip is reversed, and toads and frogs are exchanged.
    #[inline]
    pub(super) fn mirrored(self) -> Self {
        let reversed = |squares: u64| squares.reverse_bits().unbounded_shr(u64::BITS - self.length);
        Self { toads: reversed(self.frogs), frogs: reversed(self.toads), length: self.length }
    }

    /// The squares from `start` up to just before `end`, as a strip of their own.
    fn slice(self, start: u32, end: u32) -> Self {
        Self {
            toads: (self.toads & before(end)) >> start,
            frogs: (self.frogs & before(end)) >> start,
            length: end - start,
        }
    }

    fn movable_toads(self) -> u64 {
        let empty = self.empty_squares();
        let can_step = with_on_right(empty, 1);
        let can_hop = with_on_right(self.frogs, 1) & with_on_right(empty, 2);
        self.toads & (can_step | can_hop)
    }

    /// `toad` is the set of that toad's one square.
    fn after_moving(self, toad: u64) -> Self {
        let is_hop = self.frogs.meets(toad << 1);
        let landing = if is_hop { toad << 2 } else { toad << 1 };
        Self { toads: (self.toads & !toad) | landing, ..self }
    }

    /// The view in which the player's pieces are toads, so that one piece of code moves both kinds. Done twice, it gives
    /// the strip back.
    #[inline]
    fn as_seen_by(self, player: Player) -> Self {
        if player == Player::Left { self } else { self.mirrored() }
    }

    /// The pieces that can never move, since only such pieces and the ends are in their way. Nothing can pass them.
    fn stuck_pieces(self) -> u64 {
        // Suppose that all are stuck, and free pieces until no more can be freed.
        let mut stuck = self.toads | self.frogs;
        loop {
            // A square is blocked if it holds a stuck piece or lies past an end. The squares past the left end have no
            // bits, so `before(1)` and `before(2)` add the squares from which a frog would step or hop off that end.
            let blocked = stuck | !before(self.length);
            let toads_cannot_step = with_on_right(blocked, 1);
            let toads_cannot_hop = !with_on_right(self.frogs, 1) | with_on_right(blocked, 2);
            let frogs_cannot_step = with_on_left(blocked, 1) | before(1);
            let frogs_cannot_hop = !with_on_left(self.toads, 1) | with_on_left(blocked, 2) | before(2);
            let toads = self.toads & toads_cannot_step & toads_cannot_hop;
            let frogs = self.frogs & frogs_cannot_step & frogs_cannot_hop;
            if toads | frogs == stuck {
                return stuck;
            }
            stuck = toads | frogs;
        }
    }

    /// A frog that has passed every toad is worth just the moves that it has left, and its square can be taken out of
    /// the strip (Erickson's terminal toads theorem, seen from Right's side). Gives the shorter strip and those moves.
    fn without_finished_frogs(self) -> (Self, i16) {
        let first_toad = self.toads.trailing_zeros().min(self.length);
        let finished = self.frogs & before(first_toad);
        if finished == 0 {
            return (self, 0);
        }
        // Lift the finished frogs off their squares: `.F.FT.F` becomes `....T.F`.
        let cleared = Self { frogs: self.frogs & !finished, ..self };
        // Cut one empty square off the left end for each lifted frog: `....T.F` becomes `..T.F`.
        let shortened = cleared.slice(finished.count_ones(), self.length);
        (shortened, self.room_ahead_of(finished))
    }

    /// Takes out the toads that have passed every frog. Gives the shorter strip and the moves that they have left.
    #[inline]
    fn without_finished_toads(self) -> (Self, i16) {
        if !self.has_toad_past_every_frog() {
            return (self, 0);
        }
        let (mirrored, moves) = self.mirrored().without_finished_frogs();
        (mirrored.mirrored(), moves)
    }

    #[inline]
    fn has_toad_past_every_frog(self) -> bool {
        // The rightmost piece has the highest bit, which makes its set the greater number.
        // In `FFT.` the toads are 0b100 and the frogs are 0b011.
        self.toads > self.frogs
    }

    /// The empty squares to the left of each of these frogs, in all.
    fn room_ahead_of(self, frogs: u64) -> i16 {
        let mut room = 0;
        for frog in frogs.each() {
            room += (self.empty_squares() & before(frog.trailing_zeros())).count();
        }
        room
    }
}
