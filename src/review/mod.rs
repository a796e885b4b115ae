//! What changed: the ledger, the snapshot that holds it, and the comparison with a git revision.

mod change;
mod comparison;
mod git;
mod html;
mod ledger;
mod markdown;
mod pairing;
mod snapshot;
mod staleness;

pub(crate) use comparison::Comparison;
pub(crate) use git::Revision;
pub(crate) use snapshot::lock;
pub(crate) use staleness::staleness;
