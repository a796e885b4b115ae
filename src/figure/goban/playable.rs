//! A Go board for a reader to play on, as JSON for the page's script: a picture of the empty board, and the stones as
//! data.
//!
//! A point of the board is its index among the diagram's spots, which run row by row.

use serde::Serialize;

use super::board::{Board, CELL, ShadedRegion};
use super::numbering::Numbering;
use crate::figure::canvas::Canvas;
use crate::figure::shape::Point;
use crate::figure::svg::shape_svg;
use crate::rulesets::go::{Mark, Scene};
use crate::solver::Player;

#[derive(Serialize)]
pub(crate) struct GoBoard {
    /// The empty board as SVG elements. They fill `width` by `height` pixels.
    wood: String,
    width: f64,
    height: f64,
    /// Where the top left point lies, in pixels from the picture's corner.
    origin: Point,
    /// The pixels from one line of the board to the next.
    cell: f64,
    columns: usize,
    /// The name of each point, such as `E2`.
    names: Vec<String>,
    stones: Vec<Stone>,
}

#[derive(Serialize)]
struct Stone {
    point: usize,
    /// 0 for Black, and 1 for White.
    player: usize,
    /// The number on the stone, if the diagram gives it one.
    #[serde(skip_serializing_if = "Option::is_none")]
    number: Option<usize>,
    /// Whether it has been captured, although it is still drawn.
    captured: bool,
}

impl GoBoard {
    pub(crate) fn of(scene: &Scene) -> Self {
        let diagram = &scene.diagram;
        let mut stones = Vec::new();
        for (point, spot) in diagram.spots.iter().enumerate() {
            if let Some(player) = spot.stone {
                let player = usize::from(player == Player::Right);
                let captured = scene.captured.contains(&point);
                stones.push(Stone { point, player, number: diagram.move_number(point), captured });
            }
        }
        let empty = without_stones(scene);
        let mut regions = Vec::new();
        for region in &scene.regions {
            regions.push(ShadedRegion { number: None, points: &region.points });
        }
        // The regions are shaded. The solver's marks (its `reading`) and the numbers of moves are left out.
        let board = Board { scene: &empty, regions, reading: None, numbering: Numbering::default() };
        let origin = board.first_centre();
        let placed_board = board.into_tile().place((0.0, 0.0));
        let canvas = Canvas::default();
        placed_board.paint(&canvas);
        Self {
            wood: canvas.into_picture().shapes.iter().map(shape_svg).collect(),
            width: placed_board.width,
            height: placed_board.height,
            origin,
            cell: CELL,
            columns: diagram.width,
            names: (0..diagram.spots.len()).map(|point| diagram.name(point)).collect(),
            stones,
        }
    }
}

/// The scene with no stones, arrows or marks of the author's. It has coordinates, since the script names moves by them.
fn without_stones(scene: &Scene) -> Scene {
    let mut diagram = scene.diagram.clone();
    diagram.has_coordinates = true;
    diagram.arrows.clear();
    for spot in &mut diagram.spots {
        spot.stone = None;
        // Three marks belong to the board itself. `Star` is a dot printed on the wood, `Unknown` is a point on which
        // anything may stand, and `Blank` is a gap in the picture.
        spot.mark = spot.mark.filter(|mark| matches!(mark, Mark::Star | Mark::Unknown | Mark::Blank));
    }
    // `safe` is each player's territory, which stays marked on the empty board.
    Scene { safe: scene.safe.clone(), ..Scene::unsolved(diagram) }
}
