//! The search index, in pieces, so that a search fetches only the tokens it asks for and the pages it shows.
//!
//! Each piece is JSON in a script, since a page opened from the disk may not fetch.

mod postings;
mod sections;
mod tokens;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use postings::{Postings, Shard};
use rayon::prelude::*;
use sections::{Section, sections};
use serde::Serialize;
use serde_json::json;
use tokens::tokens;

use super::SitePage;
use crate::essay::{Line, html_with_names};

/// A site has one shard of tokens for so many pages, and one more for so many bytes of them.
const PAGES_PER_SHARD: usize = 5;
const BYTES_PER_SHARD: usize = 1_000_000;

/// One file of the index.
#[derive(Clone, Copy)]
pub(super) enum Piece {
    /// Which shard has which tokens, and how many tokens each passage has.
    Contents,
    Tokens(usize),
    /// The text of the page at this place in the list of pages.
    Page(usize),
}

impl Piece {
    /// Which there are is known without reading the pages.
    pub(super) fn all(pages: &[Arc<SitePage>]) -> Vec<Self> {
        let mut pieces = vec![Self::Contents];
        pieces.extend((0..shard_count(pages.iter().map(Arc::as_ref))).map(Self::Tokens));
        pieces.extend((0..pages.len()).map(Self::Page));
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
        }
    }
}

fn shard_count<'p>(pages: impl ExactSizeIterator<Item = &'p SitePage>) -> usize {
    let page_count = pages.len();
    let bytes: usize = pages.map(|built| built.page.html.len()).sum();
    1 + page_count / PAGES_PER_SHARD + bytes / BYTES_PER_SHARD
}

#[derive(Serialize)]
struct IndexedPage {
    url: String,
    title: String,
    description: Option<String>,
    passages: Vec<Passage>,
}

#[derive(Serialize)]
struct Passage {
    anchor: String,
    heading: String,
    text: String,
    /// Other spellings of the games in it.
    games: BTreeSet<String>,
}

/// A passage's tokens.
struct Tokenized {
    /// With a space between each two.
    tokens: String,
    /// How many of them are its heading's, and how many there are in all.
    counts: [usize; 2],
}

pub(super) struct Index {
    pages: Vec<IndexedPage>,
    /// The counts of each passage of each page.
    counts: Vec<Vec<[usize; 2]>>,
    shards: Vec<Shard>,
}

impl Index {
    /// `link_names` gives the text for those links of a page that were written with none.
    pub(super) fn new(listed: &[&SitePage], link_names: impl Fn(&SitePage) -> Vec<Line> + Sync) -> Self {
        let pages: Vec<IndexedPage> =
            listed.par_iter().map(|built| IndexedPage::of(built, &link_names(built))).collect();
        let tokenized: Vec<Vec<Tokenized>> = pages.par_iter().map(IndexedPage::tokenized).collect();
        let mut postings = Postings::default();
        let mut counts = Vec::new();
        for passages in tokenized {
            counts.push(passages.iter().map(|passage| passage.counts).collect());
            for passage in passages {
                postings.add_passage(&passage.tokens);
            }
        }
        Self { pages, counts, shards: postings.into_shards(shard_count(listed.iter().copied())) }
    }

    pub(super) fn script(&self, piece: Piece) -> String {
        let data = match piece {
            Piece::Contents => {
                let firsts: Vec<&str> = self.shards.iter().map(|shard| shard[0].0.as_str()).collect();
                json!({ "firsts": firsts, "counts": self.counts }).to_string()
            }
            Piece::Tokens(shard) => to_json(self.shards.get(shard).unwrap_or(&Vec::new())),
            Piece::Page(page) => to_json(&self.pages[page]),
        };
        format!("window.yoseSearch(\"{}\", {data});\n", piece.name())
    }

    /// The text of every page in one file, for a theme whose own script searches that.
    pub(super) fn whole_script(&self) -> String {
        format!("window.yoseIndex = {};\n", to_json(&self.pages))
    }
}

fn to_json(data: &impl Serialize) -> String {
    serde_json::to_string(data).expect("strings and lists can always be written")
}

impl IndexedPage {
    fn of(built: &SitePage, link_names: &[Line]) -> Self {
        let games_by_anchor: BTreeMap<&str, &BTreeSet<String>> =
            built.page.passages.iter().map(|passage| (passage.anchor.as_str(), &passage.games)).collect();
        let html = html_with_names(&built.page.html, link_names);
        let mut passages = Vec::new();
        for Section { anchor, heading, text } in sections(&html) {
            let games = games_by_anchor.get(anchor.as_str()).map(|&games| games.clone()).unwrap_or_default();
            passages.push(Passage { anchor, heading, text, games });
        }
        let summary = &built.summary;
        Self {
            url: summary.url.clone(),
            title: summary.title.clone(),
            description: summary.description.clone(),
            passages,
        }
    }

    /// The first passage has the page's title for its heading, and starts with the description.
    fn tokenized(&self) -> Vec<Tokenized> {
        let mut tokenized = Vec::new();
        for (place, passage) in self.passages.iter().enumerate() {
            let mut all = tokens(if place == 0 { &self.title } else { &passage.heading });
            let in_heading = all.len();
            if place == 0 {
                all.extend(tokens(self.description.as_deref().unwrap_or_default()));
            }
            all.extend(tokens(&passage.text));
            for game in &passage.games {
                all.extend(tokens(game));
            }
            tokenized.push(Tokenized { tokens: all.join(" "), counts: [in_heading, all.len()] });
        }
        tokenized
    }
}
