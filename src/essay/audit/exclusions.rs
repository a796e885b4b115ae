//! Finds the numbers in prose that are not results: dates, labels and references.
//!
//! The *audit* lists the numbers that an author only typed, since nothing checks them. It leaves out those found here.
//!
//! A number wrongly listed costs a glance, and one wrongly left out may be published false. So in doubt it is listed.
//!
//! A *token* is a word, a numeral such as `3.1`, or a single mark, and its *place* is its index. Beyond either end of
//! the text, tokens are empty. `tokens.skipping(place, "of")` steps over an "of" if one stands at that place.
//! `let [a, b] = tokens.row(place)` takes as many tokens as the pattern has names, starting at that place.
//!
//! Functions such as `year` and `citation` each look for one kind of phrase that starts at a given place. They give the
//! phrase's length in tokens, or `None` if no such phrase starts there.

use std::ops::Range;

use super::tokens::{Tokens, UNITS, is_among, is_digit};
use crate::lang::number_words;

const EARLIEST_YEAR: u32 = 1500;
const LATEST_YEAR: u32 = 2099;

const MONTHS: &str = "January February March April May June July August September October November December \
    Jan Feb Mar Apr Jun Jul Aug Sep Sept Oct Nov Dec";

/// What a number can be the label of.
const NUMBERED: &str = "figure fig diagram dia diag table section sec chapter ch part page p theorem thm lemma \
    proposition corollary conjecture definition example remark equation eq exercise problem appendix footnote \
    volume vol edition version isbn § region regions figs figures diagrams dias tables sections chapters pages pp \
    theorems lemmas examples equations eqs exercises problems";

/// Those of them that a full stop may follow without ending the sentence.
const ABBREVIATIONS: &str = "fig figs dia dias diag sec ch p pp thm eq eqs vol";

const DETERMINERS: &str = "the a an this that each every its for per";

/// After one of these, four digits are a year.
const BEFORE_YEARS: &str = "in since until circa year early late spring summer autumn winter ©";

/// What may come before an item of a list that runs on within a line.
const BETWEEN_ITEMS: &str = ": ; , . and or";

/// What kind of block a text is.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Context {
    #[default]
    Prose,
    /// It may start with the number of its section.
    Heading,
}

/// The parts of a text whose numbers are not listed.
pub(super) fn labels_and_dates(text: &str, context: Context) -> Vec<Range<usize>> {
    let tokens = Tokens::of(text);
    let mut parts = addresses(text);
    for place in 0..tokens.ranges.len() {
        let length = date_in_digits(&tokens, place)
            .or_else(|| date_in_words(&tokens, place))
            .or_else(|| year(&tokens, place))
            .or_else(|| reference(&tokens, place))
            .or_else(|| citation(&tokens, place))
            .or_else(|| item_marker(&tokens, place))
            .or_else(|| section_number(&tokens, place, context));
        if let Some(length) = length {
            let last = place + length - 1;
            parts.push(tokens.ranges[place].start..tokens.ranges[last].end);
        }
    }
    parts
}

/// The words that are web addresses, DOIs and the like.
fn addresses(text: &str) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    let mut start = 0;
    for word in text.split_inclusive(char::is_whitespace) {
        let lower = word.to_ascii_lowercase();
        if ["://", "www.", "doi:", "arxiv:"].iter().any(|sign| lower.contains(sign)) {
            found.push(start..start + word.len());
        }
        start += word.len();
    }
    found
}

/// Whether it is a whole number from `least` to `most`.
fn is_within(token: &str, least: u32, most: u32) -> bool {
    token.parse().is_ok_and(|number: u32| least <= number && number <= most)
}

fn is_year(token: &str) -> bool {
    is_within(token, EARLIEST_YEAR, LATEST_YEAR)
}

fn is_day(token: &str) -> bool {
    let digits = ["st", "nd", "rd", "th"].iter().find_map(|ending| token.strip_suffix(ending));
    is_within(digits.unwrap_or(token), 1, 31)
}

/// It must have its capital, since "may" and "march" are other words.
fn is_month(token: &str) -> bool {
    MONTHS.split(' ').any(|month| month == token)
}

/// `2026-03-31`, `31/3/2026` or `31.3.2026`.
fn date_in_digits(tokens: &Tokens<'_>, place: usize) -> Option<usize> {
    let [first, mark, second, other_mark, third] = tokens.row(place);
    if ["-", "/"].contains(&mark) && mark == other_mark && is_date(&[first, second, third]) {
        // Three numbers, and the two marks between them.
        return Some(5);
    }
    // With full stops it is all one token.
    let parts: Vec<&str> = first.split('.').collect();
    is_date(&parts).then_some(1)
}

/// Whether these are three numbers, with the year first or last. The month's number is tested as if it were a day's.
fn is_date(parts: &[&str]) -> bool {
    let [first, second, third] = parts else { return false };
    let has_year_first = is_year(first) && is_day(third);
    let has_year_last = is_day(first) && is_year(third);
    is_day(second) && (has_year_first || has_year_last)
}

