//! The files that `yose lock` writes: the ledger, and a picture of each figure.
//!
//! Each picture carries a mark with its own path, which is how a file is known to be ours, and
//! with a digest of the facts that it was drawn from.

use std::collections::BTreeMap;
use std::fs;
use std::io::{ErrorKind, Write};
use std::path::Path;

use walkdir::WalkDir;

use super::ledger::{FILE, Ledger, Unreadable};
use crate::block::{Entry, Key};
use crate::diagnostic::{Finding, Source};
use crate::digest::digest;
use crate::markup::escape;
use crate::site::{Failure, Root, Site, decode};

const FOLDER: &str = "figures";

/// What a lock did to the files.
#[derive(Default)]
pub(crate) struct Locked {
    pub(crate) written: usize,
    pub(crate) removed: usize,
}

/// Each figure's picture, by its path in the site: its page's name, its key and its entry.
pub(super) fn pictures(ledger: &Ledger) -> BTreeMap<String, (&str, &str, &Entry)> {
    let mut pictures = BTreeMap::new();
    for (name, entries) in &ledger.0 {
        let page = name.rsplit_once('.').map_or(&**name, |(stem, _)| stem);
        let figures = entries.iter().filter(|(key, _)| matches!(key, Key::Figure(_)));
        pictures.extend(
            figures.map(|(key, entry)| (format!("{FOLDER}/{page}/{}.svg", key.text()), (&**name, key.text(), entry))),
        );
    }
    pictures
}

fn mark(path: &str) -> String {
    format!("<metadata>Written by yose lock as {}, from facts ", escape(path))
}

/// The gate is not in the picture, so a change to it leaves the file alone.
pub(super) fn facts_digest(entry: &Entry) -> String {
    let drawn = entry.facts.iter().filter(|(field, _)| *field != "gate");
    digest(drawn.map(|(field, value)| format!("{field} {value}\n")).collect::<String>().as_bytes())[..8].to_owned()
}

/// Every SVG file in the folder, and for those that we wrote, the digest in the mark. Links are not followed.
pub(super) fn pictures_on_disk(root: &Root) -> Result<BTreeMap<String, Option<String>>, Failure> {
    let (mut found, folder) = (BTreeMap::new(), root.path.join(FOLDER));
    for entry in WalkDir::new(&folder).follow_root_links(false).into_iter().filter(|_| folder.exists()) {
        let entry = entry.map_err(|error| Failure::new(format!("cannot read {}: {error}", folder.display())))?;
        if entry.file_type().is_file() && entry.path().extension().is_some_and(|ending| ending == "svg") {
            let inside = entry.path().strip_prefix(&root.path).unwrap_or(entry.path());
            let name = inside.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
            let bytes = fs::read(entry.path()).map_err(Failure::io("read", entry.path()))?;
            let facts = String::from_utf8_lossy(&bytes)
                .split_once(&mark(&name))
                .map(|(_, rest)| rest.chars().take(8).collect());
            found.insert(name, facts);
        }
    }
    Ok(found)
}

/// `None` if there is no ledger.
pub(super) fn read_ledger(root: &Root) -> Result<Option<Result<std::sync::Arc<Source>, Finding>>, Failure> {
    let path = root.path.join(FILE);
    match fs::read(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        read => Ok(Some(decode(&root.shown(FILE), &read.map_err(Failure::io("read", &path))?))),
    }
}

/// Writes the snapshot of a site that has passed. It refuses before it changes anything.
pub(crate) fn lock(root: &Root, site: &Site) -> Result<Result<Locked, Finding>, Failure> {
    let mut previous = Ledger::default();
    if let Some(Ok(source)) = read_ledger(root)? {
        match Ledger::parse(&source) {
            Ok(ledger) => previous = ledger,
            Err(Unreadable::Newer(error)) => return Ok(Err(Finding::new(&source, error))),
            Err(Unreadable::Damaged(_)) => {}
        }
    }
    let (ledger, on_disk, listed) = (Ledger::of(site), pictures_on_disk(root)?, pictures(&previous));
    let pages: BTreeMap<&str, _> = site.pages.iter().map(|built| (&*built.name, &built.page)).collect();
    let mut files = BTreeMap::new();
    for (path, (page, key, entry)) in pictures(&ledger) {
        if on_disk.get(&path) == Some(&None) && !listed.contains_key(&path) {
            let failure =
                Failure::new(format!("will not write over {}, which `yose lock` did not write", root.shown(&path)));
            return Err(failure.help("move that file, or give the figure another id"));
        }
        if let Some(link) =
            Path::new(&path).ancestors().find(|part| part.file_name().is_some() && root.path.join(part).is_symlink())
        {
            return Err(Failure::new(format!(
                "will not write through the link {}",
                root.shown(&link.to_string_lossy())
            )));
        }
        let marked = format!("{}{}</metadata>\n</svg>", mark(&path), facts_digest(entry));
        files.insert(path, pages[page].drawings[key].standalone_svg().replacen("</svg>", &marked, 1));
    }
    let mut locked = Locked::default();
    for (path, _) in on_disk.iter().filter(|(path, facts)| facts.is_some() && !files.contains_key(*path)) {
        let file = root.path.join(path);
        fs::remove_file(&file).map_err(Failure::io("remove", &file))?;
        // Only a folder that this leaves empty can be removed.
        let _ = file.ancestors().skip(1).take(path.matches('/').count()).try_for_each(fs::remove_dir);
        locked.removed += 1;
    }
    for (path, text) in files.into_iter().chain([(FILE.to_owned(), ledger.text())]) {
        locked.written += usize::from(replace(&root.path.join(path), &text)?);
    }
    Ok(Ok(locked))
}

/// Whole or not at all. False if the file already says this.
fn replace(path: &Path, text: &str) -> Result<bool, Failure> {
    if fs::read(path).is_ok_and(|old| old == text.as_bytes()) {
        return Ok(false);
    }
    let staged = path.with_file_name(format!(".yose-{}.tmp", std::process::id()));
    let written = fs::create_dir_all(staged.parent().unwrap_or(path))
        .and_then(|()| fs::File::create_new(&staged)?.write_all(text.as_bytes()))
        .and_then(|()| fs::rename(&staged, path));
    written.inspect_err(|_| _ = fs::remove_file(&staged)).map(|()| true).map_err(Failure::io("write", path))
}
