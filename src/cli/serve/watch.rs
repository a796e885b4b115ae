//! Waits until a source of the site has changed.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use crate::site::{Failure, SOURCE_FOLDERS, is_litter};

/// One save is several events. They count as one if no gap between them is longer than this.
const QUIET: Duration = Duration::from_millis(12);

pub(super) struct Watch {
    root: PathBuf,
    /// Where the sources that are links lead.
    linked: BTreeSet<PathBuf>,
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
}

fn failure(error: notify::Error) -> Failure {
    Failure::new(format!("cannot watch the site for changes: {error}"))
}

impl Watch {
    pub(super) fn new(site: &Path) -> Result<Self, Failure> {
        let (sender, events) = channel();
        let root = site.canonicalize().map_err(Failure::io("find", site))?;
        let mut watch = Self {
            root,
            linked: BTreeSet::new(),
            watcher: notify::recommended_watcher(sender).map_err(failure)?,
            events,
        };
        watch.watcher.watch(&watch.root, RecursiveMode::NonRecursive).map_err(failure)?;
        for folder in SOURCE_FOLDERS.map(|name| watch.root.join(name)).iter().filter(|folder| folder.is_dir()) {
            watch.watcher.watch(folder, RecursiveMode::Recursive).map_err(failure)?;
        }
        Ok(watch)
    }

    /// A file is watched through its folder, since many editors save by renaming.
    pub(super) fn also(&mut self, linked: &[PathBuf]) {
        for target in linked.iter().filter(|&target| self.linked.insert(target.clone())) {
            let _ = match target.parent().filter(|_| !target.is_dir()) {
                Some(folder)
                    if folder == self.root
                        || SOURCE_FOLDERS.iter().any(|name| folder.starts_with(self.root.join(name))) =>
                {
                    Ok(())
                }
                Some(folder) => self.watcher.watch(folder, RecursiveMode::NonRecursive),
                None => self.watcher.watch(target, RecursiveMode::Recursive),
            };
        }
    }

    pub(super) fn wait(&mut self) -> Result<(), Failure> {
        let mut has_changed = false;
        loop {
            let event = if has_changed { self.events.recv_timeout(QUIET).ok() } else { self.events.recv().ok() };
            match event {
                None if has_changed => return Ok(()),
                None => return Err(Failure::new("the watch on the site has ended")),
                Some(Err(error)) => return Err(failure(error)),
                // Reading the sources fires events too.
                Some(Ok(event)) if event.kind.is_access() => {}
                Some(Ok(event)) => {
                    has_changed |= event.need_rescan() || event.paths.iter().any(|path| self.is_source(path));
                    let is_top_folder = |path: &&PathBuf| {
                        SOURCE_FOLDERS.iter().any(|name| **path == self.root.join(name)) && path.is_dir()
                    };
                    // One that has gone again needs no watch.
                    let _ = event
                        .paths
                        .iter()
                        .find(is_top_folder)
                        .map(|folder| self.watcher.watch(folder, RecursiveMode::Recursive));
                }
            }
        }
    }

    fn is_source(&self, path: &Path) -> bool {
        let parts: Vec<_> =
            path.strip_prefix(&self.root).unwrap_or(path).iter().map(|part| part.to_string_lossy()).collect();
        let top = parts.first().map_or("", |top| top);
        let is_read = SOURCE_FOLDERS.contains(&top)
            || top == "yose.toml"
            || self.linked.iter().any(|target| path.starts_with(target));
        is_read && !parts.iter().any(|part| is_litter(part, top == "static"))
    }
}
