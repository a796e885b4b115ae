//! Checks the solver's values and outcomes against those found by trying every move.
//!
//! A *strip* is a row of squares such as `TT..F`, with Left's toads and Right's frogs. A *rationed* search gives up
//! once it looks slower than trying every move, and an *unrationed* search carries on to the end.

use rustc_hash::FxHashMap;

use super::*;
use crate::solver::Sides;

/// The strips after each replacement of a pattern.
fn replaced(strip: &str, before: &str, after: &str) -> Vec<String> {
    let mut strips = Vec::new();
    for (start, _) in strip.match_indices(before) {
        strips.push(format!("{}{after}{}", &strip[..start], &strip[start + before.len()..]));
    }
    strips
}

fn played_out(store: &mut Store, known: &mut FxHashMap<String, Game>, strip: &str) -> Game {
    if let Some(&value) = known.get(strip) {
        return value;
    }
    let rules = Sides::new([("T.", ".T"), ("TF.", ".FT")], [(".F", "F."), (".TF", "FT.")]);
    let mut options = Sides::<Vec<Game>>::default();
    for player in Player::BOTH {
        for (before, after) in rules[player] {
            for next in replaced(strip, before, after) {
                options[player].push(played_out(store, known, &next));
            }
        }
    }
    let value = store.game(options).unwrap();
    known.insert(strip.to_owned(), value);
    value
}

fn all_strips(length: usize) -> Vec<String> {
    let mut strips = vec![String::new()];
    for _ in 0..length {
        strips = strips.iter().flat_map(|strip| ['T', 'F', '.'].map(|square| format!("{strip}{square}"))).collect();
    }
    strips
}

#[test]
fn every_short_strip_has_its_value() {
    let mut store = Store::new(u64::MAX);
    let mut known = FxHashMap::default();
    for text in (0..=8).flat_map(all_strips) {
        let expected = played_out(&mut store, &mut known, &text);
        let strip = Strip::read(&text).unwrap();
        assert_eq!(strip.value(&mut store), Ok(expected), "{text}");
        // `value` never searches a strip this short, so the search is called directly.
        let searched = Search::unrationed(&mut store, &mut Notes::default()).searched_value(strip);
        assert_eq!(searched, Ok(expected), "{text}");
    }
}

#[test]
fn longer_strips_have_their_values_and_outcomes() {
    let mut store = Store::new(u64::MAX);
    let mut known = FxHashMap::default();
    // The game {2 | -1}, in which both players want to move first.
    let hot_game = store.game(Sides::new([Game::integer(2)], [Game::integer(-1)])).unwrap();
    for middle in all_strips(4) {
        let text = format!(".T..T{middle}.F.F");
        let expected = played_out(&mut store, &mut known, &text);
        let strip = Strip::read(&text).unwrap();
        assert_eq!(strip.value(&mut store), Ok(expected), "{text}");
        let negative = store.negate(expected).unwrap();
        // The search must find who wins the sum of the strip and another game, which lies `beside` it.
        for beside in [Game::ZERO, Game::integer(-3), hot_game, negative] {
            let sum = store.add(expected, beside).unwrap();
            let searched = Search::unrationed(&mut store, &mut Notes::default()).outcome(strip, beside);
            assert_eq!(searched, store.outcome(sum), "{text}");
        }
    }
}

#[test]
fn a_search_that_gives_up_leaves_only_true_values() {
    let text = "TTTTT...FFFFF";
    let mut store = Store::new(u64::MAX);
    let expected = played_out(&mut store, &mut FxHashMap::default(), text);
    let strip = Strip::read(text).unwrap();
    let mut notes = Notes::default();
    // A rationed search that gives up reports `OverBudget`, although the store has steps to spare.
    assert_eq!(Search::rationed(&mut store, &mut notes).value(strip), Err(Halt::OverBudget));
    // The notes that the search left behind must still lead to the true value.
    assert_eq!(value_of_strip(&mut store, &mut notes, strip), Ok(expected));
}
