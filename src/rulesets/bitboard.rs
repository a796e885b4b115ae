//! Sets of cells as the bits of one word, row after row from the lowest bit: their neighbours and their reflections.

use std::hash::Hash;

use num_traits::{PrimInt, WrappingNeg};

/// The width at which a 64-bit word is a square, so that it can be reflected in its diagonal.
pub(super) const SQUARE: usize = 8;

/// A set of cells.
pub(crate) trait Cells: PrimInt + WrappingNeg + Hash + 'static {
    const BITS: usize;

    /// As much of a pattern as fits.
    fn of(pattern: u128) -> Self;

    #[inline]
    fn is_empty(self) -> bool {
        self.is_zero()
    }

    #[inline]
    fn count(self) -> i16 {
        self.count_ones() as i16
    }

    #[inline]
    fn meets(self, other: Self) -> bool {
        !(self & other).is_zero()
    }

    /// The set of just the first cell, which is the lowest bit.
    #[inline]
    fn first(self) -> Self {
        self & self.wrapping_neg()
    }

    /// Each cell as a set of its own.
    #[inline]
    fn each(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let cell = self.first();
            self = self ^ cell;
            if cell.is_zero() { None } else { Some(cell) }
        })
    }
}

impl Cells for u64 {
    const BITS: usize = 64;

    fn of(pattern: u128) -> Self {
        pattern as Self
    }
}

impl Cells for u128 {
    const BITS: usize = 128;

    fn of(pattern: u128) -> Self {
        pattern
    }
}

/// The cells that are in any of a board's layers. A *layer* is the set of cells of one kind, such as the empty ones.
#[inline]
pub(super) fn union<C: Cells, const N: usize>(layers: [C; N]) -> C {
    layers.into_iter().fold(C::zero(), |all, layer| all | layer)
}

/// The same as `layers.map(change)`, which the compiler would leave as a call in the solver's innermost loop.
#[inline(always)]
pub(super) fn each_layer<C: Cells, const N: usize>(mut layers: [C; N], change: impl Fn(C) -> C) -> [C; N] {
    for layer in &mut layers {
        *layer = change(*layer);
    }
    layers
}

/// How the bits of a word are cut into rows.
#[derive(Clone, Copy)]
pub(crate) struct Layout<C> {
    width: usize,
    first_row: C,
    first_column: C,
    last_column: C,
}

/// How many rows and columns a shape takes up.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub(super) height: usize,
    pub(super) width: usize,
}

pub(super) struct Bounds {
    /// How many bits the shape must be shifted by, to touch the top and the left.
    pub(super) shift: usize,
    pub(super) extent: Extent,
}

impl<C: Cells> Layout<C> {
    /// The width must be less than the word's.
    pub(super) fn new(width: usize) -> Self {
        let mut first_column = C::zero();
        for start in (0..C::BITS).step_by(width) {
            first_column = first_column | (C::one() << start);
        }
        let first_row = (C::one() << width) - C::one();
        Self { width, first_row, first_column, last_column: first_column << (width - 1) }
    }

    #[inline]
    pub(super) fn up(&self, cells: C) -> C {
        cells >> self.width
    }

    #[inline]
    pub(super) fn down(&self, cells: C) -> C {
        cells << self.width
    }

    #[inline]
    pub(super) fn left(&self, cells: C) -> C {
        (cells & !self.first_column) >> 1
    }

    #[inline]
    pub(super) fn right(&self, cells: C) -> C {
        (cells & !self.last_column) << 1
    }

    /// One step, of at most a row down and a column across.
    #[inline]
    pub(super) fn step(&self, cells: C, (down, across): (isize, isize)) -> C {
        let cells = match across {
            -1 => self.left(cells),
            1 => self.right(cells),
            _ => cells,
        };
        match down {
            -1 => self.up(cells),
            1 => self.down(cells),
            _ => cells,
        }
    }

