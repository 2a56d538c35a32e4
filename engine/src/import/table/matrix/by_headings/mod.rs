//! The reading that goes by a table's headings: which lines are criteria, which are options, and which hold settings.

mod orientation;
mod sums;

use std::collections::BTreeSet;

use serde_json::json;

use super::layout::{Layout, Lines};
use super::reading::{Origin, Proposal};
use super::rounding::is_about;
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::number::Number;
use crate::base::words::{quoted, quoted_list};
use crate::import::table::address::{Area, At};
use crate::import::table::cells::Cells;
use crate::import::table::frame::{Frame, Line, check_names, unnamed};
use crate::import::table::grid::Grid;
use crate::import::table::labels::{self, Role, is_number};
use crate::import::table::roles::{
    figure, is_difference, is_vector_length, is_weighted_copy, mark_by_cells, repeating_extremes, with_role,
};
use crate::import::table::{doubts, score};
use crate::import::{Hints, Orientation, ambiguous_table, invalid_table};

pub fn propose(cells: &Cells, table: &Area, hints: &Hints) -> Result<Proposal> {
    let (mut grid, mut notes) = (cells.plain(table), Notes::default());
    let mut frame = Frame::find(&grid, hints, &mut notes)?;
    check_headings(&frame)?;
    take_words_off_scores(&mut grid, &frame, cells);
    let categories = take_category_weights(&mut frame);
    mark_by_cells(&mut frame.rows, &frame.columns, &grid);
    mark_by_cells(&mut frame.columns, &frame.rows, &grid);
    if let Some(label) = &hints.weights {
        mark_weights(&mut frame, label)?;
    }
    let orientation = hints.orientation.map_or_else(|| orientation::of(&frame, &grid, &mut notes), Ok)?;
    let (along, mut across) = match orientation {
        Orientation::CriteriaInRows => (frame.rows, frame.columns),
        Orientation::CriteriaInColumns => (frame.columns, frame.rows),
    };
    set_full_marks_aside(&mut across, &along, &grid);
    let weights = only_weights(&across, &along, &grid, hints)?;
    let settings = [Role::Weight, Role::Direction, Role::Unit, Role::Note].map(|role| with_role(&across, role).next());

    let candidates: Vec<Line> = with_role(&across, Role::Data).cloned().collect();
    let mut criteria = criteria(&along, &candidates, weights.as_ref(), &grid)?;
    let mut options = options(&candidates, &criteria, weights.as_ref(), &grid)?;
    let mut heads = Vec::new();
    if criteria.len() <= 2 * limits::CRITERIA.most {
        heads = sums::drop_from(&mut criteria, &options, weights.as_ref(), &grid);
    }
    doubts::settle([&mut criteria, &mut options], [&along, &candidates], &grid, hints)?;
    limits::OPTIONS.check(options.len(), "")?;
    limits::CRITERIA.check(criteria.len(), "")?;
    limits::CELLS.check(options.len() * criteria.len(), "")?;
    check_names(&options).and(check_names(&criteria))?;

    let is_used =
        |line: &Line| line.is_among(&options) || settings.iter().flatten().any(|used| used.index == line.index);
    let unused =
        along.iter().filter(|line| !line.is_among(&criteria)).chain(across.iter().filter(|line| !is_used(line)));
    let ignored = unused.cloned().collect();
    let weight_of_head =
        |criterion: &Line| Some(weights.as_ref()?.crossing(heads.iter().rfind(|head| head.index < criterion.index)?));
    let weights_of_heads = criteria.iter().filter_map(weight_of_head).collect();
    let indices = |lines: &[Line]| lines.iter().map(|line| line.index).collect();
    let names = |lines: &[Line]| lines.iter().map(|line| line.label_at).collect();
    let [weights, directions, units, remarks] = settings.map(|line| {
        line.map_or(Vec::new(), |line| criteria.iter().map(|criterion| line.crossing(criterion)).collect())
    });
    let layout = Layout {
        scores: Lines { orientation, options: indices(&options), criteria: indices(&criteria) }.scores(),
        options: names(&options),
        criteria: names(&criteria),
        category_weights: categories
            .filter(|[names, _]| names.is_row != criteria[0].is_row)
            .map_or(weights_of_heads, |lines| first_of_each_category(&criteria, &lines, &grid)),
        weights,
        directions,
        units,
        notes: remarks,
        ..Layout::default()
    };
    Ok(Proposal { layout, origin: Origin::Headings, notes, ignored })
}

