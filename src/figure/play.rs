//! A board's regions by temperature, and a game on it move by move, beside perfect play.

use super::boards::{Boards, Size};
use super::drawing::Drawing;
use super::goban::{OnBoard, stones_of_step};
use super::label::{Label, number_text};
use super::style::Align::{End, Start};
use super::style::Ink;
use super::table::{Inset, Table};
use super::tile::{Gaps, PAGE_WIDTH, Tile};
use crate::diagnostic::counted;
use crate::endgame::{Account, Line, Step, Transcript};
use crate::rulesets::go::Turn;
use crate::solver::{Number, Player, Sides};

#[derive(Clone)]
pub(crate) struct PlayedBoard {
    /// Each region as it was written, in the board's order.
    pub(crate) labels: Vec<String>,
    /// For its ranking of the regions.
    pub(crate) account: Account,
    pub(crate) transcript: Transcript,
    /// What each move leaves of its region, in the game as played.
    pub(crate) played_leavings: Vec<String>,
    /// The same in perfect play.
    pub(crate) perfect_leavings: Vec<String>,
    pub(crate) pictures: PlayedPictures,
    /// Who plays how, as a heading.
    pub(crate) manner: String,
    /// Whose loss is measured.
    pub(crate) side: Player,
    pub(crate) loss: Number,
    pub(crate) notes: Vec<String>,
    /// Whether the game as played can differ from perfect play at all.
    pub(crate) has_two_lines: bool,
    /// `None` unless the regions come from a Go diagram.
    pub(crate) on_board: Option<OnBoard>,
}

/// The boards of those regions that have one: at the start, and after each move of the two lines.
#[derive(Clone, Default)]
pub(crate) struct PlayedPictures {
    pub(crate) regions: Vec<Option<Boards>>,
    pub(crate) played: Vec<Option<BoardAfterMove>>,
    pub(crate) perfect: Vec<Option<BoardAfterMove>>,
}

#[derive(Clone)]
pub(crate) struct BoardAfterMove {
    pub(crate) boards: Boards,
    /// How many moves, each with its answer, came first in the same region.
    pub(crate) exchanges: usize,
}

/// One way that the game goes.
struct Playout<'a> {
    heading: &'a str,
    line: &'a Line,
    /// What each move leaves of its region.
    leavings: &'a [String],
    /// Its real moves on a Go diagram.
    turns: Option<&'a [Turn]>,
    boards: &'a [Option<BoardAfterMove>],
}

impl PlayedBoard {
    pub(crate) fn draw(&self) -> Drawing {
        let foot = Tile::stack([self.verdict_tile()].into_iter().chain(self.note_tiles()).collect(), 1.0);
        let tile = Tile::stack(vec![self.regions().into(), self.tables(), foot], 12.0);
        Drawing::new(self.title(), [self.sentences(), self.notes.clone()].concat().join(" "), tile)
    }

    /// The same board under each komaster. The regions are listed once if their numbers are the same.
    pub(crate) fn draw_by_komaster(boards: &Sides<Self>) -> Drawing {
        let shares_regions = boards.left.account.has_the_same_figures(&boards.right.account);
        let mut games = Vec::new();
        let mut sentences = Vec::new();
        for komaster in Player::BOTH {
            let board = &boards[komaster];
            let heading = format!("{} is komaster", komaster.name());
            let mut parts = vec![Label::new(&heading).size(15.0).ink(Ink::of(komaster)).into()];
            if !shares_regions {
                parts.push(board.regions().into());
            }
            parts.extend([board.tables(), board.verdict_tile()]);
            games.push(Tile::stack(parts, 6.0));
            sentences.push(heading + ".");
            sentences.extend(board.sentences());
        }
        let mut parts = if shares_regions { vec![boards.left.regions().into()] } else { Vec::new() };
        parts.push(Tile::wrap(games, PAGE_WIDTH, Gaps { across: 26.0, down: 18.0 }));
        parts.extend(boards.left.note_tiles());
        sentences.extend_from_slice(&boards.left.notes);
        Drawing::new(boards.left.title(), sentences.join(" "), Tile::stack(parts, 12.0))
    }