    /// The cells that share a side with one of these.
    #[inline]
    pub(super) fn neighbours(&self, cells: C) -> C {
        self.up(cells) | self.down(cells) | self.left(cells) | self.right(cells)
    }

    /// These cells, and those that are a king's move away.
    #[inline]
    pub(super) fn surroundings(&self, cells: C) -> C {
        let wide = cells | self.left(cells) | self.right(cells);
        wide | self.up(wide) | self.down(wide)
    }

    /// The cells of one column, counted from 0.
    pub(super) fn column(&self, column: usize) -> C {
        self.first_column << column
    }

    /// Whether the word is eight rows of eight.
    #[inline]
    pub(super) fn is_square(&self) -> bool {
        C::BITS == SQUARE * SQUARE && self.width == SQUARE
    }

    /// The smallest rectangle around a shape, which must not be empty.
    #[inline(always)]
    pub(super) fn bounds(&self, cells: C) -> Bounds {
        let last_cell = C::BITS - 1 - cells.leading_zeros() as usize;
        let top = self.row_of(cells.trailing_zeros() as usize);
        let height = self.row_of(last_cell) - top + 1;
        let columns = self.projected_on_first_row(cells);
        let left = columns.trailing_zeros() as usize;
        let width = C::BITS - columns.leading_zeros() as usize - left;
        Bounds { shift: top * self.width + left, extent: Extent { height, width } }
    }

    /// Dividing by a constant is much faster.
    #[inline]
    fn row_of(&self, cell: usize) -> usize {
        if self.is_square() { cell / SQUARE } else { cell / self.width }
    }

    /// The cells of the first row that have one of these in their column.
    #[inline(always)]
    fn projected_on_first_row(&self, mut cells: C) -> C {
        if self.is_square() {
            // Each pass lays one half of the rows over the other.
            for rows in [4, 2, 1] {
                cells = cells | (cells >> (rows * SQUARE));
            }
            return cells & self.first_row;
        }
        let mut overlaid = C::zero();
        while !cells.is_empty() {
            overlaid = overlaid | cells;
            cells = self.up(cells);
        }
        overlaid & self.first_row
    }

    /// The shape must touch the top and the left.
    #[inline(always)]
    pub(super) fn upside_down(&self, cells: C, extent: Extent) -> C {
        if self.is_square() {
            // Each row is one byte.
            return cells.swap_bytes() >> ((SQUARE - extent.height) * SQUARE);
        }
        let mut flipped = C::zero();
        let mut rest = cells;
        for _ in 0..extent.height {
            flipped = self.down(flipped) | (rest & self.first_row);
            rest = self.up(rest);
        }
        flipped
    }

    /// The shape must touch the top and the left.
    #[inline]
    pub(super) fn half_turned(&self, cells: C, extent: Extent) -> C {
        let bits_in_use = (extent.height - 1) * self.width + extent.width;
        // Reversing the bits turns the shape, and leaves it at the far end of the word.
        cells.reverse_bits() >> (C::BITS - bits_in_use)
    }
}

/// A square layout's rows as columns.
///
/// Each pass cuts the board into squares, and swaps the upper right quarter of each with its lower left quarter.
/// The quarters are first 1 by 1, then 2 by 2, and then 4 by 4.
#[inline]
pub(super) fn transposed<C: Cells>(mut cells: C) -> C {
    for (side, upper_right_quarters) in [(1, 0x00aa_00aa_00aa_00aa), (2, 0x0000_cccc_0000_cccc), (4, 0xf0f0_f0f0)] {
        // A cell swaps with the one `side` rows down and `side` columns to the left, which is this many bits on.
        let distance = side * SQUARE - side;
        // Swapping two bits changes nothing if they are equal, and flips both if they differ.
        let differing = (cells ^ (cells >> distance)) & C::of(upper_right_quarters);
        cells = cells ^ differing ^ (differing << distance);
    }
    cells
}
