//! Puts a finished site in place of the last one, all at once or not at all.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::outputs::{Contents, Output};
use super::{Failure, SOURCE_FOLDERS, Site, route};

/// Marks a folder as one that yose wrote, and so may replace.
const MARKER: &str = ".yose-site";

/// A folder that can be replaced without losing anything.
pub(crate) struct Destination(PathBuf);

impl Destination {
    /// It must be new, or empty, or an earlier output.
    pub(crate) fn new(site: &Path, out: &Path) -> Result<Self, Failure> {
        let resolve = |path: &Path| resolved(path).map_err(Failure::io("find", path));
        let refuse = |reason: &str| {
            Err(Failure::new(format!("will not write the site to {}: {reason}", out.display()))
                .help("move it away, or choose another folder with `--out`"))
        };
        let folder = resolve(out)?;
        if resolve(site)?.starts_with(&folder) {
            return refuse("it holds the site's sources");
        }
        for name in SOURCE_FOLDERS.into_iter().chain(["figures"]) {
            let source = resolve(&site.join(name))?;
            if folder.starts_with(&source) || source.starts_with(&folder) {
                return refuse(&format!("it overlaps the site's `{name}` folder"));
            }
        }
        match fs::read_dir(&folder).map(|mut entries| entries.next().is_some()) {
            Ok(_) if folder.join(".git").exists() => refuse("it holds a git repository, which would be lost"),
            Ok(true) if !folder.join(MARKER).exists() => refuse("it holds files that yose did not write"),
            Err(error) if error.kind() != ErrorKind::NotFound => Err(Failure::io("write to", out)(error)),
            _ => Ok(Self(folder)),
        }
    }

    /// Writes beside the folder, and then exchanges the two. False, with nothing changed, if a template fails.
    pub(crate) fn publish(&self, site: &Site) -> Result<bool, Failure> {
        let (parent, name) =
            (self.0.parent().unwrap_or(&self.0), self.0.file_name().unwrap_or_default().to_string_lossy());
        fs::create_dir_all(parent).map_err(Failure::io("create", parent))?;
        // Two builds at once take turns, on systems that can lock a folder.
        let _turn = fs::File::open(parent).inspect(|folder| _ = folder.lock());
        let [staged, retired] = ["new", "old"].map(|age| parent.join(format!(".{name}.yose-{age}")));
        let clear = || [&staged, &retired].map(fs::remove_dir_all);
        let _ = clear();
        let published = stage(&staged, site).and_then(|is_whole| {
            let exchanged = is_whole.then(|| exchange(&staged, &self.0, &retired)).transpose();
            exchanged.map(|_| is_whole).map_err(Failure::io("replace", &self.0))
        });
        if self.0.exists() || !retired.exists() {
            let _ = clear();
        }
        published
    }
}

fn stage(folder: &Path, site: &Site) -> Result<bool, Failure> {
    let note = "yose wrote this folder, and replaces the whole of it at each build.\n";
    fs::create_dir(folder)
        .and_then(|()| fs::write(folder.join(MARKER), note))
        .map_err(Failure::io("create", folder))?;
    let write = |output: &Output| {
        let path = folder.join(&output.path);
        match &output.contents {
            Contents::CopyOf(source) => fs::copy(source, &path).map(|_| true).map_err(Failure::io("copy", source)),
            _ => site
                .bytes(output)?
                .map_or(Ok(false), |bytes| fs::write(&path, bytes).map(|()| true).map_err(Failure::io("write", &path))),
        }
    };
    let fill = |neighbours: &[Output]| {
        let inner = folder.join(route::folder(&neighbours[0].path));
        fs::create_dir_all(&inner).map_err(Failure::io("create", &inner))?;
        neighbours.iter().try_fold(true, |is_whole, output| Ok(is_whole && write(output)?))
    };
    site.outputs
        .par_chunk_by(|a, b| route::folder(&a.path) == route::folder(&b.path))
        .map(fill)
        .try_reduce(|| true, |a, b| Ok(a && b))
}

/// One step where the system has it. Otherwise two, and the first is undone if the second fails.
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
    fs::rename(staged, live).inspect_err(|_| _ = fs::rename(retired, live))
}

/// Absolute and without links or dots, though its end may not exist yet.
fn resolved(path: &Path) -> io::Result<PathBuf> {
    let path = std::path::absolute(path)?;
    match (path.canonicalize(), path.parent(), path.file_name()) {
        (Err(error), Some(parent), Some(name)) if error.kind() == ErrorKind::NotFound => {
            Ok(resolved(parent)?.join(name))
        }
        (result, ..) => result,
    }
}
