//! Decides which lines of a table are criteria, which are options, and which hold settings.

use serde_json::json;

use super::frame::{Frame, Line, is_number};
use super::grid::Grid;
use super::labels::{self, Role};
use super::roles::{figure, is_difference, is_weighted_copy, mark_by_cells, repeating_extremes, with_role};
use super::{doubts, orientation, sums};
use crate::error::{Error, Result};
use crate::import::{Hints, Orientation, ambiguous_table, invalid_table};
use crate::limits;
use crate::notes::Notes;
use crate::number::Number;
use crate::words::{and_list, capitalized, quoted, quoted_list};

pub struct Layout {
    pub orientation: Orientation,
    pub criteria: Vec<Line>,
    pub options: Vec<Line>,
    pub weights: Option<Line>,
    pub directions: Option<Line>,
    pub units: Option<Line>,
    pub notes: Option<Line>,
    /// The sheet's own result for each option.
    pub totals: Option<Line>,
}

impl Layout {
    pub fn of(mut frame: Frame, grid: &Grid, hints: &Hints, notes: &mut Notes) -> Result<Self> {
        mark_by_cells(&mut frame.rows, &frame.columns, grid);
        mark_by_cells(&mut frame.columns, &frame.rows, grid);
        if let Some(label) = &hints.weights {
            mark_weights(&mut frame, label)?;
        }
        let orientation = hints.orientation.map_or_else(|| orientation::of(&frame, grid, notes), Ok)?;
        let (along, across) = match orientation {
            Orientation::CriteriaInRows => (frame.rows, frame.columns),
            Orientation::CriteriaInColumns => (frame.columns, frame.rows),
        };
        let weights = only_weights(&across, hints)?;
        let setting = |role| with_role(&across, role).next().cloned();
        let (directions, units, remarks) = (setting(Role::Direction), setting(Role::Unit), setting(Role::Note));

        let candidates: Vec<Line> = with_role(&across, Role::Data).cloned().collect();
        let mut criteria = criteria(&along, &candidates, weights.as_ref(), grid)?;
        let mut options = options(&candidates, &criteria, weights.as_ref(), grid)?;
        if criteria.len() <= 2 * limits::CRITERIA.most {
            sums::drop_from(&mut criteria, &options, weights.as_ref(), grid);
        }
        doubts::settle([&mut criteria, &mut options], [&along, &candidates], grid, hints)?;
        let settings: Vec<usize> =
            [&weights, &directions, &units, &remarks].into_iter().flatten().map(|it| it.index).collect();
        let unused_along = || along.iter().filter(|line| !line.is_among(&criteria));
        let unused_across = across.iter().filter(|line| !line.is_among(&options) && !settings.contains(&line.index));
        let ignored = and_list(unused_along().chain(unused_across).map(Line::described));
        if !ignored.is_empty() {
            notes.add(format!("Ignored {ignored}."));
        }
        let totals =
            unused_along().find(|line| labels::is_total(&line.label) && !labels::counts_signs(&line.label)).cloned();
        Ok(Self { orientation, criteria, options, weights, directions, units, notes: remarks, totals })
    }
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

fn only_weights(lines: &[Line], hints: &Hints) -> Result<Option<Line>> {
    let found: Vec<&Line> = with_role(lines, Role::Weight).collect();
    if found.len() < 2 {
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
    let first = |is_it: fn(&str) -> bool| lines.iter().find(|it| is_it(&it.label)).map_or(usize::MAX, |it| it.index);
    let (first_total, legend) = (first(labels::is_total), first(labels::heads_a_legend));
    let mut criteria = Vec::new();
    for line in lines {
        let (has_weight, has_numbers) = (weight(line).is_some(), is_scored(&line));
        let is_closing = line.index > last_scored;
        let sums_weights = weight(line) == total_weight || weight(line) == Some(Number::HUNDRED);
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

fn options(candidates: &[Line], criteria: &[Line], weights: Option<&Line>, grid: &Grid) -> Result<Vec<Line>> {
    let is_scored = |line: &&Line| criteria.iter().any(|criterion| is_number(line.cell(criterion, grid)));
    let mut lines: Vec<Line> = candidates.iter().filter(is_scored).cloned().collect();
    let repeating = repeating_extremes(&lines, criteria, grid);
    lines.retain(|line| !repeating.contains(&line.index));
    lines.dedup_by(|own, before| is_weighted_copy([own, before], criteria, weights, grid));
    if lines.last_chunk().is_some_and(|last| is_difference(last, criteria, weights, grid)) {
        lines.pop();
    }
    match lines.iter().find(|line| line.label.is_empty()) {
        Some(line) => Err(unnamed(line)),
        None if lines.is_empty() => {
            let mut cells = candidates.iter().flat_map(|option| criteria.iter().map(move |it| (option, it)));
            let first = cells.find(|(option, it)| !option.cell(it, grid).is_empty());
            let example = first
                .map(|(option, it)| format!(": cell {} holds {}", option.address(it), quoted(option.cell(it, grid))));
            let message = format!("The table has no scores{}.", example.unwrap_or_default());
            Err(invalid_table(message, "Score each option on each criterion, with one number in each cell."))
        }
        None => Ok(lines),
    }
}

pub fn unnamed(line: &Line) -> Error {
    invalid_table(
        format!("{} has numbers but no heading.", capitalized(&line.place())),
        "Give it a heading or delete it. In CSV, a number with a comma in it, such as 1,200, needs quotes.",
    )
}
