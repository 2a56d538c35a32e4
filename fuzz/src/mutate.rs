//! Changes to JSON that leave it JSON. Changes to its bytes mostly stop at the parser.

use libfuzzer_sys::fuzzer_mutate;
use serde_json::Value;

const EDGES: &str = r#"[null, true, 0, -1, 1, 0.5, 2, 1e-28, -1e-28, 1e-14, 1e14, 7.9e28, -7.9e28, 4294967296,
    0.9999999999999999999999999999, "", " ", "rest", "1/0", "é\u0000😀", [], {}, [[]], [null], {"": {}}]"#;

/// Replaces, removes or repeats one value of one line.
pub fn mutate_json(data: &mut [u8], size: usize, most: usize, seed: u32) -> usize {
    let mut state = u64::from(seed);
    let mut below = |bound: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % bound
    };
    let changed = (below(3) > 0).then(|| change(&data[..size], &mut below)).flatten();
    match changed.filter(|text| text.len() <= most.min(data.len())) {
        Some(text) => {
            data[..text.len()].copy_from_slice(text.as_bytes());
            text.len()
        }
        None => fuzzer_mutate(data, size, most),
    }
}

fn change(bytes: &[u8], below: &mut impl FnMut(usize) -> usize) -> Option<String> {
    let mut lines: Value = serde_json::Deserializer::from_slice(bytes).into_iter::<Value>().flatten().collect();
    let mut paths = Vec::new();
    gather(&lines, "", &mut paths);
    let [target, donor] = [(); 2].map(|()| paths.get(below(paths.len().max(1))));
    let (target, donor) = (target?, lines.pointer(donor?)?.clone());
    let (parent, key) = target.rsplit_once('/')?;
    let edges: Vec<Value> = serde_json::from_str(EDGES).ok()?;
    match (below(5), lines.pointer_mut(parent)?) {
        (0, Value::Array(items)) => drop(items.remove(key.parse().ok()?)),
        (0, Value::Object(fields)) => drop(fields.shift_remove(key)),
        (1, Value::Array(items)) => items.push(items.get(key.parse::<usize>().ok()?)?.clone()),
        (2, _) => *lines.pointer_mut(target)? = donor,
        _ => *lines.pointer_mut(target)? = edges[below(edges.len())].clone(),
    }
    Some(lines.as_array()?.iter().map(|line| format!("{line}\n")).collect())
}

fn gather(value: &Value, path: &str, paths: &mut Vec<String>) {
    let items = value.as_array().into_iter().flatten().enumerate().map(|(index, item)| (index.to_string(), item));
    let fields = value.as_object().into_iter().flatten().map(|(key, field)| (key.clone(), field));
    for (key, inner) in items.chain(fields) {
        let path = format!("{path}/{key}");
        gather(inner, &path, paths);
        paths.push(path);
    }
}
