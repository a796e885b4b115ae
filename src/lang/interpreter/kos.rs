//! The built-ins `ko(…)` and `komaster(…)`, whose arguments cannot all be evaluated as values.
//!
//! `ko(won, lost)` is the simplest ko. `ko(a: {15|b}, b: {a|-12})` writes out a game with a loop, as named positions
//! whose options may be one another. Play starts at the first.
//!
//! A call's `options` are its named arguments, which here are the positions. A position's options are its moves.

use rustc_hash::FxHashMap;

use super::Interpreter;
use crate::diagnostic::Diagnostic;
use crate::ko::{MoveTo, from_positions, unused_names};
use crate::lang::options::Readable;
use crate::lang::syntax::ast::Call;
use crate::lang::{Evaluated, Expr, KOMASTER, Kind, Value};
use crate::solver::{Game, Sides};

const HOW_TO_WRITE: &str = "write `ko(15, -12)`, or name the positions: `ko(a: {15|b}, b: {a|-12})`";
const BYTES_PER_POSITION: usize = 200;

/// Each player's options in one position of a ko.
type PositionOptions = Sides<Vec<MoveTo>>;

/// The positions of a call of `ko`: those that it names, and then the braces nested in them.
struct Graph<'c> {
    /// The index of each position that has a name.
    indices: FxHashMap<&'c str, usize>,
    /// The expression for each position.
    bodies: Vec<&'c Expr>,
}

impl Graph<'_> {
    /// The index of the position that the expression names, if it is just such a name.
    fn index_of(&self, expr: &Expr) -> Option<usize> {
        self.indices.get(expr.name()?).copied()
    }

    /// The first name of a position anywhere in the expression. An inner `ko` has names of its own, and is not
    /// searched.
    fn mention<'e>(&self, expr: &'e Expr) -> Option<&'e Expr> {
        if self.index_of(expr).is_some() {
            return Some(expr);
        }
        if matches!(&expr.kind, Kind::Call(call) if &*call.name == "ko") {
            return None;
        }
        expr.children().into_iter().find_map(|child| self.mention(child))
    }
}

