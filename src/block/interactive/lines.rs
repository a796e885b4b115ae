//! The lines of play that a figure shows, rewritten so that a reader can step through them on the page.
//!
//! A line comes as `Step`s, each of which is a move in one region. On a Go board it also comes as `Turn`s, which say
//! where the stones go. The page needs `LineStep`s instead. Most of those hold a *choice*: the index of a region, and
//! the index of one of the moves that the reader is offered there.

use super::graph::{Node, RegionGraph};
use super::players::number_of;
use crate::endgame::Step;
use crate::figure::{LineStep, OnBoard, PlayableLine, PlayableMove, PlayedBoard};
use crate::rulesets::go::{Action, Turn};
use crate::solver::Player;

/// The line that a `play` block plays, and the perfect one if the figure shows both.
/// A line that a reader could not follow is left out.
pub(super) fn of_play(graphs: &[RegionGraph], board: &PlayedBoard, on_board: Option<&OnBoard>) -> Vec<PlayableLine> {
    let first = board.account.first;
    let played = &board.transcript.played.steps;
    let perfect = &board.transcript.perfect.steps;
    // `manner` is the figure's heading for the line as played, such as "With the opening forced".
    let played_name = &board.manner;
    let mut lines = Vec::new();
    lines.push(match on_board {
        Some(stones) => on_stones(played_name, graphs, &stones.played, played),
        None => on_values(played_name, graphs, first, played),
    });
    if board.has_two_lines {
        lines.push(match on_board {
            Some(stones) => on_stones("Perfect play", graphs, &stones.perfect, perfect),
            None => on_values("Perfect play", graphs, first, perfect),
        });
    }
    lines.into_iter().flatten().collect()
}

/// A line among regions that are shown by their values. Two steps in a row by one player mean that the other passed.
fn on_values(name: &str, graphs: &[RegionGraph], first: Player, steps: &[Step]) -> Option<PlayableLine> {
    let mut follower = Follower::new(graphs);
    let mut player = first;
    for step in steps {
        if step.mover != player {
            follower.pass(player);
        }
        follower.make(step)?;
        player = step.mover.opponent();
    }
    Some(follower.into_line(name))
}

/// A line on a Go board. A turn that is played off the board has no stone, so its move is taken from `steps`.
///
/// `None` if the line passes through a position that a reader cannot reach, as when it needs a ko and no komaster is
/// named.
pub(super) fn on_stones(name: &str, graphs: &[RegionGraph], turns: &[Turn], steps: &[Step]) -> Option<PlayableLine> {
    let mut follower = Follower::new(graphs);
    for turn in turns {
        match turn.action {
            Action::Pass => follower.pass(turn.player),
            Action::Elsewhere => {
                let step_index = turn.step?;
                follower.make(steps.get(step_index)?)?;
            }
            Action::Stone(point) => follower.place_stone(turn.player, point)?,
        }
    }
    Some(follower.into_line(name))
}

/// Walks along a line through the regions' graphs. A method gives `None` if a reader could not make its move.
struct Follower<'g> {
    graphs: &'g [RegionGraph],
    /// For each region, the index of the node that it has come to.
    reached: Vec<usize>,
    line_so_far: Vec<LineStep>,
}

impl<'g> Follower<'g> {
    fn new(graphs: &'g [RegionGraph]) -> Self {
        Self { graphs, reached: vec![0; graphs.len()], line_so_far: Vec::new() }
    }

    fn current_node(&self, region: usize) -> &'g Node {
        &self.graphs[region].nodes[self.reached[region]]
    }

    fn pass(&mut self, player: Player) {
        self.line_so_far.push(LineStep { player: number_of(player), choice: None, stone: None });
    }

    /// Makes the move at that point, in whichever region has it.
    fn place_stone(&mut self, player: Player, point: usize) -> Option<()> {
        for region in 0..self.graphs.len() {
            if self.choose(player, region, |candidate| candidate.point == Some(point)).is_some() {
                return Some(());
            }
        }
        // No region offers that move.
        self.add_finishing_stone(player, point)
    }

    /// A region is *settled* once it is worth a number, and the reader is then offered no moves in it. But there may
    /// still be gaps in the stones around its territory. A *finishing stone* is played to close such a gap, and is
    /// added with no choice.
    fn add_finishing_stone(&mut self, player: Player, point: usize) -> Option<()> {
        // Finishing stones come just after the move that settles a region, or else when all the regions are settled.
        // In both cases, the region of the last choice is settled.
        let last_choice = self.line_so_far.iter().rev().find_map(|step| step.choice)?;
        let [region, _move_index] = last_choice;
        if !self.current_node(region).is_settled() {
            return None;
        }
        self.line_so_far.push(LineStep { player: number_of(player), choice: None, stone: Some(point) });
        Some(())
    }

    /// Makes a move in the step's region that leaves it with the same worth as the step does.
    fn make(&mut self, step: &Step) -> Option<()> {
        let region = step.place;
        let wanted_worth = Some(&step.leaves);
        let nodes = &self.graphs[region].nodes;
        self.choose(step.mover, region, |candidate| nodes[candidate.to].worth.as_ref() == wanted_worth)
    }

    /// Makes the first move that `is_wanted`, among the player's moves in the region with that index.
    fn choose(&mut self, player: Player, region: usize, is_wanted: impl Fn(&PlayableMove) -> bool) -> Option<()> {
        let moves = &self.current_node(region).moves[player];
        let move_index = moves.iter().position(is_wanted)?;
        self.reached[region] = moves[move_index].to;
        let choice = Some([region, move_index]);
        self.line_so_far.push(LineStep { player: number_of(player), choice, stone: None });
        Some(())
    }

    fn into_line(self, name: &str) -> PlayableLine {
        PlayableLine { name: name.to_owned(), steps: self.line_so_far }
    }
}
