//! What a reader calls up from a game in the prose: its value, mean, temperature and thermograph.
//! A card is a native popover, so it needs no script.

use rustc_hash::FxHashMap;

use crate::figure::{Curve, thumbnail};
use crate::lang::{Evaluated, Interpreter, Value, mathml};
use crate::solver::{Floor, Game, Player};

/// The most options that a reader can unfold from one folded game.
const MOST_UNFOLDED: usize = 48;

#[derive(Default)]
pub(super) struct Cards {
    ids: FxHashMap<Vec<Game>, String>,
    pub(super) html: String,
}

impl Cards {
    /// The id of the card that shows these games.
    pub(super) fn card(&mut self, run: &mut Interpreter<'_>, games: Vec<Game>) -> Evaluated<String> {
        if let Some(id) = self.ids.get(&games) {
            return Ok(id.clone());
        }
        let id = format!("game:{}", self.ids.len() + 1);
        let sections = games.iter().enumerate().map(|(place, &game)| section(run, game, &format!("{id}.{place}")));
        let sections: String = sections.collect::<Evaluated<_>>()?;
        self.html.extend(["<div class=\"card\" id=\"", &id, "\" popover>\n", &sections, "</div>\n"]);
        self.ids.insert(games, id.clone());
        Ok(id)
    }
}

/// The typeset game, as a button that opens its card.
pub(super) fn opener(card: &str, html: &str) -> String {
    format!(
        r#"<button type="button" class="game" popovertarget="{card}">{html}<span class="spoken"> (details)</span></button>"#
    )
}

fn math(run: &mut Interpreter<'_>, value: &Value) -> Evaluated<String> {
    Ok(format!("<math>{}</math>", mathml::value(&mut run.store, value, run.notation)?))
}

fn section(run: &mut Interpreter<'_>, game: Game, prefix: &str) -> Evaluated<String> {
    let value = Value::game(&run.store, game);
    let curve = Curve::new(value.label(&mut run.store, run.notation), run.store.thermograph(game, Floor::Zero)?);
    let [mean, temperature] =
        [&curve.thermograph.mean, &curve.thermograph.temperature].map(|x| Value::Number(x.clone()));
    let mut facts = String::new();
    for (name, value) in [("Value", &value), ("Mean", &mean), ("Temperature", &temperature)] {
        facts.push_str(&format!("<dt>{name}</dt><dd>{}</dd>", math(run, value)?));
    }
    let tree = if value.is_folded(&mut run.store)? {
        unfolding(run, game, "Its options", MOST_UNFOLDED)?
    } else {
        String::new()
    };
    Ok(["<div class=\"card-game\"><dl>", &facts, "</dl>\n", &thumbnail(&curve).inline_svg(prefix), &tree, "</div>\n"]
        .concat())
}

/// The options of a folded game. Those that are folded too share what is left of the room.
fn unfolding(run: &mut Interpreter<'_>, game: Game, summary: &str, room: usize) -> Evaluated<String> {
    let mut options = Vec::new();
    for player in Player::BOTH {
        let own = run.store.options(game, player)?;
        options.extend(run.store.in_print_order(own)?.into_iter().map(|option| (player, option)));
    }
    let (mut items, share) = (String::new(), room.saturating_sub(options.len()) / options.len().max(1));
    for &(player, option) in options.iter().take(room) {
        let value = Value::game(&run.store, option);
        let words = format!("{} to {}", player.name(), math(run, &value)?);
        let item =
            if share >= 2 && value.is_folded(&mut run.store)? { unfolding(run, option, &words, share)? } else { words };
        items.push_str(&format!("<li>{item}</li>"));
    }
    items.extend((options.len() > room).then(|| format!("<li>and {} more</li>", options.len() - room)));
    Ok(format!("<details class=\"unfold\"><summary>{summary}</summary><ul>{items}</ul></details>"))
}
