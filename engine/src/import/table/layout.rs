//! Decides which lines of a table are criteria, which are options, and which hold settings.

use serde_json::json;

use super::frame::{Frame, Line, is_number};
use super::grid::Grid;
use super::labels::{self, Role};
use crate::error::{Error, Result};
use crate::import::{Hints, Orientation, ambiguous_table, invalid_table};
use crate::notes::Notes;
use crate::number::Number;
use crate::number::typed::{DecimalMark, Typed};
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

fn with_role(lines: &[Line], role: Role) -> impl Iterator<Item = &Line> {
    lines.iter().filter(move |line| line.role == role)
}

impl Layout {
    pub fn of(mut frame: Frame, grid: &Grid, hints: &Hints, notes: &mut Notes) -> Result<Self> {
        mark_by_cells(&mut frame.rows, &frame.columns, grid);
        mark_by_cells(&mut frame.columns, &frame.rows, grid);
        if let Some(label) = &hints.weights {
            mark_weights(&mut frame, label)?;
        }
        let orientation = hints.orientation.map_or_else(|| orientation(&frame, grid, notes), Ok)?;
        let (along, across) = match orientation {
            Orientation::CriteriaInRows => (frame.rows, frame.columns),
            Orientation::CriteriaInColumns => (frame.columns, frame.rows),
        };
        let weights = only_weights(&across, hints)?;
        let setting = |role| with_role(&across, role).next().cloned();
        let (directions, units, remarks) = (setting(Role::Direction), setting(Role::Unit), setting(Role::Note));

        let candidates: Vec<Line> = with_role(&across, Role::Data).cloned().collect();
        let criteria = criteria(&along, &candidates, weights.as_ref(), grid)?;
        let options = options(candidates, &criteria, grid)?;
        let is_among = |lines: &[Line], line: &Line| lines.binary_search_by_key(&line.index, |it| it.index).is_ok();
        let settings: Vec<usize> =
            [&weights, &directions, &units, &remarks].into_iter().flatten().map(|it| it.index).collect();
        let unused_along = || along.iter().filter(|line| !is_among(&criteria, line));
        let unused_across = across.iter().filter(|line| !is_among(&options, line) && !settings.contains(&line.index));
        let ignored = and_list(unused_along().chain(unused_across).map(Line::described));
        if !ignored.is_empty() {
            notes.add(format!("Ignored {ignored}."));
        }
        let totals = unused_along().find(|line| labels::is_total(&line.label)).cloned();
        Ok(Self { orientation, criteria, options, weights, directions, units, notes: remarks, totals })
    }
}

