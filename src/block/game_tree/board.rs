//! The tree of a position of Domineering or the like: its actual moves, as far down as they fit the page.
//!
//! A move is *dominated* if the same player has a better one.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::block::boards_of;
use crate::block::inputs::Inputs;
use crate::diagnostic::counted;
use crate::figure::{BoardMove, BoardNode, Drawing};
use crate::lang::{Evaluated, Position};
use crate::solver::{Game, Player, Sides};

const MOST_LEVELS: usize = 8;
/// A tree with more positions than this cannot fit.
const MOST_NODES: usize = 120;

/// Which of a player's moves are drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Selection {
    All,
    OneOfEachValue,
    Undominated,
}

/// What a player can move to.
struct Choice {
    position: Rc<Position>,
    value: Game,
    is_dominated: bool,
}

/// Builds one tree after another, until one fits.
struct Grower<'g, 'i, 'a> {
    inputs: &'g mut Inputs<'i, 'a>,
    selection: Selection,
    /// How many positions the latest tree has below its root.
    node_count: usize,
    /// Whether some position at the last level of the latest tree has moves.
    is_cut_short: bool,
}

/// First finds the fullest selection with which one level of moves fits, and then adds levels for as long as they fit.
pub(super) fn draw(inputs: &mut Inputs<'_, '_>, position: &Position) -> Evaluated<Drawing> {
    let mut grower = Grower { inputs, selection: Selection::All, node_count: 0, is_cut_short: false };
    let mut levels = 1;
    let mut tree = grower.tree(position, levels)?;
    for selection in [Selection::OneOfEachValue, Selection::Undominated] {
        if !grower.fits(&tree) {
            grower.selection = selection;
            tree = grower.tree(position, levels)?;
        }
    }
    let mut notes = Vec::from_iter(grower.selection.note());
    if grower.node_count > MOST_NODES {
        notes.push(format!("Only the first {MOST_NODES} moves are shown."));
    }
    let mut play_goes_on = grower.is_cut_short;
    while play_goes_on {
        let deeper_levels = levels + 1;
        let deeper = grower.tree(position, deeper_levels)?;
        let is_too_large = deeper_levels > MOST_LEVELS || !grower.fits(&deeper);
        if is_too_large {
            break;
        }
        tree = deeper;
        levels = deeper_levels;
        play_goes_on = grower.is_cut_short;
    }
    if play_goes_on {
        notes.push(format!("Play goes on, and the tree stops after {}.", counted(levels, "move")));
    }
    Ok(tree.draw(&notes))
}

impl Selection {
    /// What to tell the reader about the moves that are left out.
    fn note(self) -> Option<String> {
        match self {
            Self::All => None,
            Self::OneOfEachValue => Some("Of a player's moves to equal values, only the first is shown.".to_owned()),
            Self::Undominated => {
                Some("Dominated moves are left out, and so are all but the first of equal moves.".to_owned())
            }
        }
    }
}

impl Grower<'_, '_, '_> {
    /// Grows a new tree, with this many levels of moves.
    fn tree(&mut self, position: &Position, levels: usize) -> Evaluated<BoardNode> {
        self.node_count = 0;
        self.is_cut_short = false;
        self.node(position, levels)
    }

    /// Whether the tree fits the page. It must be the latest, since only that one's nodes are counted.
    fn fits(&self, tree: &BoardNode) -> bool {
        self.node_count <= MOST_NODES && tree.fits_the_page()
    }

    /// The position, with this many levels of moves under it.
    fn node(&mut self, position: &Position, levels: usize) -> Evaluated<BoardNode> {
        let value = position.value(self.inputs.store())?;
        let mut node =
            BoardNode { boards: boards_of(position), value: self.inputs.game_label(value), moves: Vec::new() };
        // Any error in listing the moves points at the expression that the block draws.
        let span = self.inputs.request.subjects[0].span;
        let options = Sides::try_each(|player| self.inputs.interpreter.moves_of(position, player, span))?;
        if levels == 0 {
            if !options.left.is_empty() || !options.right.is_empty() {
                self.is_cut_short = true;
            }
            return Ok(node);
        }
        if self.is_impartial(value, &options)? {
            let either_player = None;
            self.add_moves(&mut node, &options.left, either_player, levels)?;
            return Ok(node);
        }
        for player in Player::BOTH {
            self.add_moves(&mut node, &options[player], Some(player), levels)?;
        }
        Ok(node)
    }

    /// Whether the game treats both players alike, so that its moves are drawn only once. The players must have the
    /// same moves here, and the value must be a *nimber* (0, ∗, ∗2 and so on), as it is in every such game.
    fn is_impartial(&mut self, value: Game, options: &Sides<Vec<Rc<Position>>>) -> Evaluated<bool> {
        let store = self.inputs.store();
        // A *leaf* is a number plus a multiple of ↑ plus a nimber. Negation flips the sign of the first two terms, and
        // keeps the nimber. So a leaf that equals its own negative is just a nimber.
        let is_own_negative = store.negate(value)? == value;
        let is_nimber = is_own_negative && store.leaf(value).is_some();
        Ok(is_nimber && expressions(&options.left) == expressions(&options.right))
    }

    /// Adds a player's moves to a node, until the tree has too many. `mover` is `None` for moves that either can make.
    fn add_moves(
        &mut self,
        node: &mut BoardNode,
        options: &[Rc<Position>],
        mover: Option<Player>,
        levels: usize,
    ) -> Evaluated<()> {
        if self.node_count > MOST_NODES {
            return Ok(());
        }
        for choice in self.choices(options, mover)? {
            self.node_count += 1;
            if self.node_count > MOST_NODES {
                break;
            }
            let to = self.node(&choice.position, levels - 1)?;
            node.moves.push(BoardMove { mover, is_dominated: choice.is_dominated, to });
        }
        Ok(())
    }

    /// The moves to draw. Two that leave the same board count as one.
    fn choices(&mut self, options: &[Rc<Position>], mover: Option<Player>) -> Evaluated<Vec<Choice>> {
        let store = self.inputs.store();
        let mut seen_boards = FxHashSet::default();
        let mut seen_values = FxHashSet::default();
        let mut choices = Vec::new();
        for position in options {
            let value = position.value(store)?;
            let is_new_value = seen_values.insert(value);
            let is_new_board = seen_boards.insert(position.expression());
            let is_selected = is_new_value || self.selection == Selection::All;
            if is_new_board && is_selected {
                choices.push(Choice { position: Rc::clone(position), value, is_dominated: false });
            }
        }
        if let Some(player) = mover {
            let best = store.undominated(player, choices.iter().map(|choice| choice.value))?;
            for choice in &mut choices {
                choice.is_dominated = !best.contains(&choice.value);
            }
        }
        if self.selection == Selection::Undominated {
            choices.retain(|choice| !choice.is_dominated);
        }
        Ok(choices)
    }
}

/// The positions as text, by which two boards are told apart.
fn expressions(positions: &[Rc<Position>]) -> FxHashSet<String> {
    positions.iter().map(|position| position.expression()).collect()
}
