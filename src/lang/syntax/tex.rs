//! TeX as tokens, and the small changes that make a typesetter treat games as games.

use std::borrow::Cow;

use super::spelling::{command, command_name};
use crate::diagnostic::Excerpt;

/// Single characters and commands. A few commands keep the argument that is no part of the formula.
pub(super) fn tex_tokens(mut rest: Excerpt<'_>) -> impl Iterator<Item = Excerpt<'_>> {
    std::iter::from_fn(move || {
        let text = rest.text;
        let length = match text.chars().next()? {
            '\\' => match command_name(text) {
                "begin" | "end" | "tag" | "label" | "hspace" => text.find('}').map_or(text.len(), |end| end + 1),
                "not" if text[4..].trim_start().starts_with('=') => text.find('=').map_or(4, |end| end + 1),
                name => 1 + name.len(),
            },
            '%' => text.find('\n').unwrap_or(text.len()),
            '<' | '>' | ':' | '!' if text[1..].starts_with('=') => 2,
            c => c.len_utf8(),
        };
        let token = rest.slice(0..length);
        rest = rest.skip(length);
        Some(token)
    })
}

/// TeX takes arrows for relations, a star for a product, and a bare bar for something that a
/// minus subtracts from. This says what each is in a game.
pub(crate) fn with_game_spacing(tex: &str) -> String {
    let tokens: Vec<&str> = tex_tokens(Excerpt::new(tex, 0)).map(|token| token.text).collect();
    let mut pieces: Vec<Cow<'_, str>> = tokens.iter().map(|&token| token.into()).collect();
    // For each open brace, its runs of bars: where each starts, and how many bars it has.
    let mut groups: Vec<Vec<(usize, usize)>> = Vec::new();
    let mut previous = "";
    for (index, &token) in tokens.iter().enumerate() {
        let is_sized = ["\\left", "\\right", "\\middle"].contains(&previous)
            || previous.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("\\big"));
        match (token, groups.last_mut()) {
            ("\\{" | "\\lbrace", _) => groups.push(Vec::new()),
            ("\\}" | "\\rbrace", _) => space_bars(&groups.pop().unwrap_or_default(), &tokens, &mut pieces),
            _ if is_sized => {}
            ("\\ast" | "\\uparrow" | "\\downarrow" | "\\Uparrow" | "\\Downarrow" | "∗" | "↑" | "↓" | "⇑" | "⇓", _)
            | ("*", Some(_)) => pieces[index] = format!("{{\\mathord{{{token}}}}}").into(),
            ("|" | "\\|" | "\\mid", Some(runs)) => match runs.last_mut() {
                Some((_, bars)) if token == "|" && tokens[index - 1] == "|" => *bars += 1,
                _ => runs.push((index, if token == "\\|" { 2 } else { 1 })),
            },
            _ => {}
        }
        previous = if token.trim().is_empty() { previous } else { token };
    }
    pieces.concat()
}

/// In a game one run is the longest. The bars of an absolute value come in pairs, and are left alone.
fn space_bars(runs: &[(usize, usize)], tokens: &[&str], pieces: &mut [Cow<'_, str>]) {
    let longest = runs.iter().map(|&(_, bars)| bars).max();
    if runs.iter().filter(|&&(_, bars)| Some(bars) == longest).count() != 1 {
        return;
    }
    for &(start, bars) in runs {
        if tokens[start] == "|" {
            pieces[start..start + bars].fill("".into());
        } else if tokens.get(start + 1) == Some(&"|") {
            continue;
        }
        pieces[start] = match bars {
            1 => "\\mid ".into(),
            2 => "\\parallel ".into(),
            _ => format!("\\mathrel{{{}}}", "|".repeat(bars)).into(),
        };
    }
}

/// For a place that takes no markup, such as a window's title. What has no plain spelling stays TeX.
pub(crate) fn as_plain_text(tex: &str) -> String {
    let plain = |token: Excerpt<'_>| token.text.strip_prefix('\\').and_then(command).unwrap_or(token.text).to_owned();
    tex_tokens(Excerpt::new(tex, 0)).map(plain).collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
}
