//! Where the vertices of a Hackenbush drawing go, in edge lengths, with y upward from the ground.
//!
//! Hackenbush is played on a graph that stands on a line, called the *ground*. The whole ground counts as one vertex.
//!
//! A vertex stands as high as the fewest edges that join it to the ground. Those shortest ways up form trees, and
//! their *leaves*, the vertices with no children, are spaced evenly from left to right.

use std::collections::VecDeque;

use crate::figure::shape::Point;
use crate::rulesets::{Edge, GROUND};
use crate::sorting::Arrange;

/// A *loop* is an edge from a vertex to itself. Several loops on a leaf spread wider than a single loop, so such a leaf
/// gets this much more room on each side.
const ROOM_FOR_LOOPS: f64 = 0.35;

/// The shortest ways up from the ground. Each list has one entry for each vertex.
pub(super) struct Trees {
    /// The far end of each of its edges.
    neighbours: Vec<Vec<usize>>,
    /// The fewest edges from the ground to it.
    heights: Vec<usize>,
    /// The vertices that the search from the ground first reached through it. So no vertex has two parents.
    children: Vec<Vec<usize>>,
}

impl Trees {
    /// Finds them by a breadth-first search from the ground.
    pub(super) fn of(edges: &[Edge]) -> Self {
        let last_vertex = edges.iter().flat_map(|edge| edge.ends).max().unwrap_or(GROUND);
        let count = last_vertex + 1;
        let mut neighbours = vec![Vec::new(); count];
        for edge in edges {
            let [first, second] = edge.ends;
            neighbours[first].push(second);
            neighbours[second].push(first);
        }
        let mut heights = vec![0; count];
        let mut children = vec![Vec::new(); count];
        let mut pending = VecDeque::from([GROUND]);
        while let Some(vertex) = pending.pop_front() {
            for &next in &neighbours[vertex] {
                // Once a vertex is visited its height is at least 1, unless it is the ground.
                let is_unvisited = next != GROUND && heights[next] == 0;
                if is_unvisited {
                    heights[next] = heights[vertex] + 1;
                    children[vertex].push(next);
                    pending.push_back(next);
                }
            }
        }
        Self { neighbours, heights, children }
    }

    /// Whether no edge leads up from the vertex. Every edge of the graph counts, even an edge that is in no tree.
    pub(super) fn is_tip(&self, vertex: usize) -> bool {
        self.neighbours[vertex].iter().all(|&next| self.heights[next] <= self.heights[vertex])
    }

    /// How many edges run from the vertex to itself. Each makes it its own neighbour twice.
    fn loops_on(&self, vertex: usize) -> usize {
        self.neighbours[vertex].iter().filter(|&&next| next == vertex).count() / 2
    }

    /// The place of each vertex.
    pub(super) fn places(&self) -> Vec<Point> {
        // The x of each vertex, which the steps below all work on.
        let mut xs = vec![0.0; self.heights.len()];
        let mut next_leaf_x = 0.0;
        self.space_leaves(GROUND, &mut next_leaf_x, &mut xs);
        // A vertex of height 1 rests only on the ground, and so stays where it is.
        let greatest_height = self.heights.iter().copied().max().unwrap_or(0);
        for height in 2..=greatest_height {
            let mut level: Vec<usize> = (0..xs.len()).filter(|&vertex| self.heights[vertex] == height).collect();
            for &vertex in &level {
                self.centre_over_supports(vertex, &mut xs);
            }
            self.move_apart(&mut level, &mut xs);
        }
        xs.into_iter().zip(&self.heights).map(|(x, &height)| (x, height as f64)).collect()
    }

    /// Gives each leaf above this vertex the next free x, and puts every other vertex midway under its children.
    fn space_leaves(&self, vertex: usize, next_leaf_x: &mut f64, xs: &mut [f64]) {
        let children = &self.children[vertex];
        for &child in children {
            self.space_leaves(child, next_leaf_x, xs);
        }
        if let (Some(&first), Some(&last)) = (children.first(), children.last()) {
            xs[vertex] = (xs[first] + xs[last]) / 2.0;
        } else {
            let margin = if self.loops_on(vertex) > 1 { ROOM_FOR_LOOPS } else { 0.0 };
            // The first leaf has no neighbour at its left to keep clear of.
            let is_first_leaf = *next_leaf_x == 0.0;
            xs[vertex] = if is_first_leaf { 0.0 } else { *next_leaf_x + margin };
            *next_leaf_x = xs[vertex] + 1.0 + margin;
        }
    }

    /// Moves a vertex that rests on several others, as the peak of a roof does, to their middle.
    fn centre_over_supports(&self, vertex: usize, xs: &mut [f64]) {
        let is_lower = |other: &usize| self.heights[*other] < self.heights[vertex];
        let supports: Vec<usize> = self.neighbours[vertex].iter().copied().filter(is_lower).collect();
        // A support is listed once for each edge to it, so the list's length does not say whether there are several.
        let rests_on_several = supports.iter().any(|&support| support != supports[0]);
        if rests_on_several {
            let total: f64 = supports.iter().map(|&support| xs[support]).sum();
            let middle = total / supports.len() as f64;
            self.shift(vertex, middle - xs[vertex], xs);
        }
    }

    /// Moves vertices of one height to the right, until each is at least one edge length from the last.
    fn move_apart(&self, level: &mut [usize], xs: &mut [f64]) {
        level.arrange_by(|&a, &b| xs[a].total_cmp(&xs[b]));
        for pair in level.windows(2) {
            let (left, right) = (pair[0], pair[1]);
            let shortfall = xs[left] + 1.0 - xs[right];
            self.shift(right, shortfall.max(0.0), xs);
        }
    }

    /// Moves a vertex, with the whole tree that stands on it. A positive distance is to the right.
    fn shift(&self, vertex: usize, distance: f64, xs: &mut [f64]) {
        xs[vertex] += distance;
        for &child in &self.children[vertex] {
            self.shift(child, distance, xs);
        }
    }
}
