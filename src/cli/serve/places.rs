//! The places that a site is read from, whether or not they exist just now.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::site::{SOURCE_FOLDERS, is_litter, resolved};

#[derive(Default, PartialEq)]
pub(super) struct Places {
    /// The site's folder, as an absolute path with no symbolic links.
    root: PathBuf,
    /// The source folders, the settings, and whatever the links among them lead to.
    paths: BTreeSet<PathBuf>,
}

impl Places {
    /// Starts from the settings and the source folders, and follows every symbolic link in them.
    pub(super) fn find(root: &Path) -> Self {
        let mut pending = vec![root.join("yose.toml")];
        pending.extend(SOURCE_FOLDERS.map(|name| root.join(name)));
        let mut paths = BTreeSet::new();
        while let Some(path) = pending.pop() {
            // A build refuses a link that leads out of the site, or to the site's own folder.
            let is_inside = path.starts_with(root) && path != root;
            if is_inside && paths.insert(path.clone()) {
                pending.extend(targets_of_links(&path));
            }
        }
        Self { root: root.to_owned(), paths }
    }

    pub(super) fn paths(&self) -> &BTreeSet<PathBuf> {
        &self.paths
    }

    /// The folders in which a place may appear, vanish or be replaced. Each comes before those inside it.
    pub(super) fn enclosing_folders(&self) -> BTreeSet<&Path> {
        let ancestors = self.paths.iter().flat_map(|path| path.ancestors().skip(1));
        ancestors.filter(|folder| folder.starts_with(&self.root)).collect()
    }

    /// Whether a change at this path may change the site.
    pub(super) fn are_affected_by(&self, changed: &Path) -> bool {
        self.paths.iter().any(|place| {
            let encloses_place = place.starts_with(changed);
            encloses_place || self.is_read_from(place, changed)
        })
    }

    /// Whether the path lies in the place, and is not *litter*, such as an editor's backup or swap file.
    fn is_read_from(&self, place: &Path, path: &Path) -> bool {
        let Ok(inside) = path.strip_prefix(place) else { return false };
        let keeps_hidden = self.keeps_hidden_files(place);
        !inside.iter().any(|name| is_litter(&name.to_string_lossy(), keeps_hidden))
    }

    /// Whether a build may read hidden files in this place. It reads those of `static`, such as `.nojekyll`.
    /// A place that a link leads to is treated like `static`, since the link may lie in that folder.
    fn keeps_hidden_files(&self, place: &Path) -> bool {
        place != self.root.join("content") && place != self.root.join("templates")
    }
}

/// Where each link at or under this path points. Only one step is taken, so a target may be a link itself.
fn targets_of_links(path: &Path) -> Vec<PathBuf> {
    let mut targets = Vec::new();
    for entry in WalkDir::new(path).follow_root_links(false).into_iter().flatten() {
        if entry.path_is_symlink()
            && let Some(target) = target_of(entry.path())
        {
            targets.push(target);
        }
    }
    targets
}

/// Where a link points. The target's folder is resolved, but the target itself is not, so it may be another link.
fn target_of(link: &Path) -> Option<PathBuf> {
    let target = link.parent()?.join(fs::read_link(link).ok()?);
    let folder = resolved(target.parent()?).ok()?;
    Some(folder.join(target.file_name()?))
}
