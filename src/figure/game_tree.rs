//! Game trees: Left's moves go down to the left, and Right's down to the right.

use super::canvas::Canvas;
use super::drawing::Point;
use super::label::{Label, elided};
use super::style::{Align, Ink, Pen};
use super::table::Table;
use super::thermograph::wall_pen;
use super::tile::Tile;
use super::{Drawing, PAGE_WIDTH};
use crate::solver::{Player, Sides};

const GAP: f64 = 12.0;
const NARROWEST: f64 = 22.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Flaw {
    Dominated,
    Reversible,
}

pub(crate) struct Branch {
    pub(crate) flaw: Option<Flaw>,
    pub(crate) to: Node,
}

pub(crate) struct Node {
    /// Only an end has one.
    pub(crate) label: String,
    pub(crate) branches: Sides<Vec<Branch>>,
}

pub(crate) struct GameTree {
    /// One tree, or one for each summand, or none if the game was not written out.
    pub(crate) written: Vec<Node>,
    /// Those of a sum.
    pub(crate) first_moves: Option<Sides<Vec<Branch>>>,
    pub(crate) canonical: Node,
    pub(crate) value: String,
}

impl Flaw {
    fn name(self) -> &'static str {
        ["dominated", "reversible"][self as usize]
    }

    fn draw(self, canvas: &Canvas, (x, y): Point) {
        canvas.dot((x, y), 6.0, if self == Self::Reversible { Ink::NOTICE } else { Ink::PAPER });
        match self {
            Self::Dominated => [4.2, -4.2]
                .into_iter()
                .for_each(|rise| canvas.line(&[(x - 4.2, y - rise), (x + 4.2, y + rise)], Ink::NOTICE, Pen::Bold)),
            Self::Reversible => canvas.dot((x, y), 4.0, Ink::PAPER),
        }
    }

    fn key(self) -> Tile<'static> {
        Tile::row(
            vec![
                Tile::new(14.0, 18.0, move |canvas, (x, y)| self.draw(canvas, (x + 7.0, y + 9.5))),
                Label::aside(self.name()).into(),
            ],
            5.0,
        )
    }
}

impl Node {
    fn all_branches(&self) -> impl Iterator<Item = &Branch> {
        self.branches.left.iter().chain(&self.branches.right)
    }

    pub(crate) fn ends(&self) -> usize {
        self.all_branches().map(|branch| branch.to.ends()).sum::<usize>().max(1)
    }

    fn levels(&self) -> usize {
        self.all_branches().map(|branch| 1 + branch.to.levels()).max().unwrap_or(0)
    }

    fn has(&self, flaw: Flaw) -> bool {
        self.all_branches().any(|branch| branch.flaw == Some(flaw) || branch.to.has(flaw))
    }

    fn words(&self) -> Label {
        Label::new(elided(&self.label, 34))
    }

    /// How far it reaches to each side of its root. A player's subtrees lie wholly on that player's side.
    fn reach(&self) -> Sides<f64> {
        let own = self.words().width().max(NARROWEST) / 2.0;
        let width = |branch: &Branch| {
            let Sides { left, right } = branch.to.reach();
            left + right + GAP
        };
        Sides::each(|side| own.max(self.branches[side].iter().map(width).sum::<f64>() - GAP / 2.0))
    }

    fn paint(&self, canvas: &Canvas, (x, y): Point, step: f64, is_faded: bool) {
        let Sides { left, .. } = self.reach();
        for (side, mut edge) in [(Player::Left, x - left), (Player::Right, x + GAP / 2.0)] {
            for Branch { flaw, to } in &self.branches[side] {
                let (reach, is_faded) = (to.reach(), is_faded || *flaw == Some(Flaw::Dominated));
                let end = (edge + reach.left, y + step);
                edge += reach.left + reach.right + GAP;
                canvas.line(&[(x, y), end], if is_faded { Ink::RULE } else { Ink::of(side) }, wall_pen(side));
                flaw.iter().for_each(|flaw| flaw.draw(canvas, (x + 0.6 * (end.0 - x), y + 0.6 * step)));
                to.paint(canvas, end, step, is_faded);
            }
        }
        canvas.dot((x, y), 3.0, if is_faded { Ink::RULE } else { Ink::TEXT });
        canvas.text(&self.words().ink(if is_faded { Ink::MUTED } else { Ink::TEXT }), (x, y + 15.0), Align::Middle);
    }

