//! `ko(…)` and `komaster(…)`, whose arguments are not all values.

use rustc_hash::FxHashMap;

use super::Interpreter;
use crate::diagnostic::Diagnostic;
use crate::ko::{NamedOption, from_positions, unused_names};
use crate::lang::options::Readable;
use crate::lang::syntax::ast::Call;
use crate::lang::{Evaluated, Expr, KOMASTER, Kind, Value};
use crate::solver::{Game, Sides};

const HOW_TO_WRITE: &str = "write `ko(15, -12)`, or name the positions: `ko(a: {15|b}, b: {a|-12})`";

/// The positions of a call of `ko`: those that it names, and then the braces nested in them.
struct Graph<'c> {
    indices: FxHashMap<&'c str, usize>,
    bodies: Vec<&'c Expr>,
}

impl Graph<'_> {
    fn index_of(&self, expr: &Expr) -> Option<usize> {
        self.indices.get(expr.name()?).copied()
    }

    /// The first name of a position in the expression. An inner `ko` has names of its own.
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
        let (mut names, positions) = match (&call.arguments[..], &call.options[..]) {
            ([won, lost], []) => (Vec::new(), self.basic_ko(won, lost)?),
            ([], [_, ..]) => {
                (call.options.iter().map(|option| option.name.to_string()).collect(), self.named_ko(call)?)
            }
            _ => {
                let error = Diagnostic::error("`ko` takes two games, or else positions with names");
                return Err(error.help(HOW_TO_WRITE).into());
            }
        };
        names.extend(unused_names(&names, positions.len() - names.len()));
        let region = from_positions(&mut self.store, names, positions)?;
        Ok(Value::region(&self.store, region, None))
    }

    /// Left can connect for the first game. Right can capture, and then connect for the second.
    fn basic_ko(&mut self, won: &Expr, lost: &Expr) -> Evaluated<Vec<Sides<Vec<NamedOption>>>> {
        let won = NamedOption::Short(self.evaluate_as(won, Value::to_game)?);
        let lost = NamedOption::Short(self.evaluate_as(lost, Value::to_game)?);
        Ok(vec![
            Sides::new(vec![won], vec![NamedOption::Position(1)]),
            Sides::new(vec![NamedOption::Position(0)], vec![lost]),
        ])
    }

    fn named_ko(&mut self, call: &Call) -> Evaluated<Vec<Sides<Vec<NamedOption>>>> {
        let mut graph = Graph { indices: FxHashMap::default(), bodies: Vec::new() };
        for position in &call.options {
            graph.indices.insert(&position.name, graph.bodies.len());
            graph.bodies.push(&position.value);
        }
        let mut positions = Vec::new();
        while let Some(&body) = graph.bodies.get(positions.len()) {
            self.store.budget.keep(200)?;
            positions.push(self.position(&mut graph, body)?);
        }
        Ok(positions)
    }

    fn position<'c>(&mut self, graph: &mut Graph<'c>, body: &'c Expr) -> Evaluated<Sides<Vec<NamedOption>>> {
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

    /// One option, or the items of a list of short games.
    fn ko_options<'c>(&mut self, graph: &mut Graph<'c>, option: &'c Expr) -> Evaluated<Vec<NamedOption>> {
        if let Some(index) = graph.index_of(option) {
            return Ok(vec![NamedOption::Position(index)]);
        }
        let Some(mention) = graph.mention(option) else {
            return Ok(short_options(self.evaluate_as(option, Value::to_games)?));
        };
        match &option.kind {
            Kind::Parentheses(inner) => self.deeper(|this| this.ko_options(graph, inner)),
            Kind::Braces { .. } => {
                graph.bodies.push(option);
                Ok(vec![NamedOption::Position(graph.bodies.len() - 1)])
            }
            _ => {
                Err(Diagnostic::error(format!("`{mention}` is a position of this ko, and can stand only as an option"))
                    .at(mention.span)
                    .help("give each position a name of its own, and put any points into the games at the ends")
                    .into())
            }
        }
    }

    pub(super) fn komaster(&mut self, regions: &Expr, player: &Expr) -> Evaluated<Value> {
        let value = self.evaluate(regions)?;
        // A name of the author's keeps its meaning, as in any other argument.
        let is_defined = player.name().is_some_and(|name| self.is_defined(name));
        let word = if is_defined { self.evaluate(player)? } else { self.evaluate_option(&KOMASTER, player)?.value };
        let komaster = KOMASTER.takes.read(&word, &mut self.store).map_err(|fault| fault.or_at(player.span))?;
        let mut named = Vec::new();
        for region in value.spread() {
            if !matches!(region, Value::Number(_)) {
                region.to_region(&mut self.store).map_err(|fault| fault.or_at(regions.span))?;
            }
            named.push(region.with_komaster(komaster));
        }
        let Value::List(list) = &value else { return Ok(named.remove(0)) };
        Ok(Value::list(&mut self.store, named)?.on_scene(list.scene.clone()))
    }
}

fn short_options(games: impl IntoIterator<Item = Game>) -> Vec<NamedOption> {
    games.into_iter().map(NamedOption::Short).collect()
}
