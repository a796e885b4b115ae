//! What the solver made of one region, as cells of a table and in words.

use std::ops::RangeInclusive;

use crate::diagnostic::counted;
use crate::figure::label::{Label, elided, number_text};
use crate::ko::{Doubt, KoKind, Obstacle};
use crate::rulesets::go::{Diagram, colour};
use crate::solver::{Number, Player, Sides};

/// A point is its index among the diagram's spots.
pub(crate) struct RegionRow {
    pub(crate) points: Vec<usize>,
    pub(crate) value: Option<CanonicalValue>,
    /// Whether its value is a number.
    pub(crate) is_settled: bool,
    /// They stand in for a value that it does not have.
    pub(crate) stops: Option<Sides<Number>>,
    pub(crate) counts: Counts,
    /// `None` unless the komaster matters to some wall.
    pub(crate) ko: Option<KoNote>,
}

pub(crate) struct CanonicalValue {
    pub(crate) game: String,
    pub(crate) chilled: String,
}

/// A region's figures under one komaster.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Count {
    pub(crate) count: Number,
    /// `None` by area, where it is only known to be at most 1/2.
    pub(crate) miai: Option<Number>,
    pub(crate) best_moves: Sides<Option<usize>>,
}

#[derive(Clone)]
pub(crate) enum Counts {
    Same(Count),
    ByKomaster(Sides<Count>),
    /// With what was proved, if anything.
    Unknown(Option<Doubt>),
}

#[derive(Clone, Copy)]
pub(crate) struct KoNote {
    pub(crate) point: Option<usize>,
    /// `None` unless the walls under both komasters are known.
    pub(crate) kind: Option<KoKind>,
}

impl Counts {
    pub(crate) fn under(&self, komaster: Player) -> Option<&Count> {
        match self {
            Self::Same(count) => Some(count),
            Self::ByKomaster(counts) => Some(&counts[komaster]),
            Self::Unknown(_) => None,
        }
    }

    /// Why they are unknown.
    pub(crate) fn obstacle(&self) -> &'static str {
        match self {
            Self::Unknown(Some(Doubt { obstacle: Obstacle::LongLoop, .. })) => {
                "play can go round in more than two moves, as in a triple ko, and that matters"
            }
            Self::Unknown(Some(Doubt { obstacle: Obstacle::Repetition, .. })) => {
                "play can go round in more than two moves, as in a triple ko, and that may matter"
            }
            _ => "its search went past the work budget",
        }
    }
}

impl Count {
    fn miai(&self) -> String {
        self.miai.as_ref().map_or("at most 1/2".to_owned(), number_text)
    }

    fn in_words(&self) -> String {
        format!("count {} and miai value {}", number_text(&self.count), self.miai())
    }
}

impl KoNote {
    fn name(self, diagram: &Diagram) -> String {
        let kind = match self.kind {
            Some(KoKind::Placid) => "placid ko",
            Some(KoKind::Active) => "active ko",
            Some(KoKind::Hyperactive) => "hyperactive ko",
            None => "ko",
        };
        self.point.map_or(kind.to_owned(), |point| format!("{kind} at {}", diagram.name(point)))
    }
}

impl RegionRow {
    pub(super) fn description(&self, number: usize, diagram: &Diagram) -> String {
        let region =
            format!("Region {number}, {} from {},", counted(self.points.len(), "point"), diagram.name(self.points[0]));
        let figures = match &self.counts {
            Counts::Same(count) => count.in_words(),
            Counts::ByKomaster(Sides { left, right }) => {
                format!("{} if Black is komaster, and {} if White is", left.in_words(), right.in_words())
            }
            Counts::Unknown(doubt) => {
                let proved =
                    doubt.as_ref().map_or(String::new(), |doubt| format!(" It is proved that {}.", proved(doubt)));
                return format!("Region {number} has no exact count: {}.{proved}", self.counts.obstacle());
            }
        };
        match (&self.value, self.ko) {
            (Some(CanonicalValue { game, chilled }), _) => {
                format!("{region} is {game}, with {figures}, and chills to {chilled}.")
            }
            (None, Some(ko)) => format!("{region} holds the {}, and has {figures}.", ko.name(diagram)),
            (None, None) => format!("{region} has {figures}."),
        }
    }

    /// The second cell of its row.
    pub(super) fn summary(&self, diagram: &Diagram) -> Label {
        if let Some(value) = &self.value {
            return Label::elided(&value.game, 40);
        }
        let words = match (&self.counts, self.ko, &self.stops) {
            (Counts::Unknown(Some(doubt)), ..) if doubt.obstacle != Obstacle::Budget => "a long loop".to_owned(),
            (_, Some(ko), _) => ko.name(diagram),
            (_, None, Some(stops)) if stops.left == stops.right => format!("both stops {}", number_text(&stops.left)),
            (_, None, Some(stops)) => format!("stops {} and {}", number_text(&stops.left), number_text(&stops.right)),
            (_, None, None) => "–".to_owned(),
        };
        Label::new(words).italic()
    }

    /// The cells from the count on. `has_chilled` and `has_moves` say which columns the table has.
    pub(super) fn cells(&self, count: &Count, diagram: &Diagram, has_chilled: bool, has_moves: bool) -> Vec<Label> {
        let mut cells = vec![Label::number(&count.count), Label::new(count.miai())];
        if has_chilled {
            cells.push(Label::new(self.value.as_ref().map_or("–".to_owned(), |value| elided(&value.chilled, 28))));
        }
        if has_moves {
            for player in Player::BOTH {
                cells.push(Label::new(count.best_moves[player].map_or("–".to_owned(), |point| diagram.name(point))));
            }
        }
        cells
    }
}

pub(super) fn range(range: &RangeInclusive<Number>) -> String {
    if range.start() == range.end() {
        return number_text(range.start());
    }
    format!("{} to {}", number_text(range.start()), number_text(range.end()))
}

/// The bounds on a region's figures, as a clause.
pub(crate) fn proved(doubt: &Doubt) -> String {
    let (count, miai) = (range(&doubt.count), range(&doubt.miai));
    format!("with {} as komaster the count is {count}, and the miai value is {miai}", colour(doubt.komaster))
}
