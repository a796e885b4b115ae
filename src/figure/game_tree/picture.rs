//! Draws a tree of positions. Left's moves go down to the left, and Right's down to the right.
//!
//! The two positions of a ko stand level, each with its name in a ring, and an arc joins them.

use super::node::{Branch, Node};
use crate::figure::canvas::Canvas;
use crate::figure::flaw::Flaw;
use crate::figure::label::Label;
use crate::figure::legend::{KEY_HEIGHT, LINE_SAMPLE_LENGTH, LINE_SAMPLE_WIDTH, SAMPLE_GAP};
use crate::figure::shape::Point;
use crate::figure::style::{Align, Ink, Pen};
use crate::figure::tile::Tile;
use crate::solver::{Player, Sides};

/// Between neighbouring subtrees.
const GAP: f64 = 12.0;
const NARROWEST_NODE: f64 = 22.0;
/// From the top of the picture to its root.
const TOP_MARGIN: f64 = 6.0;
/// The top margin, and the room for the labels under the lowest leaves.
const VERTICAL_MARGINS: f64 = 33.0;

/// The limits on the distance from one level of the tree down to the next.
const SHORTEST_LEVEL: f64 = 42.0;
const TALLEST_LEVEL: f64 = 72.0;
const TALLEST_KO_LEVEL: f64 = 110.0;
/// Within those limits, the distance is the tree's width divided by this.
const WIDTH_PER_LEVEL: f64 = 7.0;
/// A ko's levels are further apart, since steeper lines keep clear of its rings.
const KO_WIDTH_PER_LEVEL: f64 = 3.5;

const DOT_RADIUS: f64 = 3.0;
/// From a leaf down to the middle of its label.
const LABEL_DROP: f64 = 15.0;
/// A longer label is shortened to about this length.
const LABEL_CHARACTERS: usize = 34;
/// A move that the canonical form drops has a [`Flaw`]. A mark shows the flaw, this fraction of the way down the line.
const FLAW_POSITION: f64 = 0.6;

const LEAST_RING_RADIUS: f64 = 10.0;
const RING_PADDING: f64 = 3.0;
const RING_THICKNESS: f64 = 1.0;
/// A name looks centred in its ring when it is raised a little.
const NAME_RISE: f64 = 0.5;

/// What an arc adds to the gap between the two positions of a ko.
const ARC_GAP: f64 = 42.0;
/// The room over the tree of a ko, for an arc that bends upward.
const ARC_HEADROOM: f64 = 14.0;
const DEEPEST_ARC: f64 = 18.0;
/// Up to that limit, an arc's depth is its width divided by this.
const ARC_WIDTH_PER_DEPTH: f64 = 3.5;
const ARC_SEGMENTS: u32 = 24;
/// From the top of the legend's entry down to the ends of its arc.
const KEY_ARC_TOP: f64 = 6.0;

impl Node {
    /// The picture of the tree that has this node as its root.
    pub(in crate::figure) fn tile(&self) -> Tile<'_> {
        let reach = self.reach();
        let width = reach.left + reach.right;
        // Only the positions of a ko have names.
        let is_ko = !self.name.is_empty();
        let level_height = if is_ko {
            (width / KO_WIDTH_PER_LEVEL).clamp(SHORTEST_LEVEL, TALLEST_KO_LEVEL)
        } else {
            (width / WIDTH_PER_LEVEL).clamp(SHORTEST_LEVEL, TALLEST_LEVEL)
        };
        let headroom = if is_ko { ARC_HEADROOM.max(self.ring_radius()) } else { 0.0 };
        let height = headroom + self.levels_below() as f64 * level_height + VERTICAL_MARGINS;
        Tile::picture(width, height, move |canvas, (left, top)| {
            let root = (left + reach.left, top + headroom + TOP_MARGIN);
            let is_faded = false;
            Painter { canvas, level_height }.draw_tree(self, root, is_faded);
        })
    }

    /// How many levels lie under this node. A ko capture stays on its level.
    fn levels_below(&self) -> usize {
        let mut deepest = 0;
        for branch in self.all_branches() {
            let descent = if branch.is_ko { 0 } else { 1 };
            deepest = deepest.max(descent + branch.to.levels_below());
        }
        deepest
    }

    fn name_label(&self) -> Label {
        Label::new(&self.name).italic()
    }

    fn ring_radius(&self) -> f64 {
        (self.name_label().width() / 2.0 + RING_PADDING).max(LEAST_RING_RADIUS)
    }

    fn leaf_label(&self) -> Label {
        Label::elided(&self.label, LABEL_CHARACTERS)
    }

    /// How far the tree reaches to the left and to the right of this node.
    fn reach(&self) -> Sides<f64> {
        let own_width = self.leaf_label().width().max(NARROWEST_NODE);
        let own_reach = (own_width / 2.0).max(self.ring_radius());
        // The width counts a whole gap for each subtree, but the innermost one starts only half a gap from the node.
        Sides::each(|side| own_reach.max(self.width_of_subtrees(side) - GAP / 2.0))
    }

    /// The width of all of one player's subtrees, with a gap for each. They lie wholly on that player's side.
    fn width_of_subtrees(&self, side: Player) -> f64 {
        let mut width = 0.0;
        for branch in &self.branches[side] {
            let reach = branch.to.reach();
            width += reach.left + reach.right + GAP + branch.arc_gap();
        }
        width
    }
}

