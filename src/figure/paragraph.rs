//! Words set in centred lines.

use std::ops::Range;

use super::canvas::Canvas;
use super::label::Label;
use super::shape::Point;
use super::spread::largest;

const NO_BREAK_SPACE: char = '\u{a0}';

#[derive(Clone, Debug)]
pub(super) struct Paragraph {
    /// All the words in one label, for a writer that breaks its own lines.
    pub(super) whole: Label,
    /// For each line, the range of bytes that it takes from the text of `whole`.
    lines: Vec<Range<usize>>,
}

impl Paragraph {
    /// Breaks the text at spaces, so that each line takes as many words as fit the width.
    pub(super) fn new(whole: Label, width: f64) -> Self {
        let fits = |bytes: Range<usize>| whole.with_text(&whole.text[bytes]).width() <= width;
        let mut lines: Vec<Range<usize>> = Vec::new();
        let mut start = 0;
        for word in whole.text.split(' ') {
            let end = start + word.len();
            match lines.last_mut() {
                Some(line) if fits(line.start..end) => line.end = end,
                _ => lines.push(start..end),
            }
            // The next word starts after one space.
            start = end + 1;
        }
        Self { whole, lines }
    }

    /// A label for each line. No-break spaces have done their work by now, and become plain ones.
    fn lines(&self) -> impl Iterator<Item = Label> {
        self.lines.iter().map(|bytes| {
            let text = &self.whole.text[bytes.clone()];
            self.whole.with_text(text.replace(NO_BREAK_SPACE, " "))
        })
    }

    pub(super) fn width(&self) -> f64 {
        largest(self.lines().map(|line| line.width()))
    }

    pub(super) fn height(&self) -> f64 {
        self.lines().map(|line| line.height()).sum()
    }

    pub(super) fn paint(&self, canvas: &Canvas, (left, mut top): Point) {
        let width = self.width();
        for line in self.lines() {
            canvas.text_from_corner(&line, (left + (width - line.width()) / 2.0, top));
            top += line.height();
        }
    }
}
