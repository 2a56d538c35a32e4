//! The cells that are selected for each part of a matrix.

use leptos::prelude::*;
use std::sync::Arc;
use weighpoint::unstable::import::{Area, Grid, Part, Ranges};

pub fn described(part: Part) -> (&'static str, &'static str, &'static str) {
    match part {
        Part::Options => ("Options", "options", "Select the names of the things to choose between."),
        Part::Criteria => ("Criteria", "criteria", "Select the names of what they are judged on."),
        Part::Weights => ("Weights", "weights", "Select one weight for each criterion, or none if all count the same."),
        Part::Scores => ("Scores", "scores", "Select the plain scores, without totals or weighted scores."),
        Part::Directions => (
            "Directions",
            "directions",
            "Select the cells that say min or max, or the names of the criteria where lower is better.",
        ),
    }
}

#[derive(Clone, Copy)]
pub struct Selection {
    pub grid: StoredValue<Arc<Grid>>,
    pub ranges: RwSignal<Ranges>,
    pub part: RwSignal<Part>,
    /// The parts that the person has selected. The others are our guess, and follow the names.
    pub own: RwSignal<Vec<Part>>,
}

impl Selection {
    pub fn change(self, part: Part, change: impl FnOnce(&mut Ranges, &Grid)) {
        self.own.update(|own| own.push(part));
        let guessed: Vec<Part> =
            Part::ALL.into_iter().filter(|part| !self.own.read_untracked().contains(part)).collect();
        let grid = self.grid.get_value();
        self.ranges.update(|ranges| {
            let before = ranges.clone();
            change(ranges, &grid);
            if matches!(part, Part::Options | Part::Criteria) {
                ranges.follow_names(&before, &guessed, &grid);
            }
        });
    }

    /// The first drag replaces our guess. A click, or a later drag, adds cells or takes them out.
    pub fn select(self, area: Area) {
        let part = self.part.get_untracked();
        let replaces = area.size() > 1 && !self.own.read_untracked().contains(&part);
        self.change(part, |ranges, grid| {
            if replaces {
                ranges.set(part, String::new());
            }
            ranges.toggle(part, &area, grid);
        });
    }
}
