//! Each weight within its category and in the whole, and what the best options score in each category.

use crate::base::number::{Computed, Number, places_to_tell_all_apart};
use crate::kinds::matrix::Analysis;
use crate::kinds::matrix::figures::percentages;
use crate::present::chart::{DataTable, MOST_TABLE_ROWS};
use crate::present::outline::{Block, Medium};

/// By category, the weighted sum within it of each of the best `most` options. Empty where scores are no such sums.
pub fn subtotals(analysis: &Analysis, most: usize) -> Computed<Vec<Vec<String>>> {
    let model = &analysis.ranked;
    if model.categories.is_empty() || !(model.is_sum() || model.price().is_some()) {
        return Ok(Vec::new());
    }
    let within = analysis.shares_within()?;
    let by_option = analysis.places.iter().take(most).map(|place| analysis.subtotals(place.index, &within));
    let by_option = by_option.collect::<Computed<Vec<_>>>()?;
    let shown = |category: usize| {
        let scores = by_option.iter().map(|cells| cells[category].normalized.settled());
        let places = places_to_tell_all_apart(scores.clone(), 2);
        scores.map(|score| score.fixed(places)).collect()
    };
    Ok((0..model.categories.len()).map(shown).collect())
}

pub fn categories(analysis: &Analysis, medium: Medium) -> Computed<Vec<Block>> {
    let model = &analysis.ranked;
    if model.categories.is_empty() {
        return Ok(Vec::new());
    }
    let by_category = subtotals(analysis, if medium == Medium::Page { MOST_TABLE_ROWS } else { usize::MAX })?;
    let row = |at: usize| {
        let scores = by_category.iter().map(|scores| scores[at].clone());
        [analysis.name(analysis.places[at].index).to_owned()].into_iter().chain(scores).collect()
    };
    let names = model.categories.iter().map(|category| category.name.clone());
    let subtotals = DataTable {
        headings: ["Subtotals".into()].into_iter().chain(names).collect(),
        rows: (0..by_category.first().map_or(0, Vec::len)).map(row).collect(),
    };
    Ok([Block::titled_table("Score in each category", subtotals), Block::titled_table("Weights", weights(analysis))]
        .concat())
}

fn weights(analysis: &Analysis) -> DataTable {
    let model = &analysis.ranked;
    let all = |share: fn(&_) -> Number| percentages(&analysis.dials.iter().map(share).collect::<Vec<_>>());
    let (local, global) = (all(|dial| dial.local), all(|dial| dial.global));
    let row = |node: usize| {
        let parent = model.parent_of(node).map_or("", |parent| model.name_of(parent));
        vec![model.name_of(node).into(), parent.into(), local[node].clone(), global[node].clone()]
    };
    let is_weighed = |&node: &usize| model.category(node).is_some() || !model.is_only_a_figure(node);
    DataTable {
        headings: ["Criterion", "In category", "Local weight", "Global weight"].map(String::from).into(),
        rows: model.nodes().into_iter().filter(is_weighed).map(row).collect(),
    }
}
