//! From the regions' positions to the table of results, which a script in the browser reads. Each point of score is
//! cut into equal *parts*, such as quarters. A score is written as a whole number of parts, so the script adds exactly.
//!
//! Positions of a region that differ only by a number are played alike, and are of one *kind*. That number is *banked*:
//! the script adds it to the score that the table gives for the regions' kinds. So the table stays small.
//!
//! Each position is a [`Node`] of its region's graph. Its `worth` is its game or its ko, or `None` if it is not solved.
//! The graphs arrive here with no move that leads to an unsolved position.
//!
//! The table has a row for each *turn*: a kind in every region, the player to move, and the state of any ko fight.

use rustc_hash::FxHashMap;

use super::graph::{Node, RegionGraph};
use super::option::{INTERACTIVE, MOST_TURNS, too_large};
use super::players::number_of;
use crate::block::inputs::Inputs;
use crate::diagnostic::Diagnostic;
use crate::endgame::{KindMove, KoBan, Outlook, Prospect, RegionKind};
use crate::figure::{Ending, Html, Playable, PlayablePosition, PlayableRegion};
use crate::ko::Region;
use crate::lang::{Evaluated, Value};
use crate::solver::{Number, Player, Sides, Store};

/// The most bits in a score. JavaScript's integers are exact up to 53 bits, so the script has room to add scores up.
const MOST_BITS: u32 = 40;

pub(super) struct Table {
    regions: Vec<SortedRegion>,
    /// Whether only the score counts, or the last move too.
    ending: Ending,
    komaster: Option<Player>,
    /// The retakes of a ko that can be forbidden.
    bans: Vec<KoBan>,
    /// How perfect play ends, from each turn. `None` for a turn that cannot arise.
    prospects: Vec<Option<Prospect>>,
}

/// A region whose positions have been sorted into kinds.
struct SortedRegion {
    graph: RegionGraph,
    kind_count: usize,
    /// One for each node.
    splits: Vec<Split>,
}

/// A position as its kind plus a number.
struct Split {
    /// An index among the region's kinds.
    kind: usize,
    banked: Number,
}

impl Table {
    /// Scores every turn. `named` is the komaster that the block names.
    pub(super) fn new(
        inputs: &mut Inputs<'_, '_>,
        graphs: Vec<RegionGraph>,
        named: Option<Player>,
        ending: Ending,
    ) -> Evaluated<Self> {
        let has_ko = graphs.iter().any(|graph| graph.nodes.iter().any(Node::is_ko));
        // Play in a region starts at its first node.
        let starts_unsolved = graphs.iter().any(|graph| graph.nodes[0].worth.is_none());
        let lacks_komaster = has_ko && named.is_none();
        if starts_unsolved || lacks_komaster {
            let error = Diagnostic::error("play on this board can depend on a ko, or on a region with no exact value");
            let error = error.help("name a komaster, as in `komaster: black`, and count by territory");
            return Err(inputs.blame(&INTERACTIVE, error));
        }
        let mut regions = Vec::new();
        let mut kinds = Vec::new();
        for graph in graphs {
            let (region, its_kinds) = sort_into_kinds(inputs.store(), graph);
            regions.push(region);
            kinds.push(its_kinds);
        }
        let komaster = if has_ko { named } else { None };
        // An `Outlook` gives each turn a row number, and can then find the result of perfect play for every row.
        let outlook = Outlook::new(kinds, komaster);
        if outlook.size() > MOST_TURNS {
            return Err(too_large(inputs, format!("its regions together may come to {MOST_TURNS} positions")));
        }
        let last_move_counts = ending != Ending::Score;
        let prospects = outlook.table(inputs.store(), last_move_counts)?;
        Ok(Self { regions, ending, komaster, bans: outlook.bans, prospects })
    }

    /// The table as the script reads it.
    pub(super) fn export(self, inputs: &mut Inputs<'_, '_>) -> Evaluated<Playable> {
        let Some(parts) = self.parts_in_a_point() else {
            return Err(too_large(inputs, format!("its scores may have {MOST_BITS} binary digits")));
        };
        // The script knows a player by `number_of`, and a ban by its region and the kind that may not be returned to.
        let mut playable = Playable {
            parts,
            ending: self.ending,
            komaster: self.komaster.map(number_of),
            bans: self.bans.iter().map(|ban| [ban.place, ban.retake]).collect(),
            ..Playable::default()
        };
        for prospect in &self.prospects {
            // The script never looks up a turn that cannot arise, so any score and last mover will do for it.
            let score = prospect.as_ref().and_then(|prospect| in_parts(&prospect.score, parts));
            playable.scores.push(score.unwrap_or(0));
            if self.ending != Ending::Score {
                let last_mover = prospect.as_ref().and_then(|prospect| prospect.last);
                playable.lasts.push(last_mover.map_or(0, number_of));
            }
        }
        for SortedRegion { graph, kind_count, splits } in self.regions {
            let mut positions = Vec::new();
            for (node, split) in graph.nodes.into_iter().zip(splits) {
                // `parts_in_a_point` has checked that every banked number fits.
                let banked = in_parts(&split.banked, parts).unwrap_or(0);
                positions.push(position(inputs, node, split.kind, banked));
            }
            playable.regions.push(PlayableRegion { kinds: kind_count, positions });
        }
        Ok(playable)
    }

