//! A matrix's results as tables of text.

use crate::chart::DataTable;
use crate::matrix::{Analysis, Criterion, Direction, Switch};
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

/// The model as typed, with the options in the order of the result. The longer side runs down the page.
pub fn scores(analysis: &Analysis) -> DataTable {
    let criteria = &analysis.whole.criteria;
    let line = |heading: &str, cell: &dyn Fn(usize) -> String, last: [String; 2]| {
        [heading.to_owned()].into_iter().chain((0..criteria.len()).map(cell)).chain(last).collect::<Vec<_>>()
    };
    let direction = |it: usize| if criteria[it].direction == Direction::Cost { "lower" } else { "higher" }.into();
    let mut lines = vec![
        line("", &|it| criteria[it].name.clone(), ["Score".into(), "Rank".into()]),
        line("Weight", &|it| analysis.shares[it].settled().percent(0), Default::default()),
        line("Better when", &direction, Default::default()),
    ];
    let places = analysis.score_places();
    let ranked = analysis.places.iter().map(|&Place { index, rank }| {
        let score = analysis.score(index).map(|it| it.fixed(places)).unwrap_or_default();
        (analysis.positions[index], [score, rank.to_string()])
    });
    let ruled_out = (0..analysis.whole.options.len()).filter(|it| analysis.positions.binary_search(it).is_err());
    for (option, result) in ranked.chain(ruled_out.map(|option| (option, [String::new(), "Ruled out".into()]))) {
        let cell = |it: usize| criteria[it].values[option].with_unit(&criteria[it].unit);
        lines.push(line(&analysis.whole.options[option], &cell, result));
    }
    if lines.len() <= criteria.len().max(DataTable::MOST_COLUMNS) {
        lines = (0..lines[0].len()).map(|at| lines.iter().map(|line| line[at].clone()).collect()).collect();
    }
    DataTable { headings: lines.remove(0), rows: lines }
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
