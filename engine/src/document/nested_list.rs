//! A list whose items may be groups that hold such a list in turn.

use serde_json::Value;

#[derive(Debug, Clone)]
pub struct Item<'a> {
    pub value: &'a Value,
    pub path: String,
    /// How many groups are around it.
    pub depth: usize,
    pub is_group: bool,
}

fn as_slice(list: Option<&Value>) -> &[Value] {
    list.and_then(Value::as_array).map_or(&[], Vec::as_slice)
}

/// The list in an item, if it has one under the key `inner`.
fn list_in<'a>(item: &'a Value, inner: Option<&str>) -> Option<&'a [Value]> {
    item.get(inner?)?.as_array().map(Vec::as_slice)
}

/// Every item of the list at `path`, each group before what it holds.
pub fn items<'a>(list: Option<&'a Value>, path: &str, inner: Option<&str>) -> Vec<Item<'a>> {
    fn gather<'a>(list: &'a [Value], path: &str, inner: Option<&str>, depth: usize, found: &mut Vec<Item<'a>>) {
        for (index, value) in list.iter().enumerate() {
            let (path, held) = (format!("{path}/{index}"), list_in(value, inner));
            found.push(Item { value, path: path.clone(), depth, is_group: held.is_some() });
            if let Some((held, key)) = held.zip(inner) {
                gather(held, &format!("{path}/{key}"), inner, depth + 1, found);
            }
        }
    }
    let mut found = Vec::new();
    gather(as_slice(list), path, inner, 0, &mut found);
    found
}

/// The items that are no groups, at any depth.
pub fn leaves<'a>(list: Option<&'a Value>, inner: Option<&'a str>) -> impl Iterator<Item = &'a Value> {
    let mut open = vec![as_slice(list).iter()];
    std::iter::from_fn(move || {
        loop {
            match open.last_mut()?.next() {
                None => drop(open.pop()),
                Some(item) => match list_in(item, inner) {
                    Some(held) => open.push(held.iter()),
                    None => return Some(item),
                },
            }
        }
    })
}

/// The path of one of those. Past the last, it is that of one added at the end.
pub fn leaf_path(list: Option<&Value>, path: &str, inner: &str, leaf: usize) -> String {
    fn find(list: &[Value], inner: &str, to_pass: &mut usize) -> Option<String> {
        list.iter().enumerate().find_map(|(index, item)| match list_in(item, Some(inner)) {
            Some(held) => Some(format!("/{index}/{inner}{}", find(held, inner, to_pass)?)),
            None if *to_pass == 0 => Some(format!("/{index}")),
            None => {
                *to_pass -= 1;
                None
            }
        })
    }
    let (list, mut to_pass) = (as_slice(list), leaf);
    let within = find(list, inner, &mut to_pass).unwrap_or_else(|| format!("/{}", list.len() + to_pass));
    format!("{path}{within}")
}

/// The path of the list that holds an item, and its index there.
pub fn place_of(item: &str) -> Option<(&str, usize)> {
    let (list, index) = item.rsplit_once('/')?;
    Some((list, index.parse().ok()?))
}
