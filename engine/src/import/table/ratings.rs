//! Whether a table's scores can be added up as typed, the way its author did.

use super::labels;
use super::numbers::Series;
use crate::number::typed::{DecimalMark, Typed};
use crate::number::{Number, extremes};

const TEN: Number = Number::new(10, 0);

/// Whether every criterion looks like a rating on one scale: up to 10, up to 100, or percent.
pub fn share_one_scale(scores: &[Series]) -> bool {
    let is_unitless = |series: &Series| {
        let remark = labels::split_remark(series.name).1;
        let names_a_unit = !remark.is_empty() && !remark.contains(|c: char| c.is_ascii_digit());
        !names_a_unit && series.typed().all(|typed| typed.unit.is_empty() && !typed.is_yes_or_no)
    };
    let out_of_ten =
        |series: &Series| is_unitless(series) && series.values().all(|it| it.abs() <= TEN && it.places() <= 2);
    let out_of_hundred = |series: &Series| {
        let (least, most) = extremes(series.values());
        is_unitless(series)
            && series.values().all(|value| value.places() == 0)
            && !least.is_negative()
            && (Number::new(50, 0)..=Number::HUNDRED).contains(&most)
    };
    scores.iter().all(out_of_ten)
        || scores.iter().all(out_of_hundred)
        || scores.iter().all(|series| series.unit() == "%")
}

/// Whether the sheet's totals are the sums of weight × score, perhaps over 100, over the total weight, or in percent
/// of full marks.
pub fn reproduce_totals(totals: &Series, weights: &[Number], scores: &[Series]) -> Option<bool> {
    let sum = |option: usize| {
        let terms: Option<Vec<_>> =
            weights.iter().zip(scores).map(|(weight, it)| Some((*weight, it.cells[option].value?))).collect();
        Number::dot(terms?).ok()
    };
    let pairs = totals.cells.iter().enumerate().map(|(option, cell)| Some((cell.typed.as_ref()?, sum(option)?)));
    let pairs: Vec<(&Typed, Number)> = pairs.collect::<Option<_>>()?;
    let agree = |divisor: Number| {
        pairs.iter().all(|(total, sum)| {
            let readings = [DecimalMark::Point, DecimalMark::Comma].map(|mark| total.value(mark));
            readings.iter().any(|total| sum.over(divisor).is_ok_and(|ours| ours.rounded(total.places()) == *total))
        })
    };
    let whole = Number::sum(weights.iter().copied()).ok()?;
    let [of_five, of_ten] = [5, 10].map(|top| whole.times(Number::new(top, 2)).ok());
    Some([Number::ONE, Number::HUNDRED, whole, of_five?, of_ten?].into_iter().any(agree))
}
