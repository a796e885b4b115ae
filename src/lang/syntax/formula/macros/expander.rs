//! Expands the macros in one formula. As in TeX, what a call expands to is put back into the input and read again.
//!
//! A *definer* is a command that defines a macro, such as `\newcommand`. `\edef` also expands the body at once.
//! A *frozen* token is never expanded, whatever has been defined.

use std::sync::Arc;

use super::Macros;
use super::definition::{Definition, is_definer, macro_name};
use super::input::{Input, Token, spelt};
use crate::diagnostic::{Diagnostic, Span, counted};
use crate::lang::syntax::formula::expanded::{Expanded, TexToken};
use crate::sorted_map::SortedMap;

/// The most work for one formula. Each call is a step, and so is each token that it gives.
const MAX_STEPS: usize = 100_000;

/// How many `\edef`s may stand inside one another.
const MAX_NESTING: usize = 16;

/// Prefixes that make no difference here, and are dropped.
const IGNORED: [&str; 3] = ["\\global", "\\long", "\\protect"];

/// Whether the expander may act on a command even though it is no macro.
pub(super) fn steers_expansion(command: &str) -> bool {
    is_definer(command)
        || IGNORED.contains(&command)
        || matches!(command, "\\noexpand" | "\\expandafter" | "\\begin" | "\\end")
}

/// What is wrong with a definition, such as "needs a name". The message puts the definer in front of these words.
type Problem = &'static str;

/// One of the author's environments, with what its `\begin` and its `\end` expand to.
struct Environment {
    name: String,
    opening: Definition,
    closing: Definition,
}

pub(super) struct Expander<'m> {
    /// The macros that other formulas define.
    earlier: &'m Macros,
    /// The formula's offset in its page, in bytes. It decides which of the `earlier` definitions are in force.
    place: usize,
    /// The macros that this formula has defined so far.
    defined: SortedMap<String, Arc<Definition>>,
    input: Input,
    steps_left: usize,
    /// How many `\edef`s are being expanded inside one another.
    nesting: usize,
}

