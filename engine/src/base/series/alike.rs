//! Whether the figures of a series can be compared as they are written, and what each is worth.

use super::unit_names::{are_alike, are_one_currency, is_stated_by};
use crate::base::number::Number;
use crate::base::number::typed::{DecimalMark, Typed};
use crate::base::words::quoted;

/// When a figure with no unit may stand beside one that has a unit, if the model states none.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mixing {
    /// Beside money or a percentage. Beside `1 TB`, 512 is as likely to be in GB.
    Measures,
    /// Beside percentages, if they all add up to 100.
    Weights,
}

pub struct Cell<'a> {
    pub text: &'a str,
    pub typed: Typed,
    pub is_plain: bool,
    is_limit: bool,
    pub number: Number,
    pub needs_telling: bool,
    pub misfit: Option<Misfit>,
}

pub struct Misfit {
    /// Ends a sentence that names the figure and goes on with "which".
    pub problem: String,
    pub hint: String,
}

impl<'a> Cell<'a> {
    pub fn plain(number: Number, text: &'a str, is_limit: bool) -> Self {
        Self { is_plain: true, ..Self::typed(Typed::certain(number), text, is_limit) }
    }

    pub fn typed(typed: Typed, text: &'a str, is_limit: bool) -> Self {
        let (number, needs_telling) = (typed.value(DecimalMark::Point), typed.is_ambiguous());
        Self { text, typed, is_plain: false, is_limit, number, needs_telling, misfit: None }
    }

    /// Zero is the same in any unit.
    fn is_bare(&self) -> bool {
        self.typed.unit.is_empty() && !self.number.is_zero()
    }

    fn is_fraction(&self) -> bool {
        self.typed.unit.is_empty() && self.text.contains('/')
    }

    fn refuse(&mut self, problem: String, hint: impl Into<String>) {
        self.misfit.get_or_insert(Misfit { problem, hint: hint.into() });
    }
}

/// Gives each cell its number or its misfit, and returns their unit.
pub fn settle(cells: &mut [Cell], stated: &str, mixing: Mixing) -> String {
    bring_times_to_one_unit(cells, stated);
    settle_decimal_marks(cells);
    let mut units = cells.iter().map(|cell| cell.typed.unit.as_str());
    let unit = if stated.is_empty() { units.find(|unit| !unit.is_empty()).unwrap_or_default() } else { stated };
    let unit = unit.to_owned();
    refuse_other_units(cells, &unit, !stated.is_empty());
    refuse_yes_or_no_among_figures(cells);
    refuse_fractions_among_ratings(cells);
    if stated.is_empty() {
        refuse_units_beside_bare_figures(cells, mixing);
    }
    unit
}

fn bring_times_to_one_unit(cells: &mut [Cell], stated: &str) {
    if !stated.is_empty() {
        cells.iter_mut().for_each(|cell| cell.typed = cell.typed.clone().in_unit(stated));
    } else if !cells.iter().any(Cell::is_bare) {
        Typed::bring_to_one_unit(cells.iter_mut().map(|cell| &mut cell.typed));
    }
    cells.iter_mut().for_each(|cell| cell.needs_telling |= cell.number != cell.typed.value(DecimalMark::Point));
}

/// `1,200` has a thousands separator unless a figure beside it says otherwise. `1.250 €` needs such a figure.
fn settle_decimal_marks(cells: &mut [Cell]) {
    let is_proven = |mark| cells.iter().any(|cell| cell.typed.proves() == Some(mark));
    let proven = [DecimalMark::Point, DecimalMark::Comma].map(is_proven);
    // A plain "1.250" is always 1.25, which its writer may not mean if they also write commas.
    let looks_grouped = |cell: &&Cell| cell.is_plain && Typed::read(cell.text).is_some_and(|read| read.is_ambiguous());
    let doubtful_plain = cells.iter().find(looks_grouped).map(|cell| cell.text).filter(|_| !proven[0]);
    for cell in cells.iter_mut().filter(|cell| !cell.is_plain) {
        let has_comma = cell.text.contains([',', '，']);
        let mark = match proven {
            _ if !cell.typed.is_ambiguous() => Some(DecimalMark::Point),
            [true, false] => Some(DecimalMark::Point),
            [false, true] => Some(DecimalMark::Comma),
            [true, true] => None,
            // Percentages have three decimals more often than thousands.
            [false, false] => (has_comma != (cell.typed.unit == "%")).then_some(DecimalMark::Point),
        };
        cell.number = cell.typed.value(mark.unwrap_or(DecimalMark::Point));
        if mark.is_none() {
            let problem = format!("could be {} or {}", cell.number, cell.typed.value(DecimalMark::Comma));
            cell.refuse(problem, "Write the one that you mean, as a plain decimal.");
        } else if let Some(plain) = doubtful_plain.filter(|_| has_comma) {
            let problem = format!("stands beside {}, so it is not clear which mark is the decimal one", quoted(plain));
            cell.refuse(problem, "Write both as plain decimals, with a point and no thousands separator.");
        }
    }
}

