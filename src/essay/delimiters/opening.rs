//! What a dollar sign or a backslash in the prose turns out to be.

use std::ops::Range;

pub(in crate::essay) enum Opening {
    /// The offsets count from the opening delimiter. `content` leaves the delimiters out, and `end` is past them.
    Formula { content: Range<usize>, end: usize, is_display: bool },
    /// Not a formula, though the next `length` bytes seem meant for one.
    Faulty { length: usize, problem: &'static str, help: &'static str },
    /// Plain prose, such as a price.
    Text,
}
