//! Where a block's position comes from: its own `$$` lines, or the record of a game in an SGF file.
//!
//! To *note* an input is to write it down for the ledger.

use std::sync::Arc;

use crate::block::inputs::Inputs;
use crate::diagnostic::{Diagnostic, Excerpt, Source, counted};
use crate::lang::options::{NamedOption, Optional, Text};
use crate::lang::{Evaluated, Value};
use crate::rulesets::go::sgf::{Record, Replayed, decode};
use crate::rulesets::go::{Board, Diagram, View};
use crate::solver::{Number, Player, Sides, Store};

pub(in crate::block) static SGF: NamedOption<Text> =
    NamedOption { name: "sgf", help: "takes the position from an SGF file beside the essay", takes: Text };

/// With `move: 30`, the block takes the position that the SGF file's game reaches after its first 30 moves.
pub(super) static MOVE: NamedOption<Optional<usize>> = NamedOption {
    name: "move",
    help: "says after how many moves of the file's main line, and by default is all of them",
    takes: Optional(count),
};

pub(super) static GAME: NamedOption<Optional<usize>> = NamedOption {
    name: "game",
    help: "picks one game, counted from 1, of a file that holds several",
    takes: Optional(count),
};

pub(super) static VIEW: NamedOption<Text> =
    NamedOption { name: "view", help: "draws and solves only the rectangle between two corners", takes: Text };

/// No record has more moves than this, and no file more games.
const LARGEST_COUNT: usize = 1_000_000;

/// Converts the value of `move:` or `game:`.
fn count(value: &Value, store: &mut Store) -> Evaluated<usize> {
    value.to_count(store, 0..=LARGEST_COUNT)
}

/// What a record says besides its position.
pub(super) struct Recorded {
    /// The points that White is given for moving second. An error here is reported only if they are needed.
    pub(super) komi: Result<Number, Diagnostic>,
    /// How many stones each player has captured.
    pub(super) prisoners: Sides<usize>,
    /// The intersections that the record marks as each player's, by their indices on the board.
    pub(super) territory: Sides<Vec<usize>>,
}

/// The position before any `view:` cuts it down.
pub(super) struct WholeBoard {
    pub(super) board: Board,
    /// `None` unless it comes from a file.
    pub(super) recorded: Option<Recorded>,
}

pub(super) fn read(inputs: &mut Inputs<'_, '_>) -> Evaluated<WholeBoard> {
    match inputs.text(&SGF) {
        Some(path) => read_record(inputs, path),
        None => read_diagram(inputs),
    }
}

fn read_diagram(inputs: &Inputs<'_, '_>) -> Evaluated<WholeBoard> {
    inputs.refuse(&[&MOVE, &GAME], "means nothing without `sgf:`")?;
    let lines: Vec<_> = inputs.request.diagram.iter().map(|line| Excerpt::new(&line.text, line.start)).collect();
    Ok(WholeBoard { board: Board::new(Diagram::read(&lines)?)?, recorded: None })
}

pub(in crate::block) fn unquoted_path(text: &str) -> &str {
    text.trim_matches(['"', '\'', '“', '”'])
}

fn read_record(inputs: &mut Inputs<'_, '_>, path: Excerpt<'_>) -> Evaluated<WholeBoard> {
    if !inputs.request.diagram.is_empty() {
        let error = Diagnostic::error("a block takes its position from a file or from `$$` lines, not both");
        return Err(inputs.blame(&SGF, error));
    }
    let written = unquoted_path(path.text);
    let attachment = inputs.files.read(written).map_err(|error| error.at(path.span()))?;
    inputs.note_text(SGF.name, written);
    // `decode` gives a text even when it fails, so that its error can be shown at its place in the file.
    let (text, decoding) = decode(&attachment.bytes);
    let file = Arc::new(Source::new(attachment.path, text));
    let in_file = |error: Diagnostic| error.in_file(&file);
    decoding.map_err(in_file)?;
    let games = Record::read_all(&file.text).map_err(in_file)?;
    let record = chosen_game(inputs, games)?;
    let moves = inputs.option(&MOVE)?.unwrap_or(record.moves());
    if moves > record.moves() {
        let error = Diagnostic::error(format!("the game's main line has only {}", counted(record.moves(), "move")));
        return Err(inputs.blame(&MOVE, error));
    }
    let Replayed { diagram, prisoners, territory } = record.after(moves).map_err(in_file)?;
    let recorded = Recorded { komi: record.komi().map_err(in_file), prisoners, territory };
    Ok(WholeBoard { board: Board::new(diagram)?, recorded: Some(recorded) })
}

/// The game that `game:` picks, or else the file's only one.
fn chosen_game(inputs: &mut Inputs<'_, '_>, mut games: Vec<Record>) -> Evaluated<Record> {
    let error = Diagnostic::error(format!("this file holds {}", counted(games.len(), "game")));
    match inputs.option(&GAME)? {
        None if games.len() == 1 => Ok(games.remove(0)),
        None => Err(inputs.blame(&SGF, error.help("pick one, as in `game: 1`"))),
        Some(number) if (1..=games.len()).contains(&number) => Ok(games.remove(number - 1)),
        Some(_) => Err(inputs.blame(&GAME, error)),
    }
}

/// The rectangle that `view:` gives, or else the whole board.
pub(super) fn view(inputs: &mut Inputs<'_, '_>, diagram: &Diagram) -> Evaluated<View> {
    let whole = View::whole(diagram);
    let Some(text) = inputs.text(&VIEW) else { return Ok(whole) };
    let Some(view) = View::read(diagram, text.text.trim_matches('"')) else {
        let error = Diagnostic::error(format!("`{}` is not a rectangle on this board", text.text));
        let help = format!("give two opposite corners; the whole board is `{}`, with no column I", whole.name(diagram));
        return Err(inputs.blame(&VIEW, error.help(help)));
    };
    inputs.note_text(VIEW.name, &view.name(diagram));
    Ok(view)
}

/// Writes the position down for the ledger, whatever it came from.
pub(super) fn note(inputs: &mut Inputs<'_, '_>, diagram: &Diagram) {
    inputs.note_numbered("subject", diagram.rows());
    // Left moves first by default, and that is not written down.
    if diagram.first == Player::Right {
        inputs.note("first", Value::player(diagram.first));
    }
    if !diagram.title.is_empty() {
        inputs.note_text("title", &diagram.title);
    }
    let labels = diagram.labels.iter().map(|(&point, text)| format!("{} {text}", diagram.name(point)));
    inputs.note_numbered("labels", labels);
    let mut arrows = Vec::new();
    for arrow in &diagram.arrows {
        // These are SGF's names for an arrow and a plain line.
        let kind = if arrow.has_head { "AR" } else { "LN" };
        arrows.push(format!("{kind} {} {}", diagram.name(arrow.from), diagram.name(arrow.to)));
    }
    inputs.note_numbered("arrows", arrows);
}
