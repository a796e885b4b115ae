//! How a site's pages stand to one another, as templates see it.
//!
//! Each summary and each list is made into a template's value once, and then shared. So the work for a page does not
//! grow with the length of its series. A page is known by its index in `Navigation::summaries`.
//!
//! A *shelf* is one series or one tag, with its pages. Templates call a shelf a *group*.
//! A *listing* is a page that yose makes to show one shelf, or all the series, or all the tags.

use tera::Value;

use super::catalogue::Catalogue;
use super::grouping::{Grouping, Listing};
use super::shelves::{Fields, Shelf, Shelves, list_of};
use super::summary::Summary;
use crate::sorted_map::SortedMap;
use crate::sorting::Arrange;

pub(super) struct Navigation {
    /// Every page but the site's home page, in the order in which they are listed.
    summaries: Vec<Summary>,
    /// Each of those summaries as a template's value.
    values: Vec<Value>,
    /// The index of the page at each URL.
    by_url: SortedMap<String, usize>,
    series: Shelves,
    tags: Shelves,
    /// For each page, those that link to it or quote it.
    cited_by: Vec<Vec<usize>>,
}

/// One page links to another or quotes it. Both are URLs, as summaries have them.
pub(super) struct Mention<'s> {
    pub(super) from: &'s str,
    pub(super) to: &'s str,
}

