//! Writes a backlog into a document.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;

use super::frame::Frame;
use super::parts::{self, Part};
use super::plan::{Backlog, figures};
use crate::base::error::Result;
use crate::base::json::Object;
use crate::base::keyword::Keyword;
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::words::{UniqueNames, and_list, capitalized, counted, quoted};
use crate::document::{Document, Kind};
use crate::import::table::address::At;
use crate::import::table::labels::{self, Role};
use crate::import::table::matrix::doubt::{self, Doubt};
use crate::import::table::matrix::layout::Layout;
use crate::import::table::matrix::{portfolio, rounding};
use crate::import::table::remarks;
use crate::import::table::scorecard::entries::{self, Entry};
use crate::import::table::scorecard::lines::Extra;
use crate::import::{Hints, Imported, Orientation, Source, invalid_table};
use crate::kinds::matrix::edit::SCALING;
use crate::kinds::matrix::edit::warnings::set_sheet_winners;
use crate::kinds::matrix::{Direction, Normalization, fields, notation};

/// `lines` are those of the whole sheet.
pub fn import(backlog: &Backlog, lines: &[Extra], hints: &Hints, mut notes: Notes) -> Result<Imported> {
    let Backlog { frame, variant, .. } = backlog;
    let view = frame.view;
    let options = option_names(backlog)?;
    let options: Vec<&str> = options.iter().map(String::as_str).collect();
    let budgets = budgets(backlog);
    // Where no formula gives the sheet's own results, those are all that is known to be meant.
    let typed_results = backlog.results.filter(|&it| !backlog.is_confirmed() && !figures(frame, it).contains(&None));
    let inputs = variant.inputs.iter().map(|input| input.column);
    let mut columns = Vec::from_iter(inputs.chain(budgets.keys().copied()).collect::<BTreeSet<usize>>());
    columns.retain(|column| Some(*column) != backlog.results);
    let result = backlog.results.map(|it| frame.heading(it)).filter(|it| parts::names_the_method(it));
    let result = typed_results.map(|it| frame.heading(it)).or(result).unwrap_or(variant.method);
    let names = UniqueNames::of(columns.iter().map(|&column| frame.heading(column)).chain([result]));
    let name_of = |column: usize| &*names[columns.binary_search(&column).unwrap_or(columns.len())];
    let formula = variant.formula(&variant.inputs.iter().map(|input| name_of(input.column)).collect::<Vec<_>>());

    let mut document = captioned(frame, &mut notes);
    let record = |&column: &usize| {
        let is_last = variant.inputs.last().is_some_and(|last| last.column == column);
        let is_input = variant.inputs.iter().any(|input| input.column == column);
        let direction = if (is_last && variant.divides()) || !is_input { Direction::Cost } else { Direction::Benefit };
        json!({"name": name_of(column), "weight": "0", "direction": direction.name()})
    };
    let decisive = json!({"name": names[columns.len()], "weight": "1", "direction": Direction::Benefit.name()});
    document.set("/options", Some(options.iter().copied().collect()));
    document.set("/criteria", Some(columns.iter().map(record).chain([decisive]).collect()));
    if typed_results.is_none() {
        document.set_text(&document.criterion(columns.len()).path(fields::FORMULA), &formula);
    }
    let series = |(index, column): (usize, usize)| {
        let mut entries = scores(frame, column, &options, &names[index]);
        let path = document.criterion(index).path(fields::BUDGET);
        entries.extend(budgets.get(&column).map(|at| Entry::figure(path, *at, "Budget", view.cells.text(*at))));
        (&*names[index], entries)
    };
    let entries: Vec<_> = columns.iter().copied().chain(typed_results).enumerate().map(series).collect();
    // Figures that give the sheet's own results leave no doubt of their decimal mark.
    let hints =
        Hints { decimal_mark: hints.decimal_mark.or(backlog.is_confirmed().then_some(frame.mark)), ..hints.clone() };
    let units = entries::write(&mut document, &entries, view.cells.grid, &hints, &mut notes)?;
    for (index, unit) in units.iter().enumerate() {
        document.set_text(&document.criterion(index).path(fields::UNIT), unit);
    }
    document.set_text(SCALING, Normalization::None.name());

    let layout = Layout {
        options: frame.items.iter().map(|&row| view.at(row, backlog.names)).collect(),
        criteria: columns.iter().map(|&column| view.at(frame.top, column)).collect(),
        scores: frame.items.iter().map(|&row| columns.iter().map(|&column| view.at(row, column)).collect()).collect(),
        ..Layout::default()
    };
    let orientation = if view.is_turned { Orientation::CriteriaInRows } else { Orientation::CriteriaInColumns };
    let is_a_rule = |line: &&Extra| {
        !line.subject.is_of_criteria() && line.orientation() == orientation && backlog.table().contains(line.heading)
    };
    let rules: Vec<Extra> = lines.iter().filter(is_a_rule).cloned().collect();
    let mut doubts = vec![
        compare(backlog, &options, &names[columns.len()], &formula, typed_results.is_some(), &mut notes),
        note_words(backlog, &mut notes),
        note_the_rest(backlog, &columns, &rules, &mut notes),
        portfolio::write(&mut document, view.cells, &layout, &rules, &mut notes),
    ];
    for (column, at) in &budgets {
        notes.add(format!("Read {} as the budget for {}.", view.cells.text(*at), name_of(*column)));
    }
    if budgets.is_empty() && !frame.budgets.is_empty() {
        doubts.push(Some(format!(
            "{} has no figure under a column, so no budget was read.",
            capitalized(&view.row_name(frame.budgets[0]))
        )));
    }
    let (ours, theirs) = (backlog.ours(), backlog.winners());
    let best = ours.iter().max().filter(|_| typed_results.is_none());
    if best.is_some() && !theirs.iter().any(|&item| Some(&ours[item]) == best) {
        set_sheet_winners(&mut document, theirs.into_iter().map(|item| options[item]));
    }
    doubt::keep(&mut document, doubts.into_iter().flatten());
    Ok(Imported { document, notes, source: Source::Table(orientation), layout: Some(layout.ranges()) })
}

