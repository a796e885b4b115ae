//! A game's tree for display, which is either the tree that the author wrote or the game's canonical form.

use std::rc::Rc;

use crate::solver::{Leaf, Number, Player, Sides};

/// Longer runs of bars can replace inner braces, so that `{{4|2} | 0}` is written `{4|2 || 0}`.
/// No run has more bars than this.
const MOST_BARS: usize = 4;

#[derive(Debug)]
pub(crate) struct Form {
    pub(super) tree: Tree,
    /// How many nodes the tree has. One that is shared counts each time that it appears.
    pub(super) size: usize,
}

#[derive(Debug)]
pub(super) enum Tree {
    /// A number, then the arrows and the star that the `Leaf` holds, as in 1↑∗.
    Atom(Number, Leaf),
    /// `{A, B | C}`.
    Braces {
        options: Sides<Vec<Rc<Form>>>,
        /// How many bars divide the two sides.
        bars: usize,
        /// Whether it is an option with no braces of its own, as `4|2` is in `{4|2 || 0}`.
        bare: bool,
    },
    /// `±{A, B}`, which is `{A, B | −A, −B}`.
    PlusMinus(Vec<Rc<Form>>),
    /// `Tiny(x, Left, G)` is x + tiny(G), and `Tiny(x, Right, G)` is x − tiny(G). Here tiny(G) is the infinitesimal
    /// `{0 | {0 | −G}}`, and G is called its *subscript*.
    Tiny(Number, Player, Rc<Form>),
}

impl Form {
    pub(super) fn atom(number: Number, leaf: Leaf) -> Self {
        Self { size: 1, tree: Tree::Atom(number, leaf) }
    }

    /// A game with these options. It gets one bar more than any of its bare options has.
    pub(super) fn braces(options: Sides<Vec<Rc<Self>>>, bare: bool) -> Self {
        let mut size = 1;
        let mut bars = 1;
        for option in options.left.iter().chain(&options.right) {
            size += option.size;
            if let Tree::Braces { bars: inner, bare: true, .. } = option.tree {
                bars = bars.max(inner + 1);
            }
        }
        Self { size, tree: Tree::Braces { bars, options, bare } }
    }

    pub(super) fn plus_minus(options: Vec<Rc<Self>>) -> Self {
        let size = 1 + options.iter().map(|option| option.size).sum::<usize>();
        Self { size, tree: Tree::PlusMinus(options) }
    }

    pub(super) fn tiny(number: Number, favours: Player, subscript: Rc<Self>) -> Self {
        Self { size: 1 + subscript.size, tree: Tree::Tiny(number, favours, subscript) }
    }

    /// The same tree with runs of bars in place of inner braces, as far as that stays readable: `{{4|2} | 0}` becomes
    /// `{4|2 || 0}`.
    ///
    /// `is_only_option` says whether this game is a player's only option in the enclosing game. If not, it keeps its
    /// own braces.
    pub(super) fn with_runs_of_bars(self: &Rc<Self>, is_only_option: bool) -> Rc<Self> {
        let Tree::Braces { options, .. } = &self.tree else { return Rc::clone(self) };
        let mut new_options = Sides::<Vec<Rc<Self>>>::default();
        for player in Player::BOTH {
            for option in &options[player] {
                let stands_alone = options[player].len() == 1;
                new_options[player].push(option.with_runs_of_bars(stands_alone));
            }
        }
        let has_both_sides = !new_options.left.is_empty() && !new_options.right.is_empty();
        // Whether it can be bare depends on its bars, which are counted only as it is built. So it starts with braces.
        let is_bare = false;
        let mut form = Self::braces(new_options, is_bare);
        if let Tree::Braces { bars, bare, .. } = &mut form.tree {
            *bare = is_only_option && has_both_sides && *bars < MOST_BARS;
        }
        Rc::new(form)
    }
}

/// Whether the options after a `±` must be put in braces. Several options always must.
/// A single option must if it has a sign outside any braces of its own. So `±{−1}` needs them, and `±1` does not.
pub(super) fn plus_minus_needs_braces(options: &[Rc<Form>]) -> bool {
    let [only] = options else { return true };
    match &only.tree {
        Tree::Atom(number, leaf) => {
            // More than two arrows after a number are written as a sum, such as 1+↑3.
            let is_sum = !number.is_zero() && leaf.ups.magnitude() > &2u8.into();
            number.is_negative() || is_sum
        }
        Tree::Braces { .. } => false,
        Tree::PlusMinus(_) => true,
        // A tiny is written with a sign of its own.
        Tree::Tiny(..) => true,
    }
}
