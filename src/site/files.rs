//! The files of a site's folders.

use std::io::Read;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use walkdir::WalkDir;

use super::{Failure, decode};
use crate::diagnostic::{Diagnostic, Finding, Source};

/// For an essay, a shared file or a template.
const MAX_BYTES: u64 = 2_000_000;

/// The folders that a site is built from.
pub(crate) const SOURCE_FOLDERS: [&str; 3] = ["content", "static", "templates"];

/// A site's folder, and what messages put before a path inside it.
#[derive(Clone)]
pub(crate) struct Root {
    pub(crate) path: PathBuf,
    prefix: String,
}

#[derive(Clone)]
pub(super) struct File {
    /// Within `content`, `static` or `templates`, with forward slashes.
    pub(super) name: String,
    pub(super) path: PathBuf,
    /// What messages call it.
    pub(super) shown: String,
}

impl File {
    pub(super) fn read(&self) -> Result<Result<Arc<Source>, Finding>, Failure> {
        let mut bytes = Vec::new();
        let read = std::fs::File::open(&self.path).and_then(|file| {
            bytes.reserve_exact(file.metadata()?.len().min(MAX_BYTES) as usize + 1);
            file.take(MAX_BYTES + 1).read_to_end(&mut bytes)
        });
        if read.map_err(Failure::io("read", &self.path))? as u64 > MAX_BYTES {
            let error = Diagnostic::error(format!("this file is too large: a text may have at most {MAX_BYTES} bytes"));
            return Ok(Err(Finding::about(&self.shown, error)));
        }
        Ok(decode(&self.shown, &bytes))
    }

    /// In lower case.
    pub(super) fn has_ending(&self, endings: &[&str]) -> bool {
        let name = self.name.to_lowercase();
        endings.iter().any(|ending| name.ends_with(ending))
    }
}

impl Root {
    pub(crate) fn new(path: &Path) -> Self {
        let shown: PathBuf = path.components().filter(|part| *part != Component::CurDir).collect();
        let prefix = shown.join("").to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        Self { path: path.to_owned(), prefix }
    }

    /// A copy of this site in another folder, whose files messages call by their names here, after `lead`.
    pub(crate) fn moved(&self, path: &Path, lead: &str) -> Self {
        Self { path: path.to_owned(), prefix: format!("{lead}{}", self.prefix) }
    }

    /// What messages call a file of the site.
    pub(crate) fn shown(&self, name: &str) -> String {
        format!("{}{name}", self.prefix)
    }

    pub(super) fn file(&self, folder: &str, name: &str) -> File {
        let inside = if folder.is_empty() { name.to_owned() } else { format!("{folder}/{name}") };
        File { name: name.to_owned(), path: self.path.join(&inside), shown: self.shown(&inside) }
    }

    /// Where a link leads. One that leaves the site, or enters a hidden folder such as `.git`, would publish what is there.
    pub(super) fn follow(&self, link: &Path) -> Result<PathBuf, &'static str> {
        let target = link.canonicalize().map_err(|_| "this link leads to no file")?;
        let inside = self.path.canonicalize().ok().and_then(|root| Some(target.strip_prefix(root).ok()?.to_owned()));
        match inside
            .ok_or("this link leads out of the site")?
            .iter()
            .any(|part| part.to_string_lossy().starts_with('.'))
        {
            true => Err("this link leads to a hidden file"),
            false => Ok(target),
        }
    }

    /// In order of name, following links, whose ends are added to `linked`. A folder that is not there has no files.
    pub(super) fn files(
        &self,
        folder: &str,
        linked: &mut Vec<PathBuf>,
        findings: &mut Vec<Finding>,
    ) -> Result<Vec<File>, Failure> {
        let top = self.path.join(folder);
        if !top.exists() {
            return Ok(Vec::new());
        }
        let inside = |path: &Path| {
            path.strip_prefix(&top).unwrap_or(path).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
        };
        let is_kept = |path: &Path| inside(path).split('/').all(|part| !is_litter(part, folder == "static"));
        let mut files = Vec::new();
        let mut entries = WalkDir::new(&top).follow_links(true).into_iter().filter_entry(|entry| is_kept(entry.path()));
        while let Some(entry) = entries.next() {
            let link =
                entry.as_ref().ok().filter(|entry| entry.path_is_symlink() || (entry.depth() == 0 && top.is_symlink()));
            let refusal = link.and_then(|link| self.follow(link.path()).map(|target| linked.push(target)).err());
            let (path, problem) = match &entry {
                Ok(entry) if let Some(problem) = refusal => {
                    if entry.file_type().is_dir() {
                        entries.skip_current_dir();
                    }
                    (entry.path(), problem)
                }
                Ok(entry) if entry.path().strip_prefix(&top).is_ok_and(|name| name.to_str().is_none()) => {
                    (entry.path(), "this name is not Unicode")
                }
                Ok(entry) => {
                    files.extend(entry.file_type().is_file().then(|| self.file(folder, &inside(entry.path()))));
                    continue;
                }
                Err(error) => match error.path() {
                    Some(path) if !is_kept(path) => continue,
                    Some(path) if error.loop_ancestor().is_some() => {
                        (path, "this link leads back to a folder that holds it")
                    }
                    Some(path) if path.is_symlink() && !path.exists() => (path, "this link leads to no file"),
                    _ => return Err(Failure::new(format!("cannot read {}: {error}", top.display()))),
                },
            };
            findings.push(Finding::about(self.file(folder, &inside(path)).shown, Diagnostic::error(problem)));
        }
        files.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(files)
    }
}

/// What editors and file managers leave about. `static` may hold hidden files, such as `.nojekyll`.
pub(crate) fn is_litter(name: &str, keeps_hidden: bool) -> bool {
    let is_hidden = name.starts_with('.') && !keeps_hidden;
    is_hidden
        || [".#", "._", "~$"].iter().any(|start| name.starts_with(start))
        || ["~", ".swp", ".swo", ".swx", ".bak", ".orig", ".tmp", ".crswap", "___jb_tmp___", "___jb_old___"]
            .iter()
            .any(|end| name.ends_with(end))
        || (name.starts_with('#') && name.ends_with('#'))
        || [".git", ".DS_Store", "Thumbs.db", "desktop.ini", "4913"].contains(&name)
}
