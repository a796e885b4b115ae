//! Reads a fenced block, and says whether it is one of yose's or only code to show.
//!
//! It reads the file itself and not the parser's copy of the block, so that every offset in it is true.
//!
//! A check is *lost* if it stands where it is never run, such as in a block whose kind is mistyped.
//! A *subject* is a line of a figure's block that says what to draw, such as `{4 | 0}`.

use super::quote_marks::without_quote_marks;
use super::sighting::without_line_marks;
use super::strays::Place;
use crate::block::Fence;
use crate::diagnostic::{Diagnostic, Excerpt, Span};
use crate::lang::parse;

/// Languages in which an author shows yose's syntax.
const SHOWING_LANGUAGES: [&str; 9] = ["text", "txt", "plain", "plaintext", "none", "markdown", "md", "diff", "patch"];

/// Languages that have an `expect` of their own.
const EXPECTING_LANGUAGES: [&str; 9] = ["expect", "tcl", "sh", "bash", "zsh", "shell", "console", "roc", "dafny"];

/// Markdown takes a line that is indented this much further for code, and never for a fence.
const CODE_INDENT: usize = 4;

pub(super) struct FencedBlock {
    /// Whether it holds definitions, a figure, or only code to show.
    pub(super) kind: Fence,
    /// The opening fence and its words.
    pub(super) opener: Span,
    /// What kind of place the block is for a check, which decides whether a check there is reported as lost.
    /// `Place::Example` needs no report. Nor does `Place::Checked`, which means that the block's checks are run, or
    /// that the block already has a diagnostic of its own.
    pub(super) place: Place,
    /// The lines between the fences, with the `>` of any quotation around the block blanked out.
    body: String,
    body_start_in_file: usize,
}

/// A line, cut after the backticks or tildes that it starts with.
struct FenceLine<'t> {
    marks: &'t str,
    /// The words after the marks.
    info: Excerpt<'t>,
}

impl<'t> FenceLine<'t> {
    fn read(line: Excerpt<'t>) -> Self {
        let length = line.text.bytes().take_while(|byte| b"`~".contains(byte)).count();
        Self { marks: &line.text[..length], info: line.skip(length).trim() }
    }

    fn is_fence(&self) -> bool {
        self.marks.len() >= 3
    }

    /// Whether these marks could close the block that `opening` began, if no words followed them.
    fn could_close(&self, opening: &FenceLine<'_>) -> bool {
        // With backticks later on the line, as in "```a```", the marks only start a code span.
        let is_code_span = self.info.text.contains('`');
        self.marks.starts_with(opening.marks) && !is_code_span
    }
}

impl FencedBlock {
    /// `whole` is the block's span in the file. `last_line_end` is where the last line inside it ends, if it has any.
    pub(super) fn read(
        page: Excerpt<'_>,
        whole: Span,
        last_line_end: Option<usize>,
        errors: &mut Vec<Diagnostic>,
    ) -> Self {
        // `start`, `end`, `body_start` and `body_end` are offsets in `page.text`, which begins at `page.start`.
        let start = whole.start - page.start;
        let end = whole.end - page.start;
        let written = page.slice(start..end);
        let first_line = written.lines().next().unwrap_or(written);
        let body_start = start + first_line.text.len();
        let body_end = match last_line_end {
            Some(end_in_file) => (end_in_file - page.start).max(body_start),
            None => body_start,
        };
        let opening = FenceLine::read(first_line.trim());
        let mut block = Self {
            kind: Fence::Code,
            opener: first_line.trim().span(),
            place: Place::Checked,
            body: without_quote_marks(page.text, start, body_start..body_end),
            body_start_in_file: page.start + body_start,
        };
        match chosen_kind(opening.info, block.body()) {
            Ok(Fence::Code) => {
                let line_start = page.text[..start].rfind('\n').map_or(0, |newline| newline + 1);
                let column = start - line_start;
                block.place = block.place_of_code(&opening, column);
            }
            Ok(kind) => block.kind = kind,
            Err(error) => errors.push(error),
        }
        let after_body = &page.text[body_end.min(end)..end];
        let is_closed = after_body.contains(opening.marks);
        if !is_closed {
            let error = Diagnostic::error("this block is never closed").at(block.opener);
            errors.push(error.help(format!("end it with a line of {}", opening.marks)));
            // This error is enough, so no check in the block is reported as lost.
            block.place = Place::Checked;
        } else if block.place == Place::ForeignCode
            && let Some(warning) = block.warning_of_wrong_name(Fence::language(opening.info))
        {
            errors.push(warning);
            // Likewise, this warning is enough.
            block.place = Place::Checked;
        }
        block
    }

