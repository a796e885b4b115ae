//! `yose eval`.

use std::io::{BufRead, IsTerminal};
use std::sync::Arc;

use super::arguments::Work;
use super::{Verdict, progress, prompt, terminal};
use crate::diagnostic::Source;
use crate::lang::{Limits, MAX_PRINTED, Scope, evaluate_line};
use crate::progress::Progress;
use crate::site::{Failure, decode};
use crate::solver::DEFAULT_BUDGET;

pub(super) fn eval(expression: Option<&str>, work: &Work, is_full: bool) -> Result<Verdict, Failure> {
    let limits = Limits {
        budget: work.budget.unwrap_or(DEFAULT_BUDGET),
        longest_game: if is_full { usize::MAX } else { MAX_PRINTED },
    };
    if let Some(text) = expression {
        if looks_like_flag(text) {
            return Err(Failure::new(format!("unknown flag `{text}`")).help("see `yose eval --help`"));
        }
        let printed = answer(&Arc::new(Source::new("<expression>", text)), 1, limits);
        terminal::print(printed.as_deref().unwrap_or("error"))?;
        return Ok(if printed.is_some() { Verdict::Fine } else { Verdict::ContentIsWrong });
    }
    if std::io::stdin().is_terminal() {
        return prompt::prompt(limits).map(|()| Verdict::Fine);
    }
    let mut verdict = Verdict::Fine;
    for (line, number) in std::io::stdin().lock().split(b'\n').zip(1..) {
        let line = line.map_err(|error| Failure::new(format!("cannot read standard input: {error}")))?;
        let source = decode("<stdin>", &line).map_err(|finding| terminal::report(&finding, number));
        let printed = source.ok().and_then(|source| answer(&source, number, limits));
        if printed.is_none() {
            verdict = Verdict::ContentIsWrong;
        }
        if !terminal::print(printed.as_deref().unwrap_or("error"))? {
            break;
        }
    }
    Ok(verdict)
}

/// `--f(1)` is a double negative.
fn looks_like_flag(text: &str) -> bool {
    let Some(name) = text.strip_prefix("--") else { return false };
    name.starts_with(|c: char| c.is_ascii_lowercase()) && !name.contains('(')
}

/// The line's value, with its diagnostics on standard error.
fn answer(line: &Arc<Source>, number: usize, limits: Limits) -> Option<String> {
    let sweeps = Arc::new(Progress::default());
    let answer = progress::watching(&sweeps, || evaluate_line(&line.text, &Scope::default(), limits, &sweeps));
    terminal::report_answer(line, number, answer)
}