/// "March 31", "March 31, 2026", "March 2026", or the day of "31st of March".
fn date_in_words(tokens: &Tokens<'_>, place: usize) -> Option<usize> {
    let first = tokens.at(place);
    let month_place = tokens.skipping(place + 1, "of");
    if is_day(first) && is_month(tokens.at(month_place)) {
        // Only the day is taken. The month and any year are found from the month's own place.
        return Some(1);
    }
    if !is_month(first) {
        return None;
    }
    let mut next = place + 1;
    let is_abbreviated = first.len() <= "Sept".len() && !["May", "June", "July"].contains(&first);
    if is_abbreviated {
        next = tokens.skipping(next, ".");
    }
    // The number is no day if it counts something, as in "March 3 points".
    let has_day = is_day(tokens.at(next)) && !tokens.shows_quantity(next + 1);
    if has_day {
        next += 1;
    }
    let year_place = tokens.skipping(next, ",");
    if is_year(tokens.at(year_place)) {
        return Some(year_place + 1 - place);
    }
    has_day.then_some(next - place)
}

/// "In 1976", "Conway (1976)" or "the 1970s", and a span of years that starts so.
fn year(tokens: &Tokens<'_>, place: usize) -> Option<usize> {
    let [first, dash, last] = tokens.row(place);
    let is_decade = first.strip_suffix('s').is_some_and(is_year);
    if is_decade {
        return Some(1);
    }
    if !is_year(first) {
        return None;
    }
    // The last year may be cut short, as in "1976–82".
    let is_span = is_dash(dash) && is_within(last, 0, LATEST_YEAR);
    let length = if is_span { 3 } else { 1 };
    let after = tokens.at(place + length);
    // As in "in 2000 trials". Shorter words, such as "is" and "was", are no plurals.
    let is_plural_noun = after.len() > 3 && after.ends_with('s') && after.starts_with(char::is_lowercase);
    let counts_something = is_plural_noun || tokens.shows_quantity(place + length);
    let is_dated = is_among(tokens.before(place), BEFORE_YEARS) && !counts_something;
    let is_cited = follows_author(tokens, place) && [")", "]", ";", ",", ".", ""].contains(&after);
    (is_dated || is_cited).then_some(length)
}

/// Whether a name comes before this place, as in "Conway 1976", "Conway, 1976" or "Conway et al. (1976)".
fn follows_author(tokens: &Tokens<'_>, place: usize) -> bool {
    let before = tokens.before(place);
    if !["(", ","].contains(&before) {
        return before.starts_with(char::is_uppercase);
    }
    let mark_place = place - 1;
    let before_mark = tokens.before(mark_place);
    // Any full stop there is taken for that of "et al.".
    let follows_et_al = before_mark == ".";
    before_mark.starts_with(char::is_uppercase) || follows_et_al
}

/// "Figure 3", "Fig. 2a", "equation (4)", "Part Two", "Figures 2, 3 and 5" or "pp. 10–12".
fn reference(tokens: &Tokens<'_>, place: usize) -> Option<usize> {
    let name = tokens.at(place);
    // In "the figure 610" and "for example 3", the number is not the label of a figure or an example.
    let is_common_noun = name.starts_with(char::is_lowercase) && is_among(tokens.before(place), DETERMINERS);
    if !is_among(name, NUMBERED) || is_common_noun {
        return None;
    }
    let mut number_place = place + 1;
    if is_among(name, ABBREVIATIONS) {
        number_place = tokens.skipping(number_place, ".");
    }
    number_place = tokens.skipping(number_place, "(");

    let is_label = |at: usize| tokens.at(at).starts_with(is_digit) && !tokens.shows_quantity(at + 1);
    let is_number_word = |at: usize| !number_words::find(tokens.at(at)).is_empty();
    // A label in words counts only after a capital, as in "Part Two".
    let is_in_words = name.starts_with(char::is_uppercase) && is_number_word(number_place);
    if !is_label(number_place) && !is_in_words {
        return None;
    }
    // More numbers may follow, each after a token that joins it on.
    let is_plural = name.ends_with('s') || name == "pp";
    let joins = |token: &str| is_dash(token) || (is_plural && [",", "and", "or", "to"].contains(&token));
    while joins(tokens.at(number_place + 1)) && is_label(number_place + 2) {
        number_place += 2;
    }
    Some(number_place + 1 - place)
}

fn is_dash(token: &str) -> bool {
    token == "-" || token == "–"
}

/// `[12]`. Two numbers, as in `[1, 2]`, do not count as a citation, since they may be an interval.
fn citation(tokens: &Tokens<'_>, place: usize) -> Option<usize> {
    let [open, number, close] = tokens.row(place);
    (open == "[" && is_within(number, 1, 999) && close == "]").then_some(3)
}

/// `(2)` or `2)` before an item of a list that Markdown does not take for one.
fn item_marker(tokens: &Tokens<'_>, place: usize) -> Option<usize> {
    let [first, second, third, fourth] = tokens.row(place);
    let starts_item = tokens.starts_line(place) || is_among(tokens.before(place), BETWEEN_ITEMS);
    let is_in_parentheses = first == "(" && is_within(second, 1, 20) && third == ")";
    let has_words_after = !fourth.is_empty();
    if starts_item && is_in_parentheses && has_words_after {
        return Some(3);
    }
    let is_before_parenthesis = is_within(first, 1, 99) && second == ")";
    (tokens.starts_line(place) && is_before_parenthesis).then_some(1)
}

/// The number that starts a heading, as in "2.1 Ko" or "3. Sums", and not as in "3 Points".
fn section_number(tokens: &Tokens<'_>, place: usize, context: Context) -> Option<usize> {
    if context != Context::Heading || place > 0 {
        return None;
    }
    let [number, next] = tokens.row(place);
    let is_number = number.chars().all(|c| is_digit(c) || c == '.');
    let is_set_apart = [".", ")", ":"].contains(&next) || next.starts_with(char::is_uppercase);
    let counts_something = is_among(next, UNITS);
    (is_number && is_set_apart && !counts_something).then_some(1)
}
