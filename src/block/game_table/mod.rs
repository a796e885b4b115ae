//! The `game-table` block: a row for each item of a list, and a column for each function.
//!
//! A *two-way* table has instead a column for each item of `across:`, and the one function in `cell:` fills them all.

mod sequence;
mod two_way;

use two_way::{ACROSS, CELL, TwoWay};

use super::Solution;
use super::columns::{COLUMNS, HEADINGS, LABELS, cells, columns, given_labels, headings, phrase};
use super::inputs::Inputs;
use super::kind::{FigureKind, Subjects};
use super::pictures::boards_of;
use super::results::results;
use crate::diagnostic::Diagnostic;
use crate::figure::{Boards, ComputedTable, Drawing, Entry, WrappedSequence};
use crate::lang::options::{AnyOption, Argument, Expression, NamedOption};
use crate::lang::{Evaluated, Value};

pub(super) static KIND: FigureKind = FigureKind {
    name: "game-table",
    subjects: Subjects::Each("a list"),
    options: &[&COLUMNS, &HEADINGS, &LABELS, &WRAP, &ACROSS, &CELL],
    results: Results::DECLARED,
    is_gated: false,
    shares_work: false,
    solve,
};

/// A table of one value for each of 1 to 30, say, can be drawn as three rows of ten values. `wrap: 10` asks for that,
/// `wrap: true` leaves the length of a row to yose, and `wrap: false` keeps the ordinary table.
static WRAP: NamedOption<Expression> = NamedOption {
    name: "wrap",
    help: "says whether one column of values for a range of whole numbers is set in rows, or gives their length",
    takes: Expression,
};

results! {
    struct Results {
        /// A list of the columns' values for each item.
        rows: Value,
    }
}

const MOST_COLUMNS: usize = 26;
/// A cell draws a list of at most this many positions as boards. A longer one is given by its values.
const MOST_BOARDS: usize = 12;
/// The most characters in a game that is shown as written at the head of a row. A longer game is put in canonical form.
const LONGEST_WRITTEN: usize = 48;

fn solve(inputs: &mut Inputs<'_, '_>) -> Evaluated<Solution> {
    let items: Vec<Value> = inputs.items().map(|item| item.value).collect();
    let two_way = TwoWay::read(inputs)?;
    let columns = match &two_way {
        Some(two_way) => two_way.across.clone(),
        None => columns(inputs, "table", MOST_COLUMNS)?,
    };
    let headings = headings(inputs, &columns)?;
    let names = names(inputs, &items)?;
    let are_names_numeric = inputs.given(&LABELS).is_none() && items.iter().all(is_number);
    // Each column counts as numeric until a cell shows otherwise. The names of the rows are column 0.
    let mut is_numeric = vec![true; columns.len()];
    is_numeric.insert(0, are_names_numeric);
    let mut table = ComputedTable { headings, rows: Vec::new(), is_numeric };
    // The drawing is made from `table`. The result `rows` is made from `value_rows`.
    let mut value_rows = Vec::new();
    for (item, name) in items.iter().zip(names) {
        let cells = match &two_way {
            Some(two_way) => two_way.cells(inputs, item),
            None => cells(inputs, &columns, item),
        };
        let name_the_row = |error: Diagnostic| error.note(format!("in the row for {}", name.text()));
        let cells = cells.map_err(|fault| fault.map(name_the_row))?;
        add_row(inputs, &mut table, name, &cells)?;
        value_rows.push(Value::list(inputs.store(), cells)?);
    }
    let results = Results { rows: Value::list(inputs.store(), value_rows)? };
    let drawing = if two_way.is_some() {
        inputs.refuse(&[&WRAP], "does not go with `across:` and `cell:`")?;
        table.draw_two_way()
    } else {
        as_sequence(inputs, &items, &table)?.unwrap_or_else(|| table.draw())
    };
    Ok(Solution::new(results.into_fields(), drawing))
}

fn is_number(value: &Value) -> bool {
    matches!(value, Value::Number(_))
}

/// The row's name goes in column 0, and its cells follow. A column stays numeric while all its cells are numbers.
fn add_row(inputs: &mut Inputs<'_, '_>, table: &mut ComputedTable, name: Entry, cells: &[Value]) -> Evaluated<()> {
    let mut row = vec![name];
    for (column, cell) in (1..).zip(cells) {
        if !is_number(cell) {
            table.is_numeric[column] = false;
        }
        row.push(entry(inputs, cell)?);
    }
    table.rows.push(row);
    Ok(())
}

