//! A site's series and tags, and the addresses of the pages that list them.

use std::collections::BTreeSet;

use super::clashes::Occupied;
use super::grouping::{Grouping, Listing};
use super::outputs::{Contents, Output};
use crate::essay::FrontMatter;
use crate::sorted_map::SortedMap;

/// This keeps a folder's name well within any file system's limit.
const MAX_SLUG_CHARACTERS: usize = 50;

/// One series, or one tag.
pub(super) struct Group {
    pub(super) name: String,
    /// The URL of its page. `None` if no page can go there, as when the site has a file with the name of its folder.
    pub(super) url: Option<String>,
}

/// All the series, or all the tags.
#[derive(Default)]
pub(super) struct Groups {
    /// A series' key is its name. A tag's is its name in lower case, so tags that differ only in case are one.
    pub(super) by_key: SortedMap<String, Group>,
    /// The URL of the page that lists them.
    pub(super) url: Option<String>,
}

#[derive(Default)]
pub(super) struct Catalogue {
    pub(super) series: Groups,
    pub(super) tags: Groups,
}

impl Catalogue {
    /// Also adds the pages that list the groups to `outputs`, wherever the site has no page of its own.
    /// `occupied` holds the paths that are taken, and gains those of the new pages.
    pub(super) fn new(essays: &[&FrontMatter], occupied: &mut Occupied, outputs: &mut Vec<Output>) -> Self {
        let series = essays.iter().flat_map(|settings| &settings.series);
        let tags = essays.iter().flat_map(|settings| &settings.filing.tags);
        Self {
            series: Groups::new(Grouping::Series, series, occupied, outputs),
            tags: Groups::new(Grouping::Tags, tags, occupied, outputs),
        }
    }
}

impl Groups {
    fn new<'n>(
        grouping: Grouping,
        names: impl Iterator<Item = &'n String>,
        occupied: &mut Occupied,
        outputs: &mut Vec<Output>,
    ) -> Self {
        let mut by_key = SortedMap::new();
        for name in names {
            by_key.get_or_insert_with(grouping.key(name), || Group { name: name.clone(), url: None });
        }
        if by_key.is_empty() {
            return Self::default();
        }
        let folder = grouping.title().to_lowercase();
        let mut slugs = Slugs::default();
        for (key, group) in by_key.iter_mut() {
            let url = format!("{folder}/{}/", slugs.fresh(&group.name));
            let list_of_essays = Listing { grouping, key: Some(key.clone()) };
            group.url = add_listing(list_of_essays, url, occupied, outputs);
        }
        let list_of_groups = Listing { grouping, key: None };
        let url = add_listing(list_of_groups, format!("{folder}/"), occupied, outputs);
        Self { by_key, url }
    }
}

/// Puts the listing at the URL, if that is free. Gives the URL back if a page is now there, and otherwise `None`.
fn add_listing(listing: Listing, url: String, occupied: &mut Occupied, outputs: &mut Vec<Output>) -> Option<String> {
    let path = format!("{url}index.html");
    if occupied.add_if_free(&path) {
        outputs.push(Output { path, contents: Contents::Listing(listing), origin: format!("the list at {url}") });
        return Some(url);
    }
    // A page of the site's own at that URL serves as the listing.
    // Otherwise a file has the name of a folder in `path`, or a folder has the name of the page's file.
    if occupied.has_file(&path) { Some(url) } else { None }
}

/// Gives out slugs, which are names in a form fit for a URL. No two are the same.
#[derive(Default)]
struct Slugs {
    taken: BTreeSet<String>,
    /// For each slug that was wanted twice, the last number that was put after it.
    last_numbers: SortedMap<String, usize>,
}

impl Slugs {
    /// The name's slug, with a number after it if that is taken.
    fn fresh(&mut self, name: &str) -> String {
        let wanted = slug_of(name);
        let mut slug = wanted.clone();
        while self.taken.contains(&slug) {
            let number = self.last_numbers.get_or_insert_with(wanted.clone(), || 1);
            *number += 1;
            slug = format!("{wanted}-{number}");
        }
        self.taken.insert(slug.clone());
        slug
    }
}

/// The name's letters and digits in lower case, with hyphens between its words.
fn slug_of(name: &str) -> String {
    let without_apostrophes = name.to_lowercase().replace(['\'', '’'], "");
    let short: String = without_apostrophes.chars().take(MAX_SLUG_CHARACTERS).collect();
    let words: Vec<&str> = short.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "other".to_owned() } else { words.join("-") }
}