    /// Into how many parts a point is cut: the least power of two that makes every score a whole number of parts.
    /// `None` if some score would then be too large.
    fn parts_in_a_point(&self) -> Option<i64> {
        let mut numbers: Vec<&Number> = self.prospects.iter().flatten().map(|prospect| &prospect.score).collect();
        for region in &self.regions {
            numbers.extend(region.splits.iter().map(|split| &split.banked));
        }
        let mut exponent = 0;
        for number in &numbers {
            exponent = exponent.max(number.dyadic_exponent()?);
        }
        if exponent >= MOST_BITS.into() {
            return None;
        }
        let parts = 1 << exponent;
        let all_fit = numbers.iter().all(|number| in_parts(number, parts).is_some());
        all_fit.then_some(parts)
    }
}

/// The number as a count of parts of a point. `None` if that is not whole, or has too many bits.
fn in_parts(number: &Number, parts: i64) -> Option<i64> {
    let count = (number * &Number::from(parts)).to_i64()?;
    let fits = count.unsigned_abs() < (1 << MOST_BITS);
    fits.then_some(count)
}

/// The region with each of its positions split, and the kinds that they fall into.
fn sort_into_kinds(store: &Store, graph: RegionGraph) -> (SortedRegion, Vec<RegionKind>) {
    let mut index_of_kind = FxHashMap::default();
    let mut kinds = Vec::new();
    let mut splits = Vec::new();
    for node in &graph.nodes {
        let Some(worth) = &node.worth else {
            // Play neither starts at this unsolved position nor moves to it, so any kind will do.
            splits.push(Split { kind: 0, banked: Number::ZERO });
            continue;
        };
        let (without_number, banked) = worth.split_number(store);
        let new_kind = kinds.len();
        let kind = *index_of_kind.entry(without_number.clone()).or_insert(new_kind);
        if kind == new_kind {
            kinds.push(RegionKind { region: without_number, moves: Sides::default() });
        }
        splits.push(Split { kind, banked });
    }
    for (node, split) in graph.nodes.iter().zip(&splits) {
        add_moves(&mut kinds[split.kind], node, &splits);
    }
    (SortedRegion { graph, kind_count: kinds.len(), splits }, kinds)
}

/// Gives a kind the moves of one of its positions, as moves to other kinds.
///
/// These moves carry no points, since the outlook uses them only to find which turns can arise. It scores each turn
/// from the games and kos that the kinds hold.
fn add_moves(kind: &mut RegionKind, node: &Node, splits: &[Split]) {
    for player in Player::BOTH {
        for step in &node.moves[player] {
            let kind_move = KindMove { to: splits[step.to].kind, is_ko_capture: step.ko };
            if !kind.moves[player].contains(&kind_move) {
                kind.moves[player].push(kind_move);
            }
        }
    }
}

/// A node as the script reads it. `banked` is in parts of a point.
fn position(inputs: &mut Inputs<'_, '_>, node: Node, kind: usize, banked: i64) -> PlayablePosition {
    let value = Html::of(&label(inputs, &node));
    let settled = node.is_settled();
    let moves = [node.moves.left, node.moves.right];
    PlayablePosition { value, kind, banked, settled, moves, picture: node.picture }
}

/// What the script shows as the value of a position. It may be empty.
fn label(inputs: &mut Inputs<'_, '_>, node: &Node) -> String {
    let Some(worth) = &node.worth else { return String::new() };
    // A move's `point` is the place where it puts a stone, so only a move in Go has one.
    let is_go = node.moves.left.iter().chain(&node.moves.right).any(|step| step.point.is_some());
    if is_go {
        // The board already shows the position, and the value would not count the stones captured so far.
        return String::new();
    }
    if let Region::Ko(ko) = worth
        && let Some(name) = ko.name()
    {
        return format!("position {name}");
    }
    let no_komaster = None;
    let value = Value::region(inputs.store(), worth.clone(), no_komaster);
    inputs.label(&value)
}
