//! A value as plain data. A `Game` is a handle into one page's store, so a value is *packed* into this form to leave
//! that page, and *unpacked* into the store of the page that quotes it.
//!
//! Some values, such as kos, cannot be packed. The quoting page then computes the value again from its definition.

use rustc_hash::FxHashMap;

use crate::diagnostic::{Diagnostic, Span};
use crate::endgame::NamedRule;
use crate::lang::builtins::Builtin;
use crate::lang::value::Function;
use crate::lang::{Evaluated, Field, Name, Record, Value};
use crate::solver::{Game, Leaf, Number, Outcome, Player, Sides, Store};

pub(crate) struct Portable(Data);

/// Each variant stands for the `Value` of the same name.
enum Data {
    Number(Number),
    /// The positions of its canonical form, each after its options. The last is the game.
    Game(Vec<Node>),
    Bool(bool),
    Text(String),
    Outcome(Outcome),
    Word(&'static str),
    List(Vec<Data>),
    Record {
        /// The fields that the first release had.
        original: Vec<NamedData>,
        /// The fields that were added since.
        later: Vec<NamedData>,
    },
    Builtin(Name, &'static Builtin),
    Rule(NamedRule),
    None,
    Undefined {
        word: String,
        error: Diagnostic,
    },
}

type NamedData = (&'static str, Data);

/// One position of a game.
enum Node {
    /// A number, and the ups and the star that are added to it.
    Leaf(Number, Leaf),
    /// Each player's options, by their indices in the game's list of nodes.
    Options(Sides<Vec<usize>>),
}

impl Portable {
    /// Packs a value, and takes one from `room` for each item and position in it. `None` if the room runs out, or if
    /// the value is more than data, as a ko, a board and an author's function are.
    pub(super) fn of(store: &mut Store, value: &Value, room: &mut usize) -> Option<Self> {
        Packer { store, room, is_figure: false }.value(value).map(Self)
    }

    /// Packs a figure's results, however large they are.
    pub(super) fn of_results(store: &mut Store, results: &Value) -> Option<Self> {
        let mut room = usize::MAX;
        Packer { store, room: &mut room, is_figure: true }.value(results).map(Self)
    }

    /// Packs one of a figure's results. If it cannot be packed, it becomes an error for whoever uses it.
    pub(super) fn of_result(store: &mut Store, name: &str, result: &Value) -> Self {
        Self::of_results(store, result).unwrap_or_else(|| Self(unquotable(name)))
    }

    /// Unpacks it. An error that it holds is moved to `span`, since its own place is in another file.
    pub(super) fn value(&self, store: &mut Store, span: Span) -> Evaluated<Value> {
        unpack(store, &self.0, span)
    }
}

/// Takes the place of a field that cannot be packed, and is an error for whoever uses it.
fn unquotable(name: &str) -> Data {
    let error = Diagnostic::error(format!("the result `{name}` cannot be quoted"))
        .note("it holds a ko, a board that was never solved, or an author's function")
        .help("in the other essay, give a name to the number that you need, and quote that");
    Data::Undefined { word: "not quoted".to_owned(), error }
}

/// Its methods give `None` for what cannot be packed.
struct Packer<'p> {
    store: &'p mut Store,
    /// How many more items and positions may be packed.
    room: &'p mut usize,
    /// Whether the value is a figure's results. A page that quotes those cannot compute them for itself, so a field
    /// that cannot be packed becomes [`unquotable`], and the other fields are kept.
    is_figure: bool,
}

impl Packer<'_> {
    fn take_room(&mut self) -> Option<()> {
        *self.room = self.room.checked_sub(1)?;
        Some(())
    }

    fn value(&mut self, value: &Value) -> Option<Data> {
        self.take_room()?;
        Some(match value {
            Value::Number(number) => Data::Number(number.clone()),
            Value::Game(game, _) => self.game(*game)?,
            Value::Bool(truth) => Data::Bool(*truth),
            Value::Text(text) => Data::Text(text.to_string()),
            Value::Outcome(outcome) => Data::Outcome(*outcome),
            Value::Word(word) => Data::Word(word),
            Value::List(list) => Data::List(list.items.iter().map(|item| self.value(item)).collect::<Option<_>>()?),
            Value::Record(record) => Data::Record {
                original: self.fields(record.original_fields())?,
                later: self.fields(record.later_fields())?,
            },
            Value::Rule(rule) => Data::Rule(rule.clone()),
            Value::None => Data::None,
            Value::Undefined(why) => Data::Undefined { word: why.word.clone(), error: why.error.clone() },
            Value::Function(name, Function::Builtin(builtin)) => Data::Builtin(name.clone(), builtin),
            // Among a figure's results, a board that has been solved is packed as its game alone.
            Value::Position(_) if self.is_figure => self.game(value.known_game()?)?,
            Value::Ko(_) | Value::Position(_) | Value::Function(..) => return None,
        })
    }

    fn fields(&mut self, fields: &[Field]) -> Option<Vec<NamedData>> {
        let mut packed = Vec::new();
        for (name, value) in fields {
            // Another page can compute a ko for itself, but never a figure's result or an author's function.
            let can_be_computed_again = !self.is_figure && !matches!(value, Value::Function(..));
            match self.value(value) {
                Some(data) => packed.push((*name, data)),
                // Giving up makes the quoting page compute the whole record, so no field is lost.
                None if can_be_computed_again => return None,
                // Giving up would not bring this field back, so the other fields are kept.
                None => packed.push((*name, unquotable(name))),
            }
        }
        Some(packed)
    }

    fn game(&mut self, game: Game) -> Option<Data> {
        let mut nodes = Vec::new();
        self.position(game, &mut nodes, &mut FxHashMap::default())?;
        Some(Data::Game(nodes))
    }

    /// Adds a position to `nodes`, after its options, and gives its index. `places` has the indices given so far.
    fn position(&mut self, game: Game, nodes: &mut Vec<Node>, places: &mut FxHashMap<Game, usize>) -> Option<usize> {
        if let Some(&place) = places.get(&game) {
            return Some(place);
        }
        self.take_room()?;
        let node = match self.store.leaf(game) {
            Some(leaf) => {
                // Either stop of a leaf is its number.
                let number = self.store.stop(game, Player::Left);
                Node::Leaf(number, leaf.clone())
            }
            None => {
                let mut options = Sides::new(Vec::new(), Vec::new());
                for player in Player::BOTH {
                    for option in self.store.options(game, player).ok()? {
                        options[player].push(self.position(option, nodes, places)?);
                    }
                }
                Node::Options(options)
            }
        };
        places.insert(game, nodes.len());
        nodes.push(node);
        Some(nodes.len() - 1)
    }
}

fn unpack(store: &mut Store, data: &Data, span: Span) -> Evaluated<Value> {
    Ok(match data {
        Data::Number(number) => Value::Number(number.clone()),
        Data::Game(nodes) => {
            let game = unpack_game(store, nodes)?;
            Value::game(store, game)
        }
        Data::Bool(truth) => Value::Bool(*truth),
        Data::Text(text) => {
            store.budget.keep(text.len())?;
            Value::Text(text.as_str().into())
        }
        Data::Outcome(outcome) => Value::Outcome(*outcome),
        Data::Word(word) => Value::Word(word),
        Data::List(items) => {
            let values = items.iter().map(|item| unpack(store, item, span)).collect::<Evaluated<Vec<_>>>()?;
            Value::list(store, values)?
        }
        Data::Record { original, later } => {
            Value::Record(Record::of_fields(unpack_fields(store, original, span)?, unpack_fields(store, later, span)?))
        }
        Data::Builtin(name, builtin) => Value::Function(name.clone(), Function::Builtin(builtin)),
        Data::Rule(rule) => Value::Rule(rule.clone()),
        Data::None => Value::None,
        Data::Undefined { word, error } => Value::undefined(word, error.clone().at(span)),
    })
}

fn unpack_fields(store: &mut Store, fields: &[NamedData], span: Span) -> Evaluated<Vec<Field>> {
    fields.iter().map(|(name, data)| Ok((*name, unpack(store, data, span)?))).collect()
}

fn unpack_game(store: &mut Store, nodes: &[Node]) -> Evaluated<Game> {
    let mut games: Vec<Game> = Vec::new();
    for node in nodes {
        let game = match node {
            Node::Leaf(number, leaf) => {
                let number = Value::Number(number.clone()).to_game(store)?;
                let infinitesimal = store.infinitesimal(leaf.clone())?;
                store.add(number, infinitesimal)?
            }
            Node::Options(indices) => {
                let options = Sides::each(|player| indices[player].iter().map(|&index| games[index]));
                store.copied_game(options)?
            }
        };
        games.push(game);
    }
    Ok(games[games.len() - 1])
}
