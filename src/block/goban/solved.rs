//! One region of a diagram, solved as the block asks: its count, miai value and best moves under each komaster.
//!
//! A `Region` is a set of points on the board. Its `Worth` is the game that is played there: a short game or a ko.
//!
//! A player's *territory* is the points that the player has enclosed, and a *prisoner* is a captured stone. Counting
//! *by territory* adds up territory and prisoners. Counting *by area* adds up territory and stones on the board.
//! A region is *plain territory* if it is already settled, so that there is nothing to solve.
//!
//! A patch of safe territory lies *behind* a contested region if it touches that region and no other.
//! A `Part` is a region together with the patches behind it.

use super::counting::Counting;
use super::search::{Found, Search};
use crate::diagnostic::{Diagnostic, counted};
use crate::figure::{Count, Counts, KoNote};
use crate::ko::{KoError, Region as Worth};
use crate::lang::{Evaluated, Fault};
use crate::rulesets::go::{Analysis, Diagram, MOST_POINTS, Part, Position, RealRegion, Region, scored};
use crate::solver::{Floor, Game, Number, Sides, Store};

const HOW_TO_NARROW: &str = "declare the points that are safe with `black_territory:` and `white_territory:`, name \
     the stones that are safe in `alive:`, pick another region with `label:`, or add `solve: false`";

pub(super) struct Solved {
    /// The game that is played in the region. `None` if its walls are not all known, which is so for any ko that is
    /// counted by area.
    pub(super) worth: Option<Worth>,
    /// For each player, the short game that the region is worth if every repetition goes that player's way.
    /// `None` if the region has too many positions to list.
    pub(super) bounds: Option<Sides<Game>>,
    /// If the two bounds differ, the point of the ko capture that is the fewest moves away.
    /// If no ko capture is found, another capture may stand in for it.
    pub(super) bounds_differ_at: Option<usize>,
    pub(super) counts: Counts,
    /// The stop for each player moving first. Only a ko that is counted by territory has its stops here.
    /// They are left out if the search did not find them, or if they depend on a komaster whom the block does not name.
    pub(super) stops: Option<Sides<Number>>,
    /// Where the ko is, and of what kind. `None` unless the komaster matters to some wall.
    pub(super) ko: Option<KoNote>,
    /// Its stones, on which a line of play can be shown.
    pub(super) real: RealRegion,
}

impl Solved {
    /// Solves the region. `prisoners` counts the stones there that the diagram's numbered moves took, or that lie dead
    /// in declared territory: those that Black took, less those that White took.
    pub(super) fn new(
        store: &mut Store,
        diagram: &Diagram,
        part: &Part,
        counting: Counting,
        prisoners: i16,
    ) -> Evaluated<Self> {
        let region = &part.region;
        let name_of_first_point = diagram.name(region.points[0]);
        let Some(analysis) = region.analyse(store, name_of_first_point)? else {
            let reason = format!("a region that is not plain territory may have {MOST_POINTS} points");
            return Err(out_of_reach(region, diagram).note(reason).help(HOW_TO_NARROW).into());
        };
        // Some points belong to the region however play goes: the safe territory behind it, and its stones or its
        // prisoners. They are added to its value, as Black's less White's.
        let stones_or_prisoners = if counting.is_area { region.stones } else { prisoners };
        let added_points = part.behind + stones_or_prisoners;
        let real = RealRegion::new(part.points.clone(), analysis.position.clone(), counting.is_area, added_points);
        // The analysis counts by territory and adds no points. `scored` converts a value to the block's counting.
        let mut bounds = None;
        if let Some(by_territory) = analysis.bounds {
            bounds =
                Some(Sides::try_each(|player| scored(store, by_territory[player], counting.is_area, added_points))?);
        }
        // Where the bounds meet, no repetition matters.
        if let Some(Sides { left, right }) = bounds
            && left == right
        {
            return Self::short(store, left, analysis.position.as_ref(), real);
        }

        // Otherwise the region has no canonical value, and its walls are searched for.
        let Analysis { worth: worth_without_added_points, ko_point: bounds_differ_at, position, .. } = analysis;
        // Unlike the bounds, this game is not converted to area counting, since `scored` takes only short games.
        // The conversion would leave the count as it is, and `Search` itself converts the miai value.
        let worth_with_added_points = worth_without_added_points.plus(store, Game::integer(added_points))?;
        let Worth::Ko(loopy_game) = worth_with_added_points else { unreachable!("a short game has equal bounds") };
        let position = position.expect("only plain territory has no position, and that is a short game");
        let search = Search { ko: &loopy_game, position: &position, counting, has_value_bounds: bounds.is_some() };
        let Found { worth, counts, stops, note: mut ko_note } =
            search.run(store).map_err(|error| failed_search(error, region, diagram))?;
        // If the search found no point for the ko, use the point that was found along with the bounds.
        if let Some(note) = &mut ko_note {
            note.point = note.point.or(bounds_differ_at);
        }
        // The region has no value to print, so it is given a name for messages and figures.
        position.call_it(name_in_words(ko_note, region, diagram));
        Ok(Self { worth, bounds, bounds_differ_at, counts, stops, ko: ko_note, real })
    }

    /// A region that is worth a short game. `position` is `None` for plain territory, where nobody has a move.
    fn short(store: &mut Store, game: Game, position: Option<&Position>, real: RealRegion) -> Evaluated<Self> {
        let graph = store.thermograph(game, Floor::Zero)?;
        let best_moves = match position {
            Some(position) => Sides::try_each(|mover| {
                // The komaster makes no difference to a short game, so either player will do.
                let komaster = mover;
                position.best_move(store, mover, komaster)
            })?,
            None => Sides::default(),
        };
        Ok(Self {
            worth: Some(Worth::Short(game)),
            bounds: Some(Sides::new(game, game)),
            bounds_differ_at: None,
            stops: None,
            counts: Counts::Same(Count { miai: Some(graph.stake()), count: graph.mean, best_moves }),
            ko: None,
            real,
        })
    }

    /// Its value, if it is a short game.
    pub(super) fn game(&self) -> Option<Game> {
        self.worth.as_ref()?.as_short()
    }
}

/// What figures and messages call a region that is no short game.
fn name_in_words(note: Option<KoNote>, region: &Region, diagram: &Diagram) -> String {
    match note.and_then(|note| note.point) {
        Some(point) => format!("ko at {}", diagram.name(point)),
        None => format!("region at {}", diagram.name(region.points[0])),
    }
}

fn out_of_reach(region: &Region, diagram: &Diagram) -> Diagnostic {
    let size = counted(region.points.len(), "point");
    Diagnostic::error(format!("the region of {size} at {} cannot be solved", diagram.name(region.points[0])))
}

/// A search that ended in doubt has run out of budget, and its error says what it had proved by then.
fn failed_search(error: KoError, region: &Region, diagram: &Diagram) -> Fault {
    let KoError::InDoubt(doubt) = error else { return error.into() };
    out_of_reach(region, diagram)
        .note("its search went past the work budget, which `budget` in yose.toml or `--budget` can raise")
        .note(format!("so far it is proved that {}", crate::figure::proved(&doubt)))
        .help(HOW_TO_NARROW)
        .into()
}
