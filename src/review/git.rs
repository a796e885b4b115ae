//! A site's sources as they were at a git revision. It only reads objects, so the checkout and the index stay as they are.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Component, Path};
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::site::{Failure, Root, SOURCE_FOLDERS};

pub(crate) struct Revision {
    /// As it was asked for.
    pub(crate) name: String,
    pub(crate) commit: String,
    /// `None` if the site did not exist then.
    pub(crate) root: Option<Root>,
    _folder: TempDir,
}

struct Blob {
    path: String,
    object: String,
    is_link: bool,
}

impl Revision {
    pub(crate) fn export(site: &Root, name: &str) -> Result<Self, Failure> {
        let commit = commit(&site.path, name)?;
        let mut blobs = blobs(&site.path, &commit)?;
        let is_source = |blob: &Blob| {
            let top = blob.path.split('/').next().unwrap_or_default();
            SOURCE_FOLDERS.contains(&top) || top == "yose.toml"
        };
        // A link among the sources may lead anywhere in the site.
        if !blobs.iter().any(|blob| blob.is_link && is_source(blob)) {
            blobs.retain(is_source);
        }
        let folder = tempfile::tempdir().map_err(Failure::io("create a folder in", &std::env::temp_dir()))?;
        write(&site.path, blobs, folder.path())?;
        let root = folder.path().join("content").is_dir().then(|| site.moved(folder.path(), &format!("{name}:")));
        Ok(Self { name: name.to_owned(), commit, root, _folder: folder })
    }
}

/// Its standard output, or else what it said on failing.
fn git(folder: &Path, arguments: &[&str], input: &[u8]) -> Result<Result<Vec<u8>, String>, Failure> {
    let cannot_run = |error: std::io::Error| match error.kind() {
        ErrorKind::NotFound => Failure::new("`yose diff` needs git, which is not on the path"),
        _ => Failure::new(format!("cannot run git: {error}")),
    };
    let mut command = Command::new("git");
    command.arg("-C").arg(folder).args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().map_err(cannot_run)?;
    let stdin = child.stdin.take();
    let output = std::thread::scope(|scope| {
        scope.spawn(move || stdin.map(|mut stdin| stdin.write_all(input)));
        child.wait_with_output().map_err(cannot_run)
    })?;
    Ok(if output.status.success() {
        Ok(output.stdout)
    } else {
        Err(String::from_utf8_lossy(&output.stderr).trim().to_owned())
    })
}

fn commit(site: &Path, name: &str) -> Result<String, Failure> {
    let is_shallow = git(site, &["rev-parse", "--is-shallow-repository"], b"")?.map_err(|said| {
        Failure::new(format!("`yose diff` needs a git repository, and git says: {said}")).help("commit the site first")
    })?;
    match git(site, &["rev-parse", "--verify", "--quiet", "--end-of-options", &format!("{name}^{{commit}}")], b"")? {
        Ok(commit) => Ok(String::from_utf8_lossy(&commit).trim().to_owned()),
        Err(_) if is_shallow.starts_with(b"true") => {
            Err(Failure::new(format!("the revision `{name}` is not in this clone, which is shallow"))
                .help("run `git fetch --unshallow`; in GitHub Actions, give actions/checkout `fetch-depth: 0`"))
        }
        Err(_) => Err(Failure::new(format!("unknown revision `{name}`"))
            .help("name a branch, a tag or a commit; a branch that was only fetched is `origin/NAME`")),
    }
}

/// Run in a sub-folder, git lists only what is under it.
fn blobs(site: &Path, commit: &str) -> Result<Vec<Blob>, Failure> {
    let listing = git(site, &["ls-tree", "-r", "-z", commit], b"")?.map_err(Failure::new)?;
    let blob = |line: &str| {
        let (head, path) = line.split_once('\t')?;
        let [mode, "blob", object] = head.split(' ').collect::<Vec<_>>()[..] else { return None };
        let stays_inside = Path::new(path).components().all(|part| matches!(part, Component::Normal(_)));
        stays_inside.then(|| Blob { path: path.to_owned(), object: object.to_owned(), is_link: mode == "120000" })
    };
    Ok(String::from_utf8_lossy(&listing).split('\0').filter_map(blob).collect())
}

fn write(site: &Path, mut blobs: Vec<Blob>, folder: &Path) -> Result<(), Failure> {
    // Links come last, so that no file is written through one.
    blobs.sort_by_key(|blob| blob.is_link);
    let wanted: String = blobs.iter().map(|blob| format!("{}\n", blob.object)).collect();
    let batch = git(site, &["cat-file", "--batch"], wanted.as_bytes())?.map_err(Failure::new)?;
    for path in blobs.iter().filter_map(|blob| Path::new(&blob.path).parent()) {
        fs::create_dir_all(folder.join(path)).map_err(Failure::io("create", path))?;
    }
    let mut rest = &batch[..];
    for blob in &blobs {
        let (contents, after) =
            next_object(rest).ok_or_else(|| Failure::new(format!("git has no contents for {}", blob.path)))?;
        let path = folder.join(&blob.path);
        rest = after;
        #[cfg(unix)]
        if blob.is_link {
            std::os::unix::fs::symlink(&*String::from_utf8_lossy(contents), &path)
                .map_err(Failure::io("write", &path))?;
            continue;
        }
        fs::write(&path, contents).map_err(Failure::io("write", &path))?;
    }
    Ok(())
}

/// A line that ends in the size, that many bytes, and a line break.
fn next_object(batch: &[u8]) -> Option<(&[u8], &[u8])> {
    let (head, rest) = batch.split_at(batch.iter().position(|&byte| byte == b'\n')? + 1);
    let size: usize = std::str::from_utf8(head).ok()?.split_whitespace().last()?.parse().ok()?;
    Some((rest.get(..size)?, rest.get(size + 1..)?))
}
