//! A payoff table as people keep one: options one way, states the other, and perhaps a line of probabilities.

use serde_json::{Value, json};

use super::frame::{Frame, Line, check_names};
use super::grid::Grid;
use super::labels::{self, Role, is_number};
use super::numbers::{self, Series};
use super::roles::{adds_to_a_whole, repeating_extremes};
use crate::base::error::{Result, pointer};
use crate::base::json::Object;
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::number::Number;
use crate::base::number::typed::{DecimalMark, Typed};
use crate::base::words::{and_list, capitalized, counted, quoted};
use crate::document::{Document, Kind};
use crate::import::{Hints, Orientation, ambiguous_table, invalid_table};
use crate::kinds::payoffs::edit::{TABLE, probability_path};
use crate::uncertain::Probability;

const COSTS: &str = "cost costs expense expenses expenditure expenditures spend spending outlay outlays tco coût coûts \
    cout couts dépenses frais coste costes costo costos gasto gastos ausgaben";
/// Words after which a cost is still what the heading is about.
const AFTER_COSTS: &str = "of per in by for under to if at table matrix comparison estimate estimates payoff payoffs \
    usd eur gbp de des du par en total totaux totales annuel annuels anual anuales del por je pro der nach für";
/// With one of these, the figures may be what is left once the costs are paid.
const NOT_COSTS: &str = "profit profits gain gains revenue revenues income earnings return returns margin benefit \
    benefits npv value saving savings saved avoided reduction cut cutting reduce reducing after before less minus net \
    including excluding gewinn ertrag ersparnis abzüglich bénéfice bénéfices économies après beneficio beneficios \
    ganancia ganancias ahorro después";

/// The line of probabilities, and the lines that it crosses.
fn probabilities<'a>(frame: &'a Frame, grid: &Grid) -> Option<(&'a Line, &'a [Line])> {
    let among = |lines: &'a [Line], crossing: &'a [Line]| {
        let is_it = |line: &&Line| {
            labels::heads_probabilities(&line.label)
                || labels::mentions_probabilities(&line.label) && adds_to_a_whole(line, crossing, grid)
        };
        lines.iter().find(is_it).map(|line| (line, crossing))
    };
    among(&frame.rows, &frame.columns).or_else(|| among(&frame.columns, &frame.rows))
}

/// Here, an Average between Good and Poor is a state.
fn frame(grid: &Grid, hints: &Hints, notes: &mut Notes) -> Result<Frame> {
    let mut frame = Frame::find(grid, hints, notes)?;
    for lines in [&mut frame.rows, &mut frame.columns] {
        let last = lines.iter().rposition(|line| is_plain(&line)).unwrap_or(0);
        let is_middling = |line: &&mut Line| labels::is_grade(labels::split_remark(&line.label).0);
        lines.iter_mut().take(last).filter(is_middling).for_each(|line| line.role = Role::Data);
    }
    Ok(frame)
}

fn is_plain(line: &&Line) -> bool {
    line.role == Role::Data && !labels::heads_probabilities(&line.label) && !labels::is_decision_rule(&line.label)
}

/// What the figures add up to, taking "rest" as whatever is left.
fn total<'a>(cells: impl Iterator<Item = &'a str>) -> Option<Number> {
    let cells: Vec<&str> = cells.collect();
    let value = |cell: &&str| Some(Typed::read(cell)?.value(DecimalMark::Point));
    let has_rest = cells.iter().any(|cell| cell.eq_ignore_ascii_case(Probability::REST));
    if has_rest { Some(Number::ONE) } else { Number::sum(cells.iter().filter_map(value)).ok() }
}

fn is_whole(total: Option<Number>) -> bool {
    total.is_some_and(|total| total.rounded(1) == Number::ONE || total.rounded(0) == Number::HUNDRED)
}

fn chance_in_heading(line: &Line) -> Option<(&str, String)> {
    let (name, remark) = labels::split_remark(&line.label);
    let chance =
        remark.split_once('=').filter(|(label, _)| labels::heads_probabilities(label)).map(|(_, chance)| chance.trim());
    let is_chance = |text: &str| text.ends_with('%') || text.starts_with("0.") || text.starts_with("0,");
    let of_state = || {
        labels::weight_in_heading(&line.label).filter(|(name, chance)| labels::names_a_state(name) && is_chance(chance))
    };
    chance.filter(|chance| is_number(chance)).map(|chance| (name, chance.into())).or_else(of_state)
}

