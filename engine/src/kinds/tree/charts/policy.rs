//! The best policy as a table.

use crate::base::number::Computed;
use crate::base::words::{capitalized, or_list};
use crate::kinds::tree::{Analysis, Step};
use crate::present::chart::DataTable;

/// What to do at the first `most` decisions that the best policy reaches.
pub fn policy(analysis: &Analysis, most: usize) -> Computed<DataTable> {
    let (amounts, chances) = (analysis.amounts(), analysis.chances());
    let row = |Step { node, choice, tied_with }: &Step| {
        let route = analysis.tree.route_names(*node);
        let chance = chances.write(analysis.reach[*choice].unwrap_or_default());
        let choices = or_list([choice].into_iter().chain(tied_with).map(|&branch| analysis.name(branch)));
        let after = if route.is_empty() { "The start".into() } else { route.join(" › ") };
        Ok(vec![after, choices, chance, amounts.write(analysis.rollback.value_of(*choice)?)])
    };
    Ok(DataTable {
        headings: ["After", "Choose", "Chance", analysis.tree.value_heading()].map(String::from).into(),
        rows: analysis.policy.iter().take(most).map(row).collect::<Computed<_>>()?,
    })
}

/// The branches of the first decision, best first.
pub fn options(analysis: &Analysis, most: usize) -> Computed<DataTable> {
    let (amounts, standings) = (analysis.amounts(), analysis.standings()?);
    let rows = standings.iter().take(most).map(|own| vec![analysis.name(own.branch).into(), amounts.write(own.value)]);
    Ok(DataTable { headings: vec!["Option".into(), capitalized(analysis.tree.measure())], rows: rows.collect() })
}
