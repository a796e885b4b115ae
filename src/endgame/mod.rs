//! Boards, which are lists of independent regions: the score that the usual arithmetic predicts for one, its exact
//! score, and how it ends when one side follows a rule of thumb.

mod account;
mod bounds;
mod ko_board;
mod ko_bounds;
mod ko_play;
mod ko_score;
mod memo;
mod outlook;
mod pile;
mod pool;
mod positions;
mod referee;
mod rule;
mod score;
mod search;
mod strategy;
mod sweep;
mod sweep_count;
mod terms;
mod transcript;

pub(crate) use account::{Account, Entry};
pub(crate) use bounds::{Band, wall_bounds};
pub(crate) use ko_play::{KoFoul, ko_score_after_opening, ko_transcript};
pub(crate) use ko_score::ko_score;
pub(crate) use outlook::{KindMove, KoBan, Outlook, Prospect, RegionKind};
pub(crate) use pile::{centred, period};
pub(crate) use pool::{Multisets, Stretch, crossings, fights, stretches};
pub(crate) use positions::Positions;
pub(crate) use referee::{Foul, play};
pub(crate) use rule::{NamedRule, Rule, answer, gain};
pub(crate) use score::{Method, score, score_and_method};
pub(crate) use strategy::Strategy;
pub(crate) use sweep::{Outcomes, Sweep};
pub(crate) use sweep_count::SweepCount;
pub(crate) use terms::{Goal, Opponent, Terms, Ties};
pub(crate) use transcript::{Line, Step, Transcript};