/// The first line above the headings is the title.
fn captioned(frame: &Frame, notes: &mut Notes) -> Document {
    let (grid, table) = (frame.view.cells.grid, frame.view.area(&frame.area));
    let top = frame.view.at(frame.top, frame.area.columns.start).row;
    let is_free = |row: &usize| frame.view.is_turned || !frame.budgets.contains(row);
    let lines = (table.rows.start..top).filter(is_free).map(|row| grid.filled(row).collect::<Vec<_>>().join(" "));
    let mut lines = lines.filter(|line| !line.is_empty());
    let mut document = Document::new(Kind::Matrix, &lines.next().unwrap_or_else(|| grid.title.clone()), Object::new());
    remarks::keep(&mut document, &lines.collect::<Vec<_>>(), notes);
    document
}

fn option_names(Backlog { frame, names, .. }: &Backlog) -> Result<Vec<String>> {
    limits::OPTIONS.check(frame.items.len(), "")?;
    let (view, mut seen) = (frame.view, BTreeMap::new());
    for &row in &frame.items {
        let at = view.at(row, *names);
        if view.cells.text(at).is_empty() {
            let message = format!("{} has figures, but no name in {at}.", capitalized(&view.row_name(row)));
            return Err(invalid_table(message, "Give it a name or delete it."));
        }
        if let Some(first) = seen.insert(view.cells.text(at), at) {
            let message = format!("Cells {first} and {at} both give the name {}.", quoted(view.cells.text(at)));
            return Err(invalid_table(message, "Rename one of them, or give another column as names."));
        }
    }
    Ok(frame.items.iter().map(|&row| view.text(row, *names).to_owned()).collect())
}

/// The cell of each column's budget. A figure that merely stands beside its label limits the effort.
fn budgets(Backlog { frame, variant, .. }: &Backlog) -> BTreeMap<usize, At> {
    let (view, mut budgets) = (frame.view, BTreeMap::new());
    let effort = variant.inputs.last().filter(|_| variant.divides()).map(|input| input.column);
    for &row in &frame.budgets {
        let columns: Vec<usize> = frame.filled(row).filter(|&it| notation::is_figure(view.text(row, it))).collect();
        for &column in &columns {
            let is_a_gain = variant.inputs.iter().any(|input| input.column == column) && Some(column) != effort;
            let is_of_costs =
                !is_a_gain && labels::role(frame.heading(column)) == Role::Data && frame.has_figures(column);
            let limited = if is_of_costs || columns.len() > 1 { Some(column) } else { effort };
            budgets.extend(limited.filter(|&it| frame.has_figures(it)).map(|it| (it, view.at(row, column))));
        }
    }
    budgets
}

