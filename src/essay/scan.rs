//! Finds a text's islands, and notes what kind of place each of its other parts is.
//!
//! An *island* is a code span, a formula or a reference, which Markdown must not read. A *claim* is a check in a code
//! span that starts with `= `. A *reference* is a footnote's `[^name]`, or else a mention. A *mention* names a part of
//! the essay, refers to such a part, or cites a work, as `\ref{id}` and `[@key]` do.
//!
//! To *mark* a part of the text is to note its kind of [`Place`]. Later, `strays` goes through all that looks like a
//! check, and reads the mark on the first character of each. The mark tells whether the check ran, is only an example,
//! or must be reported as *lost*. A check that starts on an unmarked character is taken to be lost in the prose.
//!
//! `Layout` has found the *zones* that are not prose, such as code and HTML. This scan reads the prose between them
//! for formulas and references.

use std::ops::Range;

use super::delimiters::{Opening, opening};
use super::island::{Island, IslandKind};
use super::layout::{Layout, Zone, ZoneKind};
use super::masked::Masked;
use super::mention::{self, Found};
use super::raw_html::{self, VerbatimText};
use super::strays::{Place, Places};
use crate::diagnostic::{Diagnostic, Excerpt};

/// Gives the text with a placeholder for each island, and reports formulas that cannot be read.
/// `lead` is put before the text, so that Markdown sees no list or heading at the start of a caption or the like.
pub(super) fn mask<'s>(text: Excerpt<'s>, lead: &str, diagnostics: &mut Vec<Diagnostic>) -> Masked<'s> {
    let layout = Layout::read(text.text, lead);
    let mut scanner = Scanner::new(text, &layout, diagnostics);
    let mut at = 0;
    for zone in &layout.zones {
        at = scanner.prose(at, zone.range.start);
        // The scan stops at the start of the zone, unless a formula has carried it further. In that case the zone is
        // just part of the formula.
        let is_in_formula = at != zone.range.start;
        if !is_in_formula {
            scanner.zone(zone);
            at = zone.range.end;
        }
    }
    scanner.prose(at, text.text.len());
    Masked::new(text, lead, scanner.islands, scanner.places)
}

/// The state of one scan. All its offsets count from the start of `text`.
///
/// A method that looks for an island at an offset gives the end of what it read, or `None` if it found plain text.
struct Scanner<'s, 'd> {
    text: Excerpt<'s>,
    layout: &'d Layout,
    /// The offsets that no formula runs past, in order.
    barriers: Vec<usize>,
    islands: Vec<Island>,
    places: Places,
    diagnostics: &'d mut Vec<Diagnostic>,
}

impl<'s, 'd> Scanner<'s, 'd> {
    fn new(text: Excerpt<'s>, layout: &'d Layout, diagnostics: &'d mut Vec<Diagnostic>) -> Self {
        let barriers = layout.zones.iter().filter(|zone| zone.kind.ends_formulas()).map(|zone| zone.range.start);
        Self { text, layout, barriers: barriers.collect(), islands: Vec::new(), places: Places::default(), diagnostics }
    }

    /// Makes an island, and says where it ends.
    fn lift(&mut self, kind: IslandKind, whole: Range<usize>, content: Range<usize>) -> usize {
        self.islands.push(Island::new(kind, self.text, whole.clone(), content));
        whole.end
    }

    fn mark(&mut self, range: Range<usize>, place: Place) {
        self.places.mark(self.text.slice(range).span(), place);
    }

    fn zone(&mut self, zone: &Zone) {
        let range = zone.range.clone();
        match zone.kind {
            ZoneKind::CodeSpan => self.code_span(range),
            ZoneKind::Anchor => {
                let id = range.start + "{#".len()..range.end - "}".len();
                self.lift(IslandKind::Anchor, range, id);
            }
            // This is only the line that opens a `math` fence. The lines inside are the next zone.
            ZoneKind::MathFence => self.mark(range, Place::Checked),
            ZoneKind::FencedFormula => self.fenced_formula(range),
            ZoneKind::IndentedCode => self.mark(range, Place::IndentedCode),
            ZoneKind::HtmlBlock => self.html(range, Place::Html),
            ZoneKind::HtmlTag => self.html(range, Place::HtmlTag),
            ZoneKind::LinkTarget => self.mark(range, Place::LinkTarget),
            // A fenced block is marked later, when the blocks are gathered.
            // A `Label` zone is an address in angle brackets, or the `[^name]` that opens a footnote. It needs no mark.
            ZoneKind::Fence | ZoneKind::Label => {}
        }
    }