/// Headings may be numbers that rise, such as years. Any others are a row of scores, whose headings were not found.
fn check_headings(frame: &Frame) -> Result<()> {
    let numbers: Option<Vec<Number>> =
        frame.columns.iter().map(|line| Some(Number::read(&line.label).ok()?.value)).collect();
    let is_announced = labels::heads_criteria(&frame.corner) || labels::heads_options(&frame.corner);
    if numbers.is_none_or(|numbers| numbers.is_sorted_by(|a, b| a < b)) || is_announced {
        return Ok(());
    }
    let message = format!("No headings were found above the figures of row {}.", frame.columns[0].label_at.row + 1);
    Err(invalid_table(message, "Give each column of figures a heading."))
}

/// `4 - Good` is a score where most cells are so, or where its row and its column have plain scores too.
/// A column of its own with cells such as `1 - Design` may as well be labels.
fn take_words_off_scores(grid: &mut Grid, frame: &Frame, cells: &Cells) {
    let is_legend = |row: &&Line| labels::heads_a_legend(&row.label) || row.label.ends_with(':');
    let rows = || frame.rows.iter().filter(|row| !is_legend(row));
    let down = |column: &Line| {
        rows().map(|row| row.crossing(column)).filter(|at| cells.value(*at).is_some()).collect::<Vec<_>>()
    };
    let scores: Vec<At> = with_role(&frame.columns, Role::Data).flat_map(down).collect();
    let are_mostly_worded = scores.iter().filter(|at| cells.is_words(**at)).count() * 2 > scores.len();
    let has_weights = frame.rows.iter().chain(&frame.columns).any(|line| line.role == Role::Weight);
    for column in frame.columns.iter().filter(|column| matches!(column.role, Role::Data | Role::Weight)) {
        let places = down(column);
        let has_plain_scores = places.iter().any(|at| cells.is_figure(*at));
        // Among figures, ticks with words are more likely the author's conclusion.
        let is_score = |at: &At| {
            are_mostly_worded || has_weights || (has_plain_scores && score::of_tick(cells.text(*at)).is_none())
        };
        places.into_iter().filter(is_score).for_each(|at| grid.rows[at.row][at.column] = cells.figure(at, 0).into());
    }
}

/// The line of categories and the line of their weights. Without the first, a column of the second is another set of
/// weights.
fn take_category_weights(frame: &mut Frame) -> Option<[Line; 2]> {
    [&mut frame.columns, &mut frame.rows].into_iter().find_map(|lines| {
        let at = lines.iter().position(|line| labels::weighs_categories(&line.label))?;
        let (names, is_alone) =
            (with_role(lines, Role::Group).next().cloned(), with_role(lines, Role::Weight).next().is_none());
        if names.is_some() || !lines[at].is_row {
            lines[at].role = Role::Weight;
        }
        Some([names.filter(|_| !is_alone)?, lines.remove(at)])
    })
}

/// A category is named, and weighed, on its first line at least.
fn first_of_each_category(criteria: &[Line], [names, weights]: &[Line; 2], grid: &Grid) -> Vec<At> {
    let at =
        |line: &Line, index: usize| if line.is_row { At::new(line.index, index) } else { At::new(index, line.index) };
    let start = 1 + if names.is_row { names.label_at.column } else { names.label_at.row };
    let named_at = |criterion: &Line| {
        let name_on = |index: usize| grid.text(at(names, index));
        let name = (start..=criterion.index).map(name_on).rfind(|name| !name.is_empty());
        let first =
            (start..=criterion.index).find(|&it| name.is_some_and(|name| name_on(it).eq_ignore_ascii_case(name)));
        at(weights, first.unwrap_or(criterion.index))
    };
    criteria.iter().map(named_at).collect()
}

