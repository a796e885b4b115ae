//! Finds everything in a raw text that looks like a check, such as a claim or an `expect` line. Each such place is a
//! *sighting*.
//!
//! This scan knows no Markdown, HTML or YAML, so no fault in reading those can hide a check from it.

use std::ops::Range;

use crate::block::{Fence, fence_kind};
use crate::diagnostic::{Excerpt, Span};
use crate::lang::{is_builtin, parse, without_comment};
use crate::sorting::Arrange;

/// What a row of a Go diagram may hold besides letters and digits.
const DIAGRAM_PUNCTUATION: &str = " \t|.,#@";

/// What was sighted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sign {
    /// The start of a code span that opens with `= `.
    Claim,
    /// A fence that names one of yose's kinds of block. A `math` fence counts too, since formulas may hold checks.
    Block,
    /// A line that starts with `expect`.
    Expect,
    /// A row of a Go diagram.
    Diagram,
    /// `draft: true`. It is no check, but a page that loses it is published.
    Draft,
}

#[derive(Clone, Copy)]
pub(super) struct Sighting<'t> {
    pub(super) sign: Sign,
    pub(super) span: Span,
    /// The expression of a claim or of an `expect`. It is empty for the other signs.
    expression: &'t str,
}

impl Sighting<'_> {
    /// Whether it is surely meant for yose. Otherwise it may as well be English, or another language's code.
    pub(super) fn is_certain(&self) -> bool {
        match self.sign {
            Sign::Claim => is_condition(self.expression),
            Sign::Expect => is_stance(self.expression) || is_condition(self.expression),
            Sign::Block | Sign::Diagram | Sign::Draft => true,
        }
    }
}

/// All of them, in the order of the text.
pub(super) fn sightings(text: Excerpt<'_>) -> Vec<Sighting<'_>> {
    let mut found = claims(text);
    let lines: Vec<Excerpt<'_>> = text.lines().map(without_line_marks).collect();
    for (index, &line) in lines.iter().enumerate() {
        let above = if index > 0 { lines[index - 1].text } else { "" };
        let below = lines.get(index + 1).map_or("", |line| line.text);
        let sighting = |sign: Sign, expression| Sighting { sign, span: line.span(), expression };
        if let Some(span) = block_opener(line) {
            found.push(Sighting { sign: Sign::Block, span, expression: "" });
        } else if let Some(condition) = expect_line(line.text, above) {
            found.push(sighting(Sign::Expect, condition));
        } else if is_diagram_row(line.text) && (is_diagram_line(above) || is_diagram_line(below)) {
            found.push(sighting(Sign::Diagram, ""));
        } else if is_draft_setting(line.text) {
            found.push(sighting(Sign::Draft, ""));
        }
    }
    found.arrange_by_key(|sighting| sighting.span);
    found
}

/// Each backtick that is followed by `= `, unless it plainly ends a span as in `` `x` = 3 ``.
pub(super) fn claims(text: Excerpt<'_>) -> Vec<Sighting<'_>> {
    let mut found = Vec::new();
    // A run of backticks opens a code span, and the next run of the same length closes it.
    // These are the lengths of the runs in this paragraph that are still open.
    let mut open_runs: Vec<usize> = Vec::new();
    for line in text.lines() {
        let ends_paragraph = without_line_marks(line).text.is_empty();
        if ends_paragraph {
            open_runs.clear();
        }
        for run in backtick_runs(line.text) {
            let before = &line.text[..run.start];
            let opener = open_runs.iter().position(|&length| length == run.len());
            let closes_span = opener.is_some();
            let follows_backslash = before.ends_with('\\') && !before.ends_with("\\\\");
            // Inside a code span a backslash escapes nothing.
            let is_escaped = follows_backslash && run.len() == 1 && !closes_span;
            if is_escaped {
                continue;
            }
            // A claim may go on past its line, so `after` is all the rest of the text.
            let line_offset = line.start - text.start;
            let after = text.skip(line_offset + run.end);
            if let Some(expression) = claim_after_backticks(before, after.text, closes_span) {
                let last_backtick_and_next = Span::new(after.start - 1, after.start + 1);
                found.push(Sighting { sign: Sign::Claim, span: last_backtick_and_next, expression });
            }
            match opener {
                // It closes that span, and with it any run that was opened inside.
                Some(index) => open_runs.truncate(index),
                None => open_runs.push(run.len()),
            }
        }
    }
    found
}

fn backtick_runs(line: &str) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    for (at, _) in line.match_indices('`') {
        match runs.last_mut() {
            Some(run) if run.end == at => run.end += 1,
            _ => runs.push(at..at + 1),
        }
    }
    runs
}

/// The expression of the claim that a run of backticks opens, if it opens one, given the text on each side of the run.
/// The expression is the text from the `=` to the next backtick.
fn claim_after_backticks<'t>(before: &str, after: &'t str, closes_span: bool) -> Option<&'t str> {
    let after_equals = after.trim_start().strip_prefix('=')?;
    let expression = after_equals.split_once('`').map_or("", |(expression, _)| expression);
    let is_only_equals = after_equals.trim_start().starts_with('`');
    if is_only_equals {
        return None;
    }
    let spacing = if !after_equals.starts_with(char::is_whitespace) {
        Spacing::NoSpaceAfter
    } else if after.starts_with(char::is_whitespace) {
        Spacing::BothSides
    } else {
        Spacing::Usual
    };
    let is_claim = if closes_span {
        is_claim_after_closing_run(before, spacing, expression)
    } else {
        is_claim_after_opening_run(spacing, expression)
    };
    is_claim.then_some(expression)
}

