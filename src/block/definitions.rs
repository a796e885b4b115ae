//! A `game` block or a `*.game` file: definitions, and claims about them.

use std::sync::Arc;

use super::Checker;
use super::goban::misplaced_diagram;
use super::options::Options;
use crate::diagnostic::{Diagnostic, Excerpt, Source};
use crate::lang::{Definition, Expr, Scope, Statement, statements};

#[derive(Default)]
pub(crate) struct Definitions {
    expects: Vec<Expr>,
    options: Options,
}

impl Definitions {
    /// Adds the definitions to `scope`. `options` are those that may stand among them.
    pub(crate) fn parse(
        text: Excerpt<'_>,
        source: &Arc<Source>,
        options: &[&'static str],
        (scope, shared): (&mut Scope, &Scope),
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut block = Self::default();
        for statement in statements(text, diagnostics) {
            match statement {
                Statement::Definition { name, span, body } => {
                    diagnostics.extend(
                        scope.define(Definition { name, span, body, source: Arc::clone(source) }, shared).err(),
                    );
                }
                Statement::Expect(claim) => block.expects.push(claim),
                Statement::Option { name, span, value } => {
                    diagnostics.extend(block.options.add(&name, span, value, options).err());
                }
                Statement::Subject(expr) => diagnostics.push(
                    Diagnostic::error("this line neither defines nor checks anything")
                        .at(expr.span)
                        .help("write `NAME = …` to define it, or `expect …` to check it"),
                ),
                Statement::Diagram { text, start } => diagnostics.push(misplaced_diagram(Excerpt::new(&text, start))),
                Statement::Broken { .. } => {}
            }
        }
        block
    }

    /// Checks the claims, and says whether the block asks to be shown.
    pub(crate) fn check(&self, checker: &mut Checker<'_>) -> bool {
        self.expects.iter().for_each(|claim| checker.expect(claim, None));
        self.options.expressions().any(|(_, show)| {
            checker.resolves(show)
                && checker.attempt("this option", show.span, |run, _| run.evaluate_as(show, |show, _| show.to_bool()))
                    == Some(true)
        })
    }
}
