//! One game on a board with kos, move by move. An *opening* prescribes the regions in which the first moves are made.
//!
//! A *place* is a region's index on the board. A *choice* is a move or a pass, and a pass has no place. Scores are as
//! Left counts them, and `mover.gain(score)` is a score as the mover counts it.
//!
//! A *line* is the sequence of moves in one game. It may follow a *guide*, which is a line that was found earlier.
//! Among equally good moves it then prefers the guide's.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::ko_board::{KoChoice, KoTurn};
use super::ko_score::Minimax;
use super::terms::{Terms, Worth};
use super::transcript::{Line, Step, Transcript};
use crate::ko::{KoError, Region};
use crate::solver::{Halt, Number, Player, Store, Thermograph};

/// Why a board with kos could not be played out.
pub(crate) enum KoFoul {
    Unsolved(KoError),
    /// A forced move, by its index in the opening, is not legal by then.
    Impossible(usize),
}

impl From<KoError> for KoFoul {
    fn from(error: KoError) -> Self {
        Self::Unsolved(error)
    }
}

impl From<Halt> for KoFoul {
    fn from(halt: Halt) -> Self {
        Self::Unsolved(halt.into())
    }
}

/// The score when both play perfectly after the opening.
pub(crate) fn ko_score_after_opening(
    store: &mut Store,
    regions: &[Region],
    terms: &Terms,
    komaster: Player,
) -> Result<Number, KoFoul> {
    let mut replay = Replay::new(store, regions, komaster)?;
    let start = replay.start(regions, terms.first);
    Ok(replay.play_opening(&start, &terms.opening)?.score)
}

/// The game with its opening forced, beside a line of perfect play. Passes are left out of both.
pub(crate) fn ko_transcript(
    store: &mut Store,
    regions: &[Region],
    terms: &Terms,
    komaster: Player,
) -> Result<Transcript, KoFoul> {
    let mut replay = Replay::new(store, regions, komaster)?;
    let start = replay.start(regions, terms.first);
    let opening = replay.play_opening(&start, &terms.opening)?.choices;
    let no_guide = &[];
    let played = replay.line(&start, opening, no_guide)?;
    let no_opening = Vec::new();
    let perfect = replay.line(&start, no_opening, &played.steps)?;
    Ok(Transcript { count: replay.count(&start)?, played, perfect })
}

/// A moment in the game.
///
/// Adding a number to a region does not change how it is played: `{5 | 1}` is played like `{4 | 0}`. So the minimax is
/// given each region without its added number, which is split off and *banked* here.
#[derive(Clone)]
struct Stage {
    /// The regions without their banked numbers, who is to move, any ban on retaking, and the passes just made.
    turn: KoTurn,
    /// What has been split off each region so far, by its place.
    banked: Vec<Number>,
}

impl Stage {
    fn after(&self, choice: &KoChoice) -> Self {
        let mut banked = self.banked.clone();
        if let Some(place) = choice.place {
            banked[place] = &banked[place] + &choice.banked;
        }
        Self { turn: choice.next.clone(), banked }
    }

    /// All that has been split off the regions.
    fn total(&self) -> Number {
        self.banked.iter().fold(Number::ZERO, |total, number| &total + number)
    }
}

/// The moves that were chosen for an opening, or for the rest of one, and the score of perfect play after them.
struct PlayedOpening {
    choices: Vec<KoChoice>,
    score: Number,
}

/// How natural a move is, among those that end equally well. The fields are compared in order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Appeal {
    /// Whether it keeps to the line that is being followed.
    is_guided: bool,
    purpose: Purpose,
    /// The stake of its region.
    stake: Number,
    /// How much the move improves its region for the mover, as [`profit_of_move`] measures it.
    profit: Number,
    /// The stake of its region after the move. Less is better, since a move that settles the region looks more natural
    /// than one that only prolongs the fight.
    stake_after: Reverse<Number>,
}

/// From the least natural to the most.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Purpose {
    /// A move in a ko that gains nothing.
    Idle,
    Pass,
    Useful,
}

/// Turns the scores that the minimax finds into lines of play.
struct Replay<'a> {
    store: &'a mut Store,
    minimax: Minimax,
    komaster: Player,
}

