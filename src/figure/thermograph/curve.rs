//! One game's thermograph, and what a figure says about it in words.

use crate::diagnostic::counted;
use crate::endgame::Band;
use crate::figure::label::{Label, elided, number_text};
use crate::figure::style::Ink;
use crate::ko::KoKind;
use crate::solver::{Number, Player, Sides, Thermograph, Wall};

/// One game, ready to draw.
#[derive(Clone)]
pub(crate) struct Curve {
    pub(crate) label: String,
    pub(crate) thermograph: Thermograph,
    /// Only those that are to be drawn.
    pub(crate) scaffolds: Sides<Option<Wall>>,
    /// The tax up to which each player's scaffold lies on the mast, if it does.
    pub(crate) on_mast: Sides<Option<Number>>,
    /// For a sum, where its parts say that each wall must lie.
    pub(crate) bands: Option<Sides<Band>>,
    /// What it cools to.
    pub(crate) cooled: Option<String>,
    /// For a ko, who is komaster.
    pub(crate) komaster: Option<Player>,
    /// For a ko that is drawn under each komaster in turn, how much that matters.
    pub(crate) kind: Option<KoKind>,
}

/// Taxes over which the walls are apart, or else are one mast.
pub(super) struct Storey {
    pub(super) from: Number,
    pub(super) to: Number,
    pub(super) is_cave: bool,
}

impl Curve {
    pub(crate) fn new(label: String, thermograph: Thermograph) -> Self {
        Self {
            label,
            thermograph,
            scaffolds: Sides::default(),
            on_mast: Sides::default(),
            bands: None,
            cooled: None,
            komaster: None,
            kind: None,
        }
    }

    /// One curve if the thermographs under the two komasters are the same, and otherwise Left's and then Right's.
    pub(crate) fn of_ko(label: &str, thermographs: Sides<Thermograph>, named: Option<Player>) -> Vec<Self> {
        let Some(kind) = KoKind::of(&thermographs) else {
            return vec![Self { komaster: named, ..Self::new(label.to_owned(), thermographs.left) }];
        };
        let curve = |komaster| Self {
            komaster: Some(komaster),
            kind: Some(kind),
            ..Self::new(label.to_owned(), thermographs[komaster].clone())
        };
        Player::BOTH.map(curve).into()
    }

    pub(in crate::figure) fn komaster_label(&self) -> Option<Label> {
        let komaster = self.komaster?;
        Some(Label::aside(format!("{} is komaster", komaster.name())).italic().ink(Ink::of(komaster)))
    }

    /// Its label, and its komaster if it has one.
    pub(super) fn full_name(&self) -> String {
        match self.komaster {
            Some(komaster) => format!("{} with {} as komaster", self.label, komaster.name()),
            None => self.label.clone(),
        }
    }

    /// From a tax up to the temperature. A short game has one hill, and a ko may have caves too.
    pub(super) fn storeys(&self, floor: &Number) -> Vec<Storey> {
        let Thermograph { walls, temperature, .. } = &self.thermograph;
        let gaps = walls.left.plus(-1, &walls.right).points(floor, temperature.max(floor));
        let mut storeys: Vec<Storey> = Vec::new();
        for ends in gaps.windows(2) {
            let (lower_gap, from) = &ends[0];
            let (upper_gap, to) = &ends[1];
            let is_cave = from < to && lower_gap.is_zero() && upper_gap.is_zero();
            match storeys.last_mut() {
                Some(last) if last.is_cave == is_cave => last.to = to.clone(),
                _ => storeys.push(Storey { from: from.clone(), to: to.clone(), is_cave }),
            }
        }
        storeys
    }

    pub(super) fn has_cave(&self) -> bool {
        self.storeys(&Number::ZERO).iter().any(|storey| storey.is_cave)
    }

    pub(super) fn stops(&self) -> Sides<String> {
        Sides::each(|first| number_text(&self.thermograph.stop(first)))
    }

    /// The taxes at which the players' scaffolds leave the mast.
    pub(super) fn mast_ends(&self) -> impl Iterator<Item = &Number> {
        self.on_mast.left.iter().chain(&self.on_mast.right)
    }

    /// Sente or gote, for a hot game that is no ko.
    pub(super) fn kind_of_move(&self) -> Option<Label> {
        let temperature = &self.thermograph.temperature;
        if !temperature.is_positive() || self.komaster.is_some() || self.has_cave() {
            return None;
        }
        let Some(side) = Player::BOTH.into_iter().find(|&side| self.thermograph.is_sente(side, temperature)) else {
            return Some(Label::aside("gote").italic());
        };
        let mut words = format!("sente for {}", side.name());
        if let Some(tax) = &self.on_mast[side] {
            words += &format!(", up to tax {}", number_text(tax));
        }
        Some(Label::aside(words).ink(Ink::of(side)).italic())
    }

    pub(super) fn cooled_label(&self) -> Option<Label> {
        let game = self.cooled.as_ref()?;
        Some(Label::new(format!("cools to {}", elided(game, 60))).size(13.0).ink(Ink::GOOD))
    }

    pub(super) fn description(&self) -> String {
        let Sides { left, right } = self.stops();
        let mut words = format!(
            "{} has mean {}, temperature {}, Left stop {left}, Right stop {right} and {}.",
            self.full_name(),
            number_text(&self.thermograph.mean),
            number_text(&self.thermograph.temperature),
            self.bends_in_words(),
        );
        if let Some(kind) = self.kind_of_move() {
            words += &format!(" It is {}.", kind.text);
        }
        for cave in self.storeys(&Number::ZERO).iter().filter(|storey| storey.is_cave) {
            words += &format!(" Its walls are one mast from {} to {}.", number_text(&cave.from), number_text(&cave.to));
        }
        if let Some(bounds) = self.stop_bounds() {
            words += &format!(" {bounds}.");
        }
        words
    }

    fn bends_in_words(&self) -> String {
        let heights: Vec<String> = self.thermograph.bends().iter().map(number_text).collect();
        if heights.is_empty() {
            return "no bends".to_owned();
        }
        format!("{} at height {}", counted(heights.len(), "bend"), heights.join(", "))
    }

    pub(super) fn stop_bounds(&self) -> Option<String> {
        let bands = self.bands.as_ref()?;
        let Sides { left, right } = Sides::each(|side| {
            let (least, most) = side.ordered(&bands[side].inner, &bands[side].outer);
            format!("{} to {}", number_text(&least.at(&Number::ZERO)), number_text(&most.at(&Number::ZERO)))
        });
        Some(format!("The parts allow a Left stop of {left}, and a Right stop of {right}"))
    }
}
