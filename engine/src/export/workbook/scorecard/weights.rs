//! What each weight comes to, among its siblings and in the whole.

use super::page::{At, FIRST_OPTION, Style};
use super::plan::{Block, Plan};
use super::raters::Raters;
use super::text::number_or;
use crate::base::error::Result;
use crate::kinds::matrix::sheet::columns::WEIGHT;
use crate::kinds::matrix::weight_tree::Dial;

pub fn write(plan: &mut Plan, raters: Option<&Raters>) -> Result<()> {
    let dials = &plan.analysis.dials;
    let column = |plan: &Plan, column| At::new(plan.top(Block::Contributions) + 1, column);
    match raters {
        Some(raters) => pooled(plan, raters)?,
        None => one_view(plan, [column(plan, 3), column(plan, 2)], dials, &|_| None),
    }
    for node in plan.nodes.clone() {
        let [global, local] = [1, 2].map(|column| plan.own(Block::Contributions, node, column));
        let above = plan.model.parent_of(node).map(|parent| format!("*{}", plan.own(Block::Contributions, parent, 1)));
        plan.page.formula(global, format!("{local}{}", above.unwrap_or_default()), dials[node].global, Style::Share);
    }
    Ok(())
}

/// Writes a column of weights and one of local shares, given their first cells. `own` gives the cell of a weight that
/// goes before the model's.
fn one_view(plan: &mut Plan, [weights, shares]: [At; 2], dials: &[Dial], own: &dyn Fn(usize) -> Option<String>) {
    for node in plan.nodes.clone() {
        let at = |first: At, node: usize| At::new(first.row + plan.line(node), first.column);
        let total =
            |parent| plan.over_children(parent, |first, count| format!("SUM({})", at(weights, first).down(count)));
        let otherwise = if plan.model.category(node).is_some() { total(Some(node)) } else { "NA()".into() };
        let shared = number_or(&plan.setting(node, WEIGHT), &otherwise);
        let formula = match own(node) {
            _ if plan.model.price() == Some(node) => "0".into(),
            Some(cell) => number_or(&cell, &shared),
            None => shared,
        };
        let (weight, share) = (at(weights, node), at(shares, node));
        let part = format!("IF({weight}<0,NA(),{weight}/{})", total(plan.model.parent_of(node)));
        plan.page.formula(weight, formula, dials[node].weight, Style::Plain);
        plan.page.formula(share, part, dials[node].local, Style::Share);
    }
}

fn pooled(plan: &mut Plan, raters: &Raters) -> Result<()> {
    let (members, count) = (&raters.pool.members, plan.nodes.len());
    let [weights, shares] = ["Each rater's weights", "Each rater's shares of a category"].map(|title| {
        let first = plan.take_rows(&[title], count);
        plan.name_nodes(first);
        raters.name_members(plan, first - 1);
        first
    });
    for (index, member) in members.iter().enumerate() {
        let firsts = [weights, shares].map(|row| At::new(row, FIRST_OPTION + index));
        one_view(plan, firsts, &member.matrix.dials()?, &|node| raters.weights.get(&[index, node]).cloned());
    }
    let influences = raters.influences.across(members.len());
    for node in plan.nodes.clone() {
        let own = At::new(shares + plan.line(node), FIRST_OPTION).across(members.len());
        let mean = format!("SUMPRODUCT({influences},{own})/SUM({influences})");
        plan.page.formula(plan.own(Block::Contributions, node, 2), mean, plan.analysis.dials[node].local, Style::Share);
    }
    Ok(())
}
