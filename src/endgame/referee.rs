//! Plays a board out: perfectly, or with one side following a rule. That side is the *follower*.
//!
//! A *place* is a region's index on the board. An *opening* prescribes the places in which the first moves are made.
//! A board's *worth* is how play on it ends: Left's points less Right's, and perhaps who has had the last move.
//! The *terms* of play give the opening, who moves first, which side is the follower, how ties are broken, and whether
//! the last move counts. They may also make the opponent *optimal*, which limits it to the moves of perfect play.

use smallvec::SmallVec;

use super::memo::Memo;
use super::positions::{Id, Positions};
use super::score::score;
use super::strategy::{Memory, Pick, Strategy};
use super::terms::{Goal, Opponent, Terms, Ties, Worth};
use crate::solver::{Game, Halt, Number, Player, Store};

/// If more boards than this can arise, perfect play is scored by [`score`], and not by plain minimax.
const MOST_BOARDS_FOR_MINIMAX: usize = 4_096;
const STEPS_PER_BOARD: u64 = 30;

/// The position that stands in each place.
pub(super) type Board = SmallVec<[Id; 16]>;

/// Why a board could not be played out.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Foul {
    Halted(Halt),
    /// A forced move, by its index in the opening, is in a region that is missing or is a number by then.
    Impossible(usize),
}

impl From<Halt> for Foul {
    fn from(halt: Halt) -> Self {
        Self::Halted(halt)
    }
}

/// Everything but the board that the rest of the game depends on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Turn {
    pub(super) mover: Player,
    /// How the follower breaks ties. `None` in perfect play, where nobody follows the rule.
    ties: Option<Ties>,
    /// What the rule remembers of the play so far.
    memory: Memory,
}

impl Turn {
    pub(super) fn perfect(mover: Player) -> Self {
        Self { mover, ties: None, memory: Memory::BLANK }
    }

    fn is_perfect(self) -> bool {
        self.ties.is_none()
    }
}

/// A move that may be made, and how the game then ends.
pub(super) struct Candidate {
    pub(super) place: usize,
    pub(super) option: Id,
    pub(super) worth: Worth,
}

/// Takes each candidate in turn.
type Offer<'a> = &'a mut dyn FnMut(Candidate);

/// Minimax over the moves that the terms allow, with a memory of the boards that it has seen.
pub(super) struct Referee<'a> {
    store: &'a mut Store,
    pub(super) positions: &'a Positions,
    /// The positions as games in this store, which need not be the one that they came from.
    games: &'a [Game],
    strategy: Option<&'a Strategy>,
    terms: &'a Terms,
    known: Memo<Id, Turn, Worth>,
}

/// How play ends on the board whose regions are `positions.roots`. `strategy` is the follower's rule, and with none
/// both sides play perfectly after the opening.
pub(crate) fn play(
    store: &mut Store,
    positions: &Positions,
    strategy: Option<&Strategy>,
    terms: &Terms,
) -> Result<Worth, Foul> {
    Referee::new(store, positions, &positions.games, strategy, terms).result(&positions.roots, terms.ties)
}

impl<'a> Referee<'a> {
    pub(super) fn new(
        store: &'a mut Store,
        positions: &'a Positions,
        games: &'a [Game],
        strategy: Option<&'a Strategy>,
        terms: &'a Terms,
    ) -> Self {
        Self { store, positions, games, strategy, terms, known: Memo::new() }
    }

    /// How the board ends under the terms, but with this way of breaking ties.
    pub(super) fn result(&mut self, board: &[Id], ties: Ties) -> Result<Worth, Foul> {
        self.worth(board, self.first_turn(board, ties), &self.terms.opening)
    }

    pub(super) fn first_turn(&self, board: &[Id], ties: Ties) -> Turn {
        let Some(rule) = self.strategy else { return Turn::perfect(self.terms.first) };
        let memory = rule.remember(Memory::BLANK, self.positions, board, None);
        Turn { mover: self.terms.first, ties: Some(ties), memory }
    }

    /// How the board ends under perfect play.
    pub(super) fn perfect(&mut self, board: &[Id], mover: Player) -> Result<Worth, Foul> {
        self.worth(board, Turn::perfect(mover), &[])
    }

    /// The board and the turn that follow a move.
    pub(super) fn after(&self, board: &[Id], turn: Turn, place: usize, option: Id) -> (Board, Turn) {
        let mut next = Board::from_slice(board);
        next[place] = option;
        let mut memory = Memory::BLANK;
        if let Some(rule) = self.rule_in_force(turn) {
            let follower = self.terms.side;
            // The rule is told where the move was made only if the follower's opponent made it.
            let opponents_place = (turn.mover != follower).then_some(place);
            memory = rule.remember(turn.memory, self.positions, &next, opponents_place);
        }
        (next, Turn { mover: turn.mover.opponent(), ties: turn.ties, memory })
    }