impl Branch {
    /// The extra room that the move needs for its arc. Only a ko capture has one.
    fn arc_gap(&self) -> f64 {
        if self.is_ko { ARC_GAP } else { 0.0 }
    }
}

struct Painter<'c> {
    canvas: &'c Canvas,
    level_height: f64,
}

impl Painter<'_> {
    /// Draws a node at this place, with all that follows it. Whatever follows a dominated move is faded.
    fn draw_tree(&self, node: &Node, place: Point, is_faded: bool) {
        for side in Player::BOTH {
            self.draw_moves(node, side, place, is_faded);
        }
        self.draw_node(node, place, is_faded);
    }

    /// Draws one player's moves from a node, and their subtrees, from left to right.
    fn draw_moves(&self, node: &Node, side: Player, (x, y): Point, is_faded: bool) {
        let mut left_edge = match side {
            Player::Left => x + GAP / 2.0 - node.width_of_subtrees(Player::Left),
            Player::Right => x + GAP / 2.0,
        };
        for branch in &node.branches[side] {
            let reach = branch.to.reach();
            // The gap for an arc lies between the subtree and its parent.
            let gap_at_left = if side == Player::Right { branch.arc_gap() } else { 0.0 };
            let child_x = left_edge + gap_at_left + reach.left;
            left_edge += reach.left + reach.right + GAP + branch.arc_gap();
            if branch.is_ko {
                // The arc stands for both the capture and the move that undoes it. It hangs down as it does in books,
                // unless either end has another branch that points toward the other end.
                let parent_has_branch_between = node.branches[side].len() > 1;
                let child_has_branch_between = !branch.to.branches[side.opponent()].is_empty();
                let hangs_down = !parent_has_branch_between && !child_has_branch_between;
                draw_arc(self.canvas, (x, y), child_x, hangs_down);
                self.draw_tree(&branch.to, (child_x, y), is_faded);
            } else {
                self.draw_move_down(branch, side, (x, y), child_x, is_faded);
            }
        }
    }

    /// Draws a move to the next level, and its subtree.
    fn draw_move_down(&self, branch: &Branch, side: Player, (x, y): Point, child_x: f64, is_parent_faded: bool) {
        let child = (child_x, y + self.level_height);
        let is_faded = is_parent_faded || branch.flaw == Some(Flaw::Dominated);
        let ink = if is_faded { Ink::RULE } else { Ink::of(side) };
        self.canvas.line(&[(x, y), child], ink, Pen::of(side));
        if let Some(flaw) = branch.flaw {
            let on_line = (x + FLAW_POSITION * (child_x - x), y + FLAW_POSITION * self.level_height);
            flaw.draw(self.canvas, on_line);
        }
        self.draw_tree(&branch.to, child, is_faded);
    }

    /// Draws a node's dot and its label. A name in a ring covers the dot.
    fn draw_node(&self, node: &Node, (x, y): Point, is_faded: bool) {
        let canvas = self.canvas;
        canvas.dot((x, y), DOT_RADIUS, if is_faded { Ink::RULE } else { Ink::TEXT });
        let label = node.leaf_label().ink(if is_faded { Ink::MUTED } else { Ink::TEXT });
        canvas.text(&label, (x, y + LABEL_DROP), Align::Middle);
        if !node.name.is_empty() {
            canvas.dot((x, y), node.ring_radius(), Ink::TEXT);
            canvas.dot((x, y), node.ring_radius() - RING_THICKNESS, Ink::PAPER);
            canvas.text(&node.name_label(), (x, y - NAME_RISE), Align::Middle);
        }
    }
}

/// Draws a parabola from a point to another at the same height. It hangs down, or else arches up.
fn draw_arc(canvas: &Canvas, (from_x, y): Point, to_x: f64, hangs_down: bool) {
    let depth = ((to_x - from_x).abs() / ARC_WIDTH_PER_DEPTH).min(DEEPEST_ARC);
    let depth = if hangs_down { depth } else { -depth };
    let mut points = Vec::new();
    for segment in 0..=ARC_SEGMENTS {
        let along = f64::from(segment) / f64::from(ARC_SEGMENTS);
        // This is 0 at both ends, and `depth` in the middle.
        let sag = 4.0 * depth * along * (1.0 - along);
        points.push((from_x + along * (to_x - from_x), y + sag));
    }
    canvas.line(&points, Ink::TEXT, Pen::Bold);
}

/// The legend's entry for the arc of a ko.
pub(in crate::figure) fn ko_key() -> Tile<'static> {
    let sample = Tile::picture(LINE_SAMPLE_WIDTH, KEY_HEIGHT, |canvas, (left, top)| {
        let hangs_down = true;
        draw_arc(canvas, (left, top + KEY_ARC_TOP), left + LINE_SAMPLE_LENGTH, hangs_down);
    });
    Tile::row(vec![sample, Label::aside("a ko").into()], SAMPLE_GAP)
}
