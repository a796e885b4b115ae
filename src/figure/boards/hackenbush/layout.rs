//! The paths of the edges of a Hackenbush drawing.
//!
//! A position in Hackenbush is a graph that stands on the *ground*. The ground counts as vertex 0, but is drawn as
//! the line y = 0. Here y grows upward, and the unit of length is one upright edge.
//!
//! An edge is straight unless it would lie over another or pass through a vertex. Then it is bowed.
//! A loop is a circle. Where circles on one vertex would cross, each loop is a *petal* in a wedge of its own.
//! Wedges that lie side by side make up a *fan*.

use std::f64::consts::{PI, TAU};

use super::trees::Trees;
use crate::figure::shape::Point;
use crate::rulesets::{Edge, GROUND};

/// A curve is drawn as this many straight pieces.
const CURVE_PIECES: usize = 20;
/// The distance between the middles of two neighbouring edges that have the same ends.
const BOW: f64 = 0.44;
/// How far an edge bows to pass over a vertex.
const DETOUR: f64 = 0.4;
/// Edges from the ground to one vertex have their feet spread over this width.
const FEET_WIDTH: f64 = 0.7;

const LOOP_RADIUS: f64 = 0.27;
/// From one loop on the ground to the next.
const GROUND_LOOP_SPACING: f64 = 0.8;
/// From a petal's vertex to its far end.
const PETAL_LENGTH: f64 = 0.78;
/// A petal fills this share of the angle of its wedge.
const PETAL_SHARE: f64 = 0.78;

// Angles are in radians, anticlockwise from the right.
const RIGHTWARD: f64 = 0.0;
const UPWARD: f64 = PI / 2.0;
const LEFTWARD: f64 = PI;
/// The angle of the fan on a *tip*. A tip is a vertex from which no edge leads up.
const TIP_FAN: f64 = 4.4;
/// Any other vertex has a fan of this angle on each side.
const SIDE_FAN: f64 = 2.0;
/// The largest angle of a wedge, however few petals its fan has.
const WIDEST_WEDGE: f64 = 1.5;

pub(super) struct Layout {
    /// The place of each vertex.
    pub(super) vertices: Vec<Point>,
    /// The points along each edge.
    pub(super) paths: Vec<Vec<Point>>,
}

/// The least x, the greatest x and the greatest y that the edges reach. The origin counts as reached.
pub(super) struct Reach {
    pub(super) left: f64,
    pub(super) right: f64,
    pub(super) top: f64,
}

/// Edges are *parallel* if they have the same two ends. This is one edge's `index` among `count` parallel edges.
#[derive(Clone, Copy)]
struct Parallel {
    index: usize,
    count: usize,
}

impl Parallel {
    fn of(edges: &[Edge], edge_index: usize) -> Self {
        let ends = sorted_ends(&edges[edge_index]);
        let parallels_in = |edges: &[Edge]| edges.iter().filter(|other| sorted_ends(other) == ends).count();
        let earlier_edges = &edges[..edge_index];
        Self { index: parallels_in(earlier_edges), count: parallels_in(edges) }
    }

    /// Its index counted from the middle: three edges get −1, 0 and 1, and an edge alone gets 0.
    fn centred_index(self) -> f64 {
        self.index as f64 - (self.count - 1) as f64 / 2.0
    }
}

impl Layout {
    pub(super) fn of(edges: &[Edge]) -> Self {
        let trees = Trees::of(edges);
        let mut layout = Self { vertices: trees.places(), paths: Vec::new() };
        for (index, edge) in edges.iter().enumerate() {
            let parallel = Parallel::of(edges, index);
            let path = match sorted_ends(edge) {
                [GROUND, GROUND] => layout.loop_on_ground(parallel),
                [GROUND, vertex] => layout.edge_from_ground(vertex, parallel),
                [first, second] if first == second => layout.loop_on_vertex(&trees, first, parallel),
                [first, second] => layout.edge_between(first, second, parallel),
            };
            layout.paths.push(path);
        }
        layout
    }

    /// An edge from the ground to the ground. Such loops stand in a row, to the right of everything else.
    fn loop_on_ground(&self, parallel: Parallel) -> Vec<Point> {
        let mut first_x: f64 = 0.0;
        let above_ground = &self.vertices[GROUND + 1..];
        for &(x, _) in above_ground {
            first_x = first_x.max(x + GROUND_LOOP_SPACING);
        }
        circle((first_x + parallel.index as f64 * GROUND_LOOP_SPACING, 0.0), UPWARD)
    }

    /// A straight edge from the ground up to a vertex.
    fn edge_from_ground(&self, vertex: usize, parallel: Parallel) -> Vec<Point> {
        let (x, y) = self.vertices[vertex];
        let gaps = (parallel.count - 1).max(1);
        let spacing = FEET_WIDTH / gaps as f64;
        let foot = (x + parallel.centred_index() * spacing, 0.0);
        vec![foot, (x, y)]
    }

