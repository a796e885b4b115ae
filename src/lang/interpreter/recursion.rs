//! Calls of functions that call themselves. Each is computed once, and they may nest far deeper than the stack allows.
//!
//! The calls that are under way are also listed in a vector, called the *line*. When Rust's stack grows deep, it is
//! unwound to the outermost call, and the line is left as it is. The calls on the line are then run again from the
//! start, innermost first. Each now finds the value that it was waiting for among the remembered results.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Interpreter;
use crate::diagnostic::{Diagnostic, Span, shortened};
use crate::lang::identity::Identity;
use crate::lang::scope::DefinitionId;
use crate::lang::{Evaluated, Fault, Layer, Value};
use crate::solver::Store;

/// A longer line is taken never to end.
const MOST_NESTED_CALLS: usize = 200_000;
/// The levels of evaluation that a line may take before it unwinds.
const LEVELS_ON_THE_STACK: usize = 1_000;
/// The memory that the budget is charged for each call that is computed.
const BYTES_PER_CALL: usize = 128;
/// A message gives this many calls from each end of a long line.
const SHOWN_AT_EACH_END: usize = 4;
/// The most characters that a message gives to one position or argument.
const MOST_CHARACTERS: usize = 60;

#[derive(Default)]
pub(in crate::lang) struct Recursion {
    /// For each definition of a layer (the page's, or the shared files'), whether it can come to call itself.
    pub(in crate::lang) is_recursive: FxHashMap<Layer, Vec<bool>>,
    /// The calls that have finished.
    results: FxHashMap<CallIdentity, Remembered>,
    /// The calls that are under way, outermost first.
    line: Vec<OpenCall>,
    /// The same calls as a set, to find one that needs its own value.
    on_line: FxHashSet<CallIdentity>,
    /// The interpreter's `depth` when the line began.
    depth_of_first_call: usize,
    /// Whether the fault that is being passed up is no error, and only empties the stack.
    is_unwinding: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct CallIdentity {
    function: DefinitionId,
    /// The arguments in a form that can be hashed.
    arguments: Identity,
}

#[derive(Clone)]
struct OpenCall {
    identity: CallIdentity,
    arguments: Vec<Value>,
}

struct Remembered {
    value: Value,
    /// If the value is false because a test such as `all(x < 3 for x in xs)` failed, where it failed: "x = 3".
    counterexample: Option<String>,
}

impl Interpreter<'_> {
    /// The value of a call of a recursive function, which is remembered or else computed now.
    pub(super) fn call_recursive(
        &mut self,
        function: DefinitionId,
        arguments: &[Value],
        span: Span,
    ) -> Evaluated<Value> {
        let identity = CallIdentity { function, arguments: Identity::of_each(&mut self.store, arguments)? };
        if let Some(known) = self.recursion.results.get(&identity) {
            self.counterexample.clone_from(&known.counterexample);
            return Ok(known.value.clone());
        }
        self.store.budget.keep(BYTES_PER_CALL)?;
        // The call goes on the line before it is checked, so that an error lists it with the others.
        let is_repeat = !self.recursion.on_line.insert(identity.clone());
        let arguments = arguments.iter().map(|argument| without_written_form(&self.store, argument)).collect();
        self.recursion.line.push(OpenCall { identity, arguments });
        if is_repeat {
            let call = self.written_call(self.recursion.line.len() - 1);
            return Err(Fault::error(format!("`{call}` needs its own value, so this recursion does not end")));
        }
        if self.recursion.line.len() > MOST_NESTED_CALLS {
            let error =
                Diagnostic::error(format!("this recursion has not ended after {MOST_NESTED_CALLS} nested calls"));
            return Err(error
                .help("give it a case that needs no further call, as in `if n == 0 then … else …`")
                .into());
        }
        // The outermost call runs the whole line.
        if self.recursion.line.len() == 1 {
            return self.run_line(span);
        }
        if self.depth > self.recursion.depth_of_first_call + LEVELS_ON_THE_STACK {
            // This is no error. `run_line` catches it, and runs this call again with a shallow stack.
            // `Inherited` is used because it carries no message.
            self.recursion.is_unwinding = true;
            return Err(Fault::Inherited);
        }
        self.run_last_call(span)
    }

    /// Runs the innermost call until there is none left.
    fn run_line(&mut self, span: Span) -> Evaluated<Value> {
        self.recursion.depth_of_first_call = self.depth;
        loop {
            let result = self.run_last_call(span);
            let has_unwound = std::mem::take(&mut self.recursion.is_unwinding);
            match result {
                Ok(value) if self.recursion.line.is_empty() => return Ok(value),
                Err(fault) if !has_unwound => {
                    let calls = abridged(self.recursion.line.len(), |place| self.written_call(place));
                    self.recursion.line.clear();
                    self.recursion.on_line.clear();
                    return Err(fault.map(|error| error.note(format!("the calls are {calls}"))));
                }
                // Either an inner call has finished or the stack has unwound, and the line goes on from its last call.
                _ => {}
            }
        }
    }

    /// Runs the innermost call, remembers its value, and takes it off the line. A call that fails stays on the line.
    fn run_last_call(&mut self, span: Span) -> Evaluated<Value> {
        let OpenCall { identity, arguments } = self.recursion.line.last().expect("a call is under way").clone();
        self.counterexample = None;
        let value = self.run_body(identity.function, arguments, span)?;
        let value = without_written_form(&self.store, &value);
        self.recursion.line.pop();
        self.recursion.on_line.remove(&identity);
        let remembered = Remembered { value: value.clone(), counterexample: self.counterexample.clone() };
        self.recursion.results.insert(identity, remembered);
        Ok(value)
    }

    /// The call at this place on the line, as text for a message.
    fn written_call(&mut self, place: usize) -> String {
        let call = &self.recursion.line[place];
        let mut arguments = Vec::new();
        for argument in &call.arguments {
            arguments.push(briefly(&mut self.store, argument));
        }
        format!("{}({})", self.globals.definition(call.identity.function).name, arguments.join(", "))
    }
}

/// Drops the form in which a game was written, so that a recursion's arguments and results are shown in canonical form.
fn without_written_form(store: &Store, value: &Value) -> Value {
    if let Value::Game(game, Some(_written_form)) = value { Value::game(store, *game) } else { value.clone() }
}

/// A call's argument or a ruleset's position, for a message. A board is given as itself, and not by its value.
pub(super) fn briefly(store: &mut Store, value: &Value) -> String {
    match value {
        Value::Position(position) => shortened(&position.expression(), MOST_CHARACTERS),
        _ => shortened(&value.brief(store), MOST_CHARACTERS),
    }
}

/// A line of calls or positions, with arrows between its entries, and without the middle of a long one.
/// `write` gives the text of the entry at a place.
pub(super) fn abridged(length: usize, mut write: impl FnMut(usize) -> String) -> String {
    let mut entries = Vec::new();
    for place in 0..length {
        let is_near_an_end = place < SHOWN_AT_EACH_END || place + SHOWN_AT_EACH_END >= length;
        if is_near_an_end {
            entries.push(write(place));
        } else if place == SHOWN_AT_EACH_END {
            entries.push("…".to_owned());
        }
    }
    entries.join(" → ")
}
