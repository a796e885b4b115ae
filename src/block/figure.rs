//! What every figure's block has in common: subjects, options, an id, a caption and `expect` lines.
//!
//! A *subject* is a line that says what to draw, such as a game or a list of regions.
//!
//! Some kinds have a *gate*, which checks unasked that a predicted score is the exact one. That is the default *stance*,
//! `agree`. A block may instead say `expect disagree`, or `expect either`, which turns the check off.
//!
//! A *claim* is the expression of an `expect` line. The *ledger* records what each page computed, so that a later
//! change can be reviewed.

use std::sync::Arc;

use super::diagram::{diagram_after_gap, misplaced_diagram};
use super::gate::Gate;
use super::goban::{SGF, mark_taken_for_comment};
use super::inputs::{DiagramLine, Inputs, Request};
use super::kind::{CAPTION, FigureKind, ID, Subjects};
use super::options::OptionLines;
use super::{Checker, Entry, Key, Solution};
use crate::diagnostic::{Diagnostic, Excerpt, Source, Span};
use crate::digest::digest;
use crate::lang::options::find_option;
use crate::lang::{
    Body, Definition, Expr, FigureInput, Record, Statement, Value, is_markdown_option, name_problem, statements,
    without_comment,
};
use crate::solver::{Halt, Store};

/// How many digits of a digest go into the name of a figure that has no id.
const DIGITS_IN_A_KEY: usize = 8;

pub(crate) struct FigureBlock {
    pub(crate) kind: &'static FigureKind,
    /// The line that opens the block.
    pub(crate) span: Span,
    /// What it asks to have drawn: its subjects, its options and the rows of its Go diagram.
    pub(super) request: Request,
    expects: Vec<Expr>,
    /// Whether a subject or an option is at fault, so that the results would not be the ones meant.
    is_broken: bool,
}

impl FigureBlock {
    /// Reads the lines of a block, and adds whatever is wrong with them to `errors`.
    pub(crate) fn parse(
        kind: &'static FigureKind,
        span: Span,
        text: Excerpt<'_>,
        errors: &mut Vec<Diagnostic>,
    ) -> Self {
        let request = Request { span, subjects: Vec::new(), options: OptionLines::default(), diagram: Vec::new() };
        let mut block = Self { kind, span, request, expects: Vec::new(), is_broken: false };
        for statement in statements(text, &kind.all_options(), errors) {
            if let Err(error) = block.add(statement) {
                errors.push(error);
            }
        }
        errors.extend(text.lines().filter_map(claim_in_text));
        errors.extend(diagram_after_gap(text));
        errors.extend(mark_taken_for_comment(text));
        // A broken line may be the subject, and has its error already.
        if !block.has_something_to_draw() && !block.is_broken {
            let error = Diagnostic::error(format!("this `{}` block has nothing to draw", kind.name)).at(span);
            errors.push(error.help(format!("give it {} on a line of its own", kind.subjects.described())));
            block.is_broken = true;
        }
        if let Some(id) = block.request.options.text(&ID)
            && let Some(problem) = name_problem(id.text)
        {
            errors.push(Diagnostic::error(problem).at(id.span()));
        }
        block
    }

    /// The `sgf:` option names a record of a Go game, which can stand in for a diagram.
    fn has_something_to_draw(&self) -> bool {
        let Request { subjects, diagram, options, .. } = &self.request;
        !subjects.is_empty() || !diagram.is_empty() || options.text(&SGF).is_some()
    }

    /// Takes one line of the block.
    fn add(&mut self, statement: Statement) -> Result<(), Diagnostic> {
        let draws_diagram = matches!(self.kind.subjects, Subjects::Diagram);
        match statement {
            Statement::Subject(subject) if draws_diagram => {
                return Err(Diagnostic::error(format!("a `{}` block draws only its diagram", self.kind.name))
                    .at(subject.span)
                    .help("start a row with `$$`, or a claim with `expect`"));
            }
            Statement::Subject(subject) => self.request.subjects.push(subject),
            Statement::Diagram { text, start } if draws_diagram => {
                self.request.diagram.push(DiagramLine { text, start })
            }
            Statement::Diagram { text, start } => {
                self.is_broken = true;
                return Err(misplaced_diagram(Excerpt::new(&text, start)));
            }
            Statement::Expect(claim) => self.expects.push(claim),
            Statement::Option { option, span, value } => {
                if let Err(error) = self.request.options.add(option, span, value) {
                    self.is_broken = true;
                    return Err(error);
                }
            }
            Statement::Definition { name, span, .. } => return Err(self.misplaced_definition(&name).at(span)),
            // A faulty `expect` does not spoil the figure, since the other lines still say what to draw.
            Statement::Broken { is_expect: true } => {}
            Statement::Broken { is_expect: false } => self.is_broken = true,
        }
        Ok(())
    }

