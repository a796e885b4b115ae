//! Where each token of a site occurs. A *token* is a word, a number or a sign. Its *place* is the number of tokens
//! before it, so a phrase is a run of places.

use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};

use super::tokens::{plain, tokens};
use crate::sorting::Arrange;

/// The digits in which places are written.
const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/// Numbers are written in this base. The digit d is `DIGITS[d]` if it ends its number, and `DIGITS[BASE + d]` if more
/// digits follow. So numbers need nothing between them.
const BASE: usize = 32;

#[derive(Default)]
pub(super) struct Postings {
    by_token: FxHashMap<String, Places>,
    /// The place that the next token will get.
    next_place: usize,
}

/// The places of one token.
struct Places {
    first: usize,
    /// The distance from each place to the next, in `DIGITS`.
    steps: String,
    last: usize,
}

/// How many tokens a *passage* has. That is a section of a page.
pub(super) struct PassageLength {
    in_heading: usize,
    in_all: usize,
}

impl Serialize for PassageLength {
    /// As a bare pair, since every search loads all of them.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.in_heading, self.in_all].serialize(serializer)
    }
}

/// Some tokens in order, which make one file.
#[derive(Default, Serialize)]
#[serde(transparent)]
pub(super) struct Shard {
    /// Each token, with the steps that lead from place 0 through all of its places.
    entries: Vec<(String, String)>,
    /// The total length of the strings in `entries`, in bytes.
    #[serde(skip)]
    size: usize,
}

impl Shard {
    pub(super) fn first_token(&self) -> &str {
        self.entries.first().map_or("", |(token, _)| token)
    }
}

impl Postings {
    pub(super) fn add_passage(&mut self, heading: &str, body: &[&str]) -> PassageLength {
        let start = self.next_place;
        self.add_text(heading);
        let in_heading = self.next_place - start;
        for text in body {
            self.add_text(text);
        }
        let in_all = self.next_place - start;
        // One place is left empty, so that no phrase runs on into the next passage.
        self.next_place += 1;
        PassageLength { in_heading, in_all }
    }

    fn add_text(&mut self, text: &str) {
        // `plain` puts the text in lower case, drops its accents and spells the signs of games in ASCII.
        for token in tokens(&plain(text)) {
            match self.by_token.get_mut(token) {
                Some(places) => places.add(self.next_place),
                None => {
                    self.by_token.insert(token.to_owned(), Places::new(self.next_place));
                }
            }
            self.next_place += 1;
        }
    }

    /// Adds the tokens of passages that follow these.
    pub(super) fn append(&mut self, later: Self) {
        for (token, mut later_places) in later.by_token {
            later_places.first += self.next_place;
            later_places.last += self.next_place;
            match self.by_token.get_mut(&token) {
                Some(places) => places.append(&later_places),
                None => {
                    self.by_token.insert(token, later_places);
                }
            }
        }
        self.next_place += later.next_place;
    }

    /// Sorts the tokens as JavaScript compares strings, and cuts the list into at most `most` shards.
    /// `most` must be 2 or more.
    pub(super) fn into_shards(self, most: usize) -> Vec<Shard> {
        let mut entries: Vec<_> = self.by_token.into_iter().map(|(token, places)| (token, places.written())).collect();
        entries.arrange_by(|(a, _), (b, _)| a.encode_utf16().cmp(b.encode_utf16()));
        let total_size: usize = entries.iter().map(|(token, steps)| token.len() + steps.len()).sum();
        let most_pairs = most / 2;
        let capacity = total_size.div_ceil(most_pairs);
        // A new shard is begun only when a token does not fit in the current shard. So each pair of neighbouring shards
        // holds more than `capacity`, and the tokens run out before they can fill `most_pairs` pairs.
        let mut shards: Vec<Shard> = Vec::new();
        for (token, steps) in entries {
            let size = token.len() + steps.len();
            match shards.last_mut() {
                Some(shard) if shard.size + size <= capacity => {
                    shard.entries.push((token, steps));
                    shard.size += size;
                }
                // A token that is too common for any shard has one to itself.
                _ => shards.push(Shard { entries: vec![(token, steps)], size }),
            }
        }
        shards
    }
}

impl Places {
    fn new(place: usize) -> Self {
        Self { first: place, steps: String::new(), last: place }
    }

    fn add(&mut self, place: usize) {
        write_number(&mut self.steps, place - self.last);
        self.last = place;
    }

    fn append(&mut self, later: &Self) {
        self.add(later.first);
        self.steps += &later.steps;
        self.last = later.last;
    }

    /// The first place, and then the steps.
    fn written(&self) -> String {
        let mut written = String::new();
        write_number(&mut written, self.first);
        written + &self.steps
    }
}

/// The lowest digit comes first.
fn write_number(out: &mut String, mut number: usize) {
    while number >= BASE {
        out.push(char::from(DIGITS[BASE + number % BASE]));
        number /= BASE;
    }
    out.push(char::from(DIGITS[number]));
}
