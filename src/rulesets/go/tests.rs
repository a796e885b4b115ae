//! The search against the whole graph of positions, on seeded regions.

use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::life::Fight;
use super::points::{Grid, Points};
use super::position::Position;
use super::search::Search;
use super::solver::Solver;
use crate::endgame::ko_score;
use crate::ko::{Bracket, Convention, Region, Target};
use crate::solver::{Floor, Number, Player, Sides, Store, Wall};

const SIDE: usize = 6;
const DIRECTIONS: [(isize, isize); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

/// A column and a row.
type Point = (usize, usize);

/// A square board. Black's `X` and White's `O` are *alive*, which means that they can never be captured.
/// Their stones `x` and `o` can be captured, and `.` is an empty point.
#[derive(Clone, Debug)]
struct Picture(Vec<Vec<char>>);

impl Picture {
    /// A connected region of `size` points on the top edge, between Black on the left and White on the right.
    fn random(rng: &mut TestRng, size: usize) -> Self {
        loop {
            let row = |black_stones: usize| (0..SIDE).map(|x| if x < black_stones { 'X' } else { 'O' }).collect();
            let mut picture = Self((0..SIDE).map(|_| row(rng.random_range(1..SIDE))).collect());
            let mut region = vec![(rng.random_range(0..3), 0)];
            while region.len() < size {
                let neighbours = beside(region[rng.random_range(0..region.len())]);
                let (x, y) = neighbours[rng.random_range(0..neighbours.len())];
                // The region keeps to the top three rows, and leaves the last column to White.
                if x < SIDE - 1 && y < 3 && !region.contains(&(x, y)) {
                    region.push((x, y));
                }
            }
            for &(x, y) in &region {
                picture.0[y][x] = ['.', '.', '.', '.', 'x', 'o'][rng.random_range(0..6)];
            }
            let (grid, fight) = picture.fight();
            // The picture is rejected if a random `x` or `o` is in fact alive, as when an `x` touches an `X`.
            // `settle` takes such stones out of play, so a picture that it leaves unchanged has none.
            let mut settled = fight;
            let none_declared_alive = Points::default();
            settled.settle(&grid, none_declared_alive);
            let no_stone_is_alive = settled == fight;
            // Go allows a stone only if its connected group touches an empty point (a *liberty*) or a living stone of
            // its own colour. `breathless` gives the stones that break this rule.
            let all_have_liberties = Player::BOTH.iter().all(|&player| fight.breathless(&grid, player).is_empty());
            if no_stone_is_alive && all_have_liberties {
                return picture;
            }
        }
    }

    /// One of its eight turns and reflections. The three bits of `way` flip the rows, flip the columns, and transpose.
    fn oriented(&self, way: usize) -> Self {
        let mut rows = self.0.clone();
        if way & 1 != 0 {
            rows.reverse();
        }
        if way & 2 != 0 {
            for row in &mut rows {
                row.reverse();
            }
        }
        if way & 4 != 0 {
            rows = (0..SIDE).map(|x| rows.iter().map(|row| row[x]).collect()).collect();
        }
        Self(rows)
    }

    /// With the colours exchanged.
    fn swapped(&self) -> Self {
        let swap = |&cell: &char| match cell {
            'X' => 'O',
            'O' => 'X',
            'x' => 'o',
            'o' => 'x',
            empty => empty,
        };
        Self(self.0.iter().map(|row| row.iter().map(swap).collect()).collect())
    }

    fn at(&self, (x, y): Point) -> char {
        self.0[y][x]
    }

    /// The points that hold no living stone, row by row.
    fn region(&self) -> Vec<Point> {
        let all = (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| (x, y)));
        all.filter(|&point| !self.at(point).is_uppercase()).collect()
    }

    /// The region as the solver sees it: which points are neighbours, and what stands on and beside them.
    /// A set of points has a bit for each point, and the `1` says that those bits fit in one `u64`.
    fn fight(&self) -> (Grid<1>, Fight<1>) {
        let region = self.region();
        let mut neighbours = Vec::new();
        for &centre in &region {
            neighbours.push(points_where(&region, &|point| beside(centre).contains(&point)));
        }
        let holding = |stone: char| points_where(&region, &|point| self.at(point) == stone);
        let next_to = |stone: char| points_where(&region, &|point| self.touches(point, stone));
        let fight = Fight {
            points: (0..region.len()).collect(),
            stones: Sides::new(holding('x'), holding('o')),
            // A player's *shore* is the points beside that player's living stones.
            shore: Sides::new(next_to('X'), next_to('O')),
        };
        (Grid::new(neighbours), fight)
    }

    /// Whether a stone of this kind stands beside the point.
    fn touches(&self, point: Point, stone: char) -> bool {
        beside(point).into_iter().any(|neighbour| self.at(neighbour) == stone)
    }

    fn position(&self, store: &mut Store) -> Position {
        let (grid, fight) = self.fight();
        let points_in_diagram = fight.points.iter().collect();
        let solver = Solver::new(store, grid, points_in_diagram, fight).unwrap();
        Position { solver: solver.into(), fight, prisoners: 0 }
    }

    /// The bounds that a fresh search has when it ends, or when it has taken so many steps.
    fn searched(&self, komaster: Player, steps: u64) -> Bracket {
        let (grid, fight) = self.fight();
        let convention = Convention::Komaster(komaster);
        let mut store = Store::new(u64::MAX);
        let beyond_any_score = Number::from(4 * fight.points.len() + 4);
        let mut search = Search::new(&mut store, &beyond_any_score).unwrap();
        // `known` makes the search's root, on an unlimited budget, so that even a search with no steps has bounds.
        search.known(&mut store, &grid, fight, convention).unwrap();
        let lowest_tax = Number::ZERO;
        // A budget belongs to a store, so the rest of the search gets a second store that allows only `steps`.
        let mut limited_store = Store::new(steps);
        search.walls(&mut limited_store, &grid, fight, convention, &lowest_tax).unwrap()
    }
}

