//! Cuts a formula into rows, and each row into *runs* at every `&`, wide space and separator. Nothing is cut inside
//! brackets.

use super::node::{Node, Shape, are_digits, depths, has_relation, trimmed};
use super::remark::Remark;

/// How the relations of a statement are meant.
#[derive(Clone, Default)]
pub(super) enum Sense<'a> {
    #[default]
    Plain,
    /// Modulo the number that these nodes spell.
    Modulo(Vec<Node<'a>>),
    /// Words such as "in binary" or "or" keep them from being checked.
    Unknown,
}

#[derive(Default)]
pub(super) struct Run<'a> {
    /// A finished run has at least one.
    pub(super) nodes: Vec<Node<'a>>,
    /// How many `&` precede it in its row.
    pub(super) column: usize,
    /// Whether a comma, a "so" or the like parts it from the run before.
    pub(super) after_separator: bool,
}

/// A part of a row, such as "mod 3" or "in binary", that says how the row is meant.
pub(super) struct Qualifier<'a> {
    /// How many of the row's runs stand before it.
    pub(super) runs_before: usize,
    pub(super) sense: Sense<'a>,
}

#[derive(Default)]
pub(super) struct Row<'a> {
    pub(super) runs: Vec<Run<'a>>,
    pub(super) qualifiers: Vec<Qualifier<'a>>,
}

pub(super) fn rows(nodes: Vec<Node<'_>>) -> Vec<Row<'_>> {
    let mut cutter = Cutter::default();
    // A node's depth is how many pairs of brackets stand around it.
    let depths = depths(&nodes);
    for (node, depth) in nodes.into_iter().zip(depths) {
        if depth == 0 {
            cutter.take(node);
        } else {
            cutter.take_bracketed(node);
        }
    }
    cutter.end_row();
    cutter.rows
}

/// The finished rows, and the row and the run that are being filled.
#[derive(Default)]
struct Cutter<'a> {
    rows: Vec<Row<'a>>,
    row: Row<'a>,
    run: Run<'a>,
}

impl<'a> Cutter<'a> {
    /// Takes a node that is outside all brackets.
    fn take(&mut self, node: Node<'a>) {
        match &node.shape {
            Shape::RowBreak => self.end_row(),
            Shape::WideSpace if self.may_end_in_function() => self.run.nodes.push(node),
            Shape::WideSpace => self.end_run(),
            Shape::ColumnBreak => {
                self.end_run();
                self.run.column += 1;
            }
            Shape::Separator => self.separate(),
            Shape::Or => self.qualify(Sense::Unknown),
            Shape::Modulus(modulus) => self.qualify(Sense::Modulo(modulus.clone())),
            Shape::Text(text) => self.take_words(Remark::of(text), node),
            _ => self.run.nodes.push(node),
        }
    }

    /// Takes a node of text, which may end the run or say how the row is meant. `remark` is the kind of its words.
    fn take_words(&mut self, remark: Remark, node: Node<'a>) {
        match remark {
            // In "the sum of 1 and 2 = 3" no statement ends at the "and".
            Remark::Conjunction if !self.run.nodes.is_empty() && !has_relation(&self.run.nodes) => {
                self.run.nodes.push(node)
            }
            // These are words such as "so" and "and".
            Remark::Connective | Remark::Conjunction => self.separate(),
            // These are words such as "suppose" and "in binary".
            Remark::Doubt | Remark::Modifier => self.qualify(Sense::Unknown),
            // These are words such as "points" and "by symmetry", or the name of a function.
            Remark::Unit | Remark::Other => self.run.nodes.push(node),
        }
    }

    /// Whether the run ends in words that may name a function, as at the space in `\text{mean} \quad \{4|0\} = 2`.
    /// Cutting the run there would leave the false claim `\{4|0\} = 2`.
    fn may_end_in_function(&self) -> bool {
        let Some((last, before)) = trimmed(&self.run.nodes).split_last() else { return false };
        let Shape::Text(text) = &last.shape else { return false };
        is_operand_due_after(before) && may_name_function(text)
    }

    /// Takes a node that is inside brackets. It cuts nothing, but "(in binary)" still says how the row is meant.
    fn take_bracketed(&mut self, node: Node<'a>) {
        if let Shape::Text(text) = &node.shape
            && matches!(Remark::of(text), Remark::Doubt | Remark::Modifier)
        {
            // The 1 is for the unfinished run, which holds the brackets and is not in the row yet.
            let runs_before = self.row.runs.len() + 1;
            self.row.qualifiers.push(Qualifier { runs_before, sense: Sense::Unknown });
        }
        self.run.nodes.push(node);
    }

    /// Ends the run at a qualifier.
    fn qualify(&mut self, sense: Sense<'a>) {
        self.separate();
        self.row.qualifiers.push(Qualifier { runs_before: self.row.runs.len(), sense });
    }

    /// Ends the run at a separator.
    fn separate(&mut self) {
        self.end_run();
        self.run.after_separator = true;
    }

    /// Adds the run to the row and starts the next run. A blank run is only emptied.
    fn end_run(&mut self) {
        let nodes = trimmed(&self.run.nodes).to_vec();
        if nodes.is_empty() {
            self.run.nodes.clear();
            return;
        }
        let finished = Run { nodes, ..self.run };
        // A label such as `(1)` counts as a separator, since it is no part of the statement after it.
        let labels_the_row = self.row.runs.is_empty() && is_label(&finished.nodes);
        let next = Run { nodes: Vec::new(), column: finished.column, after_separator: labels_the_row };
        self.row.runs.push(finished);
        self.run = next;
    }

    fn end_row(&mut self) {
        self.end_run();
        self.rows.push(std::mem::take(&mut self.row));
        self.run = Run::default();
    }
}

/// Whether an operand should come next, as it should at the start of a run, after `x =` and after `1 +`.
/// Spaces and words are passed over.
fn is_operand_due_after(nodes: &[Node<'_>]) -> bool {
    let last_math_node = nodes.iter().rfind(|node| !node.is_blank() && !node.is_text());
    last_math_node.is_none_or(|node| node.is_relation() || node.is_operator())
}

/// Whether the text could be the name of a function, as "mean" could.
/// Words with a known role, such as "points", could not. Nor could "(a)", since a name ends in a letter.
fn may_name_function(text: &str) -> bool {
    let has_no_known_role = Remark::of(text) == Remark::Other;
    has_no_known_role && text.trim_end().ends_with(char::is_alphabetic)
}

/// Whether the nodes are a label such as `(1)`.
fn is_label(nodes: &[Node<'_>]) -> bool {
    let [open, inner @ .., close] = nodes else { return false };
    open.is("(") && are_digits(inner) && close.is(")")
}
