//! The search index. It is cut into pieces, so a search fetches only the tokens it asks for and the pages it shows.
//!
//! A *token* is a word, a number or a sign. A *passage* is a section of a page. A *shard* holds a range of the site's
//! tokens in alphabetical order, with the places where each occurs. `static/search.js` reads all this.
//!
//! Each piece is JSON inside a script, since a page that is opened from the disk may load scripts, but may not fetch.

mod formulas;
mod markup;
mod passages;
mod postings;
mod sections;
mod tokens;

use std::collections::BTreeMap;

use passages::PageText;
use postings::{PassageLength, Postings, Shard};
use serde::Serialize;

use super::SitePage;
use crate::essay::Line;
use crate::parallel;

/// A site is allowed one shard for so many bytes of its essays. It fills about half of the shards that it is allowed.
const SOURCE_BYTES_PER_SHARD: usize = 8_000;
/// The text of an essay longer than this is also kept in parts, so that ten results need not fetch ten long pages.
const SOURCE_BYTES_PER_PART: usize = 16_000;

/// A thread indexes this many pages at a time.
const PAGES_PER_RUN: usize = 16;

/// One file of the index.
#[derive(Clone, Copy)]
pub(super) enum Piece {
    /// Which shard has which tokens, and how many tokens each passage has.
    Contents,
    /// The shard with this number.
    Tokens(usize),
    /// The text of the page at this place in the list of pages.
    Page(usize),
    /// Some of the passages of a long page.
    Part { page: usize, part: usize },
}

impl Piece {
    /// Every piece that a site with these pages may need. They are known without making the index.
    pub(super) fn all(site_pages: &[&SitePage]) -> Vec<Self> {
        let mut pieces = vec![Self::Contents];
        pieces.extend((0..most_shards(site_pages)).map(Self::Tokens));
        for (page, site_page) in site_pages.iter().enumerate() {
            pieces.push(Self::Page(page));
            pieces.extend((0..part_count(site_page)).map(|part| Self::Part { page, part }));
        }
        pieces
    }

    pub(super) fn path(self) -> String {
        format!("yose-search/{}.js", self.name())
    }

    fn name(self) -> String {
        match self {
            Self::Contents => "contents".to_owned(),
            Self::Tokens(shard) => format!("tokens-{shard}"),
            Self::Page(page) => format!("page-{page}"),
            Self::Part { page, part } => format!("page-{page}-{part}"),
        }
    }
}

fn most_shards(site_pages: &[&SitePage]) -> usize {
    let bytes: usize = site_pages.iter().map(|site_page| site_page.source.text.len()).sum();
    // `Postings::into_shards` needs room for two.
    2 + bytes / SOURCE_BYTES_PER_SHARD
}

/// How many parts the page's text is cut into. It is 0 for a page that is short enough to be fetched whole.
fn part_count(site_page: &SitePage) -> usize {
    let bytes = site_page.source.text.len();
    if bytes > SOURCE_BYTES_PER_PART { bytes.div_ceil(SOURCE_BYTES_PER_PART) } else { 0 }
}

pub(super) struct Index {
    pages: Vec<IndexedPage>,
    shards: Vec<Shard>,
}

struct IndexedPage {
    /// Its text, as JSON.
    whole: String,
    /// The JSON of each part, if the page is long.
    parts: Vec<String>,
    /// The part that each passage is in, if the page is long.
    part_numbers: Vec<usize>,
    /// How many tokens each passage has.
    lengths: Vec<PassageLength>,
}

/// The piece that a search loads first.
#[derive(Serialize)]
struct Contents<'i> {
    /// The first token of each shard.
    firsts: Vec<&'i str>,
    /// The length of each passage of each page.
    counts: Vec<&'i [PassageLength]>,
    /// For each long page, the part that each of its passages is in.
    parts: BTreeMap<usize, &'i [usize]>,
}

impl Index {
    /// `link_names` gives the text for those links of a page that were written with none.
    pub(super) fn new(site_pages: &[&SitePage], link_names: impl Fn(&SitePage) -> Vec<Line> + Sync) -> Self {
        let batches: Vec<&[&SitePage]> = site_pages.chunks(PAGES_PER_RUN).collect();
        let runs = parallel::map(&batches, |batch| {
            let mut run = Run::default();
            for site_page in *batch {
                run.add(&PageText::new(site_page, &link_names(site_page)), part_count(site_page));
            }
            run
        });
        let joined = runs.into_iter().fold(Run::default(), Run::followed_by);
        Self { pages: joined.pages, shards: joined.postings.into_shards(most_shards(site_pages)) }
    }

    /// Whether a search may ask for the piece. That is false only for a shard that the site turned out not to need.
    pub(super) fn uses(&self, piece: Piece) -> bool {
        match piece {
            Piece::Tokens(number) => number < self.shards.len(),
            _ => true,
        }
    }

    /// The text of the piece's file, which hands its JSON to the search.
    pub(super) fn script(&self, piece: Piece) -> String {
        let call = |json: &str| format!("window.yoseSearch(\"{}\", {json});\n", piece.name());
        match piece {
            Piece::Contents => call(&to_json(&self.contents())),
            Piece::Tokens(number) => call(&to_json(self.shards.get(number).unwrap_or(&Shard::default()))),
            Piece::Page(page) => call(&self.pages[page].whole),
            Piece::Part { page, part } => call(&self.pages[page].parts[part]),
        }
    }

    fn contents(&self) -> Contents<'_> {
        let mut counts = Vec::new();
        let mut parts = BTreeMap::new();
        for (place, page) in self.pages.iter().enumerate() {
            counts.push(page.lengths.as_slice());
            if !page.parts.is_empty() {
                parts.insert(place, page.part_numbers.as_slice());
            }
        }
        Contents { firsts: self.shards.iter().map(Shard::first_token).collect(), counts, parts }
    }

    /// The text of every page in one file, for a theme whose own script searches that.
    pub(super) fn whole_script(&self) -> String {
        let mut script = "window.yoseIndex = [".to_owned();
        for (place, page) in self.pages.iter().enumerate() {
            if place > 0 {
                script.push(',');
            }
            script += &page.whole;
        }
        script + "];\n"
    }
}

/// The index of some consecutive pages. Each thread makes such runs, which are then joined.
#[derive(Default)]
struct Run {
    pages: Vec<IndexedPage>,
    /// The places where each token occurs.
    postings: Postings,
}

impl Run {
    fn add(&mut self, text: &PageText<'_>, part_count: usize) {
        let part_numbers = text.part_numbers(part_count);
        let parts = (0..part_count).map(|part| to_json(&text.part(part, &part_numbers))).collect();
        let lengths = text.add_tokens_to(&mut self.postings);
        self.pages.push(IndexedPage { whole: to_json(text), parts, part_numbers, lengths });
    }

    fn followed_by(mut self, later: Self) -> Self {
        self.pages.extend(later.pages);
        self.postings.append(later.postings);
        self
    }
}

fn to_json(data: &impl Serialize) -> String {
    serde_json::to_string(data).expect("strings and lists can always be written")
}
