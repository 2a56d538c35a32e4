//! Writes a reading into a document.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;

use super::categories::{Categories, Leaves};
use super::doubt::Doubt;
use super::figures::{Weighting, weight_text};
use super::layout::Layout;
use super::naming::heading;
use super::reading::{Origin, Reading};
use super::scaling::{Adding, Scaling, share_one_scale};
use super::settings::{self, Overlay, Settings};
use super::{aliases, further, shown_directions, worded};
use crate::base::error::Result;
use crate::base::field::Field;
use crate::base::notes::Notes;
use crate::base::number::Number;
use crate::base::number::typed::{DecimalMark, Typed};
use crate::base::words::{and_list, quoted};
use crate::document::Document;
use crate::import::table::address::At;
use crate::import::table::cells::Cells;
use crate::import::table::labels;
use crate::import::table::numbers::{self, NumberCell, Place, Series};
use crate::import::table::scorecard::card::{ANY_FIGURE, Card};
use crate::import::{Hints, invalid_table};
use crate::kinds::matrix::edit::{SCALING, directions};
use crate::kinds::matrix::fields;
use crate::kinds::matrix::leaning::is_money_either_way;
use crate::kinds::matrix::{Direction, score_path};

/// A reading with its names, settings and categories, ready to be written as a flat matrix.
pub struct Draft<'a> {
    cells: &'a Cells<'a>,
    reading: &'a Reading,
    card: &'a Card,
    options: Vec<String>,
    criteria: Vec<String>,
    given: Vec<Option<Direction>>,
    settings: Vec<Settings<'a>>,
    weights: Vec<String>,
    notes: Notes,
    pub categories: Option<Categories>,
    pub doubts: Vec<Doubt>,
}

fn borrowed(names: &[String]) -> Vec<&str> {
    names.iter().map(String::as_str).collect()
}

impl<'a> Draft<'a> {
    pub fn of(cells: &'a Cells, reading: &'a Reading, card: &'a Card, hints: &Hints) -> Result<Self> {
        let (layout, mut doubts, mut notes) = (&reading.layout, Vec::new(), Notes::default());
        let (options, criteria) = (option_names(cells, layout)?, criterion_names(cells, reading, card)?);
        let (names, given) = (borrowed(&criteria), given_directions(cells, layout)?);
        let settings = Settings::all(card, layout, &names, &given, &mut doubts, &mut notes);
        let mut weights = weight_texts(cells, reading, card);
        settings::take_weight_off_figures(&settings, &mut weights, !reading.is_weighted(), &names, &mut notes);
        let leaves =
            Leaves { names: &names, weights: &weights, mark: hints.decimal_mark.unwrap_or(DecimalMark::Point) };
        let categories = Categories::find(cells, reading, card, &leaves, &mut doubts)?;
        let shared = || (reading.figures.weighting == Weighting::Shared).then(|| reading.figures.weights.clone());
        if let Some(flat) = categories.as_ref().and_then(Categories::flat_weights).or_else(shared) {
            weights = flat.into_iter().map(written).collect();
        }
        Ok(Self { cells, reading, card, options, criteria, given, settings, weights, notes, categories, doubts })
    }

