//! Whole numbers in English words, such as "a hundred and five" and "two thousand and twenty-first".

use super::reading::{Form, Reading};
use super::words::{Word, word_at};

/// The name and the ordinal of each number from 0 up.
const BELOW_TWENTY: [(&str, &str); 20] = [
    ("zero", "zeroth"),
    ("one", "first"),
    ("two", "second"),
    ("three", "third"),
    ("four", "fourth"),
    ("five", "fifth"),
    ("six", "sixth"),
    ("seven", "seventh"),
    ("eight", "eighth"),
    ("nine", "ninth"),
    ("ten", "tenth"),
    ("eleven", "eleventh"),
    ("twelve", "twelfth"),
    ("thirteen", "thirteenth"),
    ("fourteen", "fourteenth"),
    ("fifteen", "fifteenth"),
    ("sixteen", "sixteenth"),
    ("seventeen", "seventeenth"),
    ("eighteen", "eighteenth"),
    ("nineteen", "nineteenth"),
];

/// The same for 20, 30 and so on.
const TENS: [(&str, &str); 8] = [
    ("twenty", "twentieth"),
    ("thirty", "thirtieth"),
    ("forty", "fortieth"),
    ("fifty", "fiftieth"),
    ("sixty", "sixtieth"),
    ("seventy", "seventieth"),
    ("eighty", "eightieth"),
    ("ninety", "ninetieth"),
];

/// The value of a *scale*, which is a word that multiplies what stands before it.
pub(super) fn scale(word: &str) -> Option<i64> {
    match word {
        "dozen" => Some(12),
        "hundred" => Some(100),
        "thousand" => Some(1_000),
        "million" => Some(1_000_000),
        "billion" => Some(1_000_000_000),
        _ => None,
    }
}

/// One word of a whole number.
#[derive(Clone, Copy)]
struct Term {
    value: i64,
    is_scale: bool,
    is_ordinal: bool,
}

/// What the word is worth, if it can be part of a whole number.
fn term(word: &str) -> Option<Term> {
    let below_twenty = (0..).zip(BELOW_TWENTY);
    let tens = (20..).step_by(10).zip(TENS);
    for (value, (name, ordinal)) in below_twenty.chain(tens) {
        if word == name || word == ordinal {
            return Some(Term { value, is_scale: false, is_ordinal: word == ordinal });
        }
    }
    // Only a scale is left, such as "hundred" or "hundredth".
    let name = word.strip_suffix("th").unwrap_or(word);
    Some(Term { value: scale(name)?, is_scale: true, is_ordinal: word != name })
}

/// The longest whole number that the words start with.
pub(super) fn whole_number(words: &[Word]) -> Option<Reading> {
    let mut sum = Sum::default();
    // The number up to the last word that could be part of it.
    let mut reading = None;
    for (place, word) in words.iter().enumerate() {
        // The "a" and the "and" of "a hundred and five" add nothing.
        if let Some(next) = term(word_at(words, place + 1)) {
            let is_article = place == 0 && word.text == "a" && next.is_scale;
            let is_link = word.text == "and" && sum.ends_in_hundred_or_more() && !next.is_scale;
            if is_article || is_link {
                continue;
            }
        }
        let Some(term) = term(&word.text) else { break };
        if !sum.admits(term) {
            break;
        }
        sum.add(term);
        let form = if term.is_ordinal { Form::Ordinal } else { Form::Cardinal };
        let words_taken = place + 1;
        reading = Some(Reading::new((sum.thousands + sum.rest).into(), form, words_taken));
        if term.is_ordinal {
            break;
        }
    }
    reading
}

/// A whole number, part of the way through its words.
#[derive(Default)]
struct Sum {
    /// The thousands, millions and billions so far, which no later word multiplies.
    thousands: i64,
    /// What has been read since those, and which a scale would multiply.
    rest: i64,
    /// A word that is no scale can come next only if it is less than this. For example, the limit is 100 after
    /// "hundred", 10 after "twenty", and 0 after "four". It is `None` before the first word.
    next_below: Option<i64>,
    /// The last of "thousand", "million" and "billion". They come in decreasing order.
    large_scale: Option<i64>,
}

impl Sum {
    /// Whether the last word was "hundred", "thousand" or a larger scale.
    fn ends_in_hundred_or_more(&self) -> bool {
        self.next_below.is_some_and(|limit| limit >= 100)
    }

    /// Whether the term can be the next word of this number.
    fn admits(&self, term: Term) -> bool {
        let Some(limit) = self.next_below else { return true };
        if term.is_scale {
            // A scale needs a multiplier that is below both itself and a thousand, as in "nine hundred".
            let has_multiplier = self.rest > 0 && self.rest < term.value.min(1_000);
            let is_in_order = self.large_scale.is_none_or(|last| term.value < last);
            return has_multiplier && is_in_order;
        }
        term.value > 0 && term.value < limit
    }

    fn add(&mut self, term: Term) {
        if !term.is_scale {
            self.rest += term.value;
            // A unit may follow "twenty" and the other tens. A limit of 0 lets nothing but a scale follow.
            self.next_below = Some(if term.value >= 20 { 10 } else { 0 });
            return;
        }
        // A scale with nothing before it counts once.
        self.rest = self.rest.max(1) * term.value;
        // Anything smaller may follow "hundred" and the larger scales, but nothing is added to a dozen.
        self.next_below = Some(if term.value >= 100 { term.value } else { 0 });
        if term.value >= 1_000 {
            self.thousands += std::mem::take(&mut self.rest);
            self.large_scale = Some(term.value);
        }
    }
}
