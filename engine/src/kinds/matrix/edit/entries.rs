//! What one person entered in their view of a matrix: how it differs from what they started with.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::{TABLE, canonical, typed_scale};
use crate::base::field::Field;
use crate::base::json::Object;
use crate::base::words::{and_list, counted, quoted, quoted_list};
use crate::document::Document;
use crate::document::table::Axis;
use crate::kinds::matrix::fields::{DIRECTION, MAX, MIN, NAME, NOTE, PORTFOLIO, REQUIRE, SCALE, SOURCE, UNIT, WEIGHT};

/// Three matrices in their written form.
pub(super) struct Versions<'a> {
    pub start: &'a Document,
    pub view: &'a Document,
    /// As it is now, which may not be as it was when the view was made.
    pub shared: &'a Document,
}

/// Only for names that the shared matrix has.
#[derive(Default)]
pub(super) struct Entries {
    pub weights: Object,
    pub scores: Object,
    /// What else they changed, or could not know of. Each follows their name.
    pub remarks: Vec<String>,
    /// Whether some scores are for names that the shared matrix had, and has no longer.
    pub has_lost_scores: bool,
}

/// The records of the criteria and the categories.
type Records<'a> = BTreeMap<&'a str, &'a Value>;

fn records(document: &Document) -> Records<'_> {
    TABLE.outline(document).into_iter().filter_map(|item| Some((item.value[NAME.key].as_str()?, item.value))).collect()
}

fn names(document: &Document, axis: Axis) -> BTreeSet<String> {
    TABLE.names(document, axis).into_iter().collect()
}

fn row<'a>(document: &'a Document, option: &str) -> &'a Value {
    &document.get(TABLE.cells).unwrap_or_default()[option]
}

