//! A site's sources as they were at a git revision, in a temporary folder.
//!
//! A review compares the site with these older sources, which messages call the *base*.

use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::git::{Repository, Tracked, TrackedKind};
use crate::site::{Failure, Root, SOURCE_FOLDERS, resolved};

/// How many digits of a commit's hash a title shows.
const SHORT_HASH: usize = 7;

pub(crate) struct Revision {
    /// The revision as a reader would name it, such as "main (13f02c9)".
    pub(crate) title: String,
    /// `None` if the site did not exist then.
    pub(crate) root: Option<Root>,
    /// The copy is deleted when this is dropped.
    _folder: TempDir,
}

/// Copies part of a commit, and of its submodules.
struct Export<'e> {
    /// The site's folder within the copy.
    site: &'e Path,
    /// The files and folders that are needed, by their paths within the copy.
    wanted: Vec<PathBuf>,
    /// A file for git to use as its index. A commit is read into it, and the files are then written out from it.
    index: PathBuf,
}

impl Revision {
    /// Copies the site's sources out of the commit that `name` stands for.
    pub(crate) fn export(site: &Root, name: &str) -> Result<Self, Failure> {
        // Paths are compared below, so they are first made absolute and free of symbolic links.
        let site_path = resolved(&site.path)?;
        let (repository, commit) = find_commit(Repository::around(&site_path)?, name)?;
        let Ok(site_in_repository) = site_path.strip_prefix(&repository.top) else {
            let top = repository.top.display();
            return Err(Failure::new(format!("the site is outside {top}, which is its repository's working tree")));
        };
        let folder = tempfile::tempdir().map_err(Failure::io("create a folder in", &std::env::temp_dir()))?;
        let scratch = resolved(folder.path())?;
        let repository_copy = scratch.join("files");
        let site_copy = repository_copy.join(site_in_repository);
        let mut wanted: Vec<PathBuf> = SOURCE_FOLDERS.iter().map(|folder| site_copy.join(folder)).collect();
        wanted.push(site_copy.join("yose.toml"));
        let mut export = Export { site: &site_copy, wanted, index: scratch.join("index") };
        export.copy(&repository, &commit, &repository_copy)?;

        let site_existed = site_copy.join("content").is_dir();
        // Messages name a file of the copy as git would, as in `main:content/a.md`.
        let prefix_of_paths = format!("{name}:");
        let root = if site_existed { Some(site.moved(&site_copy, &prefix_of_paths)) } else { None };
        let short = &commit[..SHORT_HASH];
        let title = if commit.starts_with(name) { short.to_owned() } else { format!("{name} ({short})") };
        Ok(Self { title, root, _folder: folder })
    }
}

/// The commit that `name` stands for, and the repository that has it. If a submodule lacks the commit, its
/// superprojects are tried in turn.
fn find_commit(mut repository: Repository, name: &str) -> Result<(Repository, String), Failure> {
    loop {
        if let Some(commit) = repository.commit(name)? {
            return Ok((repository, commit));
        }
        match repository.superproject()? {
            Some(outer) => repository = outer,
            None => break,
        }
    }
    Err(if repository.is_shallow()? {
        Failure::new(format!("the revision `{name}` is not in this clone, which is shallow"))
            .help("run `git fetch --unshallow`; in GitHub Actions, give actions/checkout `fetch-depth: 0`")
    } else {
        Failure::new(format!("unknown revision `{name}`"))
            .help("name a branch, a tag or a commit; a branch that was only fetched is `origin/NAME`")
    })
}

impl Export<'_> {
    /// Whether something must be copied to this path.
    fn is_wanted(&self, destination: &Path) -> bool {
        let lies_in_wanted = self.wanted.iter().any(|wanted| destination.starts_with(wanted));
        // A submodule is listed as one path, and may have what is wanted inside it.
        let holds_wanted = self.wanted.iter().any(|wanted| wanted.starts_with(destination));
        lies_in_wanted || holds_wanted
    }

    /// Copies the wanted files of a commit, so that the top of its repository is at `top`.
    fn copy(&mut self, repository: &Repository, commit: &str, top: &Path) -> Result<(), Failure> {
        let mut files = repository.read_commit(commit, &self.index)?;
        // A link among the sources may lead anywhere in the site, so then the whole site is copied.
        let is_wanted_link = |file: &Tracked| file.kind == TrackedKind::Link && self.is_wanted(&top.join(&file.path));
        if files.iter().any(is_wanted_link) {
            self.wanted = vec![self.site.to_owned()];
        }
        files.retain(|file| self.is_wanted(&top.join(&file.path)));
        let plain_files = files.iter().filter(|file| !matches!(file.kind, TrackedKind::Submodule { .. }));
        let paths: Vec<&Path> = plain_files.map(|file| file.path.as_path()).collect();
        repository.write_files(&self.index, &paths, top)?;

        // Each wanted submodule is then copied in the same way, from its own repository.
        let wanted_so_far = self.wanted.clone();
        for file in &files {
            let TrackedKind::Submodule { commit } = &file.kind else { continue };
            let Some(submodule) = repository.submodule(&file.path, commit)? else {
                let path = file.path.display();
                let message = format!("the base has commit {commit} of the submodule {path}, and this clone does not");
                return Err(
                    Failure::new(message).help("run `git submodule update --init`, and `git fetch` in the submodule")
                );
            };
            self.copy(&submodule, commit, &top.join(&file.path))?;
        }
        if self.wanted != wanted_so_far {
            // A link in a submodule has made the whole site wanted, including files that were passed over above.
            std::fs::remove_dir_all(top).map_err(Failure::io("remove", top))?;
            return self.copy(repository, commit, top);
        }
        Ok(())
    }
}
