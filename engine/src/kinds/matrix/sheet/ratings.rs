//! A group as a table: a row for each rater, for each of their weights and scores, and for each agreed score.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::cells::{self, Entry};
use super::columns::{AGREED, CRITERION, INFLUENCE, OPTION, RATER, RATINGS, SCORE, WEIGHT};
use super::spellings::Spellings;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::json::Object;
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::number::typed::DecimalMark;
use crate::base::words::quoted;
use crate::document::table::Axis;
use crate::document::{Document, Kind};
use crate::kinds::matrix::edit::TABLE;
use crate::kinds::matrix::fields::{self, AGGREGATION, CRITERIA, MEMBERS, NAME};
use crate::present::sheet::{Cell, MORE, SheetBody, at};

const WEIGHTS: &str = "weights";
const SCORES: &str = "scores";

/// With its headings; empty if there is no group. `None` if the group has a shape that the table cannot hold.
pub(super) fn write(document: &Document) -> Option<Vec<Vec<Cell>>> {
    let levels: BTreeMap<String, Vec<&str>> = document.criteria().map(|view| (view.name(), view.levels())).collect();
    let row = |filled: Vec<(&str, Cell)>| -> Vec<Cell> {
        let under = |heading: &&str| filled.iter().find(|(own, _)| own == heading).map(|(_, cell)| cell.clone());
        RATINGS.iter().chain([&MORE]).map(|heading| under(heading).unwrap_or(Cell::EMPTY)).collect()
    };
    let name = |name: &str| Cell::Text(name.trim().into());
    let score_rows = |rater: &str, scores: &Value, heading: &'static str| {
        let mut rows = Vec::new();
        for (option, scores) in entries(scores)? {
            for (criterion, score) in entries(scores)? {
                let score = cells::written(score, levels.get(criterion.trim()).map_or(&[], Vec::as_slice));
                let about = [(RATER, name(rater)), (OPTION, name(option)), (CRITERION, name(criterion))];
                rows.push(row(about.into_iter().chain([(heading, score)]).collect()));
            }
        }
        Some(rows)
    };
    let members = document.beside(MEMBERS.key);
    let (mut raters, mut given, mut names) = (Vec::new(), Vec::new(), BTreeSet::from([""]));
    for member in if members.is_null() { &[] } else { members.as_array()?.as_slice() } {
        let rater = member[NAME.key].as_str().filter(|rater| names.insert(rater.trim()))?;
        let more = Cell::rest(member, &[NAME.key, fields::INFLUENCE.key, WEIGHTS, SCORES]);
        let influence = Cell::figure(&member[fields::INFLUENCE.key]);
        raters.push(row(vec![(RATER, name(rater)), (INFLUENCE, influence), (MORE, more)]));
        for (criterion, weight) in entries(&member[WEIGHTS])? {
            given.push(row(vec![(RATER, name(rater)), (CRITERION, name(criterion)), (WEIGHT, Cell::figure(weight))]));
        }
        given.extend(score_rows(rater, &member[SCORES], SCORE)?);
    }
    let mut rows = [raters, given, score_rows("", document.beside(fields::AGREED.key), AGREED)?].concat();
    let width = RATINGS.len() + usize::from(rows.iter().any(|row| row[RATINGS.len()] != Cell::EMPTY));
    if !rows.is_empty() {
        rows.insert(0, RATINGS.iter().chain([&MORE]).map(|heading| name(heading)).collect());
    }
    rows.iter_mut().for_each(|row| row.truncate(width));
    Some(rows)
}

fn entries(given: &Value) -> Option<Vec<(&String, &Value)>> {
    match given {
        Value::Null => Some(Vec::new()),
        _ => Some(given.as_object()?.iter().filter(|(_, value)| !value.is_null()).collect()),
    }
}

/// Reads figures as the model's own are read.
struct Figures {
    /// Has the model's criteria, and room for one figure.
    desk: Document,
    entries: BTreeMap<String, Entry>,
    mark: DecimalMark,
}

impl Figures {
    const PATH: &str = "/figure";

    fn of(document: &Document, mark: DecimalMark) -> Self {
        let criteria = document.get(&CRITERIA.path()).cloned().unwrap_or_default();
        let desk = Document::new(Kind::Matrix, "", Object::from_iter([(CRITERIA.key.into(), criteria)]));
        let entries = document.criteria().zip(0..).map(|(view, leaf)| (view.name(), Entry::of(document, leaf, mark)));
        Self { desk, entries: entries.collect(), mark }
    }

    /// With no criterion, it is a weight or an influence.
    fn read(&mut self, criterion: Option<&str>, typed: &str) -> Value {
        match criterion.and_then(|name| self.entries.get(name)) {
            Some(entry) => entry.enter(&mut self.desk, Self::PATH, typed),
            None => self.desk.enter_number(Self::PATH, typed, "", self.mark),
        }
        self.desk.get(Self::PATH).cloned().unwrap_or_default()
    }
}

