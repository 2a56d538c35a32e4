//! Decides whether a table's criteria are its rows or its columns.

use serde_json::json;

use crate::base::error::Result;
use crate::base::keyword::Keyword;
use crate::base::notes::Notes;
use crate::base::number::Number;
use crate::base::words::capitalized;
use crate::import::Orientation::{self, CriteriaInColumns, CriteriaInRows};
use crate::import::ambiguous_table;
use crate::import::table::frame::{Frame, Line};
use crate::import::table::grid::Grid;
use crate::import::table::labels::{self, Role};
use crate::import::table::roles::{adds_to_a_whole, figure, with_role};
use crate::kinds::matrix::leaning::names_a_quality;

fn by(for_rows: bool, for_columns: bool) -> Option<Orientation> {
    (for_rows != for_columns).then_some(if for_rows { CriteriaInRows } else { CriteriaInColumns })
}

/// Weights stand before or after the scores. Among them, Weight is more likely a criterion.
fn has_weights_at_edge(lines: &[Line]) -> bool {
    let is_data = |line: &Line| line.role == Role::Data && !line.label.is_empty();
    let at_edge = |at: usize| !lines[..at].iter().any(is_data) || !lines[at..].iter().any(is_data);
    (0..lines.len()).any(|at| lines[at].role == Role::Weight && at_edge(at))
}

fn names_a_criterion(lines: &[Line]) -> bool {
    with_role(lines, Role::Data).any(|line| labels::is_usually_better_low(&line.label))
}

/// Whether at least half of these are named as Speed or Cost are, and none of those that cross them.
fn are_named_as_criteria(lines: &[Line], crossing: &[Line]) -> bool {
    let qualities = |lines: &[Line]| with_role(lines, Role::Data).filter(|line| names_a_quality(&line.label)).count();
    qualities(lines) >= with_role(lines, Role::Data).count().div_ceil(2).max(2) && qualities(crossing) == 0
}

/// A line headed Weight or Priority that may be a criterion like its neighbours. `is_belied` if the corner says so.
fn doubtful_weights<'a>(lines: &'a [Line], crossing: &[Line], is_belied: bool, grid: &Grid) -> Option<&'a Line> {
    let is_among_criteria = names_a_criterion(lines) && !names_a_criterion(crossing);
    let are_points = |line: &Line| {
        let mut figures = with_role(crossing, Role::Data).filter_map(|other| figure(line, other, grid));
        figures.all(|points| points.places() == 0 && points <= Number::HUNDRED)
    };
    let is_odd = |line: &Line| (is_belied || !has_weights_at_edge(lines)) && !are_points(line);
    with_role(lines, Role::Weight)
        .find(|line| (is_among_criteria || is_odd(line)) && !adds_to_a_whole(line, crossing, grid))
}

pub fn of(frame: &Frame, grid: &Grid, notes: &mut Notes) -> Result<Orientation> {
    let has = |lines: &[Line], role| with_role(lines, role).next().is_some();
    let weights_in_headings = |lines: &[Line]| {
        with_role(lines, Role::Data).filter(|line| labels::weight_in_heading(&line.label).is_some()).count() > 1
    };
    let has_total = |lines: &[Line]| lines.iter().any(|line| labels::is_total(&line.label));
    let (rows, columns) = (frame.rows.as_slice(), frame.columns.as_slice());

    let is_backlog = labels::is_backlog(&frame.corner, columns.iter().map(|line| line.label.as_str()));
    let of_criteria = labels::heads_criteria(&frame.corner) && !is_backlog;
    let of_options = labels::heads_options(&frame.corner) || is_backlog;

    // Amid rows that are headed as criteria, Weight is one of them.
    let weight_row = has(rows, Role::Weight) && (!of_criteria || has_weights_at_edge(rows));
    let weight_column = has(columns, Role::Weight);

    let doubtful_row =
        doubtful_weights(rows, columns, of_criteria, grid).filter(|_| weight_row && !weight_column && !of_options);
    let doubtful_column = doubtful_weights(columns, rows, of_options, grid).filter(|_| !weight_row && !of_criteria);
    let (sure_row, sure_column) = (weight_row && doubtful_row.is_none(), weight_column && doubtful_column.is_none());
    let found = by(has(columns, Role::Direction), has(rows, Role::Direction))
        .or(by(sure_column && has_weights_at_edge(columns) && !weight_row, sure_row && !weight_column))
        .or(by(of_criteria && doubtful_row.is_none(), of_options && !names_a_criterion(rows)))
        .or(by(weight_column && weight_row && has_weights_at_edge(columns), sure_row && has_weights_at_edge(rows)))
        .or(by(weights_in_headings(rows), weights_in_headings(columns)))
        // Under columns such as Price, a Sum is a step in rescaling them.
        .or((has_total(rows) && names_a_criterion(columns) && !names_a_criterion(rows)).then_some(CriteriaInColumns))
        .or(by(has_total(rows), has_total(columns)));
    match (found, with_role(columns, Role::Weight).next().or(doubtful_row)) {
        (Some(orientation), _) => Ok(orientation),
        (None, Some(line)) => Err(ambiguous_table(
            format!("{} may hold the weights, or be a criterion itself.", capitalized(&line.described())),
            "Say which way the table runs with orientation, or add a unit to the heading, as in \"Weight (kg)\".",
        )
        .or_choose("Each row is a criterion", json!({"orientation": CriteriaInRows.name()}))
        .or_choose("Each row is an option", json!({"orientation": CriteriaInColumns.name()}))),
        (None, None) if are_named_as_criteria(rows, columns) => {
            notes.add("The rows are named like criteria, and were taken so. Swap them if that is wrong.");
            Ok(CriteriaInRows)
        }
        (None, None) => {
            notes.add("Nothing says which way the table runs, so each row was taken as an option. Swap them if that is wrong.");
            Ok(CriteriaInColumns)
        }
    }
}