/// What stands at the head of each row.
fn names(inputs: &mut Inputs<'_, '_>, items: &[Value]) -> Evaluated<Vec<Entry>> {
    // Every board is solved, even where a label stands for it, since the ledger records its value.
    for item in items {
        item.solve(inputs.store())?;
    }
    let allowed_counts = [items.len()];
    if let Some(labels) = given_labels(inputs, &LABELS, &allowed_counts)? {
        return Ok(labels.into_iter().map(Entry::Phrase).collect());
    }
    let mut names = Vec::new();
    // A text item may hold a formula, as in "$n + 1$", and an error there must point into the file.
    // So the items are fetched again, this time with their spans.
    let arguments: Vec<Argument> = inputs.items().collect();
    for (item, argument) in items.iter().zip(&arguments) {
        names.push(match item {
            Value::Text(_) => Entry::Phrase(phrase(inputs, argument)?),
            Value::Position(position) => Entry::Boards(vec![boards_of(position)]),
            _ => Entry::Words(item_label(inputs, item)),
        });
    }
    Ok(names)
}

/// An item as it was written, except that a game whose written form is too long is given in canonical form.
fn item_label(inputs: &mut Inputs<'_, '_>, item: &Value) -> String {
    let label = inputs.label(item);
    let Some(game) = item.known_game() else { return label };
    let notation = inputs.interpreter.notation;
    // A very long game can have a short label that only describes it, such as "a game of depth 9 and size 40".
    // `spelling` never gives such a description: it gives the game in full, or `None`.
    let in_full = item.spelling(inputs.store(), notation);
    let is_label_in_full = in_full.as_ref() == Some(&label);
    let is_label_short = label.chars().count() <= LONGEST_WRITTEN;
    if is_label_in_full && is_label_short { label } else { inputs.game_label(game) }
}

/// A computed game is shown by its value, and a list of positions, such as a player's moves, by its boards.
fn entry(inputs: &mut Inputs<'_, '_>, cell: &Value) -> Evaluated<Entry> {
    cell.solve(inputs.store())?;
    if let Some(boards) = boards_listed(cell) {
        return Ok(Entry::Boards(boards));
    }
    Ok(Entry::Words(match cell.known_game() {
        Some(game) => inputs.game_label(game),
        None => inputs.label(cell),
    }))
}

/// `None` unless the value is a short list of positions.
fn boards_listed(value: &Value) -> Option<Vec<Boards>> {
    let Value::List(list) = value else { return None };
    if !(1..=MOST_BOARDS).contains(&list.items.len()) {
        return None;
    }
    let mut boards = Vec::new();
    for item in &list.items {
        boards.push(boards_of(item.as_position()?));
    }
    Some(boards)
}

/// Draws the table's one column of values as a sequence, wrapped into rows. `None` if it is to stay an ordinary table.
/// `wrap:` may be `true`, `false` or the length of a row. Without it, only a long column of short values is wrapped.
fn as_sequence(inputs: &mut Inputs<'_, '_>, items: &[Value], table: &ComputedTable) -> Evaluated<Option<Drawing>> {
    let wrap = inputs.given(&WRAP);
    if matches!(wrap, Some(Argument { value: Value::Bool(false), .. })) {
        return Ok(None);
    }
    let Some(first) = start_of_sequence(inputs, items, table) else {
        // This is an error only if `wrap:` is given.
        inputs.refuse(&[&WRAP], "needs a range of whole numbers, one column, and no `labels:`")?;
        return Ok(None);
    };
    // Column 0 has the items, and column 1 their values.
    let values: Vec<String> = table.rows.iter().map(|row| row[1].text()).collect();
    if wrap.is_none() && !sequence::is_better_in_rows(&values) {
        return Ok(None);
    }
    let row_length = match wrap {
        None | Some(Argument { value: Value::Bool(true), .. }) => sequence::row_length(&values),
        Some(length) => given_row_length(inputs, &length)?,
    };
    let is_periodic = sequence::seems_periodic(&values, row_length);
    let heading = table.headings[1].plain();
    Ok(Some(WrappedSequence { heading, first, values, row_length, is_periodic }.draw()))
}

/// The first item, if the table has one column of values for a range of whole numbers.
fn start_of_sequence(inputs: &Inputs<'_, '_>, items: &[Value], table: &ComputedTable) -> Option<i64> {
    // The first heading is that of the items.
    let value_columns = table.headings.len() - 1;
    if value_columns != 1 || inputs.given(&LABELS).is_some() {
        return None;
    }
    sequence::first_of_run(items)
}

/// The number that `wrap:` gives.
fn given_row_length(inputs: &mut Inputs<'_, '_>, wrap: &Argument) -> Evaluated<usize> {
    let length = wrap.read(inputs.store(), |length, store| length.to_count(store, 1..=sequence::LONGEST_ROW));
    length.map_err(|fault| AnyOption::explain(&WRAP, fault))
}