impl Interpreter<'_> {
    pub(super) fn ko(&mut self, call: &Call) -> Evaluated<Value> {
        let positions = match &call.arguments[..] {
            [won, lost] if call.options.is_empty() => self.basic_ko(won, lost)?,
            [] if !call.options.is_empty() => self.named_ko(call)?,
            _ => {
                let error = Diagnostic::error("`ko` takes two games, or else positions with names");
                return Err(error.help(HOW_TO_WRITE).into());
            }
        };
        // The positions that the author did not name come last, and are given names here.
        let mut names: Vec<String> = call.options.iter().map(|position| position.name.to_string()).collect();
        let nameless = positions.len() - names.len();
        names.extend(unused_names(&names, nameless));
        let region = from_positions(&mut self.store, names, positions)?;
        // A ko has no komaster until a call of `komaster` names one.
        let komaster = None;
        Ok(Value::region(&self.store, region, komaster))
    }

    /// The two positions of `ko(won, lost)`. In the first, Left can end the ko with `won`, and Right can move to the
    /// second. There Left can move back, and Right can end the ko with `lost`.
    fn basic_ko(&mut self, won: &Expr, lost: &Expr) -> Evaluated<Vec<PositionOptions>> {
        let won = MoveTo::Short(self.evaluate_as(won, Value::to_game)?);
        let lost = MoveTo::Short(self.evaluate_as(lost, Value::to_game)?);
        let (to_first, to_second) = (MoveTo::Position(0), MoveTo::Position(1));
        let first = Sides { left: vec![won], right: vec![to_second] };
        let second = Sides { left: vec![to_first], right: vec![lost] };
        Ok(vec![first, second])
    }

    /// The positions that the call names, and then those that are nested in them.
    fn named_ko(&mut self, call: &Call) -> Evaluated<Vec<PositionOptions>> {
        let mut graph = Graph { indices: FxHashMap::default(), bodies: Vec::new() };
        for position in &call.options {
            graph.indices.insert(&position.name, graph.bodies.len());
            graph.bodies.push(&position.value);
        }
        let mut positions = Vec::new();
        // This takes the first body that has not been read yet, since reading one may add more to the graph.
        while let Some(&body) = graph.bodies.get(positions.len()) {
            self.store.budget.keep(BYTES_PER_POSITION)?;
            positions.push(self.position(&mut graph, body)?);
        }
        Ok(positions)
    }

    /// The options of one position. It is written in braces, or else is a short game that never leads back into the ko.
    fn position<'c>(&mut self, graph: &mut Graph<'c>, body: &'c Expr) -> Evaluated<PositionOptions> {
        match &body.kind {
            Kind::Parentheses(inner) => self.deeper(|this| this.position(graph, inner)),
            Kind::Braces { options, .. } => Sides::try_each(|player| {
                let mut moves = Vec::new();
                for option in &options[player] {
                    moves.extend(self.ko_options(graph, option)?);
                }
                Ok(moves)
            }),
            _ if graph.mention(body).is_some() => {
                let error = Diagnostic::error("a position of a ko is written in braces").at(body.span);
                Err(error.help(HOW_TO_WRITE).into())
            }
            _ => {
                let game = self.evaluate_as(body, Value::to_game)?;
                Sides::try_each(|player| Ok(short_options(self.store.options(game, player)?)))
            }
        }
    }

    /// What one entry in a position's braces stands for: another position, a short game, or a list of short games.
    /// Braces that lead back into the ko are added to the graph as a new position.
    fn ko_options<'c>(&mut self, graph: &mut Graph<'c>, option: &'c Expr) -> Evaluated<Vec<MoveTo>> {
        if let Some(index) = graph.index_of(option) {
            return Ok(vec![MoveTo::Position(index)]);
        }
        let Some(mention) = graph.mention(option) else {
            return Ok(short_options(self.evaluate_as(option, Value::to_games)?));
        };
        match &option.kind {
            Kind::Parentheses(inner) => self.deeper(|this| this.ko_options(graph, inner)),
            Kind::Braces { .. } => {
                graph.bodies.push(option);
                Ok(vec![MoveTo::Position(graph.bodies.len() - 1)])
            }
            _ => {
                Err(Diagnostic::error(format!("`{mention}` is a position of this ko, and can stand only as an option"))
                    .at(mention.span)
                    .help("give each position a name of its own, and put any points into the games at the ends")
                    .into())
            }
        }
    }

    /// `komaster(regions, player)`: the region or the list of them, with that player as komaster of every ko.
    pub(super) fn komaster(&mut self, regions: &Expr, player: &Expr) -> Evaluated<Value> {
        let value = self.evaluate(regions)?;
        // `KOMASTER` is the named option `komaster:`. It is reused for this positional argument, which takes the same
        // words. The first step gives a `Value`. A name such as `black` is a word, unless the author has defined it.
        let is_defined = player.name().is_some_and(|name| self.is_defined(name));
        let player_value =
            if is_defined { self.evaluate(player)? } else { self.evaluate_option(&KOMASTER, player)?.value };
        // The second step turns that `Value` into the `Player` whom it names.
        let komaster = KOMASTER.takes.read(&player_value, &mut self.store).map_err(|fault| fault.or_at(player.span))?;
        let mut with_komaster = Vec::new();
        // `spread` gives a list's items, or else the value alone.
        for region in value.spread() {
            // This only checks that it is a region. Any number passes, even one such as 1/3 that is no game.
            if !matches!(region, Value::Number(_)) {
                region.to_region(&mut self.store).map_err(|fault| fault.or_at(regions.span))?;
            }
            with_komaster.push(region.with_komaster(komaster));
        }
        // One region by itself is given back by itself, and not in a list.
        let Value::List(list) = &value else { return Ok(with_komaster.remove(0)) };
        // The new list keeps the old one's scene, which is the Go diagram that the regions come from.
        Ok(Value::list(&mut self.store, with_komaster)?.on_scene(list.scene.clone()))
    }
}

fn short_options(games: impl IntoIterator<Item = Game>) -> Vec<MoveTo> {
    games.into_iter().map(MoveTo::Short).collect()
}