fn refuse_other_units(cells: &mut [Cell], unit: &str, is_stated: bool) {
    let fits = |own: &str| own.is_empty() || are_alike(own, unit) || (is_stated && is_stated_by(own, unit));
    let others = if cells.iter().any(|cell| fits(&cell.typed.unit)) { "others are in" } else { "the unit is" };
    // USD and CAD each go with $, but not with each other.
    let mut currencies: Vec<String> = Vec::new();
    for cell in cells {
        let own = cell.typed.unit.clone();
        let currency = cell.typed.currency().map(str::to_owned);
        let clash = currencies.iter().find(|seen| currency.as_ref().is_some_and(|own| !are_one_currency(own, seen)));
        match (!fits(&own)).then_some(unit).or(clash.map(String::as_str)) {
            Some(usual) => {
                cell.refuse(format!("is in {own}, while {others} {usual}"), format!("Convert it to {usual}."))
            }
            None => currencies.extend(currency.filter(|currency| !currencies.contains(currency))),
        }
    }
}

fn refuse_yes_or_no_among_figures(cells: &mut [Cell]) {
    let is_a_figure = |cell: &&Cell| {
        !cell.typed.unit.is_empty() || (!cell.is_limit && !cell.number.is_zero() && cell.number != Number::ONE)
    };
    let Some(other) = cells.iter().find(is_a_figure).map(|cell| cell.number.with_unit(&cell.typed.unit)) else {
        return;
    };
    if let Some(cell) = cells.iter_mut().find(|cell| cell.typed.is_yes_or_no) {
        let problem = format!("is a yes or no beside the figure {other}");
        cell.refuse(problem, "Give them all as yes or no, or all as numbers on one scale.");
    }
}

/// `8/10` beside 7 is hardly meant as 0.8.
fn refuse_fractions_among_ratings(cells: &mut [Cell]) {
    let is_a_rating = |cell: &&Cell| !cell.is_fraction() && cell.number.abs() > Number::ONE;
    let Some(other) = cells.iter().find(is_a_rating).map(|cell| cell.number) else { return };
    if let Some(cell) = cells.iter_mut().find(|cell| cell.is_fraction()) {
        let problem = format!("is {} as a fraction, while another figure is {other}", cell.number.brief());
        cell.refuse(problem, "Write them all as plain decimals on one scale.");
    }
}

fn refuse_units_beside_bare_figures(cells: &mut [Cell], mixing: Mixing) {
    let Some(first) = cells.iter().position(|cell| !cell.typed.unit.is_empty()) else { return };
    let (unit, is_money) = (cells[first].typed.unit.clone(), cells[first].typed.currency().is_some());
    let mut bare = cells.iter().filter(|cell| cell.is_bare());
    let is_whole = || Number::sum(cells.iter().map(|cell| cell.number)) == Ok(Number::HUNDRED);
    let doubtful = match (unit.as_str(), mixing) {
        ("x", _) => None,
        ("%", Mixing::Weights) => bare.next().filter(|_| !is_whole()),
        ("%", Mixing::Measures) => bare.find(|cell| cell.number.abs() <= Number::ONE),
        (_, Mixing::Measures) if is_money => None,
        _ => bare.find(|cell| !cell.is_limit),
    };
    let Some(other) = doubtful.map(|cell| cell.number) else { return };
    let (problem, hint) = match mixing {
        _ if unit == "%" => (
            format!("is a percentage, while {other} beside it may not be one"),
            "Write them all with %, or all without.".into(),
        ),
        Mixing::Weights => (format!("is in {unit}, while {other} beside it is not"), "Leave the unit out.".into()),
        Mixing::Measures => (
            format!("is in {unit}, while {other} beside it has no unit"),
            format!("If all are in {unit}, give that as the unit. If not, convert them."),
        ),
    };
    cells[first].refuse(problem, hint);
}
