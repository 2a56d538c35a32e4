//! Must-haves and thresholds: an option fails only if all that its score may be does.

use super::page::Style;
use super::plan::{Block, Plan};
use super::scales::ScaleRows;
use super::text::number_or;
use crate::base::error::Result;
use crate::base::number::Number;
use crate::kinds::matrix::Normalization;
use crate::kinds::matrix::sheet::columns::{AT_LEAST, AT_MOST};

pub fn write(plan: &mut Plan, scales: &[Option<ScaleRows>]) -> Result<()> {
    plan.open(Block::MustHaves, ["Meets each must-have (1)", "At least", "At most", ""]);
    let (model, exclusions) = (plan.model, &plan.analysis.exclusions);
    for node in plan.nodes.clone() {
        let (require, ends) = match model.category(node) {
            None => (model.criteria[node].require, [Block::Low, Block::High]),
            Some(category) if plan.has_a_threshold(node) => (category.require, [Block::Worst, Block::Best]),
            Some(_) => {
                let cells = [AT_LEAST, AT_MOST].map(|heading| plan.source.setting(plan.line(node), heading));
                plan.fixed.push(cells.into_iter().flatten().collect());
                continue;
            }
        };
        let [min, max] = [1, 2].map(|column| plan.own(Block::MustHaves, node, column));
        let levels = scales.get(node).copied().flatten().filter(|_| !model.criteria[node].levels().is_empty());
        for (at, heading, bound) in [(min, AT_LEAST, require.min), (max, AT_MOST, require.max)] {
            let cell = plan.setting(node, heading);
            let formula = match levels {
                Some(scale) => format!(r#"IF(TRIM({cell})="","",{})"#, scale.level_value(&format!("TRIM({cell})"))),
                None => number_or(&cell, r#""""#),
            };
            plan.page.formula(at, formula, bound.map(|bound| bound.to_string()).unwrap_or_default(), Style::Plain);
        }
        for option in plan.options() {
            let [low, high] = ends.map(|block| plan.cell(block, node, option));
            // The margin keeps the noise of binary fractions from failing a score that is just on the bound.
            let under = format!(r#"IF(TRIM({min})="",FALSE,{high}<{min}-ABS({min})*1E-12)"#);
            let over = format!(r#"IF(TRIM({max})="",FALSE,{low}>{max}+ABS({max})*1E-12)"#);
            let own = &exclusions[exclusions.partition_point(|failure| failure.option < option)..];
            let fails = own.iter().take_while(|failure| failure.option == option).any(|failure| failure.node == node);
            let formula = format!("IF({low}>{high},NA(),IF(OR({under},{over}),0,1))");
            plan.page.formula(plan.cell(Block::MustHaves, node, option), formula, u8::from(!fails), Style::Plain);
        }
    }
    write_extremes(plan, scales)
}

/// For whatever is under a threshold.
fn write_extremes(plan: &mut Plan, scales: &[Option<ScaleRows>]) -> Result<()> {
    let (model, blocks) = (plan.model, [Block::Worst, Block::Best]);
    let is_tested = |node: &usize| plan.path(*node).any(|around| plan.has_a_threshold(around));
    let tested: Vec<usize> = plan.nodes.iter().copied().filter(is_tested).collect();
    if tested.is_empty() {
        return Ok(());
    }
    plan.open(Block::Worst, ["For thresholds: the lowest value", "", "", ""]);
    plan.open(Block::Best, ["For thresholds: the highest value", "", "", ""]);
    let is_independent = |leaf: usize| model.criteria[leaf].normalization(model.normalization) == Normalization::None;
    for node in tested {
        let shares = model.shares_within(node, &plan.analysis.dials)?;
        for option in plan.options() {
            let mut values = [Number::ZERO; 2];
            for (leaf, share) in model.leaves_of(node).zip(&shares).filter(|(leaf, _)| is_independent(*leaf)) {
                let (low, high) = model.criteria[leaf].valuer(Normalization::None).spread(option)?.extremes();
                values = [values[0].plus(share.times(low)?)?, values[1].plus(share.times(high)?)?];
            }
            let [low, high] = [Block::Low, Block::High].map(|block| plan.cell(block, node, option));
            let formulas = match scales.get(node) {
                None => blocks.map(|block| plan.sum_within(block, node, option)),
                Some(Some(scale)) if model.criteria[node].curve().is_some() => scale.extremes(low, high),
                _ if is_independent(node) => [low, high].map(|end| end.to_string()),
                _ => blocks.map(|_| format!("IF({}=0,0,NA())", plan.own(Block::Contributions, node, 1))),
            };
            for ((block, formula), value) in blocks.into_iter().zip(formulas).zip(values) {
                plan.page.formula(plan.cell(block, node, option), formula, value, Style::Figure);
            }
        }
    }
    Ok(())
}
