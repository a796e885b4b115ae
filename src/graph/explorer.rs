//! Follows every move from some positions, finds the loops, and collapses the rest to short games.
//!
//! It is a depth-first search with a stack of its own, since a line of play can be as long as the
//! graph is large. The *path* is the line of play from a start to the position that is being explored, which is said
//! to be *in hand*. The loops are found on the way, by Tarjan's algorithm.
//!
//! A position is *open* while it is a node of the graph, and has not been collapsed.
//!
//! A *component* is a largest set of nodes that can all reach one another. A node is *placed* once its whole component
//! has been found. A placed node stays in the graph, so its position is still open.
//!
//! A position may fall into independent *parts*. So each start, and the result of each move, is kept as a [`Sum`]. Its
//! `short` is the total of the collapsed parts, and its `open` lists the nodes of the other parts. A sum begins with
//! the parts whose values are already known, and each remaining part is added once it has been explored.

use rustc_hash::FxHashMap;

use super::nodes::{Edge, Found, Graph, Id, Node, Sum};
use super::parts::add_known_parts;
use super::ruleset::Ruleset;
use crate::solver::{Game, Halt, Player, Sides};

const BYTES_PER_EDGE: usize = 24;

/// What is kept of a position from which no loop can be reached.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Detail {
    /// Only its value, as a short game.
    Values,
    /// It stays a node, with its moves.
    Moves,
}

/// The graph of the positions that play can reach from `starts`.
pub(crate) fn explore<R: Ruleset>(
    rules: &R,
    host: &mut R::Host,
    starts: impl IntoIterator<Item = R::Position>,
    detail: Detail,
) -> Result<Graph<R::Position, R::Label>, R::Error> {
    let mut explorer = Explorer::new(rules, host, detail);
    for start in starts {
        explorer.run_from(start)?;
    }
    Ok(explorer.graph)
}

enum Task<Position> {
    /// Explores a part if it is new, and adds the part to the sum that it belongs to.
    Meet(Term<Position>),
    /// The position in hand has no more parts to meet.
    Leave,
}

/// A part of a sum, whose value was not known when the sum was listed.
struct Term<Position> {
    position: Position,
    slot: Slot,
}

/// Names the sum to which a part must be added. Each move of a position has its own sum, so a slot names a move.
#[derive(Clone, Copy)]
struct Slot {
    /// Whose move leads to the part, and that move's index among the player's moves.
    /// A part of a starting position has no use for these.
    mover: Player,
    move_index: usize,
    /// Whether the part is subtracted from its sum, instead of added.
    is_negated: bool,
}

/// A position on the path from the start.
struct Visit {
    id: Id,
    /// The move that led here from the previous position on the path.
    slot: Slot,
    /// The earliest node that it can get back to. Nodes are numbered as they are entered.
    earliest: Id,
    /// The length of [`Explorer::unplaced`] when this position was entered.
    unplaced_before: usize,
}

struct Explorer<'a, R: Ruleset> {
    rules: &'a R,
    host: &'a mut R::Host,
    detail: Detail,
    graph: Graph<R::Position, R::Label>,
    /// The last of these is the position in hand.
    path: Vec<Visit>,
    /// A stack, whose last task is done next.
    tasks: Vec<Task<R::Position>>,
    /// The nodes that have been taken off the path, and whose component is not yet complete.
    unplaced: Vec<Id>,
    /// For each node, whether its component is complete.
    is_placed: Vec<bool>,
}

impl<'a, R: Ruleset> Explorer<'a, R> {
    fn new(rules: &'a R, host: &'a mut R::Host, detail: Detail) -> Self {
        Self {
            rules,
            host,
            detail,
            graph: Graph { nodes: Vec::new(), starts: Vec::new(), components: Vec::new(), found: FxHashMap::default() },
            path: Vec::new(),
            tasks: Vec::new(),
            unplaced: Vec::new(),
            is_placed: Vec::new(),
        }
    }

    fn run_from(&mut self, start: R::Position) -> Result<(), R::Error> {
        // No move leads to a start, so the mover and the index that are given here are never read.
        let known = self.sum_known_parts(start, Game::ZERO, Player::Left, 0)?;
        self.graph.starts.push(Sum::of(known));
        // Each unknown part is now a task. Tasks are taken from the end, so the first part must be put last.
        self.tasks.reverse();
        while let Some(task) = self.tasks.pop() {
            match task {
                Task::Meet(term) => self.meet(term)?,
                Task::Leave => self.leave()?,
            }
        }
        Ok(())
    }

    /// Adds to `total` the parts whose values are known, as most are. Each other part becomes a task.
    fn sum_known_parts(
        &mut self,
        position: R::Position,
        total: Game,
        mover: Player,
        move_index: usize,
    ) -> Result<Game, Halt> {
        let known_value = |part: &R::Position| match self.graph.found.get(part) {
            Some(&Found::Short(game)) => Some(game),
            _ => None,
        };
        let put_off = |position, is_negated| {
            self.tasks.push(Task::Meet(Term { position, slot: Slot { mover, move_index, is_negated } }))
        };
        add_known_parts(self.rules, self.host.as_mut(), position, total, known_value, put_off)
    }

