//! The ordinary matrix that the guide's answers make, and how their figures were read.
//!
//! A person puts in order the differences that they are shown: from the worst answer on each point to the best. So
//! that difference is what takes the weight of its place, and no scale that they have not seen bears on the verdict.

use serde_json::json;

use super::{Guide, NOT_SURE, Point, WORDS};
use crate::base::json::Object;
use crate::base::number::typed::DecimalMark;
use crate::base::number::{Computed, Number, extremes};
use crate::base::words::quoted;
use crate::document::table::Axis;
use crate::document::{Document, Kind};
use crate::kinds::matrix::Direction;
use crate::kinds::matrix::edit::elicitation::Interview;
use crate::kinds::matrix::edit::{TABLE, enter_scale, enter_score};
use crate::kinds::matrix::fields::{DIRECTION, HIGH, LOW, NOTE, SCALE, UNIT, WEIGHT};

/// Figures that are this many times apart are more often a slip, as in 1.2m beside 950k, than meant.
const WIDEST_SPREAD: Number = Number::HUNDRED;

impl Guide {
    /// The number that an option has on a point, or the ends of its range. None if it has neither.
    fn figures(&self, point: usize, option: usize, matrix: &Document) -> Vec<Number> {
        let own = &self.points[point];
        match own.answer(option) {
            _ if own.is_by_figure => {
                self.cell_path(point, option, matrix).map_or(Vec::new(), |at| figures_at(matrix, &at))
            }
            NOT_SURE => vec![Number::ZERO, (WORDS.len() - 1).into()],
            word => WORDS.iter().position(|own| *own == word).map(Number::from).into_iter().collect(),
        }
    }

    fn all_figures(&self, point: usize, matrix: &Document) -> Vec<Number> {
        self.named().into_iter().flat_map(|option| self.figures(point, option, matrix)).collect()
    }

    fn cell_path(&self, point: usize, option: usize, matrix: &Document) -> Option<String> {
        let place = |all: Vec<usize>, own| all.iter().position(|at| *at == own);
        Some(TABLE.cell_path(matrix, place(self.named(), option)?, place(self.picked(), point)?))
    }

    fn unit(&self, point: usize, matrix: &Document) -> String {
        self.picked()
            .iter()
            .position(|at| *at == point)
            .map(|column| matrix.criterion(column).unit())
            .unwrap_or_default()
    }

    /// How a typed figure was read, if that needs saying, or why it cannot be.
    pub fn remark(&self, point: usize, option: usize, matrix: &Document) -> Result<Option<String>, String> {
        let (own, typed) = (&self.points[point], self.points[point].answer(option).trim());
        let Some(path) = self.cell_path(point, option, matrix).filter(|_| own.is_by_figure && !typed.is_empty()) else {
            return Ok(None);
        };
        if !figures_at(matrix, &path).is_empty() {
            return Ok(matrix.reading(&path));
        }
        let cure = "Type a number, or a range such as 10 to 15 if you are not sure.";
        Err(match self.unit(point, matrix) {
            unit if unit.is_empty() => format!("{} is not a figure. {cure}", quoted(typed)),
            unit => format!("{} is not a figure in {unit}. Work out what it is in {unit}. {cure}", quoted(typed)),
        })
    }

    /// A question to put before going on from a point, if its figures may have been misread.
    pub fn doubt(&self, point: usize, matrix: &Document) -> Option<String> {
        let sizes = self.all_figures(point, matrix).into_iter().filter(|figure| !figure.is_zero()).map(Number::abs);
        let (least, most) = extremes(sizes);
        let is_wide = least.is_positive() && least.times(WIDEST_SPREAD).is_ok_and(|limit| most >= limit);
        let [least, most] = [least, most].map(Number::grouped);
        is_wide.then(|| {
            format!(
                "These were read as anything from {least} to {most}. If that is not what you mean, write each in full."
            )
        })
    }

    /// From the worst answer on a point to the best, as in "from 55 min to 10 min".
    pub fn span(&self, point: usize, matrix: &Document) -> String {
        let (own, (least, most)) = (&self.points[point], extremes(self.all_figures(point, matrix)));
        let shown = |figure: Number| match own.is_by_figure {
            true => figure.with_unit(&self.unit(point, matrix)),
            false => figure.to_count().and_then(|place| WORDS.get(place)).copied().unwrap_or_default().into(),
        };
        let [worst, best] = if own.is_less_better() { [most, least] } else { [least, most] }.map(shown);
        if least == most { "the same for all".into() } else { format!("from {worst} to {best}") }
    }