impl Navigation {
    pub(super) fn new(mut summaries: Vec<Summary>, catalogue: &Catalogue, mentions: &[Mention<'_>]) -> Self {
        summaries.arrange_by_key(Summary::rank);
        let values: Vec<Value> = summaries.iter().map(Value::from_serializable).collect();
        let by_url = summaries.iter().enumerate().map(|(page, summary)| (summary.url.clone(), page)).collect();
        let cited_by = citing_pages(summaries.len(), &by_url, mentions);
        let series = Shelves::new(Grouping::Series, &catalogue.series, &summaries, &values);
        let tags = Shelves::new(Grouping::Tags, &catalogue.tags, &summaries, &values);
        Self { summaries, values, by_url, series, tags, cited_by }
    }

    /// The fields that the variable `site` has beside the settings.
    pub(super) fn site_fields(&self) -> Fields {
        Fields::from_iter([
            ("pages", self.values.clone().into()),
            ("series", self.series.list()),
            ("series_url", self.series.url.clone().into()),
            ("tags", self.tags.list()),
            ("tags_url", self.tags.url.clone().into()),
        ])
    }

    /// The fields that a template's variable `page` has beside its own text.
    pub(super) fn page_fields(&self, summary: &Summary, is_folder: bool) -> Fields {
        // The home page and the pages that yose makes are not among the summaries, and so have no index.
        let index = self.by_url.get(&summary.url).copied();
        let memberships = index.map_or(Vec::new(), |index| self.memberships(index, summary));
        let neighbour_in_first_series = |field: &str| match memberships.first() {
            Some(membership) => membership[field].clone(),
            None => Value::none(),
        };
        // A page may be in several series, and `summary.series` names the first.
        let first_series = summary.series.as_ref().and_then(|name| self.series.by_key.get(name));
        let cited_by: &[usize] = index.map_or(&[], |index| &self.cited_by[index]);
        let children = if is_folder { self.pages_under(&summary.url) } else { Vec::new() };
        let own_shelf = index.and_then(|index| self.shelf_at_url_of(index));
        Fields::from_iter([
            // The pages of its first series, and its two neighbours there.
            ("parts", self.pages_on(first_series)),
            ("previous", neighbour_in_first_series("previous")),
            ("next", neighbour_in_first_series("next")),
            // All its series, its tags, and the pages that mention it.
            ("memberships", memberships.into()),
            ("tag_pages", self.tags_of(summary)),
            ("cited_by", self.pages(cited_by)),
            // For a folder's page, the pages under it: all of them, then by series, then those in no series.
            ("children", self.pages(&children)),
            ("groups", self.grouped_by_series(&children)),
            ("ungrouped", self.in_no_series(&children)),
            // For an essay that replaces a shelf's listing, the pages on that shelf.
            ("members", self.pages_on(own_shelf)),
        ])
    }

    pub(super) fn listing_title(&self, listing: &Listing) -> &str {
        match self.listed_shelf(listing) {
            Some(shelf) => &shelf.name,
            None => listing.grouping.title(),
        }
    }

    /// The variables of a listing's template. It is given either one `group`, or all the `groups`.
    pub(super) fn listing_fields(&self, listing: &Listing) -> Fields {
        let shelf = self.listed_shelf(listing);
        Fields::from_iter([
            ("is_series", (listing.grouping == Grouping::Series).into()),
            ("group", shelf.map(Shelf::fields).into()),
            ("groups", if shelf.is_none() { self.shelves(listing.grouping).list() } else { Value::none() }),
        ])
    }

    fn shelves(&self, grouping: Grouping) -> &Shelves {
        match grouping {
            Grouping::Series => &self.series,
            Grouping::Tags => &self.tags,
        }
    }

    /// `None` for a listing of all the series, or of all the tags.
    fn listed_shelf(&self, listing: &Listing) -> Option<&Shelf> {
        self.shelves(listing.grouping).by_key.get(listing.key.as_ref()?)
    }

    /// An essay at the URL of a series or a tag replaces that shelf's listing. This gives the shelf for such an essay.
    fn shelf_at_url_of(&self, page: usize) -> Option<&Shelf> {
        let url = &self.summaries[page].url;
        self.series.at(url).or(self.tags.at(url))
    }

    /// A list of these pages' summaries.
    fn pages(&self, pages: &[usize]) -> Value {
        list_of(&self.values, pages)
    }

    /// With no shelf, the list is empty.
    fn pages_on(&self, shelf: Option<&Shelf>) -> Value {
        match shelf {
            Some(shelf) => shelf.pages.clone(),
            None => self.pages(&[]),
        }
    }

    fn tags_of(&self, summary: &Summary) -> Value {
        let shelves = summary.tags.iter().filter_map(|name| self.tags.by_key.get(&Grouping::Tags.key(name)));
        shelves.map(Shelf::fields).collect::<Vec<_>>().into()
    }

    /// Each series that the page is in, with the page's number and its neighbours there.
    fn memberships(&self, page: usize, summary: &Summary) -> Vec<Fields> {
        let mut memberships = Vec::new();
        for name in &summary.all_series {
            let Some(shelf) = self.series.by_key.get(name) else { continue };
            let Some(&place_in_series) = shelf.places.get(&page) else { continue };
            let summary_at = |place: usize| shelf.members.get(place).map(|&page| self.values[page].clone());
            let mut fields = shelf.fields();
            fields.insert("number", (place_in_series + 1).into());
            fields.insert("previous", place_in_series.checked_sub(1).and_then(summary_at).into());
            fields.insert("next", summary_at(place_in_series + 1).into());
            memberships.push(fields);
        }
        memberships
    }

    /// The pages in a folder, at any depth, without the folder's own.
    fn pages_under(&self, folder: &str) -> Vec<usize> {
        let mut pages = Vec::new();
        // URLs are sorted, so those in the folder come together, from the folder's own on.
        for (url, &page) in self.by_url.iter_from(folder.to_owned()) {
            if !url.starts_with(folder) {
                break;
            }
            if url != folder {
                pages.push(page);
            }
        }
        pages.arrange();
        pages
    }

    fn in_no_series(&self, pages: &[usize]) -> Value {
        let alone: Vec<usize> = pages.iter().copied().filter(|&page| self.summaries[page].series.is_none()).collect();
        self.pages(&alone)
    }

    /// Sorts these pages into their series. The series come in the order in which they are first met.
    fn grouped_by_series(&self, pages: &[usize]) -> Value {
        let mut names = Vec::new();
        let mut members_by_name: SortedMap<&str, Vec<usize>> = SortedMap::new();
        for &page in pages {
            for name in &self.summaries[page].all_series {
                if !members_by_name.contains_key(name.as_str()) {
                    names.push(name);
                }
                members_by_name.get_or_default(name).push(page);
            }
        }
        let mut groups = Vec::new();
        for name in names {
            let Some(shelf) = self.series.by_key.get(name) else { continue };
            let mut members = members_by_name[name.as_str()].clone();
            // They go in the series' reading order.
            members.arrange_by_key(|member| shelf.places.get(member));
            let mut fields = shelf.fields();
            fields.insert("pages", self.pages(&members));
            groups.push(fields);
        }
        groups.into()
    }
}

/// For each of the pages, those that mention it, in order.
fn citing_pages(page_count: usize, by_url: &SortedMap<String, usize>, mentions: &[Mention<'_>]) -> Vec<Vec<usize>> {
    let mut cited_by = vec![Vec::new(); page_count];
    for mention in mentions {
        // A page does not cite itself, nor does a folder's page cite the pages that it lists.
        let is_itself_or_under_it = mention.to.starts_with(mention.from);
        if is_itself_or_under_it {
            continue;
        }
        if let (Some(&from), Some(&to)) = (by_url.get(mention.from), by_url.get(mention.to)) {
            cited_by[to].push(from);
        }
    }
    for citing in &mut cited_by {
        citing.arrange();
        citing.dedup();
    }
    cited_by
}
