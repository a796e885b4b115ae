//! Values with named fields: a figure's results, and a row of a sweep.

use std::rc::Rc;

use super::{Value, released};

pub(crate) type Field = (&'static str, Value);

/// A value with named fields. The *original* fields are those that its kind of record had when first released.
///
/// Fields that were added *later* can be reached only by name. Printing, comparing and the ledger go through
/// [`Self::iter`], which leaves the later fields out, so a new field changes no value that an essay had.
#[derive(Clone, Debug)]
pub(crate) struct Record(Rc<Fields>);

#[derive(Debug)]
struct Fields {
    original: Vec<Field>,
    later: Vec<Field>,
}

impl Record {
    /// A record with these fields. The original fields of each `kind` are listed in `released.rs`.
    pub(crate) fn new(kind: &str, fields: Vec<Field>) -> Self {
        let (later, original) = fields.into_iter().partition(|(name, _)| released::is_later_field(kind, name));
        Self(Rc::new(Fields { original, later }))
    }

    pub(super) fn of_fields(original: Vec<Field>, later: Vec<Field>) -> Self {
        Self(Rc::new(Fields { original, later }))
    }

    /// The same fields, with other values.
    pub(super) fn mapped<E>(&self, mut change: impl FnMut(&Value) -> Result<Value, E>) -> Result<Self, E> {
        let mut changed = |fields: &[Field]| -> Result<Vec<Field>, E> {
            fields.iter().map(|(name, value)| Ok((*name, change(value)?))).collect()
        };
        Ok(Self::of_fields(changed(&self.0.original)?, changed(&self.0.later)?))
    }

    /// The original fields, which make up its value.
    pub(crate) fn iter(&self) -> std::slice::Iter<'_, Field> {
        self.0.original.iter()
    }

    /// The values of the original fields.
    pub(super) fn values(&self) -> impl Iterator<Item = &Value> {
        self.iter().map(|(_, value)| value)
    }

    pub(super) fn has_same_names(&self, other: &Self) -> bool {
        self.iter().map(|(name, _)| name).eq(other.iter().map(|(name, _)| name))
    }

    pub(super) fn original_fields(&self) -> &[Field] {
        &self.0.original
    }

    pub(super) fn later_fields(&self) -> &[Field] {
        &self.0.later
    }

    pub(crate) fn all_fields(&self) -> impl Iterator<Item = &Field> {
        self.iter().chain(self.later_fields())
    }
}
