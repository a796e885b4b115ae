//! What every figure's block has in common: subjects, options, an id, a caption and `expect` lines.

use std::sync::Arc;

use super::gate::{Agreement, Gate};
use super::inputs::Inputs;
use super::kind::FigureKind;
use super::options::Options;
use super::{Checker, Key, goban};
use crate::diagnostic::{Diagnostic, Excerpt, Source, Span};
use crate::digest::digest;
use crate::figure::{Curve, Drawing};
use crate::lang::{Body, Definition, Expr, Statement, Value, name_problem, statements, without_comment};

/// A figure's numbers, computed once. The drawing and the checks read the same ones.
pub(crate) struct Solution {
    pub(super) results: Vec<Value>,
    pub(crate) drawing: Drawing,
    /// For the kinds whose two numbers must agree.
    pub(super) agreement: Option<Agreement>,
    /// The walls of a thermograph.
    pub(super) curves: Vec<Curve>,
    /// The subjects, and the options that are not at their defaults.
    inputs: Vec<(String, Value)>,
}

impl Solution {
    pub(super) fn new(results: Vec<Value>, drawing: Drawing) -> Self {
        Self { results, drawing, agreement: None, curves: Vec::new(), inputs: Vec::new() }
    }

    pub(crate) fn subjects(&self) -> impl Iterator<Item = &Value> {
        self.inputs.iter().filter(|(field, _)| field.starts_with("subject[")).map(|(_, value)| value)
    }

    pub(super) fn gated(self, agreement: Agreement) -> Self {
        Self { agreement: Some(agreement), ..self }
    }
}

pub(crate) struct FigureBlock {
    pub(crate) kind: &'static FigureKind,
    /// The line that opens the block.
    pub(crate) span: Span,
    pub(super) subjects: Vec<Expr>,
    pub(super) options: Options,
    /// The lines of a Go diagram, each with its offset.
    pub(super) diagram: Vec<(String, usize)>,
    expects: Vec<Expr>,
    gate: Gate,
    /// Whether a subject or an option is at fault, so that the results would not be the ones meant.
    is_broken: bool,
}

impl FigureBlock {
    pub(crate) fn parse(
        kind: &'static FigureKind,
        span: Span,
        text: Excerpt<'_>,
        errors: &mut Vec<Diagnostic>,
    ) -> Self {
        let (subjects, options, expects, gate) = Default::default();
        let mut block = Self { kind, span, subjects, options, diagram: Vec::new(), expects, gate, is_broken: false };
        for statement in statements(text, errors) {
            errors.extend(block.add(statement).err());
        }
        errors.extend(text.lines().filter_map(claim_in_text));
        let rows: Vec<Excerpt<'_>> = text.lines().map(Excerpt::trim).collect();
        let is_row = |line: &Excerpt<'_>| line.text.starts_with("$$");
        let after_gap = rows
            .iter()
            .skip_while(|line| !is_row(line))
            .skip_while(|line| !line.text.is_empty())
            .find(|line| is_row(line));
        errors.extend(
            after_gap
                .map(|row| Diagnostic::error("a block holds one diagram, with no blank line in it").at(row.span())),
        );
        if block.subjects.is_empty() && block.diagram.is_empty() && !block.is_broken {
            let error = Diagnostic::error(format!("this `{}` block has nothing to draw", kind.name)).at(span);
            errors.push(error.help(format!("give it {} on a line of its own", kind.subject)));
            block.is_broken = true;
        }
        if let Some(id) = block.options.raw("id") {
            errors.extend(name_problem(id.text).map(|problem| Diagnostic::error(problem).at(id.span())));
        }
        block
    }

    fn add(&mut self, statement: Statement) -> Result<(), Diagnostic> {
        match statement {
            Statement::Subject(subject) if self.kind.name == goban::KIND.name => {
                return Err(Diagnostic::error("a `goban` block draws only its diagram")
                    .at(subject.span)
                    .help("start a row with `$$`, or a claim with `expect`"));
            }
            Statement::Subject(subject) => self.subjects.push(subject),
            Statement::Diagram { text, start } if self.kind.name == goban::KIND.name => {
                self.diagram.push((text, start))
            }
            Statement::Diagram { text, start } => {
                self.is_broken = true;
                return Err(goban::misplaced_diagram(Excerpt::new(&text, start)));
            }
            Statement::Expect(claim) if Gate::is_stance(&claim) && self.kind.is_gated => self.gate.take(&claim)?,
            Statement::Expect(claim) => self.expects.push(claim),
            Statement::Option { name, span, value } => {
                let known = [self.kind.options, &["id", "caption"]].concat();
                self.options.add(&name, span, value, &known).inspect_err(|_| self.is_broken = true)?;
            }
            Statement::Definition { name, span, .. } => {
                let help = match self.kind.options.contains(&&*name) || ["id", "caption"].contains(&&*name) {
                    true => format!("an option is written `{name}: …`"),
                    false => "to check a value, start the line with `expect`; to define one, move it to a `game` block"
                        .into(),
                };
                return Err(Diagnostic::error("a definition cannot stand in a figure").at(span).help(help));
            }
            Statement::Broken { is_expect } => self.is_broken |= !is_expect,
        }
        Ok(())
    }

