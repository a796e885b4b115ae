//! Whether a scaffold reaches a value at a tax: the moves that decide it, and the bounds that their walls leave.
//!
//! Black *wins* such a question if the value is reached, and otherwise White does.
//!
//! Bounds come in pairs, and `bounds[player]` is the bound that this player is sure of. A node's `scaffolds` and
//! `walls` are indexed by who moves first instead. So `scaffolds[mover]` and `walls[mover]` are each a pair of bounds.
//!
//! Black is Left, and walls are scores for Black. Multiplying a score by `mover.sign()`, which is −1 for White, gives
//! the mover's score.
//!
//! Taxes and values are in whole *units*, of which [`POINT`] make one point.
//! Time is measured by the total of steps spent so far. A *deadline* is the total at which work must stop.
//! A move's *merit* says how promising it looks, and only decides which is tried first.
//!
//! A [`Pass`] is one run of the search from the root. At each position it tries the moves in *rounds*. A move gets a
//! share of the round's *allowance* of steps. If that runs out, the move is *unfinished*, and waits for the next round.

use smallvec::SmallVec;

use super::order::{Features, MERIT_PER_POINT, features, shape_merit};
use super::question::{Answer, Pass, Question};
use super::state::{Reached, State};
use super::table::{Bounds, Node, NodeId, guaranteed_score};
use super::units::POINT;
use crate::ko::WallId;
use crate::solver::{Halt, Player, Sides};

const STEPS_PER_MOVE: u64 = 20;
/// The most moves in a line from the root. A question any deeper gets no answer.
const DEEPEST: usize = 1_000;
/// The steps that the most promising move gets in the first round.
const FIRST_ALLOWANCE: u64 = 1_000_000;
/// Cuts a move's share of the allowance for each unfinished move before it. The shares go 1, 1/9, 1/17 and so on.
const PREFERENCE: u64 = 8;
/// The weight in a move's merit, in quarters, of the least that the mover can get by it.
const QUARTERS_IF_SURE: i64 = 10;
/// The weight in a move's merit, in quarters, of the most that the mover can get by it.
const QUARTERS_IF_HOPED: i64 = 3;
/// One place on the board scores at most 1 for surrounding the place, and 1 for capturing an enemy stone on it.
const MOST_SCORE_PER_PLACE: i64 = 2;

/// A move, and what is known of the wall that it leads to.
struct Child {
    /// The place on the board where the move is played.
    place: u8,
    state: State,
    /// What the move scores for Black, which is negative if White gains.
    gain: i16,
    /// `None` until a question has been asked of its state.
    node: Option<NodeId>,
    /// The bounds on its wall with the opponent moving first. They leave out `gain`.
    bounds: Bounds,
}

/// A child that has yet to be asked.
struct Candidate {
    child_index: usize,
    /// What the move looks like. `Pass::order` learns a weight for each feature, and the weights add to the merit.
    features: Features,
    merit: i64,
}

