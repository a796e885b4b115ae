//! What changed: the ledger, the snapshot that holds it, and the comparison with a git revision.

mod change;
mod comparison;
mod definitions;
mod git;
mod harmless;
mod hindsight;
mod html;
mod ledger;
mod markdown;
mod pairing;
mod pictures;
mod resemblance;
mod revision;
mod snapshot;
mod staleness;
mod stones;
mod weakening;

pub(crate) use comparison::Comparison;
pub(crate) use revision::Revision;
pub(crate) use snapshot::lock;
pub(crate) use staleness::staleness;
