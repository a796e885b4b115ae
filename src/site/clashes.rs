//! Finds the files of a site that could not be written: two at one path, or one with too long a name.
//!
//! Paths are compared in lower case, since macOS and Windows ignore the case of names.

use std::collections::BTreeSet;

use super::outputs::{Contents, Output};
use crate::diagnostic::{Diagnostic, Finding, Span, shortened};
use crate::sorted_map::SortedMap;

/// The longest name of a file or a folder that the usual file systems take.
pub(super) const MAX_NAME_BYTES: usize = 255;
/// How much of a name that is too long a message shows.
const SHOWN_CHARACTERS: usize = 40;

/// The paths that are taken.
#[derive(Default)]
pub(super) struct Occupied {
    files: BTreeSet<String>,
    folders: BTreeSet<String>,
}

impl Occupied {
    pub(super) fn add(&mut self, path: &str) {
        let path = path.to_lowercase();
        self.folders.extend(folders_of(&path).map(str::to_owned));
        self.files.insert(path);
    }

    pub(super) fn has_file(&self, path: &str) -> bool {
        self.files.contains(&path.to_lowercase())
    }

    /// Adds a file unless something is in its way, and says whether it did.
    pub(super) fn add_if_free(&mut self, path: &str) -> bool {
        let path = path.to_lowercase();
        let is_taken = self.files.contains(&path) || self.folders.contains(&path);
        let is_inside_a_file = folders_of(&path).any(|folder| self.files.contains(folder));
        if is_taken || is_inside_a_file {
            return false;
        }
        self.add(&path);
        true
    }
}

/// The folders that hold a path: `a/b` and then `a`, for `a/b/c`.
fn folders_of(path: &str) -> impl Iterator<Item = &str> {
    path.rmatch_indices('/').map(|(slash, _)| &path[..slash])
}

/// Errors for outputs that would overwrite one another.
pub(super) fn clashes(outputs: &[Output]) -> Vec<Finding> {
    let mut taken = SortedMap::new();
    let mut findings = Vec::new();
    for output in outputs {
        if let Some(earlier) = taken.insert(output.path.to_lowercase(), output) {
            findings.push(clash(output, earlier));
        }
    }
    // One output's file may have the name of another's folder.
    for (path, output) in taken.iter() {
        if let Some(file) = folders_of(path).find_map(|folder| taken.get(folder)) {
            findings.push(clash(file, output));
        }
    }
    findings
}

/// The error for two outputs that are in each other's way. An output's `origin` names the file that it comes from.
fn clash(blamed: &Output, other: &Output) -> Finding {
    let mut error = Diagnostic::error(format!("this would be written to `{}`, as {} would", blamed.path, other.origin));
    let differ_only_in_case = blamed.path != other.path && blamed.path.to_lowercase() == other.path.to_lowercase();
    if differ_only_in_case {
        error = error.note(format!("on macOS and Windows that is `{}`", other.path));
    }
    Finding::about(&blamed.origin, error.help("rename one of them"))
}

/// Errors for outputs whose paths have a name that is too long. The pictures that `yose lock` writes have shorter
/// names, and need no check.
pub(super) fn overlong_names(outputs: &[Output]) -> Vec<Finding> {
    let mut findings = Vec::new();
    for output in outputs {
        if let Some(name) = output.path.split('/').find(|name| name.len() > MAX_NAME_BYTES) {
            findings.push(overlong_name(output, name));
        }
    }
    findings
}

fn overlong_name(output: &Output, name: &str) -> Finding {
    let error = Diagnostic::error(format!("`{}` is too long for a file's name", shortened(name, SHOWN_CHARACTERS)))
        .note(format!("it has {} bytes, and a name may have {MAX_NAME_BYTES}", name.len()));
    // A figure's file is named after the figure's id. So the error points at the id, in the page that has the figure.
    if let Contents::Figure { built: page, key: id } = &output.contents
        && let Some(start) = page.source.text.find(id)
    {
        let error = error.at(Span::new(start, start + id.len())).help("give the figure a shorter id");
        return Finding::new(&page.source, error);
    }
    Finding::about(&output.origin, error)
}
