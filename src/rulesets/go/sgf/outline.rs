//! A first pass over an SGF file, which holds records of Go games. It finds where each game's moves are written.
//!
//! A game is written `(;B[dd];W[pp](;B[cc])(;B[qq]))`. Each `;` starts a *node*, and `B[dd]` is a *property*. The
//! inner parentheses hold *variations*, which are different ways for the game to go on. The *main line* takes
//! the first variation at every branch, so here it is `;B[dd];W[pp];B[cc]`.
//!
//! The parser, which is the `sgf-parse` crate, does not say where in the text a property stands. It also takes whatever
//! stands before a `[` for a property's name, so that one lost bracket would swallow a move in silence. This pass gives
//! the span of each property on the main line, and refuses such damage.

use crate::diagnostic::{Diagnostic, Span};

/// The parser's tree is freed by recursion, so its depth needs a limit.
const MOST_NODES: usize = 5_000;

/// The properties, other than moves, that affect the position or its score.
const SETTINGS: [&str; 8] = [
    "AB", // Adds black stones.
    "AW", // Adds white stones.
    "AE", // Removes stones.
    "SZ", // The size of the board.
    "KM", // The points that are added to White's score.
    "HA", // How many stones Black has as a head start.
    "TB", // The area that counts for Black at the end.
    "TW", // The area that counts for White at the end.
];

/// The line of play that takes the first variation at every branch.
#[derive(Default)]
pub(super) struct MainLine {
    /// For each node, its properties, each from its name to its last `]`.
    pub(super) nodes: Vec<Vec<Span>>,
}

impl MainLine {
    /// Its text, as a game with no variations.
    pub(super) fn spelt(&self, text: &str) -> String {
        let mut game = String::from("(");
        for node in &self.nodes {
            game.push(';');
            for property in node {
                game.push_str(&text[property.range()]);
            }
        }
        game + ")"
    }
}

/// The main line of each game. Text around the games, such as the head of a mail, is passed over.
pub(super) fn main_lines(text: &str) -> Result<Vec<MainLine>, Diagnostic> {
    let mut scanner = Scanner { text, at: 0 };
    let mut lines = Vec::new();
    while let Some(start) = scanner.next_game() {
        if !lines.is_empty() {
            scanner.check_gap(start)?;
        }
        scanner.at = start;
        lines.push(scanner.game()?);
    }
    if lines.is_empty() {
        let error = Diagnostic::error("this file holds no game").at(0..text.ceil_char_boundary(1));
        return Err(error.note("a game in SGF starts with `(;`"));
    }
    scanner.check_gap(text.len())?;
    Ok(lines)
}

struct Scanner<'t> {
    text: &'t str,
    /// How many bytes have been read.
    at: usize,
}