/// Directions go by many headings, so they are known by their cells. So is a Weight that is in kilograms.
fn mark_by_cells(lines: &mut [Line], crossing: &[Line], grid: &Grid) {
    for line in lines.iter_mut().filter(|line| line.role == Role::Weight) {
        let mut cells = crossing.iter().filter_map(|other| Typed::read(line.cell(other, grid)));
        if cells.any(|typed| !["", "%", "x"].contains(&typed.unit.as_str())) {
            line.role = Role::Data;
        }
    }
    for line in lines.iter_mut().filter(|line| line.role == Role::Data) {
        let cells = with_role(crossing, Role::Data).map(|other| line.cell(other, grid)).filter(|cell| !cell.is_empty());
        let (words, others): (Vec<&str>, Vec<&str>) = cells.partition(|cell| labels::direction(cell).is_some());
        // Dashes alone are placeholders, and High or Low alone are ratings.
        let is_telling = |word: &&str| !["-", "–", "high", "low"].contains(&word.to_lowercase().as_str());
        if words.iter().any(is_telling) && (others.is_empty() || labels::heads_directions(&line.label)) {
            line.role = Role::Direction;
        }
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

fn orientation(frame: &Frame, grid: &Grid, notes: &mut Notes) -> Result<Orientation> {
    use Orientation::{CriteriaInColumns, CriteriaInRows};
    let by = |for_rows: bool, for_columns: bool| {
        (for_rows != for_columns).then_some(if for_rows { CriteriaInRows } else { CriteriaInColumns })
    };
    let has = |lines: &[Line], role| with_role(lines, role).next().is_some();
    // Weights stand before or after the scores. Among them, Weight is more likely a criterion.
    let weights_at_edge = |lines: &[Line]| {
        let is_data = |line: &Line| line.role == Role::Data && !line.label.is_empty();
        let at_edge = |at: usize| !lines[..at].iter().any(is_data) || !lines[at..].iter().any(is_data);
        (0..lines.len()).any(|at| lines[at].role == Role::Weight && at_edge(at))
    };
    let weights_in_headings = |lines: &[Line]| {
        with_role(lines, Role::Data).filter(|it| labels::weight_in_heading(&it.label).is_some()).count() > 1
    };
    let has_total = |lines: &[Line]| lines.iter().any(|line| labels::is_total(&line.label));
    let (rows, columns) = (frame.rows.as_slice(), frame.columns.as_slice());
    let (weight_column, weight_row) = (has(columns, Role::Weight), has(rows, Role::Weight));

    // Under a corner headed Criteria, a Weight row may be one of them, unless its figures look like weights.
    let looks_like_weights = |line: &Line| {
        let cells = with_role(columns, Role::Data).filter_map(|other| Typed::read(line.cell(other, grid)));
        let values: Vec<Number> = cells.map(|typed| typed.value(DecimalMark::Point)).collect();
        values.iter().all(|it| it.places() == 0 && *it <= Number::HUNDRED)
            || Number::sum(values).is_ok_and(|sum| sum == Number::ONE || sum == Number::HUNDRED)
    };
    let is_in_doubt = labels::heads_criteria(&frame.corner) || !weights_at_edge(rows);
    let doubtful_row =
        with_role(rows, Role::Weight).find(|line| is_in_doubt && !weight_column && !looks_like_weights(line));

    let found = by(has(columns, Role::Direction), has(rows, Role::Direction))
        .or(by(
            weight_column && weights_at_edge(columns) && !weight_row,
            weight_row && !weight_column && doubtful_row.is_none(),
        ))
        .or(by(labels::heads_criteria(&frame.corner) && doubtful_row.is_none(), labels::heads_options(&frame.corner)))
        .or(by(
            weight_column && weight_row && weights_at_edge(columns),
            weight_row && weights_at_edge(rows) && doubtful_row.is_none(),
        ))
        .or(by(weights_in_headings(rows), weights_in_headings(columns)))
        .or(by(has_total(rows), has_total(columns)));
    match (found, with_role(columns, Role::Weight).next().or(doubtful_row)) {
        (Some(orientation), _) => Ok(orientation),
        (None, Some(line)) => Err(ambiguous_table(
            format!("{} may hold the weights, or be a criterion itself.", capitalized(&line.described())),
            "Say which way the table runs with orientation, or add a unit to the heading, as in \"Weight (kg)\".",
        )
        .or_choose("Each row is a criterion", json!({"orientation": CriteriaInRows.name()}))
        .or_choose("Each row is an option", json!({"orientation": CriteriaInColumns.name()}))),
        (None, None) => {
            notes.add("Nothing says which way the table runs, so each row was taken as an option. Swap them if that is wrong.");
            Ok(CriteriaInColumns)
        }
    }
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
    let weight = |line: &Line| Some(Typed::read(line.cell(weights?, grid))?.value(DecimalMark::Point));
    let named = |line: &&Line| line.role == Role::Data && !line.label.is_empty();
    let total_weight = Number::sum(lines.iter().filter(named).filter_map(weight)).ok();
    let is_scored = |line: &&Line| options.iter().any(|option| is_number(line.cell(option, grid)));
    let last_scored = lines.iter().filter(named).rfind(is_scored).map_or(0, |line| line.index);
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

fn options(mut lines: Vec<Line>, criteria: &[Line], grid: &Grid) -> Result<Vec<Line>> {
    lines.retain(|line| criteria.iter().any(|criterion| is_number(line.cell(criterion, grid))));
    match lines.iter().find(|line| line.label.is_empty()) {
        Some(line) => Err(unnamed(line)),
        None if lines.is_empty() => {
            Err(invalid_table("The table has no scores.", "Score each option on each criterion."))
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
