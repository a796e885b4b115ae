//! The tree of a ko. Each position is unfolded once, and goes by its name after that.
//!
//! A ko capture is drawn as a *link*, which joins two positions side by side. The link stands for the retake too.

use super::nodes::{MOST_LEAVES, MOST_LEVELS, canonical, check_number_of_options, leaf_node, node};
use crate::block::inputs::Inputs;
use crate::figure::{Branch, Drawing, KoTree, NamedPosition, Node};
use crate::ko::{Ko, KoError, KoMove, Region, unused_names};
use crate::lang::{Evaluated, KoValue, Value, for_komasters};
use crate::solver::{Game, Player, Sides, Store, Thermograph};
use crate::sorting::Arrange;

pub(super) fn draw(inputs: &mut Inputs<'_, '_>, value: &KoValue) -> Evaluated<Drawing> {
    let unfolding = Unfolding::deepest_that_fits(inputs, value)?;
    let mut positions = Vec::new();
    for Named { ko, name } in unfolding.named {
        let thermographs = for_komasters(value.komaster, |komaster| known_thermograph(inputs.store(), &ko, komaster))?;
        positions.push(NamedPosition { name, thermographs });
    }
    // The label leaves out the komaster, for which `KoTree` has a field of its own.
    let no_komaster = None;
    let without_komaster = Value::region(inputs.store(), Region::Ko(value.ko.clone()), no_komaster);
    let figure = KoTree {
        label: inputs.label(&without_komaster),
        root: unfolding.root,
        positions,
        komaster: value.komaster,
        has_every_move: is_written(&value.ko),
    };
    Ok(figure.draw())
}

/// `None` if only bounds on the walls could be proved.
fn known_thermograph(store: &mut Store, ko: &Ko, komaster: Player) -> Evaluated<Option<Thermograph>> {
    match ko.thermograph(store, komaster) {
        Ok(thermograph) => Ok(Some(thermograph)),
        Err(KoError::InDoubt(_)) => Ok(None),
        Err(error) => Err(error.into()),
    }
}

/// Whether an author wrote the ko as a graph of named positions. Otherwise it comes from a Go diagram.
fn is_written(ko: &Ko) -> bool {
    ko.name().is_some()
}

/// A name for the position that was met at this index: a letter, or `p1`, `p2` and so on once the letters run out.
fn nth_name(index: usize) -> String {
    let none_taken = &[];
    let names_so_far = unused_names(none_taken, index + 1);
    names_so_far[index].clone()
}

/// A position that is no short game, with its name in the tree.
struct Named {
    ko: Ko,
    name: String,
}

/// A tree down to some level.
struct Unfolding {
    root: Node,
    /// In the order in which they were met.
    named: Vec<Named>,
    /// Whether another level might show more.
    is_cut_short: bool,
}

impl Unfolding {
    fn deepest_that_fits(inputs: &mut Inputs<'_, '_>, value: &KoValue) -> Evaluated<Self> {
        // The first level is drawn even if it does not fit.
        let mut fitting = Self::of(inputs, value, 1)?;
        for levels in 2..=MOST_LEVELS {
            if !fitting.is_cut_short {
                break;
            }
            let deeper = Self::of(inputs, value, levels)?;
            if deeper.root.leaf_count() > MOST_LEAVES {
                break;
            }
            fitting = deeper;
        }
        Ok(fitting)
    }

    /// The tree with this many levels of moves.
    fn of(inputs: &mut Inputs<'_, '_>, value: &KoValue, levels: usize) -> Evaluated<Self> {
        let komasters = value.komaster.map_or(Player::BOTH.to_vec(), |komaster| vec![komaster]);
        let mut walk = Walk { inputs, komasters, named: Vec::new(), is_cut_short: false };
        let no_link = None;
        let root = walk.position(&value.ko, no_link, levels)?;
        Ok(Self { root, named: walk.named, is_cut_short: walk.is_cut_short })
    }
}

/// An [`Unfolding`] in the making.
struct Walk<'w, 'i, 'a> {
    inputs: &'w mut Inputs<'i, 'a>,
    /// The komaster that is named, or else both.
    komasters: Vec<Player>,
    named: Vec<Named>,
    is_cut_short: bool,
}

impl Walk<'_, '_, '_> {
    /// The position, with this many levels of moves under it. If a link led here, `linked` is its other end.
    fn position(&mut self, ko: &Ko, linked: Option<&Ko>, levels: usize) -> Evaluated<Node> {
        if let Some(known) = self.named.iter().find(|known| known.ko == *ko) {
            return Ok(leaf_node(known.name.clone()));
        }
        let name = self.give_name(ko);
        if levels == 0 {
            self.is_cut_short = true;
            return Ok(leaf_node(name));
        }
        let mut branches = Sides::<Vec<Branch>>::default();
        for player in Player::BOTH {
            for step in self.moves(ko, player)? {
                // The link that led here stands for the retake too, so that gets no branch.
                let is_retake = step.is_ko_capture && linked.is_some_and(|linked| linked.is_position_of(&step.to));
                if !is_retake {
                    branches[player].push(self.branch(ko, &step, levels - 1)?);
                }
            }
            // Links are drawn outermost, so they are Left's first branches and Right's last.
            // A key of `false` sorts first.
            match player {
                Player::Left => branches.left.arrange_by_key(|branch| !branch.is_ko),
                Player::Right => branches.right.arrange_by_key(|branch| branch.is_ko),
            }
        }
        // Only a leaf has a label.
        Ok(Node { label: String::new(), name, branches })
    }

    /// The branch for one move in `from`, with this many levels under its end.
    fn branch(&mut self, from: &Ko, step: &KoMove, levels: usize) -> Evaluated<Branch> {
        let to = match &step.to {
            Region::Ko(ko) if step.is_ko_capture => self.position(ko, Some(from), levels)?,
            Region::Ko(ko) => self.position(ko, None, levels)?,
            Region::Short(game) => self.short_game(from, *game, levels)?,
        };
        Ok(Branch { flaw: None, is_ko: step.is_ko_capture, to })
    }

    /// The node of a short game that a move in `from` leads to.
    fn short_game(&mut self, from: &Ko, game: Game, levels: usize) -> Evaluated<Node> {
        // A value with a name of its own, such as 2 or ↑∗, is not unfolded.
        let has_own_name = self.inputs.store().leaf(game).is_some();
        // Nor are a diagram's short games, whose options were never written and would crowd out the ko.
        if has_own_name || !is_written(from) {
            return Ok(leaf_node(self.inputs.game_label(game)));
        }
        // There is no telling here whether the canonical form will be drawn whole, so another level might show more.
        self.is_cut_short = true;
        if levels == 0 {
            return Ok(leaf_node(self.inputs.game_label(game)));
        }
        node(self.inputs, &canonical(game), levels)
    }

    /// Every move of a written ko. A diagram has far too many, nearly all foolish, so only its best are drawn.
    fn moves(&mut self, ko: &Ko, player: Player) -> Evaluated<Vec<KoMove>> {
        let store = self.inputs.store();
        let moves =
            if is_written(ko) { ko.moves(store, player)? } else { ko.best_moves(store, player, &self.komasters)? };
        check_number_of_options(moves.len())?;
        Ok(moves)
    }

    /// Records the position under the name that it was written with, or else under the next letter.
    fn give_name(&mut self, ko: &Ko) -> String {
        let name = match ko.name() {
            Some(name) => name.to_owned(),
            None => nth_name(self.named.len()),
        };
        self.named.push(Named { ko: ko.clone(), name: name.clone() });
        name
    }
}
