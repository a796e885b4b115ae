//! Go regions: the small ones with known answers, and seeded random ones that only a search can solve.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::measure::{Measure, median, middle, once, time};

const SAMPLES: usize = 40;
const WIDTH: usize = 9;
const HEIGHT: usize = 5;
/// How many points in a hundred hold a stone.
const STONES_PER_HUNDRED: usize = 35;

/// Rows of cells. `X` and `O` are alive, and `x` and `o` can be captured.
type Picture = Vec<Vec<char>>;
type Point = (usize, usize);

pub fn run(yose: &Path) -> Result<()> {
    println!("\n| Regions | Answered | Long loop | Out of reach | Median | Slowest | Most memory |");
    println!("|---|---|---|---|---|---|---|");
    for size in [16, 20] {
        random_regions(yose, size)?;
    }
    small_regions(yose)
}

/// Times `yose check` on a site that has a page for each small region.
/// The pages name no komaster, so yose solves each region with Black as komaster and again with White.
fn small_regions(yose: &Path) -> Result<()> {
    let table = std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/cases/go-small.tsv"))?;
    let site = tempfile::tempdir()?;
    std::fs::create_dir(site.path().join("content"))?;
    let cases: Vec<&str> = table.lines().filter(|line| !line.starts_with('#')).collect();
    for (number, case) in cases.iter().enumerate() {
        let diagram = diagram_of_case(case);
        std::fs::write(site.path().join(format!("content/{number}.md")), format!("```goban\n{diagram}\n```\n"))?;
    }
    let measure = median(Command::new(yose).arg("check").arg(site.path()).env("RAYON_NUM_THREADS", "1"), "")?;
    println!("\nThe {} small regions, each under both komasters: {measure}.", cases.len());
    Ok(())
}

/// Times random regions of `size` points, and prints their row of the table. A region is *answered* if its figure has
/// an exact count. If it has none, the cause may be a *long loop*, in which play repeats after more than two moves.
/// Every other region is *out of reach*.
fn random_regions(yose: &Path, size: usize) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("region.svg");
    let mut random = Random(size as u64);
    let mut runs: Vec<Measure> = Vec::new();
    let mut answered = 0;
    let mut loops = 0;
    for _ in 0..SAMPLES {
        let lines = diagram(&random.region(size));
        let run = once(Command::new(yose).args(["figure", "goban"]).args(lines).arg("--out").arg(&file), "")?;
        if run.is_success {
            let figure = std::fs::read_to_string(&file)?;
            answered += usize::from(!figure.contains("no exact count"));
            loops += usize::from(figure.contains("a long loop"));
        }
        runs.push(run);
    }
    let slowest = runs.iter().map(|run| run.seconds).fold(0.0, f64::max);
    let memory = runs.iter().map(|run| run.megabytes).fold(0.0, f64::max);
    println!(
        "| {SAMPLES} of {size} points | {answered} | {loops} | {} | {} | {} | {memory:.0} MB |",
        SAMPLES - answered - loops,
        time(middle(runs).seconds),
        time(slowest)
    );
    Ok(())
}

/// The diagram for a row of a table of cases. Its first field has the picture's rows, as in `X.o..O/XXXOOO`.
pub fn diagram_of_case(case: &str) -> String {
    let first_field = case.split('\t').next().unwrap_or_default();
    let picture: Picture = first_field.split('/').map(|row| row.chars().collect()).collect();
    diagram(&picture).join("\n")
}

/// The picture as the `$$` lines of a diagram. A point is *in play* unless it holds a living stone.
/// The top or the left side is drawn as the board's edge if a point in play lies on that side.
fn diagram(picture: &Picture) -> Vec<String> {
    let is_in_play = |cell: &char| !cell.is_uppercase();
    let left = if picture.iter().any(|row| is_in_play(&row[0])) { "|" } else { "" };
    let mut lines = Vec::new();
    if picture[0].iter().any(is_in_play) {
        lines.push("$$ --".to_owned());
    }
    for row in picture {
        // A diagram writes every stone in upper case. yose works out which are alive: it takes a stone as alive if the
        // stone is joined to a side of the picture where no edge is drawn.
        lines.push(format!("$$ {left}{}", row.iter().collect::<String>().to_uppercase()));
    }
    lines
}