    pub fn matrix(&self, mark: DecimalMark) -> Document {
        let mut matrix = Document::new(Kind::Matrix, &self.question, Object::new());
        let (options, points) = (self.named(), self.picked());
        TABLE.extend(&mut matrix, Axis::Rows, options.iter().map(|at| self.options[*at].trim().to_owned()));
        TABLE.extend(&mut matrix, Axis::Columns, points.iter().map(|at| self.points[*at].name.clone()));
        for (column, point) in points.iter().map(|at| &self.points[*at]).enumerate() {
            write_point(&mut matrix, column, point, &options, mark);
        }
        for (column, weight) in self.weights(&matrix).unwrap_or_default().into_iter().enumerate() {
            matrix.set_typed(&matrix.criterion(column).path(WEIGHT), &weight.to_string(), &weight.to_string());
        }
        matrix.tidy();
        matrix
    }

    /// Words keep their whole scale, so where the answers use a part of it the weight makes up for that.
    fn weights(&self, matrix: &Document) -> Computed<Vec<Number>> {
        let (points, ordered) = (self.picked(), self.ordered());
        let order = ordered.iter().filter_map(|place| points.iter().position(|own| own == place)).collect();
        let interview =
            Interview { names: TABLE.names(matrix, Axis::Columns), is_by_order: true, pairs: Vec::new(), order };
        let by_order = interview.weights().ok().filter(|_| !self.are_alike && ordered.len() == points.len());
        let share_of = |name: &String| {
            let weights = by_order.as_ref()?;
            Some(weights.shares[weights.names.iter().position(|own| own == name)?])
        };
        let shares = interview.names.iter().map(|name| share_of(name).unwrap_or(Number::ONE));
        let weight = |(&point, share): (&usize, Number)| {
            let (least, most) = extremes(self.all_figures(point, matrix));
            match self.points[point].is_by_figure || least == most {
                true => Ok(share),
                false => share.times((WORDS.len() - 1).into())?.over(most.minus(least)?),
            }
        };
        let weights = points.iter().zip(shares).map(weight).collect::<Computed<Vec<_>>>()?;
        let total = Number::sum(weights.iter().copied())?;
        // Rounding each would break a true tie, so small whole ratios are kept as they are.
        match self.are_alike {
            true => weights.iter().map(|weight| Ok(weight.times(3.into())?.rounded(0))).collect(),
            false => weights.iter().map(|weight| Ok(weight.over(total)?.shifted(2)?.significant(3))).collect(),
        }
    }
}

impl Point {
    fn is_less_better(&self) -> bool {
        self.is_by_figure && self.is_less_better == Some(true)
    }
}

fn figures_at(matrix: &Document, path: &str) -> Vec<Number> {
    let ends = [LOW, HIGH].map(|end| matrix.number(&end.within(path)));
    matrix.number(path).map(|only| vec![only]).or_else(|| ends.into_iter().collect()).unwrap_or_default()
}

/// The grid takes no dash for a range, since there it may be a date. Here it is no date.
fn with_to_for_a_dash(typed: &str) -> String {
    let is_dash = |letter: char| matches!(letter, '-' | '–' | '—');
    let first_digit = typed.find(|letter: char| letter.is_ascii_digit()).unwrap_or(typed.len());
    match typed[first_digit..].split_once(is_dash).filter(|_| !typed.contains(" to ")) {
        Some((low, high)) if !low.ends_with(['e', 'E']) => {
            format!("{}{} to {}", &typed[..first_digit], low.trim(), high.trim())
        }
        _ => typed.into(),
    }
}

fn write_point(matrix: &mut Document, column: usize, point: &Point, options: &[usize], mark: DecimalMark) {
    let path = |matrix: &Document, field| matrix.criterion(column).path(field);
    matrix.set_text(&path(matrix, NOTE), point.advice());
    if point.is_by_figure {
        matrix.set_text(&path(matrix, UNIT), &point.unit);
    } else {
        enter_scale(matrix, column, &WORDS.join(" < "), mark);
    }
    for (row, option) in options.iter().enumerate().filter(|(_, option)| !point.answer(**option).trim().is_empty()) {
        enter_score(matrix, [row, column], &with_to_for_a_dash(point.answer(*option)), mark);
    }
    if !point.is_by_figure || point.is_less_better.is_none() {
        return;
    }
    let direction = if point.is_less_better() { Direction::Cost } else { Direction::Benefit };
    matrix.set_text(&path(matrix, DIRECTION), direction.name());
    let figures = (0..options.len()).flat_map(|row| figures_at(matrix, &TABLE.cell_path(matrix, row, column)));
    let (least, most) = extremes(figures);
    // Figures that are all the same stand in the middle of their scale.
    let margin = if least == most { most.abs().max(Number::ONE) } else { Number::ZERO };
    if let (Ok(low), Ok(high)) = (least.minus(margin), most.plus(margin)) {
        let [worst, best] = if point.is_less_better() { [high, low] } else { [low, high] };
        matrix.set(&path(matrix, SCALE), Some(json!({"worst": worst, "best": best})));
    }
}