/// The names that the first three columns may hold.
struct Names {
    raters: Spellings,
    /// Whether the raters have rows of their own, as in an exported table.
    are_listed: bool,
    options: Spellings,
    criteria: Spellings,
}

impl Names {
    fn of(table: &SheetBody, document: &Document) -> Self {
        let own_rows =
            table.rows.iter().filter(|(_, row)| [1, 2].iter().all(|&column| at(row, column).trim().is_empty()));
        let listed: Vec<&str> = own_rows.map(|(_, row)| at(row, 0).trim()).collect();
        let criteria: Vec<String> = document.criteria().chain(document.categories()).map(|view| view.name()).collect();
        let [options, criteria] =
            [TABLE.names(document, Axis::Rows), criteria].map(|names| Spellings::of(names.iter().map(String::as_str)));
        Self { are_listed: !listed.is_empty(), raters: Spellings::of(listed), options, criteria }
    }

    /// A slip in a rater's name would make one more member, and nothing would refuse that.
    fn in_row(&mut self, row: &[String], notes: &mut Notes) -> [String; 3] {
        let [rater, option, criterion] = [0, 1, 2].map(|column| at(row, column).trim());
        match self.raters.find(rater) {
            _ if rater.is_empty() => {}
            Some(known) if known == rater => {}
            Some(known) => notes.add(format!("Read the rater {} as {}.", quoted(rater), quoted(known))),
            None => {
                let check = || format!("Check {}: no such rater was listed, so they were added.", quoted(rater));
                notes.extend(self.are_listed.then(check));
                self.raters.add(rater);
            }
        }
        [self.raters.meant(rater), self.options.meant(option), self.criteria.meant(criterion)]
    }
}

/// Gives a document that has its model the group in a table whose columns are `RATINGS`.
pub(crate) fn read(table: &SheetBody, document: &mut Document, notes: &mut Notes) -> Result<()> {
    let (mut members, mut places, mut agreed) = (Vec::new(), BTreeMap::new(), Value::Null);
    let (mut figures, mut names) = (Figures::of(document, table.mark), Names::of(table, document));
    for &(number, row) in &table.rows {
        let named = names.in_row(row, notes);
        let [rater, option, criterion] = named.each_ref().map(String::as_str);
        let [score, weight, influence, settled] = std::array::from_fn(|column| at(row, named.len() + column).trim());
        let fault = |problem: &str, hint: &str| {
            Error::new(ErrorKind::InvalidTable, format!("Row {number} of the ratings {problem}."), hint)
        };
        let needs = [(score, [rater, option, criterion]), (settled, [option, criterion, criterion])];
        let needs = needs.into_iter().chain([(weight, [rater, criterion, criterion]), (influence, [rater; 3])]);
        if let Some((typed, _)) = needs.into_iter().find(|(typed, names)| !typed.is_empty() && names.contains(&"")) {
            let hint = format!("Fill in {RATER}, {OPTION} and {CRITERION}, as far as they apply.");
            return Err(fault(&format!("does not say whose {} is, or what it is for", quoted(typed)), &hint));
        }
        let mut put = |within: &mut Value, keys: &[&str], of: Option<&str>, typed: &str| {
            if typed.is_empty() {
                return Ok(());
            }
            let (place, value) = (keys.iter().fold(within, |part, key| &mut part[*key]), figures.read(of, typed));
            if !place.is_null() && *place != value {
                let problem = format!("has {} where an earlier row has another figure", quoted(typed));
                return Err(fault(&problem, "Delete one of the two."));
            }
            *place = value;
            Ok(())
        };
        put(&mut agreed, &[option, criterion], Some(criterion), settled)?;
        if rater.is_empty() {
            continue;
        }
        let place = *places.entry(rater.to_owned()).or_insert(members.len());
        if place == members.len() {
            limits::MEMBERS.check(place + 1, "")?;
            members.push((json!({NAME.key: rater}), Object::new()));
        }
        let (member, more) = &mut members[place];
        put(member, &[fields::INFLUENCE.key], None, influence)?;
        put(member, &[WEIGHTS, criterion], None, weight)?;
        put(member, &[SCORES, option, criterion], Some(criterion), score)?;
        more.extend(table.more((number, row), RATINGS.len())?);
    }
    let whole = |(mut member, more): (Value, Object)| {
        more.into_iter().for_each(|(key, value)| member[key] = value);
        member
    };
    if !members.is_empty() {
        document.set_beside(MEMBERS.key, Some(members.into_iter().map(whole).collect()));
        if document.beside(AGGREGATION.key).is_null() {
            document.set_beside(AGGREGATION.key, Some("pooled".into()));
        }
    }
    if !agreed.is_null() {
        document.set_beside(fields::AGREED.key, Some(agreed));
    }
    Ok(())
}
