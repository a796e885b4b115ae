//! What the solver found about one region of a Go diagram, as cells of a table and in words.
//!
//! A point of the board is its index in the diagram, counting row by row. Counts and stops are Black's lead in points.

use std::ops::RangeInclusive;

use crate::diagnostic::counted;
use crate::figure::label::{Label, elided, number_text};
use crate::ko::{Doubt, KoKind, Obstacle};
use crate::rulesets::go::{Diagram, colour};
use crate::solver::{Number, Player, Sides};

/// What a cell shows when it has nothing to say.
const NOTHING: &str = "–";
/// A game and its chilled form are shortened to about these lengths.
const GAME_CHARACTERS: usize = 40;
const CHILLED_CHARACTERS: usize = 28;

/// One region, which is one row of the table under a diagram.
pub(crate) struct RegionRow {
    pub(crate) points: Vec<usize>,
    /// `None` if the region is no short game, or if its value was not found.
    pub(crate) value: Option<CanonicalValue>,
    /// Whether its value is a number.
    pub(crate) is_settled: bool,
    /// The stop for each player moving first. These are shown in place of a missing value.
    pub(crate) stops: Option<Sides<Number>>,
    pub(crate) counts: Counts,
    /// `None` unless the region has a ko in which it matters who is komaster.
    pub(crate) ko: Option<KoNote>,
}

pub(crate) struct CanonicalValue {
    /// The region's canonical form, as text.
    pub(crate) game: String,
    /// The same game after a tax of 1 on every move, which Go players call *chilling*.
    pub(crate) chilled: String,
}

/// A region's count, miai value and best moves, with one of the players as komaster.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Count {
    pub(crate) count: Number,
    /// `None` if the solver could prove only that the miai value is at most 1/2.
    /// That can happen when the board is scored *by area*, which means that each stone on it is worth a point too.
    pub(crate) miai: Option<Number>,
    /// The point at which each player does best to move, if there is one.
    pub(crate) best_moves: Sides<Option<usize>>,
}

#[derive(Clone)]
pub(crate) enum Counts {
    /// It does not matter who is komaster.
    Same(Count),
    /// With Left as komaster, and with Right.
    ByKomaster(Sides<Count>),
    /// There is no exact count. The `Doubt` says why, and has the bounds that were proved. It is `None` if the budget
    /// ran out before there were any.
    Unknown(Option<Doubt>),
}

/// Where a region's ko is, and how much the choice of komaster changes.
#[derive(Clone, Copy)]
pub(crate) struct KoNote {
    pub(crate) point: Option<usize>,
    /// What depends on the komaster. `None` unless the walls under both komasters are known.
    /// - *Hyperactive*: the count.
    /// - *Active*: the miai value, but not the count.
    /// - *Placid*: only the shape of the walls.
    pub(crate) kind: Option<KoKind>,
}

impl Counts {
    /// The count with this player as komaster, if it is known.
    pub(crate) fn under(&self, komaster: Player) -> Option<&Count> {
        match self {
            Self::Same(count) => Some(count),
            Self::ByKomaster(counts) => Some(&counts[komaster]),
            Self::Unknown(_) => None,
        }
    }

    /// Why the counts are unknown, as a clause.
    pub(crate) fn obstacle(&self) -> &'static str {
        match self {
            Self::Unknown(Some(Doubt { obstacle: Obstacle::LongLoop, .. })) => {
                "play can go round in more than two moves, as in a triple ko, and that matters"
            }
            Self::Unknown(Some(Doubt { obstacle: Obstacle::Repetition, .. })) => {
                "play can go round in more than two moves, as in a triple ko, and that may matter"
            }
            // Here the budget ran out, since the one other obstacle, `Endless`, cannot arise on a Go board.
            _ => "its search went past the work budget",
        }
    }
}

impl Count {
    /// Its miai value as text.
    fn miai(&self) -> String {
        match &self.miai {
            Some(miai) => number_text(miai),
            None => "at most 1/2".to_owned(),
        }
    }

    fn in_words(&self) -> String {
        format!("count {} and miai value {}", number_text(&self.count), self.miai())
    }
}

