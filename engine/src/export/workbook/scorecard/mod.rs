//! The weighted sum of a scorecard as live formulas: through its categories, scales, ranges, formulas and raters.

mod fixed;
mod must_haves;
mod page;
mod plan;
mod raters;
mod scales;
mod scores;
mod source;
mod text;
mod totals;
mod values;
mod weights;

use super::cells::MODEL_SHEET;
use crate::base::error::{Error, Result};
use crate::base::words::{quoted, quoted_list};
use crate::kinds::matrix::pool::Pool;
use crate::kinds::matrix::{Analysis, Criterion, Model};
use crate::present::sheet::{RATINGS_SHEET, Sheet, WORKING_CORNER};
pub use page::Page;
use page::{At, Style};
use plan::{Block, Plan};
use raters::Raters;
use source::Source;

/// `analysis` is by the weighted sum or the price per point. `other` tells of the decision's own method, if it differs.
pub fn page(sheet: &Sheet, analysis: &Analysis, pool: Option<&Pool>, other: &str) -> Result<Page> {
    let refused = |message: String| Err(Error::invalid(message, "Export it as CSV."));
    let mut levels = analysis.whole.criteria.iter().flat_map(Criterion::levels);
    if let Some(level) = levels.find(|level| ["..", "//"].iter().any(|mark| level.name.contains(mark))) {
        return refused(format!("They would take the level {} for a range or a note.", quoted(&level.name)));
    }
    if pool.is_some() && sheet.ratings.is_empty() {
        return refused("The members are not in a shape that a table can hold.".into());
    }
    let mut plan = Plan::new(Source::new(sheet, analysis.whole.options.len()), analysis);
    plan.page.text(At::new(1, 0), remark(&analysis.whole, pool.is_some(), other), Style::Text);
    plan.open(
        Block::Contributions,
        [WORKING_CORNER, "Share of all", "Of its category", if pool.is_some() { "" } else { "Weight" }],
    );
    let scales = scales::write(&mut plan)?;
    let raters = pool.map(|pool| Raters::write(&mut plan, pool, &scales));
    weights::write(&mut plan, raters.as_ref())?;
    scores::write(&mut plan, &scales, raters.as_ref());
    must_haves::write(&mut plan, &scales)?;
    values::write(&mut plan, &scales)?;
    let is_as_exported = fixed::write(&mut plan);
    totals::write(&mut plan, is_as_exported)?;
    if plan.page.has_too_long_a_formula() {
        return refused("One would be too long for a spreadsheet.".into());
    }
    Ok(plan.page)
}

fn remark(model: &Model, is_pooled: bool, other: &str) -> String {
    let sheets =
        if is_pooled { format!("{MODEL_SHEET} and {RATINGS_SHEET} sheets") } else { format!("{MODEL_SHEET} sheet") };
    let mut remark = format!(
        "These formulas follow the weights, scores, must-haves and scales such as 0..10 on the {sheets}. \
        Names, nesting, other scales, formulas and settings are fixed: after a change to those, or a new row or column, \
        import the workbook again. {} A range counts at its mean value.",
        model.scaling()
    );
    let is_fixed = |criterion: &&Criterion| {
        criterion.formula.as_ref().is_some_and(|formula| formula.for_a_spreadsheet(&|_| String::new()).is_none())
    };
    let fixed = quoted_list(model.criteria.iter().filter(is_fixed).map(|criterion| &criterion.name));
    if !fixed.is_empty() {
        remark += &format!(" The scores for {fixed} are fixed figures, which become errors if their inputs change.");
    }
    if other.is_empty() { remark } else { format!("{} That is as it was exported. {remark}", other.trim()) }
}
