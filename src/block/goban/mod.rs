//! The `goban` block: a Go diagram, its regions and their values.

mod results;

use results::results;

use super::Solution;
use super::inputs::Inputs;
use super::kind::FigureKind;
use crate::diagnostic::{Diagnostic, Excerpt, Severity, counted};
use crate::figure::{Goban, Reading, RegionRow};
use crate::lang::{Evaluated, Fault, Value};
use crate::rulesets::go::{Analysis, Board, Diagram, Mark, Refusal, Region, Solved};
use crate::solver::{Floor, Game, Player, Sides};

pub(super) static KIND: FigureKind = FigureKind {
    name: "goban",
    subject: "a diagram, each row of it after `$$`",
    options: &["alive", "scoring", "label", "solve", "moves"],
    results: &["value", "regions", "count", "miai", "chilled", "black_moves", "white_moves", "ko", "bounds"],
    is_gated: false,
    solve,
};

pub(super) fn misplaced_diagram(line: Excerpt<'_>) -> Diagnostic {
    Diagnostic::error("a diagram can stand only in a `goban` block").at(line.span())
}

fn solve(inputs: &mut Inputs<'_, '_>) -> Evaluated<Solution> {
    let block = inputs.block;
    let diagram =
        Diagram::read(&block.diagram.iter().map(|(text, start)| Excerpt::new(text, *start)).collect::<Vec<_>>())?;
    let board = Board::new(&diagram)?;
    let text = |text: String| Value::Text(text.into());
    inputs.others.extend((1..).zip(diagram.rows()).map(|(place, row)| (format!("subject[{place}]"), text(row))));
    inputs.others.extend((diagram.first == Player::Right).then(|| ("first".to_owned(), Value::player(diagram.first))));
    inputs.others.extend((!diagram.title.is_empty()).then(|| ("title".to_owned(), text(diagram.title.clone()))));
    let mut goban =
        Goban { captured: board.prisoners.iter().map(|&(point, _)| point).collect(), diagram: &diagram, reading: None };
    if !inputs.option_or("solve", true, |solve, _| solve.to_bool())? {
        ["alive", "scoring", "label", "moves"]
            .into_iter()
            .try_for_each(|name| inputs.refuse(name, "means nothing with `solve: false`"))?;
        let unsolved = Value::undefined(
            "unsolved",
            Diagnostic::error("this diagram has no results, since it says `solve: false`"),
        );
        return Ok(Solution::new(vec![unsolved; KIND.results.len()], goban.draw()));
    }

    let is_area = inputs.choice("scoring", &[("territory", false), ("area", true)])?;
    let named = block.options.raw("alive").map_or(Ok(Vec::new()), |words| named_stones(words, &diagram, &board))?;
    let (alive, mut regions) = board.split(&named);
    let covered: Vec<usize> = regions.iter().flat_map(|region| &region.points).chain(&alive).copied().collect();
    let (has_outside, label) = (covered.len() < diagram.spots.len(), block.options.raw("label"));
    let pocket =
        board.wall_around_other_space(&covered).filter(|_| label.is_none() || regions.is_empty()).map(|stone| {
            let warning =
                Diagnostic::warning("some walled-in space is left out, since its wall is not known to be alive")
                    .at(block.span);
            warning
                .help(format!("name the wall, as in `alive: {}`, or pick a region with `label:`", diagram.name(stone)))
        });
    if regions.is_empty() && has_outside {
        let error = Diagnostic::error("this diagram has no region: all its empty space runs out of the picture");
        let error = error.help("wall the position in, or mark the edges of the board with `-` and `|`; to draw it only, add `solve: false`");
        return Err(pocket.map_or(error, |pocket| pocket.with_severity(Severity::Error)).into());
    }
    inputs.interpreter.warnings.extend(pocket);
    if let Some(letter) = label {
        regions = vec![labelled(letter, &diagram, regions)?];
        inputs.others.push(("label".to_owned(), text(diagram.name(regions[0].points[0]))));
    }
    inputs.others.extend((!named.is_empty()).then(|| {
        ("alive".to_owned(), text(named.iter().map(|&point| diagram.name(point)).collect::<Vec<_>>().join(" ")))
    }));

    // Territory scoring counts the prisoners of the numbered moves, in the region where they stood.
    let prisoners = |is_counted: &dyn Fn(usize) -> bool| {
        board
            .prisoners
            .iter()
            .filter(|&&(point, _)| !is_area && is_counted(point))
            .map(|(_, taker)| taker.sign() as i16)
            .sum::<i16>()
    };
    let elsewhere = prisoners(&|point| label.is_none() && !regions.iter().any(|region| region.points.contains(&point)));
    let mut analyses = Vec::new();
    for region in &regions {
        let (store, taken) = (inputs.store(), prisoners(&|point| region.points.contains(&point)));
        let analysis = region.analyse(store).map_err(|refusal| refused(refusal, region, &diagram))?;
        let mut scored =
            |game: Game| if is_area { region.by_area(store, game) } else { store.add(game, store.integer(taken)) };
        analyses.push(match analysis {
            Analysis::Solved(solved) => Analysis::Solved(Solved { game: scored(solved.game)?, ..solved }),
            Analysis::Ko { point, hopes } => {
                Analysis::Ko { point, hopes: Sides::try_each(|player| scored(hopes[player]))? }
            }
        });
    }
    let rows = regions
        .iter()
        .zip(&analyses)
        .map(|(region, analysis)| row(inputs, region, analysis))
        .collect::<Evaluated<_>>()?;
    let results = results(inputs.store(), &diagram, &analyses, elsewhere)?;
    let (count, shows_moves) = (results[2].to_number(inputs.store()).ok(), inputs.flag("moves")?);
    let prisoners =
        i64::from(elsewhere + prisoners(&|point| regions.iter().any(|region| region.points.contains(&point))));
    goban.reading = Some(Reading { alive, rows, count, prisoners, is_area, has_outside, shows_moves });
    Ok(Solution::new(results, goban.draw()))
}

