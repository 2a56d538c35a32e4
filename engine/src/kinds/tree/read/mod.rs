//! From JSON arguments to a checked `Tree`.

mod amounts;
mod cohort;
mod doubts;
mod misread;
mod nodes;
mod written;

use std::collections::BTreeSet;

pub use doubts::doubts;
pub use written::{has_a_cohort, has_price, is_a_cohort, is_a_model, items, unpack};

use super::fields::{EFFECT_UNIT, OPTIONS, TREE, VARIABLES, WILLINGNESS_TO_PAY};
use super::{ROOT_PATH, Tree, typed};
use crate::base::cursor::Cursor;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::faults::Faults;
use crate::base::json::Object;
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::number::Number;
use crate::base::words::quoted;
use crate::expression::Formula;
use crate::uncertain::fields::OBJECTIVE;
use crate::uncertain::{self, Attitude, Objective, Unit, UnitReader, Variables};
use nodes::{NODE, Reader};

const FIXED_PRICE: &str =
    "Give it one value, or a variable that is not drawn. The acceptability curve shows the other prices.";

pub fn tree(model: &Object, notes: &mut Notes) -> Result<Tree> {
    uncertain::amounts::read(model, notes, typed::payoffs, plain_tree)
}

fn check_root(model: &Cursor) -> Result<()> {
    match (model.get(TREE), model.get(OPTIONS)) {
        (None, None) => {
            let hint = format!(r#"Give one such as {NODE}, or options such as [{{"name": "Buy", "payoff": "-fee"}}]."#);
            Err(Error::missing("There is no tree.", hint).at(ROOT_PATH))
        }
        (Some(_), Some(_)) => {
            let hint = "Give one of them: options are the branches of a tree's first decision.";
            Err(model.fault(OPTIONS, Error::invalid("There is both a tree and options.", hint)))
        }
        _ => Ok(()),
    }
}

fn plain_tree(model: &Object, notes: &mut Notes) -> Result<Tree> {
    let (has_cycles, model) = (has_a_cohort(model), &Cursor::root(model));
    check_root(model)?;
    let mut faults = Faults::default();
    let variables = Variables::read(model, has_cycles, notes, &mut faults);
    let are_variables_sound = !faults.any();
    let attitude = faults.read(|| Attitude::read(model, notes)).unwrap_or_default();
    let mut unit = faults.read(|| UnitReader::new(model)).unwrap_or_default();
    let Some(variables) = variables else { return faults.finish_with(|| None) };
    let price = has_price(model.object).then(|| {
        let price = faults.read(|| read_price(model, &variables, attitude, &mut unit, notes));
        price.unwrap_or(Formula::Constant(Number::ZERO))
    });
    let (effect_unit, is_estimate) = (model.text(EFFECT_UNIT).into(), model.get(OPTIONS).is_some());
    let (nodes, branches) = (Vec::new(), Vec::new());
    let tree = Tree { nodes, branches, variables, attitude, unit: Unit::None, price, effect_unit, is_estimate };
    let mut reader = Reader::new(tree, unit, notes, faults);
    reader.root(model);
    let Reader { mut tree, unit, mut faults, .. } = reader;
    faults.read(|| check_lists(&tree));
    faults.read(|| settle_units(&mut tree, model, unit));
    // A sound tree has its values checked by being solved.
    if faults.any() {
        let variables = are_variables_sound.then(|| faults.read(|| tree.variables.values(&[]))).flatten();
        tree.check_values(variables, &mut faults);
    }
    faults.finish().map(|()| tree)
}

fn read_price(
    model: &Cursor,
    variables: &Variables,
    attitude: Attitude,
    unit: &mut UnitReader,
    notes: &mut Notes,
) -> Result<Formula> {
    if attitude.objective == Objective::Minimize {
        let hint = "Remove objective: with a willingness to pay, the greatest net benefit is best.";
        return Err(model.fault(OBJECTIVE, Error::invalid("A model with a willingness to pay cannot minimize.", hint)));
    }
    let (given, what) = (model.value(WILLINGNESS_TO_PAY), || "the willingness to pay".to_owned());
    let checked = |price: Formula| {
        amounts::check_untimed(&price, variables, what)?;
        if let Some(name) = variables.drawn_in(&price) {
            let message = format!("The willingness to pay uses {}, which is drawn.", quoted(name));
            return Err(Error::invalid(message, FIXED_PRICE));
        }
        unit.see(given, what).map(|()| price)
    };
    let price = Formula::read(given, &variables.scope, what, notes).and_then(checked);
    price.map_err(|error| {
        let hint = if error.kind == ErrorKind::InvalidDistribution { FIXED_PRICE.into() } else { error.hint };
        model.fault(WILLINGNESS_TO_PAY, Error { hint, ..error })
    })
}

/// Other work is bounded by the length of the model's text.
fn check_lists(tree: &Tree) -> Result<()> {
    let work = tree.formulas().map(|formula| tree.variables.cost_of_lists(formula)).fold(0, usize::saturating_add);
    limits::WORK.check(work, &VARIABLES.path())
}

/// The variables that money adds up share the tree's unit, and may be all that shows it.
fn settle_units(tree: &mut Tree, model: &Cursor, mut unit: UnitReader) -> Result<()> {
    let of_cohorts = tree.all_cohorts().flat_map(|cohort| cohort.amounts());
    let money = tree.branches.iter().map(|branch| &branch.amounts).chain(of_cohorts).map(|amounts| &amounts.money);
    let mut waiting: Vec<usize> = money.chain(&tree.price).flat_map(Formula::added_slots).collect();
    let (variables, mut amounts) = (&mut tree.variables, BTreeSet::new());
    while let Some(slot) = waiting.pop() {
        if amounts.insert(slot) {
            waiting.extend(variables.formula(slot).into_iter().flat_map(Formula::added_slots));
        }
    }
    for &slot in &amounts {
        let name = &variables.names[slot];
        unit.see(&model.value(VARIABLES)[name], || format!("the variable {}", quoted(name)))
            .map_err(|error| error.at(Variables::path(name)))?;
    }
    tree.unit = unit.finish();
    if tree.unit != Unit::None {
        amounts.into_iter().for_each(|slot| variables.units[slot] = tree.unit.clone());
    }
    Ok(())
}
