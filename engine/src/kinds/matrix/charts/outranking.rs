//! Who outranks whom, as arrows from the better placed down the page.

use super::options::{MOST_OPTIONS_DRAWN, ink, shown_of};
use crate::base::words::and_list;
use crate::kinds::matrix::Analysis;
use crate::kinds::matrix::methods::Findings;
use crate::present::chart::canvas::{Align, Canvas, Point};
use crate::present::chart::ink::Ink;
use crate::present::chart::{Chart, DataTable, MOST_TABLE_ROWS, text};

const ROW: i32 = 56;
const HALF_BOX: i32 = 22;

/// Whether one option outranks another. `None` under a method that finds no such relation.
fn relation(analysis: &Analysis) -> Option<impl Fn(usize, usize) -> bool> {
    let findings = analysis.findings().filter(|findings| !matches!(findings, Findings::Compromise(_)))?;
    Some(move |a, b| match findings {
        Findings::Outranking(arcs) => arcs.binary_search(&[a, b]).is_ok(),
        Findings::Distilled(found) => found.is_above(a, b),
        Findings::Compromise(_) => false,
    })
}

pub fn graph(analysis: &Analysis, width: i32) -> Option<Chart> {
    let outranks = relation(analysis)?;
    let (is_order, drawn) = (
        matches!(analysis.findings(), Some(Findings::Distilled(_))),
        &analysis.places[..analysis.places.len().min(MOST_OPTIONS_DRAWN)],
    );
    // In an order, an arrow that follows from two others says nothing new.
    let is_implied = |a, b| is_order && drawn.iter().any(|via| outranks(a, via.index) && outranks(via.index, b));
    let has_arrow = |from: usize, to: usize| {
        outranks(drawn[from].index, drawn[to].index) && !is_implied(drawn[from].index, drawn[to].index)
    };

    let label = |row: usize| {
        format!(
            "{}{}",
            if is_order { format!("{}. ", drawn[row].rank) } else { String::new() },
            analysis.name(drawn[row].index)
        )
    };
    let right = ((0..drawn.len()).map(|row| text::bold_width(&label(row))).max().unwrap_or(0) + 28).min(width / 2);
    let middle = |row: usize| ROW * row as i32 + ROW / 2;
    let canvas = Canvas::new(width, ROW * drawn.len() as i32);
    // Each option that outranks others has an upright of its own, with an arrow from it to each of them.
    let sources: Vec<usize> = (0..drawn.len()).filter(|&from| (0..drawn.len()).any(|to| has_arrow(from, to))).collect();
    let gap = ((width - right - 8) / sources.len().max(1) as i32).min(44);
    for (lane, &from) in sources.iter().enumerate() {
        let (x, ink) = (right + gap * (sources.len() - lane) as i32, ink(analysis, drawn[from].index));
        let offset = HALF_BOX * (2 * (sources.len() - lane) as i32 - 1) / sources.len() as i32 - HALF_BOX;
        for to in (0..drawn.len()).filter(|&to| has_arrow(from, to)) {
            let (start, tip): (Point, Point) = ((right, middle(from) + offset), (right + 2, middle(to) + offset));
            let tooltip = format!("{} outranks {}", analysis.name(drawn[from].index), analysis.name(drawn[to].index));
            canvas.pen(ink).width(2).tooltip(tooltip).line([start, (x, start.1), (x, tip.1), tip]);
            canvas.pen(ink).width(2).line([(tip.0 + 7, tip.1 - 4), tip, (tip.0 + 7, tip.1 + 4)]);
        }
        canvas.pen(ink).dot((right, middle(from) + offset), 4);
    }
    for (row, place) in drawn.iter().enumerate() {
        let (y, is_first) = (middle(row), place.rank == 1);
        canvas
            .pen(if is_first { Ink::Recommended } else { Ink::Faint })
            .width(1 + u32::from(is_first))
            .frame((1, y - HALF_BOX), (right, y + HALF_BOX));
        canvas.pen(if is_first { Ink::Recommended } else { Ink::Text }).bold_if(is_first).label(
            &label(row),
            (12, y),
            Align::Left,
            right - 20,
        );
    }

    let leaders = and_list(analysis.leaders().map(|option| analysis.name(option)));
    let finding = if is_order { format!("Nothing outranks {leaders}") } else { format!("The shortlist is {leaders}") };
    let implied = if is_order { " Arrows that follow from others are left out." } else { "" };
    let caption =
        format!("An arrow runs from an option to each that it outranks.{implied}{}", shown_of(analysis, drawn.len()));
    Some(Chart { svg: canvas.finish(&finding), finding, caption, ..Chart::default() })
}

pub fn table(analysis: &Analysis) -> Option<DataTable> {
    let outranks = relation(analysis)?;
    let row = |place: &crate::base::number::Place| {
        let beaten = analysis.places.iter().filter(|other| outranks(place.index, other.index));
        vec![
            analysis.name(place.index).into(),
            place.rank.to_string(),
            and_list(beaten.map(|other| analysis.name(other.index))),
        ]
    };
    let headings = ["Option", "Rank", "Outranks"].map(String::from).into();
    Some(DataTable { headings, rows: analysis.places.iter().take(MOST_TABLE_ROWS).map(row).collect() })
}