    pub(super) fn body(&self) -> Excerpt<'_> {
        Excerpt::new(&self.body, self.body_start_in_file)
    }

    /// Decides whether this block of code is an example, or may hold a lost check. Its fence stands at `column`.
    fn place_of_code(&self, opening: &FenceLine<'_>, column: usize) -> Place {
        let mut quotes_blocks = false;
        for line in self.body().lines() {
            // This drops the spaces, `>` signs and bullets that start the line. They all count as indentation below.
            let bare = without_line_marks(line);
            let inner = FenceLine::read(bare);
            if !inner.is_fence() {
                continue;
            }
            let indentation = bare.start - line.start;
            let is_indented_code = indentation >= column + CODE_INDENT;
            if !is_indented_code && inner.could_close(opening) {
                // Only the words after its marks, as in "```text", kept this line from closing the block.
                // The author meant to open the next block here, and forgot to close this block first.
                return Place::RunawayCode;
            }
            // Any other fence belongs to a block that is shown on purpose.
            quotes_blocks = true;
        }
        let language = Fence::language(opening.info).text.to_lowercase();
        let is_listed = |languages: &[&str]| languages.contains(&language.as_str());
        if quotes_blocks || is_listed(&SHOWING_LANGUAGES) || is_listed(&EXPECTING_LANGUAGES) {
            Place::Example
        } else if language.is_empty() {
            Place::UnlabelledCode
        } else {
            Place::ForeignCode
        }
    }

    /// A warning for a block that reads as a figure, under a wrong name such as `accounting` or `tree`.
    /// Even a block with no `expect` line may lose a check. For example, an `account` always checks its estimate.
    fn warning_of_wrong_name(&self, language: Excerpt<'_>) -> Option<Diagnostic> {
        let lines = || self.body().lines().map(Excerpt::trim);
        let kind_in_name = Fence::kind_within(language.text);
        let help = match kind_in_name {
            Some(meant) if lines().any(is_subject) => format!("did you mean `{meant}`?"),
            None if lines().any(has_game) && lines().any(starts_with_keyword) => {
                "write one of yose's kinds after the fence".to_owned()
            }
            _ => return None,
        };
        let message = format!("`{}` is no kind of block, so this is only shown as code", language.text);
        Some(Diagnostic::warning(message).at(language.span()).help(help).note("to show it on purpose, write `text`"))
    }
}

/// Whether a line could be a subject: an expression that is not just a word of English.
fn is_subject(line: Excerpt<'_>) -> bool {
    // A lone word parses as a name. A short word such as `G` is likely to be a name, and a longer word to be English.
    let is_english_word = line.text.len() > 2 && line.text.chars().all(char::is_alphabetic);
    !is_english_word && parse(line).is_ok()
}

/// Whether a line ends in a game in braces, as a subject or a definition may.
fn has_game(line: Excerpt<'_>) -> bool {
    line.text.contains('|') && line.text.find('{').is_some_and(|brace| parse(line.skip(brace)).is_ok())
}

fn starts_with_keyword(line: Excerpt<'_>) -> bool {
    let word = line.text.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    word.eq_ignore_ascii_case("expect") || word.eq_ignore_ascii_case("caption")
}

/// The kind of block that the words after a fence choose.
fn chosen_kind(info: Excerpt<'_>, body: Excerpt<'_>) -> Result<Fence, Diagnostic> {
    let word = Fence::language(info);
    match Fence::of_block(word.text, body).map_err(|error| error.at(word.span()))? {
        Fence::Definitions | Fence::Figure(_) if word.text != info.text => {
            let error = Diagnostic::error(format!("`{}` must stand alone after the fence", word.text)).at(info.span());
            Err(error.help("put subjects and options on lines of their own, inside the block"))
        }
        kind => Ok(kind),
    }
}
