//! Criteria, perhaps in categories: a name, a weight, a direction or a scale, and perhaps a must-have.

use std::sync::Arc;

use serde_json::Value;

use super::range::{read_range, read_requirement, read_threshold};
use super::scale::read_scale;
use crate::base::cursor::Cursor;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::faults::Faults;
use crate::base::json::{self, Object};
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::number::Number;
use crate::base::words::quoted;
use crate::document::nested_list;
use crate::expression::{Formula, Names};
use crate::kinds::matrix::fields::{
    BUDGET, CATEGORY, CRITERIA, CRITERION, DIRECTION, FORMULA, INNER, METHOD_OPTIONS, NAME, NOTE, PRICE, REQUIRE,
    SCALE, UNIT, WEIGHT,
};
use crate::kinds::matrix::value_scale::ValueScale;
use crate::kinds::matrix::{Category, Criterion, Direction};

const SHAPE: &str = r#"{"name": "Price", "weight": 3, "direction": "cost"}"#;

/// Those that have a name of their own, whatever else is wrong with them, so that their scores can still be checked.
#[derive(Default)]
pub struct Tree {
    pub criteria: Vec<Criterion>,
    pub categories: Vec<Category>,
}

struct TreeReader<'a, 'r> {
    tree: Tree,
    /// The criteria that have a formula, which can be read only once all names are known.
    formulas: Vec<(usize, Cursor<'a>)>,
    /// The name of the criterion whose weight does not count.
    price: Option<&'a str>,
    notes: &'r mut Notes,
    faults: &'r mut Faults,
}

/// Every criterion and category in a model's JSON, depth first.
pub fn records(model: &Object) -> Vec<nested_list::Item<'_>> {
    nested_list::items(model.get(CRITERIA.key), &CRITERIA.path(), Some(INNER.key))
}

pub fn read(model: &Object, takes_a_price: bool, notes: &mut Notes, faults: &mut Faults) -> Tree {
    let items = faults.read(|| {
        let items = Cursor::root(model).list(CRITERIA, &format!("[{SHAPE}]"))?;
        limits::CRITERIA.check(items.len(), "/criteria")?;
        let records = records(model);
        limits::CRITERIA.check(records.len(), "/criteria")?;
        let mut categories = records.iter().filter(|record| record.is_group);
        categories
            .try_for_each(|category| limits::CATEGORY_DEPTH.check(category.depth + 1, &category.path))
            .map(|()| items)
    });
    let Some(items) = items else { return Tree::default() };
    let price = model.get(METHOD_OPTIONS.key).and_then(|settings| json::text_of(&settings[PRICE.key]));
    let price = price.map(str::trim).filter(|_| takes_a_price);
    let mut reader = TreeReader { tree: Tree::default(), formulas: Vec::new(), price, notes, faults };
    reader.read_siblings(items, &CRITERIA.path(), None);
    reader.read_formulas();
    reader.tree
}