/// The spaces around the `=` that follows a run of backticks.
#[derive(Clone, Copy)]
enum Spacing {
    /// As in "`= x", which is how a claim should be typed.
    Usual,
    /// As in "` = x".
    BothSides,
    /// As in "`=x" or "` =x".
    NoSpaceAfter,
}

/// Whether a code span that starts with `=` is meant as a claim.
/// The odder the spacing, the more the expression must look like a claim.
fn is_claim_after_opening_run(spacing: Spacing, expression: &str) -> bool {
    match spacing {
        Spacing::Usual => true,
        Spacing::BothSides => parses(expression),
        Spacing::NoSpaceAfter => is_condition(expression),
    }
}

/// Whether a run that closes a code span was meant to open a claim instead. A stray backtick causes that, as in
/// "It`s true that `= 1 is 1`". Otherwise the `=` is only prose that follows code, as in "`x` = 3".
fn is_claim_after_closing_run(before_run: &str, spacing: Spacing, expression: &str) -> bool {
    match spacing {
        Spacing::Usual => {
            // A run that is meant to open a span usually stands at the start of a word.
            let run_starts_word = before_run.is_empty() || before_run.ends_with([' ', '\t', '(']);
            // A real claim's closing backtick comes straight after its expression. In the prose "`x`= 3 `y`" the
            // expression would be " 3 ", and its final space shows that the next backtick opens a new span.
            let next_backtick_seems_to_close = !expression.ends_with(' ');
            run_starts_word || (next_backtick_seems_to_close && parses(expression))
        }
        // Prose may hold a comparison too, as in "`x` = y > 0". Only a condition with the word `is` counts as a claim.
        Spacing::BothSides => is_condition(expression) && expression.contains(" is "),
        Spacing::NoSpaceAfter => false,
    }
}

/// Strips a line's indentation, along with any `>` of a quotation and any bullet or number of a list.
pub(super) fn without_line_marks(line: Excerpt<'_>) -> Excerpt<'_> {
    let mut rest = line.trim();
    loop {
        let after_number = rest.text.trim_start_matches(|c: char| c.is_ascii_digit());
        let is_numbered = after_number.len() < rest.text.len();
        let bullets: &[&str] = if is_numbered { &[". ", ") "] } else { &[">", "- ", "* ", "+ "] };
        match bullets.iter().find_map(|bullet| after_number.strip_prefix(bullet)) {
            Some(item) => rest = rest.skip(rest.text.len() - item.len()).trim(),
            None => return rest,
        }
    }
}

/// The first fence in a line, if it seems to open a block of yose's. Prose may also just mention such a fence.
fn block_opener(line: Excerpt<'_>) -> Option<Span> {
    // Few lines have a fence, and this rules the others out quickly.
    memchr::memchr2(b'`', b'~', line.text.as_bytes())?;
    let start = line.text.find("```").or_else(|| line.text.find("~~~"))?;
    let fence = line.skip(start);
    let after_fence = fence.text.trim_start_matches(['`', '~']);
    // This is Markdown's info string, which starts with the block's language.
    let info = after_fence.split('`').next().unwrap_or_default();
    let language = Fence::language(Excerpt::new(info, 0)).text;
    let is_plain_code = matches!(fence_kind(language), Ok(Fence::Code));
    let is_formula = language.eq_ignore_ascii_case("math");
    if is_plain_code && !is_formula {
        return None;
    }
    let is_closed_on_its_line = info.len() < after_fence.len();
    let starts_line = start == 0;
    let has_only_language = info == language;
    let stands_like_opener = !is_closed_on_its_line && (starts_line || has_only_language);
    // A whole block may have been typed on one line.
    let has_contents = info.to_lowercase().contains("expect") || info.contains(['$', '=', '|']);
    (stands_like_opener || has_contents).then(|| fence.span())
}

/// The condition of a line that starts with `expect`. A tag or a footnote's label may come before that word.
fn expect_line<'t>(line: &'t str, above: &str) -> Option<&'t str> {
    let (word, rest) = without_leading_markup(line).split_once([' ', '\t'])?;
    if !word.eq_ignore_ascii_case("expect") {
        return None;
    }
    // `without_comment` also counts the brackets that are left open. That count is not needed here.
    let mut open_brackets = 0;
    let mut condition = without_comment(rest, &mut open_brackets);
    // The condition ends where an HTML tag, an HTML comment or a TOML string around it closes.
    for closer in ["</", "-->", "'''", "\"\"\""] {
        condition = condition.split(closer).next().unwrap_or_default().trim();
    }
    // A sentence may wrap between "and we" and "expect x > 0". That is prose, unless it has `==`.
    if ends_in_two_words(above) && !condition.contains("==") {
        return None;
    }
    Some(condition)
}

