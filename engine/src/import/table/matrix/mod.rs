//! A decision matrix from a table as people keep one.
//!
//! The `by_` modules each propose layouts. `reading` checks a layout against the sheet's own figures, `choice` takes
//! the best, and `model` writes it into a document. A layout that is pointed at takes the same way from `reading` on.

mod aliases;
mod by_formulas;
mod by_headings;
mod by_sections;
mod by_weights;
mod categories;
pub mod choice;
mod comparison;
pub mod doubt;
mod far_results;
mod figures;
mod further;
mod grouping;
pub mod layout;
mod leftovers;
mod marks;
mod model;
mod naming;
pub mod pointing;
pub mod portfolio;
pub mod reading;
mod rivals;
pub mod rounding;
mod runs;
mod scaling;
mod settings;
mod shown_directions;
mod totals;
mod weights;
pub mod worded;

use std::collections::BTreeSet;

use super::address::{Area, At, ranges_of};
use super::cells::Cells;
use super::frame::Line;
use super::labels;
use super::scorecard::card::Card;
use crate::base::error::Result;
use crate::base::json::Object;
use crate::base::notes::Notes;
use crate::base::words::{and_list, counted};
use crate::document::{Document, Kind};
use crate::import::{Hints, Imported, Orientation, Source};
use categories::Categories;
use choice::Attempt;
use figures::Weighting;
use layout::{Layout, Ranges};
use reading::{Origin, Proposal, Reading};

pub fn pointed(cells: &Cells, tables: &[Area], ranges: &Ranges) -> Result<Reading> {
    let layout = Layout::pointed(ranges, cells.grid)?;
    let joined = super::blocks::joined(cells, tables);
    let table = joined.into_iter().find(|table| table.contains(layout.scores[0][0])).unwrap_or(cells.grid.whole());
    Ok(Reading::of(cells, &table, Proposal::new(layout, Origin::Pointed)))
}

/// `others` are the sheet's other tables.
pub fn import(
    cells: &Cells,
    reading: &Reading,
    card: &Card,
    others: &[Attempt],
    hints: &Hints,
    mut notes: Notes,
) -> Result<Imported> {
    let (title, remarks) = caption(cells, reading);
    let mut document = Document::new(Kind::Matrix, &title, Object::new());
    notes.add_first(summary(cells, reading, hints));
    super::remarks::keep(&mut document, &remarks, &mut notes);
    notes.extend(reading.notes.to_vec());
    let mut draft = model::Draft::of(cells, reading, card, hints)?;
    note_ignored(reading, card, draft.categories.as_ref().filter(|_| !hints.flattens), &mut notes);
    let mut doubts = vec![leftovers::note(&reading.unused, &mut notes), rivals::in_the_sheet(cells, reading, others)];
    doubts.push(rivals::unread_source(cells, reading, others));
    doubts.push(marks::note(cells, reading, &mut notes));
    doubts.push(marks::note_further_lines(cells, reading, &mut notes));
    doubts.push(worded::note(cells, reading, &mut notes));
    doubts.push(aliases::doubt(cells, &reading.layout));
    let adding = draft.write(&mut document, hints, &mut notes)?;
    doubts.push(comparison::with_the_sheet(&mut document, cells, reading, adding, &mut notes));
    doubts.push(comparison::with_likeliest_figures(&document, cells, &reading.layout));
    doubts.push(portfolio::write(&mut document, cells, &reading.layout, &card.lines, &mut notes));
    match draft.categories {
        Some(categories) if hints.flattens => doubts.push(categories.note_flattening(&mut notes)),
        Some(categories) => categories.nest(&mut document, &mut notes),
        None => {}
    }
    doubt::keep(&mut document, doubts.into_iter().flatten().chain(draft.doubts).chain(reading.doubt.clone()));
    let orientation = reading.layout.lines().map_or(Orientation::CriteriaInRows, |lines| lines.orientation);
    Ok(Imported { document, notes, source: Source::Table(orientation), layout: Some(reading.layout.ranges()) })
}