impl<'a> TreeReader<'a, '_> {
    fn read_siblings(&mut self, items: &'a [Value], list: &str, parent: Option<usize>) {
        let mut may_have_weight = false;
        for (index, item) in items.iter().enumerate() {
            let tree = &self.tree;
            may_have_weight |= match self.faults.read(|| open(item, list, index, tree)) {
                Some((record, name)) if record.get(INNER).is_some() => self.read_category(&record, name, parent),
                Some((record, name)) => self.read_criterion(record, name, parent),
                None => true,
            };
        }
        if !may_have_weight {
            let (message, hint) = match parent.map(|parent| quoted(&self.tree.categories[parent].name)) {
                Some(name) => {
                    (format!("Every weight in {name} is 0."), "Give one a weight above 0, or take them out of it.")
                }
                None if self.price.is_some() => {
                    ("Nothing but the price has any weight.".into(), "Give quality a weight above 0.")
                }
                None => ("Every weight is 0.".into(), "Give at least one criterion a weight above 0."),
            };
            self.faults.add(Error::new(ErrorKind::InvalidWeight, message, hint).at(format!("{list}/0/weight")));
        }
    }

    /// Whether it may have any weight.
    fn read_category(&mut self, record: &Cursor<'a>, name: String, parent: Option<usize>) -> bool {
        let (owner, index, first) = (quoted(&name), self.tree.categories.len(), self.tree.criteria.len());
        let (notes, faults) = (&mut *self.notes, &mut *self.faults);
        record.note_all_but(&[&CATEGORY[..], &[DIRECTION]].concat(), &format!("the category {owner}"), notes);
        faults.read(|| check_has_no_scores(record, &owner));
        let is_weighed = record.get(WEIGHT).is_some_and(|weight| weight != "");
        let weight = is_weighed.then(|| faults.read(|| read_weight(record, &owner, notes)).unwrap_or(Number::ONE));
        let require = faults.read(|| read_threshold(record, &owner, notes)).unwrap_or_default();
        let (path, note) = (record.path.clone(), record.text(NOTE).to_owned());
        self.tree.categories.push(Category { name, path, parent, weight, require, note, leaves: first..first });
        match record.value(INNER).as_array().filter(|items| !items.is_empty()) {
            Some(items) => self.read_siblings(items, &INNER.within(&record.path), Some(index)),
            None => {
                let hint = format!("List some, as [{SHAPE}], or remove it.");
                self.faults
                    .add(record.fault(INNER, Error::invalid(format!("The category {owner} has no criteria."), hint)));
            }
        }
        self.tree.categories[index].leaves.end = self.tree.criteria.len();
        weight.is_none_or(Number::is_positive)
    }

    /// Whether it may have any weight.
    fn read_criterion(&mut self, record: Cursor<'a>, name: String, parent: Option<usize>) -> bool {
        let (owner, is_price) = (quoted(&name), self.price == Some(&name));
        let (notes, faults) = (&mut *self.notes, &mut *self.faults);
        record.note_all_but(&CRITERION, &format!("the criterion {owner}"), notes);
        let weight = match record.get(WEIGHT) {
            None if is_price => Number::ZERO,
            _ => faults.read(|| read_weight(&record, &owner, notes)).unwrap_or(Number::ONE),
        };
        let stated = faults.read(|| read_direction(&record, &owner)).flatten();
        let scale = faults.read(|| read_scale(&record, &owner, notes));
        let (is_sound, scale) = (scale.is_some(), scale.flatten());
        let implied = faults.read(|| implied_direction(scale.as_ref(), stated, &record, &owner)).flatten();
        let direction = implied.or(is_price.then_some(Direction::Cost)).or(stated);
        let require = || match &scale {
            Some(ValueScale::Levels(levels)) => read_requirement(&record, levels, &owner, notes),
            _ if !is_sound => Ok(Default::default()),
            _ => read_range(&record, REQUIRE, &format!("the must-have of {owner}"), &owner, notes),
        };
        let criterion = Criterion {
            require: faults.read(require).unwrap_or_default(),
            budget: faults.read(|| read_budget(&record, &owner, notes)).flatten(),
            tuning: super::tuning::of_criterion(&record, &owner, notes),
            direction: direction.unwrap_or_default(),
            is_direction_given: direction.is_some(),
            is_direction_implied: implied.is_some() && stated.is_none(),
            unit: record.text(UNIT).to_owned(),
            note: record.text(NOTE).to_owned(),
            path: record.path.clone(),
            name,
            parent,
            weight,
            scale,
            ..Criterion::default()
        };
        let criterion = if is_sound { criterion } else { Criterion { formula: Some(stand_in()), ..criterion } };
        if record.get(FORMULA).is_some_and(|formula| formula.as_str().is_none_or(|text| !text.trim().is_empty())) {
            self.formulas.push((self.tree.criteria.len(), record));
        }
        self.tree.criteria.push(criterion);
        weight.is_positive() && !is_price
    }

    fn read_formulas(&mut self) {
        if self.formulas.is_empty() {
            return;
        }
        let names = Names::new(self.tree.criteria.iter().map(|criterion| criterion.name.as_str()));
        for (index, record) in &self.formulas {
            let criterion = &mut self.tree.criteria[*index];
            let formula = self.faults.read(|| read_formula(record, criterion, &names, self.notes));
            criterion.formula = Some(formula.map_or_else(stand_in, Arc::new));
            criterion.is_computed = true;
        }
    }
}

/// For a criterion whose scale or formula has a fault, so that its cells are not each reported as another.
fn stand_in() -> Arc<Formula> {
    Arc::new(Formula::Constant(Number::ONE))
}

fn open<'a>(item: &'a Value, list: &str, index: usize, earlier: &Tree) -> Result<(Cursor<'a>, String)> {
    let label = format!("Criterion {}", index + 1);
    let criterion = Cursor::open(item, format!("{list}/{index}"), &label, SHAPE)?;
    let nameless = || criterion.fault(NAME, Error::invalid(format!("{label} has no name."), "Give it a name."));
    let name = read_name(&criterion).ok_or_else(nameless)?;
    let categories = earlier.categories.iter().map(|category| &category.name);
    if earlier.criteria.iter().map(|other| &other.name).chain(categories).any(|other| *other == name) {
        let message = format!("Two criteria are named {}.", quoted(&name));
        return Err(criterion.fault(NAME, Error::new(ErrorKind::DuplicateCriterion, message, "Rename or remove one.")));
    }
    Ok((criterion, name))
}

