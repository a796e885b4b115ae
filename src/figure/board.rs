//! A board with both of its numbers, and the words that the tally and the account share.

use super::label::{Label, number_text, signed};
use super::style::Ink;
use crate::diagnostic::counted;
use crate::endgame::{Account, Entry, Method};
use crate::solver::{Number, Player};

pub(crate) struct ScoredBoard {
    /// Each region as it was written, in the board's order.
    pub(crate) labels: Vec<String>,
    pub(crate) account: Account,
    /// Without it the account is only an estimate.
    pub(crate) recursion: Option<Recursion>,
    pub(crate) komaster: Komaster,
}

pub(crate) struct Recursion {
    /// The exact score.
    pub(crate) score: Number,
    pub(crate) method: Method,
}

pub(crate) enum Komaster {
    /// Every region is a short game.
    Needless,
    Named(Player),
    /// The board's own account is the one under Left. The two differ in nothing but their walls.
    Either {
        under_right: Account,
    },
}

impl Recursion {
    /// How the exact score was found.
    pub(super) fn route(&self) -> &'static str {
        if self.method == Method::Sum { "by forming the sum" } else { "by search" }
    }
}

impl ScoredBoard {
    pub(crate) fn error(&self) -> Option<Number> {
        Some(&self.recursion.as_ref()?.score - &self.account.predicted)
    }

    pub(super) fn heading(&self, figure: &str) -> String {
        format!("{figure} of {}, {} first", counted(self.labels.len(), "region"), self.account.first.name())
    }

    pub(super) fn verdict(&self) -> Label {
        match self.error() {
            Some(error) if error.is_zero() => Label::new("they agree").ink(Ink::GOOD),
            Some(_) => Label::new("they disagree").ink(Ink::NOTICE),
            None => Label::new("an estimate, not checked against the exact score").ink(Ink::NOTICE),
        }
    }

    /// What the numbers rest on, if there is a ko.
    pub(super) fn komaster_note(&self) -> Option<String> {
        match self.komaster {
            Komaster::Needless => None,
            Komaster::Named(komaster) => Some(format!("{} is komaster", komaster.name())),
            Komaster::Either { .. } => Some("either komaster gives these numbers".to_owned()),
        }
    }

    /// Every number of the account and of the recursion, in words.
    pub(super) fn description(&self) -> String {
        let regions: Vec<String> = self.account.entries.iter().map(|entry| self.describe(entry)).collect();
        let mut words = format!(
            "The means add up to {}. Hottest first: {}. The account predicts {}",
            number_text(&self.account.settled),
            regions.join("; "),
            number_text(&self.account.predicted),
        );
        let verdict = self.verdict().text;
        if let (Some(recursion), Some(error)) = (&self.recursion, self.error()) {
            words += &format!(", and the exact score, {}, is {}", recursion.route(), number_text(&recursion.score));
            words += &format!(": {verdict}, with a gap of {}.", signed(&error));
        } else {
            words += &format!(": {verdict}.");
        }
        if let Some(note) = self.komaster_note() {
            words += &format!(" Here {note}.");
        }
        words
    }

    fn describe(&self, entry: &Entry) -> String {
        let label = format!("region {}, {},", entry.region + 1, self.labels[entry.region]);
        let Some(taker) = entry.taker else {
            return format!("{label} is the number {}", number_text(&entry.thermograph.mean));
        };
        format!(
            "{label} has mean {}, temperature {}{}, and {} takes it for {}, making {}",
            number_text(&entry.thermograph.mean),
            number_text(&entry.thermograph.temperature),
            if entry.has_follow_up { " and a follow-up" } else { "" },
            taker.name(),
            signed(&entry.term),
            number_text(&entry.running_total),
        )
    }
}
