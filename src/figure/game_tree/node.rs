//! A tree of positions, as data and as text.

use crate::figure::flaw::Flaw;
use crate::solver::Sides;

/// A position, with all that can follow it.
pub(crate) struct Node {
    /// The position's game as text, if that is shown in place of its moves. It is empty for any other node.
    pub(crate) label: String,
    /// What a position of a ko is called, such as `A`. It is empty for any other node.
    pub(crate) name: String,
    /// Each player's moves.
    pub(crate) branches: Sides<Vec<Branch>>,
}

/// A move, and the position that it leads to.
pub(crate) struct Branch {
    /// Why the canonical form does not keep the move, if it does not.
    pub(crate) flaw: Option<Flaw>,
    /// Whether it is a ko capture, which the opponent could undo.
    pub(crate) is_ko: bool,
    pub(crate) to: Node,
}

impl Node {
    pub(super) fn all_branches(&self) -> impl Iterator<Item = &Branch> {
        self.branches.left.iter().chain(&self.branches.right)
    }

    /// Whether this position's game is shown as text, in place of its moves.
    pub(super) fn has_label(&self) -> bool {
        !self.label.is_empty()
    }

    /// How many nodes of the tree have no branches.
    pub(crate) fn leaf_count(&self) -> usize {
        let below: usize = self.all_branches().map(|branch| branch.to.leaf_count()).sum();
        below.max(1)
    }

    /// Whether any move in the tree has this flaw.
    pub(super) fn has_flaw(&self, flaw: Flaw) -> bool {
        self.all_branches().any(|branch| branch.flaw == Some(flaw) || branch.to.has_flaw(flaw))
    }

    /// Whether any move in the tree is a ko capture.
    pub(in crate::figure) fn has_ko(&self) -> bool {
        self.all_branches().any(|branch| branch.is_ko || branch.to.has_ko())
    }

    /// The tree as text, such as `{3, 1 (dominated) | 0}`.
    pub(crate) fn as_text(&self) -> String {
        if self.has_label() {
            return self.label.clone();
        }
        let left = list_of(&self.branches.left);
        let right = list_of(&self.branches.right);
        let game = format!("{{{left} | {right}}}");
        if self.name.is_empty() { game } else { format!("{}: {game}", self.name) }
    }
}

impl Branch {
    /// The position that it leads to as text, with any remark on the move.
    pub(super) fn as_text(&self) -> String {
        match self.flaw {
            Some(flaw) => format!("{} ({})", self.to.as_text(), flaw.name()),
            None if self.is_ko => format!("{} (by a ko capture)", self.to.as_text()),
            None => self.to.as_text(),
        }
    }
}

fn list_of(branches: &[Branch]) -> String {
    let moves: Vec<String> = branches.iter().map(Branch::as_text).collect();
    moves.join(", ")
}
