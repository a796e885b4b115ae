//! The command line: arguments, the terminal and exit statuses.

mod arguments;
mod build;
mod eval;
mod terminal;

use std::process::ExitCode;

use arguments::{Arguments, Command};
use clap::Parser;

use crate::site::Failure;

/// The solver and the parser recurse, within limits that this much stack holds.
pub(crate) const STACK_BYTES: usize = 256 << 20;

/// How a command that ran to its end came out.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Fine,
    ContentIsWrong,
}

pub(crate) fn run() -> ExitCode {
    let command = Arguments::parse().command;
    let threads = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build();
    let threads = threads.map_err(|error| Failure::new(format!("cannot start threads: {error}")));
    match threads.and_then(|threads| threads.install(|| dispatch(command))) {
        Ok(Verdict::Fine) => ExitCode::SUCCESS,
        Ok(Verdict::ContentIsWrong) => ExitCode::from(1),
        Err(failure) => {
            terminal::failure(&failure);
            ExitCode::from(2)
        }
    }
}

fn dispatch(command: Command) -> Result<Verdict, Failure> {
    match command {
        Command::Build { checks, out } => build::build(&checks, out),
        Command::Check { checks } => build::check(&checks),
        Command::Eval { expression, work } => eval::eval(expression.as_deref(), &work),
    }
}
