//! Reading and changing a model by JSON Pointer, keeping what was typed.
//!
//! The model holds what tools need, such as `1200`. Beside it, `entered` holds `$1,200` under the same pointer.

use serde_json::Value;

use super::Document;
use super::nested::set_within;
use super::nested_list::place_of;
use crate::base::error::pointer;
use crate::base::json::{self, Object};
use crate::base::notes::Notes;
use crate::base::number::Number;
use crate::base::number::typed::{DecimalMark, Typed};
use crate::base::series::Series;

pub(crate) fn cell_text(value: &Value) -> String {
    if value.is_null() { String::new() } else { json::written(value) }
}

/// A fraction such as 1/3 is not one: it stays a formula, which is exact.
pub(crate) fn one_number(typed: &str) -> Option<Typed> {
    Typed::read(typed).filter(|read| !(read.is_yes_or_no || (read.unit.is_empty() && typed.contains('/'))))
}

/// Of a guess such as `5% to 10%`.
fn ends_of_range(typed: &str) -> Option<[Typed; 2]> {
    let end = |text| one_number(text).filter(|read| ["", "%"].contains(&read.unit.as_str()) || read.is_money());
    typed.split_once(" to ").and_then(|(low, high)| Some([end(low)?, end(high)?]))
}

/// Whether a name is like those that editors give to what has none, and not one that a program has put there since.
fn is_a_stand_in(name: &str) -> bool {
    name.split_once(' ').is_none_or(|(_, number)| number.starts_with(|c: char| c.is_ascii_digit()))
        && ["", "Option", "Outcome", "State", "Criterion"].contains(&name.split(' ').next().unwrap_or_default())
}

impl Document {
    pub fn get(&self, path: &str) -> Option<&Value> {
        self.root["model"].pointer(path).filter(|value| !value.is_null())
    }

    pub fn get_mut(&mut self, path: &str) -> Option<&mut Value> {
        self.root["model"].pointer_mut(path)
    }

    /// The model's own text at `path`; empty if there is none.
    pub fn text(&self, path: &str) -> String {
        self.get(path).map(cell_text).unwrap_or_default()
    }

    pub fn number(&self, path: &str) -> Option<Number> {
        Number::read(json::text_of(self.get(path)?)?).ok().map(|read| read.value)
    }

    /// Sets a value, making the objects above it. `None` removes it, and any object that this empties.
    pub fn set(&mut self, path: &str, value: Option<Value>) {
        let keys: Vec<String> = path.split('/').skip(1).map(|key| key.replace("~1", "/").replace("~0", "~")).collect();
        set_within(&mut self.root["model"], &keys, value);
        self.remember(path, None);
    }

    /// Sets text, or removes the key if it is empty.
    pub fn set_text(&mut self, path: &str, text: &str) {
        self.set(path, (!text.is_empty()).then(|| text.into()));
    }

    /// Sets `value`, and keeps `typed` if it reads differently.
    pub fn set_typed(&mut self, path: &str, value: &str, typed: &str) {
        self.set_text(path, value);
        self.remember(path, (value != typed).then_some(typed));
    }

    /// Stores the number that `typed` means. Text that means none is stored as it is, for tools to refuse.
    /// Only `unit` may go with the number, or money or % if there is none, so that 1 TB never loses to 512 GB.
    pub fn enter_number(&mut self, path: &str, typed: &str, unit: &str, mark: DecimalMark) {
        let fits = |read: &Typed| {
            ["", unit].contains(&read.unit.as_str()) || (unit.is_empty() && (read.unit == "%" || read.is_money()))
        };
        match Typed::read(typed).map(|read| read.in_unit(unit)).filter(fits) {
            Some(read) => self.set_typed(path, &read.value(mark).to_string(), typed),
            None => self.set_text(path, if typed.trim().is_empty() { "" } else { typed }),
        }
    }

    /// Stores the series as if a person had typed it in. One with a misfit stays as it is, for its reader to refuse.
    pub(crate) fn enter_series(&mut self, series: &Series, notes: &mut Notes) {
        if !series.is_sound() {
            return;
        }
        for reading in &series.readings {
            let Ok(number) = &reading.number else { continue };
            self.set_typed(&reading.path, &number.to_string(), &reading.text);
        }
        if let Some(path) = series.unit_path.as_ref().filter(|_| !series.unit.is_empty()) {
            self.set_text(path, &series.unit);
        }
        notes.add(series.note());
    }

