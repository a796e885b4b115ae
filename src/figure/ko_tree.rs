//! The tree of a ko, over a table of its positions.

use super::drawing::Drawing;
use super::game_tree::{Node, ko_key};
use super::label::{Label, number_text};
use super::legend::player_keys;
use super::style::Align::{End, Start};
use super::table::Table;
use super::tile::{Gaps, PAGE_WIDTH, Tile};
use crate::solver::{Player, Sides, Thermograph};

pub(crate) struct KoTree {
    pub(crate) label: String,
    pub(crate) root: Node,
    pub(crate) positions: Vec<NamedPosition>,
    pub(crate) komaster: Option<Player>,
    /// Otherwise it has only moves that are best at some tax.
    pub(crate) has_every_move: bool,
}

pub(crate) struct NamedPosition {
    pub(crate) name: String,
    /// Under each komaster. `None` where a long loop matters.
    pub(crate) thermographs: Sides<Option<Thermograph>>,
}

impl NamedPosition {
    /// The count and the miai value.
    fn figures(&self, komaster: Player) -> [String; 2] {
        match &self.thermographs[komaster] {
            Some(thermograph) => [number_text(&thermograph.mean), number_text(&thermograph.temperature)],
            None => ["in doubt".to_owned(), "in doubt".to_owned()],
        }
    }
}

impl KoTree {
    pub(crate) fn draw(&self) -> Drawing {
        let mut panels = vec![self.root.tile()];
        for (komaster, heading) in self.tables() {
            let heading = Label::aside(heading).italic();
            panels.push(Tile::stack(vec![heading.into(), self.table(komaster).into()], 1.0));
        }
        let mut keys = player_keys("moves");
        if self.root.has_ko() {
            keys.push(ko_key());
        }
        let mut parts =
            vec![Tile::wrap(panels, PAGE_WIDTH, Gaps { across: 36.0, down: 12.0 }), Tile::panels(keys, 20.0)];
        if !self.has_every_move {
            parts.push(Label::aside("Each move shown is best at some tax.").into());
        }
        Drawing::new(format!("The game tree of {}", self.label), self.description(), Tile::stack(parts, 10.0))
    }

    /// The komaster and the heading of each table. One serves for both if they agree.
    fn tables(&self) -> Vec<(Player, String)> {
        let named = |komaster: Player| (komaster, format!("{} is komaster", komaster.name()));
        let is_shared = |position: &NamedPosition| position.figures(Player::Left) == position.figures(Player::Right);
        match self.komaster {
            Some(komaster) => vec![named(komaster)],
            None if self.positions.iter().all(is_shared) => vec![(Player::Left, "Whoever is komaster".to_owned())],
            None => Player::BOTH.map(named).into(),
        }
    }

    fn table(&self, komaster: Player) -> Table {
        let mut table = Table::new(&[("", Start), ("Count", End), ("Miai value", End)]).tight();
        for position in &self.positions {
            let [count, miai] = position.figures(komaster);
            table.row(vec![Label::new(&position.name).italic(), Label::new(count), Label::new(miai)]);
        }
        table
    }

    fn description(&self) -> String {
        let mut sentences = vec![format!("The tree is {}.", self.root.told())];
        for (komaster, heading) in self.tables() {
            let mut rows = Vec::new();
            for position in &self.positions {
                let [count, miai] = position.figures(komaster);
                rows.push(format!("{} has count {count} and miai value {miai}", position.name));
            }
            sentences.push(format!("{heading}: {}.", rows.join("; ")));
        }
        sentences.join(" ")
    }
}