fn beside((x, y): Point) -> Vec<Point> {
    let step = |&(dx, dy): &(isize, isize)| Some((x.checked_add_signed(dx)?, y.checked_add_signed(dy)?));
    DIRECTIONS.iter().filter_map(step).filter(|&(x, y)| x < SIDE && y < SIDE).collect()
}

/// The set of the region's points that pass the test. The set knows each point by its index in `region`.
fn points_where(region: &[Point], test: &dyn Fn(Point) -> bool) -> Points<1> {
    (0..region.len()).filter(|&index| test(region[index])).collect()
}

fn regions(sizes: impl IntoIterator<Item = usize>) -> Vec<Picture> {
    let mut rng = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    sizes.into_iter().map(|size| Picture::random(&mut rng, size)).collect()
}

/// A position's walls, from its canonical value if it has one, and otherwise by iterating every position.
fn walls_by_graph(store: &mut Store, position: &Position, komaster: Player) -> Option<Sides<Wall>> {
    // `target` gives the position as a short game if it can, and adds a score to it. There is no score to add here.
    let added_score = 0;
    match position.solver.target(store, position.fight, added_score).unwrap() {
        Target::Short(game) => Some(store.thermograph(game, Floor::Zero).unwrap().walls),
        // A loop may matter here. `territory` is the score of the parts that plainly belong to one player, and `place`
        // is the solver's id for the rest of the position.
        Target::Open { place, points: territory } => {
            let bracket = position.solver.iterated(store, place, Convention::Komaster(komaster)).unwrap();
            let walls = bracket.thermograph(&Number::ZERO)?.walls;
            Some(Sides::each(|first| walls[first].shifted(&i64::from(territory).into())))
        }
    }
}