fn note_ignored(reading: &Reading, card: &Card, categories: Option<&Categories>, notes: &mut Notes) {
    let headings = categories.into_iter().flat_map(|categories| categories.headings.iter().copied());
    let used: BTreeSet<At> =
        card.lines.iter().filter(|line| !line.cells.is_empty()).map(|line| line.heading).chain(headings).collect();
    let ignored = and_list(reading.ignored.iter().filter(|line| !used.contains(&line.label_at)).map(Line::described));
    if !ignored.is_empty() {
        notes.add(format!("Ignored {ignored}."));
    }
}

/// The first line above the table, and the others.
fn caption(cells: &Cells, Reading { layout, table, .. }: &Reading) -> (String, Vec<String>) {
    let own = layout.options.iter().chain(&layout.criteria).chain(&layout.weights).filter(|at| table.contains(**at));
    let top = own.map(|at| at.row).min().unwrap_or(table.rows.start);
    let line = |row| super::blocks::texts(cells, table, row).filter(|text| !text.is_empty()).collect::<Vec<_>>();
    let mut lines: Vec<Vec<&str>> = (table.rows.start..top).map(line).collect();
    let is_a_banner = |line: &mut Vec<&str>| {
        let are_categories = line.len() > 1 && line.iter().all(|text| labels::weight_in_heading(text).is_some());
        are_categories
            || line.len() > 2
            || line.iter().any(|text| labels::heads_criteria(text) || labels::heads_options(text))
    };
    while lines.pop_if(is_a_banner).is_some() {}
    let mut lines = lines.into_iter().filter(|line| !line.is_empty()).map(|line| line.join(" "));
    (lines.next().unwrap_or_else(|| cells.grid.title.clone()), lines.collect())
}

fn summary(cells: &Cells, Reading { layout, figures, .. }: &Reading, hints: &Hints) -> String {
    let lines = layout.lines();
    let (options, criteria) = match lines.as_ref().map(|lines| lines.orientation) {
        Some(Orientation::CriteriaInRows) => (" in columns", " in rows"),
        Some(Orientation::CriteriaInColumns) => (" in rows", " in columns"),
        None => ("", ""),
    };
    let place = |settings: &[At]| match lines.as_ref().map(|lines| (lines, lines.view(cells))) {
        Some((lines, view)) if view.place_of(settings[0]).row.abs_diff(lines.criteria[0]) < 3 => {
            view.turned().row_name(view.place_of(settings[0]).column)
        }
        _ => ranges_of(settings),
    };
    let weights = match figures.weighting {
        Weighting::Equal => "no weights, so all count the same".into(),
        Weighting::Implied => "weights worked out from the products beside the scores".into(),
        Weighting::Points => {
            format!("scores that are points out of the weights in {}, and so count as they are", place(&layout.weights))
        }
        _ if layout.weights == layout.criteria => "weights from the headings".into(),
        _ => format!("weights from {}", place(&layout.weights)),
    };
    let directions = if !layout.costs.is_empty() {
        format!(" and the costs named in {}", ranges_of(&layout.costs))
    } else if layout.directions.is_empty() {
        String::new()
    } else {
        format!(" and directions from {}", place(&layout.directions))
    };
    let more = match figures.weighting {
        Weighting::Shared if !hints.flattens => {
            format!(" Those count within the categories weighed in {}.", place(&layout.category_weights))
        }
        Weighting::Shared => format!(" Each weight in {} was shared out by those.", place(&layout.category_weights)),
        Weighting::Divided => " The cells hold scores times weights, so the weights were divided out.".into(),
        _ => String::new(),
    };
    format!(
        "Read {}{options} and {}{criteria}, with {weights}{directions}.{more}",
        counted(layout.options.len(), "option", "options"),
        counted(layout.criteria.len(), "criterion", "criteria"),
    )
}
