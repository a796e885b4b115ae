//! TeX as tokens, and the small changes that make a typesetter treat games as games.

use std::borrow::Cow;

use super::spelling::{command, command_name};
use crate::diagnostic::Excerpt;

/// Few formulas have more tokens than this. Making room for them at once saves growing the list.
const USUAL_MOST_TOKENS: usize = 64;

/// Splits TeX into single characters, commands and comments.
pub(crate) fn tex_tokens(mut rest: Excerpt<'_>) -> Vec<Excerpt<'_>> {
    let mut tokens = Vec::with_capacity(rest.text.len().min(USUAL_MOST_TOKENS));
    while let Some(first) = rest.text.chars().next() {
        let length = match first {
            '\\' => 1 + command_name(rest.text).len(),
            '%' => rest.text.find('\n').unwrap_or(rest.text.len()),
            _ => first.len_utf8(),
        };
        tokens.push(rest.slice(0..length));
        rest = rest.skip(length);
    }
    tokens
}

/// Whether a token is white space.
pub(super) fn is_space(token: &str) -> bool {
    token.chars().all(char::is_whitespace)
}

/// Whether a token is white space or a comment.
pub(super) fn is_blank(token: &str) -> bool {
    is_space(token) || token.starts_with('%')
}

const ARROWS_AND_STARS: [&str; 10] =
    ["\\ast", "\\uparrow", "\\downarrow", "\\Uparrow", "\\Downarrow", "∗", "↑", "↓", "⇑", "⇓"];

/// Either *plain* bars that touch, as in `||`, or one command that draws bars, such as `\mid`.
struct BarRun {
    /// The index of its first token.
    start: usize,
    /// How many strokes it draws. A plain `|` or a `\mid` draws one, and a `\|` draws two.
    bars: usize,
}

/// Rewrites TeX so that games such as `\{\uparrow | -1\}` are spaced properly. Left alone, TeX takes an arrow for a
/// relation, a star for a product, and a plain bar for something that a minus subtracts from.
pub(crate) fn with_game_spacing(tex: &str) -> String {
    let tokens: Vec<&str> = tex_tokens(Excerpt::new(tex, 0)).iter().map(|token| token.text).collect();
    // What each token becomes.
    let mut pieces: Vec<Cow<'_, str>> = tokens.iter().map(|&token| token.into()).collect();
    // For each open `\{`, the runs of bars directly inside it.
    let mut groups: Vec<Vec<BarRun>> = Vec::new();
    // The last token that was no space.
    let mut previous = "";
    for (index, &token) in tokens.iter().enumerate() {
        let is_arrow_or_star = ARROWS_AND_STARS.contains(&token) || (token == "*" && !groups.is_empty());
        match token {
            "\\{" | "\\lbrace" => groups.push(Vec::new()),
            "\\}" | "\\rbrace" => space_bars(&groups.pop().unwrap_or_default(), &tokens, &mut pieces),
            // The delimiter of `\left|` or `\big\uparrow` must stay as it is.
            _ if sizes_next_token(previous) => {}
            // `\mathord` makes it an ordinary symbol, with no space around it.
            _ if is_arrow_or_star => pieces[index] = format!("{{\\mathord{{{token}}}}}").into(),
            "|" | "\\|" | "\\mid" => {
                if let Some(runs) = groups.last_mut() {
                    add_bar(runs, &tokens, index);
                }
            }
            _ => {}
        }
        if !is_space(token) {
            previous = token;
        }
    }
    pieces.concat()
}

/// Whether the command is one such as `\left` or `\Bigm`, which sets the size of a delimiter.
fn sizes_next_token(command: &str) -> bool {
    // A last letter may say whether the delimiter is on the left, in the middle or on the right.
    let size = command.strip_suffix(['l', 'm', 'r']).unwrap_or(command);
    ["\\big", "\\Big", "\\bigg", "\\Bigg"].contains(&size) || ["\\left", "\\right", "\\middle"].contains(&command)
}

/// Adds the bar at `index` to the last run if both are plain and the run ends just before it. Otherwise it starts a
/// run. A sized bar, such as that of `\left|`, is in no run.
fn add_bar(runs: &mut Vec<BarRun>, tokens: &[&str], index: usize) {
    // In a plain run each bar is one token, so the token just after it is at `start + bars`.
    if let Some(run) = runs.last_mut()
        && tokens[index] == "|"
        && tokens[run.start] == "|"
        && run.start + run.bars == index
    {
        run.bars += 1;
    } else {
        let bars = if tokens[index] == "\\|" { 2 } else { 1 };
        runs.push(BarRun { start: index, bars });
    }
}

/// Makes each run of bars in one pair of braces into a relation, if the braces hold a game. `pieces` has what
/// each token becomes.
fn space_bars(runs: &[BarRun], tokens: &[&str], pieces: &mut [Cow<'_, str>]) {
    // A game has just one longest run, which divides the players' options. In `\{|x|\}` the longest comes twice.
    let longest = runs.iter().map(|run| run.bars).max();
    let is_game = runs.iter().filter(|run| Some(run.bars) == longest).count() == 1;
    if !is_game {
        return;
    }
    for &BarRun { start, bars } in runs {
        if tokens[start] == "|" {
            // Each plain bar is a token. The first becomes the relation, and the others are erased.
            pieces[start] = relation_of_bars(bars);
            pieces[start + 1..start + bars].fill("".into());
        } else if is_whole_divider(tokens, start) {
            pieces[start] = relation_of_bars(bars);
        }
    }
}

/// Whether the command at `index` divides options by itself, as in `a \| b`. In `a \|| b` it is only the start of a
/// divider of three strokes, which gets its one relation from the plain bar.
fn is_whole_divider(tokens: &[&str], index: usize) -> bool {
    tokens.get(index + 1) != Some(&"|")
}

/// The TeX that draws this many bars as a relation, which has space on both sides.
fn relation_of_bars(bars: usize) -> Cow<'static, str> {
    match bars {
        1 => "\\mid ".into(),
        2 => "\\parallel ".into(),
        _ => format!("\\mathrel{{{}}}", "|".repeat(bars)).into(),
    }
}

/// TeX as text for a place that takes no markup, such as a window's title. A command with no plain spelling stays as it
/// is.
pub(crate) fn as_plain_text(tex: &str) -> String {
    let mut plain = String::with_capacity(tex.len());
    for token in tex_tokens(Excerpt::new(tex, 0)) {
        let name = token.text.strip_prefix('\\');
        let plain_spelling = name.and_then(command);
        plain.push_str(plain_spelling.unwrap_or(token.text));
    }
    plain.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bar_after_a_sized_one_joins_no_earlier_run() {
        for tex in [r"\{\left||x\right||\}", r"\{a|b\big||c\}"] {
            assert_eq!(with_game_spacing(tex), tex);
        }
    }
}
