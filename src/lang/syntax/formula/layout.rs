//! Joins a formula's rows and columns into *statements*, each of which is a chain such as `a = b + c < d`.
//!
//! `rows` has cut each row into *runs*, at every `&`, wide space and separator. A *separator* is a comma, a word such
//! as "so", or the like, and the run after it always starts a new statement. Any other run may instead continue the
//! statement to its left, or a statement in the row above. Here a statement goes by its index in the list of them.

use super::node::{Node, Shape, has_relation};
use super::rows::{Row, Run, Sense, rows};

#[derive(Default)]
pub(super) struct Statement<'a> {
    pub(super) nodes: Vec<Node<'a>>,
    /// How its relations are meant: plainly, modulo a number, or in a way that cannot be checked.
    pub(super) sense: Sense<'a>,
    /// The column of its first run, which is how many `&` precede that run in its row.
    column: usize,
    /// The column of its first relation, once it has one.
    relation_column: Option<usize>,
}

impl<'a> Statement<'a> {
    fn has_relation(&self) -> bool {
        self.relation_column.is_some()
    }

    /// Whether it ends in an operator or a relation, so that more must follow.
    fn is_unfinished(&self) -> bool {
        self.nodes.last().is_some_and(|last| last.is_operator() || last.is_relation())
    }

    fn append(&mut self, run: &Run<'a>) {
        let repeats_sign = self.nodes.last().is_some_and(|last| is_repeated_sign(last, &run.nodes[0]));
        self.nodes.extend_from_slice(if repeats_sign { &run.nodes[1..] } else { &run.nodes });
        if !self.has_relation() && has_relation(&run.nodes) {
            self.relation_column = Some(run.column);
        }
    }
}

/// Whether the two nodes are one sign that is written twice, as some authors do before and after a line break. Two
/// minuses do not count, since both may be meant.
fn is_repeated_sign(before: &Node<'_>, after: &Node<'_>) -> bool {
    match (&before.shape, &after.shape) {
        (Shape::Relation(a), Shape::Relation(b)) => a == b,
        _ => before.is_operator() && before.is(after.symbol()) && !before.is("-"),
    }
}

pub(super) fn statements(nodes: Vec<Node<'_>>) -> Vec<Statement<'_>> {
    let mut layout = Layout::default();
    for row in rows(nodes) {
        layout.add_row(row);
    }
    layout.statements
}

#[derive(Default)]
struct Layout<'a> {
    statements: Vec<Statement<'a>>,
    /// The statement of each run in the row above, from left to right.
    above: Vec<usize>,
    /// The sense with which a new statement starts. A heading, such as "mod 3" on a row of its own, changes it.
    standing_sense: Sense<'a>,
}

impl<'a> Layout<'a> {
    fn add_row(&mut self, row: Row<'a>) {
        // The statement of each run of this row, so far.
        let mut owners: Vec<usize> = Vec::new();
        for (place, run) in row.runs.iter().enumerate() {
            let continued = if run.after_separator {
                None
            } else if run.nodes[0].is_relation() {
                self.continued_by_relation(run, &owners)
            } else {
                self.continued_by_term(&row.runs[place..], &owners)
            };
            let owner = continued.unwrap_or_else(|| self.start_statement(run.column));
            self.statements[owner].append(run);
            owners.push(owner);
        }
        self.apply_qualifiers(&row, &owners);
        // A row of words alone does not interrupt a chain.
        let is_only_words = row.runs.iter().all(|run| run.nodes.iter().all(Node::is_text));
        if !is_only_words {
            self.above = owners;
        }
    }

    fn start_statement(&mut self, column: usize) -> usize {
        self.statements.push(Statement { column, sense: self.standing_sense.clone(), ..Statement::default() });
        self.statements.len() - 1
    }

    /// A *qualifier*, such as "mod 3", gives the sense in which a relation is meant. Each statement takes the first
    /// qualifier after it in the row, or else the row's last. `owners` has the statement of each run.
    fn apply_qualifiers(&mut self, row: &Row<'a>, owners: &[usize]) {
        let Some(last) = row.qualifiers.last() else { return };
        for (place, &owner) in owners.iter().enumerate() {
            let first_after = row.qualifiers.iter().find(|qualifier| place < qualifier.runs_before);
            self.statements[owner].sense = first_after.unwrap_or(last).sense.clone();
        }
        // If no relation comes before the row's last qualifier, that is a heading, and holds for the later rows too.
        let follows_relation = row.runs.iter().take(last.runs_before).any(|run| has_relation(&run.nodes));
        if !follows_relation {
            self.standing_sense = last.sense.clone();
        }
    }