/// Whether the bracket's bounds are true of these walls.
fn bounds_hold(bracket: &Bracket, walls: &Sides<Wall>) -> bool {
    let lowest_tax = Number::ZERO;
    for player in Player::BOTH {
        for first in Player::BOTH {
            // The bracket promises `player` at least this wall when `first` moves first.
            let promised = &bracket.secured[player][first];
            // The true walls start at the lowest tax, so only the part of the promise from there upward is compared.
            let promised = promised.above(&lowest_tax);
            if is_better_at_some_tax(player, &promised, &walls[first]) {
                return false;
            }
        }
    }
    true
}

/// Whether there is a tax at which the player prefers `wall` to `other`.
fn is_better_at_some_tax(player: Player, wall: &Wall, other: &Wall) -> bool {
    let better_at_each_tax = wall.envelope(other, player);
    better_at_each_tax != *other
}

#[test]
fn the_search_and_all_its_bounds_agree_with_the_whole_graph() {
    let sizes = (4..=7).cycle().take(120).chain([8, 8, 8, 8, 9, 9, 10]);
    let mut short = 0;
    let mut kos = 0;
    for picture in regions(sizes) {
        let store = &mut Store::new(u64::MAX);
        let position = picture.position(store);
        let expected = Sides::each(|komaster| walls_by_graph(store, &position, komaster));
        short += usize::from(position.worth(store).unwrap().as_short().is_some());
        // A region counts as a ko if its walls depend on who is komaster.
        kos += usize::from(expected.left != expected.right);
        for komaster in Player::BOTH {
            let Some(walls) = &expected[komaster] else { continue };
            // With no steps at all, the bounds are those that the search starts from.
            for steps in [0, 2_000, 20_000, 200_000] {
                assert!(bounds_hold(&picture.searched(komaster, steps), walls), "{picture:?} after {steps} steps");
            }
            let negated = Sides::each(|first| walls[first.opponent()].negated());
            for way in 0..8 {
                let found = |picture: &Picture, komaster| {
                    picture
                        .oriented(way)
                        .searched(komaster, u64::MAX)
                        .thermograph(&Number::ZERO)
                        .map(|graph| graph.walls)
                };
                assert_eq!(found(&picture, komaster).as_ref(), Some(walls), "{picture:?}, way {way}");
                assert_eq!(found(&picture.swapped(), komaster.opponent()).as_ref(), Some(&negated), "{picture:?}");
            }
        }
    }
    assert!(short >= 30 && kos >= 10, "{short} short games and {kos} kos");
}

/// A *coupon* is a game {t | −t}, which gives t points to whoever takes it. The stack has t = 1/16, 2/16, … 1.
/// A player who moves in the region forgoes the largest coupon, so that coupon acts as a tax of 1.
/// What the region adds to the score of the stack alone is therefore close to its wall at that tax.
#[test]
fn play_beside_a_stack_of_coupons_comes_to_the_walls() {
    const COUPONS: i64 = 16;
    let mut compared = 0;
    for picture in regions([4, 5, 6].repeat(12)) {
        let store = &mut Store::new(u64::MAX);
        let region = picture.position(store).worth(store).unwrap();
        if region.as_short().is_some() {
            continue;
        }
        let mut stack = Vec::new();
        for size in 1..=COUPONS {
            let sides = Sides::each(|player| [store.number(&Number::ratio(player.sign() * size, COUPONS)).unwrap()]);
            stack.push(Region::Short(store.game(sides).unwrap()));
        }
        let board = [&stack[..], std::slice::from_ref(&region)].concat();
        for komaster in Player::BOTH {
            let walls = region.thermograph(store, komaster).unwrap().walls;
            for first in Player::BOTH {
                let alone = ko_score(store, &stack, first, komaster).unwrap();
                let gained = &ko_score(store, &board, first, komaster).unwrap() - &alone;
                let error = (&gained - &walls[first].at(&Number::ONE)).abs();
                // Neighbouring coupons differ by 1/16, so the stack matches a tax only to within a few sixteenths.
                assert!(error <= Number::ratio(3, COUPONS), "{picture:?} is out by {error}");
                compared += 1;
            }
        }
    }
    assert!(compared >= 20, "only {compared} were compared");
}
