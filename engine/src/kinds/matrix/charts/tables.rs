//! A matrix's results as tables of text.

use crate::base::number::{Computed, Number, Place};
use crate::kinds::matrix::figures::percentages;
use crate::kinds::matrix::value_scale::{Curve, ValueScale};
use crate::kinds::matrix::{Analysis, Direction, Model, Switch, exact_percentage};
use crate::present::chart::DataTable;

const QUALITY_PLACES: u32 = 2;

/// The first `most` options, with what each criterion contributes to them.
pub fn contributions(analysis: &Analysis, most: usize) -> Computed<DataTable> {
    let (model, places) = (&analysis.ranked, analysis.score_places(most));
    let weighed: Vec<usize> = (0..model.criteria.len()).filter(|&index| !model.is_only_a_figure(index)).collect();
    let price = model.price().map(|price| &model.criteria[price]);
    let row = |&Place { index, rank }: &Place| {
        let mut row = vec![analysis.name(index).to_owned(), rank.to_string(), analysis.shown_score(index, places)];
        row.extend(price.map(|price| price.shown_at(index)));
        row.extend(analysis.quality(index)?.map(|quality| quality.fixed(QUALITY_PLACES)));
        for &criterion in &weighed {
            let contribution = analysis.cell(index, criterion)?.contribution;
            row.push(match price {
                Some(_) => contribution.shifted(2)?.fixed(QUALITY_PLACES),
                None => model.shown_score(contribution, places),
            });
        }
        Ok(row)
    };
    let opening = match price {
        Some(price) => vec!["Option", "Rank", "Price per point", &price.name, "Quality of 100"],
        None => vec!["Option", "Rank", "Score"],
    };
    let criteria = weighed.iter().map(|&index| model.criteria[index].name.as_str());
    Ok(DataTable {
        headings: opening.into_iter().chain(criteria).map(String::from).collect(),
        rows: analysis.places.iter().take(most).map(row).collect::<Computed<_>>()?,
    })
}

/// Each criterion's share of the weight; none for one that is only a figure.
pub(super) fn weights(analysis: &Analysis) -> Vec<String> {
    let shown = |(index, share)| if analysis.ranked.is_only_a_figure(index) { "–".into() } else { share };
    percentages(&analysis.shares).into_iter().enumerate().map(shown).collect()
}

fn scale_in_words(model: &Model, index: usize) -> String {
    let criterion = &model.criteria[index];
    let better = if criterion.direction == Direction::Cost { "lower" } else { "higher" };
    let point = |score: String, value: Number| format!("{score} = {}", value.significant(3));
    match &criterion.scale {
        _ if model.price() == Some(index) => "lower is better".into(),
        None if model.is_only_a_figure(index) => "–".into(),
        None if model.has_scales() => format!("{better} is better"),
        None => better.into(),
        Some(ValueScale::Ratio) => format!("ratio, {better} is better"),
        Some(ValueScale::Curve(Curve(points))) => match points[..] {
            [[worst, low], [best, high]] | [[best, high], [worst, low]]
                if [low, high] == [Number::ZERO, Number::ONE] =>
            {
                format!("{} (worst) to {} (best)", criterion.shown(worst), criterion.shown(best))
            }
            _ => points.iter().map(|[x, value]| point(criterion.shown(*x), *value)).collect::<Vec<_>>().join("; "),
        },
        Some(ValueScale::Levels(levels)) => {
            let even = |at: usize| Number::from(at).over((levels.len() - 1).into());
            match levels.iter().enumerate().all(|(at, level)| even(at) == Ok(level.value)) {
                true => levels.iter().map(|level| level.name.as_str()).collect::<Vec<_>>().join(" < "),
                false => {
                    levels.iter().map(|level| point(level.name.clone(), level.value)).collect::<Vec<_>>().join("; ")
                }
            }
        }
    }
}

/// The model as typed, with the options in the order of the result. The longer side runs down the page.
pub fn scores(analysis: &Analysis) -> DataTable {
    let (model, criteria) = (&analysis.whole, &analysis.whole.criteria);
    let results =
        if model.price().is_some() { &["Quality of 100", "Price per point", "Rank"][..] } else { &["Score", "Rank"] };
    // The last cells are those of the last results.
    let line = |heading: &str, cell: &dyn Fn(usize) -> String, last: Vec<String>| {
        let blanks = vec![String::new(); results.len() - last.len()];
        [heading.to_owned()]
            .into_iter()
            .chain((0..criteria.len()).map(cell))
            .chain(blanks)
            .chain(last)
            .collect::<Vec<_>>()
    };
    let shares = weights(analysis);
    let scales = if model.has_scales() { "Scale" } else { "Better when" };
    let mut lines = vec![
        line("", &|index| criteria[index].name.clone(), results.iter().map(|result| result.to_string()).collect()),
        line("Weight", &|criterion| shares[criterion].clone(), Vec::new()),
        line(scales, &|index| scale_in_words(model, index), Vec::new()),
    ];
    let places = analysis.score_places(usize::MAX);
    let ranked = analysis.places.iter().map(|&Place { index, rank }| {
        let quality = analysis.quality(index).ok().flatten().map(|quality| quality.fixed(QUALITY_PLACES));
        let result = quality.into_iter().chain([analysis.shown_score(index, places), rank.to_string()]);
        (analysis.positions[index], result.collect())
    });
    let ruled_out = (0..model.options.len()).filter(|option| analysis.positions.binary_search(option).is_err());
    for (option, result) in ranked.chain(ruled_out.map(|option| (option, vec!["Ruled out".into()]))) {
        let cell = |index: usize| criteria[index].shown_at(option);
        lines.push(line(&model.options[option], &cell, result));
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
