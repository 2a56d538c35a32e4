//! Rows and columns with nothing in them yet: an empty matrix has them, and they do not count.

use std::borrow::Cow;

use serde_json::{Value, json};

use super::TABLE;
use crate::base::error::Error;
use crate::base::json::Object;
use crate::document::nested_list::Item;
use crate::document::table::Axis;
use crate::document::{Document, Kind};
use crate::kinds::matrix::fields;

/// Written out, since the first screen makes it and would otherwise load all that editing a matrix can lead to.
pub fn blank() -> Document {
    let mut document = Document::new(Kind::Matrix, "", Object::new());
    let criterion = json!({"name": "", "weight": "1"});
    document.set("/options", Some(json!(["", ""])));
    document.set("/criteria", Some(json!([criterion, criterion, criterion])));
    for index in 0..2 {
        document.set_typed(&format!("/options/{index}"), &format!("Option {}", index + 1), "");
    }
    for index in 0..3 {
        document.set_typed(&format!("/criteria/{index}/name"), &format!("Criterion {}", index + 1), "");
    }
    document
}

/// Without the criteria that have no name, no scores and no setting but a weight, unless there are no others.
pub fn counted(document: &Document) -> Cow<'_, Document> {
    let count = TABLE.count(document, Axis::Columns);
    let untouched: Vec<usize> = (0..count).filter(|&index| is_untouched(document, index)).collect();
    let mut counted = Cow::Borrowed(document);
    if untouched.len() < count {
        for &index in untouched.iter().rev() {
            TABLE.remove(counted.to_mut(), Axis::Columns, index);
        }
    }
    counted
}

fn is_untouched(document: &Document, index: usize) -> bool {
    let name = TABLE.name(document, Axis::Columns, index);
    let settings = document.get(&TABLE.item_path(document, Axis::Columns, index)).and_then(Value::as_object);
    let rows = document.get(TABLE.cells).and_then(Value::as_object);
    !name.is_empty()
        && document.typed_name(&document.criterion(index).path(fields::NAME)).trim().is_empty()
        && settings.is_some_and(|settings| settings.keys().all(|key| ["name", "weight"].contains(&key.as_str())))
        && rows.is_some_and(|rows| !rows.is_empty() && rows.values().all(|row| row[&name].is_null()))
}

/// An error about `counted`, as one about `document`.
pub(crate) fn own_error(document: &Document, counted: &Document, mut error: Error) -> Error {
    let around = |item: &Item| error.path.strip_prefix(&item.path).is_some_and(|rest| rest.starts_with('/'));
    if TABLE.count(counted, Axis::Columns) < TABLE.count(document, Axis::Columns)
        && let Some(item) = TABLE.outline(counted).into_iter().rfind(around)
        && let Some(own) = TABLE.outline(document).into_iter().find(|own| own.value["name"] == item.value["name"])
    {
        error.path.replace_range(..item.path.len(), &own.path);
    }
    error
}