    fn misplaced_definition(&self, name: &str) -> Diagnostic {
        let error = Diagnostic::error("a definition cannot stand in a figure");
        if let Some(option) = find_option(&self.kind.all_options(), name) {
            return error.help(format!("an option is written `{}: …`", option.name));
        }
        error.help("to check a value, start the line with `expect`; to define one, move it to a `game` block")
    }

    /// Its id, if it has one that is a valid name.
    pub(crate) fn id(&self) -> Option<Excerpt<'_>> {
        self.request.options.text(&ID).filter(|id| name_problem(id.text).is_none())
    }

    pub(crate) fn caption(&self) -> Option<Excerpt<'_>> {
        self.request.options.text(&CAPTION)
    }

    /// Its id, or else a name made from its kind, subjects and options. No other line of the page affects it.
    pub(crate) fn key(&self) -> String {
        if let Some(id) = self.id() {
            return id.text.to_owned();
        }
        let Request { subjects, diagram, options, .. } = &self.request;
        let mut lines: Vec<String> = subjects.iter().map(Expr::to_string).collect();
        for row in diagram {
            // A row's spaces are left out, so that they make no difference.
            lines.push(row.text.split_whitespace().collect());
        }
        for (option, value) in options.expressions() {
            lines.push(format!("{}: {value}", option.name));
        }
        for (option, value) in options.texts() {
            // The options that every kind has, such as the caption, have no bearing on what is computed.
            if self.kind.has_own(option) {
                lines.push(format!("{}: {}", option.name, value.text));
            }
        }
        let digest = digest(lines.join("\n").as_bytes());
        format!("{}-{}", self.kind.name, &digest[..DIGITS_IN_A_KEY])
    }

    /// Its subjects, and the values of its options.
    fn input_expressions(&self) -> Vec<FigureInput> {
        let mut inputs = Vec::new();
        for subject in &self.request.subjects {
            inputs.push(FigureInput { expr: subject.clone(), option: None });
        }
        for (option, value) in self.request.options.expressions() {
            inputs.push(FigureInput { expr: value.clone(), option: Some(option) });
        }
        inputs
    }

    /// Its subjects, the values of its options, and its claims.
    pub(super) fn all_expressions(&self) -> Vec<&Expr> {
        let option_values = self.request.options.expressions().map(|(_, value)| value);
        self.request.subjects.iter().chain(option_values).chain(&self.expects).collect()
    }

    /// What its id stands for on the page.
    pub(crate) fn definition(&self, source: &Arc<Source>) -> Option<Definition> {
        let id = self.id()?;
        let body = Body::Figure(self.input_expressions());
        Some(Definition { name: id.text.into(), span: id.span(), body, source: Arc::clone(source) })
    }

    /// Whether every name in its subjects and options is known. Those that are not are reported.
    /// A figure with an id is checked with the page's definitions instead.
    pub(crate) fn resolves(&self, checker: &mut Checker<'_>) -> bool {
        let errors = checker.interpreter.resolve_inputs(&self.input_expressions());
        checker.report_unknown_names(errors)
    }

    /// Computes the results and the drawing. `None` after an error, which is reported.
    pub(crate) fn solve(&self, checker: &mut Checker<'_>) -> Option<Solution> {
        if self.is_broken {
            return None;
        }
        let files = checker.files;
        let solution = checker.attempt(&format!("this `{}` block", self.kind.name), self.span, |interpreter, _| {
            let mut inputs = Inputs::evaluate(self.kind.options, &self.request, interpreter, files)?;
            let solution = (self.kind.solve)(&mut inputs)?;
            Ok(Solution { inputs: inputs.into_named(), ..solution })
        })?;
        if solution.has_given_up {
            // A result took too many steps. If the page borrows results, it will be checked again without them.
            checker.note_setback();
        }
        Some(solution)
    }

    pub(crate) fn results(&self, solution: &Solution) -> Record {
        Record::new(self.kind.name, solution.results.clone())
    }

    /// Writes the figure down for the ledger.
    fn fill_entry(&self, entry: &mut Entry, store: &mut Store, solution: &Solution, gate: &Gate) -> Result<(), Halt> {
        let subjects: Vec<String> = self.request.subjects.iter().map(Expr::to_string).collect();
        entry.spelling = subjects.join(", ");
        entry.curves.clone_from(&solution.curves);
        entry.diagram.clone_from(&solution.diagram);
        entry.facts.insert("kind".to_owned(), self.kind.name.to_owned());
        // The fact "gate" records the stance. Figures with the same key share an entry, so a stance may be there
        // already. An earlier `agree` or `disagree` is kept, but `either` checks nothing and is replaced.
        let has_checking_stance = entry.fact("gate").is_some_and(|stance| stance != "either");
        if self.kind.is_gated && !has_checking_stance {
            entry.facts.insert("gate".to_owned(), gate.word().to_owned());
        }
        for (field, value) in &solution.inputs {
            entry.add(store, field, value)?;
        }
        for (field, value) in &solution.results {
            entry.add(store, field, value)?;
        }
        Ok(())
    }

    /// Runs the gate and the `expect` lines. Without a solution only their names can be checked.
    pub(crate) fn check(&self, solution: Option<&Solution>, checker: &mut Checker<'_>) {
        let mut gate = Gate::default();
        let mut claims = Vec::new();
        for claim in &self.expects {
            let is_stance = self.kind.is_gated && gate.take_stance(claim, checker);
            if !is_stance {
                claims.push(claim);
            }
        }
        let Some(solution) = solution else { return self.check_names(&claims, checker) };

        let key = self.key();
        let ledger_key = Key::Figure(key.clone());
        checker.note(ledger_key, self.span, |entry, store| self.fill_entry(entry, store, solution, &gate));
        if let Some(agreement) = &solution.agreement {
            gate.check(agreement, self.span, checker);
        }
        // While the results are shown, a claim can use them by their plain names.
        checker.interpreter.show_results(&self.results(solution));
        for claim in claims {
            if self.claim_resolves(claim, checker) {
                checker.expect(claim, Some(&key));
            }
        }
        checker.interpreter.hide_results();
    }

    /// Reports the unknown names in the claims of a figure that could not be solved.
    fn check_names(&self, claims: &[&Expr], checker: &mut Checker<'_>) {
        let blank_results = Record::new(self.kind.name, self.kind.every_result(&Value::None));
        checker.interpreter.show_results(&blank_results);
        for claim in claims {
            // This call reports the unknown names. The claim cannot be run, whether it resolves or not.
            self.claim_resolves(claim, checker);
        }
        checker.interpreter.hide_results();
    }

    /// Whether every name in the claim is known. Each that is not is reported, with what it may be a slip for.
    fn claim_resolves(&self, claim: &Expr, checker: &mut Checker<'_>) -> bool {
        let errors = checker.interpreter.resolve(claim);
        let is_sound = errors.is_empty();
        for mut error in errors {
            let written = checker.source.quote(error.span.unwrap_or(claim.span));
            let is_one_word = claim.name().is_some();
            // A claim that is one unknown word may be a misspelt stance.
            if self.kind.is_gated && is_one_word {
                error = Gate::offer_stances(error, &written);
            } else if let Some(result) = self.kind.result_meant(&written) {
                error = error.note(result.described());
            }
            checker.report(error);
        }
        is_sound
    }
}

/// An error if the line holds the start of an inline claim, which is a code span that begins with `= `. A figure's
/// headings, labels and titles are plain text, so only a claim in its caption would be checked.
fn claim_in_text(line: Excerpt<'_>) -> Option<Diagnostic> {
    let line = line.trim();
    if is_markdown_option(line, &[&CAPTION]) {
        return None;
    }
    // In a row of a Go diagram, `#` is a stone and starts no comment.
    let is_diagram_row = line.text.starts_with("$$");
    // `without_comment` also counts brackets, which is of no use here.
    let mut open_brackets = 0;
    let code = if is_diagram_row { line.text } else { without_comment(line.text, &mut open_brackets) };
    let start = code.find("`= ")?;
    let opening = line.slice(start..start + "`=".len());
    let error = Diagnostic::error("a claim in a figure's own text is never checked");
    Some(error.at(opening.span()).help("move it to the `caption:`"))
}
