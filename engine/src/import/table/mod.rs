//! A decision matrix from a table as people keep one: grid, then frame, then layout, then numbers.

mod doubts;
mod frame;
pub mod grid;
mod headings;
pub mod labels;
mod layout;
mod listed;
mod markdown;
mod names;
mod nested;
mod numbers;
mod orientation;
mod payoffs;
mod pugh;
mod ratings;
mod roles;
mod rules;
mod sums;
mod worded;

use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;

use super::{Hints, Orientation, Source, invalid_table};
use crate::document::matrix::criterion_path;
use crate::document::{Document, Kind};
use crate::error::Result;
use crate::json::Object;
use crate::limits;
use crate::matrix::{Direction, score_path};
use crate::notes::Notes;
use crate::number::Number;
use crate::number::typed::{DecimalMark, Typed};
use crate::sheet;
use crate::words::{and_list, counted, quoted};
use frame::{Frame, Line};
use grid::Grid;
use layout::Layout;
use numbers::{Cell, Series};

pub fn read(text: &str, hints: &Hints, notes: &mut Notes) -> Result<(Document, Source)> {
    let grid = Grid::read(text, notes)?;
    let mark = hints.decimal_mark.or((grid.separator != Some(b';')).then_some(DecimalMark::Point));
    if let Some(document) = sheet::read(&grid.rows, mark, notes)? {
        return Ok((document, Source::Sheet));
    }
    let grid = grid.cleaned();
    if let Some(grid) = rules::find(&grid, hints, notes) {
        return Ok((rules::read(&grid, hints, notes)?, Source::RuleTable));
    }
    let grid = listed::as_table(&grid, notes)?.unwrap_or(grid);
    if hints.kind.map_or_else(|| payoffs::is_one(&grid, hints), |kind| Ok(kind == Kind::Payoffs))? {
        payoffs::read(&grid, hints, notes).map(|(document, way)| (document, Source::PayoffTable(way)))
    } else {
        read_matrix(grid, hints, notes).map(|(document, way)| (document, Source::Table(way)))
    }
}

fn read_matrix(mut grid: Grid, hints: &Hints, notes: &mut Notes) -> Result<(Document, Orientation)> {
    pugh::signs_to_numbers(&mut grid, notes);
    let mut frame = Frame::find(&grid, hints, notes)?;
    worded::to_numbers(&mut grid, &frame, notes);
    nested::multiply_weights(&mut grid, &mut frame, notes);
    let mut document = Document::new(Kind::Matrix, &frame.title, Object::new());
    document.set_notes(&frame.remarks.join("\n"));
    let mut layout = Layout::of(frame, &grid, hints, notes)?;
    let heading_weights = take_weights_from_headings(&mut layout);
    take_score_from_names(&mut layout.options);
    check_size_and_names(&layout)?;
    notes.add_first(summary(&layout, heading_weights.is_some()));

    let Layout { criteria, options, .. } = &layout;
    let mut series: Vec<Series> = criteria.iter().map(|line| Series::along(line, options, &grid)).collect();
    series.push(match (&layout.weights, &heading_weights) {
        (Some(line), _) => Series::along(line, criteria, &grid),
        (None, weights) => {
            let text = |index: usize| weights.as_ref().map_or("1", |weights| weights[index].as_str());
            let cells = criteria.iter().enumerate().map(|(index, line)| Cell::new(text(index), line, &options[0]));
            Series { name: "the weights", cells: cells.collect() }
        }
    });
    numbers::settle(&mut series, &grid, hints, notes)?;
    let (scores, weights) = (&series[..criteria.len()], &series[criteria.len()]);

    let directions = directions(&layout, &grid)?;
    write_model(&mut document, &layout, &grid, scores, weights, &directions);
    let is_added_as_typed =
        !directions.contains(&Some(Direction::Cost)) && adds_as_typed(&layout, &grid, scores, weights, notes);
    if is_added_as_typed {
        document.set_text("/method_options/normalization", "none");
    } else {
        notes.add("The criteria are not on one scale, so each is rescaled from its worst score to its best.");
    }
    let unsure = criteria
        .iter()
        .zip(&directions)
        .filter(|(line, it)| it.is_none() && labels::is_usually_better_low(&line.label));
    let unsure = and_list(unsure.map(|(line, _)| line.label.as_str()));
    if !unsure.is_empty() {
        notes.add(format!("Check the direction of {unsure}: the table gives none, so higher was taken as better."));
    }
    Ok((document, layout.orientation))
}

/// If most criteria have a weight in their heading, takes those out of the names. The others' weights are empty.
fn take_weights_from_headings(layout: &mut Layout) -> Option<Vec<String>> {
    // "Growth 5%" and "Growth 10%" need their figures to be told apart.
    let names: BTreeSet<&str> =
        layout.criteria.iter().filter_map(|it| Some(labels::weight_in_heading(&it.label)?.0)).collect();
    if layout.weights.is_some() || names.len() * 2 <= layout.criteria.len() {
        return None;
    }
    let take = |line: &mut Line| {
        let (name, weight) = labels::weight_in_heading(&line.label)?;
        line.label = name.to_owned();
        Some(weight)
    };
    Some(layout.criteria.iter_mut().map(|line| take(line).unwrap_or_default()).collect())
}

