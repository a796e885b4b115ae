//! The built-ins that make a ko, and that name its komaster. The interpreter runs them, in `interpreter/kos.rs`.

use super::{Builtin, Run, special};

pub(super) static TABLE: &[Builtin] =
    &[special("ko", &["won", "lost"], Run::Ko), special("komaster", &["regions", "player"], Run::Komaster)];