    /// The statement that a run such as `= 12` continues. `owners` has the statement of each earlier run in its row.
    fn continued_by_relation(&self, run: &Run<'a>, owners: &[usize]) -> Option<usize> {
        // A statement above whose relation is in the same column, and which this row has not continued yet.
        let is_aligned = |index: usize| self.statements[index].relation_column == Some(run.column);
        let aligned_above = self.above.iter().copied().find(|&index| is_aligned(index) && !owners.contains(&index));
        match owners.last().copied() {
            // The run starts its row, so it can only continue a statement above.
            None => aligned_above.or_else(|| self.main_above()),
            // In `&= 12 & &= 2` the second relation belongs to a second chain, if there is one above it.
            Some(previous) if self.statements[previous].has_relation() => aligned_above.or(Some(previous)),
            // In `6 + 6 &= 12` the relation's left side is in the same row.
            Some(previous) => Some(previous),
        }
    }

    /// The statement that a run such as `+ 3` continues, if any. `runs` has that run and the rest of its row, and
    /// `owners` has the statement of each earlier run.
    fn continued_by_term(&self, runs: &[Run<'a>], owners: &[usize]) -> Option<usize> {
        let previous = match owners.last() {
            Some(&in_this_row) => in_this_row,
            None => self.unfinished_above().or_else(|| self.main_above())?,
        };
        let statement = &self.statements[previous];
        if statement.is_unfinished() {
            return Some(previous);
        }
        let starts_row = owners.is_empty();
        let adds_term = starts_with_operator(&runs[0]) && !is_new_signed_statement(runs, statement, starts_row);
        if adds_term { Some(previous) } else { None }
    }

    /// The last statement of the row above, if more of it must follow.
    fn unfinished_above(&self) -> Option<usize> {
        self.above.last().copied().filter(|&index| self.statements[index].is_unfinished())
    }

    /// The first statement of the row above that has a relation, or that row's last if none has. Any others are taken
    /// for remarks beside it.
    fn main_above(&self) -> Option<usize> {
        let with_relation = self.above.iter().copied().find(|&index| self.statements[index].has_relation());
        with_relation.or(self.above.last().copied())
    }
}

/// Whether the run starts with an operator. A sign with a subscript, as in `+_2`, names a game instead.
fn starts_with_operator(run: &Run<'_>) -> bool {
    let has_subscript = run.nodes.get(1).is_some_and(|node| matches!(node.shape, Shape::Subscript(_)));
    run.nodes[0].is_operator() && !has_subscript
}

/// A run that starts with a sign may add a term to `previous`, as `- 2` does, or start a new statement, as `-2 < 0`
/// does. This says whether `runs[0]` starts a new statement. `runs` has that run and the rest of its row.
fn is_new_signed_statement(runs: &[Run<'_>], previous: &Statement<'_>, starts_row: bool) -> bool {
    let run = &runs[0];
    // The sign must be one that can start a number, and `previous` must be a whole statement without the run.
    let may_be_new = run.nodes[0].is_plus_or_minus() && previous.has_relation();
    if !may_be_new {
        return false;
    }
    if starts_row {
        // Under `1 = 1`, the row `-2 < 0` is a new statement. The row `- 2` has no relation, and only adds a term.
        // Authors indent the rest of a long sum, so `& - 2 = 3` under `3 &= 5` adds a term despite its relation.
        let is_indented = run.column > previous.column;
        let row_has_relation = runs.iter().any(|run| has_relation(&run.nodes));
        row_has_relation && !is_indented
    } else {
        // In `1 = 1 \quad -2 < 0`, the `-2` leads on to a relation of its own, and so starts a new statement.
        reaches_relation(runs)
    }
}

/// Whether there is a relation in the first run, or in the runs that continue it. A run continues the one before if it
/// starts with an operator or a relation, and no separator stands between them.
fn reaches_relation(runs: &[Run<'_>]) -> bool {
    for (place, run) in runs.iter().enumerate() {
        let continues = !run.after_separator && (run.nodes[0].is_relation() || run.nodes[0].is_operator());
        if place > 0 && !continues {
            return false;
        }
        if has_relation(&run.nodes) {
            return true;
        }
    }
    false
}
