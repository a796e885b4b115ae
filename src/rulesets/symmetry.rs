//! One standard form for a board and all its shifts, reflections and rotations, so that they are solved only once.
//!
//! A board is given as *layers*: sets of cells, such as the empty ones, or each player's pieces.

use super::bitboard::{Bounds, Cells, Extent, Layout, each_layer, transposed, union};

/// How to get the board on which the players have changed places. Its value is the negative of the board's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Negation {
    /// Both players have the same moves.
    Needless,
    /// The board is *transposed*, which means that its rows become its columns.
    ByTransposing,
    /// Left's layer and Right's change places. This is done by reversing the list of layers.
    BySwappingLayers,
}

#[derive(Clone, Copy)]
pub(super) struct Standard<C, const N: usize> {
    pub(super) layers: [C; N],
    /// Whether these layers are worth the negative of the board.
    pub(super) is_negated: bool,
}

impl<C: Cells, const N: usize> Standard<C, N> {
    /// The one whose layers come first in the order of numbers. Any fixed order would do.
    #[inline]
    fn lesser(self, other: Self) -> Self {
        // As in a dictionary, the first layer that differs must decide. The loop runs backward, and each layer that
        // differs overwrites the verdict, so the first such layer has the last word.
        let mut is_other_less = false;
        for layer in (0..N).rev() {
            if other.layers[layer] != self.layers[layer] {
                is_other_less = other.layers[layer] < self.layers[layer];
            }
        }
        if is_other_less { other } else { self }
    }
}

/// The standard form of a board, which must not be empty.
///
/// A board can be transposed only if the `layout` stores the cells as eight rows of eight. In such a layout, the
/// standard form is at least as wide as it is high.
#[inline]
pub(super) fn standard_form<C: Cells, const N: usize>(
    layout: &Layout<C>,
    layers: [C; N],
    negation: Negation,
) -> Standard<C, N> {
    let Bounds { shift, extent } = layout.bounds(union(layers));
    let layers = each_layer(layers, |cells| cells >> shift);
    let can_transpose = layout.is_square();
    let is_wide = extent.width > extent.height;
    if !can_transpose || is_wide {
        return least_reflection(layout, layers, extent, negation);
    }

    let transposed_extent = Extent { height: extent.width, width: extent.height };
    let mut least_transposed = least_reflection(layout, each_layer(layers, transposed), transposed_extent, negation);
    if negation == Negation::ByTransposing {
        least_transposed.is_negated = true;
    }
    let is_tall = extent.height > extent.width;
    if is_tall {
        return least_transposed;
    }

    // The board is just as wide as it is high, so the standard form may be transposed or not.
    least_reflection(layout, layers, extent, negation).lesser(least_transposed)
}

/// The least of the four reflections of a board that touches the top and the left. If swapping the layers negates the
/// board, those four swapped are tried too.
#[inline(always)]
fn least_reflection<C: Cells, const N: usize>(
    layout: &Layout<C>,
    layers: [C; N],
    extent: Extent,
    negation: Negation,
) -> Standard<C, N> {
    let flipped = each_layer(layers, |cells| layout.upside_down(cells, extent));
    let half_turned = each_layer(layers, |cells| layout.half_turned(cells, extent));
    // A flip and a half turn, in either order, give the mirror image. Use whichever is quicker in this layout.
    let mirrored = if layout.is_square() {
        each_layer(half_turned, |cells| layout.upside_down(cells, extent))
    } else {
        each_layer(flipped, |cells| layout.half_turned(cells, extent))
    };
    let mut least = Standard { layers, is_negated: false };
    for reflection in [layers, flipped, half_turned, mirrored] {
        least = least.lesser(Standard { layers: reflection, is_negated: false });
        if negation == Negation::BySwappingLayers {
            let mut players_swapped = reflection;
            players_swapped.reverse();
            least = least.lesser(Standard { layers: players_swapped, is_negated: true });
        }
    }
    least
}
