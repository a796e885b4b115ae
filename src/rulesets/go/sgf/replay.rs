//! Plays a game record out, and refuses an illegal move.
//!
//! An SGF record is a list of *nodes*, each of which is a list of *properties*. A property may be a move, as `B[dd]`
//! is, or may set up stones or mark points. A node need not have a move.

use std::collections::HashSet;

use sgf_parse::SgfProp;
use sgf_parse::go::{Move, Point, Prop};

use super::markup;
use super::record::{Property, Record, Size};
use crate::diagnostic::Diagnostic;
use crate::rulesets::go::stones::{Illegal, Stones};
use crate::rulesets::go::{Diagram, colour};
use crate::solver::Player::{self, Left as Black, Right as White};
use crate::solver::Sides;
use crate::sorting::Arrange;

/// A game after some of its moves.
pub(crate) struct Replayed {
    pub(crate) diagram: Diagram,
    /// The stones that each player has captured.
    pub(crate) prisoners: Sides<usize>,
    /// The points that the record marks as each player's territory.
    pub(crate) territory: Sides<Vec<usize>>,
}

/// A game while it is being played out.
struct Replay {
    size: Size,
    /// An empty board, which names the points.
    diagram: Diagram,
    /// The position so far.
    stones: Stones,
    prisoners: Sides<usize>,
    moves_played: usize,
}

impl Record {
    /// The game after this many moves.
    pub(crate) fn after(&self, moves: usize) -> Result<Replayed, Diagnostic> {
        let size = self.size()?;
        self.check_handicap()?;
        let diagram = Diagram::empty_board(size.width, size.height);
        let stones = Stones::empty(&diagram);
        let mut replay = Replay { size, diagram, stones, prisoners: Sides::default(), moves_played: 0 };
        let nodes = &self.nodes[..self.nodes_up_to(moves)];
        for node in nodes {
            replay.apply_node(node)?;
        }
        let Replay { mut diagram, stones, prisoners, .. } = replay;
        for point in 0..diagram.spots.len() {
            if let Some(player) = stones.at(point) {
                diagram.put_stone(point, player);
            }
        }
        // A mark stays only until the next move, so those before the last move are left out.
        let node_of_last_move = nodes.iter().rposition(|node| node.iter().any(Property::is_move)).unwrap_or(0);
        let mut territory = Sides::default();
        for property in nodes[node_of_last_move..].iter().flatten() {
            markup::apply(property, size, &mut diagram, &mut territory)?;
        }
        Ok(Replayed { diagram, prisoners, territory })
    }

    /// How many nodes make the position after this many moves. The opening position takes every node before the first
    /// move, and the final position takes every node of the record.
    fn nodes_up_to(&self, moves: usize) -> usize {
        if moves >= self.moves() {
            return self.nodes.len();
        }
        let mut nodes_with_a_move =
            (0..self.nodes.len()).filter(|&index| self.nodes[index].iter().any(Property::is_move));
        if moves == 0 {
            return nodes_with_a_move.next().unwrap_or(self.nodes.len());
        }
        let last_node = nodes_with_a_move.nth(moves - 1);
        last_node.map_or(self.nodes.len(), |index| index + 1)
    }

    /// *Handicap* stones are Black's head start. Servers disagree on where they go, so a record that declares some must
    /// place them before White moves, as set-up stones or as moves.
    fn check_handicap(&self) -> Result<(), Diagnostic> {
        let Some(Property { value: Prop::HA(handicap), span }) = self.find("HA") else { return Ok(()) };
        // `AB` sets up Black stones, and `B` and `W` are moves.
        let places_stones = |property: &&Property| matches!(&*property.value.identifier(), "AB" | "B" | "W");
        match self.nodes.iter().flatten().find(places_stones) {
            Some(first) if first.value.identifier() != "W" => Ok(()),
            _ => Err(Diagnostic::error(format!("the record gives Black {handicap} handicap stones, and places none"))
                .at(*span)
                .help("add them after this, as in `AB[dp][pd]`")),
        }
    }
}