    pub fn write(&mut self, document: &mut Document, hints: &Hints, notes: &mut Notes) -> Result<Adding> {
        let Self { cells, reading, card, ref settings, .. } = *self;
        let (layout, options, criteria) = (&reading.layout, borrowed(&self.options), borrowed(&self.criteria));
        notes.extend(self.notes.to_vec());
        let places: Vec<_> = (0..criteria.len()).map(|criterion| layout.scores_on(criterion, cells.grid)).collect();
        let score_texts = score_texts(cells, reading);
        let scores_on = |criterion: usize| {
            let has_no_figures = settings[criterion].formula.is_some() || !settings[criterion].levels().is_empty();
            let cell = |&(option, at): &(usize, At)| {
                let text = match at == layout.scores[option][criterion] {
                    _ if has_no_figures => ANY_FIGURE,
                    true => &score_texts[option][criterion],
                    false => reading.figures.score_text(cells, at),
                };
                NumberCell::new(text, Place(at, [criteria[criterion], options[option]]))
            };
            Series {
                name: criteria[criterion],
                cells: places[criterion].iter().map(cell).collect(),
                takes_ranges: true,
            }
        };
        let weight = |criterion: usize| {
            let at = layout.weights.get(criterion).unwrap_or(&layout.criteria[criterion]);
            NumberCell::new(&self.weights[criterion], Place(*at, ["Weight", criteria[criterion]]))
        };
        let mut series: Vec<Series> = (0..criteria.len()).map(scores_on).collect();
        series.push(Series {
            name: "the weights",
            cells: (0..criteria.len()).map(weight).collect(),
            takes_ranges: false,
        });
        numbers::settle(&mut series, cells.grid, hints, notes)?;
        let (scores, weights) = (&series[..criteria.len()], &series[criteria.len()]);

        let setting = |places: &[At], criterion: usize| places.get(criterion).map_or("", |at| cells.text(*at));
        let points = ratings_among_measures(cells, reading, scores);
        let unit = |criterion: usize| if points[criterion] { "points" } else { setting(&layout.units, criterion) };
        let units: Vec<&str> = (0..criteria.len()).map(unit).collect();

        document.set("/options", Some(options.iter().copied().collect()));
        document.set("/criteria", Some(criteria.iter().map(|name| json!({"name": name})).collect()));
        for (index, series) in scores.iter().enumerate() {
            let record = document.criterion(index).record;
            let path = |field: Field| field.within(&record);
            weights.cells[index].write(document, &path(fields::WEIGHT));
            document.set_text(&path(fields::DIRECTION), Direction::Benefit.name());
            document.set_text(&path(fields::UNIT), if units[index].is_empty() { series.unit() } else { units[index] });
            document.set_text(&path(fields::NOTE), setting(&layout.notes, index));
        }
        for (index, option) in options.iter().enumerate() {
            for series in scores {
                series.cells[index].write(document, &score_path(option, series.name));
            }
        }
        for (series, places) in scores.iter().zip(&places).filter(|_| !layout.further.is_empty()) {
            let figures = places.iter().zip(&series.cells).map(|((option, _), cell)| (*option, cell.value));
            for (option, value) in further::combined(figures, reading.figures.is_summed) {
                document.set_text(
                    &score_path(options[option], series.name),
                    &value.map_or(String::new(), |value| value.to_string()),
                );
            }
        }
        let adding = self.write_directions(document, scores, &units, notes);
        let overlay =
            Overlay { cells, card, layout, options: &options, criteria: &criteria, settings, scores: &score_texts };
        // It reads only some of the criteria again, which alone may not show the table's decimal mark.
        let decimal_mark = hints.decimal_mark.or_else(|| numbers::proven(series.iter().flat_map(Series::typed)));
        overlay.complete(document, &Hints { decimal_mark, ..hints.clone() }, notes)?;
        let slips = overlay.slips(document);
        self.doubts.extend(slips);
        Ok(adding)
    }

    /// Also settles whether the scores are added up as typed.
    fn write_directions(
        &self,
        document: &mut Document,
        scores: &[Series],
        units: &[&str],
        notes: &mut Notes,
    ) -> Adding {
        let (cells, reading, settings, criteria) = (self.cells, self.reading, &self.settings, borrowed(&self.criteria));
        let (all, mut given) = (|| 0..criteria.len(), self.given.clone());
        add_shown_directions(&mut given, shown_directions::of(cells, reading), &criteria, notes);
        let amounts: Vec<Option<bool>> =
            all().map(|index| worded::is_in_amounts(cells, &reading.layout, index)).collect();
        let scaling = Scaling::of(scores, units, &given, &amounts, reading);

        let is_aside: Vec<bool> = all()
            .map(|it| settings[it].is_a_figure() && document.criterion(it).weight() == Some(Number::ZERO))
            .collect();
        let is_open = |&index: &usize| given[index].is_none() && !is_aside[index] && !settings[index].has_fixed_scale();
        // The figures of a formula or under a ratio are no ratings, however small.
        let is_assumed = |index: &usize| {
            let is_named_so = settings[*index].is_valued() && labels::is_usually_better_low(criteria[*index]);
            is_open(index) && (scaling.assumed_costs[*index] || is_named_so)
        };
        for index in all() {
            let path = document.criterion(index).path(fields::DIRECTION);
            match self.given[index].or(given[index].filter(|_| !settings[index].has_fixed_scale())) {
                Some(direction) => document.set_text(&path, direction.name()),
                None if is_aside[index] && settings[index].budget.is_some() => {
                    document.set_text(&path, Direction::Cost.name())
                }
                None if !is_open(&index) => document.set(&path, None),
                None if is_assumed(&index) => directions::assume_cost(document, index),
                None if scaling.open_directions[index] => directions::assume_benefit(document, index),
                None => {}
            }
        }
        let assumed = and_list(all().filter(is_assumed).map(|index| criteria[index]));
        if !assumed.is_empty() {
            notes
                .add(format!("Check the direction of {assumed}: the table gives none, and lower was taken as better."));
        }

        let counted: Vec<usize> = all().filter(|&index| !is_aside[index]).collect();
        let is_valued = counted.iter().any(|&index| settings[index].is_valued());
        let has_costs = counted.iter().any(|&index| document.criterion(index).direction() == Some(Direction::Cost));
        let is_as_typed = match counted[..] {
            _ if counted.len() == criteria.len() && !is_valued => scaling.is_as_typed,
            [only] => !has_costs && settings[only].scale.is_none(),
            _ => {
                !has_costs
                    && !is_valued
                    && share_one_scale(&Vec::from_iter(counted.iter().map(|&index| &scores[index])))
            }
        };
        if is_as_typed {
            document.set_text(SCALING, "none");
        } else {
            let unsaid: Vec<usize> = all().filter(|index| is_open(index) && !is_assumed(index)).collect();
            if !unsaid.is_empty() {
                notes.add(format!(
                    "Higher was taken as better for {}.",
                    and_list(unsaid.iter().map(|&index| criteria[index]))
                ));
            }
            leave_money_open(document, &unsaid);
        }
        let loose = and_list(counted.iter().filter(|&&it| settings[it].scale.is_none()).map(|&index| criteria[index]));
        if is_valued && !is_as_typed && !loose.is_empty() {
            notes.add(format!("With no scale for {loose}, those scores are rescaled from worst to best."));
        }
        match is_as_typed {
            _ if is_valued => Adding::Valued,
            true => Adding::AsTyped,
            false => Adding::Rescaled,
        }
    }
}

