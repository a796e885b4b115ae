//! The pages of each series and each tag, as templates see them.
//!
//! A page goes by its index in the order in which the site's pages are listed.

use tera::Value;

use super::catalogue::Groups;
use super::grouping::Grouping;
use super::summary::Summary;
use crate::markup::url_path;
use crate::sorted_map::SortedMap;
use crate::sorting::Arrange;

/// The fields of a template's value, by name.
pub(super) type Fields = SortedMap<&'static str, Value>;

impl From<Fields> for Value {
    fn from(fields: Fields) -> Self {
        let mut map = tera::Map::default();
        for (name, value) in fields {
            map.insert(name.into(), value);
        }
        map.into()
    }
}

/// One series or one tag, with its pages.
pub(super) struct Shelf {
    pub(super) name: String,
    /// The URL at which its pages are listed. `None` if no page can go there, as when a file has its folder's name.
    url: Option<String>,
    /// The indices of its pages. A series has them in reading order.
    pub(super) members: Vec<usize>,
    /// From a page's index to its position in `members`.
    pub(super) places: SortedMap<usize, usize>,
    /// The members' summaries, as a template's list.
    pub(super) pages: Value,
}

/// All the series, or all the tags.
pub(super) struct Shelves {
    /// A series' *key* is its name. A tag's is its name in lower case, so tags that differ only in case share a shelf.
    pub(super) by_key: SortedMap<String, Shelf>,
    keys_by_url: SortedMap<String, String>,
    /// The URL at which the shelves are listed.
    pub(super) url: Option<String>,
}

impl Shelves {
    /// `grouping` chooses series or tags, and `groups` has the name and URL of each. `summaries` has one entry for each
    /// page, and `values` holds those summaries converted for templates.
    pub(super) fn new(grouping: Grouping, groups: &Groups, summaries: &[Summary], values: &[Value]) -> Self {
        let members_by_key = members_by_key(grouping, summaries);
        let mut by_key = SortedMap::new();
        let mut keys_by_url = SortedMap::new();
        for (key, group) in groups.by_key.iter() {
            let mut members = members_by_key.get(key).cloned().unwrap_or_default();
            if grouping == Grouping::Series {
                members.arrange_by_key(|&member| summaries[member].place_in_series());
            }
            let url = group.url.as_deref().map(url_path);
            if let Some(url) = &url {
                keys_by_url.insert(url.clone(), key.clone());
            }
            let places = members.iter().enumerate().map(|(place, &member)| (member, place)).collect();
            let pages = list_of(values, &members);
            by_key.insert(key.clone(), Shelf { name: group.name.clone(), url, members, places, pages });
        }
        Self { by_key, keys_by_url, url: groups.url.as_deref().map(url_path) }
    }

    /// The shelf whose pages are listed at this URL.
    pub(super) fn at(&self, url: &str) -> Option<&Shelf> {
        self.by_key.get(self.keys_by_url.get(url)?)
    }

    /// The fields of every shelf.
    pub(super) fn list(&self) -> Value {
        self.by_key.values().map(Shelf::fields).collect::<Vec<_>>().into()
    }
}

/// The indices of the pages in each series, or with each tag.
fn members_by_key(grouping: Grouping, summaries: &[Summary]) -> SortedMap<String, Vec<usize>> {
    let mut members: SortedMap<String, Vec<usize>> = SortedMap::new();
    for (page, summary) in summaries.iter().enumerate() {
        let names = match grouping {
            Grouping::Series => &summary.all_series,
            Grouping::Tags => &summary.tags,
        };
        for name in names {
            members.get_or_default(grouping.key(name)).push(page);
        }
    }
    members
}

impl Shelf {
    pub(super) fn fields(&self) -> Fields {
        Fields::from_iter([
            ("name", self.name.as_str().into()),
            ("url", self.url.clone().into()),
            ("count", self.members.len().into()),
            ("pages", self.pages.clone()),
        ])
    }
}

/// A template's list of the values at these indices.
pub(super) fn list_of(values: &[Value], indices: &[usize]) -> Value {
    indices.iter().map(|&index| values[index].clone()).collect::<Vec<_>>().into()
}
