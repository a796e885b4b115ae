//! A git repository, and the few things that are asked of it. Its checkout and its index stay as they are.

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::site::{Failure, resolved};

/// A git hook sets these for the folder that it starts in. They would mislead a git that is run in another folder.
const LOCATING_VARIABLES: [&str; 5] = ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX"];

/// With these settings, work on an index of our own runs no hooks, and leaves the repository and its submodules alone.
const PRIVATE_INDEX_SETTINGS: [&str; 5] = [
    "core.splitIndex=false",
    "core.fsmonitor=false",
    "core.sparseCheckout=false",
    "core.hooksPath=/dev/null",
    "submodule.recurse=false",
];

/// The modes that git lists for a submodule and for a symbolic link.
const SUBMODULE_MODE: &str = "160000";
const LINK_MODE: &str = "120000";

pub(super) struct Repository {
    git_dir: PathBuf,
    /// The top folder of its working tree, as an absolute path with no symbolic links in it.
    pub(super) top: PathBuf,
}

/// One file of a commit.
pub(super) struct Tracked {
    /// From the top of the repository.
    pub(super) path: PathBuf,
    pub(super) kind: TrackedKind,
}

#[derive(PartialEq, Eq)]
pub(super) enum TrackedKind {
    File,
    Link,
    Submodule { commit: String },
}

/// The standard input of a command that reads none.
const NO_INPUT: &[u8] = b"";

/// What git gave, or else what it said on failing. Not being able to run git at all is a [`Failure`] instead.
type Answer<T = String> = Result<T, String>;

/// Runs git with this standard input, and gives its standard output.
fn run(command: &mut Command, input: &[u8]) -> Result<Answer, Failure> {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().map_err(cannot_run)?;
    let stdin = child.stdin.take();
    // Another thread writes the input, since git may fill its output pipe before it has read it all.
    let output = std::thread::scope(|scope| {
        if let Some(mut stdin) = stdin {
            // The result is not read, since git's exit status says whether the command failed.
            scope.spawn(move || stdin.write_all(input));
        }
        child.wait_with_output().map_err(cannot_run)
    })?;
    let answer = if output.status.success() {
        Ok(String::from_utf8_lossy(&output.stdout).trim_end_matches('\n').to_owned())
    } else {
        Err(String::from_utf8_lossy(&output.stderr).trim().to_owned())
    };
    Ok(answer)
}

fn cannot_run(error: std::io::Error) -> Failure {
    match error.kind() {
        ErrorKind::NotFound => Failure::new("`yose diff` needs git, which is not on the path"),
        _ => Failure::new(format!("cannot run git: {error}")),
    }
}

/// Git as it runs in a folder when nothing tells it where the repository is.
fn git_in(folder: &Path) -> Command {
    let mut command = Command::new("git");
    command.arg("-C").arg(folder);
    for variable in LOCATING_VARIABLES {
        command.env_remove(variable);
    }
    command
}

impl Repository {
    /// The repository of a folder: the one that `GIT_DIR` names if it holds the folder, or else the nearest.
    pub(super) fn around(folder: &Path) -> Result<Self, Failure> {
        let nearest = Self::located_by(git_in(folder))?;
        let named = Self::named_by_environment()?.filter(|named| folder.starts_with(&named.top));
        match (named, nearest) {
            // Both are the same repository. Given only `GIT_DIR`, git guesses the top of the working tree, and may be
            // wrong. The top of `nearest` was found without guessing.
            (Some(named), Ok(nearest)) if named.git_dir == nearest.git_dir => Ok(nearest),
            (Some(named), _) => Ok(named),
            (None, Ok(nearest)) => Ok(nearest),
            (None, Err(said)) => {
                let failure = Failure::new(format!("`yose diff` needs a git repository, and git says: {said}"));
                Err(failure.help("commit the site first"))
            }
        }
    }

    /// The repository that `GIT_DIR` names, if it is set and names one.
    fn named_by_environment() -> Result<Option<Self>, Failure> {
        if std::env::var_os("GIT_DIR").is_none() {
            return Ok(None);
        }
        Ok(Self::located_by(Command::new("git"))?.ok())
    }

    /// The repository that this git command would work in.
    fn located_by(mut git: Command) -> Result<Answer<Self>, Failure> {
        let answer = match run(git.args(["rev-parse", "--absolute-git-dir", "--show-toplevel"]), NO_INPUT)? {
            Ok(answer) => answer,
            Err(said) => return Ok(Err(said)),
        };
        let Some((git_dir, top)) = answer.split_once('\n') else { return Ok(Err(answer)) };
        let repository = Self { git_dir: resolved(Path::new(git_dir))?, top: resolved(Path::new(top))? };
        Ok(Ok(repository))
    }