/// A linear congruential generator, so that the regions are the same in every run.
struct Random(u64);

impl Random {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % limit
    }

    fn one_of<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// A connected region on the top edge, between Black on the left and White on the right.
    fn region(&mut self, size: usize) -> Picture {
        loop {
            let mut picture = Picture::new();
            for _ in 0..HEIGHT {
                let border = 1 + self.below(WIDTH - 2);
                picture.push((0..WIDTH).map(|x| if x < border { 'X' } else { 'O' }).collect());
            }
            let points = self.shape(size);
            for &(x, y) in &points {
                picture[y][x] = '.';
            }
            for &(x, y) in &points {
                let stones = capturable_stones_for(&picture, (x, y));
                if !stones.is_empty() && self.below(100) < STONES_PER_HUNDRED {
                    picture[y][x] = self.one_of(&stones);
                }
            }
            let is_legal = points.iter().all(|&point| is_empty_or_has_liberty(&picture, point));
            if is_legal && living_stones_reach_the_frame(&picture) {
                return picture;
            }
        }
    }

    /// A connected set of `size` points, grown from a point on the top edge. It keeps off the last column and the last
    /// row, so that living stones enclose it there.
    fn shape(&mut self, size: usize) -> Vec<Point> {
        // Half the regions may reach the corner.
        let leftmost = self.below(2);
        let mut points = vec![(leftmost + self.below(2), 0)];
        while points.len() < size {
            let from = self.one_of(&points);
            let (x, y) = self.one_of(&beside(from));
            if (leftmost..WIDTH - 1).contains(&x) && y < HEIGHT - 1 && !points.contains(&(x, y)) {
                points.push((x, y));
            }
        }
        points
    }
}

/// Which of `x` and `o` may stand on the point. A stone beside a living one of its colour would itself be alive, and
/// so would be no part of the region.
fn capturable_stones_for(picture: &Picture, point: Point) -> Vec<char> {
    let mut stones = Vec::new();
    for (capturable, living) in [('x', 'X'), ('o', 'O')] {
        let touches_living = beside(point).iter().any(|&(x, y)| picture[y][x] == living);
        if !touches_living {
            stones.push(capturable);
        }
    }
    stones
}

fn beside((x, y): Point) -> Vec<Point> {
    let all = [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)];
    all.into_iter().filter(|&(x, y)| x < WIDTH && y < HEIGHT).collect()
}

/// The connected set of points around `start` that all hold the same symbol.
fn chain(picture: &Picture, start: Point) -> Vec<Point> {
    let mut chain = vec![start];
    let mut next = 0;
    while let Some(&point) = chain.get(next) {
        for (x, y) in beside(point) {
            if picture[y][x] == picture[start.1][start.0] && !chain.contains(&(x, y)) {
                chain.push((x, y));
            }
        }
        next += 1;
    }
    chain
}

/// A stone's *liberty* is an empty point beside its chain. A stone with no liberty may not stay on the board.
fn is_empty_or_has_liberty(picture: &Picture, (x, y): Point) -> bool {
    picture[y][x] == '.' || chain(picture, (x, y)).into_iter().flat_map(beside).any(|(x, y)| picture[y][x] == '.')
}

/// Whether every `X` and `O` is joined to the *frame*: the sides of the picture beyond which the board goes on unseen.
/// yose takes a stone that is joined to the frame as alive.
fn living_stones_reach_the_frame(picture: &Picture) -> bool {
    // With no point in play on the left side, `diagram` draws no edge there.
    let is_left_side_frame = picture.iter().all(|row| row[0].is_uppercase());
    let is_on_frame = |&(x, y): &Point| x == WIDTH - 1 || y == HEIGHT - 1 || (x == 0 && is_left_side_frame);
    let mut points = (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| (x, y)));
    points.all(|(x, y)| !picture[y][x].is_uppercase() || chain(picture, (x, y)).iter().any(is_on_frame))
}