fn add_shown_directions(
    given: &mut [Option<Direction>],
    shown: Option<Vec<Option<Direction>>>,
    criteria: &[&str],
    notes: &mut Notes,
) {
    let mut costs = Vec::new();
    for ((given, shown), name) in given.iter_mut().zip(shown.unwrap_or_default()).zip(criteria) {
        if given.is_none() && shown == Some(Direction::Cost) {
            costs.push(*name);
        }
        *given = given.or(shown);
    }
    if !costs.is_empty() {
        notes.add(format!("The sheet's working shows that lower is better for {}.", and_list(costs)));
    }
}

/// Money is as often paid as received, so the matrix warns of it until somebody sets its direction.
fn leave_money_open(document: &mut Document, criteria: &[usize]) {
    for &index in criteria {
        let criterion = document.criterion(index);
        if is_money_either_way(&criterion.name(), &criterion.unit()) {
            document.set(&document.criterion(index).path(fields::DIRECTION), None);
        }
    }
}

/// A Price of `9/10` is a rating whatever the other criteria are, and only a unit can keep that known.
fn ratings_among_measures(cells: &Cells, reading: &Reading, scores: &[Series]) -> Vec<bool> {
    let is_rated =
        |criterion: usize| reading.layout.scores.iter().any(|row| reading.figures.is_rating(cells, row[criterion]));
    let rated: Vec<bool> = (0..scores.len()).map(is_rated).collect();
    let is_measured =
        |series: &Series| !series.unit().is_empty() || series.values().any(|value| value > Number::HUNDRED);
    let has_measures = scores.iter().zip(&rated).any(|(series, is_rated)| !is_rated && is_measured(series));
    rated.into_iter().map(|is_rated| is_rated && has_measures).collect()
}

/// "Acme score" and "Zenith score" are Acme and Zenith, as are "Score Acme" and "Acme [Score]".
fn option_names<'a>(cells: &Cells<'a>, layout: &Layout) -> Result<Vec<String>> {
    if layout.is_nameless() {
        return Ok((1..=layout.options.len()).map(|number| format!("Option {number}")).collect());
    }
    let places = aliases::real(cells, &layout.options);
    let names = || places.iter().map(|at| cells.text(*at));
    let short = |name: &'a str| {
        let is_rating = |word: &str| labels::is_rating(word.trim_matches(['(', ')', '[', ']']));
        let ending = name.rsplit_once([' ', '_']).filter(|(_, last)| is_rating(last)).map(|(name, _)| name);
        let rest =
            name.split_once(' ').filter(|(first, rest)| is_rating(first) && rest.len() > 1).map(|(_, name)| name);
        ending.or(rest).filter(|name| !name.is_empty())
    };
    distinct(names().map(short).collect::<Option<_>>().unwrap_or_else(|| names().collect()), &layout.options)
}

fn criterion_names(cells: &Cells, Reading { layout, origin, .. }: &Reading, card: &Card) -> Result<Vec<String>> {
    let name = |at: &At| {
        let weighed = labels::weight_in_heading(cells.text(*at)).filter(|_| layout.weights == layout.criteria);
        let name = card.typed(*at).unwrap_or(weighed.map_or(cells.text(*at), |(name, _)| name));
        // Criteria under a category are often written as a list.
        name.strip_prefix("- ").or(name.strip_prefix("• ")).unwrap_or(name)
    };
    let names: Vec<&str> = aliases::real(cells, &layout.criteria).iter().map(name).collect();
    if *origin != Origin::Pointed {
        return distinct(names, &layout.criteria);
    }
    // Whoever points at two criteria of one name means both.
    let told_apart = |(index, name): (usize, &&str)| match names[..index].contains(name) {
        true => format!("{name} in {}", layout.criteria[index]),
        false => name.to_string(),
    };
    Ok(names.iter().enumerate().map(told_apart).collect())
}