impl Scanner<'_> {
    fn rest(&self) -> &str {
        &self.text[self.at..]
    }

    /// Where a tail of the text starts.
    fn offset_of(&self, tail: &str) -> usize {
        self.text.len() - tail.len()
    }

    /// Where the next `(;` is.
    fn next_game(&self) -> Option<usize> {
        let mut openings = self.rest().match_indices('(').map(|(offset, _)| self.at + offset);
        openings.find(|&start| self.text[start + 1..].trim_start().starts_with(';'))
    }

    /// Checks the text from the end of a game up to `end`. A node there means that a stray `)` has cut the game short.
    fn check_gap(&self, end: usize) -> Result<(), Diagnostic> {
        let gap = &self.text[self.at..end];
        let holds_a_node = gap.contains(';') && gap.contains('[');
        if holds_a_node {
            let game_end = self.at - 1..self.at;
            return Err(Diagnostic::error("the game ends at this `)`, and yet its record goes on").at(game_end));
        }
        Ok(())
    }

    /// Reads one game, from its `(` to the `)` that matches it.
    fn game(&mut self) -> Result<MainLine, Diagnostic> {
        let mut line = MainLine::default();
        // The first variation of a branch is written first, so the main line is all that comes before the first `)`.
        let mut is_main = true;
        let mut depth = 0;
        // The last of `(`, `)` and `;` that was read.
        let mut last_mark = '(';
        loop {
            let before_space = self.at;
            self.skip_space();
            let Some(next) = self.rest().chars().next() else {
                let last_byte_read = before_space - 1..before_space;
                let error = Diagnostic::error("the file ends in the middle of the game").at(last_byte_read);
                return Err(error.note("a `)` is missing, so some moves may be too"));
            };
            let is_in_node = last_mark == ';';
            match next {
                '(' => depth += 1,
                ')' => {
                    depth -= 1;
                    is_main = false;
                }
                ';' if last_mark == ')' => return Err(self.stray(next).note("only a variation can follow another")),
                ';' if is_main && line.nodes.len() == MOST_NODES => {
                    let error = Diagnostic::error(format!("a game's main line may have {MOST_NODES} nodes"));
                    return Err(error.at(self.at..self.at + 1));
                }
                ';' if is_main => line.nodes.push(Vec::new()),
                // The nodes of other variations are checked, but not kept.
                ';' => {}
                _ if is_in_node && next.is_ascii_alphabetic() => {
                    let property = self.property()?;
                    if is_main && let Some(node) = line.nodes.last_mut() {
                        node.push(property);
                    }
                    continue;
                }
                _ => return Err(self.stray(next)),
            }
            last_mark = next;
            self.at += 1;
            if depth == 0 {
                return Ok(line);
            }
        }
    }

    /// Skips white space, and also the literal text `\r` and `\n`, which one Go server writes for line breaks.
    fn skip_space(&mut self) {
        loop {
            self.at = self.offset_of(self.rest().trim_start());
            let Some(after_break) = self.rest().strip_prefix("\\r").or(self.rest().strip_prefix("\\n")) else { return };
            self.at = self.offset_of(after_break);
        }
    }

    /// Reads a name and all its values in brackets.
    fn property(&mut self) -> Result<Span, Diagnostic> {
        let start = self.at;
        self.at = self.offset_of(self.rest().trim_start_matches(|c: char| c.is_ascii_alphanumeric()));
        let name = Span::new(start, self.at);
        let mut end = None;
        while let Some(after_bracket) = self.rest().trim_ascii_start().strip_prefix('[') {
            self.at = self.offset_of(after_bracket);
            self.value()?;
            end = Some(self.at);
        }
        match end {
            Some(end) => Ok(Span::new(start, end)),
            None => Err(Diagnostic::error(format!("`{}` has no value in brackets", &self.text[name.range()]))
                .at(name)
                .note("a `]` inside a comment is written `\\]`")),
        }
    }

    /// Reads a value, from just after its `[` to just after its `]`.
    fn value(&mut self) -> Result<(), Diagnostic> {
        let never_closed = Diagnostic::error("this `[` is never closed").at(self.at - 1..self.at);
        let mut is_escaped = false;
        for (offset, c) in self.rest().char_indices() {
            if c == ']' && !is_escaped {
                if has_swallowed_property(&self.rest()[..offset]) {
                    return Err(never_closed);
                }
                self.at += offset + 1;
                return Ok(());
            }
            is_escaped = c == '\\' && !is_escaped;
        }
        Err(never_closed)
    }

    /// The error for a character that cannot stand where the scanner is.
    fn stray(&self, found: char) -> Diagnostic {
        Diagnostic::error(format!("the record is damaged: `{}` cannot stand here", found.escape_debug()))
            .at(self.at..self.at + found.len_utf8())
    }
}

/// Whether a value has lost its `]`, and so runs on into a property that affects the position, as `nice;B[dd` does.
fn has_swallowed_property(value: &str) -> bool {
    let Some((before, inside)) = value.rsplit_once('[') else { return false };
    let is_move = before.strip_suffix(['B', 'W']).is_some_and(|rest| rest.trim_end().ends_with(';'));
    let is_setting = SETTINGS.iter().any(|name| before.ends_with(name));
    // A comment may quote a whole property, as `;B[dd\]` does with its escaped bracket.
    let is_quotation = inside.contains(']');
    !is_quotation && (is_move || is_setting)
}
