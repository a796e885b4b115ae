//! A board's regions by temperature, and a game on it move by move, beside perfect play.

use super::label::{Label, elided, figure};
use super::style::Align::{End, Start};
use super::style::Ink;
use super::table::Table;
use super::tile::Tile;
use super::{Drawing, PAGE_WIDTH};
use crate::diagnostic::counted;
use crate::endgame::{Account, Line, Step, Transcript};
use crate::solver::{Number, Player};

pub(crate) struct PlayedBoard {
    /// Each region as it was written, in the board's order.
    pub(crate) labels: Vec<String>,
    /// For its ranking of the regions.
    pub(crate) account: Account,
    pub(crate) transcript: Transcript,
    /// What each move leaves: in the game as played, and in perfect play.
    pub(crate) leavings: [Vec<String>; 2],
    /// Who plays how, as a heading.
    pub(crate) manner: String,
    /// Whose loss is measured, and how large it is.
    pub(crate) loss: (Player, Number),
    pub(crate) notes: Vec<String>,
    /// Whether the game as played can differ from perfect play at all.
    pub(crate) has_two_lines: bool,
}

impl PlayedBoard {
    pub(crate) fn draw(&self) -> Drawing {
        let Transcript { played, perfect, .. } = &self.transcript;
        let mut lines = vec![self.moves(played, &self.leavings[0]).headed(&self.manner)];
        lines.extend(self.has_two_lines.then(|| self.moves(perfect, &self.leavings[1]).headed("Perfect play")));
        let verdict = self.verdict();
        let mut parts = vec![self.regions(), Tile::wrap(lines, PAGE_WIDTH, (22.0, 12.0))];
        let mut foot = vec![Tile::paragraph(&verdict.text, PAGE_WIDTH, |text| verdict.saying(text))];
        foot.extend(self.notes.iter().map(|note| Tile::paragraph(note, PAGE_WIDTH - 80.0, Label::aside)));
        parts.push(Tile::stack(foot, 1.0));
        let mut words = format!("{}: {}", self.manner, told(played, &self.leavings[0]));
        words.extend(self.has_two_lines.then(|| format!(" Perfect play: {}", told(perfect, &self.leavings[1]))));
        let description = [vec![words, verdict.text.into()], self.notes.clone()].concat().join(" ");
        let title = format!("Play on {}, {} first", counted(self.labels.len(), "region"), self.account.first.name());
        Drawing::new(title, description, &Tile::stack(parts, 12.0))
    }

    fn regions(&self) -> Tile<'static> {
        let mut table = Table::new(&[("", End), ("Region", Start), ("Mean", End), ("Temperature", End)]);
        for entry in &self.account.entries {
            let heat = entry.taker.map_or_else(
                || Label::new("a number").ink(Ink::MUTED),
                |_| Label::number(&entry.thermograph.temperature),
            );
            let region = Label::new(elided(&self.labels[entry.region], 60));
            table.row(vec![
                Label::new((entry.region + 1).to_string()).bold(),
                region,
                Label::number(&entry.thermograph.mean),
                heat,
            ]);
        }
        table.into_tile()
    }

    fn moves(&self, line: &Line, leavings: &[String]) -> Tile<'static> {
        let mut headings = vec![("Who", Start), ("In", End), ("Leaves", Start), ("Count", End)];
        headings.extend(line.steps.iter().any(|step| remark(step).is_some()).then_some(("", Start)));
        let mut table = Table::new(&headings).tight();
        let summary = |name: Label, count: Label| vec![name, Label::new(""), Label::new(""), count];
        table.row(summary(Label::new("Start").ink(Ink::MUTED), Label::number(&self.transcript.count)));
        for (step, leaves) in line.steps.iter().zip(leavings) {
            let who = Label::new(step.mover.name()).ink(Ink::of(step.mover));
            let cells = [
                who,
                Label::new((step.place + 1).to_string()).bold(),
                Label::new(elided(leaves, 26)),
                Label::number(&step.count),
            ];
            table.marked_row(cells.into_iter().chain(remark(step)).collect(), is_mistake(step));
        }
        table.rule();
        table.row(summary(Label::new("Score").bold(), Label::number(&line.end.points).bold()));
        if let Some(winner) = line.end.winner() {
            table.row(summary(Label::new("Winner").bold(), Label::new(winner.name()).bold().ink(Ink::of(winner))));
        }
        table.into_tile()
    }

    fn verdict(&self) -> Label {
        let (Transcript { played, perfect, .. }, (side, loss)) = (&self.transcript, &self.loss);
        let (text, is_sound) = match (played.end.winner(), perfect.end.winner()) {
            (Some(winner), Some(due)) if winner != due => {
                (format!("{} gets the last move, which perfect play gives to {}.", winner.name(), due.name()), false)
            }
            (Some(winner), _) => (
                format!(
                    "{} gets the last move{}.",
                    winner.name(),
                    if self.has_two_lines { ", as in perfect play" } else { "" }
                ),
                true,
            ),
            _ if !self.has_two_lines => {
                (format!("{} first scores {}.", self.account.first.name(), figure(&played.end.points)), true)
            }
            _ if loss.is_zero() => (format!("{} loses nothing against perfect play.", side.name()), true),
            _ => (
                format!(
                    "{} {} {} against perfect play.",
                    side.name(),
                    if loss.is_positive() { "loses" } else { "gains" },
                    loss.abs()
                ),
                false,
            ),
        };
        Label::new(text).ink(if is_sound { Ink::GOOD } else { Ink::NOTICE })
    }
}

fn is_mistake(step: &Step) -> bool {
    step.loses_game || step.cost.is_positive()
}

fn remark(step: &Step) -> Option<Label> {
    let loss = if step.loses_game { "loses the game".to_owned() } else { format!("loses {}", step.cost) };
    let words = [step.is_forced.then_some("forced"), is_mistake(step).then_some(&*loss)]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(", ");
    (!words.is_empty()).then(|| Label::aside(words).italic().ink(if is_mistake(step) { Ink::TEXT } else { Ink::MUTED }))
}

fn told(line: &Line, leavings: &[String]) -> String {
    let moves = line.steps.iter().zip(leavings).map(|(step, leaves)| {
        let remark = remark(step).map(|remark| format!(" ({})", remark.text)).unwrap_or_default();
        format!("{} moves region {} to {leaves}{remark}; ", step.mover.name(), step.place + 1)
    });
    format!("{}the score is {}.", moves.collect::<String>(), figure(&line.end.points))
}