    pub(crate) fn shows_the_same_as(&self, other: &Self) -> bool {
        self.transcript == other.transcript && self.account.has_the_same_figures(&other.account)
    }

    /// With a note before any others.
    pub(crate) fn noting(mut self, note: String) -> Self {
        self.notes.insert(0, note);
        self
    }

    fn title(&self) -> String {
        format!("Play on {}, {} first", counted(self.labels.len(), "region"), self.account.first.name())
    }

    fn sentences(&self) -> Vec<String> {
        let mut sentences = Vec::new();
        for playout in self.playouts() {
            sentences.push(playout.description());
            if let (Some(board), Some(turns)) = (&self.on_board, playout.turns) {
                sentences.push(board.description(turns));
            }
        }
        sentences.push(self.verdict().text.to_string());
        sentences
    }

    fn tables(&self) -> Tile<'_> {
        let mut tables = Vec::new();
        for playout in self.playouts() {
            let mut tile = Tile::from(playout.table(&self.transcript.count, self.account.first));
            if let (Some(board), Some(turns)) = (&self.on_board, playout.turns) {
                tile = Tile::stack(vec![board.tile(turns), tile], 7.0);
            }
            tables.push(tile.headed(playout.heading));
        }
        Tile::wrap(tables, PAGE_WIDTH, Gaps { across: 22.0, down: 12.0 })
    }

    fn verdict_tile(&self) -> Tile<'static> {
        Tile::paragraph(self.verdict(), PAGE_WIDTH)
    }

    fn note_tiles(&self) -> Vec<Tile<'static>> {
        self.notes.iter().map(|note| Tile::paragraph(Label::aside(note), PAGE_WIDTH - 80.0)).collect()
    }

    fn playouts(&self) -> Vec<Playout<'_>> {
        let Transcript { played, perfect, .. } = &self.transcript;
        let mut playouts = vec![Playout {
            heading: &self.manner,
            line: played,
            leavings: &self.played_leavings,
            turns: self.on_board.as_ref().map(|board| &board.played[..]),
            boards: &self.pictures.played,
        }];
        if self.has_two_lines {
            playouts.push(Playout {
                heading: "Perfect play",
                line: perfect,
                leavings: &self.perfect_leavings,
                turns: self.on_board.as_ref().map(|board| &board.perfect[..]),
                boards: &self.pictures.perfect,
            });
        }
        playouts
    }

    fn regions(&self) -> Table {
        let mut table = Table::new(&[("", End), ("Region", Start), ("Mean", End), ("Temperature", End)]);
        for entry in &self.account.entries {
            let temperature = match entry.taker {
                Some(_) => Label::number(&entry.thermograph.temperature),
                None => Label::new("a number").ink(Ink::MUTED),
            };
            table.row(vec![
                Label::new(entry.region + 1).bold(),
                Label::elided(&self.labels[entry.region], 60),
                Label::number(&entry.thermograph.mean),
                temperature,
            ]);
            if let Some(Some(boards)) = self.pictures.regions.get(entry.region) {
                table.inset(Inset { column: 1, sketch: boards.sketch(Size::Small) });
            }
        }
        table
    }

    fn verdict(&self) -> Label {
        let Transcript { played, perfect, .. } = &self.transcript;
        let sound = |text: String| Label::new(text).ink(Ink::GOOD);
        let unsound = |text: String| Label::new(text).ink(Ink::NOTICE);
        if let Some(winner) = played.end.winner() {
            let outcome = format!("{} gets the last move", winner.name());
            return match perfect.end.winner() {
                Some(due) if due != winner => {
                    unsound(format!("{outcome}, which perfect play gives to {}.", due.name()))
                }
                _ if self.has_two_lines => sound(format!("{outcome}, as in perfect play.")),
                _ => sound(format!("{outcome}.")),
            };
        }
        if !self.has_two_lines {
            return sound(format!("{} first scores {}.", self.account.first.name(), number_text(&played.end.points)));
        }
        let Self { side, loss, .. } = self;
        if loss.is_zero() {
            return sound(format!("{} loses nothing against perfect play.", side.name()));
        }
        let verb = if loss.is_positive() { "loses" } else { "gains" };
        unsound(format!("{} {verb} {} against perfect play.", side.name(), loss.abs()))
    }
}