impl<'a> Replay<'a> {
    fn new(store: &'a mut Store, regions: &[Region], komaster: Player) -> Result<Self, KoError> {
        Ok(Self { minimax: Minimax::new(store, regions, komaster)?, store, komaster })
    }

    fn start(&mut self, regions: &[Region], first: Player) -> Stage {
        let (turn, banked) = self.minimax.board.start(self.store, regions, first);
        Stage { turn, banked }
    }

    /// The score of perfect play from this stage, with the banked numbers.
    fn score(&mut self, stage: &Stage) -> Result<Number, KoError> {
        self.minimax.score(self.store, &stage.turn, &stage.total())
    }

    /// What stands in a place, with all that has been split off it put back.
    fn region(&mut self, stage: &Stage, place: usize) -> Result<Region, Halt> {
        let banked_as_game = self.store.dyadic(&stage.banked[place])?;
        self.minimax.board.region(&stage.turn, place).plus(self.store, banked_as_game)
    }

    /// The sum of the regions' means.
    fn count(&mut self, stage: &Stage) -> Result<Number, KoError> {
        let mut count = stage.total();
        for place in 0..stage.banked.len() {
            let region = self.minimax.board.region(&stage.turn, place);
            count = &count + &region.thermograph(self.store, self.komaster)?.mean;
        }
        Ok(count)
    }

    /// Plays a whole opening, whose moves are made in these places.
    fn play_opening(&mut self, start: &Stage, places: &[usize]) -> Result<PlayedOpening, KoFoul> {
        let first_move = 0;
        self.play_opening_from(start, places, first_move)
    }

    /// Plays the opening `places` from move `index` on. Each mover takes a best move in the region that is prescribed.
    fn play_opening_from(&mut self, stage: &Stage, places: &[usize], index: usize) -> Result<PlayedOpening, KoFoul> {
        let Some(&place) = places.get(index) else {
            return Ok(PlayedOpening { choices: Vec::new(), score: self.score(stage)? });
        };
        let mover = stage.turn.mover;
        let mut best: Option<PlayedOpening> = None;
        // The move to blame, if no choice here lets the opening be finished.
        let mut impossible_move = index;
        // Moves that are equally good under perfect play may differ once the later moves are forced, so each is tried.
        for choice in self.best_in(stage, place)? {
            // `descend` and `ascend` bound the depth of the recursion.
            self.store.descend()?;
            let rest = self.play_opening_from(&stage.after(&choice), places, index + 1);
            self.store.ascend();
            let mut opening = match rest {
                Ok(rest) => rest,
                Err(KoFoul::Impossible(later)) => {
                    impossible_move = later;
                    continue;
                }
                Err(unsolved) => return Err(unsolved),
            };
            if best.as_ref().is_none_or(|best| mover.gain(&opening.score) > mover.gain(&best.score)) {
                opening.choices.insert(0, choice);
                best = Some(opening);
            }
        }
        best.ok_or(KoFoul::Impossible(impossible_move))
    }

    /// The legal moves in one region that end best for the mover.
    fn best_in(&mut self, stage: &Stage, place: usize) -> Result<Vec<KoChoice>, KoError> {
        let mut best = Vec::new();
        let mut best_gain: Option<Number> = None;
        for choice in self.minimax.board.choices(self.store, &stage.turn)? {
            if choice.place != Some(place) {
                continue;
            }
            let gain = stage.turn.mover.gain(&self.score(&stage.after(&choice))?);
            if best_gain.as_ref() == Some(&gain) {
                best.push(choice);
            } else if best_gain.as_ref().is_none_or(|best_gain| gain > *best_gain) {
                best_gain = Some(gain);
                best = vec![choice];
            }
        }
        Ok(best)
    }

    /// The opening, and then perfect play to the end. It keeps to the steps of `guide` for as long as they are perfect.
    fn line(&mut self, start: &Stage, opening: Vec<KoChoice>, mut guide: &[Step]) -> Result<Line, KoError> {
        let mut stage = start.clone();
        // The score of perfect play from the current stage.
        let mut due = self.score(&stage)?;
        let mut steps = Vec::new();
        for choice in opening {
            let next = stage.after(&choice);
            let due_after = self.score(&next)?;
            if let Some(step) = self.step(&stage, &choice)? {
                let cost = step.mover.gain(&(&due - &due_after));
                steps.push(Step { cost, is_forced: true, ..step });
            }
            stage = next;
            due = due_after;
        }
        // Perfect play could go round a ko for ever, so no turn is visited twice.
        let mut seen = FxHashSet::default();
        while !stage.turn.is_over() {
            seen.insert(stage.turn.clone());
            let Some(choice) = self.pick(&stage, &due, &seen, guide.first())? else { break };
            if let Some(step) = self.step(&stage, &choice)? {
                // The guide is followed no further once a step departs from it.
                guide = step.rest_of(guide);
                steps.push(step);
            }
            stage = stage.after(&choice);
        }
        // `tempo` tells who had the last move. It is 0 here, since only the points count.
        Ok(Line { steps, end: Worth { points: due, tempo: 0 } })
    }