fn ends_in_two_words(line: &str) -> bool {
    let is_word = |word: &str| word.trim_end_matches(',').chars().all(char::is_alphabetic);
    let mut from_the_end = line.split_whitespace().rev();
    from_the_end.next().is_some_and(is_word) && from_the_end.next().is_some_and(is_word)
}

/// Passes over what may stand before a block's first line: `<pre>`, `<!--` or `[^note]:`.
fn without_leading_markup(mut line: &str) -> &str {
    loop {
        let rest = match line.as_bytes() {
            [b'<', b'!', b'-', b'-', ..] => line.strip_prefix("<!--"),
            [b'<', ..] => line.split_once('>').map(|(_, rest)| rest),
            [b'[', b'^', ..] => line.split_once("]:").map(|(_, rest)| rest),
            _ => None,
        };
        match rest {
            Some(rest) => line = rest.trim_start(),
            None => return line,
        }
    }
}

fn parses(text: &str) -> bool {
    parse(Excerpt::new(text, 0).trim()).is_ok()
}

/// Whether it is a word that says if a figure's estimated score should equal its exact score, as in `expect agree`.
fn is_stance(text: &str) -> bool {
    ["agree", "disagree", "either"].contains(&text)
}

/// Whether it is in yose's language, and could be true or false. Parsing is not enough, since "it is so" parses.
fn is_condition(text: &str) -> bool {
    let text = text.trim();
    let called_name = text.trim_start_matches("not ").split_once('(').map(|(name, _)| name);
    let calls_builtin = called_name.is_some_and(is_builtin);
    let compares = text.contains(['=', '<', '>', '≤', '≥', '≠']);
    let states_value = text.contains(" is ") && text.contains(may_be_in_value);
    let mut open_brackets = 0;
    // This is called only to count the brackets.
    without_comment(text, &mut open_brackets);
    let goes_on_to_next_line = open_brackets > 0;
    if goes_on_to_next_line {
        // A part of a condition cannot be parsed.
        return calls_builtin || compares;
    }
    (calls_builtin || compares || states_value) && parses(text)
}

/// Whether it is a digit, an opening bracket, or how the games ∗ and ↑ are typed.
fn may_be_in_value(c: char) -> bool {
    c.is_ascii_digit() || "({[*^".contains(c)
}

/// What follows the `$$` that starts each line of a Go diagram. `None` if a formula closes on the line instead.
/// Forums put `[go]` and `[/go]` around a diagram.
fn after_diagram_mark(line: &str) -> Option<&str> {
    let rest = without_leading_markup(line).trim_start_matches("[go]").trim_start().strip_prefix("$$")?;
    (!rest.contains('$')).then_some(rest.trim_end_matches("[/go]").trim())
}

/// Whether it could be any line of a diagram, such as its heading or its edge, and not only a row of points.
fn is_diagram_line(line: &str) -> bool {
    after_diagram_mark(line).is_some_and(|rest| !rest.is_empty())
}

/// Whether it is a row of stones and empty points, as in `$$ | X O . .`.
fn is_diagram_row(line: &str) -> bool {
    let Some(row) = after_diagram_mark(line) else { return false };
    let is_symbol = |c: char| c.is_ascii_alphanumeric() || DIAGRAM_PUNCTUATION.contains(c);
    // A row has no spaces, or has one between every two points. A `|` is the board's edge.
    let is_one_point = |word: &str| word.trim_matches('|').len() <= 1;
    let is_evenly_spaced = !row.contains(' ') || row.split_whitespace().all(is_one_point);
    let points = row.matches(['X', 'O', 'x', 'o', '.']).count();
    row.chars().all(is_symbol) && is_evenly_spaced && points >= 2
}

/// Whether it says `draft: true`, in YAML, TOML or JSON.
fn is_draft_setting(line: &str) -> bool {
    let Some(separator) = memchr::memchr2(b':', b'=', line.as_bytes()) else { return false };
    let key = &line[..separator];
    let value = &line[separator + 1..];
    let before_comment = value.split('#').next().unwrap_or_default();
    is_bare_word(key, "draft") && ["true", "yes", "on"].iter().any(|truth| is_bare_word(before_comment, truth))
}

/// Whether the text is that word, in any case, with nothing but quotes, braces and commas around it.
fn is_bare_word(text: &str, word: &str) -> bool {
    text.trim_matches(|c: char| c.is_whitespace() || "\"'{},".contains(c)).eq_ignore_ascii_case(word)
}