    /// A git command that works in this repository.
    fn git(&self) -> Command {
        let mut command = git_in(&self.top);
        command.arg("--git-dir").arg(&self.git_dir).arg("--work-tree").arg(&self.top);
        command
    }

    /// Runs git in this repository, with these arguments.
    fn ask(&self, arguments: &[&str]) -> Result<Answer, Failure> {
        run(self.git().args(arguments), NO_INPUT)
    }

    /// The full hash of the commit that a branch, a tag or the start of a hash names.
    pub(super) fn commit(&self, name: &str) -> Result<Option<String>, Failure> {
        let as_commit = format!("{name}^{{commit}}");
        let answer = self.ask(&["rev-parse", "--verify", "--quiet", "--end-of-options", &as_commit])?;
        Ok(answer.ok())
    }

    pub(super) fn is_shallow(&self) -> Result<bool, Failure> {
        let answer = self.ask(&["rev-parse", "--is-shallow-repository"])?;
        Ok(answer.is_ok_and(|answer| answer == "true"))
    }

    /// The repository of which this one is a submodule.
    pub(super) fn superproject(&self) -> Result<Option<Self>, Failure> {
        match run(git_in(&self.top).args(["rev-parse", "--show-superproject-working-tree"]), NO_INPUT)? {
            Ok(top) if !top.is_empty() => Ok(Self::located_by(git_in(Path::new(&top)))?.ok()),
            _ => Ok(None),
        }
    }

    /// A repository that holds this commit of a submodule. The submodule was at `path`, and may have moved or gone.
    pub(super) fn submodule(&self, path: &Path, commit: &str) -> Result<Option<Self>, Failure> {
        let mut candidates = Vec::new();
        if let Ok(checked_out) = Self::located_by(git_in(&self.top.join(path)))? {
            candidates.push(checked_out);
        }
        // Git keeps a submodule's history under `modules`, even if the submodule has no working tree.
        // A `Repository` still needs a `top` folder to run git in, so the outer repository's is used.
        candidates.push(Self { git_dir: self.git_dir.join("modules").join(path), top: self.top.clone() });
        for candidate in candidates {
            if candidate.commit(commit)?.is_some() {
                return Ok(Some(candidate));
            }
        }
        Ok(None)
    }

    /// Reads a commit into an index of our own, which is the file `index`, and lists its files.
    pub(super) fn read_commit(&self, commit: &str, index: &Path) -> Result<Vec<Tracked>, Failure> {
        self.run_with_index(index, &["read-tree", commit], NO_INPUT)?;
        let listing = self.run_with_index(index, &["ls-files", "--stage", "-z"], NO_INPUT)?;
        Ok(listing.split('\0').filter_map(Tracked::parse).collect())
    }

    /// Writes files of that index under a folder, just as a checkout would, with any filters that the repository has.
    pub(super) fn write_files(&self, index: &Path, paths: &[&Path], folder: &Path) -> Result<(), Failure> {
        let prefix = format!("--prefix={}/", folder.display());
        let input: String = paths.iter().map(|path| format!("{}\0", path.display())).collect();
        self.run_with_index(index, &["checkout-index", &prefix, "-z", "--stdin"], input.as_bytes())?;
        Ok(())
    }

    /// Runs git with the file `index` in place of the repository's own index, and gives its output.
    fn run_with_index(&self, index: &Path, arguments: &[&str], input: &[u8]) -> Result<String, Failure> {
        let mut command = self.git();
        for setting in PRIVATE_INDEX_SETTINGS {
            command.args(["-c", setting]);
        }
        let answer = run(command.args(arguments).env("GIT_INDEX_FILE", index), input)?;
        answer.map_err(|said| Failure::new(format!("cannot read the base revision, and git says: {said}")))
    }
}

impl Tracked {
    /// Reads one line of `git ls-files --stage`, which is `MODE OBJECT STAGE`, a tab, and the path.
    fn parse(line: &str) -> Option<Self> {
        let (head, path) = line.split_once('\t')?;
        // A name that is not Unicode cannot be a source of the site. `run` has garbled it, so git could not be asked
        // for that file either.
        if path.contains(char::REPLACEMENT_CHARACTER) {
            return None;
        }
        let words: Vec<&str> = head.split(' ').collect();
        let kind = match words[..] {
            [SUBMODULE_MODE, commit, _] => TrackedKind::Submodule { commit: commit.to_owned() },
            [LINK_MODE, ..] => TrackedKind::Link,
            _ => TrackedKind::File,
        };
        Some(Self { path: path.into(), kind })
    }
}
