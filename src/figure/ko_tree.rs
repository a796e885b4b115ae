//! The figure of a ko: its tree, beside a table of the count and the miai value of each position in it.

use super::drawing::Drawing;
use super::game_tree::{Node, ko_key};
use super::label::{Label, number_text};
use super::legend::{KEY_GAP, player_keys};
use super::style::Align::{End, Start};
use super::table::Table;
use super::tile::{Gaps, PAGE_WIDTH, Tile};
use crate::solver::{Player, Sides, Thermograph};

const GAP_UNDER_HEADING: f64 = 1.0;
/// The gap between the panels and the keys, and between the keys and the note.
const PART_GAP: f64 = 10.0;

pub(crate) struct KoTree {
    pub(crate) label: String,
    pub(crate) root: Node,
    pub(crate) positions: Vec<NamedPosition>,
    /// The komaster that the author named, if any.
    pub(crate) komaster: Option<Player>,
    /// If this is false, the tree has only the moves that are best at some tax.
    pub(crate) has_every_move: bool,
}

/// A position that has a name in the tree.
pub(crate) struct NamedPosition {
    pub(crate) name: String,
    /// The thermograph with each player as komaster. `None` if only bounds on its walls could be proved.
    pub(crate) thermographs: Sides<Option<Thermograph>>,
}

/// A position's mean and stake, as text. Go players call them its count and its miai value.
#[derive(PartialEq)]
struct Numbers {
    count: String,
    miai: String,
}

impl NamedPosition {
    fn numbers(&self, komaster: Player) -> Numbers {
        // A ko's thermograph starts at a tax of 0, so its temperature is never negative and is the same as its stake.
        match &self.thermographs[komaster] {
            Some(Thermograph { mean, temperature, .. }) => {
                Numbers { count: number_text(mean), miai: number_text(temperature) }
            }
            None => Numbers { count: "in doubt".to_owned(), miai: "in doubt".to_owned() },
        }
    }

    fn depends_on_komaster(&self) -> bool {
        self.numbers(Player::Left) != self.numbers(Player::Right)
    }
}

/// One of the tables that the figure has.
struct Case {
    komaster: Player,
    heading: String,
}

impl Case {
    fn of(komaster: Player) -> Self {
        Self { komaster, heading: format!("{} is komaster", komaster.name()) }
    }
}

impl KoTree {
    pub(crate) fn draw(&self) -> Drawing {
        let mut panels = vec![self.root.tile()];
        for Case { komaster, heading } in self.cases() {
            let heading = Label::aside(heading).italic();
            panels.push(Tile::stack(vec![heading.into(), self.table(komaster).into()], GAP_UNDER_HEADING));
        }
        // The keys say what each kind of line in the tree means.
        let mut keys = player_keys("moves");
        if self.root.has_ko() {
            keys.push(ko_key());
        }
        let panels = Tile::wrap(panels, PAGE_WIDTH, Gaps { across: 36.0, down: 12.0 });
        let mut parts = vec![panels, Tile::panels(keys, KEY_GAP)];
        if !self.has_every_move {
            parts.push(Label::aside("Each move shown is best at some tax.").into());
        }
        Drawing::new(format!("The game tree of {}", self.label), self.description(), Tile::stack(parts, PART_GAP))
    }

    /// There is a table for each komaster, unless the author named one or the two tables would be the same.
    fn cases(&self) -> Vec<Case> {
        if let Some(komaster) = self.komaster {
            vec![Case::of(komaster)]
        } else if self.positions.iter().any(NamedPosition::depends_on_komaster) {
            vec![Case::of(Player::Left), Case::of(Player::Right)]
        } else {
            // Either player would give the same table, so Left stands for both.
            vec![Case { komaster: Player::Left, heading: "Whoever is komaster".to_owned() }]
        }
    }

    fn table(&self, komaster: Player) -> Table {
        let mut table = Table::new(&[("", Start), ("Count", End), ("Miai value", End)]).tight();
        for position in &self.positions {
            let Numbers { count, miai } = position.numbers(komaster);
            table.row(vec![Label::new(&position.name).italic(), Label::new(count), Label::new(miai)]);
        }
        table
    }

    fn description(&self) -> String {
        let mut sentences = vec![format!("The tree is {}.", self.root.as_text())];
        for Case { komaster, heading } in self.cases() {
            let mut rows = Vec::new();
            for position in &self.positions {
                let Numbers { count, miai } = position.numbers(komaster);
                rows.push(format!("{} has count {count} and miai value {miai}", position.name));
            }
            sentences.push(format!("{heading}: {}.", rows.join("; ")));
        }
        sentences.join(" ")
    }
}