    /// The record of a choice, as if it cost nothing and were not forced. `None` for a pass.
    fn step(&mut self, stage: &Stage, choice: &KoChoice) -> Result<Option<Step>, KoError> {
        let Some(place) = choice.place else { return Ok(None) };
        let next = stage.after(choice);
        Ok(Some(Step {
            mover: stage.turn.mover,
            place,
            leaves: self.region(&next, place)?,
            count: self.count(&next)?,
            cost: Number::ZERO,
            loses_game: false,
            is_forced: false,
            is_ko_capture: choice.is_ko_capture,
        }))
    }

    /// The most natural choice that still ends at the score `due`. `None` if all of those lead to turns already `seen`.
    fn pick(
        &mut self,
        stage: &Stage,
        due: &Number,
        seen: &FxHashSet<KoTurn>,
        guide: Option<&Step>,
    ) -> Result<Option<KoChoice>, KoError> {
        let mut best: Option<(Appeal, KoChoice)> = None;
        for choice in self.minimax.board.choices(self.store, &stage.turn)? {
            if seen.contains(&choice.next) {
                continue;
            }
            // The minimax knows nothing of what is banked, so it is asked only for the rest of the score.
            let still_due = due - &stage.after(&choice).total();
            if !self.minimax.secures(self.store, &choice.next, stage.turn.mover, &still_due)? {
                continue;
            }
            let appeal = match self.appeal(stage, &choice, guide) {
                // The figure shows each position's mean, so a move to one whose mean is in doubt is passed over.
                Err(KoError::InDoubt(_)) => continue,
                appeal => appeal?,
            };
            if best.as_ref().is_none_or(|(best, _)| appeal > *best) {
                best = Some((appeal, choice));
            }
        }
        Ok(best.map(|(_, choice)| choice))
    }

    /// How natural a choice is. `guide` is the next step of the line that is being followed.
    fn appeal(&mut self, stage: &Stage, choice: &KoChoice, guide: Option<&Step>) -> Result<Appeal, KoError> {
        let Some(step) = self.step(stage, choice)? else {
            // Passes are left out of a line, so the guide passes here if its next step is the opponent's.
            let is_guided = guide.is_some_and(|guide| guide.mover != stage.turn.mover);
            return Ok(Appeal {
                is_guided,
                purpose: Purpose::Pass,
                stake: Number::ZERO,
                profit: Number::ZERO,
                stake_after: Reverse(Number::ZERO),
            });
        };
        let region = self.region(stage, step.place)?;
        let before = region.thermograph(self.store, self.komaster)?;
        let after = step.leaves.thermograph(self.store, self.komaster)?;
        let stake = before.stake();
        let profit = profit_of_move(step.mover, &before.mean, &after, &stake);
        let is_in_ko = region.as_short().is_none();
        let gains_something = stake.is_positive() && profit.is_positive();
        Ok(Appeal {
            is_guided: guide.is_some_and(|guide| guide.is_same_move(&step)),
            purpose: if is_in_ko && !gains_something { Purpose::Idle } else { Purpose::Useful },
            stake,
            profit,
            stake_after: Reverse(after.stake()),
        })
    }
}

/// How much a move improves a region for the mover. For example, `{4 | 0}` has the mean 2, so Left's move to 4 has a
/// profit of 2. `after` is the thermograph of what the move leaves, and `tax` is charged on every later move there.
fn profit_of_move(mover: Player, mean_before: &Number, after: &Thermograph, tax: &Number) -> Number {
    // The opponent moves next, so the opponent's wall gives the score.
    let score_after = after.walls[mover.opponent()].at(tax);
    mover.gain(&(&score_after - mean_before))
}
