//! The files of a site's folders.

use std::io::Read;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use walkdir::{DirEntry, WalkDir};

use super::{Failure, decode};
use crate::diagnostic::{Diagnostic, Finding, Source};
use crate::sorting::Arrange;

/// The largest size of an essay, a shared file or a template.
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
    /// Its name within `content`, `static` or `templates`, with forward slashes.
    pub(super) name: String,
    pub(super) path: PathBuf,
    /// What messages call it.
    pub(super) shown: String,
}

impl File {
    /// Its text, or the finding that it is too large or is not text. It is a `Failure` if it cannot be read at all.
    pub(super) fn read(&self) -> Result<Result<Arc<Source>, Finding>, Failure> {
        // One byte beyond the limit is enough to show that the file is too large.
        let bytes = read_at_most(&self.path, MAX_BYTES + 1).map_err(Failure::io("read", &self.path))?;
        if bytes.len() as u64 > MAX_BYTES {
            let error = Diagnostic::error(format!("this file is too large: a text may have at most {MAX_BYTES} bytes"));
            return Ok(Err(Finding::about(&self.shown, error)));
        }
        Ok(decode(&self.shown, &bytes))
    }

    /// Whether its name, in any letter case, ends in one of these. They must be in lower case.
    pub(super) fn has_ending(&self, endings: &[&str]) -> bool {
        let name = self.name.to_lowercase();
        endings.iter().any(|ending| name.ends_with(ending))
    }
}

pub(super) fn read_at_most(path: &Path, limit: u64) -> std::io::Result<Vec<u8>> {
    let file = std::fs::File::open(path)?;
    let expected_size = file.metadata()?.len().min(limit) as usize;
    // With a byte to spare, the last read finds the end of the file without growing the vector.
    let mut bytes = Vec::with_capacity(expected_size + 1);
    file.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}

impl Root {
    pub(crate) fn new(path: &Path) -> Self {
        let shown: PathBuf = path.components().filter(|part| *part != Component::CurDir).collect();
        // Joining an empty name adds a final slash, unless the path is empty too.
        let prefix = with_forward_slashes(&shown.join(""));
        Self { path: path.to_owned(), prefix }
    }

    /// The root of a copy of this site at `path`. Messages name its files as the originals, with `lead` in front.
    pub(crate) fn moved(&self, path: &Path, lead: &str) -> Self {
        Self { path: path.to_owned(), prefix: format!("{lead}{}", self.prefix) }
    }

    /// What messages call a file of the site.
    pub(crate) fn shown(&self, name: &str) -> String {
        format!("{}{name}", self.prefix)
    }

    /// The file of this name in one of the site's folders. An empty `folder` stands for the site's own.
    pub(super) fn file(&self, folder: &str, name: &str) -> File {
        let inside = if folder.is_empty() { name.to_owned() } else { format!("{folder}/{name}") };
        File { name: name.to_owned(), path: self.path.join(&inside), shown: self.shown(&inside) }
    }

    /// Where a symbolic link leads. It may not leave the site, nor enter a hidden folder such as `.git`, since whatever
    /// is there would be published.
    pub(super) fn follow(&self, link: &Path) -> Result<PathBuf, &'static str> {
        let target = link.canonicalize().map_err(|_| "this link leads to no file")?;
        let root = self.path.canonicalize().ok();
        let inside = root.and_then(|root| target.strip_prefix(root).ok()).ok_or("this link leads out of the site")?;
        if inside.iter().any(|part| part.to_string_lossy().starts_with('.')) {
            return Err("this link leads to a hidden file");
        }
        Ok(target)
    }

    /// The files under one of the source folders, in order of name. A folder that is not there has none.
    /// Symbolic links are followed, and their targets added to `linked`.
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
        let mut files = Walk { root: self, folder, top: &top, linked, findings }.files()?;
        files.arrange_by(|a, b| a.name.cmp(&b.name));
        Ok(files)
    }
}

fn with_forward_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// A walk through one of the source folders.
struct Walk<'w> {
    root: &'w Root,
    /// The folder's name.
    folder: &'w str,
    /// The folder's path.
    top: &'w Path,
    /// The targets of the symbolic links that have been followed.
    linked: &'w mut Vec<PathBuf>,
    findings: &'w mut Vec<Finding>,
}

