//! The figure of a `play` block: a board's regions, hottest first, and then one or two lines of play on that board.
//!
//! A *line* is a sequence of moves, from the start to the end. The *played* line is the one that the block asks for.
//! The figure shows it beside the line of perfect play, if the two can differ. A [`Playout`] draws one line.

mod playout;

pub(crate) use playout::BoardAfterMove;
use playout::Playout;

use super::boards::{Boards, Size};
use super::drawing::Drawing;
use super::goban::OnBoard;
use super::label::{Label, number_text};
use super::style::Align::{End, Start};
use super::style::Ink;
use super::table::{Inset, Table};
use super::tile::{Gaps, PAGE_WIDTH, Tile};
use crate::diagnostic::counted;
use crate::endgame::{Account, Transcript};
use crate::solver::{Number, Player, Sides};

/// The notes under the figure wrap at this width.
const NOTE_WIDTH: f64 = PAGE_WIDTH - 80.0;
/// Between the table of regions, the lines of play and the words under them.
const PART_GAP: f64 = 12.0;
const NOTE_GAP: f64 = 1.0;
/// Between the parts that belong to one komaster.
const KOMASTER_PART_GAP: f64 = 6.0;
const GAP_UNDER_GO_BOARD: f64 = 7.0;
/// The column of the table of regions that names them.
const REGION_COLUMN: usize = 1;
/// A region's name is shortened to about this length.
const REGION_CHARACTERS: usize = 60;

#[derive(Clone)]
pub(crate) struct PlayedBoard {
    /// Each region as it was written, in the board's order.
    pub(crate) labels: Vec<String>,
    /// The regions with their thermographs, hottest first, and who moves first.
    pub(crate) account: Account,
    /// The moves of the played line, and of perfect play.
    pub(crate) transcript: Transcript,
    /// What each move leaves of its region, in the played line.
    pub(crate) played_leavings: Vec<String>,
    /// The same in perfect play.
    pub(crate) perfect_leavings: Vec<String>,
    pub(crate) pictures: PlayedPictures,
    /// Who plays how, as a heading.
    pub(crate) manner: String,
    /// Whose loss is measured.
    pub(crate) side: Player,
    /// How many points that player loses against perfect play. It is negative for a gain.
    pub(crate) loss: Number,
    pub(crate) notes: Vec<String>,
    /// Whether the played line can differ from perfect play at all. If so, the figure shows both.
    pub(crate) has_two_lines: bool,
    /// The Go diagram that the regions come from, if any, with the stones that each line plays on it.
    pub(crate) on_board: Option<OnBoard>,
}

/// Pictures of the regions, such as a Domineering grid. An entry is `None` if there is nothing to draw, as for a
/// region that was written as {4 | 0}.
#[derive(Clone, Default)]
pub(crate) struct PlayedPictures {
    /// Each region at the start.
    pub(crate) regions: Vec<Option<Boards>>,
    /// For each move of the played line, a picture of the move's region afterwards.
    pub(crate) played: Vec<Option<BoardAfterMove>>,
    /// The same in perfect play.
    pub(crate) perfect: Vec<Option<BoardAfterMove>>,
}

impl PlayedBoard {
    pub(crate) fn draw(&self) -> Drawing {
        let mut foot = vec![self.verdict_tile()];
        foot.extend(self.note_tiles());
        let parts = vec![self.table_of_regions().into(), self.tables_of_moves(), Tile::stack(foot, NOTE_GAP)];
        let mut sentences = self.sentences();
        sentences.extend_from_slice(&self.notes);
        Drawing::new(self.title(), sentences.join(" "), Tile::stack(parts, PART_GAP))
    }

    /// Draws the same board with each player as komaster. The regions are listed only once if each has the same mean
    /// and temperature under both.
    pub(crate) fn draw_by_komaster(boards: &Sides<Self>) -> Drawing {
        let shares_regions = boards.left.account.has_same_means_and_temperatures(&boards.right.account);
        let mut panels = Vec::new();
        let mut sentences = Vec::new();
        for komaster in Player::BOTH {
            let board = &boards[komaster];
            let heading = format!("{} is komaster", komaster.name());
            let mut parts = vec![Label::new(&heading).size(15.0).ink(Ink::of(komaster)).into()];
            if !shares_regions {
                parts.push(board.table_of_regions().into());
            }
            parts.extend([board.tables_of_moves(), board.verdict_tile()]);
            panels.push(Tile::stack(parts, KOMASTER_PART_GAP));
            sentences.push(heading + ".");
            sentences.extend(board.sentences());
        }
        let mut parts = Vec::new();
        if shares_regions {
            parts.push(boards.left.table_of_regions().into());
        }
        parts.push(Tile::wrap(panels, PAGE_WIDTH, Gaps { across: 26.0, down: 18.0 }));
        // The notes and the title are given once, from the board with Left as komaster.
        parts.extend(boards.left.note_tiles());
        sentences.extend_from_slice(&boards.left.notes);
        Drawing::new(boards.left.title(), sentences.join(" "), Tile::stack(parts, PART_GAP))
    }

