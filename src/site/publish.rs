//! Puts a finished site in place of the last one, all at once or not at all.
//!
//! It uses two hidden *spare* folders beside the output folder. The new site is written into the *staged* folder. The
//! old site may be moved to the *retired* folder, to make way for it.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::clashes::MAX_NAME_BYTES;
use super::outputs::{Contents, Output};
use super::{Failure, Site, overlapped_source, resolved, route};
use crate::parallel;

/// Marks a folder as one that yose wrote, and so may replace.
const MARKER: &str = ".yose-site";

/// The files of one folder are split among threads in batches of this many.
const FILES_PER_JOB: usize = 64;

/// A folder that can be replaced without losing anything.
pub(crate) struct Destination {
    folder: PathBuf,
}

impl Destination {
    /// The folder `out` must be new, or empty, or an earlier output. The folder `root` holds the site's sources.
    pub(crate) fn new(root: &Path, out: &Path) -> Result<Self, Failure> {
        let folder = resolved(out)?;
        if resolved(root)?.starts_with(&folder) {
            return Err(refusal(out, "it holds the site's sources"));
        }
        // The sources may hold symbolic links, but those are not known yet. `refuse_linked_sources` checks them later.
        let no_link_targets = &[];
        if let Some(source) = overlapped_source(&folder, root, no_link_targets)? {
            return Err(refusal(out, &format!("it overlaps {source}")));
        }
        let has_files = match fs::read_dir(&folder) {
            Ok(mut entries) => entries.next().is_some(),
            Err(error) if error.kind() == ErrorKind::NotFound => false,
            Err(error) => return Err(Failure::io("write to", out)(error)),
        };
        if folder.join(".git").exists() {
            return Err(refusal(out, "it holds a git repository, which would be lost"));
        }
        if has_files && !folder.join(MARKER).exists() {
            return Err(refusal(out, "it holds files that yose did not write"));
        }
        Ok(Self { folder })
    }

    /// Fails if a symbolic link among the sources leads into the folder. That is known only once they have been read.
    pub(crate) fn refuse_linked_sources(&self, root: &Path, site: &Site) -> Result<(), Failure> {
        match overlapped_source(&self.folder, root, &site.linked)? {
            Some(source) => Err(refusal(&self.folder, &format!("it overlaps {source}"))),
            None => Ok(()),
        }
    }

    /// Writes the site beside the folder, and then exchanges the two. False, with nothing changed, if a template fails.
    pub(crate) fn publish(&self, site: &Site) -> Result<bool, Failure> {
        let parent = self.folder.parent().unwrap_or(&self.folder);
        fs::create_dir_all(parent).map_err(Failure::io("create", parent))?;
        // Two builds at once take turns.
        let _lock = lock_folder(parent);
        // A build that was killed may have left the spare folders behind, with the old site still in the retired one.
        if self.is_retired_the_only_copy() {
            fs::rename(self.retired(), &self.folder).map_err(Failure::io("restore", &self.folder))?;
        }
        self.remove_spare_folders();
        let published = self.stage_and_exchange(site);
        // A failed exchange may have moved the old site away, and been unable to move it back.
        if !self.is_retired_the_only_copy() {
            self.remove_spare_folders();
        }
        published
    }

    fn stage_and_exchange(&self, site: &Site) -> Result<bool, Failure> {
        let is_whole = stage(&self.staged(), site)?;
        if is_whole {
            exchange(&self.staged(), &self.folder, &self.retired()).map_err(Failure::io("replace", &self.folder))?;
        }
        Ok(is_whole)
    }

    /// Where the new site is written.
    fn staged(&self) -> PathBuf {
        self.hidden_neighbour(".yose-new")
    }

    /// Where the old site is moved to make way.
    fn retired(&self) -> PathBuf {
        self.hidden_neighbour(".yose-old")
    }

    fn is_retired_the_only_copy(&self) -> bool {
        !self.folder.exists() && self.retired().exists()
    }

    fn remove_spare_folders(&self) {
        let _ = fs::remove_dir_all(self.staged());
        let _ = fs::remove_dir_all(self.retired());
    }