fn mark_weights(frame: &mut Frame, label: &str) -> Result<()> {
    let is_chosen =
        |line: &Line| [&line.label, &line.place()].iter().any(|name| name.eq_ignore_ascii_case(label.trim()));
    let mut found = false;
    for line in frame.rows.iter_mut().chain(&mut frame.columns) {
        if is_chosen(line) {
            (line.role, found) = (Role::Weight, true);
        } else if line.role == Role::Weight {
            line.role = Role::OtherWeight;
        }
    }
    let missing = || {
        invalid_table(
            format!("No row or column is headed {}.", quoted(label)),
            "Give the heading of the weights as it stands in the table.",
        )
    };
    found.then_some(()).ok_or_else(|| missing().at("/weights"))
}

/// Beside weights, a Max score that is the same for each criterion only gives the scale.
fn set_full_marks_aside(lines: &mut [Line], crossing: &[Line], grid: &Grid) {
    if with_role(lines, Role::Weight).all(|line| labels::heads_full_marks(&line.label)) {
        return;
    }
    for line in lines.iter_mut().filter(|line| labels::heads_full_marks(&line.label)) {
        let marks: BTreeSet<Number> =
            with_role(crossing, Role::Data).filter_map(|other| figure(line, other, grid)).collect();
        if marks.len() == 1 {
            line.role = Role::OtherWeight;
        }
    }
}

fn only_weights(lines: &[Line], crossing: &[Line], grid: &Grid, hints: &Hints) -> Result<Option<Line>> {
    let found: Vec<&Line> = with_role(lines, Role::Weight).collect();
    // Points and their percentages are one set.
    let shares = |line: &Line| {
        let figures: Vec<Number> =
            with_role(crossing, Role::Data).filter_map(|other| figure(line, other, grid)).collect();
        let total = Number::sum(figures.iter().copied()).unwrap_or_default();
        figures.into_iter().map(move |weight| weight.over(total).unwrap_or_default()).collect::<Vec<_>>()
    };
    let is_the_first = |other: &&Line| {
        let (own, theirs) = (shares(found[0]), shares(other));
        own.len() == theirs.len() && own.iter().zip(theirs).all(|(own, theirs)| is_about(theirs, *own, 3))
    };
    if found.iter().skip(1).all(is_the_first) {
        return Ok(found.first().copied().cloned());
    }
    let labels = quoted_list(found.iter().map(|line| &line.label));
    let hint = format!("Name the one to use with weights, as in {}, or delete the others.", quoted(&found[0].place()));
    let error = ambiguous_table(format!("There is more than one set of weights: {labels}."), hint);
    Err(found.iter().take(8).fold(error, |error: Error, line| {
        let is_unique = hints.weights.is_none() && found.iter().filter(|other| other.label == line.label).count() == 1;
        let name = if is_unique { line.label.clone() } else { line.place() };
        error.or_choose(format!("Use {}", line.described()), json!({"weights": name}))
    }))
}