/// A line headed Probability that does not add up to 1 may be a criterion, so that is a question.
pub fn is_one(grid: &Grid, hints: &Hints) -> Result<bool> {
    let Ok(frame) = frame(grid, hints, &mut Notes::default()) else { return Ok(false) };
    let lines = || frame.rows.iter().chain(&frame.columns);
    if lines().any(|line| matches!(line.role, Role::Weight | Role::Direction)) {
        return Ok(false);
    }
    let is_announced =
        [&frame.corner, &frame.title].into_iter().chain(&frame.remarks).any(|text| labels::heads_payoffs(text))
            || lines().filter(|line| chance_in_heading(line).is_some()).count() > 1;
    let Some((line, states)) = probabilities(&frame, grid).filter(|_| !is_announced) else { return Ok(is_announced) };
    if is_whole(total(states.iter().filter(is_plain).map(|state| line.cell(state, grid)))) {
        return Ok(true);
    }
    let message = format!("{} does not add up to 1 or 100%, so it may be a criterion.", capitalized(&line.described()));
    Err(ambiguous_table(message, "Correct the probabilities, or say what the table holds with kind.")
        .or_choose("It is a payoff table", json!({"kind": "payoffs"}))
        .or_choose("It is a decision matrix", json!({"kind": "matrix"})))
}

pub fn read(grid: &Grid, hints: &Hints, notes: &mut Notes) -> Result<(Document, Orientation)> {
    let frame = frame(grid, hints, notes)?;
    let chances = probabilities(&frame, grid).map(|(line, _)| line);
    let states_in_rows = match (hints.orientation, chances) {
        (Some(orientation), _) => orientation == Orientation::CriteriaInRows,
        (_, Some(line)) => !line.is_row,
        _ => labels::heads_states(&frame.corner) || frame.rows.iter().any(|row| chance_in_heading(row).is_some()),
    };
    let chances = chances.filter(|line| line.is_row != states_in_rows);
    let (along, across) = if states_in_rows { (&frame.rows, &frame.columns) } else { (&frame.columns, &frame.rows) };
    let with_figures = |lines: &[Line], crossing: &[Line]| {
        let has_figures = |line: &&Line| {
            crossing
                .iter()
                .filter(|across| is_plain(across) || chances.is_some_and(|own| own.index == across.index))
                .any(|across| is_number(line.cell(across, grid)))
        };
        // Across the states an EV is worked out, and among the options it is a car.
        let is_a_car = |line: &&Line| line.label == "EV" && line.is_row != states_in_rows;
        lines.iter().filter(|line| is_plain(line) || is_a_car(line)).filter(has_figures).cloned().collect::<Vec<_>>()
    };
    let (mut states, mut options) = (with_figures(along, across), with_figures(across, along));
    options.retain(|line| chances.is_none_or(|chances| chances.index != line.index));
    let has_chance = |line: &Line| {
        chances.is_some_and(|chances| is_number(chances.cell(line, grid))) || chance_in_heading(line).is_some()
    };
    let repeating = repeating_extremes(&states, &options, grid);
    states.retain(|line| has_chance(line) || !repeating.contains(&line.index));
    let repeating = repeating_extremes(&options, &states, grid);
    options.retain(|line| !repeating.contains(&line.index));
    super::doubts::settle_payoffs(&mut options, across, &states, grid, hints)?;
    let is_used = |line: &&Line| {
        states.iter().chain(&options).chain(chances).any(|used| (used.is_row, used.index) == (line.is_row, line.index))
    };
    limits::STATES.check(states.len(), "")?;
    limits::OPTIONS.check(options.len(), "")?;
    let ignored = and_list(along.iter().chain(across).filter(|line| !is_used(line)).map(Line::described));
    if !ignored.is_empty() {
        notes.add(format!("Ignored {ignored}."));
    }
    let typed_chances: Vec<String> = states.iter_mut().map(|state| take_chance(state, chances, grid)).collect();
    check_names(&options)?;
    check_names(&states)?;

    let mut series: Vec<Series> = states.iter().map(|state| Series::along(state, &options, grid)).collect();
    numbers::settle(&mut series, grid, hints, notes)?;
    check_one_unit(&series)?;
    let mut document = Document::new(Kind::Payoffs, &frame.title, Object::new());
    document.set_text("/unit", series.iter().map(Series::unit).find(|unit| !unit.is_empty()).unwrap_or_default());
    super::remarks::keep(&mut document, &frame.remarks, notes);
    document.set("/options", Some(options.iter().map(|line| line.label.as_str()).collect()));
    document.set("/states", Some(states.iter().map(|line| json!({"name": line.label})).collect::<Value>()));
    let are_percent = total(typed_chances.iter().map(String::as_str)).is_some_and(|total| total > Number::TWO);
    for (index, chance) in typed_chances.iter().enumerate() {
        let unit = if are_percent && is_number(chance) && !chance.ends_with('%') { "%" } else { "" };
        let chance = if chance.eq_ignore_ascii_case(Probability::REST) { Probability::REST } else { chance };
        let chance = as_fraction(chance).unwrap_or_else(|| format!("{chance}{unit}"));
        document.enter_formula(&probability_path(index), &chance, hints.decimal_mark.unwrap_or(DecimalMark::Point));
    }
    for (index, option) in options.iter().enumerate() {
        for series in &series {
            series.cells[index].write(&mut document, &pointer(&pointer(TABLE.cells, &option.label), series.name));
        }
    }
    let [for_options, for_states] = if states_in_rows { ["columns", "rows"] } else { ["rows", "columns"] };
    let source = chances.map(|line| format!(", with probabilities from {}", line.place())).unwrap_or_default();
    let counts = [counted(options.len(), "option", "options"), counted(states.len(), "state", "states")];
    notes.add_first(format!(
        "Read a payoff table of {} in {for_options} and {} in {for_states}{source}.",
        counts[0], counts[1]
    ));
    // Costs with a minus are already payoffs.
    let values = || series.iter().flat_map(Series::values);
    let are_unsigned =
        values().filter(|value| value.is_positive()).count() > values().filter(|value| value.is_negative()).count();
    if let Some(heading) = heading_of_costs(&frame).filter(|_| are_unsigned) {
        document.set_text("/objective", "minimize");
        notes.add(format!(
            "Lower was taken as better, because of {}. If these are gains, maximise them.",
            quoted(heading)
        ));
    } else if labels::is_usually_better_low(&format!("{} {}", frame.corner, frame.title)) {
        notes.add("Check the aim: higher payoffs were taken as better. If these are costs, minimise them.");
    }
    Ok((document, if states_in_rows { Orientation::CriteriaInRows } else { Orientation::CriteriaInColumns }))
}

