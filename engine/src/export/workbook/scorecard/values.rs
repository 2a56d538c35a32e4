//! What each score is worth, each category's own sum, and what they add to the total.

use super::page::{At, FIRST_OPTION, Style};
use super::plan::{Block, ELIGIBLE, Plan};
use super::scales::ScaleRows;
use crate::base::error::Result;
use crate::base::number::{Number, extremes};
use crate::export::workbook::cells::is_cost;
use crate::kinds::matrix::Normalization;
use crate::kinds::matrix::sheet::columns::BETTER;

pub fn write(plan: &mut Plan, scales: &[Option<ScaleRows>]) -> Result<()> {
    plan.open(Block::Values, ["Each value, and each category's own score", "Least score", "Greatest score", ""]);
    let (analysis, leaves) = (plan.analysis, plan.model.criteria.len());
    (0..leaves).for_each(|leaf| write_reach(plan, leaf));
    let within = analysis.shares_within()?;
    for option in plan.options() {
        let (ranked, is_eligible) = (plan.ranked(option), At::new(ELIGIBLE, FIRST_OPTION + option));
        let mut scored = Vec::new();
        if let Some(ranked) = ranked {
            scored = (0..leaves).map(|leaf| analysis.cell(ranked, leaf)).collect::<Result<_, _>>()?;
            scored.extend(analysis.subtotals(ranked, &within)?);
        }
        for node in 0..plan.nodes.len() {
            let formula = match scales.get(node) {
                Some(scale) => value(plan, node, option, *scale),
                None => plan.sum_within(Block::Values, node, option),
            };
            let [worth, adds] = [Block::Values, Block::Contributions].map(|block| plan.cell(block, node, option));
            let part = format!("{}*{worth}", plan.own(Block::Contributions, node, 1));
            let figures =
                scored.get(node).map(|cell| [cell.normalized, cell.contribution].map(|figure| figure.to_string()));
            let style = if node < leaves { Style::Figure } else { Style::Total };
            for ((at, formula), figure) in [(worth, formula), (adds, part)].into_iter().zip(figures.unwrap_or_default())
            {
                plan.page.formula(at, format!(r#"IF({is_eligible}=1,{formula},"")"#), figure, style);
            }
        }
    }
    Ok(())
}

/// The least and the greatest score among the eligible options, where those decide the values.
fn write_reach(plan: &mut Plan, leaf: usize) {
    let (criterion, count) = (&plan.analysis.ranked.criteria[leaf], plan.options().len());
    let [lows, highs] = [Block::Low, Block::High].map(|block| plan.cell(block, leaf, 0).across(count));
    let (ends, (least, most)): (_, (Number, Number)) = match criterion.normalization(plan.model.normalization) {
        _ if plan.model.price() == Some(leaf) => return,
        Normalization::None => return,
        Normalization::MinMax => ([lows, highs], criterion.reach()),
        Normalization::Ratio => {
            ([0, 1].map(|_| format!("({lows}+{highs})/2")), extremes(criterion.values.iter().copied()))
        }
    };
    let ruled_out = format!("(1-{})*1E+99", At::new(ELIGIBLE, FIRST_OPTION).across(count));
    let [first, second] = [1, 2].map(|column| plan.own(Block::Values, leaf, column));
    plan.page.formula(first, format!("SUMPRODUCT(MIN({}+{ruled_out}))", ends[0]), least, Style::Plain);
    plan.page.formula(second, format!("SUMPRODUCT(MAX({}-{ruled_out}))", ends[1]), most, Style::Plain);
}

/// It is an error wherever Weighpoint would refuse the model.
fn value(plan: &Plan, leaf: usize, option: usize, scale: Option<ScaleRows>) -> String {
    let (model, criterion) = (plan.model, &plan.model.criteria[leaf]);
    let [typed, low, high] = [Block::Typed, Block::Low, Block::High].map(|block| plan.cell(block, leaf, option));
    let [least, most] = [1, 2].map(|column| plan.own(Block::Values, leaf, column));
    let (score, share) = (format!("({low}+{high})/2"), plan.own(Block::Contributions, leaf, 1));
    let is_cost = is_cost(&plan.setting(leaf, BETTER));
    let formula = match (scale, criterion.normalization(model.normalization)) {
        _ if model.price() == Some(leaf) => return "0".into(),
        (Some(scale), _) if criterion.curve().is_some() => {
            return format!("IF({low}={high},{},{})", scale.value(low), scale.mean(low, high));
        }
        (Some(scale), _) => return format!("IF({low}={high},{low},{})", scale.mean_of_levels(&typed.to_string())),
        (None, Normalization::None) => format!("IF(AND({share}>0,{is_cost}),NA(),{score})"),
        (None, Normalization::Ratio) => {
            format!(
                "IF(OR({least}<=0,AND({share}>0,{low}<{high})),NA(),IF({is_cost},{least}/({score}),{score}/{most}))"
            )
        }
        (None, Normalization::MinMax) => {
            format!("IF({most}={least},1,IF({is_cost},{most}-{score},{score}-{least})/({most}-{least}))")
        }
    };
    let is_among_scales = || {
        let mut weighted = model.criteria.iter().zip(&plan.analysis.dials).filter(|(_, dial)| dial.counts);
        criterion.scale.is_none()
            && model.normalization == Normalization::None
            && weighted.any(|(other, _)| other.scale.is_some())
    };
    if model.price().is_some() || is_among_scales() { format!("IF({share}>0,NA(),0)") } else { formula }
}
