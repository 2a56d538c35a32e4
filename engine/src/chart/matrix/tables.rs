//! A matrix's results as tables of text.

use crate::chart::DataTable;
use crate::matrix::{Analysis, Criterion, Switch};
use crate::number::{Computed, Place, places_to_tell_apart};

/// The first `most` options, with what each criterion contributes to them.
pub fn contributions(analysis: &Analysis, most: usize) -> Computed<DataTable> {
    let places = analysis.score_places();
    let criteria = analysis.ranked.criteria.iter().map(|criterion| criterion.name.clone());
    let row = |&Place { index, rank }: &Place| {
        let contributions =
            (0..analysis.shares.len()).map(|it| Ok(analysis.cell(index, it)?.contribution.fixed(places)));
        let opening = [
            analysis.name(index).to_owned(),
            rank.to_string(),
            analysis.score(index).map(|it| it.fixed(places)).unwrap_or_default(),
        ];
        opening.into_iter().map(Ok).chain(contributions).collect()
    };
    Ok(DataTable {
        headings: ["Option", "Rank", "Score"].map(String::from).into_iter().chain(criteria).collect(),
        rows: analysis.places.iter().take(most).map(row).collect::<Computed<_>>()?,
    })
}

/// For each criterion, the weights as typed at which another option draws level with the winner.
pub fn switching_points(analysis: &Analysis) -> DataTable {
    let row = |(index, criterion): (usize, &Criterion)| {
        let switch = |switch: Option<Switch>| {
            switch.map_or(
                if analysis.knows_break_evens { "never" } else { "not searched" }.into(),
                |Switch { weight, share, rival, .. }| {
                    let typed = weight.significant(4).places().max(places_to_tell_apart(weight, criterion.weight, 0));
                    format!("{} ({}): {}", weight.rounded(typed).grouped(), share.percent(0), analysis.name(rival))
                },
            )
        };
        let present = format!("{} ({})", criterion.weight.grouped(), analysis.shares[index].settled().percent(0));
        let break_even = analysis.break_evens[index];
        vec![criterion.name.clone(), present, switch(break_even.below), switch(break_even.above)]
    };
    DataTable {
        headings: ["Criterion", "Weight (share)", "Flips if it falls to", "Flips if it rises to"]
            .map(String::from)
            .into(),
        rows: analysis.ranked.criteria.iter().enumerate().map(row).collect(),
    }
}
