//! The journal's technologies, and its calibration.

use super::{Band, Technology, TrackRecord, in_words};
use crate::base::number::{Computed, Number};
use crate::present::chart::axis::Axis;
use crate::present::chart::canvas::{Align, Canvas};
use crate::present::chart::ink::Ink;
use crate::present::chart::{Chart, DataTable};

const MARGIN: i32 = 48;
const WIDEST: i32 = 420;

pub fn technologies(report: &TrackRecord) -> DataTable {
    let row = |technology: &Technology| {
        let counts = [technology.successful, technology.partial, technology.failed].map(|count| count.to_string());
        let accuracy = technology.average_accuracy().map(|mean| mean.fixed(1)).unwrap_or_default();
        [technology.name.clone()]
            .into_iter()
            .chain(counts)
            .chain([accuracy, in_words(technology.confidence())])
            .collect()
    };
    let headings = ["Technology", "Succeeded", "Partly", "Failed", "Accuracy", "Evidence"];
    DataTable { headings: headings.map(String::from).into(), rows: report.technologies.iter().map(row).collect() }
}

pub fn bands(report: &TrackRecord) -> DataTable {
    let row = |band: &Band| {
        let span = format!("{} to {}", band.from.percent(0), band.to.percent(0));
        vec![span, band.count.to_string(), band.came_true.to_string(), band.hit_rate().percent(0)]
    };
    let headings = ["Confidence", "Predictions", "Came true", "Share"];
    DataTable { headings: headings.map(String::from).into(), rows: report.calibration.iter().map(row).collect() }
}

pub fn calibration(report: &TrackRecord, width: i32) -> Computed<Chart> {
    let width = width.min(WIDEST);
    let (top, bottom, right) = (44, 44 + (width - MARGIN) * 2 / 3, width - 28);
    let [across, up] =
        [(MARGIN, right), (bottom, top)].map(|(from, to)| Axis::new((Number::ZERO, Number::ONE), from, to));
    let canvas = Canvas::new(width, bottom + MARGIN);
    for tick in (0..=4).map(|quarter| Number::new(quarter * 25, 2)) {
        canvas.pen(Ink::Rule).line([(MARGIN, up.pixel(tick)), (right, up.pixel(tick))]);
        canvas.pen(Ink::Muted).text(&tick.percent(0), (MARGIN - 8, up.pixel(tick)), Align::Right);
        canvas.pen(Ink::Muted).text(&tick.percent(0), (across.pixel(tick), bottom + 18), Align::Center);
    }
    canvas.pen(Ink::Muted).text("Came true", (0, 10), Align::Left);
    canvas.pen(Ink::Muted).text("Confidence", ((MARGIN + right) / 2, bottom + 38), Align::Center);
    canvas.pen(Ink::Faint).dashed().line([(MARGIN, bottom), (right, top)]);
    let mut last_label = (i32::MIN / 2, 0);
    for band in &report.calibration {
        let (x, y) = (across.pixel(band.mean_confidence()), up.pixel(band.hit_rate()));
        let label = format!("{}/{}", band.came_true, band.count);
        let tooltip = format!("{label} came true, at a confidence of {}", band.mean_confidence().percent(0));
        canvas.pen(Ink::Neutral).tooltip(tooltip).dot((x, y), 5);
        // Neighbours at one height take turns above and higher still.
        let is_crowded =
            x - last_label.0 < crate::present::chart::text::widest([&label]) + 6 && (y - 14 - last_label.1).abs() < 14;
        last_label = (x, if is_crowded { last_label.1.min(y - 14) - 14 } else { y - 14 });
        canvas.pen(Ink::Text).text(&label, last_label, Align::Center);
    }
    let [finding, score] = report.in_words()?;
    let caption = format!("{score} A dot under the dashed line is overconfidence.");
    Ok(Chart { svg: canvas.finish(&finding), finding, caption, table_caption: score, table: bands(report) })
}
