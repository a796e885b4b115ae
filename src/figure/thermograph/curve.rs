//! One game's thermograph, and what a figure says about it in words.

use crate::diagnostic::counted;
use crate::endgame::Band;
use crate::figure::label::{Label, elided, figure};
use crate::figure::style::Ink;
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
}

impl Curve {
    pub(crate) fn new(label: String, thermograph: Thermograph) -> Self {
        Self { label, thermograph, scaffolds: Sides::default(), on_mast: Sides::default(), bands: None, cooled: None }
    }

    pub(super) fn stops(&self) -> [String; 2] {
        Player::BOTH.map(|first| figure(&self.thermograph.stop(first)))
    }

    /// Sente or gote, for a hot game.
    pub(super) fn kind_of_move(&self) -> Option<Label> {
        let graph = &self.thermograph;
        let sente = Player::BOTH.into_iter().find(|&side| graph.is_sente(side, &graph.temperature));
        graph.temperature.is_positive().then(|| match sente {
            Some(side) => {
                let reach = self.on_mast[side].as_ref().map(|tax| format!(", up to tax {}", figure(tax)));
                Label::aside(format!("sente for {}{}", side.name(), reach.unwrap_or_default()))
                    .ink(Ink::of(side))
                    .italic()
            }
            None => Label::aside("gote").italic(),
        })
    }

    pub(super) fn cooled_label(&self) -> Option<Label> {
        self.cooled.as_ref().map(|game| Label::new(format!("cools to {}", elided(game, 60))).size(13.0).ink(Ink::GOOD))
    }

    pub(super) fn description(&self) -> String {
        let Thermograph { mean, temperature, .. } = &self.thermograph;
        let ([left, right], bends) = (self.stops(), self.thermograph.bends());
        let heights: Vec<String> = bends.iter().map(figure).collect();
        let bends = match bends.len() {
            0 => "no bends".to_owned(),
            count => format!("{} at height {}", counted(count, "bend"), heights.join(", ")),
        };
        let (label, mean, temperature) = (&self.label, figure(mean), figure(temperature));
        let mut words = format!(
            "{label} has mean {mean}, temperature {temperature}, Left stop {left}, Right stop {right} and {bends}."
        );
        words.extend(self.kind_of_move().map(|kind| format!(" It is {}.", kind.text)));
        words.extend(self.stop_bounds().map(|bounds| format!(" {bounds}.")));
        words
    }

    pub(super) fn stop_bounds(&self) -> Option<String> {
        let bands = self.bands.as_ref()?;
        let [left, right] = Player::BOTH.map(|side| {
            let (least, most) = side.ordered(&bands[side].inner, &bands[side].outer);
            format!("{} to {}", figure(&least.at(&Number::ZERO)), figure(&most.at(&Number::ZERO)))
        });
        Some(format!("The parts allow a Left stop of {left}, and a Right stop of {right}"))
    }
}
