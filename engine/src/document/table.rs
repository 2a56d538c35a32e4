//! Editing a model that is a table: a list of rows, a list of columns, and cells keyed by their names.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::Document;
use super::edit::cell_text;
use super::nested_list::{self, Item, place_of};
use crate::base::error::pointer;
use crate::base::json::Object;
use crate::base::notes::Notes;
use crate::base::words::{UniqueNames, quoted};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Axis {
    Rows,
    Columns,
}

/// Where a kind of model keeps its table.
#[derive(Debug, Clone, Copy)]
pub struct NamedGrid {
    /// The pointers of the list of rows and the list of columns.
    pub lists: [&'static str; 2],
    /// What a row and a column are called.
    pub nouns: [&'static str; 2],
    /// The key under which an item among the columns holds others, and so is a group and no column itself.
    pub grouped_under: Option<&'static str>,
    /// The pointer of `{row: {column: value}}`.
    pub cells: &'static str,
    /// Makes whatever else is kept under a row's or column's name follow it to a new name, or go with it.
    pub follow_renaming: fn(&mut Document, Axis, &str, Option<&str>),
}

fn renamed(old: &str, new: &str) -> String {
    format!("{} was renamed to {}, and keeps its figures.", quoted(old), quoted(new))
}

impl NamedGrid {
    fn inner(&self, axis: Axis) -> Option<&'static str> {
        self.grouped_under.filter(|_| axis == Axis::Columns)
    }

    /// The rows, or the columns at any depth.
    fn items<'a>(&self, document: &'a Document, axis: Axis) -> impl Iterator<Item = &'a Value> + use<'a> {
        nested_list::leaves(document.get(self.lists[axis as usize]), self.inner(axis))
    }