impl Versions<'_> {
    pub fn entries(&self) -> Entries {
        let mut entries = Entries::default();
        self.take_scores(&mut entries);
        self.take_weights(&mut entries);
        self.remark_on_names(&mut entries.remarks);
        self.remark_on_settings(&mut entries.remarks);
        self.remark_on_later_changes(&mut entries);
        entries
    }

    fn take_scores(&self, entries: &mut Entries) {
        let [options, criteria] = [Axis::Rows, Axis::Columns].map(|axis| names(self.shared, axis));
        let columns: Vec<_> = self.view.criteria().map(|criterion| (criterion.name(), criterion.levels())).collect();
        let start_names = [Axis::Rows, Axis::Columns].map(|axis| names(self.start, axis));
        let (mut strays, mut count) = (BTreeSet::new(), 0);
        for option in TABLE.names(self.view, Axis::Rows) {
            let (mut own, rows) = (Object::new(), [self.view, self.start].map(|document| row(document, &option)));
            for (criterion, levels) in &columns {
                let [now, before] = rows.map(|row| canonical::cell(&row[criterion], levels));
                if now.is_null() || now == before {
                    continue;
                }
                if options.contains(&option) && criteria.contains(criterion) {
                    own.insert(criterion.clone(), own_cell(now, &before));
                } else {
                    strays.insert(if options.contains(&option) { criterion } else { &option }.clone());
                    count += 1;
                    entries.has_lost_scores |= [(Axis::Rows, &option), (Axis::Columns, criterion)]
                        .iter()
                        .all(|(axis, name)| start_names[*axis as usize].contains(*name));
                }
            }
            if !own.is_empty() {
                entries.scores.insert(option, own.into());
            }
        }
        if count > 0 {
            let (scores, names) = (counted(count, "score", "scores"), quoted_list(strays));
            entries.remarks.push(format!("gave {scores} for {names}, which the group does not have"));
        }
    }

    fn take_weights(&self, entries: &mut Entries) {
        let (start, shared, mut strays) = (records(self.start), records(self.shared), Vec::new());
        for (name, record) in records(self.view) {
            let weight = canonical::figures(&record[WEIGHT.key]);
            if weight.is_null() || start.get(name).is_some_and(|start| canonical::figures(&start[WEIGHT.key]) == weight)
            {
                continue;
            }
            match (shared.contains_key(name), start.contains_key(name)) {
                (true, _) => drop(entries.weights.insert(name.into(), weight)),
                (false, true) => strays.push(name),
                (false, false) => {}
            }
        }
        if !strays.is_empty() {
            entries.remarks.push(format!("weighed {}, which the group does not have", quoted_list(strays)));
        }
    }

    fn remark_on_names(&self, remarks: &mut Vec<String>) {
        for (axis, plural) in [(Axis::Rows, "options"), (Axis::Columns, "criteria")] {
            let [start, view, shared] = [self.start, self.view, self.shared].map(|document| names(document, axis));
            let added = quoted_list(view.difference(&start).filter(|name| !shared.contains(*name)));
            if !added.is_empty() {
                remarks.push(format!("added {added} to the {plural}, which the group does not have"));
            }
            let absent = quoted_list(shared.difference(&view));
            if !absent.is_empty() {
                remarks.push(format!("did not have {absent} among the {plural}"));
            }
        }
    }

    fn remark_on_settings(&self, remarks: &mut Vec<String>) {
        let (start, shared) = (records(self.start), records(self.shared));
        for (name, record) in records(self.view) {
            let Some(others) = start.get(name).zip(shared.get(name)).map(<[_; 2]>::from) else { continue };
            for (field, noun) in canonical::SETTINGS {
                let own = canonical::setting(record, field);
                let is_a_change = others.iter().all(|other| canonical::setting(other, field) != own);
                if is_a_change && !(field.key == DIRECTION.key && own.is_null()) {
                    let to = self.in_words(name, field, &own).map(|words| format!(" to {words}")).unwrap_or_default();
                    let change = if own.is_null() { "removed" } else { "changed" };
                    remarks.push(format!("{change} the {noun} of {}{to}; the group keeps its own", quoted(name)));
                }
            }
        }
        let is_changed = |part: fn(&Object) -> Value| {
            [self.start, self.shared].iter().all(|other| part(other.model()) != part(self.view.model()))
        };
        if is_changed(canonical::method) {
            remarks.push("changed the method or its settings; the group keeps its own".into());
        }
        if is_changed(|model| canonical::figures(model.get(PORTFOLIO.key).unwrap_or_default())) {
            remarks.push("changed the portfolio's rules; the group keeps its own".into());
        }
    }

    fn in_words(&self, criterion: &str, field: Field, setting: &Value) -> Option<String> {
        let bound = |(end, side): (Field, &str)| Some(format!("{side} {}", setting[end.key].as_str()?));
        match setting {
            Value::Null => None,
            _ if field.key == DIRECTION.key => {
                Some(format!("{} is better", if setting == "cost" { "lower" } else { "higher" }))
            }
            _ if field.key == REQUIRE.key => {
                Some(and_list([(MIN, "at least"), (MAX, "at most")].into_iter().filter_map(bound)))
            }
            _ if field.key == SCALE.key => {
                Some(typed_scale(self.view, TABLE.position(self.view, Axis::Columns, criterion)?))
            }
            _ => setting.as_str().map(String::from),
        }
    }

    /// A score means something else once its scale, direction or unit has changed.
    fn remark_on_later_changes(&self, entries: &mut Entries) {
        let (start, shared) = (records(self.start), records(self.shared));
        let is_scored = |name: &str| entries.scores.values().any(|row| !row[name].is_null());
        for (name, record) in records(self.view).into_iter().filter(|(name, _)| is_scored(name)) {
            let Some(now) = shared.get(name) else { continue };
            let differs = |one: &Value, field| canonical::setting(one, field) != canonical::setting(now, field);
            let is_later = |field| differs(record, field) && start.get(name).is_some_and(|start| differs(start, field));
            let is_in_another_unit = differs(record, UNIT) && [record, now].iter().all(|own| own[UNIT.key].is_string());
            let changes =
                [(is_later(SCALE), "scale"), (is_later(DIRECTION), "direction"), (is_in_another_unit, "unit")];
            if let Some((_, noun)) = changes.into_iter().find(|(is_changed, _)| *is_changed) {
                entries.remarks.push(format!("scored {} under another {noun} than it has now", quoted(name)));
            }
        }
    }
}

/// A new score does not make the shared note theirs.
fn own_cell(mut cell: Value, before: &Value) -> Value {
    let Some(parts) = cell.as_object_mut() else { return cell };
    parts.retain(|key, part| ![NOTE.key, SOURCE.key].contains(&key.as_str()) || before[key] != *part);
    match parts.len() {
        1 if parts.contains_key("value") => cell["value"].take(),
        _ => cell,
    }
}
