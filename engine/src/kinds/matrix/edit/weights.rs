//! Adding criteria, and sharing the weight among them.

use super::TABLE;
use crate::base::number::{Computed, Number};
use crate::document::Document;
use crate::document::table::Axis;
use crate::kinds::matrix::fields;

/// What the weight of a criterion or a category comes to, even in an unfinished model.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Share {
    pub name: String,
    pub record: String,
    /// Its place among the criteria that have scores. `None` for a category.
    pub criterion: Option<usize>,
    /// How many categories are around it.
    pub depth: usize,
    /// The row of the category that holds it.
    pub parent: Option<usize>,
    /// Among its siblings.
    pub local: Number,
    pub global: Number,
    /// Of what it gains on as it rises: the nearest category around it that has a typed weight, or else the whole.
    pub of_pool: Number,
    /// The row of that category.
    pub pool: Option<usize>,
    /// One that is missing, unreadable or negative counts as 0.
    pub(super) weight: Number,
    /// False for a category that takes its children's total.
    pub(super) is_typed: bool,
}

/// A row for each criterion and category, in the order of the model's text.
pub fn shares(document: &Document) -> Vec<Share> {
    let (mut rows, mut around, mut criteria) = (Vec::<Share>::new(), Vec::new(), 0..);
    let price = document.price();
    for item in TABLE.outline(document) {
        let view = document.criterion_at(item.path);
        around.truncate(item.depth);
        let (name, parent) = (view.name(), around.last().copied());
        let weight = view.weight().filter(|_| price.as_ref() != Some(&name)).unwrap_or_default().max(Number::ZERO);
        around.push(rows.len());
        rows.push(Share {
            criterion: (!item.is_group).then(|| criteria.next()).flatten(),
            depth: item.depth,
            pool: parent.and_then(|parent: usize| if rows[parent].is_typed { Some(parent) } else { rows[parent].pool }),
            is_typed: !item.is_group || !view.text(fields::WEIGHT).is_empty(),
            record: view.record,
            name,
            parent,
            weight,
            ..Share::default()
        });
    }
    // The total of each category's children, and last that of the top.
    let top = rows.len();
    let mut totals = vec![Number::ZERO; top + 1];
    for (at, row) in rows.iter_mut().enumerate().rev() {
        if !row.is_typed {
            row.weight = totals[at];
        }
        let total = &mut totals[row.parent.unwrap_or(top)];
        *total = total.plus(row.weight).unwrap_or_default();
    }
    for at in 0..top {
        let above = rows[at].parent.map_or(Number::ONE, |parent| rows[parent].global);
        let row = &mut rows[at];
        let share_in = |holder: Option<usize>| row.weight.over(totals[holder.unwrap_or(top)]).unwrap_or_default();
        (row.local, row.of_pool) = (share_in(row.parent), share_in(row.pool));
        row.global = above.times(row.local).unwrap_or_default();
    }
    rows
}

/// The rows whose typed weights make up a pool.
fn members(rows: &[Share], pool: Option<usize>) -> impl Iterator<Item = (usize, &Share)> + Clone {
    rows.iter().enumerate().filter(move |(_, row)| row.is_typed && row.pool == pool)
}

/// Adds an unnamed criterion, in no category, that weighs as little as the lightest beside it. Its direction is open.
pub fn add_criterion(document: &mut Document) {
    let (count, rows) = (TABLE.count(document, Axis::Columns), shares(document));
    let weights = members(&rows, None).map(|(_, row)| row.weight).filter(|weight| weight.is_positive());
    TABLE.extend(document, Axis::Columns, [String::new()]);
    let weight = weights.min().unwrap_or(Number::ONE);
    document.set_text(&document.criterion(count).path(fields::WEIGHT), &weight.to_string());
}

pub(super) fn set_weight(document: &mut Document, record: &str, weight: Number, is_in_percent: bool) {
    let unit = if is_in_percent { "%" } else { "" };
    document.set_typed(&fields::WEIGHT.within(record), &weight.to_string(), &format!("{weight}{unit}"));
}

/// Whether a row's weight is a percentage, or would be if it had one.
pub(super) fn is_in_percent(document: &Document, row: &Share) -> bool {
    match row.is_typed {
        true => document.criterion_at(row.record.clone()).is_weighed_in_percent(),
        false => document.are_weights_percentages(),
    }
}

/// Gives a row of `shares` the weight, to three digits, that is this share of its pool when the others stay.
pub fn set_share(document: &mut Document, row: usize, share: Number) -> Computed<()> {
    let rows = shares(document);
    let Some(row) = rows.get(row) else { return Ok(()) };
    let others = Number::sum(members(&rows, row.pool).map(|(_, member)| member.weight))?.minus(row.weight)?;
    // With no weight elsewhere, every weight above 0 is the whole.
    let others = if others.is_zero() { Number::ONE } else { others };
    let weight = others.times(share)?.over(Number::ONE.minus(share)?)?.significant(3);
    set_weight(document, &row.record, weight, is_in_percent(document, row));
    Ok(())
}

/// Makes the weights in the pool of the row that was `moved` add up to 100 again, if all are typed as percentages: to
/// one decimal where that loses none. What rounding leaves over goes to the largest of the others.
pub fn rebalance_percentages(document: &mut Document, moved: usize) -> Computed<()> {
    let rows = shares(document);
    let pool = members(&rows, rows.get(moved).and_then(|row| row.pool));
    // A price that is divided by has no share, and keeps what was typed.
    let price = document.price();
    let pool: Vec<_> = pool.filter(|(_, row)| price.as_ref() != Some(&row.name)).collect();
    let percent = |(_, row): &(usize, &Share)| {
        let percent = row.of_pool.shifted(2)?;
        Ok(if percent < Number::ONE { percent.significant(2) } else { percent.rounded(1) })
    };
    let mut percents = pool.iter().map(percent).collect::<Computed<Vec<_>>>()?;
    let total = Number::sum(percents.iter().copied())?;
    let are_percentages = pool.iter().all(|(_, row)| is_in_percent(document, row));
    let others = percents.iter_mut().zip(&pool).filter(|(_, (at, _))| *at != moved).map(|(percent, _)| percent);
    let Some(largest) = others.max().filter(|largest| are_percentages && largest.is_positive()) else {
        return Ok(());
    };
    *largest = largest.plus(Number::HUNDRED.minus(total)?)?.max(Number::ZERO);
    pool.iter().zip(percents).for_each(|((_, row), percent)| set_weight(document, &row.record, percent, true));
    Ok(())
}

/// For a criterion that is only a figure, as one with a budget is.
pub fn clear_weight(document: &mut Document, criterion: usize) {
    let view = document.criterion(criterion);
    let (is_in_percent, record) = (view.is_weighed_in_percent(), view.record);
    set_weight(document, &record, Number::ZERO, is_in_percent);
}
