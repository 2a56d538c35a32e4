//! Scores, merged cell by cell: first those given with an option, then `scores`. The later wins.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::Options;
use crate::base::error::{Error, ErrorKind, Result, pointer};
use crate::base::field;
use crate::base::json::{self, Object};
use crate::base::notes::Notes;
use crate::base::words::{and_list, counted, did_you_mean, quoted, quoted_list};
use crate::kinds::matrix::{Criterion, fields, score_path};

const SHAPE: &str = r#"{"Oak": {"Price": 48}}"#;

/// One option's cells from one source: its position, the cells, and their path.
type Row<'a> = (usize, &'a Value, String);

#[derive(Clone, Copy)]
struct Source<'a> {
    value: &'a Value,
    row_path: &'a str,
    key: &'a str,
}

pub fn fill(criteria: &mut [Criterion], options: &Options, model: &Object, notes: &mut Notes) -> Result<()> {
    let listed = listed_rows(options, model, notes)?;
    let cells = merge(criteria, options, options.inline.iter().chain(&listed), notes)?;
    let mut gaps = Vec::new();
    for (position, (option, row)) in options.names.iter().zip(cells.chunks(criteria.len())).enumerate() {
        for (column, (criterion, cell)) in criteria.iter_mut().zip(row).enumerate() {
            let Some(Source { value, row_path, key }) = cell else {
                gaps.push((position, column));
                continue;
            };
            let what = || format!("the score of {} for {}", quoted(option), quoted(&criterion.name));
            let score = json::number(value, what, notes).map_err(|error| error.at(pointer(row_path, key)))?;
            criterion.values.push(score);
        }
    }

    let Some(&(option, criterion)) = gaps.first() else { return Ok(()) };
    let named =
        gaps.iter().map(|gap| format!("{} for {}", quoted(&options.names[gap.0]), quoted(&criteria[gap.1].name)));
    Err(Error::new(
        ErrorKind::IncompleteScores,
        format!("{} missing.", counted(gaps.len(), "score is", "scores are")),
        format!("Score {}.", and_list(named)),
    )
    .at(score_path(&options.names[option], &criteria[criterion].name)))
}

fn listed_rows<'a>(options: &Options, model: &'a Object, notes: &mut Notes) -> Result<Vec<Row<'a>>> {
    match json::given(model, "scores") {
        None => Ok(Vec::new()),
        Some(Value::Object(by_option)) => {
            let position = |name: &str| options.positions.get(name.trim()).copied();
            let unlisted = quoted_list(by_option.keys().filter(|name| position(name).is_none()));
            if !unlisted.is_empty() {
                notes.add(format!("Ignored the scores of {unlisted}: not among the options."));
            }
            let row = |(name, cells): (&String, _)| Some((position(name)?, cells, pointer("/scores", name)));
            Ok(by_option.iter().filter_map(row).collect())
        }
        Some(Value::Array(rows)) => {
            let row = |(index, row)| {
                let path = format!("/scores/{index}");
                let (position, cells) = read_row(row, options, notes).map_err(|error| error.at(&path))?;
                Ok((position, cells, path + "/scores"))
            };
            rows.iter().enumerate().map(row).collect()
        }
        Some(other) => {
            let message = format!("The scores cannot be {}.", json::shown(other));
            Err(Error::new(ErrorKind::InvalidScores, message, format!("Write them as {SHAPE}.")).at("/scores"))
        }
    }
}

fn read_row<'a>(row: &'a Value, options: &Options, notes: &mut Notes) -> Result<(usize, &'a Value)> {
    let object = json::object(row, "a row of scores", r#"{"option": "Oak", "scores": {"Price": 48}}"#)?;
    json::note_unknown_keys(object, &field::keys(&fields::ROW), "a row of scores", notes);
    let name = json::given(object, "option").or(json::given(object, "name")).and_then(json::text_of).map(str::trim);
    let position = name.and_then(|name| options.positions.get(name)).ok_or_else(|| {
        let message = match name {
            Some(name) => format!("There are scores for {}, which is not among the options.", quoted(name)),
            None => "A row of scores does not say which option it is for.".into(),
        };
        let suggestion = did_you_mean(name.unwrap_or_default(), options.positions.keys().copied());
        let hint = format!("{suggestion}The options are {}.", quoted_list(&options.names));
        Error::new(ErrorKind::UnknownOption, message, hint)
    })?;
    Ok((*position, &row["scores"]))
}

/// The value that counts for each cell, option by option.
fn merge<'a>(
    criteria: &[Criterion],
    options: &Options,
    rows: impl Iterator<Item = &'a Row<'a>>,
    notes: &mut Notes,
) -> Result<Vec<Option<Source<'a>>>> {
    let columns: BTreeMap<&str, usize> = criteria.iter().map(|criterion| criterion.name.as_str()).zip(0..).collect();
    let mut cells = vec![None; options.names.len() * criteria.len()];
    let mut unused = BTreeSet::new();
    for (position, row, row_path) in rows {
        let what = || format!("the set of scores of {}", quoted(&options.names[*position]));
        let row = row.as_object().map_or_else(|| json::object(row, &what(), r#"{"Price": 48}"#), Ok);
        for (at, (key, value)) in row.map_err(|error| error.at(row_path))?.iter().enumerate() {
            let is_in_order = criteria.get(at).is_some_and(|criterion| criterion.name == *key);
            if let Some(column) = is_in_order.then_some(at).or_else(|| columns.get(key.trim()).copied()) {
                cells[position * criteria.len() + column] = Some(Source { value, row_path, key });
            } else {
                unused.insert(key);
            }
        }
    }
    if !unused.is_empty() {
        notes.add(format!("Ignored the scores for {}: not among the criteria.", quoted_list(unused)));
    }
    Ok(cells)
}
