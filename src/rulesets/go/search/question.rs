//! Whether a wall reaches a value at a tax. Each answer leaves whole walls behind as bounds.
//!
//! Where Left's scaffold is at least Right's, moving is worth the tax, and each player's wall follows their scaffold.
//! A range of taxes where Left's scaffold is less than Right's is a *cave*. There neither player wants to move, and
//! both walls are one *mast*, whose value lies between the scaffolds.
//!
//! With kos, a mast is not always upright. It keeps its value as the tax rises, until a scaffold reaches that value.
//! The scaffold then *pushes* the mast, which follows it so as to stay between the two. So the wall in a cave depends
//! on lower taxes, and a question may have to be asked there too.
//!
//! Taxes and values are in whole *units*, of which [`POINT`] make one point. A [`Bounds`] has a wall that each player
//! is sure of, so `left` is the lower bound and `right` the upper. Black is Left.

use rustc_hash::FxHashSet;

use super::order::Order;
use super::table::{Bounds, NodeId, Table};
use super::units::POINT;
use crate::rulesets::go::points::Grid;
use crate::solver::{Halt, Player, Sides, Store};

const STEPS_PER_QUESTION: u64 = 10;
/// The lowest tax, where every wall starts. It is negative, so a move earns half a point there.
const BASE: i64 = -POINT / 2;
/// A question with a tax above this is costly to answer, so the same value is tried at a lower tax first.
const HIGH_TAX: i64 = POINT / 8;
/// A tax just above 0, at which moves are worth making only if they gain something.
pub(super) const LOW_TAX: i64 = POINT / 1024;
/// How far the tax is lowered when no bound says where to ask next. Any step is sound, since only proved bounds decide
/// a question.
const GUESSED_STEP: i64 = POINT / 2;

/// Is the wall at least `value` at this `tax`? Black *wins* the question if so, and otherwise White does.
/// The tax and the value are in units.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Question {
    pub(super) tax: i64,
    pub(super) value: i64,
}

impl Question {
    /// The least score that wins the question for a player, as that player counts. White must keep Black a unit short.
    fn needed_by(self, player: Player) -> i64 {
        if player == Player::Left { self.value } else { -(self.value - 1) }
    }
}

/// What to ask the two scaffolds of a position.
struct ScaffoldQuestions {
    /// The player whose scaffold is asked first.
    leader: Player,
    for_each_mover: Sides<Question>,
}

impl ScaffoldQuestions {
    fn same_for_both(question: Question, leader: Player) -> Self {
        Self { leader, for_each_mover: Sides::new(question, question) }
    }
}

/// The winner of a question. `None` if a repetition leaves it open.
pub(super) type Answer = Result<Option<Player>, Halt>;

/// How a question goes on when the scaffolds at one tax have not decided it.
enum Descent {
    /// The scaffolds are asked again at this lower tax.
    ToTax(i64),
    /// No scaffold can push the mast past the value at a lower tax. So the mast's value at the tax [`BASE`] decides.
    ToBase,
    /// The value is not known to lie in a cave, so the question is left open.
    Stop,
}

/// One run of the search from the root. Where positions repeat, a question may need several runs.
/// The name has nothing to do with passing a turn in Go.
pub(super) struct Pass<'a> {
    pub(super) store: &'a mut Store,
    pub(super) grid: &'a Grid<1>,
    pub(super) table: &'a mut Table,
    /// The order in which to try moves, which is learnt during the search.
    pub(super) order: &'a mut Order,
    /// The questions about scaffolds that are being asked, or were left open.
    pub(super) open: FxHashSet<(NodeId, Player, Question)>,
    /// Where on the board each move was played, from the root to the position in hand.
    pub(super) line: Vec<u8>,
    /// The count of steps after which the question in hand is put aside, so that another move can have its turn.
    pub(super) deadline: u64,
}

