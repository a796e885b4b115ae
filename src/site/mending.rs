//! What the preview shows while some essays have errors.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::outputs::Contents;
use super::{Site, SitePage};

impl Site {
    /// Replaces each page that has an error by its version in `last`, or else by a blank one.
    /// `None` if an error lies outside the essays, where it may spoil any page.
    pub(crate) fn mended(mut self, last: Option<&Self>) -> Option<Self> {
        let errors = self.findings.iter().filter(|finding| finding.diagnostic.is_error());
        let failing_files: BTreeSet<String> = errors.map(|finding| finding.origin().to_owned()).collect();
        if failing_files.is_empty() {
            return Some(self);
        }
        let is_failing = |built: &SitePage| failing_files.contains(&built.source.path);
        let failing_pages = self.pages.iter().filter(|built| is_failing(built)).count();
        if failing_pages < failing_files.len() {
            return None;
        }
        for built in self.pages.iter_mut().filter(|built| is_failing(built)) {
            *built = match last.and_then(|last| last.page_named(&built.name)) {
                Some(good) => Arc::clone(good),
                None => Arc::new(built.blank()),
            };
        }
        self.outputs.retain(|output| !matches!(output.contents, Contents::Page(_) | Contents::Figure { .. }));
        self.add_page_files();
        Some(self)
    }

    fn page_named(&self, name: &str) -> Option<&Arc<SitePage>> {
        self.pages.iter().find(|built| built.name == name)
    }
}