fn words(text: Excerpt<'_>) -> impl Iterator<Item = &str> {
    text.text.split(|c: char| c.is_whitespace() || ",[]\"".contains(c)).filter(|word| !word.is_empty())
}

fn named_stones(text: Excerpt<'_>, diagram: &Diagram, board: &Board) -> Result<Vec<usize>, Diagnostic> {
    let mut stones = Vec::new();
    for word in words(text) {
        let named: Vec<usize> = diagram.named(word).into_iter().filter(|&point| board.has_stone(point)).collect();
        if named.is_empty() {
            let error = Diagnostic::error(format!("`{word}` names no stone of this diagram")).at(text.span());
            return Err(error.help(format!("give a stone's mark, such as `B` or `W`, its move number, or its coordinates; the top left point is {}", diagram.name(0))));
        }
        stones.extend(named);
    }
    stones.sort_unstable();
    stones.dedup();
    Ok(stones)
}

fn labelled(text: Excerpt<'_>, diagram: &Diagram, mut regions: Vec<Region>) -> Result<Region, Diagnostic> {
    let letter = words(text).collect::<Vec<_>>().join(" ");
    let points = diagram.named(&letter);
    regions.retain(|region| points.iter().any(|point| region.points.contains(point)));
    let problem = match (regions.pop(), regions.is_empty()) {
        (Some(region), true) => return Ok(region),
        (Some(_), false) => format!("`{letter}` stands in more than one region"),
        (None, _) if points.iter().any(|&point| matches!(diagram.spots[point].mark, Some(Mark::Letter(_)))) => {
            format!("`{letter}` is in space that runs out of the picture")
        }
        (None, _) => format!("no region holds the letter `{letter}`"),
    };
    Err(Diagnostic::error(problem).at(text.span()))
}

fn refused(refusal: Refusal, region: &Region, diagram: &Diagram) -> Fault {
    let reason = match refusal {
        Refusal::Halted(halt) => return halt.into(),
        Refusal::TooManyPoints(most) => format!("a region that is not plain territory may have {most} points"),
        Refusal::TooManyPositions(most) => format!("more than {most} positions can arise in it"),
        Refusal::Restless => "its positions repeat, and its bounds did not come to rest".to_owned(),
    };
    let error = Diagnostic::error(format!(
        "the region of {} at {} cannot be solved",
        counted(region.points.len(), "point"),
        diagram.name(region.points[0])
    ));
    error
        .note(reason)
        .help("name the stones that are safe in `alive:`, pick another region with `label:`, or add `solve: false`")
        .into()
}

fn row(inputs: &mut Inputs<'_, '_>, region: &Region, analysis: &Analysis) -> Evaluated<RegionRow> {
    let mut described = |game: Game| {
        let (value, graph) = (Value::game(inputs.store(), game), inputs.store().thermograph(game, Floor::Zero)?);
        Ok::<_, Fault>((inputs.label(&value), graph))
    };
    let points = region.points.clone();
    Ok(match *analysis {
        Analysis::Ko { point, hopes } => {
            let [(least, low), (most, high)] = [described(hopes.right)?, described(hopes.left)?];
            RegionRow::Ko { points, point, bounds: [least, most], counts: [low.mean, high.mean] }
        }
        Analysis::Solved(Solved { game, best_moves }) => {
            let ((label, graph), chilled) = (described(game)?, inputs.store().chill(game)?);
            let chilled = Value::game(inputs.store(), chilled);
            RegionRow::Solved {
                points,
                game: label,
                miai: graph.stake(),
                count: graph.mean,
                chilled: inputs.label(&chilled),
                best_moves,
            }
        }
    })
}
