//! Finds the category of each criterion: in a line of them, or on rows that head the criteria under them.

use super::layout::Lines;
use super::reading::Reading;
use crate::base::error::Result;
use crate::base::limits;
use crate::import::table::address::At;
use crate::import::table::cells::{Cells, View};
use crate::import::table::labels::{self, Role};

/// Of the lines that cross the criteria, how many are searched.
const LINES_SEARCHED: usize = 200;

/// Where one criterion stands.
#[derive(Debug, Clone, Default)]
pub struct Placing<'a> {
    /// Its categories, from the top.
    pub path: Vec<&'a str>,
    /// Its own line and those just before it that name its category, on which that may have a weight or a threshold.
    pub lines: Vec<usize>,
}

pub struct Grouping<'a> {
    /// With the criteria in rows.
    pub view: View<'a>,
    pub placings: Vec<Placing<'a>>,
    /// The column of the view that is headed Category weight.
    pub weights: Option<usize>,
    /// The cells that head the lines it was read from.
    pub headings: Vec<At>,
}

impl<'a> Grouping<'a> {
    pub fn find(cells: &'a Cells, reading: &Reading) -> Result<Option<Self>> {
        let Some(lines) = reading.layout.lines() else { return Ok(None) };
        let view = lines.view(cells);
        let [top, names] =
            [view.place_of(reading.layout.options[0]).row, view.place_of(reading.layout.criteria[0]).column];
        let headed = |is_it: fn(&str) -> bool| {
            let columns = view.area(&reading.table).columns.take(LINES_SEARCHED);
            let mut free = columns.filter(|column| *column != names && lines.options.binary_search(column).is_err());
            let rows = top.saturating_sub(1)..lines.criteria[0].min(top + 2);
            free.find_map(|column| {
                rows.clone().map(|row| At::new(row, column)).find(|at| is_it(view.text(at.row, at.column)))
            })
        };
        let weights = headed(labels::weighs_categories);
        let named: Vec<At> =
            [labels::heads_categories, labels::heads_subcategories].into_iter().map_while(headed).collect();
        let named = if named.is_empty() { unheaded(view, &lines, [top, names]).into_iter().collect() } else { named };
        let (placings, headings) = match named.is_empty() {
            true => under_headings(view, reading, &lines, [top, names]).unwrap_or_default(),
            false => (along_lines(view, &lines, &named, weights.map(|at| at.column)), named),
        };
        let depth = placings.iter().map(|placing| placing.path.len()).max().unwrap_or(0);
        limits::CATEGORY_DEPTH.check(depth, "")?;
        let headings = headings.into_iter().chain(weights).map(|at| view.at(at.row, at.column)).collect();
        Ok((depth > 0).then_some(Self { view, placings, weights: weights.map(|at| at.column), headings }))
    }
}

/// Where the heading would be of a line beside the names that has none, but has categories such as "Quality (70%)".
fn unheaded(view: View, lines: &Lines, [top, names]: [usize; 2]) -> Option<At> {
    let column = names.checked_sub(1).filter(|column| view.text(top, *column).is_empty())?;
    let texts: Vec<&str> = lines.criteria.iter().map(|&row| view.text(row, column)).collect();
    let is_weighed = |text: &&str| labels::weight_in_heading(text).is_some_and(|(_, weight)| weight.ends_with('%'));
    let filled = || texts.iter().copied().filter(|text| !text.is_empty());
    (!texts[0].is_empty() && filled().count() > 1 && filled().all(|text| is_weighed(&text)))
        .then(|| At::new(top, column))
}

fn path(text: &str) -> impl Iterator<Item = &str> {
    // The sign of "Cost > $500" joins no categories.
    let is_a_path = text.split(['>', '›']).all(|name| name.trim().starts_with(char::is_alphanumeric))
        && !text.split(['>', '›']).any(labels::is_number);
    text.split(move |c| is_a_path && ['>', '›'].contains(&c)).map(str::trim).filter(|name| !name.is_empty())
}

/// A blank continues the category above, as a merged cell does. Where the sheet repeats its names, it means none.
fn along_lines<'a>(view: View<'a>, lines: &Lines, named: &[At], weights: Option<usize>) -> Vec<Placing<'a>> {
    let name = |row: usize, heading: &At| {
        let text = view.text(row, heading.column);
        if labels::is_not_applicable(text) || text == view.text(heading.row, heading.column) { "" } else { text }
    };
    let repeats = |heading: &At| {
        lines
            .criteria
            .windows(2)
            .any(|pair| !name(pair[0], heading).is_empty() && name(pair[0], heading) == name(pair[1], heading))
    };
    let are_repeated: Vec<bool> = named.iter().map(repeats).collect();
    let (mut placings, mut current, mut since) = (Vec::new(), vec![""; named.len()], Vec::new());
    for row in named[0].row + 1..=lines.criteria[lines.criteria.len() - 1] {
        let is_a_criterion = lines.criteria.binary_search(&row).is_ok();
        if !is_a_criterion && (name(row, &named[0]).is_empty() || labels::mentions_a_total(name(row, &named[0]))) {
            continue;
        }
        let weight = |row: usize| weights.map_or("", |column| view.text(row, column));
        // A weight of its own in that line puts a criterion beside the categories.
        let is_weighed_anew =
            !weight(row).is_empty() && (0..row).rev().map(weight).find(|it| !it.is_empty()) != Some(weight(row));
        let stands_alone = is_weighed_anew && since.is_empty() && named.iter().all(|it| name(row, it).is_empty());
        for (level, heading) in named.iter().enumerate() {
            let own = name(row, heading);
            if own != current[level] && (!own.is_empty() || stands_alone || (are_repeated[level] && since.is_empty())) {
                current[level..].fill("");
                current[level] = own;
                since.clear();
            }
        }
        since.push(row);
        if is_a_criterion {
            let path = current.iter().flat_map(|text| path(text)).collect();
            placings.push(Placing { path, lines: std::mem::take(&mut since) });
        }
    }
    placings
}

/// Needs two rows or more that head criteria, one of them before the first. Also gives their names' places.
fn under_headings<'a>(
    view: View<'a>,
    reading: &Reading,
    lines: &Lines,
    [top, names]: [usize; 2],
) -> Option<(Vec<Placing<'a>>, Vec<At>)> {
    let layout = &reading.layout;
    let weights = layout.weights.first().map(|at| view.place_of(*at).column);
    let heading = |row: usize| {
        let column = (view.area(&reading.table).columns.start..=names).rfind(|&column| view.is_words(row, column))?;
        let label = view.text(row, column);
        // One that has a weight may have subtotals too.
        let is_weighed = weights.is_some_and(|column| view.value(row, column).is_some());
        let is_free = |&column: &usize| view.text(row, column).is_empty() || is_weighed && !view.is_words(row, column);
        let is_a_name = labels::role(label) == Role::Data && !labels::mentions_a_total(label);
        (is_a_name && label.contains(char::is_alphabetic) && lines.options.iter().all(is_free))
            .then(|| At::new(row, column))
    };
    let (mut placings, mut headings, mut from) = (Vec::<Placing>::new(), Vec::new(), top + 1);
    for &row in &lines.criteria {
        let found = (from..row).rev().find_map(heading);
        headings.extend(found);
        let own = headings.last()?;
        let path = path(view.text(own.row, own.column).trim_end_matches(':')).collect();
        placings.push(Placing { path, lines: found.map(|at| at.row).into_iter().chain([row]).collect() });
        from = row + 1;
    }
    // Rows that were merely left unscored would head one criterion each.
    (headings.len() > 1 && headings.len() < placings.len()).then_some((placings, headings))
}
