//! What a reader calls up from a game in the prose: its value, mean, temperature and thermograph.
//! A card is a native popover, so it needs no script.

use rustc_hash::FxHashMap;

use crate::figure::{Curve, thumbnail};
use crate::lang::{Evaluated, Fault, Value, mathml};
use crate::markup::escape;
use crate::solver::{Floor, Game, Store};

#[derive(Default)]
pub(super) struct Cards {
    ids: FxHashMap<Vec<Game>, String>,
    pub(super) html: String,
}

impl Cards {
    /// The id of the card that shows these games.
    pub(super) fn card(&mut self, store: &mut Store, games: Vec<Game>) -> Evaluated<String> {
        if let Some(id) = self.ids.get(&games) {
            return Ok(id.clone());
        }
        let id = format!("game:{}", self.ids.len() + 1);
        let sections = games.iter().enumerate().map(|(place, &game)| section(store, game, &format!("{id}.{place}")));
        let sections: String = sections.collect::<Evaluated<_>>()?;
        self.html.push_str(&format!("<div class=\"card\" id=\"{id}\" popover>\n{sections}</div>\n"));
        self.ids.insert(games, id.clone());
        Ok(id)
    }
}

/// The typeset game, as a button that opens its card.
pub(super) fn opener(card: &str, html: &str) -> String {
    format!(r#"<button type="button" class="game" popovertarget="{card}">{html}</button>"#)
}

fn section(store: &mut Store, game: Game, prefix: &str) -> Evaluated<String> {
    let value = Value::game(store, game);
    let curve = Curve::new(value.label(store), store.thermograph(game, Floor::Zero)?);
    let [mean, temperature] =
        [&curve.thermograph.mean, &curve.thermograph.temperature].map(|x| Value::Number(x.clone()));
    let mut facts = String::new();
    for (name, value) in [("Value", value), ("Mean", mean), ("Temperature", temperature)] {
        let shown = match mathml::value(store, &value) {
            Ok(contents) => format!("<math>{contents}</math>"),
            Err(Fault::Error(_)) => escape(&value.label(store)),
            Err(fault) => return Err(fault),
        };
        facts.push_str(&format!("<dt>{name}</dt><dd>{shown}</dd>"));
    }
    Ok(format!("<div class=\"card-game\"><dl>{facts}</dl>\n{}</div>\n", thumbnail(&curve).inline_svg(prefix)))
}