    pub(crate) fn id(&self) -> Option<Excerpt<'_>> {
        self.options.raw("id").filter(|id| name_problem(id.text).is_none())
    }

    pub(crate) fn caption(&self) -> Option<Excerpt<'_>> {
        self.options.raw("caption")
    }

    /// Its id, or else a name made from its kind, subjects and options. No other line of the page affects it.
    pub(crate) fn key(&self) -> String {
        if let Some(id) = self.id() {
            return id.text.to_owned();
        }
        let options = self.options.expressions().map(|(name, value)| format!("{name}: {value}"));
        let raw =
            ["alive", "label"].into_iter().filter_map(|name| Some(format!("{name}: {}", self.options.raw(name)?.text)));
        let diagram = self.diagram.iter().map(|(line, _)| line.split_whitespace().collect());
        let lines: Vec<String> =
            self.subjects.iter().map(Expr::to_string).chain(diagram).chain(options).chain(raw).collect();
        format!("{}-{}", self.kind.name, &digest(lines.join("\n").as_bytes())[..8])
    }

    fn expressions(&self) -> impl Iterator<Item = &Expr> {
        self.subjects.iter().chain(self.options.expressions().map(|(_, value)| value))
    }

    /// What its id stands for on the page.
    pub(crate) fn definition(&self, source: &Arc<Source>) -> Option<Definition> {
        let body = Body::Figure(self.expressions().cloned().collect());
        self.id().map(|id| Definition { name: id.text.into(), span: id.span(), body, source: Arc::clone(source) })
    }

    /// Whether every name in its subjects and options is known. A figure with an id needs no such check.
    pub(crate) fn resolves(&self, checker: &mut Checker<'_>) -> bool {
        self.expressions().filter(|expr| !checker.resolves(expr)).count() == 0
    }

    pub(crate) fn solve(&self, checker: &mut Checker<'_>) -> Option<Solution> {
        let what = format!("this `{}` block", self.kind.name);
        let solve = |run: &mut _, _: &_| {
            let mut inputs = Inputs::evaluate(self, run)?;
            let solution = (self.kind.solve)(&mut inputs)?;
            Ok(Solution { inputs: inputs.into_named(), ..solution })
        };
        if self.is_broken { None } else { checker.attempt(&what, self.span, solve) }
    }

    /// A solution's results, by name.
    pub(crate) fn results(&self, solution: &Solution) -> Vec<(&'static str, Value)> {
        self.kind.results.iter().copied().zip(solution.results.iter().cloned()).collect()
    }

    fn note(&self, key: &str, solution: &Solution, checker: &mut Checker<'_>) {
        checker.note(
            || Key::Figure(key.to_owned()),
            self.span,
            |entry, store| {
                entry.spelling = self.subjects.iter().map(Expr::to_string).collect::<Vec<_>>().join(", ");
                entry.curves.clone_from(&solution.curves);
                entry.facts.insert("kind".to_owned(), self.kind.name.to_owned());
                if self.kind.is_gated {
                    let gate = entry.facts.entry("gate".to_owned()).or_default();
                    // Figures that share a key share the stricter gate.
                    if gate.is_empty() || gate == "either" {
                        self.gate.word().clone_into(gate);
                    }
                }
                solution.inputs.iter().try_for_each(|(field, value)| entry.add(store, field, value))?;
                self.results(solution).iter().try_for_each(|(field, value)| entry.add(store, field, value))
            },
        );
    }

    /// Runs the gate and the `expect` lines. Without a solution only their names can be checked.
    pub(crate) fn check(&self, solution: Option<&Solution>, checker: &mut Checker<'_>) {
        let key = self.key();
        solution.inspect(|solution| self.note(&key, solution, checker));
        if let Some(agreement) = solution.and_then(|solution| solution.agreement.as_ref()) {
            self.gate.check(agreement, self.span, checker);
        }
        let unknown = || self.kind.results.iter().map(|&name| (name, Value::None)).collect();
        checker.interpreter.set_results(&solution.map_or_else(unknown, |solution| self.results(solution)));
        for claim in &self.expects {
            match Gate::slip(claim).filter(|_| self.kind.is_gated && !checker.interpreter.resolve(claim).is_empty()) {
                Some(error) => checker.report(error),
                None if solution.is_some() => checker.expect(claim, Some(&key)),
                None => _ = checker.resolves(claim),
            }
        }
        checker.interpreter.set_results(&[]);
    }
}

/// A figure's headings, labels and titles are plain text. Only its caption is Markdown.
fn claim_in_text(line: Excerpt<'_>) -> Option<Diagnostic> {
    let line = line.trim();
    let code = if line.text.starts_with("$$") { line.text } else { without_comment(line.text, &mut 0) };
    let at = code.find("`= ").filter(|_| !line.text.to_lowercase().starts_with("caption"))?;
    Some(
        Diagnostic::error("a claim in a figure's own text is never checked")
            .at(line.slice(at..at + 2).span())
            .help("move it to the `caption:`"),
    )
}
