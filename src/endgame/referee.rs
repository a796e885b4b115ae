//! Plays a board out: perfectly, or with one side following a rule.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::positions::{Id, Positions};
use super::rule::{Memory, Strategy};
use super::score::score;
use super::terms::{Goal, Opponent, Terms, Ties, Worth};
use crate::solver::{Game, Halt, Number, Player, Store};

/// A board that can stand in more ways than this is scored by the search, and not by plain minimax.
const MOST_STATES: usize = 4_096;
/// This many remembered boards cost only time. Past it they are charged as memory.
const FREE_ENTRIES: usize = 200_000;

pub(super) type Board = SmallVec<[Id; 8]>;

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
    /// `None` when nobody follows the rule.
    ties: Option<Ties>,
    memory: Memory,
}

pub(super) struct Candidate {
    pub(super) place: usize,
    pub(super) option: Id,
    pub(super) worth: Worth,
}

pub(super) struct Referee<'a> {
    store: &'a mut Store,
    pub(super) positions: &'a Positions,
    /// The positions in this store.
    games: &'a [Game],
    strategy: Option<&'a Strategy>,
    terms: &'a Terms,
    known: FxHashMap<(Board, Turn), Worth>,
}

/// How the board that the positions came from ends. With no strategy both sides play perfectly after the opening.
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
        Self { store, positions, games, strategy, terms, known: FxHashMap::default() }
    }

    pub(super) fn result(&mut self, board: &[Id], ties: Ties) -> Result<Worth, Foul> {
        self.worth(board, self.first_turn(board, ties), &self.terms.opening)
    }

    pub(super) fn first_turn(&self, board: &[Id], ties: Ties) -> Turn {
        let memory =
            self.strategy.map_or(Memory::BLANK, |rule| rule.remember(Memory::BLANK, self.positions, board, None));
        Turn { mover: self.terms.first, ties: self.strategy.map(|_| ties), memory }
    }

    pub(super) fn perfect_turn(mover: Player) -> Turn {
        Turn { mover, ties: None, memory: Memory::BLANK }
    }

    pub(super) fn perfect(&mut self, board: &[Id], mover: Player) -> Result<Worth, Foul> {
        self.worth(board, Self::perfect_turn(mover), &[])
    }

    pub(super) fn after(&self, board: &[Id], turn: Turn, place: usize, option: Id) -> (Board, Turn) {
        let mut next = Board::from_slice(board);
        next[place] = option;
        let moved = (turn.mover != self.terms.side).then_some(place);
        let rule = self.strategy.filter(|_| turn.ties.is_some());
        let memory = rule.map_or(Memory::BLANK, |rule| rule.remember(turn.memory, self.positions, &next, moved));
        (next, Turn { mover: turn.mover.opponent(), ties: turn.ties, memory })
    }

    fn worth(&mut self, board: &[Id], mut turn: Turn, opening: &[usize]) -> Result<Worth, Foul> {
        if !opening.is_empty() {
            return self.chosen(board, turn, opening);
        }
        let (mut live, mut banked, lifted) = (Board::new(), Number::ZERO, turn.memory.lifted);
        for (place, &id) in (0..).zip(board) {
            if self.positions[id].is_number() {
                banked = &banked + &self.positions[id].thermograph.mean;
                continue;
            }
            if lifted == Some(place) {
                turn.memory.lifted = Some(live.len() as u32);
            }
            live.push(id);
        }
        self.store.budget.spend(board.len() as u64 + banked.cost())?;
        if live.is_empty() {
            let tempo = if self.terms.goal == Goal::LastMove { turn.mover.opponent().sign() } else { 0 };
            return Ok(Worth { points: banked, tempo });
        }
        // Places matter only to a rule that looks at them.
        if turn.ties != Some(Ties::First) && lifted.is_none() {
            live.sort_unstable();
        }
        let rest = self.remembered((live, turn))?;
        Ok(Worth { points: &banked + &rest.points, tempo: rest.tempo })
    }

    fn remembered(&mut self, key: (Board, Turn)) -> Result<Worth, Foul> {
        if let Some(known) = self.known.get(&key) {
            return Ok(known.clone());
        }
        let (board, turn) = (&key.0, key.1);
        self.store.budget.spend(30)?;
        if self.known.len() >= FREE_ENTRIES || board.spilled() {
            // Each level of a long board's recursion also holds its list of tied moves.
            self.store.budget.keep(160 + board.len() * if board.len() > 64 { 64 } else { 4 })?;
        }
        let states = || board.iter().fold(1, |states: usize, &id| states.saturating_mul(self.positions[id].states));
        let worth = if turn.ties.is_none() && self.terms.goal == Goal::Score && states() > MOST_STATES {
            let regions: Vec<Game> = board.iter().map(|&id| self.games[id as usize]).collect();
            Worth { points: score(self.store, &regions, turn.mover)?, tempo: 0 }
        } else {
            self.chosen(board, turn, &[])?
        };
        self.known.insert(key, worth.clone());
        Ok(worth)
    }

    fn chosen(&mut self, board: &[Id], turn: Turn, opening: &[usize]) -> Result<Worth, Foul> {
        let mut best: Option<Worth> = None;
        self.store.descend()?;
        let weighed = self.weigh(board, turn, opening, &mut |chooser, candidate| {
            if best.as_ref().is_none_or(|best| candidate.worth.compare_for(chooser, best).is_gt()) {
                best = Some(candidate.worth);
            }
        });
        self.store.ascend();
        weighed?;
        best.ok_or(Foul::Impossible(self.terms.opening.len() - opening.len()))
    }

    /// Offers each move that may be made, with the player whose liking decides among them.
    pub(super) fn weigh(
        &mut self,
        board: &[Id],
        turn: Turn,
        opening: &[usize],
        offer: &mut dyn FnMut(Player, Candidate),
    ) -> Result<(), Foul> {
        let (positions, Terms { side, opponent, .. }) = (self.positions, self.terms);
        if let Some((&place, rest)) = opening.split_first() {
            return self.weigh_forced(board, turn, place, rest, offer);
        }
        let follow = |this: &mut Self, place: usize, option: Id| {
            let (next, turn) = this.after(board, turn, place, option);
            Ok::<_, Foul>(Candidate { place, option, worth: this.worth(&next, turn, &[])? })
        };
        if let (Some(rule), Some(ties), true) = (self.strategy, turn.ties, turn.mover == *side) {
            let tied = rule.moves(self.store, positions, board, turn.memory, *side)?;
            for (place, options) in tied.into_iter().take(if ties == Ties::First { 1 } else { usize::MAX }) {
                let tried: SmallVec<[_; 2]> =
                    options.into_iter().map(|option| follow(self, place, option)).collect::<Result<_, _>>()?;
                let worst = tried.into_iter().min_by(|a: &Candidate, b| a.worth.compare_for(*side, &b.worth));
                worst
                    .into_iter()
                    .for_each(|worst| offer(if ties == Ties::Best { *side } else { side.opponent() }, worst));
            }
            return Ok(());
        }
        let is_bound = turn.ties.is_some() && *opponent == Opponent::Optimal;
        let due = is_bound.then(|| self.perfect(board, turn.mover)).transpose()?;
        for (place, &id) in board.iter().enumerate() {
            for &option in &positions[id].options[turn.mover] {
                if due.is_none() || Some(self.perfect_after(board, turn.mover, place, option)?) == due {
                    offer(turn.mover, follow(self, place, option)?);
                }
            }
        }
        Ok(())
    }

    pub(super) fn perfect_after(
        &mut self,
        board: &[Id],
        mover: Player,
        place: usize,
        option: Id,
    ) -> Result<Worth, Foul> {
        let (next, turn) = self.after(board, Self::perfect_turn(mover), place, option);
        self.worth(&next, turn, &[])
    }

    /// The mover takes an option that is best in the exact game. Among those a follower gets the worst.
    fn weigh_forced(
        &mut self,
        board: &[Id],
        turn: Turn,
        place: usize,
        rest: &[usize],
        offer: &mut dyn FnMut(Player, Candidate),
    ) -> Result<(), Foul> {
        let positions = self.positions;
        let mut options = board.get(place).map_or(Vec::new(), |&id| positions[id].options[turn.mover].clone());
        self.store.budget.spend(30 + board.len() as u64)?;
        if options.len() > 1 {
            let worths = options.iter().map(|&option| self.perfect_after(board, turn.mover, place, option));
            let worths: Vec<Worth> = worths.collect::<Result<_, _>>()?;
            let best = worths.iter().max_by(|a, b| a.compare_for(turn.mover, b));
            options = options
                .into_iter()
                .zip(&worths)
                .filter(|&(_, worth)| Some(worth) == best)
                .map(|(option, _)| option)
                .collect();
        }
        let chooser = if turn.ties.is_some() { self.terms.side.opponent() } else { turn.mover };
        let mut outcome = Err(Foul::Impossible(self.terms.opening.len() - rest.len() - 1));
        for option in options {
            let (next, turn) = self.after(board, turn, place, option);
            match self.worth(&next, turn, rest) {
                Ok(worth) => {
                    offer(chooser, Candidate { place, option, worth });
                    outcome = Ok(());
                }
                Err(foul @ Foul::Impossible(_)) => outcome = outcome.or(Err(foul)),
                Err(halted) => return Err(halted),
            }
        }
        outcome
    }
}
