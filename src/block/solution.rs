//! What solving a figure gives.

use super::gate::Agreement;
use crate::figure::{Curve, Drawing};
use crate::lang::{Field, Value};
use crate::rulesets::go::Diagram;

/// A figure's numbers, computed once. The drawing and the checks read the same ones.
pub(crate) struct Solution {
    /// Each result with its name, as an `expect` reads it.
    pub(super) results: Vec<Field>,
    pub(crate) drawing: Drawing,
    /// Whether the score that the means and temperatures predict is the exact one, for the kinds that compute both.
    pub(super) agreement: Option<Agreement>,
    /// The walls of a thermograph.
    pub(super) curves: Vec<Curve>,
    /// The position, if the figure is a Go board.
    pub(super) diagram: Option<Diagram>,
    /// The figure's subjects, and those of its options that are not at their defaults. A *subject* is a value that the
    /// figure draws. Each input comes with its name in the ledger, such as `subject[1]`.
    pub(super) inputs: Vec<(String, Value)>,
    /// Whether some result is undefined only because it would have taken too many steps.
    pub(super) has_given_up: bool,
}

impl Solution {
    pub(super) fn new(results: Vec<Field>, drawing: Drawing) -> Self {
        Self {
            results,
            drawing,
            agreement: None,
            curves: Vec::new(),
            diagram: None,
            inputs: Vec::new(),
            has_given_up: false,
        }
    }

    /// All that a page still needs of a figure that a helper has solved and checked in another store.
    pub(super) fn borrowed(results: Vec<Field>, drawing: Drawing, subjects: Vec<Value>) -> Self {
        let inputs = (1..).zip(subjects).map(|(place, value)| (format!("subject[{place}]"), value)).collect();
        Self { inputs, ..Self::new(results, drawing) }
    }

    /// The values that the figure was asked to draw.
    pub(crate) fn subjects(&self) -> impl Iterator<Item = &Value> {
        self.inputs.iter().filter(|(field, _)| field.starts_with("subject[")).map(|(_, value)| value)
    }

    pub(super) fn with_diagram(self, diagram: Diagram) -> Self {
        Self { diagram: Some(diagram), ..self }
    }

    pub(super) fn with_agreement(self, agreement: Agreement) -> Self {
        Self { agreement: Some(agreement), ..self }
    }
}