impl Pass<'_> {
    /// Who wins the question, if these bounds decide it.
    #[inline]
    pub(super) fn winner(&self, bounds: Bounds, question: Question) -> Option<Player> {
        if self.table.units.at(bounds.left, question.tax) >= question.value {
            Some(Player::Left)
        } else if self.table.units.at(bounds.right, question.tax) < question.value {
            Some(Player::Right)
        } else {
            None
        }
    }

    /// Who wins a question about the wall for `first` moving first, if its bounds so far decide it.
    fn wall_winner(&self, id: NodeId, first: Player, question: Question) -> Option<Player> {
        self.winner(self.table[id].walls[first], question)
    }

    /// Asks about the wall for `first` moving first, by way of the two scaffolds. It stops once the bounds decide.
    pub(super) fn ask_wall(&mut self, id: NodeId, first: Player, question: Question) -> Answer {
        self.store.budget.spend(STEPS_PER_QUESTION)?;
        if let Some(winner) = self.wall_winner(id, first, question) {
            return Ok(Some(winner));
        }
        if let Some(komaster) = self.table[id].must_play_on() {
            // The komaster has just captured a ko, and may not stop. So there is no mast, and the scaffolds at this
            // very tax decide.
            let to_ask = ScaffoldQuestions::same_for_both(question, komaster);
            self.ask_scaffolds(id, first, question, to_ask)?;
            return Ok(self.wall_winner(id, first, question));
        }
        // Proofs at low taxes are smaller, and the bounds that they leave in the table often decide higher taxes too.
        // Only those bounds are wanted here, and not the answer at the lower tax.
        if question.tax > HIGH_TAX {
            let lower_tax = (question.tax - POINT).max(LOW_TAX);
            self.ask_wall(id, first, Question { tax: lower_tax, ..question })?;
        }
        // If the scaffolds do not decide, the value may lie in a cave. Then they are asked at ever lower taxes.
        let mut lowered = question;
        loop {
            // The scaffolds are asked `lowered`, in the hope that the bounds which this proves will decide `question`.
            let to_ask = ScaffoldQuestions::same_for_both(lowered, first);
            self.ask_scaffolds(id, first, question, to_ask)?;
            let winner = self.wall_winner(id, first, question);
            if winner.is_some() {
                return Ok(winner);
            }
            match self.descent(id, lowered) {
                Descent::ToTax(tax) => lowered.tax = tax,
                Descent::ToBase => return self.ask_base(id, first, question),
                Descent::Stop => return Ok(None),
            }
        }
    }

    /// Asks each player's scaffold its question, starting with the leader's. That searches the moves, and the answers
    /// are left in the table as tighter bounds. It stops as soon as those decide `wanted`, which is a question about
    /// the wall for `first`.
    fn ask_scaffolds(
        &mut self,
        id: NodeId,
        first: Player,
        wanted: Question,
        ScaffoldQuestions { leader, for_each_mover }: ScaffoldQuestions,
    ) -> Result<(), Halt> {
        for mover in [leader, leader.opponent()] {
            if self.wall_winner(id, first, wanted).is_none() {
                self.ask_scaffold(id, mover, for_each_mover[mover])?;
            }
        }
        Ok(())
    }

    /// Where to ask next about a value that lies in a cave. It looks for the highest tax, below the question's, at
    /// which a scaffold might reach the value and so push the mast past it.
    fn descent(&self, id: NodeId, question: Question) -> Descent {
        let scaffolds = self.table[id].scaffolds;
        // `winners[mover]` is who wins the question if `mover` moves now. It says nothing of who wins the game.
        let winners = Sides::each(|mover| self.winner(scaffolds[mover], question));
        let wins_by_moving = |mover: Player| winners[mover] == Some(mover);
        let loses_by_moving = |mover: Player| winners[mover] == Some(mover.opponent());
        // A value in a cave is too high for Left's scaffold and too low for Right's, so whoever moves loses the
        // question. The descent goes on if that is known of at least one player, and no player is known to win.
        let does_a_mover_lose = loses_by_moving(Player::Left) || loses_by_moving(Player::Right);
        let does_a_mover_win = wins_by_moving(Player::Left) || wins_by_moving(Player::Right);
        let may_be_in_cave = does_a_mover_lose && !does_a_mover_win;
        if !may_be_in_cave {
            return Descent::Stop;
        }
        let mut highest: Option<i64> = None;
        for mover in Player::BOTH {
            let reached_at = if loses_by_moving(mover) {
                // The mover loses the question at this tax, but may win it at a lower tax. So take the bound on the
                // scaffold that is better for the mover: the upper bound for Left, and the lower bound for Right.
                let Bounds { left: lower, right: upper } = scaffolds[mover];
                let at_best = if mover == Player::Left { upper } else { lower };
                let just_below = question.tax - 1;
                self.table.units.last_reaching(at_best, mover, question.needed_by(mover), just_below)
            } else {
                // A repetition has left the question open for this mover, whose scaffold may still push the mast at a
                // lower tax. No bound says at which tax, so the next tax to try is a guess.
                Some(question.tax - GUESSED_STEP)
            };
            // `None` is less than any `Some`.
            highest = highest.max(reached_at);
        }
        match highest {
            Some(tax) if tax >= BASE => Descent::ToTax(tax),
            _ => Descent::ToBase,
        }
    }

    /// Asks whether the mast starts at the question's value or above, at the base tax. In a cave Black's scaffold is
    /// less than White's, and the mast starts at the integer nearest 0 that lies between the two, ends included.
    fn ask_base(&mut self, id: NodeId, first: Player, question: Question) -> Answer {
        // The mast starts at an integer, so the value can be rounded up to a whole number of points.
        let target = (question.value + POINT - 1).div_euclid(POINT) * POINT;
        // The mast starts as near 0 as it can, so the target's sign says whose scaffold to ask first.
        // - The mast reaches a positive target, such as 3, only if Black's scaffold is more than 2. Otherwise the mast
        //   could start at 2, which is nearer to 0.
        // - The mast reaches any other target, such as −3, as long as White's scaffold is at least −3. Only a lower
        //   scaffold could force the mast further from 0.
        let leader = if target > 0 { Player::Left } else { Player::Right };
        // Scaffolds are multiples of 1/2 at the base tax, so a value that is a quarter off an integer avoids any tie.
        // "More than 2" is asked as "at least 2¼", and "at least −3" as "at least −3¼".
        let quarter = POINT / 4;
        let values = Sides { left: target - POINT + quarter, right: target - quarter };
        let for_each_mover = Sides::each(|mover| Question { tax: BASE, value: values[mover] });
        self.ask_scaffolds(id, first, question, ScaffoldQuestions { leader, for_each_mover })?;
        Ok(self.wall_winner(id, first, question))
    }
}
