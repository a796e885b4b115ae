//! The marks, labels, arrows and territories of a *record*, which is a game of Go saved in the SGF format.
//!
//! A record is made of *properties*, such as `CR[aa]`, which circles the point `aa`. A player's *territory* is the
//! points that the player has surrounded.
//!
//! `size.index(point, property)` gives a point's index on the diagram. The property is passed only to place the error
//! for a point that lies off the board.

use sgf_parse::go::{Point, Prop};

use super::record::{Property, Size};
use crate::diagnostic::Diagnostic;
use crate::rulesets::go::{Arrow, Diagram, Mark};
use crate::solver::Sides;
use crate::sorting::Arrange;

/// The properties that [`apply`] reads: circles, squares, triangles, crosses, selected points, labels, arrows, lines,
/// and Black's and White's territory.
const NAMES: [&str; 10] = ["CR", "SQ", "TR", "MA", "SL", "LB", "AR", "LN", "TB", "TW"];

/// Adds what a property marks to the diagram, or to the territories. Other properties are passed over.
pub(super) fn apply(
    property: &Property,
    size: Size,
    diagram: &mut Diagram,
    territory: &mut Sides<Vec<usize>>,
) -> Result<(), Diagnostic> {
    let (points, mark) = match &property.value {
        Prop::CR(points) => (points, Mark::Circle),
        Prop::SQ(points) | Prop::SL(points) => (points, Mark::Square),
        Prop::TR(points) => (points, Mark::Triangle),
        Prop::MA(points) => (points, Mark::Cross),
        Prop::TB(points) | Prop::TW(points) => {
            // Black is Left.
            let is_blacks = matches!(property.value, Prop::TB(_));
            let owned = if is_blacks { &mut territory.left } else { &mut territory.right };
            owned.extend(size.indices(points, property)?);
            return Ok(());
        }
        Prop::AR(pairs) | Prop::LN(pairs) => return add_arrows(pairs.iter().copied(), property, size, diagram),
        Prop::LB(labels) => {
            let labels = labels.iter().map(|(point, text)| (*point, text.to_string()));
            return add_labels(labels.collect(), property, size, diagram);
        }
        // The parser could not read the value. That is an error only in a property that is read here, and not empty.
        Prop::Invalid(name, _) if NAMES.contains(&name.as_str()) && !property.is_blank() => {
            return Err(property.unreadable());
        }
        _ => return Ok(()),
    };
    for point in size.indices(points, property)? {
        diagram.set_mark(point, mark);
    }
    Ok(())
}

/// `AR` gives arrows, and `LN` plain lines.
fn add_arrows(
    pairs: impl Iterator<Item = (Point, Point)>,
    property: &Property,
    size: Size,
    diagram: &mut Diagram,
) -> Result<(), Diagnostic> {
    let has_head = matches!(property.value, Prop::AR(_));
    for (from, to) in pairs {
        diagram.arrows.insert(Arrow { from: size.index(from, property)?, to: size.index(to, property)?, has_head });
    }
    Ok(())
}

fn add_labels(
    mut labels: Vec<(Point, String)>,
    property: &Property,
    size: Size,
    diagram: &mut Diagram,
) -> Result<(), Diagnostic> {
    // The parser gives them in no order. They are sorted so that, if a point has two, the same one always wins.
    labels.arrange_by(|(_, text), (_, other)| text.cmp(other));
    for (point, text) in labels {
        if text.contains(char::REPLACEMENT_CHARACTER) {
            let error = Diagnostic::error("a label here is not in the encoding that the file declares");
            return Err(error.at(property.span).help("correct the file's `CA[…]`"));
        }
        diagram.set_label(size.index(point, property)?, text.trim());
    }
    Ok(())
}