    /// Stores an amount such as `$1,200` as its number, and anything else as a formula, in which 41% is 0.41.
    pub fn enter_formula(&mut self, path: &str, typed: &str, mark: DecimalMark) {
        match one_number(typed).filter(|read| ["", "%"].contains(&read.unit.as_str()) || read.is_money()) {
            Some(read) if read.unit == "%" => {
                // In a range, the plus makes it a change.
                let plus = if typed.trim_start().starts_with(['+', '＋']) { "+" } else { "" };
                self.set_typed(path, &format!("{plus}{}%", read.value(mark)), typed);
            }
            Some(read) => self.set_typed(path, &read.value(mark).to_string(), typed),
            None => match ends_of_range(typed).filter(|_| mark == DecimalMark::Comma) {
                // A formula's own numbers have a decimal point, wherever it is typed.
                Some(ends) => {
                    self.set_typed(path, &ends.map(|end| end.value(mark).with_unit(&end.unit)).join(" to "), typed)
                }
                None => self.set_text(path, if typed.trim().is_empty() { "" } else { typed }),
            },
        }
    }

    /// A number as it was typed, unless the model has since been changed without its `entered`.
    pub fn typed_number(&self, path: &str) -> String {
        let text = self.text(path);
        let agrees = |typed: &&str| {
            let agree = |(typed, stored): (Typed, Typed)| typed.may_be_stored_as(stored.value(DecimalMark::Point));
            let ranges = || ends_of_range(typed).zip(ends_of_range(&text));
            Typed::read(typed).zip(Typed::read(&text)).is_some_and(agree)
                || ranges().is_some_and(|(typed, stored)| typed.into_iter().zip(stored).all(agree))
        };
        self.entered(path).filter(agrees).map_or(text, str::to_owned)
    }

    /// How a typed number was read, where its writer may have meant another.
    pub fn reading(&self, path: &str) -> Option<String> {
        let (text, stored) = (self.typed_number(path), self.text(path));
        if let Some((typed, ends)) = ends_of_range(&text).zip(ends_of_range(&stored)) {
            let [low, high] = ends.map(|end| end.value(DecimalMark::Point));
            let is_doubtful =
                |(typed, value): (&Typed, Number)| typed.is_ambiguous() && value.abs() < Number::new(1_000, 0);
            return typed.iter().zip([low, high]).any(is_doubtful).then(|| format!("Read as {low} to {high}."));
        }
        let typed = Typed::read(&text)?;
        let value = Number::read(stored.trim_end_matches('%')).ok()?.value;
        // Money seldom has three decimals, so $1,200 needs no remark.
        let is_doubtful = typed.is_ambiguous() && !(typed.is_money() && value.abs() >= Number::new(1_000, 0));
        let became_a_percentage = stored.ends_with('%') && typed.unit.is_empty();
        (is_doubtful || became_a_percentage || text.contains('(')).then(|| format!("Read as {stored}."))
    }

    /// A name as it was typed: perhaps blank or repeated, where the model holds a unique one.
    pub fn typed_name(&self, path: &str) -> String {
        let name = self.text(path);
        let agrees = |typed: &&str| match typed.trim() {
            "" => is_a_stand_in(&name),
            typed => name.starts_with(typed),
        };
        self.entered(path).filter(agrees).map_or(name, str::to_owned)
    }

    /// Keeps what was typed for a part that a switch takes out of the model, for if it is switched back.
    pub(crate) fn set_aside(&mut self, owner: &str, what: &str, typed: &str) {
        self.remember(&format!("{owner}/aside {what}"), Some(typed).filter(|typed| !typed.is_empty()));
    }

    pub(crate) fn take_back(&mut self, owner: &str, what: &str) -> Option<String> {
        let path = format!("{owner}/aside {what}");
        self.entered(&path).map(String::from).inspect(|_| self.remember(&path, None))
    }

    pub(crate) fn entered(&self, path: &str) -> Option<&str> {
        self.root.get("entered")?.get(path)?.as_str()
    }

    pub(crate) fn remember(&mut self, path: &str, typed: Option<&str>) {
        if typed.is_some() || self.entered(path).is_some() {
            set_within(&mut self.root, &["entered", path], typed.map(Value::from));
        }
    }

    /// Keeps `entered` in step when parts of the model move; `None` forgets an entry.
    pub(crate) fn move_entered(&mut self, new_path: impl Fn(&str) -> Option<String>) {
        if let Some(Value::Object(entered)) = self.root.get_mut("entered") {
            let moved = |(path, typed): (String, Value)| Some((new_path(&path)?, typed));
            *entered = std::mem::take(entered).into_iter().filter_map(moved).collect();
        }
    }
}

pub(crate) fn rename_in_place(object: &mut Object, old: &str, new: Option<&str>) {
    if let Some(position) = object.keys().position(|key| key == old)
        && let (Some(value), Some(new)) = (object.shift_remove(old), new)
    {
        object.shift_insert(position, new.to_owned(), value);
    }
}

