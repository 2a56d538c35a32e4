//! Setting and removing a value deep in JSON.

use serde_json::Value;

use crate::base::json::Object;

pub(super) fn set_within(parent: &mut Value, keys: &[impl AsRef<str>], value: Option<Value>) {
    let Some((key, deeper)) = keys.split_first() else {
        *parent = value.unwrap_or_default();
        return;
    };
    let key = key.as_ref();
    if let Value::Array(items) = parent {
        if let Some(item) = key.parse().ok().and_then(|index: usize| items.get_mut(index)) {
            set_within(item, deeper, value);
        }
    } else if value.is_some() {
        if !parent.is_object() {
            *parent = Object::new().into();
        }
        set_within(&mut parent[key], deeper, value);
    } else if let Some(object) = parent.as_object_mut()
        && let Some(child) = object.get_mut(key)
    {
        set_within(child, deeper, None);
        if child.is_null() || child.as_object().is_some_and(Object::is_empty) {
            object.shift_remove(key);
        }
    }
}
