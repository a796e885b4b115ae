//! Words set in centred lines.

use std::ops::Range;

use super::canvas::Canvas;
use super::label::Label;
use super::shape::Point;

#[derive(Clone, Debug)]
pub(super) struct Paragraph {
    /// All the words in one label, for a writer that breaks its own lines.
    pub(super) whole: Label,
    /// The bytes of the text that each line holds.
    lines: Vec<Range<usize>>,
}

impl Paragraph {
    /// Each line takes as many words as fit the width. No line ends at a no-break space.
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
            start = end + 1;
        }
        Self { whole, lines }
    }

    fn lines(&self) -> impl Iterator<Item = Label> {
        self.lines.iter().map(|line| self.whole.with_text(self.whole.text[line.clone()].replace('\u{a0}', " ")))
    }

    pub(super) fn width(&self) -> f64 {
        self.lines().map(|line| line.width()).fold(0.0, f64::max)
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
