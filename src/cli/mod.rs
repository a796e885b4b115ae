//! The command line: arguments, the terminal and exit statuses.

mod arguments;
mod build;
mod eval;
mod figure;
mod github;
mod json;
mod progress;
mod report;
mod review;
mod terminal;

use std::path::Path;
use std::process::ExitCode;

use arguments::{Arguments, Command, Format};

use crate::site::Failure;

/// The solver and the parser recurse, within limits that this much stack holds.
const STACK_BYTES: usize = 256 << 20;

/// How a command that ran to its end came out.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Fine,
    ContentIsWrong,
}

pub(crate) fn run() -> ExitCode {
    let command = Arguments::read().command;
    let format = match &command {
        Command::Build { audience, .. } | Command::Check { audience, .. } => audience.format,
        _ => Format::Human,
    };
    match threads().and_then(|threads| threads.install(|| dispatch(command))) {
        Ok(Verdict::Fine) => ExitCode::SUCCESS,
        Ok(Verdict::ContentIsWrong) => ExitCode::from(1),
        Err(failure) => {
            report::failure(&failure, format);
            ExitCode::from(2)
        }
    }
}

pub(crate) fn threads() -> Result<rayon::ThreadPool, Failure> {
    rayon::ThreadPoolBuilder::new()
        .stack_size(STACK_BYTES)
        .build()
        .map_err(|error| Failure::new(format!("cannot start threads: {error}")))
}

fn dispatch(command: Command) -> Result<Verdict, Failure> {
    match command {
        Command::Build { checks, audience, out } => build::build(&checks, audience.format, out),
        Command::Check { checks, audience, locked } => build::check(&checks, audience.format, locked),
        Command::Lock { checks } => review::lock(&checks),
        Command::Diff { target, base, html } => review::diff(&target, &base, html.as_deref()),
        Command::Figure(export) => figure::figure(&export),
        Command::Eval { expression, full, work } => eval::eval(expression.as_deref(), &work, full),
    }
}

fn write_file(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    let folder = path.parent().map_or(Ok(()), std::fs::create_dir_all);
    folder.and_then(|()| std::fs::write(path, bytes)).map_err(Failure::io("write", path))
}
