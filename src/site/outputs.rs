//! The files that a site comes to, before any is written.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::render::Extra;
use super::{SitePage, route};
use crate::diagnostic::{Diagnostic, Finding};

pub(super) enum Contents {
    Bundled(&'static [u8]),
    CopyOf(PathBuf),
    Page(Arc<SitePage>),
    /// By its key.
    Figure(Arc<SitePage>, String),
    Extra(&'static Extra),
}

pub(crate) struct Output {
    pub(crate) path: String,
    pub(super) contents: Contents,
    /// What messages call the file that it comes from.
    pub(super) origin: String,
}

/// Errors for outputs that would overwrite one another, here or where names ignore case.
pub(super) fn clashes(outputs: &[Output]) -> Vec<Finding> {
    let clash = |later: &Output, earlier: &Output| {
        let error =
            Diagnostic::error(format!("this would be written to `{}`, as {} would", later.path, earlier.origin));
        let is_by_case = later.path != earlier.path && later.path.to_lowercase() == earlier.path.to_lowercase();
        let error =
            if is_by_case { error.note(format!("on macOS and Windows that is `{}`", earlier.path)) } else { error };
        Finding::about(&later.origin, error.help("rename one of them"))
    };
    let (mut taken, mut findings) = (BTreeMap::new(), Vec::new());
    for output in outputs {
        findings.extend(taken.insert(output.path.to_lowercase(), output).map(|earlier| clash(output, earlier)));
    }
    for (path, output) in &taken {
        let folders =
            std::iter::successors(Some(path.as_str()), |path| Some(route::folder(path)).filter(|up| !up.is_empty()));
        findings.extend(
            folders.skip(1).find_map(|folder| taken.get(folder.trim_end_matches('/'))).map(|file| clash(file, output)),
        );
    }
    findings
}