    /// The loops on a tip point upward. On any other vertex they point right and left by turns, clear of its edges.
    fn loop_on_vertex(&self, trees: &Trees, vertex: usize, parallel: Parallel) -> Vec<Point> {
        let place = self.vertices[vertex];
        if trees.is_tip(vertex) {
            return if parallel.count == 1 {
                circle(place, UPWARD)
            } else {
                petal_in_fan(place, UPWARD, TIP_FAN, parallel)
            };
        }
        let is_on_right = parallel.index.is_multiple_of(2);
        let direction = if is_on_right { RIGHTWARD } else { LEFTWARD };
        if parallel.count <= 2 {
            return circle(place, direction);
        }
        let count_on_side = if is_on_right { parallel.count.div_ceil(2) } else { parallel.count / 2 };
        let parallel_on_side = Parallel { index: parallel.index / 2, count: count_on_side };
        petal_in_fan(place, direction, SIDE_FAN, parallel_on_side)
    }

    /// An edge between two different vertices, neither of which is the ground.
    fn edge_between(&self, first: usize, second: usize, parallel: Parallel) -> Vec<Point> {
        let (first_x, _) = self.vertices[first];
        let (second_x, _) = self.vertices[second];
        let (left_vertex, right_vertex) = if first_x <= second_x { (first, second) } else { (second, first) };
        let left = self.vertices[left_vertex];
        let right = self.vertices[right_vertex];
        let bow = if self.has_vertex_between(left, right) {
            // All the edges pass over the vertex, each higher than the last.
            DETOUR + parallel.index as f64 * BOW
        } else {
            parallel.centred_index() * BOW
        };
        bowed(left, right, bow)
    }

    /// Whether the two points are level, and a vertex lies on the line between them.
    fn has_vertex_between(&self, (left_x, left_y): Point, (right_x, right_y): Point) -> bool {
        let is_between = |&(x, y): &Point| y == left_y && left_x < x && x < right_x;
        left_y == right_y && self.vertices.iter().any(is_between)
    }

    pub(super) fn reach(&self) -> Reach {
        let mut reach = Reach { left: 0.0, right: 0.0, top: 0.0 };
        for &(x, y) in self.paths.iter().flatten() {
            reach = Reach { left: reach.left.min(x), right: reach.right.max(x), top: reach.top.max(y) };
        }
        reach
    }
}

/// The edge's two vertices, the lower-numbered first. The ground has the lowest number.
fn sorted_ends(edge: &Edge) -> [usize; 2] {
    let [first, second] = edge.ends;
    [first.min(second), first.max(second)]
}

/// A circle that starts and ends at the point, and whose centre lies in this direction from it.
fn circle((x, y): Point, direction: f64) -> Vec<Point> {
    let centre_x = x + LOOP_RADIUS * direction.cos();
    let centre_y = y + LOOP_RADIUS * direction.sin();
    let towards_start = direction + PI;
    let mut points = Vec::with_capacity(CURVE_PIECES + 1);
    for piece in 0..=CURVE_PIECES {
        let angle = towards_start + TAU * piece as f64 / CURVE_PIECES as f64;
        points.push((centre_x + LOOP_RADIUS * angle.cos(), centre_y + LOOP_RADIUS * angle.sin()));
    }
    points
}

/// One of several petals, which share the angle `fan` around this direction.
fn petal_in_fan(vertex: Point, direction: f64, fan: f64, parallel: Parallel) -> Vec<Point> {
    let wedge = (fan / parallel.count as f64).min(WIDEST_WEDGE);
    // The petals follow one another clockwise.
    let own_direction = direction - parallel.centred_index() * wedge;
    petal(vertex, own_direction, wedge * PETAL_SHARE)
}

/// A loop with two straight sides, which leave the vertex at `angle` to each other, and a round end that joins them.
fn petal((x, y): Point, direction: f64, angle: f64) -> Vec<Point> {
    // The end is part of a circle that touches both sides. Its centre lies at `distance` from the vertex, and that
    // distance and its radius add up to the petal's length.
    let radius_per_distance = (angle / 2.0).sin();
    let distance = PETAL_LENGTH / (1.0 + radius_per_distance);
    let radius = distance * radius_per_distance;
    let centre_x = x + distance * direction.cos();
    let centre_y = y + distance * direction.sin();
    // Parallel sides would be joined by a half circle. These sides spread by `angle`, which adds that much to the arc.
    let arc = PI + angle;
    let mut points = vec![(x, y)];
    for piece in 0..=CURVE_PIECES {
        let bearing = direction - arc / 2.0 + arc * piece as f64 / CURVE_PIECES as f64;
        points.push((centre_x + radius * bearing.cos(), centre_y + radius * bearing.sin()));
    }
    points.push((x, y));
    points
}

/// A parabola between two points. Its middle lies `bow` to the left of the straight line, as seen from the first.
fn bowed((from_x, from_y): Point, (to_x, to_y): Point, bow: f64) -> Vec<Point> {
    if bow == 0.0 {
        return vec![(from_x, from_y), (to_x, to_y)];
    }
    let dx = to_x - from_x;
    let dy = to_y - from_y;
    let length = (dx * dx + dy * dy).sqrt();
    let mut points = Vec::with_capacity(CURVE_PIECES + 1);
    for piece in 0..=CURVE_PIECES {
        let along = piece as f64 / CURVE_PIECES as f64;
        // This is 0 at both ends, and 1 in the middle.
        let bulge = 4.0 * along * (1.0 - along);
        let aside = bulge * bow / length;
        // `(-dy, dx)` is the straight line turned a quarter to the left.
        points.push((from_x + along * dx - aside * dy, from_y + along * dy + aside * dx));
    }
    points
}
