//! The results of a `play` block, which plays a board out to its end.
//!
//! The block's option `side` names the player who follows a rule of thumb. With the option `goal: last_move`, the
//! score still comes first, but the players also want the last move, which decides the game if the score is 0.
//!
//! Each move is made in one region. What the move *leaves* is that region as it stands afterwards.

use crate::block::results::results;
use crate::endgame::{Terms, Transcript};
use crate::lang::{Evaluated, Value};
use crate::solver::{Number, Player, Store};

results! {
    pub(super) struct Results {
        /// The score as played.
        score: Number,
        /// The score with perfect play.
        optimal: Number,
        /// What `side` gives up against perfect play.
        loss: Number,
        /// A list of what each move leaves.
        line: Value,
        /// A list of the regions moved in.
        order: Value,
        /// The player who wins with `goal: last_move`, and otherwise `none`.
        winner: Value,
    }
}

impl Results {
    /// `komaster` is the block's option of that name. Each ko that is listed in `line` remembers this komaster.
    pub(super) fn new(
        store: &mut Store,
        transcript: &Transcript,
        terms: &Terms,
        komaster: Option<Player>,
    ) -> Evaluated<Self> {
        let Transcript { played, perfect, .. } = transcript;
        let region_after_each_move: Vec<_> = played.steps.iter().map(|step| step.leaves.clone()).collect();
        // Authors count the regions from 1.
        let regions_moved_in = played.steps.iter().map(|step| Value::count(step.place + 1));
        Ok(Self {
            score: played.end.points.clone(),
            optimal: perfect.end.points.clone(),
            loss: transcript.loss(terms.side),
            line: Value::regions(store, &region_after_each_move, komaster)?,
            order: Value::list(store, regions_moved_in)?,
            winner: played.end.winner().map_or(Value::None, Value::player),
        })
    }
}