/// "Acme score" and "Zenith score" are Acme and Zenith.
fn take_score_from_names(options: &mut [Line]) {
    let ends_each = |word: &str| options.iter().all(|line| line.label.to_lowercase().ends_with(word));
    if [" score", " raw", " rating"].into_iter().any(ends_each) {
        options.iter_mut().for_each(|line| line.label.truncate(line.label.rfind(' ').unwrap_or_default()));
    }
}

fn check_size_and_names(layout: &Layout) -> Result<()> {
    limits::OPTIONS.check(layout.options.len(), "")?;
    limits::CRITERIA.check(layout.criteria.len(), "")?;
    limits::CELLS.check(layout.options.len() * layout.criteria.len(), "")?;
    check_names(&layout.options).and(check_names(&layout.criteria))
}

fn check_names(lines: &[Line]) -> Result<()> {
    let mut seen = BTreeMap::new();
    for line in lines {
        if line.label.is_empty() {
            return Err(layout::unnamed(line));
        }
        if let Some(first) = seen.insert(&line.label, line) {
            let message = format!("{} heads both {} and {}.", quoted(&line.label), first.place(), line.place());
            return Err(invalid_table(message, "Rename or delete one of them."));
        }
    }
    Ok(())
}

fn summary(layout: &Layout, weights_in_headings: bool) -> String {
    let (options, criteria) = match layout.orientation {
        Orientation::CriteriaInRows => ("columns", "rows"),
        Orientation::CriteriaInColumns => ("rows", "columns"),
    };
    let weights = match &layout.weights {
        Some(line) => format!("weights from {}", line.place()),
        None if weights_in_headings => "weights from the headings".into(),
        None => "no weights, so all count the same".into(),
    };
    let directions = layout.directions.as_ref().map(|line| format!(" and directions from {}", line.place()));
    format!(
        "Read {} in {options} and {} in {criteria}, with {weights}{}.",
        counted(layout.options.len(), "option", "options"),
        counted(layout.criteria.len(), "criterion", "criteria"),
        directions.unwrap_or_default(),
    )
}

/// Each criterion's direction, where the table gives one.
fn directions(layout: &Layout, grid: &Grid) -> Result<Vec<Option<Direction>>> {
    let max_is_used =
        layout.criteria.iter().any(|line| labels::split_remark(&line.label).1.eq_ignore_ascii_case("max"));
    let answer = |line: &Line, cell: &str| {
        let (asked, value) = (labels::asked_direction(&line.label)?, Typed::read(cell)?.value(DecimalMark::Point));
        let is_yes = [Number::ZERO, Number::ONE].iter().position(|answer| *answer == value)? == 1;
        Some(if is_yes == (asked == Direction::Cost) { Direction::Cost } else { Direction::Benefit })
    };
    let direction = |criterion: &Line| match layout.directions.as_ref().map(|line| (line, line.cell(criterion, grid))) {
        None | Some((_, "")) => Ok(labels::direction_in_heading(&criterion.label, max_is_used)),
        Some((line, cell)) => answer(line, cell).or_else(|| labels::coded_direction(cell)).map(Some).ok_or_else(|| {
            let message = format!("Cell {} holds {}, which is not a direction.", line.address(criterion), quoted(cell));
            invalid_table(message, "Write max if higher is better, or min if lower is.")
        }),
    };
    layout.criteria.iter().map(direction).collect()
}

fn adds_as_typed(layout: &Layout, grid: &Grid, scores: &[Series], weights: &Series, notes: &mut Notes) -> bool {
    let weights: Vec<Number> = weights.values().collect();
    let totals = layout.totals.as_ref().map(|line| Series::along(line, &layout.options, grid));
    let reproduced = totals.and_then(|totals| ratings::reproduce_totals(&totals, &weights, scores));
    let are_ratings = layout.units.is_none() && ratings::share_one_scale(scores);
    let has_units = scores.iter().any(|series| !series.unit().is_empty());
    match reproduced {
        Some(true) if are_ratings || !has_units => {
            notes.add("Scores are added up as typed, which agrees with the sheet's own totals.")
        }
        Some(false) if are_ratings => {
            notes.add("Scores are added up as typed. The sheet's own totals come out differently: check its formulas.")
        }
        None if are_ratings => notes.add("The scores look like ratings on one scale, so they are added up as typed."),
        _ => return false,
    }
    true
}

fn write_model(
    document: &mut Document,
    layout: &Layout,
    grid: &Grid,
    scores: &[Series],
    weights: &Series,
    directions: &[Option<Direction>],
) {
    document.set("/options", Some(layout.options.iter().map(|line| line.label.as_str()).collect()));
    document.set("/criteria", Some(layout.criteria.iter().map(|line| json!({"name": line.label})).collect()));
    for (index, criterion) in layout.criteria.iter().enumerate() {
        let setting =
            |line: &Option<Line>| line.as_ref().map(|line| line.cell(criterion, grid)).filter(|cell| !cell.is_empty());
        weights.cells[index].write(document, &criterion_path(index, "weight"));
        document.set_text(&criterion_path(index, "direction"), directions[index].unwrap_or(Direction::Benefit).name());
        document.set_text(&criterion_path(index, "unit"), setting(&layout.units).unwrap_or(scores[index].unit()));
        document.set_text(&criterion_path(index, "note"), setting(&layout.notes).unwrap_or_default());
    }
    for (index, option) in layout.options.iter().enumerate() {
        for series in scores {
            series.cells[index].write(document, &score_path(&option.label, series.name));
        }
    }
}
