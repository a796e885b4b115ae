//! Room in a store for memos that the solver knows nothing of. They hold its games, so they must live and die with it.

use std::any::TypeId;

use super::Store;

impl Store {
    /// This store's one value of type `T`, which is empty at first.
    pub(crate) fn notebook<T: Default + 'static>(&mut self) -> &mut T {
        let kept = self.memos.notebooks.entry(TypeId::of::<T>()).or_insert_with(|| Box::new(T::default()));
        kept.downcast_mut().expect("each notebook is kept under its own type")
    }

    /// Lends that value to work that needs the store too.
    pub(crate) fn with_notebook<T: Default + 'static, R>(&mut self, work: impl FnOnce(&mut Self, &mut T) -> R) -> R {
        let kept = self.memos.notebooks.remove(&TypeId::of::<T>());
        let mut notebook: Box<T> = kept.and_then(|any| any.downcast().ok()).unwrap_or_default();
        let result = work(self, &mut notebook);
        self.memos.notebooks.insert(TypeId::of::<T>(), notebook);
        result
    }
}
