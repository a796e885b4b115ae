//! The commands and their flags. The doc comments are the text of `--help`.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};

use crate::site::{Request, Root};

/// A static site generator for essays on combinatorial games, which checks every number.
#[derive(Parser)]
#[command(
    name = "yose",
    version,
    after_help = "Exit status: 0 fine, 1 the content is wrong, 2 the call or the machine is."
)]
pub(super) struct Arguments {
    #[command(subcommand)]
    pub(super) command: Command,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Check everything, then write the site
    Build {
        #[command(flatten)]
        checks: Checks,
        /// The folder to write, which is replaced whole [default: SITE/public]
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,
    },
    /// Run the same checks as `build`, and write nothing
    Check {
        #[command(flatten)]
        checks: Checks,
    },
    /// Print the value of an expression, or of each line of standard input
    #[command(
        after_help = "Examples:\n  yose eval 'temperature({5||3|1})'\n  yose eval '{4|0} + {3|1}'\n  yose eval '-1*'"
    )]
    Eval {
        /// The expression; quote it for the shell
        #[arg(value_name = "EXPR", allow_hyphen_values = true)]
        expression: Option<String>,
        #[command(flatten)]
        work: Work,
    },
}

#[derive(Args)]
pub(super) struct Work {
    /// The steps that one page or one expression may take [default: 1000000000]
    #[arg(long, value_name = "STEPS", value_parser = clap::value_parser!(u64).range(1..))]
    pub(super) budget: Option<u64>,
}

#[derive(Args)]
pub(super) struct Checks {
    /// The folder that holds `content`
    #[arg(default_value = ".")]
    pub(super) site: PathBuf,
    /// Fail on warnings too
    #[arg(long)]
    pub(super) strict: bool,
    /// Include the pages marked `draft`
    #[arg(long)]
    pub(super) drafts: bool,
    #[command(flatten)]
    work: Work,
}

impl Checks {
    pub(super) fn request(&self) -> Request {
        Request { root: Root::new(&self.site), has_drafts: self.drafts, budget: self.work.budget }
    }
}
