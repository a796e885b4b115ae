//! Sets of cells as words, sixteen bits to a row: their connected parts, and their symmetries.

use num_traits::{AsPrimitive, PrimInt, WrappingAdd, WrappingNeg};

pub(super) const COLUMNS: usize = 16;
const FIRST_COLUMN: u128 = u128::MAX / 0xffff;
pub(super) const LAST_COLUMN: u128 = FIRST_COLUMN << (COLUMNS - 1);

/// Four rows or eight.
pub(super) trait Cells: PrimInt + WrappingAdd + WrappingNeg + AsPrimitive<u16> {
    const ROWS: u32;

    /// As much of a pattern as fits.
    fn of(pattern: u128) -> Self;
}

impl Cells for u64 {
    const ROWS: u32 = 4;

    fn of(pattern: u128) -> Self {
        pattern as Self
    }
}

impl Cells for u128 {
    const ROWS: u32 = 8;

    fn of(pattern: u128) -> Self {
        pattern
    }
}

pub(super) fn neighbours<C: Cells>(cells: C) -> C {
    (cells << COLUMNS)
        | (cells >> COLUMNS)
        | ((cells & !C::of(LAST_COLUMN)) << 1)
        | ((cells & !C::of(FIRST_COLUMN)) >> 1)
}

/// The cells that are joined to the first.
pub(super) fn first_part<C: Cells>(cells: C) -> C {
    let (mut part, mut last, open) = (cells & cells.wrapping_neg(), C::zero(), cells & !C::of(LAST_COLUMN));
    while part != last && part != cells {
        // An addition's carry runs along a row, and fills it to the right in one step.
        (last, part) = (part, (part | neighbours(part) | (open.wrapping_add(&(part & open)) ^ open)) & cells);
    }
    part
}

/// The columns in which there is a cell.
fn columns<C: Cells>(cells: C) -> u16 {
    (0..C::ROWS as usize).fold(0, |columns, row| columns | (cells >> (row * COLUMNS)).as_())
}

fn upside_down<C: Cells>(cells: C) -> C {
    let (swapped, low_bytes) = (cells.swap_bytes(), C::of(FIRST_COLUMN * 0xff));
    ((swapped & low_bytes) << 8) | ((swapped >> 8) & low_bytes)
}

/// For no more columns than there are rows: exchanges the off-diagonal blocks of side 1, then 2, then 4.
fn transposed<C: Cells>(cells: C) -> C {
    let exchange = |cells: C, side: usize, upper_right: u128| {
        let distance = side * (COLUMNS - 1);
        let differing = (cells ^ (cells >> distance)) & C::of(upper_right);
        cells ^ differing ^ (differing << distance)
    };
    let cells = exchange(cells, 1, 0xaa * (u128::MAX / 0xffff_ffff));
    let cells = exchange(cells, 2, 0x00cc_00cc * (u128::MAX / u128::from(u64::MAX)));
    if C::ROWS > 4 { exchange(cells, 4, 0x00f0_00f0_00f0_00f0) } else { cells }
}

/// The least of the four reflections of a shape that touches the top and the left.
fn least_reflection<C: Cells>(cells: C, height: u32, width: u32) -> C {
    let (spare_rows, spare_columns) = ((C::ROWS - height) as usize * COLUMNS, COLUMNS - width as usize);
    let mirrored = upside_down(cells.reverse_bits()) >> spare_columns;
    cells.min(mirrored).min(upside_down(cells) >> spare_rows).min(upside_down(mirrored) >> spare_rows)
}

/// One form for all the shifts, reflections and turns of a shape: at least as wide as it is tall.
/// With it comes whether rows have become columns.
pub(super) fn standard_form<C: Cells>(cells: C) -> (C, bool) {
    let used = columns(cells);
    let cells = cells >> ((cells.trailing_zeros() & !15) + used.trailing_zeros()) as usize;
    let (height, width) =
        (C::ROWS - cells.leading_zeros() / 16, u16::BITS - used.leading_zeros() - used.trailing_zeros());
    let upright = if height <= width { least_reflection(cells, height, width) } else { C::max_value() };
    let turned = if height >= width { least_reflection(transposed(cells), width, height) } else { C::max_value() };
    (upright.min(turned), turned < upright)
}
