//! A page in its place in a site, with a record of what it read from the rest of the site.

use std::sync::Arc;

use super::attachments::Answer;
use super::links::Promise;
use super::quotations::Quotations;
use super::summary::Summary;
use crate::diagnostic::Source;
use crate::essay::Page;

pub(crate) struct SitePage {
    /// Its essay's name in the site's folder `content`.
    pub(crate) name: String,
    pub(crate) source: Arc<Source>,
    pub(crate) is_draft: bool,
    /// From the top of the site, unescaped. It is empty for the top page.
    pub(crate) url: String,
    pub(crate) page: Page,
    /// What a template can know of it, such as its title and date.
    pub(super) summary: Summary,
    /// What its links within the site expect to find: a page, or an anchor or a figure on one.
    pub(super) promises: Vec<Promise>,
    /// Where each link that has no text leads. `None` if that is outside the site.
    pub(super) unnamed_links: Vec<Option<Promise>>,
    pub(super) links: Vec<Link>,
    /// Each file that it asked for, with what it got.
    pub(super) answers: Vec<Answer>,
    /// The results of other essays that it quoted.
    pub(super) quotations: Quotations,
    /// Whether the build was cancelled before the page was done. Nothing in such a page can be trusted.
    pub(super) is_cut_short: bool,
}

pub(super) struct Link {
    /// The address as the author wrote it.
    pub(super) written: String,
    /// The address in the page. `None` if the link is broken.
    pub(super) resolved: Option<String>,
}

impl SitePage {
    /// Whether it is the site's home page.
    pub(super) fn is_top(&self) -> bool {
        self.url.is_empty()
    }

    /// The URL of everything in the site that it links to or quotes.
    pub(super) fn mentioned_urls(&self) -> impl Iterator<Item = String> {
        let linked = self.promises.iter().map(|promise| promise.url.clone());
        linked.chain(self.quotations.urls())
    }
}
