//! An author's macros. They are expanded before a formula is checked or typeset, so both see the same TeX.

mod definition;
mod expander;
mod input;

use std::sync::Arc;

use self::definition::Definition;
pub(crate) use self::definition::is_definer;
use self::expander::{Expander, steers_expansion};
use super::expanded::{Expanded, TexToken};
use crate::diagnostic::{Diagnostic, Excerpt, Span};
use crate::lang::syntax::tex::tex_tokens;
use crate::sorted_map::SortedMap;

/// The definitions of a page, each with the place from which it holds. So formulas may be expanded in any order.
#[derive(Clone, Default)]
pub(crate) struct Macros {
    /// Each macro's definitions in the order of the page, by its name with the backslash.
    versions: SortedMap<String, Vec<Version>>,
    /// The site's macros, which hold wherever the page has no definition of its own.
    inherited: Option<Arc<Self>>,
}

/// One definition of a macro.
#[derive(Clone)]
struct Version {
    /// The offset in the page from which it holds.
    holds_from: usize,
    definition: Arc<Definition>,
}

impl Macros {
    /// The macros of a file of definitions, which hold everywhere, and the error that stopped its reading, if any.
    /// Whatever else the file has is passed over, as in a paper's preamble.
    pub(crate) fn of_file(file: Excerpt<'_>) -> (Self, Option<Diagnostic>) {
        let mut macros = Self::default();
        let start_of_page = 0;
        let mut expander = Expander::new(&macros, start_of_page, &tokens_of(file));
        let problem = expander.run().err();
        let defined = expander.into_defined();
        macros.add(defined, start_of_page);
        (macros, problem)
    }

    /// The macros of a page that starts with these, and has defined none yet.
    pub(crate) fn inheriting(inherited: &Arc<Self>) -> Self {
        Self { versions: SortedMap::new(), inherited: Some(Arc::clone(inherited)) }
    }

    /// Keeps a formula's definitions for the rest of the page. The formulas must come in order.
    pub(crate) fn learn(&mut self, formula: Excerpt<'_>) {
        let tokens = tokens_of(formula);
        // A call of a macro may define another.
        let is_macro = |name: &str| name.starts_with('\\') && self.find(name, formula.start).is_some();
        let may_define = tokens.iter().any(|token| is_definer(token.text) || is_macro(token.text));
        if !may_define {
            return;
        }
        let mut expander = Expander::new(self, formula.start, &tokens);
        // An error is reported when the formula is expanded in its turn.
        let _ = expander.run();
        let defined = expander.into_defined();
        self.add(defined, formula.span().end);
    }

    /// The formula without its definitions, and with each call replaced.
    pub(crate) fn expand(&self, formula: Excerpt<'_>) -> Result<Expanded, Diagnostic> {
        self.expand_tokens(&tokens_of(formula), formula.start)
    }

    /// Expands a formula that is part of a computed text. It has no place of its own, so all of it is placed at `span`.
    pub(crate) fn expand_computed(&self, formula: &str, span: Span) -> Result<Expanded, Diagnostic> {
        let mut tokens = tokens_of(Excerpt::new(formula, 0));
        for token in &mut tokens {
            token.span = span;
        }
        self.expand_tokens(&tokens, span.start)
    }

    /// Expands tokens with the definitions that hold at this offset in the page.
    pub(crate) fn expand_tokens(&self, tokens: &[TexToken<'_>], place: usize) -> Result<Expanded, Diagnostic> {
        // Besides macros, the expander acts on commands such as `\def` and `\expandafter`, which steer it.
        let may_expand =
            |token: &str| token.starts_with('\\') && (steers_expansion(token) || self.find(token, place).is_some());
        if tokens.iter().any(|token| may_expand(token.text)) {
            return Expander::new(self, place, tokens).run();
        }
        // Most formulas have no macro, and are only copied.
        let mut copy = Expanded::with_capacity(tokens.len());
        for token in tokens {
            copy.push(token.text, token.span);
        }
        Ok(copy)
    }

    fn add(&mut self, defined: SortedMap<String, Arc<Definition>>, holds_from: usize) {
        for (name, definition) in defined {
            self.versions.get_or_default(name).push(Version { holds_from, definition });
        }
    }

    /// The definition that the macro has at this offset in the page.
    fn find(&self, name: &str, place: usize) -> Option<&Arc<Definition>> {
        let versions = self.versions.get(name).map_or(&[][..], Vec::as_slice);
        let made_so_far = versions.partition_point(|version| version.holds_from <= place);
        match versions[..made_so_far].last() {
            Some(latest) => Some(&latest.definition),
            None => self.inherited.as_ref()?.find(name, place),
        }
    }
}

fn tokens_of(tex: Excerpt<'_>) -> Vec<TexToken<'_>> {
    tex_tokens(tex).iter().map(|token| TexToken { text: token.text, span: token.span() }).collect()
}