    /// Whether the two have the same moves, and each region the same mean and temperature.
    pub(crate) fn shows_the_same_as(&self, other: &Self) -> bool {
        self.transcript == other.transcript && self.account.has_same_means_and_temperatures(&other.account)
    }

    /// The same board, with this note before any others.
    pub(crate) fn noting(mut self, note: String) -> Self {
        self.notes.insert(0, note);
        self
    }

    fn title(&self) -> String {
        format!("Play on {}, {} first", counted(self.labels.len(), "region"), self.account.first.name())
    }

    /// The lines of play and the verdict in words, for a reader who cannot see the figure.
    fn sentences(&self) -> Vec<String> {
        let mut sentences = Vec::new();
        for playout in self.playouts() {
            sentences.push(playout.description());
            // If the regions come from a Go diagram, `turns` gives the line's moves as stones on that diagram.
            if let (Some(diagram), Some(turns)) = (&self.on_board, playout.turns) {
                sentences.push(diagram.description(turns));
            }
        }
        sentences.push(self.verdict().text.to_string());
        sentences
    }

    /// The table of moves of each line, under its Go diagram if there is one.
    fn tables_of_moves(&self) -> Tile<'_> {
        let count_at_start = &self.transcript.count;
        let mut tables = Vec::new();
        for playout in self.playouts() {
            let mut tile = Tile::from(playout.table(count_at_start, self.account.first));
            if let (Some(diagram), Some(turns)) = (&self.on_board, playout.turns) {
                tile = Tile::stack(vec![diagram.tile(turns), tile], GAP_UNDER_GO_BOARD);
            }
            tables.push(tile.headed(playout.heading));
        }
        Tile::wrap(tables, PAGE_WIDTH, Gaps { across: 22.0, down: 12.0 })
    }

    fn verdict_tile(&self) -> Tile<'static> {
        Tile::paragraph(self.verdict(), PAGE_WIDTH)
    }

    fn note_tiles(&self) -> Vec<Tile<'static>> {
        self.notes.iter().map(|note| Tile::paragraph(Label::aside(note), NOTE_WIDTH)).collect()
    }

    /// The played line, and then perfect play if that can differ.
    fn playouts(&self) -> Vec<Playout<'_>> {
        let Transcript { played, perfect, .. } = &self.transcript;
        let mut playouts = vec![Playout {
            heading: &self.manner,
            line: played,
            leavings: &self.played_leavings,
            turns: self.on_board.as_ref().map(|diagram| &diagram.played[..]),
            boards: &self.pictures.played,
        }];
        if self.has_two_lines {
            playouts.push(Playout {
                heading: "Perfect play",
                line: perfect,
                leavings: &self.perfect_leavings,
                turns: self.on_board.as_ref().map(|diagram| &diagram.perfect[..]),
                boards: &self.pictures.perfect,
            });
        }
        playouts
    }

    /// The table of the regions, hottest first.
    fn table_of_regions(&self) -> Table {
        let mut table = Table::new(&[("", End), ("Region", Start), ("Mean", End), ("Temperature", End)]);
        for entry in &self.account.entries {
            // The *taker* is whoever the account expects to move in a region, and nobody moves in a number.
            let is_number = entry.taker.is_none();
            let temperature = if is_number {
                Label::new("a number").ink(Ink::MUTED)
            } else {
                Label::number(&entry.thermograph.temperature)
            };
            table.row(vec![
                Label::new(entry.region + 1).bold(),
                Label::elided(&self.labels[entry.region], REGION_CHARACTERS),
                Label::number(&entry.thermograph.mean),
                temperature,
            ]);
            if let Some(Some(boards)) = self.pictures.regions.get(entry.region) {
                table.inset(Inset { column: REGION_COLUMN, sketch: boards.sketch(Size::Small) });
            }
        }
        table
    }

    /// A sentence that compares the played line with perfect play.
    fn verdict(&self) -> Label {
        let end = &self.transcript.played.end;
        // There is a winner only if the last move is the goal.
        if let Some(winner) = end.winner() {
            return self.verdict_on_last_move(winner);
        }
        if !self.has_two_lines {
            return good_news(format!("{} first scores {}.", self.account.first.name(), number_text(&end.points)));
        }
        let side = self.side.name();
        if self.loss.is_zero() {
            return good_news(format!("{side} loses nothing against perfect play."));
        }
        let verb = if self.loss.is_positive() { "loses" } else { "gains" };
        warning(format!("{side} {verb} {} against perfect play.", self.loss.abs()))
    }

    /// The verdict when the players aim for the last move, and not for points.
    fn verdict_on_last_move(&self, winner: Player) -> Label {
        let outcome = format!("{} gets the last move", winner.name());
        if let Some(rightful_winner) = self.transcript.perfect.end.winner()
            && rightful_winner != winner
        {
            warning(format!("{outcome}, which perfect play gives to {}.", rightful_winner.name()))
        } else if self.has_two_lines {
            good_news(format!("{outcome}, as in perfect play."))
        } else {
            good_news(format!("{outcome}."))
        }
    }
}

fn good_news(text: String) -> Label {
    Label::new(text).ink(Ink::GOOD)
}

fn warning(text: String) -> Label {
    Label::new(text).ink(Ink::NOTICE)
}
