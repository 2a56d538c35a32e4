//! What each level of the first budget would buy, and its chart.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::answer::{Portfolio, Spending, amount, with_effort};
use super::explain::{places_for, shown};
use super::solver::{MOST_POINTS, Set};
use crate::base::error::Result;
use crate::base::number::{Computed, Number, extremes, places_to_tell_all_apart};
use crate::base::words::counted;
use crate::base::work::Work;
use crate::present::chart::axis::Axis;
use crate::present::chart::canvas::{Align, Canvas};
use crate::present::chart::ink::Ink;
use crate::present::chart::{Chart, DataTable, text};

const HEIGHT: i32 = 300;
const TOP: i32 = 30;
const BOTTOM: i32 = HEIGHT - 46;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Frontier {
    /// Cheapest first; never empty.
    pub points: Vec<Point>,
    pub is_complete: bool,
    /// Whether each point is proved the best at its cost.
    pub is_proved: bool,
    /// The first budget as it is, and the set that it buys.
    pub budget: Spending,
    pub present: Point,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub cost: Number,
    pub value: Number,
    pub selected: Vec<String>,
}

impl Portfolio {
    pub fn frontier(&self, work: Work) -> Result<Frontier> {
        let (plan, budget) = (&self.plan, self.spending[0].clone());
        let found = with_effort(work, |effort| plan.problem.frontier(effort))?;
        let point =
            |set: &Set| Ok(Point { cost: plan.used(0, set)?, value: plan.value(set)?, selected: plan.names(set) });
        let present: Point = point(&self.set)?;
        // Of two sets that are as good and as cheap, the one that is chosen now is shown.
        let or_present = |point: Point| {
            if (point.cost, point.value) == (present.cost, present.value) { present.clone() } else { point }
        };
        let points = found.sets.iter().map(|set| point(set).map(or_present)).collect::<Computed<_>>()?;
        Ok(Frontier { points, is_complete: found.is_complete, is_proved: found.is_proved, budget, present })
    }
}

impl Point {
    /// What it has that the other has not.
    pub fn beyond(&self, other: &Self) -> Vec<String> {
        let theirs: BTreeSet<&String> = other.selected.iter().collect();
        self.selected.iter().filter(|name| !theirs.contains(name)).cloned().collect()
    }
}

impl Frontier {
    /// The points with the present set among them, and where that is.
    pub fn walk(&self) -> (Vec<&Point>, usize) {
        let mut points: Vec<&Point> = self.points.iter().filter(|point| **point != self.present).collect();
        let place = points.partition_point(|point| point.cost < self.present.cost);
        points.insert(place, &self.present);
        (points, place)
    }

    /// What it leaves out or has not proved. `None` if it is complete.
    pub fn caution(&self) -> Option<String> {
        let unproved = if self.is_proved { "" } else { " Some of their sets are the best found, not proved." };
        (!self.is_complete).then(|| {
            format!(
                "The frontier has over {MOST_POINTS} points or takes too much work, so evenly spaced budgets were \
                 solved instead.{unproved}"
            )
        })
    }

    fn figures(&self, point: &Point) -> [String; 3] {
        let values = || self.points.iter().map(|point| point.value);
        let places = places_to_tell_all_apart(values(), places_for(extremes(values()).1));
        [amount(point.cost, &self.budget.unit), shown(point.value, places), point.selected.len().to_string()]
    }

    /// "Cost of $400 buys 6 options, with a total value of 2.59".
    pub fn describe(&self, point: &Point) -> String {
        let ([cost, value, _], size) = (self.figures(point), counted(point.selected.len(), "option", "options"));
        format!("{} of {cost} buys {size}, with a total value of {value}", self.budget.criterion)
    }

