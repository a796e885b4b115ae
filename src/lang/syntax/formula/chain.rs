//! Cuts a statement such as `a = b < c` at its relations, and takes the units and remarks off the *sides* between them.
//!
//! A *unit* says what a number counts, as in `2 \text{ points}`. A *remark* follows the mathematics and is no part of
//! it, as in `G = 0 \text{ by symmetry}`.
//!
//! A node's *depth* is how many pairs of brackets stand around it. A bracket's own pair is not counted.

use super::marks;
use super::node::{Node, Shape, Sign, any_within, are_digits, depths, has_relation, trimmed};
use super::remark::{self, Remark};

/// There is one more side than there are signs.
pub(super) struct Chain<'a> {
    pub(super) sides: Vec<Vec<Node<'a>>>,
    pub(super) signs: Vec<Sign>,
}

impl<'a> Chain<'a> {
    pub(super) fn of(nodes: &[Node<'a>]) -> Self {
        let mut written_sides = Vec::new();
        let mut signs = Vec::new();
        let mut start = 0;
        for (place, depth) in depths(nodes).into_iter().enumerate() {
            if depth == 0
                && let Shape::Relation(sign) = nodes[place].shape
            {
                written_sides.push(&nodes[start..place]);
                signs.push(sign);
                start = place + 1;
            }
        }
        written_sides.push(&nodes[start..]);
        // `1 \text{ stone} = 2 \text{ points}` is no equation of numbers, so it keeps its words and is not read.
        let keeps_words = has_mixed_units(&written_sides);
        let mut sides = Vec::new();
        for (place, side) in written_sides.into_iter().enumerate() {
            let follows_relation = place > 0;
            sides.push(if keeps_words { side.to_vec() } else { without_words(side, follows_relation) });
        }
        Self { sides, signs }
    }
}

/// Whether the sides name more than one unit. A word that starts a side is no unit.
fn has_mixed_units(sides: &[&[Node<'_>]]) -> bool {
    let mut units = Vec::new();
    for node in sides.iter().flat_map(|side| side.iter().skip(1)) {
        if let Shape::Text(text) = &node.shape
            && Remark::of(text) == Remark::Unit
        {
            units.push(remark::unit(text));
        }
    }
    units.dedup();
    units.len() > 1
}

/// The side without its units, and without a remark at its end.
fn without_words<'a>(side: &[Node<'a>], follows_relation: bool) -> Vec<Node<'a>> {
    let mut side = trimmed(side);
    // Only a side that follows a relation can end in a remark. In `G \text{ doubled} = 0` the word says what is done
    // to `G`, and dropping it would leave a different claim.
    if follows_relation {
        side = without_remark(side);
    }
    let mut kept: Vec<Node<'a>> = Vec::new();
    for node in side {
        let follows_value = trimmed(&kept).last().is_some_and(|last| !last.is_operator());
        let is_unit = matches!(&node.shape, Shape::Text(text) if Remark::of(text) == Remark::Unit);
        if is_unit && follows_value {
            kept.push(Node { shape: Shape::Space, span: node.span });
        } else {
            kept.push(node.clone());
        }
    }
    trimmed(&kept).to_vec()
}

/// The side without any remark at its end. A remark is bare words, or stands in parentheses.
fn without_remark<'n, 'a>(side: &'n [Node<'a>]) -> &'n [Node<'a>] {
    let remark_start = if side.last().is_some_and(Node::closes) {
        bracketed_remark_start(side)
    } else {
        let last_mathematics = side.iter().rposition(|node| !node.is_text() && !node.is_blank());
        last_mathematics.map(|place| place + 1)
    };
    let Some(remark_start) = remark_start else { return side };
    let mathematics = trimmed(&side[..remark_start]);
    // Words after an operator, as in `2 + \text{rest}`, are an operand, and so are kept.
    let ends_in_value = mathematics.last().is_some_and(|last| !last.is_operator());
    if ends_in_value { mathematics } else { side }
}

/// The index of the `(` that opens a remark at the end of the side, which must end in a closing bracket.
/// Such a remark is words, as in `(\text{by symmetry})`, or a label after a space, as in `\; (2)`.
fn bracketed_remark_start(side: &[Node<'_>]) -> Option<usize> {
    let close = side.len() - 1;
    // The two brackets are at depth 0 and all between them is deeper, so the opener is the nearest node at depth 0.
    let open = depths(side)[..close].iter().rposition(|&depth| depth == 0)?;
    let inner = &side[open + 1..close];
    let is_label = open > 0 && side[open - 1].is_blank() && are_digits(inner);
    let starts_with_text = inner.first().is_some_and(Node::is_text);
    // Brackets that hold a star, an arrow or a bar, as `(\text{plus } *)` does, may be a part of the side's game.
    let may_hold_game = || any_within(inner, &|node| node.is_game_mark());
    let is_words = starts_with_text && !may_hold_game();
    if side[open].is("(") && (is_label || is_words) { Some(open) } else { None }
}

/// The inside of a statement that only wraps other statements. There are three such wrappers: a table, brackets around
/// a table, and parentheses around a relation, as in `(a = b)`. Any other statement gives `None`.
pub(super) fn enclosed_statements<'a>(nodes: &[Node<'a>]) -> Option<Vec<Node<'a>>> {
    // `marks::combine` turns symbols into relations and separators. It does not look into tables, and it passes over
    // punctuation in brackets. So it must be run on the inside once the wrapper is off.
    let inner = match nodes {
        [Node { shape: Shape::Table(body), .. }] => return Some(with_cells_apart(marks::combine(body.clone()))),
        [open, inner @ .., close] if open.opens() && close.closes() => trimmed(inner),
        _ => return None,
    };
    // Only the two outer brackets are at depth 0, unlike in `(a) + (b)`.
    let is_one_pair = depths(nodes).iter().filter(|&&depth| depth == 0).count() == 2;
    let is_table = matches!(inner, [Node { shape: Shape::Table(_), .. }]);
    let is_relation_in_parentheses = nodes[0].is("(") && has_relation(inner);
    let is_wrapper = is_one_pair && (is_table || is_relation_in_parentheses);
    if is_wrapper { Some(marks::combine(inner.to_vec())) } else { None }
}

/// Puts a separator before each cell that follows a value in its row, starts with a minus, and has a relation.
/// Without that, the two cells of `1 & -2 = -2` would be joined into the false claim `1 - 2 = -2`.
fn with_cells_apart(body: Vec<Node<'_>>) -> Vec<Node<'_>> {
    let mut nodes: Vec<Node<'_>> = Vec::new();
    for cell in body.split_inclusive(|node| matches!(node.shape, Shape::ColumnBreak | Shape::RowBreak)) {
        let follows_value = trimmed(&nodes).last().is_some_and(|last| !last.is_operator() && !last.is_relation());
        let is_in_same_row = nodes.last().is_some_and(|last| matches!(last.shape, Shape::ColumnBreak));
        if follows_value && is_in_same_row && cell[0].is("-") && has_relation(cell) {
            nodes.push(Node { shape: Shape::Separator, span: cell[0].span });
        }
        nodes.extend_from_slice(cell);
    }
    nodes
}
