//! One game's thermograph, and what a figure says about it in words.
//!
//! Where the two walls are apart they enclose a *hill*. The walls of a ko may meet below the temperature and part again
//! higher up, and a range of taxes over which they are one line is a *cave*.

use crate::diagnostic::counted;
use crate::endgame::Band;
use crate::figure::label::{Label, elided, number_text};
use crate::figure::style::Ink;
use crate::ko::KoKind;
use crate::solver::{Number, Player, Sides, Thermograph, Wall};

/// The cooled game is shortened to about this length.
const COOLED_CHARACTERS: usize = 60;
const COOLED_SIZE: f64 = 13.0;

/// One game, ready to draw.
#[derive(Clone)]
pub(crate) struct Curve {
    pub(crate) label: String,
    pub(crate) thermograph: Thermograph,
    /// Each player's scaffold, if it is to be drawn.
    pub(crate) scaffolds: Sides<Option<Wall>>,
    /// A player's scaffold may coincide with the mast for some way above the temperature, and the player then moves at
    /// no loss. This is the highest tax at which the two coincide.
    pub(crate) on_mast: Sides<Option<Number>>,
    /// For a sum of games, the bounds on each wall that follow from the thermographs of its parts.
    pub(crate) bands: Option<Sides<Band>>,
    /// The game that is left when every move is charged the figure's `cooled` tax, as text.
    pub(crate) cooled: Option<String>,
    /// For a ko, who is komaster.
    pub(crate) komaster: Option<Player>,
    /// For a ko that is drawn once for each komaster, what differs between the two thermographs.
    pub(crate) kind: Option<KoKind>,
}

/// A hill or a cave, by the taxes at its foot and its top.
pub(super) struct TaxRange {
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

    /// The curves of a ko, given its thermograph with each player as komaster.
    ///
    /// If the two differ, they are Left's and then Right's. Otherwise there is one, labelled with the komaster that the
    /// author named, if any.
    pub(crate) fn of_ko(label: &str, thermographs: Sides<Thermograph>, named: Option<Player>) -> Vec<Self> {
        let Some(kind) = KoKind::of(&thermographs) else {
            let curve = Self::new(label.to_owned(), thermographs.left);
            return vec![Self { komaster: named, ..curve }];
        };
        let mut curves = Vec::with_capacity(2);
        for komaster in Player::BOTH {
            let curve = Self::new(label.to_owned(), thermographs[komaster].clone());
            curves.push(Self { komaster: Some(komaster), kind: Some(kind), ..curve });
        }
        curves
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

    /// Splits the taxes from `floor` up to the temperature into hills and caves. A short game has just one hill.
    pub(super) fn hills_and_caves(&self, floor: &Number) -> Vec<TaxRange> {
        let Thermograph { walls, temperature, .. } = &self.thermograph;
        let sign_of_right = -1;
        let left_minus_right = walls.left.plus(sign_of_right, &walls.right);
        // Each is `(distance between the walls, tax)`. The distance changes linearly from one to the next.
        let gaps = left_minus_right.points(floor, temperature.max(floor));
        let mut ranges: Vec<TaxRange> = Vec::new();
        for ends in gaps.windows(2) {
            let (lower_gap, from) = &ends[0];
            let (upper_gap, to) = &ends[1];
            // A stretch of no length, as when the temperature is at the floor, does not count as a cave.
            let is_cave = from < to && lower_gap.is_zero() && upper_gap.is_zero();
            match ranges.last_mut() {
                Some(last) if last.is_cave == is_cave => last.to = to.clone(),
                _ => ranges.push(TaxRange { from: from.clone(), to: to.clone(), is_cave }),
            }
        }
        ranges
    }

    pub(super) fn has_cave(&self) -> bool {
        self.hills_and_caves(&Number::ZERO).iter().any(|range| range.is_cave)
    }

    /// Whether it has a komaster or a cave. Only a ko has either.
    fn is_drawn_as_ko(&self) -> bool {
        self.komaster.is_some() || self.has_cave()
    }

    /// The two stops, as text.
    pub(super) fn stops(&self) -> Sides<String> {
        Sides::each(|first| number_text(&self.thermograph.stop(first)))
    }

    /// The tax at the top of each player's stripe. A *stripe* marks where their scaffold coincides with the mast.
    pub(super) fn stripe_tops(&self) -> impl Iterator<Item = &Number> {
        self.on_mast.left.iter().chain(&self.on_mast.right)
    }

    /// Says whether a move in the game must be answered (it is *sente* for its player) or need not be (*gote*).
    /// `None` for a ko, and for a game with nothing at stake.
    pub(super) fn sente_or_gote_label(&self) -> Option<Label> {
        let temperature = &self.thermograph.temperature;
        if !temperature.is_positive() || self.is_drawn_as_ko() {
            return None;
        }
        // A move is sente if its player's wall is upright just under the temperature.
        let has_sente = |side: &Player| self.thermograph.is_sente(*side, temperature);
        let Some(side) = Player::BOTH.into_iter().find(has_sente) else {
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
        Some(Label::new(format!("cools to {}", elided(game, COOLED_CHARACTERS))).size(COOLED_SIZE).ink(Ink::GOOD))
    }

    /// Some sentences for a reader who cannot see the figure.
    pub(super) fn description(&self) -> String {
        let Sides { left, right } = self.stops();
        let mut words = format!(
            "{} has mean {}, temperature {}, Left stop {left}, Right stop {right} and {}.",
            self.full_name(),
            number_text(&self.thermograph.mean),
            number_text(&self.thermograph.temperature),
            self.bends_in_words(),
        );
        if let Some(sente_or_gote) = self.sente_or_gote_label() {
            words += &format!(" It is {}.", sente_or_gote.text);
        }
        for cave in self.hills_and_caves(&Number::ZERO).iter().filter(|range| range.is_cave) {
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

    /// For a sum of games, a sentence that gives the bounds on its two stops.
    pub(super) fn stop_bounds(&self) -> Option<String> {
        let bands = self.bands.as_ref()?;
        let left = stop_range(&bands.left, Player::Left);
        let right = stop_range(&bands.right, Player::Right);
        Some(format!("The parts allow a Left stop of {left}, and a Right stop of {right}"))
    }
}

/// The stops that the bounds on a player's wall allow, as in "2 to 5". A stop is the wall's value at tax 0.
fn stop_range(band: &Band, side: Player) -> String {
    let inner = band.inner.at(&Number::ZERO);
    let outer = band.outer.at(&Number::ZERO);
    // The inner bound is nearer the mast, and Left's wall lies at larger values than the mast.
    let (least, most) = match side {
        Player::Left => (inner, outer),
        Player::Right => (outer, inner),
    };
    format!("{} to {}", number_text(&least), number_text(&most))
}