    /// Makes an island of a code span, and marks it as a claim or as quoted code.
    /// A span that was typed by accident is really prose, and stays unmarked.
    fn code_span(&mut self, whole: Range<usize>) {
        let content = inside_backticks(self.text.text, &whole);
        let island = Island::new(IslandKind::Code, self.text, whole.clone(), content.clone());
        let code = &self.text.text[content.clone()];
        if island.claim().is_some() {
            // This mark is replaced when the claim is put into the document. If that never happens, the claim is lost.
            self.mark(whole.start..content.end, Place::UnreadClaim);
        } else if !is_accidental_span(self.text.text, &whole, code) {
            self.mark_quoted_code(whole.start, content);
        }
        self.islands.push(island);
    }

    /// Marks the content of a code span, so that a check which is quoted there is not reported as lost.
    fn mark_quoted_code(&mut self, opening_backticks: usize, content: Range<usize>) {
        let code = &self.text.text[content.clone()];
        let place = if code.contains('\n') { Place::LongCodeSpan } else { Place::Example };
        // The opening backticks usually stay unmarked. Then a fenced block that was typed on one line by mistake, such
        // as ```game expect x > 0```, is reported as a lost check.
        //
        // The exception is a span such as `=x > 0`. It is only quoted code, since no space follows the `=`, but
        // `strays` may take it for a claim. Marking its backticks too keeps it from being reported as lost.
        let looks_like_claim = code.starts_with('=');
        let mark_start = if looks_like_claim { opening_backticks } else { content.start };
        self.mark(mark_start..content.end, place);
    }

    /// The lines of a `math` fence. GitHub allows `$$` around them as well.
    fn fenced_formula(&mut self, whole: Range<usize>) {
        let inner = self.text.text[whole.clone()].strip_prefix("$$").and_then(|rest| rest.strip_suffix("$$"));
        let content = if inner.is_some() { whole.start + "$$".len()..whole.end - "$$".len() } else { whole.clone() };
        self.lift(IslandKind::Formula { is_display: true }, whole, content);
    }

    /// Marks raw HTML as `place`, and its comments, code and scripts as what they are.
    /// Warns of a formula in a block of HTML. A lone tag among the prose is not searched for formulas.
    fn html(&mut self, whole: Range<usize>, place: Place) {
        let html = self.text.slice(whole);
        self.places.mark(html.span(), place);
        let verbatim = raw_html::verbatim_texts(html.text);
        for part in &verbatim {
            self.places.mark(html.slice(part.range.clone()).span(), part.place);
        }
        if place == Place::Html
            && let Some(formula) = first_formula(html, &verbatim)
        {
            let warning = Diagnostic::warning("a formula in raw HTML is never checked").at(formula.span());
            self.diagnostics.push(warning.help("leave a blank line between the tag and the Markdown"));
        }
    }

    /// Scans up to `end` and says where it stopped, which is later if a formula runs past it.
    fn prose(&mut self, mut at: usize, end: usize) -> usize {
        while at < end {
            let rest = &self.text.text.as_bytes()[at..end];
            let Some(distance) = rest.iter().position(|&byte| may_open_island(byte)) else { return end };
            at += distance;
            let island_end = match self.text.text.as_bytes()[at..] {
                [b'$', b'`', ..] => self.formula_in_code_span(at).or_else(|| self.formula(at)),
                [b'$', ..] => self.formula(at),
                [b'\\', ..] => self.mention(at, end).or_else(|| self.formula(at)),
                [b'[', b'^', ..] => self.footnote_reference(at),
                [b'@' | b'[' | b'{' | b'~', ..] => self.mention(at, end),
                _ => None,
            };
            let is_escape = matches!(self.text.text.as_bytes()[at..], [b'\\', next, ..] if next.is_ascii_punctuation());
            // An escaped character, as in `\$`, is skipped with its backslash, so that it opens nothing.
            let step = if is_escape { 2 } else { 1 };
            at = island_end.unwrap_or(at + step);
        }
        at
    }

