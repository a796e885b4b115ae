//! The `game-table` block: a row for each item of a list, and a column for each function.

use super::Solution;
use super::inputs::Inputs;
use super::kind::FigureKind;
use crate::diagnostic::{Diagnostic, counted};
use crate::figure::ComputedTable;
use crate::lang::{Evaluated, Fault, Value};

pub(super) static KIND: FigureKind = FigureKind {
    name: "game-table",
    subject: "a list",
    options: &["columns", "headings", "labels"],
    results: &["rows"],
    is_gated: false,
    solve,
};

const MOST_COLUMNS: usize = 26;

fn solve(inputs: &mut Inputs<'_, '_>) -> Evaluated<Solution> {
    let items: Vec<Value> = inputs.items().map(|(item, _)| item.clone()).collect();
    let missing =
        || Diagnostic::error("this table has no columns").help("add a line such as `columns: [mean, temperature]`");
    let (columns, span) = inputs.given("columns").ok_or_else(missing)?;
    let columns = columns.spread();
    if columns.len() > MOST_COLUMNS {
        return Err(Fault::error(format!("a table may have {MOST_COLUMNS} columns")).or_at(span));
    }
    let mut headings = words(inputs, "headings", &[columns.len(), columns.len() + 1], columns)?;
    if headings.len() == columns.len() {
        headings.insert(0, String::new());
    }
    let names = words(inputs, "labels", &[items.len()], &items)?;
    let (mut rows, mut table) =
        (Vec::new(), ComputedTable { headings, rows: Vec::new(), is_numeric: vec![true; columns.len() + 1] });
    table.is_numeric[0] = inputs.given("labels").is_none() && items.iter().all(|item| matches!(item, Value::Number(_)));
    for (item, name) in items.iter().zip(names) {
        let cells = columns.iter().map(|column| inputs.interpreter.apply(column, item.clone(), &[], span));
        let cells = cells
            .collect::<Evaluated<Vec<_>>>()
            .map_err(|fault| fault.map(|error| error.note(format!("in the row for {name}"))))?;
        table.is_numeric[1..]
            .iter_mut()
            .zip(&cells)
            .for_each(|(is_numeric, cell)| *is_numeric &= matches!(cell, Value::Number(_)));
        table.rows.push([name].into_iter().chain(cells.iter().map(|cell| inputs.label(cell))).collect());
        rows.push(Value::list(inputs.store(), cells)?);
    }
    Ok(Solution::new(vec![Value::list(inputs.store(), rows)?], table.draw()))
}

/// The labels of an option's items, of which there must be one of these counts, or else those of the default's.
fn words(inputs: &mut Inputs<'_, '_>, name: &str, counts: &[usize], default: &[Value]) -> Evaluated<Vec<String>> {
    let given = inputs.given(name);
    let items = given.as_ref().map_or(default, |(list, _)| list.spread());
    if let Some((_, span)) = given.as_ref().filter(|_| !counts.contains(&items.len())) {
        return Err(Fault::error(format!("`{name}:` needs {}, and has {}", counted(counts[0], "item"), items.len()))
            .or_at(*span));
    }
    Ok(items.iter().map(|item| inputs.label(item)).collect())
}