impl Pass<'_> {
    /// Asks whether the mover's scaffold reaches the value, and records the bounds that the answer proves.
    /// It gives the winner, or `None` if a repetition, the limit on depth or the deadline prevents an answer.
    pub(super) fn ask_scaffold(&mut self, id: NodeId, mover: Player, question: Question) -> Answer {
        if let Some(winner) = self.winner(self.table[id].scaffolds[mover], question) {
            return Ok(Some(winner));
        }
        if self.is_past(self.deadline) || self.line.len() >= DEEPEST {
            return Ok(None);
        }
        // `open` holds the questions that are being asked, and those that this pass has given up on.
        let is_repetition = !self.open.insert((id, mover, question));
        if is_repetition {
            return Ok(None);
        }
        let mut children = self.children(id, mover)?;
        let mut verdict = self.verdict(&children, mover, question);
        if verdict.is_none() {
            self.search(id, mover, question, &mut children)?;
            verdict = self.verdict(&children, mover, question);
        }
        for player in Player::BOTH {
            // The bound of a player who has lost the question is seldom asked for again, and is not worth its cost.
            let has_lost = verdict == Some(player.opponent());
            if !has_lost {
                self.record_bound(id, mover, player, &children)?;
            }
        }
        let winner = self.winner(self.table[id].scaffolds[mover], question);
        // The question leaves `open` if it has a winner or ran out of time. Otherwise a repetition or the limit on
        // depth prevented an answer, and this pass gives up on the question.
        if winner.is_some() || self.is_past(self.deadline) {
            self.open.remove(&(id, mover, question));
        }
        Ok(winner)
    }

    /// The move that is known to secure the most at a tax. A tie goes to the move that secures the most at a tax of 0,
    /// and after that to the earliest move.
    pub(super) fn surest_move(&mut self, id: NodeId, mover: Player, tax: i64) -> Result<Option<u8>, Halt> {
        let children = self.children(id, mover)?;
        let secured = |child: &Child, tax: i64| {
            mover.sign() * (self.table.units.at(child.bounds[mover], tax) + i64::from(child.gain) * POINT)
        };
        // Of equal keys `max_by_key` takes the last, so the children are read backwards.
        let best = children.iter().rev().max_by_key(|child| (secured(child, tax), secured(child, 0)));
        Ok(best.map(|child| child.place))
    }

    /// The mover's legal moves, each with the bounds that are known so far.
    fn children(&mut self, id: NodeId, mover: Player) -> Result<Vec<Child>, Halt> {
        // The *convention* is the rule for ko captures, and so affects which moves are legal.
        let Node { state: parent, convention, .. } = self.table[id];
        let mut children = Vec::with_capacity(parent.fight.empty().len() + 1);
        // Each player's worst wall is worse than any score, so it stands for no bound.
        let no_bounds = self.table.worst;
        for place in parent.moves() {
            self.store.budget.spend(STEPS_PER_MOVE)?;
            if let Some(Reached { state, gain }) = parent.after(self.grid, convention, mover, place) {
                children.push(Child { place, state, gain, node: None, bounds: no_bounds });
            }
        }
        // These look-ups mostly wait for memory. In a loop of their own, the waits overlap.
        for child in &mut children {
            child.node = self.table.find(&child.state, convention);
        }
        let next_mover = mover.opponent();
        for child in &mut children {
            child.bounds = match child.node {
                Some(node) => self.table[node].walls[next_mover],
                None => {
                    // A new state has not been searched. Its bounds come from the score that each player is sure of
                    // just from how the stones stand.
                    let guaranteed =
                        Sides::each(|player| guaranteed_score(self.grid, &child.state, convention, player));
                    self.table.static_bounds(self.store, guaranteed, next_mover)?
                }
            };
        }
        Ok(children)
    }

    /// Who wins the question after this move, if the bounds decide it.
    fn child_winner(&self, child: &Child, mover: Player, question: Question) -> Option<Player> {
        self.winner(child.bounds, child.question(mover, question))
    }

    /// Who wins the question, if the children's bounds decide it. The mover needs only one child, and the opponent all.
    fn verdict(&self, children: &[Child], mover: Player, question: Question) -> Option<Player> {
        let mut verdict = Some(mover.opponent());
        for child in children {
            match self.child_winner(child, mover, question) {
                Some(winner) if winner == mover => return Some(mover),
                Some(_) => {}
                None => verdict = None,
            }
        }
        verdict
    }

    /// Asks the undecided children, the most promising first, until one wins for the mover.
    ///
    /// One move can be far harder to prove or refute than the next. So the moves are tried in rounds, and the
    /// allowance doubles each round. What was proved in one round is kept for the next.
    fn search(&mut self, id: NodeId, mover: Player, question: Question, children: &mut [Child]) -> Result<(), Halt> {
        let ranked = self.ranked(id, mover, question, children);
        // A *rank* is an index into `ranked`.
        let mut pending: SmallVec<[usize; 16]> = (0..ranked.len()).collect();
        let mut allowance = FIRST_ALLOWANCE;
        while !pending.is_empty() {
            let mut unfinished = SmallVec::new();
            for rank in pending {
                let child = &mut children[ranked[rank].child_index];
                let share = allowance / (1 + PREFERENCE * unfinished.len() as u64);
                let deadline = self.deadline.min(self.store.budget.spent().saturating_add(share));
                let winner = self.ask_child(id, child, mover, question, deadline)?;
                if winner == Some(mover) {
                    // The favourite is tried first when this node is next asked.
                    self.table.nodes[id as usize].favourite[mover] = Some(child.place);
                    // This move should have come before those ranked above it. So the weights of its features are
                    // raised, and the weights of their features are lowered.
                    for tried in &ranked[..rank] {
                        self.order.prefer(ranked[rank].features, tried.features);
                    }
                    return Ok(());
                }
                if self.is_past(self.deadline) {
                    return Ok(());
                }
                let has_used_up_its_share = winner.is_none() && self.is_past(deadline);
                if has_used_up_its_share {
                    unfinished.push(rank);
                }
            }
            pending = unfinished;
            allowance = allowance.saturating_mul(2);
        }
        Ok(())
    }

    /// Asks the question of the position after one move, until the deadline, and brings the child up to date.
    fn ask_child(&mut self, id: NodeId, child: &mut Child, mover: Player, question: Question, deadline: u64) -> Answer {
        let node = match child.node {
            Some(node) => node,
            None => self.table.node(self.store, self.grid, &child.state, self.table[id].convention)?,
        };
        let outer_deadline = std::mem::replace(&mut self.deadline, deadline);
        self.line.push(child.place);
        let next_mover = mover.opponent();
        let winner = self.ask_wall(node, next_mover, child.question(mover, question))?;
        self.line.pop();
        self.deadline = outer_deadline;
        child.node = Some(node);
        child.bounds = self.table[node].walls[next_mover];
        Ok(winner)
    }

    fn is_past(&self, deadline: u64) -> bool {
        self.store.budget.spent() > deadline
    }

    /// The undecided children, the most promising first.
    fn ranked(&self, id: NodeId, mover: Player, question: Question, children: &[Child]) -> Vec<Candidate> {
        let parent = &self.table[id];
        let previous_move = self.line.last().copied();
        let mut ranked = Vec::with_capacity(children.len());
        for (child_index, child) in children.iter().enumerate() {
            if self.child_winner(child, mover, question).is_some() {
                continue;
            }
            let features = features(self.grid, &parent.state, &child.state, mover, child.place, previous_move);
            let is_favourite = parent.favourite[mover] == Some(child.place);
            let merit = if is_favourite {
                i64::MAX
            } else {
                self.prior_merit(child, mover, question) + self.order.merit(features)
            };
            ranked.push(Candidate { child_index, features, merit });
        }
        ranked.sort_by_key(|candidate| std::cmp::Reverse(candidate.merit));
        ranked
    }

    /// A move's merit before anything has been learnt: from its bounds, and from how the stones then stand.
    fn prior_merit(&self, child: &Child, mover: Player, question: Question) -> i64 {
        let places_in_play = child.state.fight.points.len() as i64;
        let largest_score = MOST_SCORE_PER_PLACE * places_in_play;
        let limit = largest_score * MERIT_PER_POINT;
        let merit_of = |bound: WallId| {
            let units_per_merit = POINT / MERIT_PER_POINT;
            let from_wall = self.table.units.at(bound, question.tax) / units_per_merit;
            let from_gain = i64::from(child.gain) * MERIT_PER_POINT;
            // A missing bound is stored as a wall beyond any score. Unclamped, it would outweigh everything else.
            mover.sign() * (from_wall.clamp(-limit, limit) + from_gain)
        };
        let sure = merit_of(child.bounds[mover]);
        let hoped = merit_of(child.bounds[mover.opponent()]);
        let by_bounds = (QUARTERS_IF_SURE * sure + QUARTERS_IF_HOPED * hoped) / 4;
        by_bounds + shape_merit(self.grid, &child.state, mover, child.place)
    }

    /// Computes one bound on the mover's scaffold from the children's bounds, and stores it.
    /// `player` chooses which bound: Black is sure of the lower bound, and White of the upper, whoever is the mover.
    fn record_bound(&mut self, id: NodeId, mover: Player, player: Player, children: &[Child]) -> Result<(), Halt> {
        let units = &self.table.units;
        // One wall *dominates* another if it is at least as good for the mover at every tax. Only the *leaders*, which
        // no other dominates, add to the scaffold.
        let mut leaders = SmallVec::<[WallId; 8]>::new();
        for child in children {
            let wall = child.bounds[player].shifted(child.gain);
            if !leaders.iter().any(|&rival| units.dominates(rival, wall, mover)) {
                leaders.retain(|&mut rival| !units.dominates(wall, rival, mover));
                leaders.push(wall);
            }
        }
        // A player with no move has a scaffold that is worse than any score.
        if leaders.is_empty() {
            leaders.push(self.table.worst[mover]);
        }
        let scaffold = self.table.walls.scaffold(self.store, &leaders, mover)?;
        self.table.secure(self.store, id, mover, player, scaffold)
    }
}

impl Child {
    /// What a question about the mover's scaffold asks of this child's wall.
    fn question(&self, mover: Player, question: Question) -> Question {
        // This is Black's gain in units, once the mover has paid the tax. The child's wall must make up the rest.
        let net_gain = i64::from(self.gain) * POINT - mover.sign() * question.tax;
        Question { value: question.value - net_gain, ..question }
    }
}