fn distinct(names: Vec<&str>, places: &[At]) -> Result<Vec<String>> {
    let mut seen = BTreeMap::new();
    for (name, at) in names.iter().zip(places) {
        if let Some(first) = seen.insert(name, at) {
            let message = format!("Cells {first} and {at} both give the name {}.", quoted(name));
            return Err(invalid_table(message, "Rename one of them, or leave it out."));
        }
    }
    Ok(names.into_iter().map(String::from).collect())
}

/// Three decimals could pass for thousands.
fn written(value: Option<Number>) -> String {
    value.map_or(String::new(), |value| format!("{value}{}", if value.places() == 3 { "0" } else { "" }))
}

/// `1 (best)` shows that the figures are places. They keep their words, and so are not added up as if more were better.
fn is_first_place(cells: &Cells, at: At, of_weights: bool) -> bool {
    let is_short = cells.text(at).split(' ').count() <= 4;
    cells.is_words(at) && cells.figure(at, 0) == "1" && is_short && labels::means_the_top(cells.text(at), of_weights)
}

fn score_texts<'a>(cells: &'a Cells, reading: &Reading) -> Vec<Vec<Cow<'a, str>>> {
    let Reading { layout, figures, .. } = reading;
    let zeros: BTreeSet<At> = reading.counted_as_nothing(cells).collect();
    let are_places = layout.scores.iter().flatten().any(|at| is_first_place(cells, *at, false));
    let text = |(at, value): (&At, &Option<Number>)| match figures.weighting {
        _ if zeros.contains(at) => "0".into(),
        Weighting::Divided if value.is_some() => written(*value).into(),
        _ if are_places => cells.text(*at).into(),
        _ => figures.score_text(cells, *at).into(),
    };
    layout
        .scores
        .iter()
        .zip(&figures.scores)
        .map(|(places, values)| places.iter().zip(values).map(text).collect())
        .collect()
}

/// Under categories with weights, each is the criterion's own within its category.
fn weight_texts(cells: &Cells, reading: &Reading, card: &Card) -> Vec<String> {
    let Reading { layout, figures, .. } = reading;
    let are_places = layout.weights.iter().any(|at| is_first_place(cells, *at, true));
    match figures.weighting {
        Weighting::Typed if are_places => layout.weights.iter().map(|at| cells.text(*at).into()).collect(),
        Weighting::Typed | Weighting::Divided | Weighting::Shared => {
            // Only a score may be a range or unknown.
            let text = |at: &At| card.typed(*at).map_or_else(|| weight_text(cells, layout, *at), String::from);
            layout.weights.iter().map(text).collect()
        }
        // The totals show that a criterion with no products does not count.
        Weighting::Implied if reading.agreement.is_some() => {
            figures.weights.iter().map(|weight| written(weight.or(Some(Number::ZERO)))).collect()
        }
        _ => figures.weights.iter().copied().map(written).collect(),
    }
}

/// Each criterion's direction, where the table gives one.
fn given_directions(cells: &Cells, layout: &Layout) -> Result<Vec<Option<Direction>>> {
    if !layout.costs.is_empty() {
        let direction = |name| Some(if layout.costs.contains(name) { Direction::Cost } else { Direction::Benefit });
        return Ok(layout.criteria.iter().map(direction).collect());
    }
    let names = || layout.criteria.iter().map(|at| cells.text(*at));
    let max_is_used = names().any(|name| labels::split_remark(name).1.eq_ignore_ascii_case("max"));
    let question = layout.lines().zip(layout.directions.first()).and_then(|(lines, first)| {
        let (view, at) = (lines.view(cells), lines.view(cells).place_of(*first));
        labels::asked_direction(heading(view, at.row, at.column)?.1)
    });
    let answer = |cell: &str| {
        let (asked, value) = (question?, Typed::read(cell)?.value(DecimalMark::Point));
        let is_yes = [Number::ZERO, Number::ONE].iter().position(|answer| *answer == value)? == 1;
        Some(if is_yes == (asked == Direction::Cost) { Direction::Cost } else { Direction::Benefit })
    };
    let direction = |(index, name): (usize, &str)| {
        let Some(at) = layout.directions.get(index).filter(|at| !cells.text(**at).is_empty()) else {
            return Ok(labels::direction_in_heading(name, max_is_used));
        };
        let cell = cells.text(*at);
        answer(cell).or_else(|| labels::coded_direction(cell)).map(Some).ok_or_else(|| {
            let message = format!("Cell {at} holds {}, which is not a direction.", quoted(cell));
            invalid_table(message, "Write max if higher is better, or min if lower is.")
        })
    };
    names().enumerate().map(direction).collect()
}
