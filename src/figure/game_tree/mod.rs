//! The figure of a game's tree as the author wrote it, beside the tree of its canonical form.
//!
//! A move's *flaw* is why the canonical form does not keep it. It is *dominated* if the player has another that is at
//! least as good, and *reversible* if the opponent has an answer that leaves the player no better off than before.

mod node;
mod picture;

pub(crate) use node::{Branch, Node};
pub(super) use picture::ko_key;

use super::drawing::Drawing;
use super::flaw::Flaw;
use super::label::{Label, elided};
use super::legend::{KEY_GAP, player_keys};
use super::style::Align::Start;
use super::style::Ink;
use super::table::Table;
use super::tile::{Gaps, PAGE_WIDTH, Tile};
use crate::solver::{Player, Sides};

// Gaps and sizes are in pixels.
const GAP_OVER_KEYS: f64 = 10.0;
const GAP_OVER_VALUE: f64 = 2.0;
const ROOM_OVER_PLUS: f64 = 14.0;
/// The value, and each game in the table of moves, are shortened to about these lengths.
const VALUE_CHARACTERS: usize = 60;
const MOVE_CHARACTERS: usize = 70;

pub(crate) struct GameTree {
    /// One tree, or one for each summand, or none if the game was not written out.
    pub(crate) written: Vec<Node>,
    /// If the game is a sum, each player's moves in it.
    pub(crate) first_moves: Option<Sides<Vec<Branch>>>,
    pub(crate) canonical: Node,
    /// The canonical form as text.
    pub(crate) value: String,
}

impl GameTree {
    pub(crate) fn draw(&self) -> Drawing {
        let mut panels = Vec::new();
        if !self.written.is_empty() {
            panels.push(self.as_written().headed("As written"));
        }
        if let Some(moves) = &self.first_moves {
            panels.push(Tile::from(table_of_moves(moves)).headed("The moves in the sum"));
        }
        panels.push(self.canonical_form().headed("Canonical form"));
        let panels = Tile::wrap(panels, PAGE_WIDTH, Gaps { across: 48.0, down: 16.0 });
        let tile = Tile::stack(vec![panels, Tile::panels(self.keys(), KEY_GAP)], GAP_OVER_KEYS);
        Drawing::new(format!("The game tree of {}", self.value), self.description(), tile)
    }

    /// The written trees, with a plus sign between each two.
    fn as_written(&self) -> Tile<'_> {
        let mut summands = Vec::new();
        for tree in &self.written {
            if !summands.is_empty() {
                let plus = Label::new("+").size(20.0);
                summands.push(Tile::stack(vec![Tile::space(0.0, ROOM_OVER_PLUS), plus.into()], 0.0));
            }
            summands.push(tree.tile());
        }
        Tile::wrap(summands, PAGE_WIDTH, Gaps { across: 14.0, down: 8.0 })
    }

    /// The canonical tree, over its value as text. A tree that is a single leaf shows its value already.
    fn canonical_form(&self) -> Tile<'_> {
        let mut parts = vec![self.canonical.tile()];
        if !self.canonical.has_label() {
            parts.push(Label::new(format!("= {}", elided(&self.value, VALUE_CHARACTERS))).into());
        }
        Tile::stack(parts, GAP_OVER_VALUE)
    }

    /// The entries of the legend: one for each player's moves, and one for each flaw that a written tree shows.
    fn keys(&self) -> Vec<Tile<'static>> {
        let mut keys = player_keys("moves");
        for flaw in [Flaw::Dominated, Flaw::Reversible] {
            if self.written.iter().any(|tree| tree.has_flaw(flaw)) {
                keys.push(flaw.key());
            }
        }
        keys
    }

    fn description(&self) -> String {
        let mut sentences = Vec::new();
        if !self.written.is_empty() {
            let summands: Vec<String> = self.written.iter().map(Node::as_text).collect();
            sentences.push(format!("As written: {}.", summands.join(" + ")));
        }
        if let Some(moves) = &self.first_moves {
            for side in Player::BOTH {
                for branch in &moves[side] {
                    sentences.push(format!("{} can move to {}.", side.name(), branch.as_text()));
                }
            }
        }
        sentences.push(format!("The canonical form is {}.", self.value));
        sentences.join(" ")
    }
}

/// A row for each move in a sum, with its flaw if it has one.
fn table_of_moves(moves: &Sides<Vec<Branch>>) -> Table {
    let mut table = Table::new(&[("Who", Start), ("Moves to", Start), ("", Start)]).tight();
    for side in Player::BOTH {
        for branch in &moves[side] {
            let flaw = Label::aside(branch.flaw.map_or("", Flaw::name)).italic().ink(Ink::NOTICE);
            table.row(vec![Label::player(side), Label::elided(&branch.to.label, MOVE_CHARACTERS), flaw]);
        }
    }
    table
}