    /// Enters a part that is new, and adds one that has been met before to its sum.
    fn meet(&mut self, term: Term<R::Position>) -> Result<(), R::Error> {
        let Some(&found) = self.graph.found.get(&term.position) else {
            return self.enter(term);
        };
        // Meeting a node whose component is not complete means that play has gone round.
        if let Found::Open(id) = found
            && !self.is_placed[id as usize]
        {
            self.can_get_back_to(id);
        }
        Ok(self.add(found, term.slot)?)
    }

    /// Makes a node for a new position, and sets the tasks of meeting its options' parts and then leaving it.
    fn enter(&mut self, Term { position, slot }: Term<R::Position>) -> Result<(), R::Error> {
        self.host.as_mut().budget.keep(R::BYTES_PER_POSITION)?;
        let id = Id::try_from(self.graph.nodes.len()).map_err(|_| Halt::StoreFull)?;
        self.tasks.push(Task::Leave);
        // Listing the moves pushes a task for each unknown part. Those tasks are reversed so that they pop in order.
        let first_task = self.tasks.len();
        let moves = Sides::try_each(|mover| self.list_moves(&position, mover))?;
        self.tasks[first_task..].reverse();
        self.graph.found.insert(position.clone(), Found::Open(id));
        self.graph.nodes.push(Node { position, moves });
        self.is_placed.push(false);
        self.path.push(Visit { id, slot, earliest: id, unplaced_before: self.unplaced.len() });
        Ok(())
    }

    fn list_moves(&mut self, position: &R::Position, mover: Player) -> Result<Vec<Edge<R::Label>>, R::Error> {
        let moves = self.rules.moves(self.host, position, mover)?;
        let mut edges = Vec::with_capacity(moves.len());
        for step in moves {
            let known = self.sum_known_parts(step.to, Game::integer(step.points), mover, edges.len())?;
            edges.push(Edge { label: step.label, to: Sum::of(known) });
        }
        Ok(edges)
    }

    /// Takes the last position off the path, and either collapses it to a value or keeps it as an open node.
    /// The result is added to the position before it, which is then in hand.
    fn leave(&mut self) -> Result<(), Halt> {
        let visit = self.path.pop().expect("a position is left once");
        let node = &self.graph[visit.id];
        if self.detail == Detail::Values {
            let all_options_are_short = node.edges().all(|edge| edge.to.open.is_empty());
            if all_options_are_short {
                let game = self.collapse_last_node()?;
                return self.add(Found::Short(game), visit.slot);
            }
            self.host.as_mut().budget.keep(BYTES_PER_EDGE * node.edges().count())?;
        }
        self.unplaced.push(visit.id);
        // If it cannot get back to an earlier node, it and the unplaced nodes entered since are one component.
        if visit.earliest == visit.id {
            let component = self.unplaced.split_off(visit.unplaced_before);
            for &member in &component {
                self.is_placed[member as usize] = true;
            }
            self.graph.components.push(component);
        } else {
            self.can_get_back_to(visit.earliest);
        }
        self.add(Found::Open(visit.id), visit.slot)
    }

    /// Replaces the node of the position that is being left by its value. All its options must be short.
    fn collapse_last_node(&mut self) -> Result<Game, Halt> {
        // Every node that was entered after this one has already collapsed, so this one is the last.
        let node = self.graph.nodes.pop().expect("the position in hand has a node");
        let options = Sides::each(|player| node.moves[player].iter().map(|edge| edge.to.short));
        let game = self.host.as_mut().game(options)?;
        self.is_placed.pop();
        self.graph.found.insert(node.position, Found::Short(game));
        Ok(game)
    }

    /// Records that the position in hand can reach this node.
    fn can_get_back_to(&mut self, id: Id) {
        if let Some(visit) = self.path.last_mut() {
            visit.earliest = visit.earliest.min(id);
        }
    }

    /// Adds a part to what a move of the position in hand leads to, or else to the starting position.
    fn add(&mut self, found: Found, slot: Slot) -> Result<(), Halt> {
        let sum = match self.path.last() {
            Some(visit) => &mut self.graph.nodes[visit.id as usize].moves[slot.mover][slot.move_index].to,
            None => self.graph.starts.last_mut().expect("a part with no path belongs to a start"),
        };
        match found {
            Found::Short(game) => sum.short = self.host.as_mut().add_or_subtract(sum.short, game, slot.is_negated)?,
            // `sum.open` has no way to subtract a node. So a ruleset must not negate a part that can stay open.
            Found::Open(id) => sum.open.push(id),
        }
        Ok(())
    }
}