    /// A dot, as much of the folder's name as there is room for, and the ending.
    fn hidden_neighbour(&self, ending: &str) -> PathBuf {
        let name = self.folder.file_name().unwrap_or_default().to_string_lossy();
        let room = name.floor_char_boundary(MAX_NAME_BYTES - ".".len() - ending.len());
        self.folder.with_file_name(format!(".{}{ending}", &name[..room]))
    }
}

/// Waits for the lock, which holds until the result is dropped. `None` on a system that cannot lock a folder.
fn lock_folder(folder: &Path) -> Option<fs::File> {
    let handle = fs::File::open(folder).ok()?;
    handle.lock().ok()?;
    Some(handle)
}

fn refusal(out: &Path, reason: &str) -> Failure {
    Failure::new(format!("will not write the site to {}: {reason}", out.display()))
        .help("move it away, or choose another folder with `--out`")
}

/// Writes every file of the site into a new folder. False if a template fails.
fn stage(folder: &Path, site: &Site) -> Result<bool, Failure> {
    let note = "yose wrote this folder, and replaces the whole of it at each build.\n";
    fs::create_dir(folder).map_err(Failure::io("create", folder))?;
    fs::write(folder.join(MARKER), note).map_err(Failure::io("create", folder))?;
    // The search index is built on first use, and then kept. This call builds it now, because building it on one of
    // the threads below could deadlock.
    site.search_index();
    let by_folder: Vec<&[Output]> =
        site.outputs.chunk_by(|a, b| route::folder(&a.path) == route::folder(&b.path)).collect();
    all_succeeded(parallel::map(&by_folder, |neighbours| write_neighbours(folder, site, neighbours)))
}

/// Writes outputs that share a folder. False if a template fails.
fn write_neighbours(top: &Path, site: &Site, neighbours: &[Output]) -> Result<bool, Failure> {
    let folder = top.join(route::folder(&neighbours[0].path));
    fs::create_dir_all(&folder).map_err(Failure::io("create", &folder))?;
    let batches: Vec<&[Output]> = neighbours.chunks(FILES_PER_JOB).collect();
    let write_batch = |batch: &&[Output]| all_succeeded(batch.iter().map(|output| write_output(top, site, output)));
    all_succeeded(parallel::map(&batches, write_batch))
}

/// Whether all of these are true. The first failure is passed on.
fn all_succeeded(results: impl IntoIterator<Item = Result<bool, Failure>>) -> Result<bool, Failure> {
    let mut is_whole = true;
    for result in results {
        is_whole &= result?;
    }
    Ok(is_whole)
}

/// False if its template fails.
fn write_output(top: &Path, site: &Site, output: &Output) -> Result<bool, Failure> {
    let path = top.join(&output.path);
    match &output.contents {
        // The search index is split into files, called *pieces*. The outputs were listed before the index's size was
        // known, so they may include pieces that are not needed.
        Contents::Search(piece) if !site.search_index().uses(*piece) => {}
        Contents::CopyOf(source) => {
            fs::copy(source, &path).map_err(Failure::io("copy", source))?;
        }
        _ => {
            // `rendered` is the file's bytes, or else an error in its template. That error can be dropped here, since
            // the build reports it by calling `Site::try_templates` whenever a site is not published.
            let rendered = site.bytes(output)?;
            let Ok(bytes) = rendered else { return Ok(false) };
            fs::write(&path, bytes).map_err(Failure::io("write", &path))?;
        }
    }
    Ok(true)
}

/// Puts `staged` in the place of `live`, in one step where the system can. Otherwise `live` is first moved to
/// `retired`, and moved back if the second step fails.
fn exchange(staged: &Path, live: &Path, retired: &Path) -> io::Result<()> {
    if !live.exists() {
        return fs::rename(staged, live);
    }
    #[cfg(any(target_os = "linux", target_os = "macos"))]
    {
        use rustix::fs::{CWD, RenameFlags, renameat_with};
        if renameat_with(CWD, staged, CWD, live, RenameFlags::EXCHANGE).is_ok() {
            return Ok(());
        }
    }
    fs::rename(live, retired)?;
    let moved = fs::rename(staged, live);
    if moved.is_err() {
        let _ = fs::rename(retired, live);
    }
    moved
}
