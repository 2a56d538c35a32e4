//! A criterion's scale, with each option where its score falls.

use super::options::{MOST_OPTIONS_DRAWN, ink};
use crate::base::number::{Computed, Number, extremes};
use crate::kinds::matrix::Analysis;
use crate::kinds::matrix::cell::Span;
use crate::present::chart::axis::{Axis, spread};
use crate::present::chart::canvas::{Align, Canvas};
use crate::present::chart::ink::Ink;
use crate::present::chart::{Chart, DataTable, text};

const TOP: i32 = 12;
const LEFT: i32 = 20;
const LABEL: i32 = 16;
const LEAST_HEIGHT: i32 = 110;

/// Scores run across, and their values up. `None` if the criterion has no fixed scale.
pub fn scale(analysis: &Analysis, criterion: usize, width: i32) -> Computed<Option<Chart>> {
    let criterion = &analysis.ranked.criteria[criterion];
    let levels = criterion.levels();
    // Levels stand evenly apart, whatever their values.
    let corners: Vec<([Number; 2], String)> = match criterion.curve() {
        Some(curve) => curve.0.iter().map(|point| (*point, criterion.shown(point[0]))).collect(),
        None => levels.iter().enumerate().map(|(at, level)| ([at.into(), level.value], level.name.clone())).collect(),
    };
    let (Some((first, _)), Some((last, _))) = (corners.first(), corners.last()) else { return Ok(None) };
    let drawn: Vec<usize> = analysis.places.iter().take(MOST_OPTIONS_DRAWN).map(|place| place.index).collect();
    let values = drawn.iter().map(|&option| criterion.fixed_value(option)).collect::<Computed<Vec<_>>>()?;
    let across = |option: usize| match criterion.cell(option).span {
        Span::Levels(ends) => ends.map(Number::from),
        // A mean of several people's levels is known only as a value.
        _ if !levels.is_empty() => {
            let below = levels.partition_point(|level| level.value < criterion.values[option]).min(levels.len() - 1);
            [below - usize::from(below > 0 && levels[below].value != criterion.values[option]), below].map(Number::from)
        }
        _ => criterion.ends(option),
    };
    let (low, high) = extremes(drawn.iter().flat_map(|&option| across(option)).chain([first[0], last[0]]));

    let labels: Vec<String> =
        drawn.iter().map(|&option| format!("{}: {}", analysis.name(option), criterion.shown_at(option))).collect();
    let bottom = TOP + LEAST_HEIGHT.max(LABEL * drawn.len() as i32);
    let right = width - (text::widest(&labels) + 20).min(width * 2 / 5);
    let (x, y) = (Axis::new((low, high), LEFT + 6, right), Axis::new((Number::ZERO, Number::ONE), bottom, TOP));
    let canvas = Canvas::new(width, bottom + 26);
    for value in [Number::ZERO, Number::ONE] {
        canvas.pen(Ink::Rule).line([(LEFT, y.pixel(value)), (right, y.pixel(value))]);
        canvas.pen(Ink::Muted).text(&value.to_string(), (LEFT - 8, y.pixel(value)), Align::Right);
    }
    let points = [[low, first[1]]].into_iter().chain(corners.iter().map(|(point, _)| *point)).chain([[high, last[1]]]);
    let points: Vec<_> = points.map(|[score, value]| (x.pixel(score), y.pixel(value))).collect();
    canvas.pen(Ink::Muted).width(2).line(points);
    let mut free_from = 0;
    for ([score, _], name) in &corners {
        let left = (x.pixel(*score) - text::width(name) / 2).max(0);
        if left >= free_from {
            canvas.pen(Ink::Muted).label(name, (left, bottom + 16), Align::Left, width - left);
            free_from = left + text::width(name) + 6;
        }
    }
    let heights: Vec<i32> = values.iter().map(|value| y.pixel(*value)).collect();
    for (at, label_y) in spread(&heights, LABEL, bottom).into_iter().enumerate() {
        let (option, height) = (drawn[at], heights[at]);
        let ([from, to], pen) = (across(option).map(|end| x.pixel(end)), || canvas.pen(ink(analysis, option)));
        if criterion.cell(option).is_uncertain() {
            pen().width(2).line([(from, height), (to, height)]);
        }
        canvas.pen(Ink::Rule).dashed().line([(to, height), (right, height), (right + 8, label_y)]);
        pen().tooltip(&labels[at]).dot(((from + to) / 2, height), 5);
        pen().label(&labels[at], (right + 12, label_y), Align::Left, width - right - 12);
    }
    let row = |(&option, value): (&usize, &Number)| {
        vec![analysis.name(option).into(), criterion.shown_at(option), value.fixed(2)]
    };
    let table = DataTable {
        headings: ["Option", "Score", "Value"].map(String::from).into(),
        rows: drawn.iter().zip(&values).map(row).collect(),
    };
    let finding = format!("What a score for {} is worth", criterion.name);
    let caption = "From 0 for the worst to 1 for the best.".into();
    Ok(Some(Chart { svg: canvas.finish(&finding), finding, caption, table_caption: String::new(), table }))
}