    /// The columns and their groups, each group before what it holds.
    pub fn outline<'a>(&self, document: &'a Document) -> Vec<Item<'a>> {
        let list = self.lists[Axis::Columns as usize];
        nested_list::items(document.get(list), list, self.grouped_under)
    }

    /// Whether any column has something under this key.
    pub fn any_column(&self, document: &Document, key: &str) -> bool {
        self.items(document, Axis::Columns).any(|column| !column[key].is_null())
    }

    pub fn count(&self, document: &Document, axis: Axis) -> usize {
        match self.inner(axis) {
            Some(_) => self.items(document, axis).count(),
            None => document.get(self.lists[axis as usize]).and_then(Value::as_array).map_or(0, Vec::len),
        }
    }

    pub fn item_path(&self, document: &Document, axis: Axis, index: usize) -> String {
        let list = self.lists[axis as usize];
        match self.inner(axis) {
            Some(inner) => nested_list::leaf_path(document.get(list), list, inner, index),
            None => format!("{list}/{index}"),
        }
    }

    /// An item is a name, or an object with one.
    pub fn name_path(&self, document: &Document, axis: Axis, index: usize) -> String {
        let path = self.item_path(document, axis, index);
        if document.get(&path).is_some_and(Value::is_object) { path + "/name" } else { path }
    }

    pub fn name(&self, document: &Document, axis: Axis, index: usize) -> String {
        document.text(&self.name_path(document, axis, index))
    }

    pub fn names(&self, document: &Document, axis: Axis) -> Vec<String> {
        self.items(document, axis).map(|item| cell_text(if item.is_object() { &item["name"] } else { item })).collect()
    }

    pub fn position(&self, document: &Document, axis: Axis, name: &str) -> Option<usize> {
        self.names(document, axis).iter().position(|other| other == name)
    }

    pub fn cell_path(&self, document: &Document, row: usize, column: usize) -> String {
        pointer(
            &pointer(self.cells, &self.name(document, Axis::Rows, row)),
            &self.name(document, Axis::Columns, column),
        )
    }

    /// Whether no name and no cell has been typed yet.
    pub fn is_untouched(&self, document: &Document) -> bool {
        let is_blank = |axis| {
            (0..self.count(document, axis))
                .all(|index| document.typed_name(&self.name_path(document, axis, index)).is_empty())
        };
        document.get(self.cells).is_none_or(|cells| *cells == json!({}))
            && is_blank(Axis::Rows)
            && is_blank(Axis::Columns)
    }

    /// Whether every cell has one place in a grid.
    pub fn fits_a_grid(&self, document: &Document) -> bool {
        let is_list = |axis: Axis| {
            let names: BTreeSet<String> = self.names(document, axis).into_iter().collect();
            let is_item = |item: &Value| item.is_object() || (axis == Axis::Rows && item.is_string());
            let items = document.get(self.lists[axis as usize]);
            items.is_none_or(Value::is_array)
                && self.items(document, axis).all(is_item)
                && names.len() == self.count(document, axis)
        };
        let are_rows = |cells: &Value| cells.as_object().is_some_and(|rows| rows.values().all(Value::is_object));
        is_list(Axis::Rows) && is_list(Axis::Columns) && document.get(self.cells).is_none_or(are_rows)
    }

    /// Adds rows or columns with these names, which may be blank, at the end.
    pub fn extend(&self, document: &mut Document, axis: Axis, names: impl IntoIterator<Item = String>) {
        let list = self.lists[axis as usize];
        if document.get(list).is_none() {
            document.set(list, Some(json!([])));
        }
        let mut taken = self.keys_in_use(document, axis).into_iter().collect();
        for typed in names {
            let index = self.count(document, axis);
            let name = self.unique(&typed, axis, index, &mut taken);
            if let Some(Value::Array(items)) = document.get_mut(list) {
                items.push(if axis == Axis::Rows { json!("") } else { json!({}) });
            }
            document.set_typed(&self.name_path(document, axis, index), &name, &typed);
        }
    }

    pub fn rename(&self, document: &mut Document, axis: Axis, index: usize, typed: &str) {
        let old = self.name(document, axis, index);
        let mut taken = self.keys_in_use(document, axis);
        taken.remove(&old);
        let new = self.unique(typed, axis, index, &mut taken.into_iter().collect());
        document.set_typed(&self.name_path(document, axis, index), &new, typed);
        self.rekey(document, axis, &old, Some(&new));
        if old != new {
            self.release(document, axis, &old);
        }
    }

    pub fn remove(&self, document: &mut Document, axis: Axis, index: usize) {
        let name = self.name(document, axis, index);
        let path = self.item_path(document, axis, index);
        if place_of(&path).and_then(|(list, at)| document.remove_item(list, at)).is_some() {
            self.drop_empty_groups(document);
            self.rekey(document, axis, &name, None);
            self.release(document, axis, &name);
        }
    }

    /// Columns of different groups change places with their groups, since leaving one would change a column's weight.
    pub fn swap(&self, document: &mut Document, axis: Axis, a: usize, b: usize) {
        let [one, other] = [a, b].map(|index| self.item_path(document, axis, index));
        let parting = one.split('/').zip(other.split('/')).enumerate().find(|(_, (own, theirs))| own != theirs);
        let Some((shared, (from, to))) = parting else { return };
        if let (Ok(from), Ok(to)) = (from.parse(), to.parse()) {
            document.swap_items(&Vec::from_iter(one.split('/').take(shared)).join("/"), from, to);
        }
    }

    pub fn drop_empty_groups(&self, document: &mut Document) {
        let Some(inner) = self.grouped_under else { return };
        let first_empty = |document: &Document| {
            let empty = self.outline(document).into_iter().find(|item| item.value[inner] == json!([]))?;
            Some((empty.path, cell_text(&empty.value["name"])))
        };
        while let Some((path, name)) = first_empty(document) {
            place_of(&path).and_then(|(list, at)| document.remove_item(list, at));
            (self.follow_renaming)(document, Axis::Columns, &name, None);
        }
    }

    /// Brings the cells into step with lists that were changed without them. A new name that has no cells takes
    /// those of the name that stood in its place, if `may_rename`.
    pub(crate) fn follow_names(&self, document: &mut Document, before: &Document, may_rename: bool, notes: &mut Notes) {
        if !(self.fits_a_grid(before) && self.fits_a_grid(document)) {
            return;
        }
        for axis in [Axis::Rows, Axis::Columns] {
            let (old, new) = (self.names(before, axis), self.names(document, axis));
            let (present, mut taken) = (BTreeSet::from_iter(&new), self.cell_keys(document, axis));
            taken.extend(old.iter().cloned());
            let heir = |index: usize| {
                new.get(index).filter(|heir| may_rename && old.len() == new.len() && !taken.contains(*heir))
            };
            let gone: Vec<_> = old.iter().enumerate().filter(|(_, name)| !present.contains(name)).collect();
            // They are renamed one at a time, since a formula can be read only while all its names are known.
            for &(index, name) in gone.iter().filter(|(index, _)| heir(*index).is_some()) {
                document.set_text(&self.name_path(document, axis, index), name);
            }
            for (index, name) in gone {
                if let Some(heir) = heir(index) {
                    document.set_text(&self.name_path(document, axis, index), heir);
                    notes.add(renamed(name, heir));
                }
                self.rekey(document, axis, name, heir(index).map(String::as_str));
            }
        }
        self.follow_groups(document, before, may_rename, notes);
    }

    /// The same for what is kept under the names of groups.
    fn follow_groups(&self, document: &mut Document, before: &Document, may_rename: bool, notes: &mut Notes) {
        let [old, new] = [before, document].map(|version| {
            Vec::from_iter(
                self.outline(version)
                    .into_iter()
                    .map(|item| (cell_text(&item.value["name"]), item.path, item.is_group)),
            )
        });
        let is_among = |items: &[(String, String, bool)], name: &str| items.iter().any(|(own, ..)| own == name);
        for (gone, path, _) in old.iter().filter(|(name, _, is_group)| *is_group && !is_among(&new, name)) {
            let heir = new
                .iter()
                .find(|(name, own, is_group)| may_rename && *is_group && own == path && !is_among(&old, name));
            notes.extend(heir.map(|(heir, ..)| renamed(gone, heir)));
            (self.follow_renaming)(document, Axis::Columns, gone, heir.map(|(heir, ..)| heir.as_str()));
        }
    }

    /// Gives a name that is free again to a row or column that was typed with it.
    fn release(&self, document: &mut Document, axis: Axis, name: &str) {
        let typed = |index| (index, document.typed_name(&self.name_path(document, axis, index)));
        if let Some((index, typed)) = (0..self.count(document, axis)).map(typed).find(|(_, typed)| typed.trim() == name)
        {
            self.rename(document, axis, index, &typed);
        }
    }

    /// Names, and keys of cells that belong to no name: taking one would overwrite or adopt its values.
    pub(crate) fn keys_in_use(&self, document: &Document, axis: Axis) -> BTreeSet<String> {
        let items = if self.inner(axis).is_some() { self.outline(document) } else { Vec::new() };
        let groups = items.iter().filter(|item| item.is_group).map(|group| cell_text(&group.value["name"]));
        self.cell_keys(document, axis).into_iter().chain(self.names(document, axis)).chain(groups).collect()
    }

    fn cell_keys(&self, document: &Document, axis: Axis) -> BTreeSet<String> {
        let rows = document.get(self.cells).and_then(Value::as_object).into_iter().flatten();
        let keys: BTreeSet<&String> = match axis {
            Axis::Rows => rows.map(|(key, _)| key).collect(),
            Axis::Columns => rows.filter_map(|(_, row)| row.as_object()).flat_map(Object::keys).collect(),
        };
        keys.into_iter().cloned().collect()
    }

    fn unique(&self, typed: &str, axis: Axis, index: usize, taken: &mut UniqueNames) -> String {
        taken.claim(&if typed.trim().is_empty() {
            format!("{} {}", self.nouns[axis as usize], index + 1)
        } else {
            typed.into()
        })
    }

    /// Moves a row's or column's cells to a new name, or drops them.
    fn rekey(&self, document: &mut Document, axis: Axis, old: &str, new: Option<&str>) {
        (self.follow_renaming)(document, axis, old, new);
        match axis {
            Axis::Rows => document.rename_key(self.cells, old, new),
            Axis::Columns => document.rename_column(self.cells, old, new),
        }
    }
}