    fn tile(&self) -> Tile<'_> {
        let Sides { left, right } = self.reach();
        let step = ((left + right) / 7.0).clamp(42.0, 72.0);
        Tile::new(left + right, self.levels() as f64 * step + 33.0, move |canvas, (x, y)| {
            self.paint(canvas, (x + left, y + 6.0), step, false)
        })
    }

    pub(crate) fn told(&self) -> String {
        let side = |branches: &[Branch]| branches.iter().map(Branch::told).collect::<Vec<_>>().join(", ");
        if self.label.is_empty() {
            format!("{{{} | {}}}", side(&self.branches.left), side(&self.branches.right))
        } else {
            self.label.clone()
        }
    }
}

impl Branch {
    fn told(&self) -> String {
        self.to.told() + &self.flaw.map(|flaw| format!(" ({})", flaw.name())).unwrap_or_default()
    }
}

impl GameTree {
    pub(crate) fn draw(&self) -> Drawing {
        let (mut summands, mut words) = (Vec::new(), String::new());
        for (place, tree) in self.written.iter().enumerate() {
            summands.extend(
                (place > 0).then(|| Tile::stack(vec![Tile::space(0.0, 14.0), Label::new("+").size(20.0).into()], 0.0)),
            );
            summands.push(tree.tile());
            words += &format!("{}{}", if place > 0 { " + " } else { "As written: " }, tree.told());
        }
        let mut panels = Vec::from_iter(
            (!summands.is_empty()).then(|| Tile::wrap(summands, PAGE_WIDTH, (14.0, 8.0)).headed("As written")),
        );
        if let Some(moves) = &self.first_moves {
            let mut table =
                Table::new(&[("Who", Align::Start), ("Moves to", Align::Start), ("", Align::Start)]).tight();
            for (side, branch) in
                Player::BOTH.into_iter().flat_map(|side| moves[side].iter().map(move |branch| (side, branch)))
            {
                let flaw = Label::aside(branch.flaw.map_or("", Flaw::name)).italic().ink(Ink::NOTICE);
                table.row(vec![
                    Label::new(side.name()).ink(Ink::of(side)),
                    Label::new(elided(&branch.to.label, 70)),
                    flaw,
                ]);
                words += &format!(". {} can move to {}", side.name(), branch.told());
            }
            panels.push(table.into_tile().headed("The moves in the sum"));
        }
        let name =
            Some(Label::new(format!("= {}", elided(&self.value, 60)))).filter(|_| self.canonical.label.is_empty());
        panels.push(
            Tile::stack([self.canonical.tile()].into_iter().chain(name.map(Tile::from)).collect(), 2.0)
                .headed("Canonical form"),
        );
        let mut keys: Vec<_> =
            Player::BOTH.map(|side| Tile::key(Ink::of(side), wall_pen(side), &format!("{} moves", side.name()))).into();
        keys.extend(
            [Flaw::Dominated, Flaw::Reversible]
                .into_iter()
                .filter(|&flaw| self.written.iter().any(|tree| tree.has(flaw)))
                .map(Flaw::key),
        );
        let words = format!("{words}{}The canonical form is {}.", if words.is_empty() { "" } else { ". " }, self.value);
        let tile = Tile::stack(vec![Tile::wrap(panels, PAGE_WIDTH, (48.0, 16.0)), Tile::row(keys, 20.0)], 10.0);
        Drawing::new(format!("The game tree of {}", self.value), words, &tile)
    }
}
