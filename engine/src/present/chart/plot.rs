//! A frame with two scales and a legend, for charts of one quantity against another.

use super::axis::Axis;
use super::canvas::{Align, Canvas, Point};
use super::ink::Ink;
use super::text;
use crate::base::number::{Computed, Number};

const LINE: i32 = 20;
const HEIGHT: i32 = 240;
/// For a scale's figures and its title.
const BELOW: i32 = 44;
const SWATCH: i32 = 16;

/// One side of a plot.
pub struct Side<'a> {
    pub title: String,
    pub ends: (Number, Number),
    pub write: &'a dyn Fn(Number) -> String,
}

pub struct Plot {
    pub canvas: Canvas,
    across: Axis,
    up: Axis,
}

/// Where each name of a legend starts, in rows that fit the width.
fn legend_places(names: &[(Ink, String)], width: i32) -> Vec<Point> {
    let mut next = (0, LINE / 2);
    let place = |(_, name): &(Ink, String)| {
        let room = (SWATCH + text::width(name) + SWATCH).min(width);
        let own = if next.0 + room > width { (0, next.1 + LINE) } else { next };
        next = (own.0 + room, own.1);
        own
    };
    names.iter().map(place).collect()
}

/// The figures of a scale from left to right, as many as have room.
pub fn write_ticks(canvas: &Canvas, axis: &Axis, ticks: &[(Number, String)], y: i32, width: i32) {
    let gap = axis.pixel(ticks[1].0) - axis.pixel(ticks[0].0);
    let every = (text::widest(ticks.iter().map(|(_, label)| label)) + 12) / gap.max(1) + 1;
    let mut free_from = 0;
    for (tick, label) in ticks.iter().step_by(every as usize) {
        let half = text::width(label) / 2;
        // One at an edge is moved inward, perhaps onto its neighbour.
        let middle = axis.pixel(*tick).min(width - half).max(half);
        if middle - half >= free_from {
            canvas.pen(Ink::Muted).text(label, (middle, y), Align::Center);
            free_from = middle + half + 8;
        }
    }
}

impl Plot {
    pub fn new(width: i32, across: Side, up: Side, legend: &[(Ink, String)]) -> Computed<Self> {
        let places = legend_places(legend, width);
        let title_y = places.last().map_or(LINE / 2, |place| place.1 + LINE + 4);
        let (top, bottom) = (title_y + LINE, title_y + LINE + HEIGHT);
        let canvas = Canvas::new(width, bottom + BELOW);
        for ((ink, name), (x, y)) in legend.iter().zip(places) {
            canvas.pen(*ink).rectangle((x, y - 5), (x + 10, y + 5));
            canvas.pen(Ink::Text).label(name, (x + SWATCH, y), Align::Left, width - x - SWATCH);
        }
        let written =
            |side: &Side, ticks: Vec<Number>| ticks.into_iter().map(|tick| (tick, (side.write)(tick))).collect();

        let (rising, ticks) = Axis::with_ticks(up.ends, 5, bottom, top)?;
        let ticks: Vec<(Number, String)> = written(&up, ticks);
        let (left, right) = ((text::widest(ticks.iter().map(|(_, label)| label)) + 10).min(width / 3), width - 12);
        for (tick, label) in ticks {
            let y = rising.pixel(tick);
            canvas.pen(if tick.is_zero() { Ink::Faint } else { Ink::Rule }).line([(left, y), (right, y)]);
            canvas.pen(Ink::Muted).label(&label, (left - 8, y), Align::Right, left - 8);
        }
        canvas.pen(Ink::Text).label(&format!("↑ {}", up.title), (0, title_y), Align::Left, width);

        let (level, ticks) = Axis::with_ticks(across.ends, (width / 90).clamp(3, 10) as usize, left, right)?;
        write_ticks(&canvas, &level, &written(&across, ticks), bottom + 14, width);
        canvas.pen(Ink::Text).label(&format!("{} →", across.title), (width, bottom + 34), Align::Right, width);
        Ok(Self { canvas, across: level, up: rising })
    }

    pub fn point(&self, across: Number, up: Number) -> Point {
        (self.across.pixel(across), self.up.pixel(up))
    }
}
