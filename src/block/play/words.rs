//! The labels and notes of a `play` figure.
//!
//! A *line of play* is the sequence of moves in one whole game. The author may force its first moves, the *opening*.

use crate::block::inputs::Inputs;
use crate::endgame::{Line, Opponent, Terms, Ties};
use crate::ko::Region;
use crate::lang::{Evaluated, Value};

/// The title for a line of play in which nobody follows a rule.
pub(super) fn manner_without_rule(terms: &Terms) -> String {
    let manner = if terms.opening.is_empty() { "Perfect play" } else { "With the opening forced" };
    manner.to_owned()
}

/// The label of what each move leaves of its region.
pub(super) fn leavings(inputs: &mut Inputs<'_, '_>, line: &Line) -> Vec<String> {
    let mut labels = Vec::new();
    for step in &line.steps {
        // A name is enough for a position of a ko that the author wrote out, since the table of regions shows its
        // whole graph.
        if let Region::Ko(ko) = &step.leaves
            && let Some(name) = ko.name()
        {
            labels.push(format!("position {name}"));
        } else {
            let no_komaster = None;
            let leaves = Value::region(inputs.store(), step.leaves.clone(), no_komaster);
            labels.push(inputs.label(&leaves));
        }
    }
    labels
}

/// How ties are broken and how the opponent plays, as a sentence.
pub(in crate::block) fn conditions(terms: &Terms) -> String {
    let rule_follower = terms.side;
    let ties = match terms.ties {
        Ties::First => "go to the first region".to_owned(),
        Ties::Best => format!("go the best way for {}", rule_follower.name()),
        Ties::Worst => format!("go the worst way for {}", rule_follower.name()),
    };
    let opponent = match terms.opponent {
        Opponent::Exploiting => "exploits the rule",
        Opponent::Optimal => "makes only optimal moves",
    };
    format!("Ties {ties}, and {} {opponent}.", rule_follower.opponent().name())
}

/// A note for each region that was not written in canonical form. It is played in that form, which can change what a
/// rule does.
pub(in crate::block) fn simplifications(inputs: &mut Inputs<'_, '_>, regions: &[Value]) -> Evaluated<Vec<String>> {
    let mut notes = Vec::new();
    for region in regions {
        // A value that does not remember the tree that the author wrote has nothing to compare.
        let Some(written) = region.written(inputs.store())? else { continue };
        if written.is_canonical(inputs.store())? {
            continue;
        }
        let label = inputs.label(region);
        let canonical = inputs.game_label(written.game);
        let note = format!("{label} is played in its canonical form, {canonical}.");
        if !notes.contains(&note) {
            notes.push(note);
        }
    }
    Ok(notes)
}
