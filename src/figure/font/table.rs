//! Reads a table of glyphs.
//!
//! A table has three parts. Every number is little-endian, and a *word* has 32 bits.
//!
//! 1. One word gives the number of glyphs.
//! 2. Each glyph has an entry, in the order of the characters. An entry is three words: the character, its *advance*
//!    (the width that it takes up in a line), and the offset in bytes of its outline within the third part.
//! 3. Each outline is a run of 16-bit numbers. A *verb* is a number that stands for a drawing command, such as
//!    `LINE`. Each verb is followed by the x and y of each point that the command needs.

/// A table measures advances and outlines in these units.
pub(in crate::figure) const UNITS_PER_EM: f64 = 1000.0;

/// The verbs of an outline.
pub(super) const MOVE: i16 = 0;
pub(super) const LINE: i16 = 1;
pub(super) const CURVE: i16 = 2;
pub(super) const CLOSE: i16 = 3;
pub(super) const END: i16 = 4;

const WORD_BYTES: usize = 4;
const ENTRY_BYTES: usize = 3 * WORD_BYTES;

pub(super) struct Table {
    entries: &'static [[u8; ENTRY_BYTES]],
    outlines: &'static [u8],
}

impl Table {
    pub(super) const fn new(bytes: &'static [u8]) -> Self {
        let (count, rest) = bytes.split_first_chunk::<WORD_BYTES>().expect("a table starts with its length");
        let (entries, outlines) = rest.split_at(u32::from_le_bytes(*count) as usize * ENTRY_BYTES);
        Self { entries: entries.as_chunks().0, outlines }
    }

    #[inline]
    pub(super) fn glyph(&self, c: char) -> Option<Glyph> {
        let entry = self.ascii_entry(c).or_else(|| self.search(c))?;
        Some(Glyph {
            advance: f64::from(entry.advance) / UNITS_PER_EM,
            outline: &self.outlines[entry.outline_start as usize..],
        })
    }

    /// Finds an ASCII character with no search, since a site measures millions of them.
    /// A table starts with those, from the space on.
    #[inline]
    fn ascii_entry(&self, c: char) -> Option<Entry> {
        let place = u32::from(c).checked_sub(u32::from(' '))?;
        let entry = Entry::read(self.entries.get(place as usize)?);
        (entry.character == u32::from(c)).then_some(entry)
    }

    fn search(&self, c: char) -> Option<Entry> {
        let place = self.entries.binary_search_by_key(&u32::from(c), |entry| Entry::read(entry).character).ok()?;
        Some(Entry::read(&self.entries[place]))
    }
}

struct Entry {
    character: u32,
    advance: u32,
    outline_start: u32,
}

impl Entry {
    fn read(bytes: &[u8; ENTRY_BYTES]) -> Self {
        let (words, _) = bytes.as_chunks::<WORD_BYTES>();
        Self {
            character: u32::from_le_bytes(words[0]),
            advance: u32::from_le_bytes(words[1]),
            outline_start: u32::from_le_bytes(words[2]),
        }
    }
}

/// A character in one of the fonts.
pub(in crate::figure) struct Glyph {
    /// From its start to the start of the next, in ems.
    pub(in crate::figure) advance: f64,
    /// Its outline, followed by all the later ones in the table. The verb `END` shows where it stops.
    outline: &'static [u8],
}

/// An x and a y, with y upward from the baseline. An em is [`UNITS_PER_EM`] long.
type Point = (f32, f32);

/// One piece of an outline.
#[derive(Debug, PartialEq)]
pub(in crate::figure) enum Segment {
    MoveTo(Point),
    LineTo(Point),
    /// A cubic Bézier curve: its two control points, and its end.
    CurveTo([Point; 3]),
    Close,
}

impl Glyph {
    pub(in crate::figure) fn outline(&self) -> Vec<Segment> {
        let mut numbers = Numbers(self.outline);
        let mut segments = Vec::new();
        loop {
            segments.push(match numbers.take() {
                MOVE => Segment::MoveTo(numbers.point()),
                LINE => Segment::LineTo(numbers.point()),
                CURVE => Segment::CurveTo([numbers.point(), numbers.point(), numbers.point()]),
                CLOSE => Segment::Close,
                verb => {
                    debug_assert_eq!(verb, END);
                    return segments;
                }
            });
        }
    }
}

/// The numbers of an outline that are still to be read.
struct Numbers(&'static [u8]);

impl Numbers {
    fn take(&mut self) -> i16 {
        let (number, rest) = self.0.split_first_chunk().expect("every outline has an end");
        self.0 = rest;
        i16::from_le_bytes(*number)
    }

    fn point(&mut self) -> Point {
        (self.take().into(), self.take().into())
    }
}
