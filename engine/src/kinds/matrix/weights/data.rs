//! Weights from the scores alone. They say what separates the options, not what anybody values.

use serde_json::{Value, json};

use super::{Fit, Way};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::json::Object;
use crate::base::notes::Notes;
use crate::base::number::{Computed, Number, Tolerance};
use crate::base::words::{and_list, quoted};
use crate::kinds::matrix::methods::normalize;
use crate::kinds::matrix::{Criterion, Model, Normalization, read, score_path};

/// Shannon's entropy.
pub const ENTROPY: Way = Way {
    name: "entropy",
    best_for: "No judgments, and scores of 0 or more: criteria whose scores are most uneven weigh most.",
    keys: &["options", "scores"],
    derive: |_, arguments, notes| {
        let matrix = read_matrix(arguments, notes)?;
        let weight = |criterion: &Criterion| unevenness(&matrix, criterion);
        let weights: Vec<Number> = matrix.criteria.iter().map(weight).collect::<Result<_>>()?;
        if weights.iter().all(|weight| weight.is_zero()) {
            return Err(nothing_differs());
        }
        Ok((weights, Fit::Exact))
    },
};

/// Due to Diakoulaki, Mavrotas and Papayannakis.
pub const CRITIC: Way = Way {
    name: "critic",
    best_for: "No judgments: criteria that vary most, and repeat the others least, weigh most.",
    keys: &["options", "scores"],
    derive: |_, arguments, notes| Ok((critic(&read_matrix(arguments, notes)?, notes)?, Fit::Exact)),
};

fn nothing_differs() -> Error {
    let message = "The options do not differ, so their scores say nothing about the weights.";
    Error::new(ErrorKind::InvalidScores, message, "Use ahp, bwm, roc or swing.").at("/scores")
}

/// The arguments as a matrix whose weights do not matter.
fn read_matrix(arguments: &Object, notes: &mut Notes) -> Result<Model> {
    let mut model: Object = ["options", "criteria", "scores"]
        .into_iter()
        .filter_map(|key| Some((key.into(), arguments.get(key)?.clone())))
        .collect();
    read::unpack(&mut model);
    for criterion in model.get_mut("criteria").and_then(Value::as_array_mut).into_iter().flatten() {
        if !criterion.is_object() {
            *criterion = json!({"name": criterion.take()});
        }
        criterion["weight"] = 1.into();
    }
    let mut matrix = read::decision(&model, notes)?;
    if let Some(category) = matrix.categories.first() {
        let message = format!("{} is a category, which has no scores to take a weight from.", quoted(&category.name));
        return Err(Error::new(ErrorKind::Unsupported, message, "List the criteria in it alone.").at(&category.path));
    }
    let is_ruled_out = !matrix.exclusions()?.is_empty();
    for criterion in matrix.criteria.iter_mut().filter(|criterion| criterion.has_fixed_scale()) {
        let values = criterion.valuer(Normalization::None).means()?;
        *criterion = Criterion { name: criterion.name.clone(), values, ..Criterion::default() };
    }
    if matrix.criteria.iter().all(Criterion::is_constant) {
        return Err(nothing_differs());
    }
    if is_ruled_out {
        notes.add("Options that fail a must-have still count here.");
    }
    let constant = and_list(
        matrix.criteria.iter().filter(|criterion| criterion.is_constant()).map(|criterion| criterion.name.as_str()),
    );
    if !constant.is_empty() {
        notes.add(format!("Every option scores the same on {constant}, so that weighs 0."));
    }
    notes.add("These weights say what separates the options, not what matters to you.");
    Ok(matrix)
}

/// One less the entropy.
fn unevenness(matrix: &Model, criterion: &Criterion) -> Result<Number> {
    if let Some(option) = criterion.values.iter().position(|value| value.is_negative()) {
        let (who, value) = (&matrix.options[option], criterion.values[option]);
        let message = format!(
            "Entropy needs every score to be 0 or more, but {} has {value} for {}.",
            quoted(who),
            quoted(&criterion.name)
        );
        return Err(Error::new(ErrorKind::InvalidScores, message, "Use critic, or a scale that starts at 0.")
            .at(score_path(who, &criterion.name)));
    }
    if criterion.is_constant() {
        return Ok(Number::ZERO);
    }
    let mut shares = normalize::of_total(criterion)?.into_iter().filter(|share| share.is_positive());
    let information = shares.try_fold(Number::ZERO, |sum, share| sum.plus(share.times(share.ln()?)?))?;
    Ok(Number::ONE.plus(information.over(Number::from(matrix.options.len()).ln()?)?)?.settled().max(Number::ZERO))
}

fn critic(matrix: &Model, notes: &mut Notes) -> Computed<Vec<Number>> {
    // A correlation is the product of two centred columns of length 1, so a row of them is one product with their sum.
    let (mut columns, mut all) = (Vec::new(), vec![Number::ZERO; matrix.options.len()]);
    for criterion in &matrix.criteria {
        let values = normalize::min_max(criterion)?;
        let mean = Number::sum(values.iter().copied())?.over(values.len().into())?;
        let centred = values.iter().map(|value| value.minus(mean)).collect::<Computed<Vec<_>>>()?;
        let spread = Number::dot(centred.iter().map(|deviation| (*deviation, *deviation)))?.sqrt()?;
        let unit: Vec<Number> = centred.iter().map(|deviation| deviation.over(spread).unwrap_or_default()).collect();
        all = all.iter().zip(&unit).map(|(sum, own)| sum.plus(*own)).collect::<Computed<_>>()?;
        columns.push((spread, unit));
    }
    let varied = Number::from(columns.iter().filter(|(spread, _)| spread.is_positive()).count());
    let weight = |(spread, unit): &(Number, Vec<Number>)| {
        let conflict = varied.minus(Number::dot(unit.iter().copied().zip(all.iter().copied()))?)?;
        if Tolerance::for_size([varied]).is_zero(conflict) { Ok(Number::ZERO) } else { spread.times(conflict) }
    };
    let weights = columns.iter().map(weight).collect::<Computed<Vec<_>>>()?;
    if weights.iter().any(|weight| weight.is_positive()) {
        return Ok(weights);
    }
    notes.add("The criteria that vary all say the same, so they weigh the same.");
    Ok(columns.iter().map(|(spread, _)| Number::from(usize::from(spread.is_positive()))).collect())
}