impl KoNote {
    /// Such as "placid ko at C3".
    fn name(self, diagram: &Diagram) -> String {
        let kind = match self.kind {
            Some(KoKind::Placid) => "placid ko",
            Some(KoKind::Active) => "active ko",
            Some(KoKind::Hyperactive) => "hyperactive ko",
            None => "ko",
        };
        match self.point {
            Some(point) => format!("{kind} at {}", diagram.name(point)),
            None => kind.to_owned(),
        }
    }
}

impl RegionRow {
    pub(super) fn ko_point(&self) -> Option<usize> {
        self.ko?.point
    }

    /// Each player's best move, unless those are unknown or depend on who is komaster.
    pub(super) fn agreed_best_moves(&self) -> Option<Sides<Option<usize>>> {
        let under_left = self.counts.under(Player::Left)?.best_moves;
        let under_right = self.counts.under(Player::Right)?.best_moves;
        if under_left == under_right { Some(under_left) } else { None }
    }

    /// The region in a sentence or two, which call it by `number`.
    pub(super) fn description(&self, number: usize, diagram: &Diagram) -> String {
        let counts = match &self.counts {
            Counts::Same(count) => count.in_words(),
            Counts::ByKomaster(Sides { left, right }) => {
                format!("{} if Black is komaster, and {} if White is", left.in_words(), right.in_words())
            }
            Counts::Unknown(doubt) => {
                let mut words = format!("Region {number} has no exact count: {}.", self.counts.obstacle());
                if let Some(doubt) = doubt {
                    words += &format!(" It is proved that {}.", proved(doubt));
                }
                return words;
            }
        };
        let size = counted(self.points.len(), "point");
        let first_point = diagram.name(self.points[0]);
        let region = format!("Region {number}, {size} from {first_point},");
        if let Some(CanonicalValue { game, chilled }) = &self.value {
            format!("{region} is {game}, with {counts}, and chills to {chilled}.")
        } else if let Some(ko) = self.ko {
            format!("{region} holds the {}, and has {counts}.", ko.name(diagram))
        } else {
            format!("{region} has {counts}.")
        }
    }

    /// The cell in the column "Game": the region's value, or else the best that can be said of it.
    pub(super) fn summary(&self, diagram: &Diagram) -> Label {
        if let Some(value) = &self.value {
            return Label::elided(&value.game, GAME_CHARACTERS);
        }
        // On a Go board, every obstacle but the budget is a loop of more than two moves.
        let has_long_loop = matches!(&self.counts, Counts::Unknown(Some(doubt)) if doubt.obstacle != Obstacle::Budget);
        let words = if has_long_loop {
            "a long loop".to_owned()
        } else if let Some(ko) = self.ko {
            ko.name(diagram)
        } else if let Some(stops) = &self.stops {
            stops_in_words(stops)
        } else {
            NOTHING.to_owned()
        };
        Label::new(words).italic()
    }

    /// The cells for the count and the miai value, and then, if the table has those columns, for the chilled game and
    /// each player's best move. `count` is one of the region's own `counts`.
    pub(super) fn cells(&self, count: &Count, diagram: &Diagram, has_chilled: bool, has_moves: bool) -> Vec<Label> {
        let mut cells = vec![Label::number(&count.count), Label::new(count.miai())];
        if has_chilled {
            cells.push(match &self.value {
                Some(value) => Label::new(elided(&value.chilled, CHILLED_CHARACTERS)),
                None => Label::new(NOTHING),
            });
        }
        if has_moves {
            for player in Player::BOTH {
                cells.push(match count.best_moves[player] {
                    Some(point) => Label::new(diagram.name(point)),
                    None => Label::new(NOTHING),
                });
            }
        }
        cells
    }
}

fn stops_in_words(Sides { left, right }: &Sides<Number>) -> String {
    if left == right {
        return format!("both stops {}", number_text(left));
    }
    format!("stops {} and {}", number_text(left), number_text(right))
}

/// Such as "2 to 5", or just "2" if both ends are 2.
pub(super) fn range(range: &RangeInclusive<Number>) -> String {
    if range.start() == range.end() {
        return number_text(range.start());
    }
    format!("{} to {}", number_text(range.start()), number_text(range.end()))
}

/// The bounds on a region's count and miai value, as a clause.
pub(crate) fn proved(doubt: &Doubt) -> String {
    let count = range(&doubt.count);
    let miai = range(&doubt.miai);
    format!("with {} as komaster the count is {count}, and the miai value is {miai}", colour(doubt.komaster))
}
