//! A *notebook* is a memo that code outside the solver keeps in a store. A `Game` is valid only in its own store, so a
//! memo that holds games must live and die with that store.

use std::any::TypeId;

use super::Store;

impl Store {
    /// This store's one notebook of type `T`, which is empty at first.
    pub(crate) fn notebook<T: Default + 'static>(&mut self) -> &mut T {
        let kept = self.memos.notebooks.entry(TypeId::of::<T>()).or_insert_with(|| Box::new(T::default()));
        kept.downcast_mut().expect("each notebook is kept under its own type")
    }

    /// Lends the notebook of type `T` to work that needs the store too.
    pub(crate) fn with_notebook<T: Default + 'static, R>(&mut self, work: impl FnOnce(&mut Self, &mut T) -> R) -> R {
        let kept = self.memos.notebooks.remove(&TypeId::of::<T>());
        let mut notebook: Box<T> = kept.and_then(|any| any.downcast().ok()).unwrap_or_default();
        let result = work(self, &mut notebook);
        self.memos.notebooks.insert(TypeId::of::<T>(), notebook);
        result
    }
}