/// The corner or the title, if it says that the figures are costs. "Profit after costs" and "Cost cutting" do not.
fn heading_of_costs(frame: &Frame) -> Option<&str> {
    let is_among = |word: &str, list: &str| list.split(' ').any(|known| known == word);
    let headings = [frame.corner.as_str(), frame.title.as_str()];
    let says_lower = |heading: &&str| labels::words(heading).contains("lower is better");
    let names_costs = |heading: &&str| {
        // A bracket or a colon ends the phrase, as in "Cost ($k)".
        heading.split(['(', ')', '[', ']', ':', ',', '/', '–', '—']).any(|phrase| {
            let phrase = labels::words(phrase);
            let mut onward = phrase.split(' ').skip_while(|word| !is_among(word, COSTS) && !word.ends_with("kosten"));
            onward.next().is_some()
                && onward
                    .next()
                    .is_none_or(|word| is_among(word, AFTER_COSTS) || !word.starts_with(char::is_alphabetic))
        })
    };
    let has_gains =
        headings.iter().any(|heading| labels::words(heading).split(' ').any(|word| is_among(word, NOT_COSTS)));
    headings.into_iter().find(says_lower).or_else(|| headings.into_iter().find(names_costs).filter(|_| !has_gains))
}

fn check_one_unit(all: &[Series]) -> Result<()> {
    let mut with_units = all.iter().filter(|series| !series.unit().is_empty());
    let Some(first) = with_units.next() else { return Ok(()) };
    with_units.find(|other| other.unit() != first.unit()).map_or(Ok(()), |other| {
        let message =
            format!("{} is in {} and {} is in {}.", quoted(first.name), first.unit(), quoted(other.name), other.unit());
        Err(invalid_table(message, "Give every payoff in the same unit."))
    })
}

/// A spreadsheet's =1/3 comes as 15 digits, and three of those do not make 1.
fn as_fraction(chance: &str) -> Option<String> {
    let typed = Typed::read(chance)?;
    let value = typed.value(DecimalMark::Point).shifted(if typed.unit == "%" { -2 } else { 0 }).ok()?;
    (2..1_000usize).filter(|_| value.places() > 12 && value < Number::ONE).find_map(|parts| {
        let count = value.times(parts.into()).ok()?;
        (count.rounded(11) == count.rounded(0)).then(|| format!("{}/{parts}", count.rounded(0)))
    })
}

/// A state's probability as typed. One that stands in its heading leaves the name.
fn take_chance(state: &mut Line, chances: Option<&Line>, grid: &Grid) -> String {
    if let Some(line) = chances {
        return line.cell(state, grid).into();
    }
    let found = chance_in_heading(state)
        .or(labels::weight_in_heading(&state.label))
        .map(|(name, chance)| (name.to_owned(), chance));
    found.map(|(name, chance)| (state.label = name, chance).1).unwrap_or_default()
}