/// Lists and objects, whose items take their typed text with them when they move.
impl Document {
    pub fn remove_item(&mut self, list: &str, index: usize) -> Option<Value> {
        let item = self.get_mut(list)?.as_array_mut().filter(|items| index < items.len())?.remove(index);
        self.renumber(list, |at| (at != index).then(|| at - usize::from(at > index)));
        Some(item)
    }

    pub fn insert_item(&mut self, list: &str, index: usize, item: Value) {
        if let Some(items) = self.get_mut(list).and_then(Value::as_array_mut).filter(|items| index <= items.len()) {
            items.insert(index, item);
            self.renumber(list, |at| Some(at + usize::from(at >= index)));
        }
    }

    /// Adds an item to a list, which it starts if there is none, and gives the item's path.
    pub fn push_item(&mut self, list: &str, item: Value) -> String {
        match self.get_mut(list).and_then(Value::as_array_mut) {
            Some(items) => items.push(item),
            None => self.set(list, Some(vec![item].into())),
        }
        format!("{list}/{}", self.items(list).len().saturating_sub(1))
    }

    /// Empty unless there is a list at this path.
    pub fn items(&self, list: &str) -> &[Value] {
        self.get(list).and_then(Value::as_array).map_or(&[], Vec::as_slice)
    }

    pub fn swap_items(&mut self, list: &str, a: usize, b: usize) {
        if let Some(items) = self.get_mut(list).and_then(Value::as_array_mut).filter(|items| a.max(b) < items.len()) {
            items.swap(a, b);
            self.renumber(list, |at| Some(if at == a || at == b { a + b - at } else { at }));
        }
    }

    /// Puts an item into the list at `list`, before the one that is now at `index`, or last. It may hold neither.
    pub fn move_item(&mut self, item: &str, list: &str, index: usize) {
        let (Some(value), Some((own_list, own))) = (self.get(item).cloned(), place_of(item)) else { return };
        if self.get(list).and_then(Value::as_array).is_none_or(|items| index > items.len()) {
            return;
        }
        self.insert_item(list, index, value);
        // The copy may have pushed the item on, or a group that holds it.
        let item = renumbered(&format!("{own_list}/{own}"), list, |at| Some(at + usize::from(at >= index)))
            .unwrap_or_default();
        self.move_entered(|path| {
            match path.strip_prefix(&item).filter(|rest| rest.is_empty() || rest.starts_with('/')) {
                Some(rest) => Some(format!("{list}/{index}{rest}")),
                None => Some(path.to_owned()),
            }
        });
        place_of(&item).map(|(own_list, own)| self.remove_item(own_list, own));
    }

    /// Renames a key of the object at `parent` where it stands, or removes it.
    pub fn rename_key(&mut self, parent: &str, old: &str, new: Option<&str>) {
        if let Some(object) = self.get_mut(parent).and_then(Value::as_object_mut) {
            rename_in_place(object, old, new);
        }
        let old = pointer(parent, old);
        self.move_entered(|path| {
            match path.strip_prefix(&old).filter(|rest| rest.is_empty() || rest.starts_with('/')) {
                Some(rest) => Some(pointer(parent, new?) + rest),
                None => Some(path.to_owned()),
            }
        });
    }

    /// The same for one key of every row of the object at `rows`.
    pub fn rename_column(&mut self, rows: &str, old: &str, new: Option<&str>) {
        let objects = self.get_mut(rows).and_then(Value::as_object_mut).into_iter().flat_map(Object::values_mut);
        objects.filter_map(Value::as_object_mut).for_each(|row| rename_in_place(row, old, new));
        let old = pointer("", old);
        self.move_entered(|path| {
            // A cell may have parts, such as the ends of a range.
            let in_row = path.strip_prefix(rows).and_then(|rest| rest.strip_prefix('/')?.split_once('/'));
            let part = in_row.and_then(|(_, rest)| rest.strip_prefix(&old[1..]));
            match part.filter(|part| part.is_empty() || part.starts_with('/')) {
                Some(part) => Some(pointer(&path[..path.len() - part.len() - old.len()], new?) + part),
                None => Some(path.to_owned()),
            }
        });
    }

    fn renumber(&mut self, list: &str, new_index: impl Fn(usize) -> Option<usize>) {
        self.move_entered(|path| renumbered(path, list, &new_index));
    }
}

/// A path, after the items of a list have moved. `None` if it was in one that has gone.
fn renumbered(path: &str, list: &str, new_index: impl Fn(usize) -> Option<usize>) -> Option<String> {
    let inside = path.strip_prefix(list).and_then(|rest| rest.strip_prefix('/')).unwrap_or_default();
    let (index, rest) = inside.split_at(inside.find('/').unwrap_or(inside.len()));
    match index.parse() {
        Ok(index) => Some(format!("{list}/{}{rest}", new_index(index)?)),
        Err(_) => Some(path.to_owned()),
    }
}