impl Playout<'_> {
    fn board(&self, index: usize) -> Option<&BoardAfterMove> {
        self.boards.get(index)?.as_ref()
    }

    fn remark(&self, index: usize) -> Option<String> {
        remark(&self.line.steps[index], self.board(index).map_or(0, |after| after.exchanges))
    }

    fn table(&self, count_at_start: &Number, first: Player) -> Table {
        let Line { steps, end, .. } = self.line;
        let mut headings = vec![("Who", Start), ("In", End), ("Leaves", Start), ("Count", End)];
        if self.turns.is_some() {
            headings.push(("Stones", End));
        }
        if (0..steps.len()).any(|index| self.remark(index).is_some()) {
            headings.push(("", Start));
        }
        let mut table = Table::new(&headings).tight();
        let summary = |name: Label, count: Label| vec![name, Label::blank(), Label::blank(), count];
        table.row(summary(Label::new("Start").ink(Ink::MUTED), Label::number(count_at_start)));
        let mut mover = first;
        for (index, (step, leaves)) in steps.iter().zip(self.leavings).enumerate() {
            if step.mover != mover {
                table.row(vec![Label::player(mover), Label::blank(), Label::new("passes").italic().ink(Ink::MUTED)]);
            }
            mover = step.mover.opponent();
            let mut cells = vec![
                Label::player(step.mover),
                Label::new(step.place + 1).bold(),
                Label::elided(leaves, 26),
                Label::number(&step.count),
            ];
            if let Some(turns) = self.turns {
                cells.push(Label::new(stones_of_step(turns, index)));
            }
            if let Some(remark) = self.remark(index) {
                let ink = if is_mistake(step) { Ink::TEXT } else { Ink::MUTED };
                cells.push(Label::aside(remark).italic().ink(ink));
            }
            table.marked_row(cells, is_mistake(step));
            if let Some(after) = self.board(index) {
                table.inset(Inset { column: 2, sketch: after.boards.sketch(Size::Small) });
            }
        }
        table.rule();
        table.row(summary(Label::new("Score").bold(), Label::number(&end.points).bold()));
        if let Some(winner) = end.winner() {
            table.row(summary(Label::new("Winner").bold(), Label::player(winner).bold()));
        }
        table
    }

    fn description(&self) -> String {
        let mut words = format!("{}: ", self.heading);
        for (index, (step, leaves)) in self.line.steps.iter().zip(self.leavings).enumerate() {
            words += &format!("{} moves region {} to {leaves}", step.mover.name(), step.place + 1);
            if let Some(after) = self.board(index) {
                words += &format!(", the board {}", after.boards.spelling);
            }
            if let Some(remark) = self.remark(index) {
                words += &format!(" ({remark})");
            }
            words += "; ";
        }
        words + &format!("the score is {}.", number_text(&self.line.end.points))
    }
}

fn is_mistake(step: &Step) -> bool {
    step.loses_game || step.cost.is_positive()
}

fn remark(step: &Step, exchanges: usize) -> Option<String> {
    let mut remarks = Vec::new();
    if exchanges > 0 {
        remarks.push(format!("after {}", counted(exchanges, "exchange")));
    }
    if step.is_ko_capture {
        remarks.push("takes the ko".to_owned());
    }
    if step.is_forced {
        remarks.push("forced".to_owned());
    }
    if step.loses_game {
        remarks.push("loses the game".to_owned());
    } else if step.cost.is_positive() {
        remarks.push(format!("loses {}", step.cost));
    }
    if remarks.is_empty() { None } else { Some(remarks.join(", ")) }
}
