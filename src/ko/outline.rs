//! A written ko's positions, listed again from any one of them, so that it can be printed.

use rustc_hash::FxHashMap;

use super::game::{Ko, Region};
use super::named::MoveTo;
use crate::solver::{Halt, Player, Sides, Store};

/// The first names to give to positions. `v` is missing, since it is how the game ↓ is typed.
const LETTERS: &str = "abcdefghijklmnopqrstuwxyz";

/// The positions that a ko can reach, itself first, without any number that was added to it.
pub(crate) struct Outline {
    pub(crate) names: Vec<String>,
    /// Each position's options, in the order of the names. An option is a short game, or an index among the names.
    pub(crate) options: Vec<Sides<Vec<MoveTo>>>,
}

impl Ko {
    /// `None` unless an author wrote it out, which gives each position a name. Any other ko may be too large to list.
    pub(crate) fn outline(&self, store: &mut Store) -> Result<Option<Outline>, Halt> {
        let mut found = Found::default();
        found.find_or_add(self.untranslated());
        let mut outline = Outline { names: Vec::new(), options: Vec::new() };
        // The positions are listed in the order in which they are found, and listing one may find more.
        let mut listed = 0;
        while let Some(position) = found.positions.get(listed).cloned() {
            let Some(name) = position.name() else { return Ok(None) };
            let mut options = Sides::<Vec<MoveTo>>::default();
            for player in Player::BOTH {
                for step in position.moves(store, player)? {
                    options[player].push(match step.to {
                        Region::Short(game) => MoveTo::Short(game),
                        Region::Ko(next) => MoveTo::Position(found.find_or_add(next)),
                    });
                }
            }
            outline.names.push(name.to_owned());
            outline.options.push(options);
            listed += 1;
        }
        Ok(Some(outline))
    }
}

/// The positions that have been met so far, each with its index.
#[derive(Default)]
struct Found {
    positions: Vec<Ko>,
    indices: FxHashMap<Ko, usize>,
}

impl Found {
    /// The position's index. A new one is added at the end.
    fn find_or_add(&mut self, position: Ko) -> usize {
        if let Some(&index) = self.indices.get(&position) {
            return index;
        }
        let index = self.positions.len();
        self.positions.push(position.clone());
        self.indices.insert(position, index);
        index
    }
}

/// `count` names for positions, none of which is taken: first letters, and then `p1`, `p2` and so on.
pub(crate) fn unused_names(taken: &[String], count: usize) -> Vec<String> {
    let letters = LETTERS.chars().map(String::from);
    let numbered = (1..).map(|number: usize| format!("p{number}"));
    letters.chain(numbered).filter(|name| !taken.contains(name)).take(count).collect()
}