    /// `None` in perfect play.
    fn rule_in_force(&self, turn: Turn) -> Option<&'a Strategy> {
        if turn.is_perfect() { None } else { self.strategy }
    }

    /// How the game ends from here. Regions that are numbers are set aside first, so that more boards look alike.
    fn worth(&mut self, board: &[Id], mut turn: Turn, opening: &[usize]) -> Result<Worth, Foul> {
        // An opening goes by places, so no region is set aside or reordered until it is over.
        if !opening.is_empty() {
            return self.best_worth(board, turn, opening);
        }
        // A rule may remember the place of a region whose stake the opponent has just raised, so as to answer there.
        let remembered_place = turn.memory.lifted;
        let mut live = Board::new();
        let mut banked = Number::ZERO;
        for (place, &id) in (0..).zip(board) {
            if self.positions[id].is_number() {
                banked = &banked + &self.positions[id].thermograph.mean;
                continue;
            }
            if remembered_place == Some(place) {
                // The region's place changes as the numbers are taken out.
                let place_among_live = live.len() as u32;
                turn.memory.lifted = Some(place_among_live);
            }
            live.push(id);
        }
        self.store.budget.spend(board.len() as u64 + banked.cost())?;
        if live.is_empty() {
            // Every region is a number, so play is over and the mover's opponent has had the last move.
            // The tempo is 1 if that is Left, −1 if it is Right, and 0 if the last move does not count.
            let tempo = if self.terms.goal == Goal::LastMove { turn.mover.opponent().sign() } else { 0 };
            return Ok(Worth { points: banked, tempo });
        }
        // The order of the regions matters if a tie goes to the first of them, or if the rule remembers a place.
        // Otherwise they are sorted, so that the same regions in any order share one entry in the memo.
        let do_places_matter = turn.ties == Some(Ties::First) || remembered_place.is_some();
        if !do_places_matter {
            live.sort_unstable();
        }
        let rest = self.memoised_worth(&live, turn)?;
        if banked.is_zero() {
            return Ok(rest);
        }
        Ok(Worth { points: &banked + &rest.points, tempo: rest.tempo })
    }

    /// The worth of a board with no number on it, which is worked out only once.
    fn memoised_worth(&mut self, board: &[Id], turn: Turn) -> Result<Worth, Foul> {
        if let Some(known) = self.known.get(board, turn) {
            return Ok(known.clone());
        }
        self.pay_for(board)?;
        let is_plain_score = turn.is_perfect() && self.terms.goal == Goal::Score;
        let worth = if is_plain_score && self.positions.states(board) > MOST_BOARDS_FOR_MINIMAX {
            let regions: Vec<Game> = board.iter().map(|&id| self.games[id as usize]).collect();
            Worth { points: score(self.store, &regions, turn.mover)?, tempo: 0 }
        } else {
            self.best_worth(board, turn, &[])?
        };
        self.known.add(board, turn, worth.clone())?;
        Ok(worth)
    }

    /// Charges the budget for a board that is about to be worked out and remembered.
    fn pay_for(&mut self, board: &[Id]) -> Result<(), Halt> {
        const MOST_FREE_BOARDS: usize = 200_000;
        const MOST_FREE_REGIONS: usize = 8;
        const MOST_CHEAP_REGIONS: usize = 64;
        const BYTES_PER_BOARD: usize = 160;

        self.store.budget.spend(STEPS_PER_BOARD)?;
        // A board with few regions is charged no memory until many boards have been remembered.
        if self.known.len() < MOST_FREE_BOARDS && board.len() <= MOST_FREE_REGIONS {
            return Ok(());
        }
        // A board with very many regions pays extra. The rule may rank many of their moves equally, and the list of
        // those moves stays in memory while each is played out.
        let bytes_per_region = if board.len() <= MOST_CHEAP_REGIONS { 4 } else { 64 };
        self.store.budget.keep(BYTES_PER_BOARD + board.len() * bytes_per_region)
    }

    /// The worth of the candidate that the chooser likes best.
    fn best_worth(&mut self, board: &[Id], turn: Turn, opening: &[usize]) -> Result<Worth, Foul> {
        let chooser = self.chooser(turn, opening);
        let mut best: Option<Worth> = None;
        // The store limits the depth of the recursion, and `ascend` must follow even after an error.
        self.store.descend()?;
        let weighed = self.weigh(board, turn, opening, &mut |candidate| {
            if best.as_ref().is_none_or(|best| candidate.worth.compare_for(chooser, best).is_gt()) {
                best = Some(candidate.worth);
            }
        });
        self.store.ascend();
        weighed?;
        // There is no candidate only if the opening cannot be played.
        best.ok_or(self.impossible(opening))
    }

    /// The error for the first move of what is left of the opening.
    fn impossible(&self, opening: &[usize]) -> Foul {
        Foul::Impossible(self.terms.opening.len() - opening.len())
    }

    /// The player whose liking decides among the candidates.
    pub(super) fn chooser(&self, turn: Turn, opening: &[usize]) -> Player {
        if turn.is_perfect() {
            return turn.mover;
        }
        let follower = self.terms.side;
        // When the rule picks the move, there is one candidate for each region that it ranks first.
        // `Ties::Best` lets the follower choose among those.
        let does_rule_pick = opening.is_empty() && turn.mover == follower;
        if does_rule_pick && turn.ties == Some(Ties::Best) {
            return follower;
        }
        // A rule is judged by its worst case, so the opponent makes every other choice, even on the follower's turn.
        follower.opponent()
    }

    /// Offers each move that may be made, with how the game then ends.
    pub(super) fn weigh(&mut self, board: &[Id], turn: Turn, opening: &[usize], offer: Offer<'_>) -> Result<(), Foul> {
        if !opening.is_empty() {
            return self.weigh_forced(board, turn, opening, offer);
        }
        match self.rule_in_force(turn) {
            Some(rule) if turn.mover == self.terms.side => self.weigh_by_rule(rule, board, turn, offer),
            _ => self.weigh_free(board, turn, offer),
        }
    }

    /// The follower's moves: one for each region that the rule ranks first. `Ties::First` keeps only the earliest.
    fn weigh_by_rule(&mut self, rule: &Strategy, board: &[Id], turn: Turn, offer: Offer<'_>) -> Result<(), Foul> {
        let follower = self.terms.side;
        let mut tied = rule.moves(self.store, self.positions, board, turn.memory, follower)?;
        if turn.ties == Some(Ties::First) {
            tied.truncate(1);
        }
        for Pick { place, options } in tied {
            // Of the options that the rule likes equally, the follower gets the worst.
            let mut worst: Option<Candidate> = None;
            for option in options {
                let candidate = self.candidate(board, turn, place, option)?;
                if worst.as_ref().is_none_or(|worst| candidate.worth.compare_for(follower, &worst.worth).is_lt()) {
                    worst = Some(candidate);
                }
            }
            if let Some(worst) = worst {
                offer(worst);
            }
        }
        Ok(())
    }

    /// The moves of a player who follows no rule. An optimal opponent has only those that keep the perfect result.
    fn weigh_free(&mut self, board: &[Id], turn: Turn, offer: Offer<'_>) -> Result<(), Foul> {
        let positions = self.positions;
        let must_be_optimal = !turn.is_perfect() && self.terms.opponent == Opponent::Optimal;
        let perfect_worth = if must_be_optimal { Some(self.perfect(board, turn.mover)?) } else { None };
        for (place, &id) in board.iter().enumerate() {
            for &option in &positions[id].options[turn.mover] {
                if let Some(perfect_worth) = &perfect_worth
                    && self.perfect_after(board, turn.mover, place, option)? != *perfect_worth
                {
                    continue;
                }
                offer(self.candidate(board, turn, place, option)?);
            }
        }
        Ok(())
    }

    /// One move, with how the game then ends.
    fn candidate(&mut self, board: &[Id], turn: Turn, place: usize, option: Id) -> Result<Candidate, Foul> {
        let (next, turn) = self.after(board, turn, place, option);
        Ok(Candidate { place, option, worth: self.worth(&next, turn, &[])? })
    }

    /// How the board ends under perfect play, after one move.
    pub(super) fn perfect_after(
        &mut self,
        board: &[Id],
        mover: Player,
        place: usize,
        option: Id,
    ) -> Result<Worth, Foul> {
        let (next, turn) = self.after(board, Turn::perfect(mover), place, option);
        self.worth(&next, turn, &[])
    }

    /// The moves in the region that the opening prescribes next. Only those that are best in perfect play count.
    fn weigh_forced(&mut self, board: &[Id], turn: Turn, opening: &[usize], offer: Offer<'_>) -> Result<(), Foul> {
        self.store.budget.spend(STEPS_PER_BOARD + board.len() as u64)?;
        let place = opening[0];
        // The opening is impossible only if it is so after every one of the options.
        let mut is_possible = false;
        let mut obstacle = self.impossible(opening);
        for option in self.best_options(board, turn.mover, place)? {
            let (next, turn) = self.after(board, turn, place, option);
            match self.worth(&next, turn, &opening[1..]) {
                Ok(worth) => {
                    offer(Candidate { place, option, worth });
                    is_possible = true;
                }
                Err(later @ Foul::Impossible(_)) => obstacle = later,
                Err(halted) => return Err(halted),
            }
        }
        if is_possible { Ok(()) } else { Err(obstacle) }
    }

    /// The mover's options in one place that end best under perfect play. There are none if the place is missing.
    fn best_options(&mut self, board: &[Id], mover: Player, place: usize) -> Result<Vec<Id>, Foul> {
        let Some(&id) = board.get(place) else { return Ok(Vec::new()) };
        let options = &self.positions[id].options[mover];
        if options.len() <= 1 {
            return Ok(options.clone());
        }
        let mut tried = Vec::new();
        for &option in options {
            tried.push(Candidate { place, option, worth: self.perfect_after(board, mover, place, option)? });
        }
        let best = tried.iter().map(|candidate| &candidate.worth).max_by(|a, b| a.compare_for(mover, b));
        Ok(tried.iter().filter(|candidate| Some(&candidate.worth) == best).map(|candidate| candidate.option).collect())
    }
}
