//! What the table's editors work on: the open rule set, or one table of a model as if that were a rule set.

use leptos::prelude::*;
use weighpoint::unstable::base::error::Result;
use weighpoint::unstable::base::json::Object;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::kinds::rules::edit::decisions;

use crate::shell::Open;

/// The path of a table in the model, with the schemas of its columns.
type Place = Option<(String, Object)>;

#[derive(Clone, Copy)]
pub struct Lens {
    open: Open,
    /// `None` for the whole document.
    place: Memo<Place>,
    table: Memo<Option<Document>>,
}

impl Lens {
    pub fn new(open: Open, place: impl Fn() -> Place + Send + Sync + 'static) -> Self {
        let place = Memo::new(move |_| place());
        let table = Memo::new(move |_| {
            let table_at =
                |(path, schemas): &(String, Object)| open.with(|all| decisions::table_at(all, path, schemas));
            place.read().as_ref().map(table_at)
        });
        Self { open, place, table }
    }

    /// As the whole model has it.
    pub fn path(self, inner: &str) -> String {
        self.place.read().as_ref().map_or(inner.into(), |(outer, _)| format!("{outer}{inner}"))
    }

    pub fn with<T>(self, read: impl FnOnce(&Document) -> T) -> T {
        match &*self.table.read() {
            Some(table) => read(table),
            None => self.open.with(read),
        }
    }

    pub fn peek<T>(self, read: impl FnOnce(&Document) -> T) -> T {
        untrack(|| self.with(read))
    }

    pub fn watch<T: PartialEq + Send + Sync + 'static>(
        self,
        read: impl Fn(&Document) -> T + Send + Sync + 'static,
    ) -> Memo<T> {
        Memo::new(move |_| self.with(&read))
    }

    /// A change to the table, as one to the whole document.
    fn widened(self, change: impl FnOnce(&mut Document)) -> impl FnOnce(&mut Document) {
        let place = self.place.get_untracked();
        move |document| match place {
            Some((path, schemas)) => decisions::edit_table(document, &path, &schemas, change),
            None => change(document),
        }
    }

    pub fn edit(self, change: impl FnOnce(&mut Document)) {
        self.open.edit(self.widened(change));
    }

    pub fn edit_field(self, field: &str, change: impl FnOnce(&mut Document)) {
        self.open.edit_field(untrack(|| self.path(field)), self.widened(change));
    }

    pub fn try_edit(self, change: impl FnOnce(&mut Document) -> Result<()>) {
        self.open.try_edit(|document| {
            let mut outcome = Ok(());
            self.widened(|table| outcome = change(table))(document);
            outcome
        });
    }
}