    /// Each point's target, and `picked`, is its place in `walk`.
    pub fn chart(&self, picked: Option<usize>, width: i32) -> Result<Chart> {
        let ((points, present), Spending { criterion, unit, .. }) = (self.walk(), &self.budget);
        let values = extremes(points.iter().map(|point| point.value));
        let (y_axis, y_ticks) = Axis::with_ticks(values, 5, BOTTOM, TOP)?;
        let left = (text::widest(y_ticks.iter().map(|tick| tick.grouped())) + 14).min(width / 4);
        let costs = extremes(points.iter().map(|point| point.cost));
        let label = text::widest([costs.1.significant(2).with_unit(unit)]) + 8;
        let right = width - (label / 2 + 8).min(width / 4);
        let count = ((right - left) / (label + 24)).clamp(1, 8).unsigned_abs() as usize;
        let (x_axis, x_ticks) = Axis::with_ticks(costs, count, left, right)?;

        let canvas = Canvas::new(width, HEIGHT);
        for tick in y_ticks {
            let y = y_axis.pixel(tick);
            canvas.pen(Ink::Rule).line([(left, y), (right, y)]);
            canvas.pen(Ink::Muted).label(&tick.grouped(), (left - 10, y), Align::Right, left - 10);
        }
        for tick in x_ticks {
            canvas.pen(Ink::Muted).text(&tick.with_unit(unit), (x_axis.pixel(tick), BOTTOM + 16), Align::Center);
        }
        canvas.pen(Ink::Muted).label(criterion, (width / 2, HEIGHT - 10), Align::Center, width);
        canvas.pen(Ink::Muted).text("Total value", (0, 9), Align::Left);

        let pixels: Vec<_> = points.iter().map(|point| (x_axis.pixel(point.cost), y_axis.pixel(point.value))).collect();
        let stairs = pixels.windows(2).flat_map(|pair| [pair[0], (pair[1].0, pair[0].1), pair[1]]);
        canvas.pen(Ink::Neutral).line(if self.is_complete { stairs.collect() } else { pixels.clone() });
        pixels.iter().for_each(|&at| canvas.pen(Ink::Neutral).dot(at, if pixels.len() > 60 { 2 } else { 4 }));
        let (x, y) = pixels[present];
        canvas.pen(Ink::Recommended).dot((x, y), 6);
        canvas.pen(Ink::Recommended).bold_if(true).text("Now", (x, y - 18), Align::Center);
        if let Some(&at) = picked.and_then(|picked| pixels.get(picked)) {
            canvas.pen(Ink::Text).width(2).ring(at, 9);
        }
        // A point is hard to hit, so each has all the height that is nearer to it than to the next.
        for (place, point) in points.iter().enumerate() {
            let between =
                |other: Option<&(i32, i32)>, edge: i32| other.map_or(edge, |other| (other.0 + pixels[place].0) / 2);
            let from = between(place.checked_sub(1).and_then(|before| pixels.get(before)), 0);
            let pen = canvas.pen(Ink::Clear).tooltip(self.describe(point)).target(&place.to_string());
            pen.rectangle((from, TOP - 10), (between(pixels.get(place + 1), width), BOTTOM + 8));
        }

        let top = points[points.len() - 1];
        let finding = match top.value > self.present.value {
            true => {
                let ([cost, value, _], [_, now, _]) = (self.figures(top), self.figures(&self.present));
                format!("Raising the budget for {criterion} to {cost} would take the total value from {now} to {value}")
            }
            false if self.is_proved => format!("A larger budget for {criterion} would add no value"),
            false => format!("No better set was found with a larger budget for {criterion}"),
        };
        let caption = format!("The best set at each level of {criterion}, with all else as it is.");
        let caption = [caption].into_iter().chain(self.caution()).collect::<Vec<_>>().join(" ");
        let table = DataTable {
            headings: [criterion, "Total value", "Options"].map(String::from).into(),
            rows: points.iter().map(|point| self.figures(point).into()).collect(),
        };
        Ok(Chart { svg: canvas.finish(&finding), finding, table_caption: caption.clone(), caption, table })
    }
}
