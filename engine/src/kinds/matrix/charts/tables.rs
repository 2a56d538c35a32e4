//! A matrix's results as tables of text.

use crate::base::number::{Computed, Place};
use crate::kinds::matrix::figures::percentages;
use crate::kinds::matrix::{Analysis, Direction, Switch, exact_percentage};
use crate::present::chart::DataTable;

/// The first `most` options, with what each criterion contributes to them.
pub fn contributions(analysis: &Analysis, most: usize) -> Computed<DataTable> {
    let places = analysis.score_places(most);
    let criteria = analysis.ranked.criteria.iter().map(|criterion| criterion.name.clone());
    let row = |&Place { index, rank }: &Place| {
        let contribution =
            |criterion| Ok(analysis.ranked.shown_score(analysis.cell(index, criterion)?.contribution, places));
        let contributions = (0..analysis.shares.len()).map(contribution);
        let opening = [analysis.name(index).to_owned(), rank.to_string(), analysis.shown_score(index, places)];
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
    let direction = |index: usize| if criteria[index].direction == Direction::Cost { "lower" } else { "higher" }.into();
    let shares = percentages(&analysis.shares);
    let mut lines = vec![
        line("", &|index| criteria[index].name.clone(), ["Score".into(), "Rank".into()]),
        line("Weight", &|criterion| shares[criterion].clone(), Default::default()),
        line("Better when", &direction, Default::default()),
    ];
    let places = analysis.score_places(usize::MAX);
    let ranked = analysis.places.iter().map(|&Place { index, rank }| {
        (analysis.positions[index], [analysis.shown_score(index, places), rank.to_string()])
    });
    let ruled_out =
        (0..analysis.whole.options.len()).filter(|option| analysis.positions.binary_search(option).is_err());
    for (option, result) in ranked.chain(ruled_out.map(|option| (option, [String::new(), "Ruled out".into()]))) {
        let cell = |index: usize| criteria[index].shown_at(option);
        lines.push(line(&analysis.whole.options[option], &cell, result));
    }
    if lines.len() <= criteria.len().max(DataTable::MOST_COLUMNS) {
        lines = (0..lines[0].len()).map(|at| lines.iter().map(|line| line[at].clone()).collect()).collect();
    }
    DataTable { headings: lines.remove(0), rows: lines }
}

/// For each criterion, the nearest round weights that change the result when they are typed in.
pub fn switching_points(analysis: &Analysis) -> DataTable {
    let matrix = &analysis.ranked;
    let shares = percentages(&analysis.dials.iter().map(|dial| dial.present).collect::<Vec<_>>());
    let none = match (analysis.knows_break_evens, analysis.has_exact_break_evens()) {
        (false, _) => "not searched",
        (true, false) => "none found",
        (true, true) => "never",
    };
    let row = |index: usize| {
        let cell = |switch: Option<Switch>| match switch {
            Some(switch) => switching_point(analysis, &switch).unwrap_or("none found".into()),
            None => none.into(),
        };
        let share = if matrix.weights_are_percentages { String::new() } else { format!(" ({})", shares[index]) };
        let (present, break_even) =
            (matrix.shown_weight(analysis.dials[index].weight) + &share, analysis.break_evens[index]);
        vec![matrix.name_of(index).into(), present, cell(break_even.below), cell(break_even.above)]
    };
    let is_weighed = |&node: &usize| matrix.category(node).is_some() || !matrix.is_only_a_figure(node);
    let weight = if matrix.weights_are_percentages { "Weight" } else { "Weight (share)" };
    DataTable {
        headings: ["Criterion", weight, "Flips if it falls to", "Flips if it rises to"].map(String::from).into(),
        rows: matrix.nodes().into_iter().filter(is_weighed).map(row).collect(),
    }
}

/// A weight that is a percentage has no share beside it, lest the wrong one be typed.
fn switching_point(analysis: &Analysis, switch: &Switch) -> Option<String> {
    let weight = analysis.weight_past(switch)?;
    let share = if analysis.ranked.weights_are_percentages { None } else { analysis.share_past(switch) };
    let share = share.filter(|share| share.leaders == weight.leaders);
    let share = share.map(|share| format!(" ({})", exact_percentage(share.figure))).unwrap_or_default();
    let upset = match weight.leaders[..] {
        [only] => analysis.name(only).into(),
        _ => analysis.upset(&weight),
    };
    Some(format!("{}{share}: {upset}", analysis.ranked.shown_weight(weight.figure)))
}