/// To ignore one of these on a category would change what was meant.
fn check_has_no_scores(category: &Cursor, owner: &str) -> Result<()> {
    let turned = (direction(category.object) != Some(Direction::Benefit)).then_some(DIRECTION);
    let Some(field) = [SCALE, FORMULA, BUDGET].into_iter().find(|field| category.get(*field).is_some()).or(turned)
    else {
        return Ok(());
    };
    let message = format!("{owner} is a category, which has no scores and so no {}.", field.key);
    Err(category.fault(field, Error::invalid(message, "Give that to each criterion in it.")))
}

/// `None` if none is stated.
fn read_direction(criterion: &Cursor, owner: &str) -> Result<Option<Direction>> {
    let direction = direction(criterion.object).ok_or_else(|| {
        let message = format!("{owner} cannot have the direction {}.", json::shown(criterion.value(DIRECTION)));
        let hint = r#"Use "benefit" if higher is better, or "cost" if lower is."#;
        criterion.fault(DIRECTION, Error::new(ErrorKind::InvalidDirection, message, hint))
    })?;
    Ok((!criterion.text(DIRECTION).is_empty()).then_some(direction))
}

/// That of a fixed scale, which a stated one must not contradict.
fn implied_direction(
    scale: Option<&ValueScale>,
    stated: Option<Direction>,
    criterion: &Cursor,
    owner: &str,
) -> Result<Option<Direction>> {
    let Some(scale) = scale.filter(|scale| **scale != ValueScale::Ratio) else { return Ok(None) };
    let (implied, better) = match scale.rises_and_falls() {
        [true, false] => (Direction::Benefit, "higher"),
        [false, true] => (Direction::Cost, "lower"),
        _ => return Ok(Some(Direction::Benefit)),
    };
    let Some(stated) = stated.filter(|stated| *stated != implied) else { return Ok(Some(implied)) };
    let message = format!("The direction of {owner} is {}, but on its scale {better} is better.", stated.name());
    let hint = "Leave out the direction, or turn the scale round: it runs from the worst to the best.";
    Err(criterion.fault(DIRECTION, Error::new(ErrorKind::InvalidDirection, message, hint)))
}

fn read_name(criterion: &Cursor) -> Option<String> {
    let name = match criterion.get(NAME)? {
        Value::Number(digits) => Number::read(digits.as_str()).ok()?.value.to_string(),
        _ => criterion.text(NAME).to_owned(),
    };
    Some(name).filter(|name| !name.is_empty())
}

fn read_weight(criterion: &Cursor, owner: &str, notes: &mut Notes) -> Result<Number> {
    let weight = criterion.number(WEIGHT, || format!("the weight of {owner}"), notes)?;
    if weight.is_negative() {
        let message = format!("{owner} has a negative weight, {weight}.");
        let hint = "Use 0 or more. If lower is better, say so with its direction.";
        return Err(criterion.fault(WEIGHT, Error::new(ErrorKind::InvalidWeight, message, hint)));
    }
    Ok(weight)
}

fn read_budget(criterion: &Cursor, owner: &str, notes: &mut Notes) -> Result<Option<Number>> {
    match criterion.optional_number(BUDGET, || format!("the budget for {owner}"), notes)? {
        Some(budget) if budget.is_negative() => {
            Err(criterion
                .fault(BUDGET, Error::invalid(format!("The budget for {owner} is {budget}."), "Use 0 or more.")))
        }
        budget => Ok(budget),
    }
}

fn read_formula(record: &Cursor, criterion: &Criterion, names: &Names, notes: &mut Notes) -> Result<Formula> {
    let owner = quoted(&criterion.name);
    if !criterion.levels().is_empty() {
        let message = format!("{owner} has a formula, which gives numbers, but its scale has levels.");
        return Err(record.fault(SCALE, Error::new(ErrorKind::InvalidScale, message, "Give it a scale such as 0..10.")));
    }
    let formula = Formula::read(record.value(FORMULA), names, || format!("the formula of {owner}"), notes);
    formula.map_err(|error| record.fault(FORMULA, error))
}

/// `None` if the criterion has a direction that is not one.
pub fn direction(criterion: &Object) -> Option<Direction> {
    match json::given(criterion, DIRECTION.key).map_or(Some(""), Value::as_str)?.trim() {
        "" => Some(Direction::Benefit),
        word => Direction::from_word(word),
    }
}
