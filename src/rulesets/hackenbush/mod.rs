//! Hackenbush. A player cuts one edge of a drawing, and whatever is no longer joined to the ground goes with it.

mod value;

use std::rc::Rc;

use super::board::Board;
use super::{AnyBoard, Edge, GROUND, Picture, Setup};
use crate::solver::{Game, Halt, Player, Store};

const MOST_EDGES: usize = 500;
const BYTES_PER_EDGE: usize = 24;

/// A drawing as it was typed, with its edges marked as they fall.
#[derive(Clone)]
struct Drawing {
    edges: Vec<Edge>,
    /// How each edge was typed.
    spellings: Rc<[String]>,
    separator: &'static str,
}

/// Reads a drawing. Each edge has a *colour*, which says who may cut it: `L` for Left, `R` for Right or `E` for either.
///
/// A *stalk* is a single path up from the ground, and is written as its colours from the bottom up, as in `LRRL`.
/// Any other drawing lists each edge with its two ends, as in `0-a L, a-b E`, where `0` is the ground.
pub(crate) fn hackenbush(text: &str) -> Result<AnyBoard, String> {
    let drawing = if text.contains('-') { read_edges(text)? } else { read_stalk(text)? };
    let grounded = value::joined_to(&drawing.edges, GROUND, &drawing.standing());
    if let Some(floating) = (0..drawing.edges.len()).find(|edge| !grounded.contains(edge)) {
        return Err(format!("the edge `{}` is not joined to the ground, which is `0`", drawing.spellings[floating]));
    }
    Ok(Rc::new(drawing))
}

fn check_count(edges: usize) -> Result<(), String> {
    if edges > MOST_EDGES {
        Err(format!("a drawing may have {MOST_EDGES} edges, and this has {edges}"))
    } else {
        Ok(())
    }
}

/// Who may cut an edge of this colour. `None` if either player may.
fn owner(colour: &str) -> Result<Option<Player>, String> {
    match colour {
        "L" | "B" => Ok(Some(Player::Left)),
        "R" => Ok(Some(Player::Right)),
        "E" | "G" => Ok(None),
        _ => {
            Err(format!("an edge is `L` or `B` for Left, `R` for Right, or `E` or `G` for either, and not `{colour}`"))
        }
    }
}

fn read_stalk(text: &str) -> Result<Drawing, String> {
    let spellings: Rc<[String]> = text.chars().filter(|symbol| !symbol.is_whitespace()).map(String::from).collect();
    check_count(spellings.len())?;
    let mut edges = Vec::new();
    for (height, colour) in spellings.iter().enumerate() {
        edges.push(Edge { ends: [height, height + 1], owner: owner(colour)?, is_standing: true });
    }
    Ok(Drawing { edges, spellings, separator: "" })
}

fn read_edges(text: &str) -> Result<Drawing, String> {
    let typed: Vec<&str> = text.split(',').map(str::trim).filter(|edge| !edge.is_empty()).collect();
    check_count(typed.len())?;
    let mut names = vec!["0"];
    let mut edges = Vec::new();
    let mut spellings = Vec::new();
    for edge in typed {
        let [from, to, colour] = words_of_edge(edge)
            .ok_or_else(|| format!("an edge is written as two ends and a colour, such as `0-a L`, and not `{edge}`"))?;
        let ends = [vertex_named(from, &mut names), vertex_named(to, &mut names)];
        edges.push(Edge { ends, owner: owner(colour)?, is_standing: true });
        spellings.push(format!("{from}-{to} {colour}"));
    }
    Ok(Drawing { edges, spellings: spellings.into(), separator: ", " })
}

/// A vertex's number is its place among the names, to which a new one is added.
fn vertex_named<'a>(name: &'a str, names: &mut Vec<&'a str>) -> usize {
    if let Some(vertex) = names.iter().position(|&known| known == name) {
        return vertex;
    }
    names.push(name);
    names.len() - 1
}

/// Its two ends and its colour.
fn words_of_edge(edge: &str) -> Option<[&str; 3]> {
    let (from, rest) = edge.split_once('-')?;
    let (to, colour) = rest.trim().split_once(char::is_whitespace)?;
    let words = [from.trim(), to, colour.trim()];
    let is_name = |word: &&str| !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || c == '_');
    words.iter().all(is_name).then_some(words)
}

impl Drawing {
    /// The places of the edges that have not fallen, in order.
    fn standing(&self) -> Vec<usize> {
        (0..self.edges.len()).filter(|&edge| self.edges[edge].is_standing).collect()
    }

    fn text(&self) -> String {
        let spellings: Vec<&str> = self.standing().into_iter().map(|edge| &*self.spellings[edge]).collect();
        spellings.join(self.separator)
    }
}

impl Board for Drawing {
    fn call(&self) -> String {
        format!("hackenbush(\"{}\")", self.text())
    }

    fn setup(&self) -> Setup {
        Setup::Text(self.text())
    }

    fn picture(&self) -> Picture {
        Picture::Edges(self.edges.clone())
    }

    fn moves(&self, store: &mut Store, player: Player) -> Result<Vec<AnyBoard>, Halt> {
        let mut boards: Vec<AnyBoard> = Vec::new();
        for standing in value::remains(store, &self.edges, &self.standing(), player)? {
            store.budget.keep(BYTES_PER_EDGE * self.edges.len())?;
            let mut after = self.clone();
            for (index, edge) in after.edges.iter_mut().enumerate() {
                edge.is_standing = standing.binary_search(&index).is_ok();
            }
            boards.push(Rc::new(after));
        }
        Ok(boards)
    }

    fn value(&self, store: &mut Store) -> Result<Game, Halt> {
        value::standing_on(store, &self.edges, GROUND, &self.standing())
    }
}