impl<'m> Expander<'m> {
    pub(super) fn new(earlier: &'m Macros, place: usize, tokens: &[TexToken<'_>]) -> Self {
        let mut input = Input::default();
        input.put_back(tokens.iter().map(|token| Token::new(token.text, token.span)).collect());
        Self { earlier, place, defined: SortedMap::new(), input, steps_left: MAX_STEPS, nesting: 0 }
    }

    pub(super) fn into_defined(self) -> SortedMap<String, Arc<Definition>> {
        self.defined
    }

    pub(super) fn run(&mut self) -> Result<Expanded, Diagnostic> {
        let tokens = self.expand_input()?;
        let mut expanded = Expanded::with_capacity(tokens.len());
        for token in tokens {
            expanded.push(&token.text, token.span);
        }
        Ok(expanded)
    }

    fn expand_input(&mut self) -> Result<Vec<Token>, Diagnostic> {
        let mut output = Vec::new();
        while let Some(token) = self.input.next() {
            let is_consumed = self.expand(&token)?;
            if !is_consumed {
                output.push(token);
            }
        }
        Ok(output)
    }

    /// Carries out a call, a definition, or a command that steers expansion. It gives `false` for any other token,
    /// which belongs in the output.
    fn expand(&mut self, token: &Token) -> Result<bool, Diagnostic> {
        if token.is_frozen || !token.text.starts_with('\\') {
            return Ok(false);
        }
        if let Some(definition) = self.find(&token.text).or_else(|| self.environment(token)) {
            self.call(token, &definition)?;
        } else if is_definer(&token.text) {
            self.define(token)?;
        } else if token.text == "\\noexpand" {
            if let Some(next) = self.input.next() {
                self.input.put_back(vec![Token { is_frozen: true, ..next }]);
            }
        } else if token.text == "\\expandafter" {
            self.expand_after()?;
        } else {
            let is_ignored = IGNORED.contains(&token.text.as_str());
            return Ok(is_ignored);
        }
        Ok(true)
    }

    /// The definition that the macro has now. One from this formula comes before any from another.
    fn find(&self, name: &str) -> Option<Arc<Definition>> {
        self.defined.get(name).or_else(|| self.earlier.find(name, self.place)).cloned()
    }

    /// If `edge` is the `\begin` or the `\end` of one of the author's environments, this takes the `{name}` after it
    /// and gives its definition. An environment is kept as two macros, called `\begin name` and `\end name`.
    fn environment(&mut self, edge: &Token) -> Option<Arc<Definition>> {
        if edge.text != "\\begin" && edge.text != "\\end" {
            return None;
        }
        let definition = self.find(&format!("{} {}", edge.text, self.input.upcoming_name()?))?;
        let _name = self.input.argument();
        Some(definition)
    }

    /// `\expandafter`, which takes two tokens, expands the second once, and puts the first back in front of the result.
    fn expand_after(&mut self) -> Result<(), Diagnostic> {
        self.input.skip_blanks();
        let first = self.input.next();
        self.input.skip_blanks();
        if let Some(second) = self.input.next() {
            match self.find(&second.text) {
                Some(definition) => self.call(&second, &definition)?,
                None => self.input.put_back(vec![second]),
            }
        }
        if let Some(first) = first {
            self.input.put_back(vec![first]);
        }
        Ok(())
    }

    /// From the start of the token to the furthest end of any token that has been taken from the input.
    fn span_from(&self, token: &Token) -> Span {
        Span::new(token.span.start, self.input.reached)
    }

    /// Replaces a call in the input by what it expands to. The macro's name has been taken.
    fn call(&mut self, name: &Token, definition: &Definition) -> Result<(), Diagnostic> {
        let Some(arguments) = definition.arguments(&mut self.input) else {
            let wanted = counted(definition.parameters(), "argument");
            let message = format!("`{}` takes {wanted}, and this does not match its definition", name.text);
            return Err(Diagnostic::warning(message).at(name.span));
        };
        let span = self.span_from(name);
        if self.steps_left == 0 {
            return Err(endless(name, span));
        }
        let most_tokens = self.steps_left;
        let mut result = definition.applied(&arguments, most_tokens).ok_or_else(|| endless(name, span))?;
        // The call is one step, and each of its tokens is another.
        self.steps_left = self.steps_left.saturating_sub(result.len() + 1);
        // Whatever the call gives is placed at the call, and not in the definition.
        for token in &mut result {
            token.span = span;
        }
        // TeX drops the spaces after a name that is made of letters.
        if arguments.is_empty() && name.text.ends_with(|c: char| c.is_ascii_alphabetic()) {
            self.input.skip_blanks();
        }
        self.input.put_back(result);
        Ok(())
    }

    /// Reads the definition that a command such as `\newcommand` starts, and keeps it.
    fn define(&mut self, definer: &Token) -> Result<(), Diagnostic> {
        let faulty = |problem: &str| Diagnostic::warning(format!("`{}` {problem}", definer.text)).at(definer.span);
        let is_starred = self.input.eat("*");
        let (name, mut definition) = if definer.text.ends_with("environment") {
            let Environment { name, opening, closing } = self.read_environment().map_err(faulty)?;
            // An environment is two macros. The `\end` macro is kept here, and the `\begin` macro is kept below.
            self.defined.insert(format!("\\end {name}"), Arc::new(closing));
            (format!("\\begin {name}"), Arc::new(opening))
        } else {
            self.read_macro(&definer.text[1..], is_starred).map_err(faulty)?
        };
        if definition.uses_missing_parameter() {
            return Err(faulty(&format!("gives `{name}` fewer arguments than its text uses")));
        }
        let expands_at_once = definer.text == "\\edef" || definer.text == "\\xdef";
        if expands_at_once {
            Arc::make_mut(&mut definition).body = self.expand_apart(definer, &definition.body)?;
        }
        let keeps_old_meaning = definer.text == "\\providecommand" && self.find(&name).is_some();
        if !keeps_old_meaning {
            self.defined.insert(name, definition);
        }
        Ok(())
    }

    /// Reads the `{name}{opening}{closing}` after a definer such as `\newenvironment`.
    fn read_environment(&mut self) -> Result<Environment, Problem> {
        let name = spelt(&self.input.argument().ok_or("needs a name")?);
        let opening = Definition::of_newcommand(&mut self.input)?;
        let closing = Definition::of_group(&mut self.input)?;
        Ok(Environment { name, opening, closing })
    }

    /// Reads a macro's name and its definition. `definer` is the defining command without its backslash.
    fn read_macro(&mut self, definer: &str, is_starred: bool) -> Result<(String, Arc<Definition>), Problem> {
        let name = macro_name(&mut self.input)?;
        let definition = match definer {
            "let" => return Ok((name, self.present_meaning()?)),
            "def" | "gdef" | "edef" | "xdef" => Definition::of_def(&mut self.input)?,
            "DeclareMathOperator" => Definition::of_operator(&mut self.input, is_starred)?,
            "DeclarePairedDelimiter" => Definition::of_brackets(&mut self.input)?,
            _ => Definition::of_newcommand(&mut self.input)?,
        };
        Ok((name, Arc::new(definition)))
    }

    /// What the next token means now, which `\let` keeps even if that token is defined anew.
    fn present_meaning(&mut self) -> Result<Arc<Definition>, Problem> {
        // The `=` of `\let\new=\old` is optional.
        self.input.eat("=");
        self.input.skip_blanks();
        let token = self.input.next().ok_or("needs a second command")?;
        // If the token is no macro, the new name stands for its built-in meaning, and so it is never expanded.
        let built_in = Definition::of_body(vec![Token { is_frozen: true, ..token.clone() }]);
        Ok(self.find(&token.text).unwrap_or_else(|| Arc::new(built_in)))
    }

    /// Expands the body of an `\edef` by itself, with the rest of the input set aside.
    fn expand_apart(&mut self, definer: &Token, body: &[Token]) -> Result<Vec<Token>, Diagnostic> {
        if self.nesting == MAX_NESTING {
            return Err(endless(definer, definer.span));
        }
        let rest = std::mem::take(&mut self.input);
        self.input.put_back(body.to_vec());
        self.nesting += 1;
        let expanded = self.expand_input();
        self.nesting -= 1;
        self.input = rest;
        expanded
    }
}

/// The error for an expansion that does not end.
fn endless(name: &Token, span: Span) -> Diagnostic {
    Diagnostic::error(format!("`{}` expands for ever, or to more than {MAX_STEPS} tokens", name.text))
        .at(span)
        .help("to build on a command's old meaning, first keep it under another name: `\\let\\old\\name`")
}
