//! A site in a temporary folder, and the real binary run in it.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub(crate) const YOSE: &str = env!("CARGO_BIN_EXE_yose");

pub(crate) fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub(crate) fn read(path: &str) -> String {
    fs::read_to_string(repository().join(path)).unwrap().replace("\r\n", "\n")
}

/// Every file under a folder, by its path from there.
pub(crate) fn tree(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let entries = walkdir::WalkDir::new(folder).into_iter().map(Result::unwrap);
    let name = |path: &Path| path.strip_prefix(folder).unwrap().to_str().unwrap().replace('\\', "/");
    entries
        .filter(|entry| entry.file_type().is_file())
        .map(|file| (name(file.path()), fs::read(file.path()).unwrap()))
        .collect()
}

#[derive(Debug)]
pub(crate) struct Run {
    pub(crate) status: i32,
    pub(crate) out: String,
    pub(crate) err: String,
}

/// One diagnostic, read back from standard error.
#[derive(Debug)]
pub(crate) struct Report {
    pub(crate) path: String,
    pub(crate) line: usize,
    pub(crate) column: usize,
    /// All of it but the quoted source.
    pub(crate) words: String,
}

impl Report {
    /// Reads a diagnostic such as this one. A missing line or column is given as 0.
    ///
    /// ```text
    /// error: `1 + 1` is 2, not 3
    ///  --> content/a.md:1:4
    ///   |
    /// 1 | `= 1 + 1 is 3`
    /// ```
    fn parse(block: &str) -> Self {
        let place = block.lines().find_map(|line| line.trim().strip_prefix("--> ")).unwrap_or_default();
        let mut parts = place.split(':');
        let path = parts.next().unwrap().to_owned();
        let line = parts.next().map_or(0, |number| number.parse().unwrap());
        let column = parts.next().map_or(0, |number| number.parse().unwrap());
        let words: Vec<&str> = block.lines().filter(|line| !is_quoted_source(line)).collect();
        Self { path, line, column, words: words.join("\n") }
    }
}

/// A diagnostic quotes each line of source after its line number.
fn is_quoted_source(line: &str) -> bool {
    line.trim().starts_with(|c: char| c.is_ascii_digit())
}

impl Run {
    pub(crate) fn of(command: &mut Command, input: &[u8]) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            scope.spawn(move || stdin.write_all(input));
            child.wait_with_output().unwrap()
        });
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        // Whether a block is slow enough to be named depends on the machine.
        let err = err.split_inclusive('\n').filter(|line| !line.starts_with("still working on ")).collect();
        Self { status: output.status.code().unwrap_or(-1), out, err }
    }

    #[track_caller]
    pub(crate) fn passes(self) -> Self {
        assert_eq!(self.status, 0, "{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub(crate) fn fails(self, status: i32, words: &[&str]) -> Self {
        assert_eq!(self.status, status, "{}{}", self.out, self.err);
        holds(&self.err, words);
        self
    }

    pub(crate) fn reports(&self) -> Vec<Report> {
        let blocks = self.err.split("\n\n").filter(|block| block.starts_with("error") || block.starts_with("warning"));
        blocks.map(Report::parse).collect()
    }
}

#[track_caller]
pub(crate) fn holds(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}

#[track_caller]
pub(crate) fn lacks(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(!text.contains(part), "{part:?} in:\n{text}");
    }
}

pub(crate) struct Site(tempfile::TempDir);

impl Site {
    pub(crate) fn new(files: &[(&str, &str)]) -> Self {
        let site = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| site.write(name, text));
        site
    }

    /// A site whose only file is `content/a.md`.
    pub(crate) fn essay(text: &str) -> Self {
        Self::new(&[("content/a.md", text)])
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    #[track_caller]
    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub(crate) fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.path("")).env_remove("CLICOLOR_FORCE").env_remove("GITHUB_WORKSPACE");
        command
    }

    pub(crate) fn yose(&self, arguments: &[&str]) -> Run {
        Run::of(self.command(YOSE).args(arguments), b"")
    }

    /// Builds with no warning, and gives one of the files written.
    #[track_caller]
    pub(crate) fn built(&self, name: &str) -> String {
        self.yose(&["build", "--strict"]).passes();
        self.read(&format!("public/{name}"))
    }
}

#[track_caller]
pub(crate) fn eval(expression: &str) -> String {
    yose::eval(expression).unwrap_or_else(|error| panic!("{expression}: {error}"))
}

/// The value of every attribute with this name.
pub(crate) fn attributes<'h>(html: &'h str, name: &str) -> Vec<&'h str> {
    html.split(&format!(" {name}=\"")).skip(1).map(|rest| rest.split('"').next().unwrap()).collect()
}

#[track_caller]
pub(crate) fn is_true(claim: &str) {
    assert_eq!(eval(claim), "true", "{claim}");
}
