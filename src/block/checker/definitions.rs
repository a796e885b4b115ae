//! How a checker computes the definitions of its page, or of the shared files.

use std::sync::Arc;

use super::Checker;
use crate::diagnostic::{Diagnostic, Finding};
use crate::lang::{Body, Definition, Layer, Value, unused_redefinition};
use crate::solver::HEAVY_WORK;

impl<'a> Checker<'a> {
    /// The definitions that it is checking. Their indices here are what `failed`, `booleans` and `costly` hold.
    fn definitions(&self) -> &'a [Definition] {
        match self.layer {
            Layer::Page => &self.page.definitions,
            Layer::Shared => &self.shared.definitions,
        }
    }

    /// Computes every definition after those that it needs. A figure's id is a definition too:
    /// `solve_figure` takes its index, and gives the figure's results.
    pub(crate) fn define_all(&mut self, mut solve_figure: impl FnMut(&mut Self, usize) -> Option<Value>) {
        let definitions = self.definitions();
        let own_source = Arc::clone(&self.source);
        // The plan lists errors such as unknown names and cycles, and puts the definitions without them in order.
        let plan = self.interpreter.plan();
        for (index, error) in plan.errors {
            self.findings.push(Finding::new(&definitions[index].source, error));
        }
        // All start as failed, so that those which the plan leaves out stay failed.
        self.failed = (0..definitions.len()).collect();
        for index in plan.order {
            let definition = &definitions[index];
            // Shared definitions come from several files, and an error must be reported in the right one.
            self.source = Arc::clone(&definition.source);
            let value = match &definition.body {
                Body::Value(expr) => {
                    let what = format!("the definition of `{}`", definition.name);
                    self.attempt(&what, definition.span, |interpreter, _| interpreter.evaluate(expr))
                }
                Body::Figure(_) => solve_figure(self, index),
                // Neither of these has anything to compute, so neither can fail here. A function runs only when called.
                // A broken definition could not be parsed, and `Body::Broken` itself makes every use of it fail.
                Body::Function { .. } | Body::Broken => {
                    self.failed.remove(&index);
                    continue;
                }
            };
            if value.is_some() {
                self.failed.remove(&index);
            }
            if matches!(value, Some(Value::Bool(_))) {
                self.booleans.insert(index);
            }
            // A costly definition's value is lent to other checkers, to spare them the work. What counts is the total
            // spent so far, since a definition may have been cheap only thanks to the memos that earlier ones left.
            if self.interpreter.store.budget.spent() >= HEAVY_WORK {
                self.costly.push(index);
            }
            self.interpreter.bind(index, value);
        }
        self.source = own_source;
    }

    /// The definitions that nothing has used and that look like a check whose `expect` was forgotten.
    /// Each comes as its index, and what to say of it.
    pub(crate) fn idle_definitions(&self) -> Vec<(usize, Finding)> {
        let mut idle = Vec::new();
        for (index, definition) in self.definitions().iter().enumerate() {
            if self.interpreter.is_used(self.layer, index) || self.failed.contains(&index) {
                continue;
            }
            // A line such as `mean = 4` redefines a built-in, and was probably meant as a check.
            if let Some(error) = unused_redefinition(definition) {
                idle.push((index, Finding::new(&definition.source, error)));
            } else if self.booleans.contains(&index) {
                idle.push((index, Finding::new(&definition.source, unchecked_boolean(definition))));
            }
        }
        idle
    }
}

fn unchecked_boolean(definition: &Definition) -> Diagnostic {
    let name = &definition.name;
    let warning = Diagnostic::warning(format!("`{name}` is true or false, and nothing checks it"));
    warning.at(definition.span).help(format!("add `expect {name}`"))
}
