//! A picture of Hackenbush, in which the players take turns to cut the edges of a graph that stands on the ground.
//!
//! Left's edges are solid, Right's are dashed, and those that either may cut are double.
//! An edge has *fallen* once it is cut, or is no longer joined to the ground. A fallen edge is dotted.

mod layout;
mod trees;

use layout::Layout;

use super::{Boards, Size, ink_of};
use crate::figure::canvas::Canvas;
use crate::figure::label::Label;
use crate::figure::legend::{KEY_HEIGHT, KEY_MIDDLE, LINE_SAMPLE_LENGTH, LINE_SAMPLE_WIDTH, SAMPLE_GAP};
use crate::figure::shape::Point;
use crate::figure::sketch::{LineUp, Sketch};
use crate::figure::style::{Ink, Pen};
use crate::rulesets::{Edge, GROUND, Picture};
use crate::solver::Player;
use crate::sorting::Arrange;

/// The pixels over the drawing and under its ground line.
const MARGIN: f64 = 5.0;
/// The shaded ground ends this many pixels above the foot of the picture.
const UNDER_GROUND: f64 = 1.0;
/// The length of an edge, and how far the ground reaches beyond the drawing, as multiples of [`Size::unit`].
const EDGE_LENGTH: f64 = 1.4;
const OVERHANG: f64 = 0.45;
/// A drawing that would be taller than this many pixels gets shorter edges, though never too short to show dashes.
const TALLEST: f64 = 380.0;
const SHORTEST_EDGE: f64 = 15.0;
/// The length of an edge in pixels, in a drawing that stands in a sentence.
const INLINE_EDGE: f64 = 12.0;

pub(super) fn sketch(edges: &[Edge], size: Size) -> Sketch {
    let layout = Layout::of(edges);
    // The layout and its bounds are in edge lengths, with y upward from the ground. In pixels, y runs downward.
    let bounds = layout.reach();
    let pixels_per_edge = edge_length(size, bounds.top);
    let overhang = size.unit() * OVERHANG;
    let width = (bounds.right - bounds.left) * pixels_per_edge + 2.0 * overhang;
    let ground_y = MARGIN + bounds.top * pixels_per_edge;
    let to_pixels = |(x, y): Point| (overhang + (x - bounds.left) * pixels_per_edge, ground_y - y * pixels_per_edge);
    Sketch::new(width, ground_y + MARGIN, |canvas| {
        canvas.rectangle((0.0, ground_y), (width, ground_y + MARGIN - UNDER_GROUND), Ink::SHADE);
        canvas.line(&[(0.0, ground_y), (width, ground_y)], Ink::TEXT, Pen::Rule);
        for (edge, path) in edges.iter().zip(&layout.paths) {
            let path: Vec<Point> = path.iter().copied().map(to_pixels).collect();
            if edge.is_standing {
                draw_edge(canvas, &path, edge.owner);
            } else {
                canvas.line(&path, Ink::RULE, Pen::Dotted);
            }
        }
        let radius = if size == Size::Full { 3.2 } else { 2.3 };
        for vertex in standing_vertices(edges) {
            canvas.dot(to_pixels(layout.vertices[vertex]), radius, Ink::TEXT);
        }
    })
}

/// The length of an edge in pixels, in a drawing that is `height` edges high.
fn edge_length(size: Size, height: f64) -> f64 {
    if size == Size::Inline {
        return INLINE_EDGE;
    }
    let that_fits = TALLEST / height.max(1.0);
    (size.unit() * EDGE_LENGTH).min(that_fits).max(SHORTEST_EDGE)
}

/// The ends of the edges that have not fallen, in order, and without the ground.
fn standing_vertices(edges: &[Edge]) -> Vec<usize> {
    let standing = edges.iter().filter(|edge| edge.is_standing);
    let mut vertices: Vec<usize> = standing.flat_map(|edge| edge.ends).collect();
    vertices.retain(|&vertex| vertex != GROUND);
    vertices.arrange();
    vertices.dedup();
    vertices
}

/// `owner` is the player who may cut it, or `None` if either may.
fn draw_edge(canvas: &Canvas, path: &[Point], owner: Option<Player>) {
    match owner {
        Some(player) => canvas.line(path, Ink::of(player), Pen::of(player)),
        None => {
            // A thin white line over a thick one makes a double line.
            canvas.line(path, ink_of(None), Pen::Heavy);
            canvas.line(path, Ink::PAPER, Pen::Rule);
        }
    }
}

/// A key to each kind of edge that these boards have.
pub(in crate::figure) fn keys<'a>(boards: impl Iterator<Item = &'a Boards>) -> Vec<Sketch> {
    let mut owners = Vec::new();
    for board in boards.flat_map(|boards| &boards.pictures) {
        if let Picture::Edges(edges) = &board.picture {
            owners.extend(edges.iter().map(|edge| edge.owner));
        }
    }
    let kinds =
        [(Some(Player::Left), "Left may cut"), (Some(Player::Right), "Right may cut"), (None, "either may cut")];
    let mut keys = Vec::new();
    for (owner, meaning) in kinds {
        if !owners.contains(&owner) {
            continue;
        }
        let line = [(0.0, KEY_MIDDLE), (LINE_SAMPLE_LENGTH, KEY_MIDDLE)];
        let sample = Sketch::new(LINE_SAMPLE_WIDTH, KEY_HEIGHT, |canvas| draw_edge(canvas, &line, owner));
        let words = Sketch::of_label(&Label::aside(meaning));
        keys.push(Sketch::row(&[sample, words], SAMPLE_GAP, LineUp::Middles));
    }
    keys
}