    /// GitHub's form, a code span between two dollar signs.
    fn formula_in_code_span(&mut self, at: usize) -> Option<usize> {
        let zones = &self.layout.zones;
        let next_zone = zones.get(zones.partition_point(|zone| zone.range.start <= at))?;
        let span = &next_zone.range;
        let is_between_dollars = span.start == at + 1 && self.text.text[span.end..].starts_with('$');
        if next_zone.kind != ZoneKind::CodeSpan || !is_between_dollars {
            return None;
        }
        let content = inside_backticks(self.text.text, span);
        let is_claim = Island::new(IslandKind::Code, self.text, span.clone(), content.clone()).claim().is_some();
        if is_claim {
            return None;
        }
        Some(self.lift(IslandKind::Formula { is_display: false }, at..span.end + 1, content))
    }

    fn formula(&mut self, at: usize) -> Option<usize> {
        let text = self.text.text;
        let next_barrier = first_after(&self.barriers, at).unwrap_or(text.len());
        let next_block = first_after(&self.layout.block_starts, at).unwrap_or(text.len());
        let longest_inline_formula = next_block - at;
        // `opening` reads the whole formula, and its offsets count from `at`.
        match opening(&text[..at], &text[at..next_barrier], longest_inline_formula) {
            Opening::Formula { content, end, is_display } => {
                let content = at + content.start..at + content.end;
                Some(self.lift(IslandKind::Formula { is_display }, at..at + end, content))
            }
            Opening::Faulty { length, problem, help } => {
                let warning = Diagnostic::warning(problem).at(self.text.slice(at..at + length).span());
                self.diagnostics.push(warning.note("it is neither typeset nor checked").help(help));
                // No island is made, but the scan goes on after the faulty part, so that it is reported once.
                Some(at + length)
            }
            Opening::Text => None,
        }
    }

    /// Makes an island of the mention that starts at `at`, if there is one. It must end by `limit`.
    fn mention(&mut self, at: usize, limit: usize) -> Option<usize> {
        let Found { mention, content, end } = mention::find(self.text.text, at, limit)?;
        Some(self.lift(IslandKind::Mention(mention), at..end, content))
    }

    fn footnote_reference(&mut self, at: usize) -> Option<usize> {
        let label_start = at + "[^".len();
        let rest = &self.text.text[label_start..];
        let ends_label = |c: char| c.is_whitespace() || "[]`$".contains(c);
        let length = rest.find(ends_label)?;
        let is_link = rest[length..].starts_with("](");
        let is_closed = rest[length..].starts_with(']');
        if length == 0 || !is_closed || is_link {
            return None;
        }
        let label_end = label_start + length;
        Some(self.lift(IslandKind::FootnoteReference, at..label_end + 1, label_start..label_end))
    }
}

/// Whether `Scanner::prose` has to look at this byte. Most of a text is passed over by this test alone.
fn may_open_island(byte: u8) -> bool {
    matches!(byte, b'$' | b'\\' | b'@' | b'[' | b'{' | b'~')
}

/// The first of some sorted offsets that lies after `at`.
fn first_after(offsets: &[usize], at: usize) -> Option<usize> {
    offsets.get(offsets.partition_point(|&offset| offset <= at)).copied()
}

/// Whether a code span seems to be prose that lies between two backticks by accident.
fn is_accidental_span(text: &str, whole: &Range<usize>, code: &str) -> bool {
    // The backticks may be two apostrophes, as in: it`s Black`s move.
    let starts_inside_word = text[..whole.start].ends_with(char::is_alphanumeric);
    // Or each backtick may open a quotation in the style of TeX, as in: `hot' and `cold'.
    let has_space_only_at_end = code.ends_with(char::is_whitespace) && !code.starts_with(char::is_whitespace);
    let touches_next_word = text[whole.end..].starts_with(char::is_alphanumeric);
    touches_next_word && (starts_inside_word || has_space_only_at_end)
}

fn inside_backticks(text: &str, span: &Range<usize>) -> Range<usize> {
    let ticks = text[span.clone()].bytes().take_while(|&byte| byte == b'`').count();
    span.start + ticks..span.end - ticks
}

/// The first formula that starts in none of the `verbatim` parts, which are in order.
fn first_formula<'t>(text: Excerpt<'t>, verbatim: &[VerbatimText]) -> Option<Excerpt<'t>> {
    for (at, _) in text.text.match_indices(['$', '\\']) {
        let next_part = verbatim.get(verbatim.partition_point(|part| part.range.end <= at));
        if next_part.is_some_and(|part| part.range.contains(&at)) {
            continue;
        }
        let no_limit = usize::MAX;
        if let Opening::Formula { end, .. } = opening(&text.text[..at], &text.text[at..], no_limit) {
            return Some(text.slice(at..at + end));
        }
    }
    None
}
