//! A computed value, with each game as it was written.

use super::Writer;
use crate::lang::Value;
use crate::lang::fault::Evaluated;
use crate::lang::show::form::{Form, Tree, too_long};
use crate::lang::show::{MAX_SHOWN, Notation};
use crate::solver::{Player, Store};

pub(crate) fn value(store: &mut Store, value: &Value, notation: Notation) -> Evaluated<String> {
    // Printing first finds out whether the whole is short enough.
    let text = value.print(store, notation, MAX_SHOWN)?;
    let mut writer = Writer::default();
    match value {
        Value::Number(_) | Value::Game(..) => match value.shown_form(store, notation)? {
            Some(form) => writer.form(&form),
            None => writer.element("mtext", &text),
        },
        Value::List(list) => {
            let inner = items(store, &list.items, notation)?;
            writer.fenced("[]", |writer| writer.separated(inner, |writer, item| writer.0.push_str(&item)));
        }
        Value::Outcome(_) => writer.element("mi", &text),
        _ => writer.element("mtext", &text),
    }
    Ok(writer.0)
}

pub(crate) fn items(store: &mut Store, items: &[Value], notation: Notation) -> Evaluated<Vec<String>> {
    if items.len() > MAX_SHOWN {
        return Err(too_long(MAX_SHOWN));
    }
    items.iter().map(|item| value(store, item, notation)).collect()
}

impl Writer {
    fn form(&mut self, form: &Form) {
        match &form.tree {
            Tree::Atom(number, leaf) => self.atom(number, leaf, |writer| writer.magnitude(number)),
            Tree::Braces { options, bars, bare } => {
                self.game([&options.left, &options.right], *bars, *bare, |writer, option| writer.form(option))
            }
            Tree::Tiny(number, player, subscript) => self.row(|writer| {
                if !number.is_zero() {
                    writer.atom(number, &Default::default(), |writer| writer.magnitude(number));
                    writer.operator("+");
                }
                writer.0.push_str("<msub>");
                writer.element("mi", if *player == Player::Left { "tiny" } else { "miny" });
                writer.form(subscript);
                writer.0.push_str("</msub>");
            }),
            Tree::Board(_) => {}
            Tree::PlusMinus(options) => self.row(|writer| {
                writer.mark("±");
                let brackets = if matches!(&options[..], [only] if only.is_unsigned_unit()) { "" } else { "{}" };
                writer.fenced(brackets, |writer| writer.separated(options, |writer, option| writer.form(option)));
            }),
        }
    }
}