fn criteria(lines: &[Line], options: &[Line], weights: Option<&Line>, grid: &Grid) -> Result<Vec<Line>> {
    let weight = |line: &Line| figure(line, weights?, grid);
    let named = |line: &&Line| line.role == Role::Data && !line.label.is_empty();
    let total_weight = Number::sum(lines.iter().filter(named).filter_map(weight)).ok();
    let is_scored = |line: &&Line| options.iter().any(|option| is_number(line.cell(option, grid)));
    let last_scored = lines.iter().filter(named).rfind(is_scored).map_or(0, |line| line.index);
    let first =
        |is_it: fn(&str) -> bool| lines.iter().find(|line| is_it(&line.label)).map_or(usize::MAX, |line| line.index);
    let (first_total, legend) = (first(labels::is_total), first(labels::heads_a_legend));
    let weighs_itself = |line: &Line| labels::weight_in_heading(&line.label).is_some();
    let are_weighed_in_names = lines.iter().filter(named).filter(|line| weighs_itself(line)).count() * 2 > lines.len();
    let mut criteria = Vec::new();
    for line in lines {
        let (has_weight, has_numbers) = (weight(line).is_some(), is_scored(&line));
        let is_closing = line.index > last_scored;
        // Shares that were rounded add up to 0.99 as well.
        let whole = total_weight.map(|total| total.rounded(1)).filter(|total| *total == Number::ONE);
        let sums_weights = [total_weight, whole.or(total_weight), Some(Number::HUNDRED)].contains(&weight(line));
        let is_criterion = match line.role {
            _ if line.label.is_empty() => {
                let is_full =
                    options.iter().all(|option| option.label.is_empty() || is_number(line.cell(option, grid)));
                let is_total = is_closing && weights.is_some() && (if has_weight { sums_weights } else { is_full });
                if has_numbers && !is_total {
                    return Err(unnamed(line));
                }
                false
            }
            // What follows a total with no weight of its own is worked out from it.
            Role::Data if weights.is_some() && !has_weight && line.index > first_total => false,
            Role::Data if are_weighed_in_names && !weighs_itself(line) && line.index > first_total => false,
            Role::Data if !has_numbers && is_closing && line.index > legend => false,
            Role::Data => has_weight || has_numbers,
            Role::Weight | Role::OtherWeight => has_numbers,
            // A heading such as Score or Rank is a criterion after all when it has a weight of its own.
            _ => {
                has_weight
                    && has_numbers
                    && !(is_closing && sums_weights)
                    && !line.label.to_lowercase().contains("total")
            }
        };
        if is_criterion {
            criteria.push(line.clone());
        }
    }
    if criteria.is_empty() {
        return Err(invalid_table(
            "The table has no numbers to score with.",
            "Use numbers, such as ratings from 1 to 5, or Yes and No.",
        ));
    }
    Ok(criteria)
}

/// Of "Oak [Score]" and "Oak [Part worth]", for each option, only the score is its own.
fn drop_later_kinds(lines: &mut Vec<Line>) {
    let (scores, others): (Vec<&Line>, Vec<&Line>) =
        lines.iter().partition(|line| labels::is_rating(labels::split_remark(&line.label).1));
    let names: BTreeSet<&str> = scores.iter().map(|line| labels::split_remark(&line.label).0).collect();
    if names.len() > 1 && others.iter().all(|line| names.contains(labels::split_remark(&line.label).0)) {
        *lines = scores.into_iter().cloned().collect();
    }
}

fn options(candidates: &[Line], criteria: &[Line], weights: Option<&Line>, grid: &Grid) -> Result<Vec<Line>> {
    let is_scored = |line: &&Line| criteria.iter().any(|criterion| is_number(line.cell(criterion, grid)));
    let mut lines: Vec<Line> = candidates.iter().filter(is_scored).cloned().collect();
    drop_later_kinds(&mut lines);
    let repeating = repeating_extremes(&lines, criteria, grid);
    lines.retain(|line| !repeating.contains(&line.index));
    lines.dedup_by(|own, before| is_weighted_copy([own, before], criteria, weights, grid));
    if lines.last_chunk().is_some_and(|last| is_difference(last, criteria, weights, grid))
        || lines.split_last().is_some_and(|(last, others)| is_vector_length(last, others, criteria, grid))
    {
        lines.pop();
    }
    match lines.iter().find(|line| line.label.is_empty()) {
        Some(line) => Err(unnamed(line)),
        None if lines.is_empty() => {
            let mut cells =
                candidates.iter().flat_map(|option| criteria.iter().map(move |criterion| (option, criterion)));
            let first = cells.find(|(option, criterion)| !option.cell(criterion, grid).is_empty());
            let example = first.map(|(option, criterion)| {
                format!(": cell {} holds {}", option.crossing(criterion), quoted(option.cell(criterion, grid)))
            });
            let message = format!("The table has no scores{}.", example.unwrap_or_default());
            Err(invalid_table(message, "Score each option on each criterion, with one number in each cell."))
        }
        None => Ok(lines),
    }
}
