//! A cohort's share in each state, cycle by cycle.

use crate::base::number::{Computed, Number};
use crate::kinds::tree::Cycles;
use crate::kinds::tree::course::Course;
use crate::present::chart::ink::{Ink, MOST_SERIES};
use crate::present::chart::plot::{Plot, Side};
use crate::present::chart::{Chart, DataTable, MOST_TABLE_ROWS};

/// More cycles than this are too close together to draw each.
const MOST_POINTS: usize = 500;

/// By the way to it, since a tree's cohorts often share a name.
pub fn cohort_name(Cycles { tree, node, .. }: Cycles) -> String {
    match (tree.route_names(node), tree.nodes[node].name.as_str()) {
        (route, _) if !route.is_empty() => route.join(" › "),
        (_, "") => "The cohort".into(),
        (_, name) => name.into(),
    }
}

/// Evenly spaced cycles, with the first and the last.
fn some_cycles(last: usize, most: usize) -> impl Iterator<Item = usize> + Clone {
    (0..last).step_by(last.div_ceil(most)).chain([last])
}

fn share(share: Number) -> String {
    share.percent(1)
}

pub fn trace(cycles: Cycles, course: &Course, width: i32) -> Computed<Chart> {
    let (cohort, owner) = (cycles.cohort, cohort_name(cycles));
    let name = |state: usize| cohort.states[state].name.clone();
    let mut shown: Vec<usize> = (0..cohort.states.len()).collect();
    shown.sort_by_key(|&state| -course.times[state]);
    shown.truncate(MOST_SERIES);
    shown.sort_unstable();

    let whole = |cycle: Number| if cycle.places() == 0 { cycle.grouped() } else { String::new() };
    let across = Side { title: "Cycle".into(), ends: (Number::ZERO, cohort.cycles.into()), write: &whole };
    let up = Side {
        title: "Share in each state".into(),
        ends: (Number::ZERO, Number::ONE),
        write: &|share| share.percent(0),
    };
    let legend: Vec<_> = shown.iter().enumerate().map(|(place, &state)| (Ink::Option(place), name(state))).collect();
    let plot = Plot::new(width, across, up, &legend)?;
    for (place, &state) in shown.iter().enumerate() {
        let points =
            some_cycles(cohort.cycles, MOST_POINTS).map(|cycle| plot.point(cycle.into(), course.trace[cycle][state]));
        plot.canvas.pen(Ink::Option(place)).width(2).tooltip(name(state)).line(points.collect::<Vec<_>>());
    }

    let last = course.last_shares();
    let fullest = (0..last.len()).min_by_key(|&state| -last[state]).unwrap_or_default();
    let finding = format!("{owner}: after cycle {}, {} is in {}", cohort.cycles, last[fullest].chance(), name(fullest));
    let left_out = match shown.len() < cohort.states.len() {
        true => format!(" The {MOST_SERIES} states with the most time in them are shown."),
        false => String::new(),
    };
    let guesses = if cycles.tree.has_guesses() { ", with every guess at its average" } else { "" };
    let caption = format!("Where the cohort is at the start, and after each cycle{guesses}.{left_out}");
    let row = |cycle: usize| {
        [cycle.to_string()].into_iter().chain(shown.iter().map(|&state| share(course.trace[cycle][state]))).collect()
    };
    let table = DataTable {
        headings: ["Cycle".into()].into_iter().chain(shown.iter().copied().map(name)).collect(),
        rows: some_cycles(cohort.cycles, MOST_TABLE_ROWS).map(row).collect(),
    };
    Ok(Chart { svg: plot.canvas.finish(&finding), finding, table_caption: caption.clone(), caption, table })
}

pub fn states(Cycles { cohort, .. }: Cycles, course: &Course) -> DataTable {
    let row = |state: usize| {
        let [first, last] = [course.trace[0][state], course.last_shares()[state]].map(share);
        vec![cohort.states[state].name.clone(), first, last, course.times[state].fixed(2)]
    };
    DataTable {
        headings: ["State", "At the start", "At the end", "Cycles in it"].map(String::from).into(),
        rows: (0..cohort.states.len()).map(row).collect(),
    }
}
