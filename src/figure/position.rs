//! Boards of squares, each over its value.

use super::label::{Label, elided};
use super::style::{Align, Ink, Pen};
use super::tile::Tile;
use super::{Drawing, PAGE_WIDTH};
use crate::diagnostic::counted;
use crate::rulesets::{Cell, Picture};

const SIDE: f64 = 26.0;

/// With the drawing comes each board as text.
pub(crate) fn positions(boards: &[(Picture, String)]) -> (Drawing, Vec<String>) {
    let spellings: Vec<String> = boards.iter().map(|(picture, _)| spelling(picture)).collect();
    let words: Vec<String> =
        spellings.iter().zip(boards).map(|(board, (_, value))| format!("{board} has the value {value}.")).collect();
    let tallest = boards.iter().map(|(picture, _)| picture.len()).max().unwrap_or_default();
    let panel = |(picture, value): &(Picture, String)| {
        let lift = Tile::space(0.0, if boards.len() <= 6 { (tallest - picture.len()) as f64 * SIDE } else { 0.0 });
        Tile::stack(vec![lift, squares(picture.clone()), Label::new(elided(value, 70)).size(15.0).into()], 3.0)
    };
    let tile = Tile::wrap(boards.iter().map(panel).collect(), PAGE_WIDTH, (32.0, 16.0));
    (Drawing::new(counted(boards.len(), "position"), words.join(" "), &tile), spellings)
}

fn spelling(picture: &Picture) -> String {
    let symbol = |cell: &Cell| match *cell {
        Cell::Empty => '.',
        Cell::Filled => '#',
        Cell::Piece(_, letter) => letter,
    };
    picture.iter().map(|row| row.iter().map(symbol).collect::<String>()).collect::<Vec<_>>().join("|")
}

fn squares(picture: Picture) -> Tile<'static> {
    Tile::new(
        picture.first().map_or(0, Vec::len) as f64 * SIDE,
        picture.len() as f64 * SIDE,
        move |canvas, (left, top)| {
            for (row, cells) in picture.iter().enumerate() {
                for (column, cell) in cells.iter().enumerate() {
                    let (x, y) = (left + column as f64 * SIDE, top + row as f64 * SIDE);
                    let centre = (x + SIDE / 2.0, y + SIDE / 2.0);
                    match *cell {
                        Cell::Empty => {}
                        Cell::Filled => canvas.rectangle((x, y), (x + SIDE, y + SIDE), Ink::RULE),
                        Cell::Piece(player, letter) => {
                            canvas.dot(centre, SIDE * 0.4, Ink::tint_of(player));
                            canvas.text(&Label::new(letter).bold().ink(Ink::of(player)), centre, Align::Middle);
                        }
                    }
                    canvas.line(
                        &[(x, y), (x + SIDE, y), (x + SIDE, y + SIDE), (x, y + SIDE), (x, y)],
                        Ink::TEXT,
                        Pen::Light,
                    );
                }
            }
        },
    )
}
