//! Heaps of counters, as in Nim. The number of counters is written beneath each heap.

use super::{RIM, Size, empty_board};
use crate::figure::label::Label;
use crate::figure::sketch::{LineUp, Sketch};
use crate::figure::style::{Ink, Pen};

/// Any further heaps are only counted.
const MOST_HEAPS: usize = 40;
/// The most counters in one column of a heap.
const COLUMN_HEIGHT: u64 = 5;
const INLINE_COLUMN_HEIGHT: u64 = 1;

// As multiples of `Size::unit`, which is the side of a board's square in pixels.
const HEAP_GAP: f64 = 0.45;
/// The *pitch* is the distance between the centres of two neighbouring counters.
const PITCH: f64 = 0.48;

// As multiples of the pitch.
const COUNTER_RADIUS: f64 = 0.42;
/// From the floor up to the centre of the lowest counter.
const LOWEST_CENTRE: f64 = 0.58;
const MOUND_HALF_WIDTH: f64 = 1.5;
const INLINE_MOUND_HALF_WIDTH: f64 = 0.6;

/// A heap with too many counters to draw is a triangular *mound*. This is its height, as a multiple of half its width.
const MOUND_STEEPNESS: f64 = 1.7;
/// The pixels that are left over the highest counter.
const HEADROOM: f64 = 1.0;
/// The pixels between a mound and its number, in a sentence.
const INLINE_NUMBER_GAP: f64 = 1.0;

/// A row of heaps, with this many counters in each.
pub(super) fn sketch(counts: &[u64], size: Size) -> Sketch {
    if counts.is_empty() {
        return empty_board(size);
    }
    let mut heaps: Vec<Sketch> = counts.iter().take(MOST_HEAPS).map(|&count| heap(count, size)).collect();
    if counts.len() > MOST_HEAPS {
        let more = Label::aside(format!("and {} more", counts.len() - MOST_HEAPS));
        heaps.push(Sketch::of_label(&more));
    }
    let line_up = if size == Size::Inline { LineUp::Middles } else { LineUp::Feet };
    Sketch::row(&heaps, size.unit() * HEAP_GAP, line_up)
}

/// One heap. In a sentence its counters lie in one row, and have no number under them.
fn heap(count: u64, size: Size) -> Sketch {
    let most_counters = match size {
        Size::Full => 50,
        Size::Small => 30,
        Size::Inline => 12,
    };
    let shows_counters = count <= most_counters;
    let pitch = size.unit() * PITCH;
    let font_size = if size == Size::Full { 12.5 } else { 11.0 };
    let number = Sketch::of_label(&Label::aside(count).size(font_size));
    if size == Size::Inline {
        if shows_counters && count > 0 {
            return counters(count, INLINE_COLUMN_HEIGHT, pitch);
        }
        // A heap that is too large, or is empty, is a small mound beside its number.
        return Sketch::row(&[mound(pitch * INLINE_MOUND_HALF_WIDTH), number], INLINE_NUMBER_GAP, LineUp::Middles);
    }
    let pile = if shows_counters { counters(count, COLUMN_HEIGHT, pitch) } else { mound(pitch * MOUND_HALF_WIDTH) };
    let gap = 0.0;
    pile.over(&number, gap)
}

/// Counters on a line. They fill columns of this height from the left, each from its foot.
fn counters(count: u64, column_height: u64, pitch: f64) -> Sketch {
    let columns = count.div_ceil(column_height).max(1);
    let rows = count.min(column_height);
    // `RIM` is a margin in pixels, which leaves room for a line along the sketch's edge.
    let width = columns as f64 * pitch + 2.0 * RIM;
    // This is the y of the line that they stand on, measured down from the top.
    let floor = rows as f64 * pitch + HEADROOM;
    Sketch::new(width, floor + RIM, |canvas| {
        for counter in 0..count {
            let column = counter / column_height;
            let row = counter % column_height;
            let x = RIM + (column as f64 + 0.5) * pitch;
            let y = floor - (row as f64 + LOWEST_CENTRE) * pitch;
            canvas.dot((x, y), pitch * COUNTER_RADIUS, Ink::TEXT);
        }
        canvas.line(&[(0.0, floor), (width, floor)], Ink::RULE, Pen::Rule);
    })
}

/// A triangle, which stands for more counters than can be counted by eye.
fn mound(half_width: f64) -> Sketch {
    let floor = RIM + MOUND_STEEPNESS * half_width;
    let peak = (RIM + half_width, RIM);
    Sketch::new(2.0 * (half_width + RIM), floor + RIM, |canvas| {
        canvas.polygon(&[(RIM, floor), peak, (RIM + 2.0 * half_width, floor)], Ink::MUTED);
    })
}