impl Walk<'_> {
    fn files(mut self) -> Result<Vec<File>, Failure> {
        let mut files = Vec::new();
        let mut entries = WalkDir::new(self.top).follow_links(true).into_iter();
        while let Some(entry) = entries.next() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    self.recover_from(&error)?;
                    continue;
                }
            };
            let path = entry.path();
            if self.is_litter(path) || !self.may_enter(&entry) {
                if entry.file_type().is_dir() {
                    entries.skip_current_dir();
                }
            } else if self.inside(path).to_str().is_none() {
                self.refuse(path, "this name is not Unicode");
            } else if entry.file_type().is_file() {
                files.push(self.file_at(path));
            }
        }
        Ok(files)
    }

    /// The path from the top of the folder.
    fn inside<'p>(&self, path: &'p Path) -> &'p Path {
        path.strip_prefix(self.top).unwrap_or(path)
    }

    fn file_at(&self, path: &Path) -> File {
        self.root.file(self.folder, &with_forward_slashes(self.inside(path)))
    }

    /// Whether it is, or lies in, something that an editor left about.
    fn is_litter(&self, path: &Path) -> bool {
        // `static` may hold hidden files, such as `.nojekyll`.
        let keeps_hidden = self.folder == "static";
        self.inside(path).iter().any(|name| is_litter(&name.to_string_lossy(), keeps_hidden))
    }

    /// False for a symbolic link that must not be followed, which is reported. The target of any other is noted.
    fn may_enter(&mut self, entry: &DirEntry) -> bool {
        // The source folder itself may be a link. walkdir treats the start of a walk specially, so this does not rely
        // on walkdir to report that link.
        let is_linked_top = entry.depth() == 0 && self.top.is_symlink();
        let is_link = entry.path_is_symlink() || is_linked_top;
        if !is_link {
            return true;
        }
        match self.root.follow(entry.path()) {
            Ok(target) => {
                self.linked.push(target);
                true
            }
            Err(problem) => {
                self.refuse(entry.path(), problem);
                false
            }
        }
    }

    /// A bad link is a finding, and the walk goes on. Any other error ends it, unless it is about litter.
    fn recover_from(&mut self, error: &walkdir::Error) -> Result<(), Failure> {
        if let Some(path) = error.path() {
            if self.is_litter(path) {
                return Ok(());
            }
            if let Some(problem) = bad_link(error) {
                self.refuse(path, problem);
                return Ok(());
            }
        }
        Err(Failure::new(format!("cannot read {}: {error}", self.top.display())))
    }

    /// Adds a finding that gives the problem with this path.
    fn refuse(&mut self, path: &Path, problem: &str) {
        self.findings.push(Finding::about(self.file_at(path).shown, Diagnostic::error(problem)));
    }
}

/// What is wrong with the link that stopped a walk. `None` if no link is at fault.
fn bad_link(error: &walkdir::Error) -> Option<&'static str> {
    let path = error.path()?;
    if error.loop_ancestor().is_some() {
        Some("this link leads back to a folder that holds it")
    } else if path.is_symlink() && !path.exists() {
        Some("this link leads to no file")
    } else {
        None
    }
}

/// Whether this is the name of a file that editors and file managers leave about. Every hidden file counts as litter
/// too, unless `keeps_hidden` is set.
pub(crate) fn is_litter(name: &str, keeps_hidden: bool) -> bool {
    const STARTS: [&str; 3] = [".#", "._", "~$"];
    const ENDS: [&str; 10] =
        ["~", ".swp", ".swo", ".swx", ".bak", ".orig", ".tmp", ".crswap", "___jb_tmp___", "___jb_old___"];
    // Vim writes `4913` to see whether it may write in a folder.
    const NAMES: [&str; 5] = [".git", ".DS_Store", "Thumbs.db", "desktop.ini", "4913"];

    let is_hidden = name.starts_with('.') && !keeps_hidden;
    let is_emacs_autosave = name.starts_with('#') && name.ends_with('#');
    is_hidden
        || is_emacs_autosave
        || STARTS.iter().any(|start| name.starts_with(start))
        || ENDS.iter().any(|end| name.ends_with(end))
        || NAMES.contains(&name)
}