impl Size {
    /// A point's index on the board, counting row by row. `property` is blamed if the point lies off the board.
    pub(super) fn index(self, point: Point, property: &Property) -> Result<usize, Diagnostic> {
        let (column, row) = (usize::from(point.x), usize::from(point.y));
        if column >= self.width || row >= self.height {
            let message = format!("this lies off the board, which has {} by {} lines", self.width, self.height);
            return Err(Diagnostic::error(message).at(property.span));
        }
        Ok(row * self.width + column)
    }

    /// The points' indices, in reading order.
    pub(super) fn indices(self, points: &HashSet<Point>, property: &Property) -> Result<Vec<usize>, Diagnostic> {
        let mut indices = points.iter().map(|&point| self.index(point, property)).collect::<Result<Vec<_>, _>>()?;
        indices.arrange();
        Ok(indices)
    }

    /// Older records write a pass as `tt`. That is (19, 19) counting from 0, which lies only on a board larger than
    /// 19 by 19.
    fn is_pass(self, point: Point) -> bool {
        point == Point { x: 19, y: 19 } && (self.width <= 19 || self.height <= 19)
    }
}

impl Replay {
    /// Applies one node: its set-up stones, and then its move.
    fn apply_node(&mut self, node: &[Property]) -> Result<(), Diagnostic> {
        self.set_up(node)?;
        let mut moves = node.iter().filter(|property| property.is_move());
        let Some(property) = moves.next() else { return Ok(()) };
        if let Some(second) = moves.next() {
            return Err(Diagnostic::error("a node holds one move, and this is a second")
                .at(second.span)
                .help("put `;` before it"));
        }
        self.moves_played += 1;
        match property.value {
            Prop::B(stone_or_pass) => self.play(Black, stone_or_pass, property),
            Prop::W(stone_or_pass) => self.play(White, stone_or_pass, property),
            _ => Err(property.unreadable()),
        }
    }

    /// Changes the board without a move. `AB` adds Black stones, `AW` adds White stones, and `AE` removes stones.
    fn set_up(&mut self, node: &[Property]) -> Result<(), Diagnostic> {
        // For each point, the property that has set it.
        let mut changes: Vec<Option<&Property>> = vec![None; self.diagram.spots.len()];
        for property in node {
            let (points, stone) = match &property.value {
                Prop::AB(points) => (points, Some(Black)),
                Prop::AW(points) => (points, Some(White)),
                Prop::AE(points) => (points, None),
                Prop::Invalid(name, _) if ["AB", "AW", "AE"].contains(&name.as_str()) && !property.is_blank() => {
                    return Err(property.unreadable());
                }
                _ => continue,
            };
            for point in self.size.indices(points, property)? {
                if changes[point].is_some() && self.stones.at(point) != stone {
                    let message = format!("this node sets up {} in two ways", self.diagram.name(point));
                    return Err(Diagnostic::error(message).at(property.span));
                }
                changes[point] = Some(property);
                self.stones.set(point, stone);
            }
        }
        // Every connected group of stones needs a *liberty*, which is an empty point beside it.
        if let Some(first_change) = changes.iter().flatten().next()
            && let Some(point) = self.stones.without_liberty()
        {
            let message = format!("this leaves the stone at {} with no liberty", self.diagram.name(point));
            // The error points at the property that set that stone, or else at one that changed the board.
            return Err(Diagnostic::error(message).at(changes[point].unwrap_or(first_change).span));
        }
        Ok(())
    }

    fn play(&mut self, player: Player, stone_or_pass: Move, property: &Property) -> Result<(), Diagnostic> {
        let point = match stone_or_pass {
            Move::Move(point) if !self.size.is_pass(point) => self.size.index(point, property)?,
            // A pass is written either as an empty value or as `tt`.
            _ => {
                self.stones.pass();
                return Ok(());
            }
        };
        let problem = match self.stones.play(player, point) {
            Ok(captured) => {
                self.prisoners[player] += captured.len();
                return Ok(());
            }
            Err(Illegal::Occupied) => "the point is occupied",
            Err(Illegal::Suicide) => "it is suicide",
            Err(Illegal::Ko) => "it retakes a ko at once",
        };
        let colour = colour(player);
        let message =
            format!("move {}, {colour} at {}, is illegal: {problem}", self.moves_played, self.diagram.name(point));
        Err(Diagnostic::error(message).at(property.span))
    }
}
