//! A Go diagram, and under it what its regions are worth.

mod board;
mod line;
mod marks;
mod numbering;
mod playable;
mod reading;
mod row;

use board::{Board, ShadedRegion};
pub(super) use line::stones_of_step;
pub(crate) use line::{OnBoard, Sequence};
use numbering::Numbering;
pub(crate) use playable::GoBoard;
pub(crate) use reading::{Included, Reading};
pub(crate) use row::{CanonicalValue, Count, Counts, KoNote, RegionRow, proved};

use super::drawing::Drawing;
use super::label::Label;
use super::style::Ink;
use super::tile::{Gaps, PAGE_WIDTH, Tile};
use crate::rulesets::go::{Action, Mark, Scene, Turn, as_ranges, colour};
use crate::solver::Player;

/// The widths, in pixels, at which the words under the board wrap.
const TEXT_WIDTH: f64 = 520.0;
const KEYS_WIDTH: f64 = 560.0;
const ASSUMPTIONS_WIDTH: f64 = 480.0;
/// Between the title, the board, the keys, the table and the notes.
const PART_GAP: f64 = 7.0;
/// Between one note and the next.
const NOTE_GAP: f64 = 2.0;

/// The figure of a `goban` block. A goban is a Go board.
pub(crate) struct Goban<'d> {
    /// The diagram, with its regions and what is taken as alive or as territory.
    pub(crate) scene: &'d Scene,
    /// What the solver found, unless the diagram is only a picture.
    pub(crate) reading: Option<Reading>,
    /// The line of best play, if it is to be shown as numbered stones.
    pub(crate) sequence: Option<Sequence>,
}

impl Goban<'_> {
    pub(crate) fn draw(&self) -> Drawing {
        let diagram = &self.scene.diagram;
        let mut parts = Vec::new();
        if !diagram.title.is_empty() {
            parts.push(Tile::paragraph(Label::new(&diagram.title).size(15.0), PAGE_WIDTH));
        }
        parts.push(self.board().into_tile());
        if let Some(sequence) = &self.sequence {
            parts.push(Tile::paragraph(Label::new(sequence.summary()), TEXT_WIDTH));
        }
        if let Some(reading) = &self.reading {
            parts.push(Tile::wrap(self.keys(reading), KEYS_WIDTH, Gaps { across: 18.0, down: 0.0 }));
            if !reading.rows.is_empty() {
                parts.push(reading.table(diagram).into());
            }
            parts.push(self.notes(reading));
        }
        Drawing::new(self.title(), self.description(), Tile::stack(parts, PART_GAP))
    }

    fn board(&self) -> Board<'_> {
        let mut regions = Vec::new();
        if let Some(reading) = &self.reading {
            for (number, row) in (1..).zip(&reading.rows) {
                // A region's number refers the reader to the table. A long table *folds* the regions in which nobody
                // wants to move: it shows only their total. So a folded region needs no number.
                let number = if reading.is_folded(row) { None } else { Some(number) };
                regions.push(ShadedRegion { number, points: &row.points });
            }
        }
        let numbering = Numbering::new(&self.scene.diagram, self.turns());
        Board { scene: self.scene, regions, reading: self.reading.as_ref(), numbering }
    }

    /// The moves of the line that is shown, if there is one.
    fn turns(&self) -> &[Turn] {
        match &self.sequence {
            Some(sequence) => &sequence.turns,
            None => &[],
        }
    }

    /// Whether the line that is shown puts a stone on this point.
    fn is_played(&self, point: usize) -> bool {
        self.turns().iter().any(|turn| turn.action == Action::Stone(point))
    }

    fn title(&self) -> String {
        let diagram = &self.scene.diagram;
        if diagram.title.is_empty() {
            return format!("A Go diagram of {} by {} points", diagram.width, diagram.height());
        }
        diagram.title.clone()
    }

    /// The whole figure in words, for a reader who cannot see it.
    fn description(&self) -> String {
        let diagram = &self.scene.diagram;
        let rows = diagram.rows().join(" / ");
        let mut sentences = vec![format!("With X for Black and O for White, the rows are: {rows}.")];
        for (&point, text) in &diagram.labels {
            sentences.push(format!("{} is labelled {text}.", diagram.name(point)));
        }
        for arrow in &diagram.arrows {
            let kind = if arrow.has_head { "An arrow" } else { "A line" };
            sentences.push(format!("{kind} runs from {} to {}.", diagram.name(arrow.from), diagram.name(arrow.to)));
        }
        for owner in Player::BOTH {
            let territory = &self.scene.safe[owner];
            let rectangles = as_ranges(diagram, territory);
            if !rectangles.is_empty() {
                sentences.push(format!("Taken as {}'s territory: {}.", colour(owner), rectangles.join(", ")));
            }
        }
        if let Some(reading) = &self.reading {
            for (number, row) in (1..).zip(&reading.rows) {
                sentences.push(row.description(number, diagram));
            }
            sentences.push(reading.assumptions());
        }
        if let Some(sequence) = &self.sequence {
            sentences.push(line::description(diagram, &sequence.turns));
            sentences.push(sequence.summary());
        }
        sentences.join(" ")
    }

    /// The legend, which has a key for each kind of mark that the board has.
    fn keys(&self, reading: &Reading) -> Vec<Tile<'static>> {
        let Scene { diagram, captured, safe: territory, .. } = self.scene;
        let mut keys = vec![marks::alive_key(), marks::region_key()];
        if !territory.left.is_empty() || !territory.right.is_empty() {
            keys.push(marks::territory_key());
        }
        if diagram.spots.iter().any(|spot| spot.mark == Some(Mark::Unknown)) {
            keys.push(marks::unknown_key());
        }
        if reading.shows_moves {
            keys.push(marks::best_moves_key());
        }
        // A numbered stone hides the mark of a ko, and a hidden mark needs no key.
        let mut ko_points = reading.rows.iter().filter_map(RegionRow::ko_point);
        let has_visible_ko = ko_points.any(|point| !self.is_played(point));
        if has_visible_ko {
            keys.push(marks::ko_key());
        }
        if !captured.is_empty() {
            keys.push(Label::aside("small stones are captured").into());
        }
        keys
    }

    /// A warning for each region with no exact count, and then how the count was made.
    fn notes(&self, reading: &Reading) -> Tile<'static> {
        let mut notes = Vec::new();
        for (number, row) in (1..).zip(&reading.rows) {
            if matches!(row.counts, Counts::Unknown(_)) {
                let warning = Label::new(row.description(number, &self.scene.diagram)).size(13.0).ink(Ink::NOTICE);
                notes.push(Tile::paragraph(warning, TEXT_WIDTH));
            }
        }
        notes.push(Tile::paragraph(Label::aside(reading.assumptions()), ASSUMPTIONS_WIDTH));
        Tile::stack(notes, NOTE_GAP)
    }
}
