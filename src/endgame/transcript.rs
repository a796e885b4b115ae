//! One game move by move, beside a line of perfect play.
//!
//! A *place* is a region's index on the board. An *opening* prescribes the places in which the first moves are made.
//! A `Worth` is how play ends, which is Left's points less Right's. If the players also compete for the last move, a
//! `Worth` says who had that move too.

use std::cmp::Ordering;

use super::positions::{Id, Positions};
use super::referee::{Board, Candidate, Foul, Referee, Turn};
use super::strategy::Strategy;
use super::terms::{Terms, Worth};
use crate::ko::Region;
use crate::solver::{Number, Player, Store};

/// One move of a game.
#[derive(Clone, PartialEq)]
pub(crate) struct Step {
    pub(crate) mover: Player,
    /// The region's index on the board.
    pub(crate) place: usize,
    /// What the region is after the move.
    pub(crate) leaves: Region,
    /// The sum of the regions' means after the move.
    pub(crate) count: Number,
    /// The points that the mover gives up, if both play perfectly from here.
    pub(crate) cost: Number,
    /// Whether it turns the mover's win into a loss under perfect play. There is a winner only if the last move counts.
    pub(crate) loses_game: bool,
    /// Whether the opening prescribed its region.
    pub(crate) is_forced: bool,
    pub(crate) is_ko_capture: bool,
}

impl Step {
    pub(super) fn is_same_move(&self, other: &Self) -> bool {
        self.mover == other.mover && self.place == other.place && self.leaves == other.leaves
    }

    /// What is left of a line once this step is played. Nothing is, if the line begins with another move.
    pub(super) fn rest_of<'a>(&self, line: &'a [Self]) -> &'a [Self] {
        match line.split_first() {
            Some((first, rest)) if first.is_same_move(self) => rest,
            _ => &[],
        }
    }
}

/// The moves from the start of play to the end, and the result.
#[derive(Clone, PartialEq)]
pub(crate) struct Line {
    pub(crate) steps: Vec<Step>,
    pub(crate) end: Worth,
}

#[derive(Clone, PartialEq)]
pub(crate) struct Transcript {
    /// The sum of the regions' means before any move.
    pub(crate) count: Number,
    pub(crate) played: Line,
    /// A line of perfect play. It has the same moves as `played`, until `played` makes a mistake.
    pub(crate) perfect: Line,
}

impl Transcript {
    /// Plays the board whose regions are `positions.roots`. `strategy` is the rule of thumb that `terms.side` follows.
    /// With none, both sides play perfectly after the opening.
    pub(crate) fn new(
        store: &mut Store,
        positions: &Positions,
        strategy: Option<&Strategy>,
        terms: &Terms,
    ) -> Result<Self, Foul> {
        let mut referee = Referee::new(store, positions, &positions.games, strategy, terms);
        let turn = referee.first_turn(&positions.roots, terms.ties);
        let no_guide = &[];
        let played = referee.line(turn, &terms.opening, no_guide)?;
        let no_opening = &[];
        let perfect = referee.line(Turn::perfect(terms.first), no_opening, &played.steps)?;
        Ok(Self { count: positions.sum_of_means(&positions.roots), played, perfect })
    }

    /// What a player gives up in the game as played, against perfect play.
    pub(crate) fn loss(&self, side: Player) -> Number {
        side.gain(&(&self.perfect.end.points - &self.played.end.points))
    }
}

/// A move that may be shown.
struct Judged {
    place: usize,
    /// What the region becomes, as an index into `Positions`.
    option: Id,
    /// The result of perfect play after the move.
    perfect_after: Worth,
}

impl Referee<'_> {
    /// Plays to the end. `turn` says who moves, and whether a rule is being followed. The line keeps to the steps of
    /// `guide` for as long as each is among the best candidates.
    fn line(&mut self, mut turn: Turn, mut opening: &[usize], mut guide: &[Step]) -> Result<Line, Foul> {
        let positions = self.positions;
        let mut board = Board::from_slice(&positions.roots);
        let mut steps = Vec::new();
        // This is how perfect play would end, from the board before each move.
        let mut perfect_before = self.perfect(&board, turn.mover)?;
        while let Some(picked) = self.pick(&board, turn, opening, guide.first())? {
            let mover = turn.mover;
            (board, turn) = self.after(&board, turn, picked.place, picked.option);
            let step = Step {
                mover,
                place: picked.place,
                leaves: Region::Short(positions.games[picked.option as usize]),
                count: positions.sum_of_means(&board),
                cost: mover.gain(&(&perfect_before.points - &picked.perfect_after.points)),
                loses_game: perfect_before.winner() != picked.perfect_after.winner(),
                is_forced: !opening.is_empty(),
                is_ko_capture: false,
            };
            opening = opening.get(1..).unwrap_or_default();
            guide = step.rest_of(guide);
            steps.push(step);
            perfect_before = picked.perfect_after;
        }
        // No move is left, so perfect play from here is the end itself.
        Ok(Line { steps, end: perfect_before })
    }

    /// The move to show, or `None` once the game is over.
    ///
    /// The best candidates all end equally well if play keeps to the opening and the rule. The tie is broken by
    /// preferring, in this order:
    ///
    /// 1. the guide's move;
    /// 2. the move that would end best for the mover if both sides played perfectly after it;
    /// 3. a move in the region of highest stake;
    /// 4. the first move.
    fn pick(
        &mut self,
        board: &[Id],
        turn: Turn,
        opening: &[usize],
        guide: Option<&Step>,
    ) -> Result<Option<Judged>, Foul> {
        let mut judged = Vec::new();
        // The moves are listed backwards, since `max_by` below takes the last of those that tie.
        for Candidate { place, option, .. } in self.best_candidates(board, turn, opening)?.into_iter().rev() {
            let perfect_after = self.perfect_after(board, turn.mover, place, option)?;
            judged.push(Judged { place, option, perfect_after });
        }
        let positions = self.positions;
        let is_guided = |choice: &Judged| {
            let leaves = Region::Short(positions.games[choice.option as usize]);
            guide.is_some_and(|step| step.place == choice.place && step.leaves == leaves)
        };
        let stake_rank = |choice: &Judged| positions[board[choice.place]].stake_rank;
        Ok(judged.into_iter().max_by(|a, b| {
            let by_guide = is_guided(a).cmp(&is_guided(b));
            let by_perfect_play = a.perfect_after.compare_for(turn.mover, &b.perfect_after);
            by_guide.then(by_perfect_play).then(stake_rank(a).cmp(&stake_rank(b)))
        }))
    }

    /// The *candidates* are the moves that the opening, the rule and the terms for the opponent allow.
    /// This gives those that end best for the player who chooses among them, in the order of the board.
    fn best_candidates(&mut self, board: &[Id], turn: Turn, opening: &[usize]) -> Result<Vec<Candidate>, Foul> {
        // The chooser is not always the mover. When a rule likes several moves equally, the mover's opponent may
        // choose among them, so that the rule is judged by its worst case.
        let chooser = self.chooser(turn, opening);
        let mut best: Vec<Candidate> = Vec::new();
        // `weigh` plays out each move that may be made, and passes it here with how the game then ends.
        self.weigh(board, turn, opening, &mut |candidate| {
            let against_best = best.first().map(|best| candidate.worth.compare_for(chooser, &best.worth));
            match against_best {
                None | Some(Ordering::Greater) => best = vec![candidate],
                Some(Ordering::Equal) => best.push(candidate),
                Some(Ordering::Less) => {}
            }
        })?;
        Ok(best)
    }
}