fn scores<'a>(frame: &Frame, column: usize, options: &[&'a str], criterion: &'a str) -> Vec<Entry<'a>> {
    let entry = |(&row, option): (&usize, &&'a str)| {
        let (at, typed) = (frame.view.at(row, column), frame.view.text(row, column));
        Entry::score([option, criterion], at, typed, frame.figure(row, column).as_deref().unwrap_or(typed), &[])
    };
    frame.items.iter().zip(options).map(entry).collect()
}

/// Says how the items are ranked, and how that stands to the sheet's own results.
fn compare(
    backlog: &Backlog,
    options: &[&str],
    name: &str,
    formula: &str,
    is_typed: bool,
    notes: &mut Notes,
) -> Option<Doubt> {
    let items = counted(options.len(), "item", "items");
    let opening = format!("Read a backlog of {items}, ranked by {name}");
    let Some(results) = backlog.results else {
        notes.add_first(format!("{opening} = {formula}. The sheet has no figures of its own to check that against."));
        return None;
    };
    let own = quoted(backlog.frame.heading(results));
    let slips = rounding::slips(name, options, &figures(&backlog.frame, results), &backlog.ours());
    notes.add_first(match slips {
        _ if is_typed => format!("{opening} as the sheet gives it."),
        None => format!("{opening} = {formula}, which gives the sheet's own figures."),
        Some(_) => format!("{opening} = {formula}."),
    });
    let unexplained = || {
        format!(
            "No usual formula, such as {formula}, gives the sheet's {own}. Its figures rank the items as they stand."
        )
    };
    if is_typed { Some(unexplained()) } else { slips }
}

fn note_words(backlog: &Backlog, notes: &mut Notes) -> Option<Doubt> {
    let (frame, mut has_words) = (&backlog.frame, false);
    for column in backlog.variant.inputs.iter().map(|input| input.column) {
        let worded = frame.items.iter().filter(|&&row| frame.own_figure(frame.view.at(row, column)).is_none());
        let read: BTreeMap<String, &str> =
            worded.filter_map(|&row| Some((frame.figure(row, column)?, frame.view.text(row, column)))).collect();
        if !read.is_empty() {
            let read = and_list(read.iter().map(|(figure, word)| format!("{word} as {figure}")));
            notes.add(format!("Under {}, read {read}.", frame.heading(column)));
            has_words = true;
        }
    }
    (has_words && backlog.results.is_none())
        .then(|| "Words were given the figures that RICE usually has for them, and no results bear those out.".into())
}

/// Names the lines that were left out. Without results to go by, figures among them may have been meant to count.
fn note_the_rest(backlog: &Backlog, used: &[usize], rules: &[Extra], notes: &mut Notes) -> Option<Doubt> {
    let (frame, view) = (&backlog.frame, backlog.frame.view);
    let is_used = |column: usize| {
        used.contains(&column)
            || [Some(backlog.names), backlog.results].contains(&Some(column))
            || rules.iter().any(|line| view.place_of(line.heading).column == column)
    };
    let columns: Vec<usize> = frame.filled(frame.top).filter(|column| !is_used(*column)).collect();
    let described = |&column: &usize| format!("{} ({})", view.turned().row_name(column), quoted(frame.heading(column)));
    let is_read = |row: &usize| frame.items.binary_search(row).is_ok() || frame.budgets.contains(row);
    let rows = (frame.top + 1..frame.area.rows.end).filter(|row| !is_read(row)).filter_map(|row| {
        let label = Some(view.text(row, backlog.names)).filter(|name| !name.is_empty());
        let label = label.or_else(|| frame.filled(row).next().map(|column| view.text(row, column)))?;
        Some(format!("{} ({})", view.row_name(row), quoted(label)))
    });
    for ignored in [and_list(columns.iter().map(described)), and_list(rows)].iter().filter(|it| !it.is_empty()) {
        notes.add(format!("Ignored {ignored}."));
    }
    let may_count = |column: &&usize| {
        let (heading, part) =
            (frame.heading(**column), frame.inputs.iter().find(|it| it.column == **column).map(|it| it.part));
        let is_counted =
            part == Some(Part::CostOfDelay) || backlog.variant.inputs.iter().any(|it| Some(it.part) == part);
        !is_counted && labels::role(heading) == Role::Data && !labels::heads_ids(heading) && frame.has_figures(**column)
    };
    let scored = and_list(columns.iter().filter(may_count).map(described));
    (!scored.is_empty() && backlog.results.is_none())
        .then(|| format!("{} may hold scores, but did not count.", capitalized(&scored)))
}
